import base64
import io
import subprocess
import tempfile

import imageio_ffmpeg
import numpy as np
import pytest
from decoders import difference, drawn_whole, encoded
from PIL import Image

from tictactoe_cli import Frame, export
from tictactoe_cli.errors import ExportError

DAY_MS = 86_400_000


def coloured(durations):
    return [Frame.from_ansi(f"\x1b[{41 + n}m    ", (4, 1), ms) for n, ms in enumerate(durations)]


def stored(frames, path):
    """What ffmpeg says of the video of `frames`, and each picture that it holds."""
    export(frames, path, padding=0)
    options = "-fps_mode passthrough -vf showinfo -pix_fmt rgb24 -f rawvideo -"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, *options.split()]
    result = subprocess.run(command, capture_output=True, check=True)
    return result.stderr.decode(), np.frombuffer(result.stdout, np.uint8).reshape(-1, 20, 40, 3)


def shows(picture, frame):
    return difference(picture, drawn_whole(frame, padding=0)).max() < 8


def test_the_colours_are_tagged(tmp_path):
    facts, _ = stored(coloured([50]), tmp_path / "a.mp4")
    assert "yuv420p(tv, bt709/bt709/iec61966-2-1" in facts


def test_a_last_frame_is_shown_however_short(tmp_path):
    frames = coloured([100, 5])
    _, pictures = stored(frames, tmp_path / "a.mp4")
    assert [shows(picture, frames[1]) for picture in pictures] == [False] * 6 + [True]


def test_a_long_rest_keeps_its_length_and_costs_two_pictures(tmp_path):
    facts, pictures = stored(coloured([DAY_MS, 50, DAY_MS, DAY_MS]), tmp_path / "a.mp4")
    assert "Duration: 72:00:00.05" in facts
    assert len(pictures) == 2 + 3 + 2 + 2


@pytest.mark.exhaustive
def test_a_browser_seeks_into_and_past_a_long_rest(page):
    frames = coloured([500, 60_000, 500])
    data = base64.b64encode(encoded(frames, "mp4", padding=0)).decode()
    page.set_content(f'<video src="data:video/mp4;base64,{data}"></video>')
    if not page.evaluate("document.querySelector('video').canPlayType('video/mp4; codecs=avc1')"):
        pytest.skip("this Chromium has no H.264")
    video = page.locator("video")
    for frame, seconds in zip(frames, (0.25, 30, 60.75), strict=True):
        seek = (
            "(video, to) => new Promise(done => { video.onseeked = done; video.currentTime = to })"
        )
        video.evaluate(seek, seconds)
        assert shows(Image.open(io.BytesIO(video.screenshot())).convert("RGB"), frame)


def test_a_missing_ffmpeg_or_temporary_folder_is_our_error(tmp_path, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "gone"))
    with pytest.raises(ExportError, match=r"cannot run ffmpeg: .*gone: No such file"):
        encoded(coloured([50]), "mp4")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "nowhere"))
    with pytest.raises(ExportError, match="nowhere"):
        encoded(coloured([50]), "mp4")
