"""PNG, APNG, WebP, MP4 and plain text."""

import io
import sys

import imageio.v2
import numpy as np
import pytest
from decoders import decoded, difference, drawn_whole, encoded
from PIL import Image
from samples import REFERENCE, counter, length_ms

from tictactoe_cli import Frame, export, show
from tictactoe_cli.errors import ExportError
from tictactoe_cli.frames.timing import distinct

FRAMES = list(distinct(show(REFERENCE, size=(30, 16))))


@pytest.mark.parametrize("format", ["apng", "webp"])
def test_an_animation_has_our_frames_and_durations(format):
    looks = {"font_size": 11, "padding": 3, "window": True}
    pictures, durations = decoded(encoded(FRAMES, format, **looks))
    assert durations == [frame.duration_ms for frame in FRAMES]
    for picture, frame in zip(pictures, FRAMES, strict=True):
        assert np.array_equal(picture, drawn_whole(frame, **looks))


@pytest.mark.parametrize("format", ["apng", "webp"])
def test_long_frames_and_playing_once(format):
    data = encoded(counter([50, 20_000_001]), format, loop=False)
    assert round(sum(decoded(data)[1])) == 20_000_051
    assert Image.open(io.BytesIO(data)).info["loop"] == 1
    assert Image.open(io.BytesIO(encoded(counter([50, 50]), format))).info["loop"] == 0


def test_a_video_has_our_frames_at_their_times(tmp_path):
    frames = [
        Frame.from_ansi(f"\x1b[{41 + n % 6}m{' ' * 4}", (4, 1), 50 + 35 * n) for n in range(9)
    ]
    export(frames, tmp_path / "a.mp4", padding=0)
    with imageio.v2.get_reader(tmp_path / "a.mp4") as video:
        fps, pictures = video.get_meta_data()["fps"], list(video.iter_data())
    assert len(pictures) / fps == pytest.approx(length_ms(frames) / 1000, abs=0.01)
    for n, frame in enumerate(frames):
        middle = (length_ms(frames[:n]) + frame.duration_ms / 2) / 1000
        assert difference(pictures[int(middle * fps)], drawn_whole(frame, padding=0)).max() < 8


def test_without_the_extra_a_video_gets_a_hint(monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(ExportError, match=r"\[video\]"):
        encoded(FRAMES, "mp4")


def test_a_still_shows_the_board_unless_told_otherwise():
    board = next(frame for frame in show(REFERENCE, size=(30, 16)) if frame.marker == "board")
    for at, frame in ((None, board), ("end", FRAMES[-1]), (0, FRAMES[0])):
        (picture,), _ = decoded(encoded(show(REFERENCE, size=(30, 16)), "png", at=at))
        assert np.array_equal(picture, drawn_whole(frame))


def test_plain_text():
    assert encoded([Frame.from_ansi("\x1b[31m a\n漢", (4, 3))], "txt").decode() == " a\n漢\n\n"


def test_a_video_of_odd_size_is_padded(tmp_path):
    export([Frame.from_ansi("x", (3, 1))], tmp_path / "a.mp4", font_size=15, padding=0)
    with imageio.v2.get_reader(tmp_path / "a.mp4") as video:
        assert video.get_meta_data()["size"] == (28, 18)
