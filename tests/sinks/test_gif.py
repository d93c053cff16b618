import io
import multiprocessing
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from decoders import at_time, colours_in, decoded, difference, drawn_whole, encoded
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageFile
from samples import DRAW, REFERENCE, animations, counter, length_ms

from tictactoe_cli import Frame, show
from tictactoe_cli.errors import FrameError, OptionError
from tictactoe_cli.frames.style import Cell, Style
from tictactoe_cli.picture.raster import Rasteriser
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.sinks import jobs
from tictactoe_cli.sinks.gif import lzw
from tictactoe_cli.sinks.options import ExportOptions
from tictactoe_cli.sinks.painting.indexed_colour import ColourTable
from tictactoe_cli.timeline.timing import distinct

DARK = THEMES["dark"]


def assert_shows(frames, tolerance=0, **keywords):
    pictures, durations = decoded(encoded(frames, "gif", **keywords))
    frames = list(distinct(frames))
    assert durations == [frame.duration_ms for frame in frames]
    for picture, frame in zip(pictures, frames, strict=True):
        whole = drawn_whole(frame, **keywords)
        assert np.array_equal(picture, whole) or difference(picture, whole).max() <= tolerance
    return pictures


def test_the_reference_game_is_our_frames_exactly():
    assert assert_shows(list(show(REFERENCE)))[0].shape == (620, 820, 3)


def test_a_draw_in_a_window_is_our_frames_exactly():
    looks = {"window": True, "title": "A draw", "theme": "light", "font_size": 9, "padding": 3}
    assert_shows(list(show(DRAW, size=(40, 16))), **looks)


@pytest.mark.filterwarnings("ignore:no font has")
@given(animations(st.text("a█▀▒╬⣿ 漢\u0301", max_size=5)))
def test_any_frames_are_shown_exactly(frames):
    assert_shows(frames)


@settings(max_examples=25)
@given(animations(st.text("ab█▀ 漢", max_size=5)))
def test_frames_with_palettes_of_their_own_are_shown_exactly(frames):
    lines = ["".join(f"\x1b[38;2;{n * 20};{g};255ma" for n in range(12)) for g in (0, 80, 160, 240)]
    filling = [Frame.from_ansi(line, frames[0].size) for line in lines]
    assert_shows(filling + frames)


def test_paint_does_not_run_on_into_the_corners_of_a_window():
    frames = [Frame.from_ansi(f"a          b\n {text}", (12, 2)) for text in "xy"]
    assert_shows(frames, window=True, padding=0)


@pytest.mark.filterwarnings("ignore:no font has")
def test_a_wide_cell_that_was_put_in_the_last_column_by_hand_is_cut():
    cut = decoded(encoded([Frame(((Cell("a"), Cell("漢")),))], "gif", padding=0))[0][0]
    assert np.array_equal(cut, drawn_whole(Frame.from_ansi("a漢", (3, 1)), padding=0)[:, :20])


def test_half_blocks_are_squares_of_the_themes_colours():
    frames = [Frame.from_ansi(text, (2, 1)) for text in ("\x1b[31m▀", "\x1b[31m▄\x1b[34m█")]
    squares = [[DARK.background, DARK.rgb("blue")], [DARK.rgb("red"), DARK.rgb("blue")]]
    picture = decoded(encoded(frames, "gif", padding=0))[0][1]
    assert np.array_equal(picture, np.array(squares).repeat(10, axis=0).repeat(10, axis=1))


def gradient(blue, char):
    cells = (f"\x1b[38;2;{n % 40 * 6};{n // 40 * 12};{blue}m{char}" for n in range(800))
    text = "".join(cell + "\n" * (n % 40 == 39) for n, cell in enumerate(cells))
    return Frame.from_ansi(text, (42, 21))


@pytest.mark.parametrize("window", [False, True])
def test_thousands_of_colours_stay_close_and_the_background_exact(window):
    frames = [
        gradient(0, "█"),
        gradient(99, "g"),
        Frame.from_ansi("hi", (42, 21)),
        gradient(9, "▀"),
    ]
    for picture in assert_shows(frames, tolerance=24, window=window):
        assert colours_in(picture[-40:-32, -28:-25]) == {DARK.background}


def test_many_colours_over_time_stay_exact():
    assert_shows([Frame.from_ansi(f"a\x1b[38;2;{n};9;99mb", (3, 1)) for n in range(0, 256, 2)])


@pytest.mark.parametrize("speed", [0.3, 1.7, 3, 11, 1000])
def test_at_any_speed_frames_are_ours_in_order_and_the_length_holds(speed):
    frames = counter([50] * 60 + [400, 50, 3000])
    ours = [drawn_whole(frame).tobytes() for frame in frames]
    pictures, durations = decoded(encoded(frames, "gif", speed=speed))
    order = [ours.index(picture.tobytes()) for picture in pictures]
    assert order == sorted(order)
    assert order[-1] == len(frames) - 1
    assert min(durations) >= 20
    assert abs(sum(durations) - length_ms(frames) / speed) <= 20


