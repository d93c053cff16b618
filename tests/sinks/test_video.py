import re
import subprocess
import sys
import tempfile
from bisect import bisect_right

import imageio_ffmpeg
import numpy as np
import pytest
from decoders import difference, drawn_whole, encoded
from samples import length_ms

from tictactoe_cli import Frame, export
from tictactoe_cli.errors import ExportError, OptionError

DAY_MS = 86_400_000


@pytest.fixture(params=["mp4", "webm"])
def path(request, tmp_path):
    return tmp_path / f"a.{request.param}"


def coloured(durations):
    return [
        Frame.from_ansi(f"\x1b[{41 + n % 6}m    ", (4, 1), ms) for n, ms in enumerate(durations)
    ]


def stored(frames, path, **keywords):
    """What ffmpeg says of the video of `frames`, the time of each picture, and the pictures."""
    export(frames, path, padding=0, **keywords)
    options = "-fps_mode passthrough -vf showinfo -pix_fmt rgb24 -f rawvideo -"
    command = [imageio_ffmpeg.get_ffmpeg_exe(), "-i", path, *options.split()]
    result = subprocess.run(command, capture_output=True, check=True)
    facts = result.stderr.decode()
    width, height = map(int, re.search(r" s:(\d+)x(\d+)", facts).groups())
    times = list(map(float, re.findall(r"pts_time:(\S+)", facts)))
    return facts, times, np.frombuffer(result.stdout, np.uint8).reshape(-1, height, width, 3)


def shows(picture, frame):
    return difference(picture, drawn_whole(frame, padding=0)).max() < 8


def test_it_has_our_frames_at_their_times_in_tagged_colours(path):
    frames = coloured([50 + 35 * n for n in range(9)])
    facts, times, pictures = stored(frames, path)
    assert "yuv420p(tv, bt709/bt709/iec61966-2-1" in facts
    assert re.search(r"Duration: 00:00:01.7[12]", facts)
    for n, frame in enumerate(frames):
        for ms in (length_ms(frames[:n]) + 10, length_ms(frames[: n + 1]) - 10):
            assert shows(pictures[bisect_right(times, ms / 1000) - 1], frame)


def test_a_last_frame_is_shown_however_short(path):
    frames = coloured([100, 5])
    _, times, pictures = stored(frames, path)
    assert (times, shows(pictures[-1], frames[1])) == ([0, 0.1], True)


def test_a_rest_is_repeated_four_times_a_second_and_the_end_has_a_picture(path):
    _, times, _ = stored(coloured([600, 500]), path)
    assert times == pytest.approx([0, 0.25, 0.5, 0.6, 0.85, 1.1 - 1 / 60], abs=0.001)


def test_a_rest_of_days_keeps_its_length_and_costs_few_pictures(path):
    facts, _, pictures = stored(coloured([DAY_MS, 50, DAY_MS, DAY_MS]), path)
    assert "Duration: 72:00:00.05" in facts
    assert len(pictures) < 400


def test_an_odd_size_is_padded(path):
    assert stored([Frame.from_ansi("x", (3, 1))], path, font_size=15)[2].shape[1:3] == (18, 28)


@pytest.mark.parametrize("format", ["mp4", "webm"])
def test_the_bytes_are_the_same_each_time(format):
    assert encoded(coloured([50] * 9), format) == encoded(coloured([50] * 9), format)


@pytest.mark.parametrize("format", ["mp4", "webm", "webp"])
def test_a_side_longer_than_the_format_allows_is_refused(format):
    with pytest.raises(OptionError, match=r"at most 1638[34] on each side"):
        encoded([Frame.from_ansi("", (500, 1))], format, font_size=56)


def test_without_the_extra_there_is_a_hint(path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(ExportError, match=r"the extra `video`.*install imageio-ffmpeg"):
        export(coloured([50]), path)


def test_a_missing_ffmpeg_or_temporary_folder_is_our_error(tmp_path, monkeypatch):
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "gone"))
    with pytest.raises(ExportError, match=r"cannot run ffmpeg: .*gone: No such file"):
        encoded(coloured([50]), "mp4")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "nowhere"))
    with pytest.raises(ExportError, match="nowhere"):
        encoded(coloured([50]), "mp4")
