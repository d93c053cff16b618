"""Animations and videos, as Chromium and Firefox decode and play them."""

import base64
import json
import shutil
import subprocess
from threading import Timer

import imageio.v3 as iio
import numpy as np
import pytest
from decoders import difference, drawn_whole, encoded

from tictactoe_cli import Frame, show
from tictactoe_cli.timeline.timing import distinct

pytestmark = pytest.mark.exhaustive

# Each script is an async function of the files, and gives something that JSON can hold.
PRELUDE = """
const bytes = text => Uint8Array.from(atob(text), char => char.charCodeAt(0));
function snapshot(source, width, height) {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d").drawImage(source, 0, 0);
  return canvas.toDataURL().split(",")[1];
}
"""
DECODE = """files => Promise.all(files.map(async ([type, text]) => {
  const decoder = new ImageDecoder({ type, data: bytes(text) });
  await decoder.tracks.ready;
  await decoder.completed;
  const frames = [];
  for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
    const { image } = await decoder.decode({ frameIndex });
    frames.push([snapshot(image, image.displayWidth, image.displayHeight), image.duration / 1000]);
    image.close();
  }
  return frames;
}))"""
PLAY = """async ([type, text, moments]) => {
  const video = document.body.appendChild(document.createElement("video"));
  if (!video.canPlayType(type)) return null;
  const until = event => new Promise((done, fail) => {
    video.addEventListener(event, () => setTimeout(done, 300), { once: true });
    video.onerror = () => fail(new Error(video.error.message));
  });
  const look = () => snapshot(video, video.videoWidth, video.videoHeight);
  Object.assign(video, { muted: true, src: URL.createObjectURL(new Blob([bytes(text)])) });
  await until("loadeddata");
  const seen = [look()];
  for (const seconds of moments) {
    video.currentTime = seconds;
    await until("seeked");
    seen.push(look());
  }
  const started = performance.now();
  video.play();
  await until("ended");
  return [video.duration, (performance.now() - started - 300) / 1000, [...seen, look()]];
}"""
FIREFOX_SETTINGS = """
user_pref("browser.dom.window.dump.enabled", true);
user_pref("network.dns.disabled", true);
"""


@pytest.fixture(params=["chromium", "firefox"])
def run_script(request, tmp_path):
    page = tmp_path / "page.html"  # a file, since decoders are only for secure pages

    def in_chromium(script, argument):
        page.write_text(f"<body><script>{PRELUDE}</script>")
        tab = request.getfixturevalue("page")
        tab.goto(page.as_uri())
        return tab.evaluate(script, argument)

    def in_firefox(script, argument):
        """Playwright drives only a Firefox of its own, so this one prints the result."""
        report = "value => dump(`RESULT ${JSON.stringify(value)}\\n`)"
        call = f"({script})({json.dumps(argument)}).catch(String).then({report})"
        page.write_text(f"<body><script>{PRELUDE};{call}</script>")
        (tmp_path / "user.js").write_text(FIREFOX_SETTINGS)
        options = ["--headless", "--no-remote", "--offline", "--profile", tmp_path, page.as_uri()]
        with subprocess.Popen(["firefox-esr", *options], stdout=subprocess.PIPE) as firefox:
            (deadline := Timer(300, firefox.kill)).start()
            try:
                return json.loads(next(s[7:] for s in firefox.stdout if s.startswith(b"RESULT ")))
            finally:
                deadline.cancel()
                firefox.terminate()

    if request.param == "firefox" and not shutil.which("firefox-esr"):
        pytest.skip("there is no Firefox on PATH")
    return in_chromium if request.param == "chromium" else in_firefox


def as_text(frames, format, **looks):
    return base64.b64encode(encoded(frames, format, **looks)).decode()


def picture_of(text):
    return iio.imread(base64.b64decode(text), mode="RGBA")


def test_every_frame_of_an_animation_is_exact(run_script):
    game = list(distinct(show("B2 A1 C3", size=(30, 16))))[:14]
    shades = ("".join(f"\x1b[38;2;{n * 8};{g};255ma" for n in range(29)) for g in (0, 120, 240))
    colourful = game[:4] + [Frame.from_ansi(f"\n{line}", (30, 16)) for line in shades] + game[4:8]
    odd = {"font_size": 11, "padding": 3}
    cases = [("gif", game, odd)] + [
        (format, frames, looks)
        for format in ("apng", "webp")
        for frames in (game, colourful)
        for looks in (odd, odd | {"transparent": True}, odd | {"transparent": True, "shadow": True})
    ]
    files = [
        [f"image/{format.replace('apng', 'png')}", as_text(frames, format, **looks)]
        for format, frames, looks in cases
    ]
    for (format, frames, looks), seen in zip(cases, run_script(DECODE, files), strict=True):
        assert [ms for _, ms in seen] == [frame.duration_ms for frame in frames], (format, looks)
        for (text, _), frame in zip(seen, frames, strict=True):
            ours, theirs = (
                iio.imread(encoded([frame], "png", **looks), mode="RGBA"),
                picture_of(text),
            )
            # A canvas multiplies colours by their opacity, which rounds all but the opaque ones.
            opaque = ours[..., 3] == 255
            assert np.array_equal(theirs[..., 3], ours[..., 3]), (format, looks)
            assert np.array_equal(theirs[opaque], ours[opaque]), (format, looks)


@pytest.mark.parametrize(("format", "codec"), [("mp4", "avc1.64001f"), ("webm", "vp9")])
def test_a_video_seeks_into_rests_and_ends_on_its_last_frame(run_script, format, codec):
    frames = [
        Frame.from_ansi(f"\x1b[{41 + n}m{' ' * 8}\n" * 4, (8, 4), ms)
        for n, ms in enumerate([500, 60_000, 100, 3000, 1500, 50])
    ]
    moments = {30: 1, 60.55: 2, 0.25: 0, 63.5: 3, 60.45: 1, 63.7: 4}
    video = [f"video/{format}; codecs={codec}", as_text(frames, format, padding=0), list(moments)]
    if not (result := run_script(PLAY, video)):
        pytest.skip("this browser lacks the codec")
    duration, played, seen = result
    assert duration == pytest.approx(65.15, abs=0.02)
    assert played > 1.3  # of the 1.45 s from the last moment on
    for text, number in zip(seen, [0, *moments.values(), 5], strict=True):
        expected = drawn_whole(frames[number], padding=0)
        assert difference(picture_of(text)[..., :3], expected).max() < 16, number