def test_a_frame_longer_than_gif_can_say_is_split():
    frames = counter([655_360, 2_000_000])
    pictures, durations = decoded(encoded(frames, "gif"))
    assert (sum(durations), min(durations) >= 20) == (2_655_360, True)
    assert np.array_equal(at_time(pictures, durations, 655_360), drawn_whole(frames[1]))


def test_a_blink_before_a_whole_day_is_written():
    frames = counter([5, 86_400_000])
    pictures, durations = decoded(encoded(frames, "gif"))
    assert abs(sum(durations) - length_ms(frames)) <= 20
    assert np.array_equal(pictures[-1], drawn_whole(frames[1]))


def test_a_palette_keeps_few_tiles_if_they_are_large():
    raster = Rasteriser((1, 1), ExportOptions(font_size=256))
    palette = ColourTable(raster)
    for number in range(1000):
        palette[Cell(" ", Style(fg=f"#{number:06x}"))]
    assert sum(map(len, palette.values())) < 10_000_000


def long_jobs():
    """Large frames with small ones between them, and frames whose colours have to merge."""
    corners = [Frame.from_ansi(f"{n}\x1b[21;38H{n // 2}", (42, 21)) for n in range(60)]
    letters = ("".join(f"\x1b[38;2;{n * 6};{g};99mg" for n in range(42)) for g in range(0, 250, 15))
    return corners + [Frame.from_ansi(text, (42, 21)) for text in letters]


def test_the_bytes_are_the_same_on_one_core_on_two_and_without_a_temporary_folder(monkeypatch):
    handed_over, scratch_file = [], lzw._scratch_file
    monkeypatch.setattr(lzw, "_scratch_file", lambda: handed_over.append(1) or scratch_file())
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: False)
    alone = encoded(long_jobs(), "gif")
    assert not handed_over
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)
    monkeypatch.setattr(jobs, "_START_MICROSECONDS", 1)
    assert encoded(long_jobs(), "gif") == alone
    assert handed_over
    monkeypatch.delattr("os.memfd_create", raising=False)
    assert encoded(long_jobs(), "gif") == alone
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    assert encoded(long_jobs(), "gif") == alone
    if Path("/dev/full").exists():
        monkeypatch.setattr(lzw, "_scratch_file", lambda: Path("/dev/full").open("r+b", 0))  # noqa: SIM115
        assert encoded(long_jobs(), "gif") == alone


@pytest.mark.parametrize(
    "private", [{}, {"_Tile": ImageFile._Tile}, {"_Tile": ImageFile._Tile, "_save": lambda: None}]
)
def test_the_bytes_are_the_same_if_pillows_private_names_go_or_change(monkeypatch, private):
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)
    monkeypatch.setattr(jobs, "_START_MICROSECONDS", 1)
    usual = encoded(long_jobs()[:9], "gif")
    monkeypatch.setattr(lzw, "ImageFile", SimpleNamespace(**private))
    assert encoded(long_jobs()[:9], "gif") == usual


@pytest.mark.parametrize(
    "call",
    [
        "atexit.register(write)",
        "write(); atexit.register(write)",
        "threading.stack_size(2**46); write()",  # which no thread can have
    ],
)
def test_it_is_written_where_no_thread_can_be_started(call, tmp_path):
    program = f"""
import atexit, sys, threading
from tictactoe_cli import export, show
from tictactoe_cli.sinks import jobs
jobs._START_MICROSECONDS = 1
write = lambda: export(show("B2 A1"), sys.argv[1])
{call}"""
    run = subprocess.run([sys.executable, "-c", program, tmp_path / "a.gif"], capture_output=True)
    assert run.stderr == b""
    assert (tmp_path / "a.gif").read_bytes() == encoded(show("B2 A1"), "gif")


def test_a_failing_stream_leaves_no_file_open(monkeypatch):
    opened, scratch_file = [], lzw._scratch_file
    monkeypatch.setattr(lzw, "_scratch_file", lambda: opened.append(scratch_file()) or opened[-1])
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)
    monkeypatch.setattr(jobs, "_START_MICROSECONDS", 1)
    monkeypatch.setattr(jobs.Job, "is_ready", False)
    with pytest.raises(FrameError):
        encoded([*long_jobs(), "no frame"], "gif")
    assert opened
    assert all(file.closed for file in opened)


def test_threads_start_only_when_there_is_enough_work_for_them(monkeypatch):
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)
    with jobs.background_threads() as threads:
        started = [jobs.start(int, microseconds, threads) for microseconds in (6000, 6000, 50, 300)]
        assert [job.future is not None for job in started] == [False, True, False, True]


def test_a_worker_leaves_the_other_cores_to_the_other_workers():
    for pool in ThreadPoolExecutor(1), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")):
        with pool:
            assert not pool.submit(jobs.has_a_core_to_spare).result()


def test_it_loops_for_ever_or_plays_once():
    frames = counter([50, 50])
    assert Image.open(io.BytesIO(encoded(frames, "gif"))).info["loop"] == 0
    assert "loop" not in Image.open(io.BytesIO(encoded(frames, "gif", loop=False))).info


def test_too_large_a_picture_is_refused():
    with pytest.raises(OptionError, match="8192"):
        encoded([Frame.from_ansi("", (500, 200))], "gif", font_size=32)
