"""APNG and WebP: each frame, read by other people's decoders, is the still of that frame."""

import io
import subprocess

import imageio.v3 as iio
import imageio_ffmpeg
import numpy as np
import pytest
from decoders import decoded, encoded
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from samples import REFERENCE, animations, counter

from tictactoe_cli import Frame, read_cast, show
from tictactoe_cli.sinks import apng, jobs
from tictactoe_cli.timeline.timing import distinct, thinned

FORMATS = ["apng", "webp"]


def screens(*texts):
    return [Frame.from_ansi(text, (12, 3)) for text in texts]


def shades(green):
    return "".join(f"\x1b[38;2;{n * 20};{green};255ma" for n in range(12))


PLAIN = screens("one", "one\ntwo █", "\n  ▀▄ two", "")
COLOURED = screens("\x1b[31mred \x1b[32mgreen", "\x1b[31;44mred \x1b[33m▀▄\n\n          a")
TOO_MANY = screens(*(f"{green}\n{shades(green)}" for green in (0, 80, 160, 240)))
EMOJI = screens("a 🎉 漢", "a  🎉🍎", "a")
# The frames, and the mode that an APNG of them needs.
MODES = {
    "few colours": (PLAIN, "P"),
    "more colours": (PLAIN + COLOURED + PLAIN, "P"),
    "true colour later": (PLAIN + COLOURED + TOO_MANY + EMOJI + PLAIN, "RGBA"),
    "true colour at once": (screens("\n".join(map(shades, (0, 99, 200)))) + PLAIN, "RGBA"),
}
LOOKS = {
    "odd corners": {"font_size": 11, "padding": 3},
    "window": {"window": True, "title": "T", "font_size": 9},
    "clear cells": {"transparent": True, "font_size": 11, "padding": 1},
    "clear shadow": {"transparent": True, "shadow": True, "font_size": 8},
    "shadow": {"shadow": True, "margin_fill": "#6b50ff", "border_radius": 9, "padding": 0},
}


def visible(rgba):
    """The colour of a clear pixel is the encoder's to choose."""
    return np.where(rgba[..., 3:] == 0, 0, rgba)


def read_by_pillow(data):
    return iio.imiter(data, plugin="pillow", mode="RGBA")


def read_by_ffmpeg(data):
    options = "-f apng -i - -fps_mode passthrough -pix_fmt rgba -f rawvideo -"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), *options.split()]
    pixels = subprocess.run(command, input=data, capture_output=True, check=True).stdout
    return np.frombuffer(pixels, np.uint8).reshape(-1, *Image.open(io.BytesIO(data)).size[::-1], 4)


def assert_exact(frames, format, read=read_by_pillow, **looks):
    data = encoded(frames, format, **looks)
    for picture, frame in zip(read(data), distinct(frames), strict=True):
        still = iio.imread(encoded([frame], "png", **looks), mode="RGBA")
        assert np.array_equal(visible(picture), visible(still))
    return data


@pytest.mark.parametrize("case", MODES)
def test_an_apng_has_a_palette_if_that_is_exact(case):
    frames, mode = MODES[case]
    assert Image.open(io.BytesIO(assert_exact(frames, "apng"))).mode == mode
    assert_exact(frames, "apng", read_by_ffmpeg)


TYPED = screens(*("typed text"[:length] for length in range(10)))
FAR_APART = [Frame.from_ansi(f"{n}" + "\n" * 7 + f"{n}", (12, 8)) for n in range(10)]


@pytest.mark.parametrize(("frames", "clear_index"), [(TYPED, 1), (FAR_APART, 0)])
def test_index_0_of_an_apng_is_what_begins_most_lines(frames, clear_index):
    assert Image.open(io.BytesIO(assert_exact(frames, "apng"))).info["transparency"] == clear_index
    assert_exact(frames, "apng", read_by_ffmpeg)


def test_a_short_apng_is_compressed_harder_than_a_long_one(monkeypatch):
    log = "\n".join(f"test number {n * 7919}" for n in range(12))
    frames = [Frame.from_ansi(log, (40, 12)), Frame.from_ansi("", (40, 12))]
    with_time = assert_exact(frames, "apng")
    monkeypatch.setattr(apng, "_MAX_EFFORT_MICROSECONDS", 1)
    assert len(with_time) < 0.97 * len(assert_exact(frames, "apng"))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize(
    "frames", [COLOURED + PLAIN, PLAIN + TOO_MANY + EMOJI], ids=["few", "many"]
)
def test_every_look_is_exact(format, look, frames):
    assert_exact(frames, format, **LOOKS[look])


@pytest.mark.parametrize("format", FORMATS)
@settings(max_examples=10)
@given(animations(st.text("a█▀▒╬ 漢", max_size=5)))
def test_any_frames_are_exact(format, frames):
    assert_exact(frames, format, font_size=9, padding=1)


@pytest.mark.exhaustive
@pytest.mark.parametrize("format", FORMATS)
def test_a_show_is_exact(format):
    assert_exact(list(show(REFERENCE, size=(30, 16))), format, font_size=11, window=True)


@pytest.mark.exhaustive
@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize("name", ["htop", "colors", "r-errors"])
def test_public_casts_are_exact(corpus, name, format):
    assert_exact(list(thinned(read_cast(corpus / "casts" / f"{name}.cast"), 40)), format)


@pytest.mark.parametrize("format", FORMATS)
def test_the_durations_hold_however_long_and_it_plays_once_or_for_ever(format):
    assert decoded(encoded(counter([20, 333, 50]), format))[1] == [20, 333, 50]
    data = encoded(counter([50, 20_000_001]), format, loop=False)
    assert round(sum(decoded(data)[1])) == 20_000_051
    assert Image.open(io.BytesIO(data)).info["loop"] == 1
    assert Image.open(io.BytesIO(encoded(counter([50, 50]), format))).info["loop"] == 0


@pytest.mark.parametrize("format", FORMATS)
def test_it_is_smaller_than_the_gif_and_the_same_on_one_core_and_on_two(format, monkeypatch):
    log = [f"\x1b[32mok\x1b[0m test number {n * 7919}" for n in range(20)]
    frames = [Frame.from_ansi("\n".join(log[n:]), (40, 12)) for n in range(6)]
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: False)
    alone = encoded(frames, format)
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)
    monkeypatch.setattr(jobs, "_START_MICROSECONDS", 1)
    assert encoded(frames, format) == alone
    assert len(alone) < 0.9 * len(encoded(frames, "gif"))
