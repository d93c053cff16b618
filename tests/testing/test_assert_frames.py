"""`assert_frames`, for any test runner."""

import itertools
import sys
from dataclasses import replace

import pytest

from tictactoe_cli import Frame, capture, clip, drive, mask, read_frames
from tictactoe_cli.errors import FrameError, OptionError
from tictactoe_cli.testing import assert_frames

FRAMES = [Frame.from_ansi(word, (8, 1)) for word in ("one", "two")]


@pytest.fixture
def golden(tmp_path):
    path = tmp_path / "new" / "x.frames"
    assert_frames(iter(FRAMES), str(path), update=True)
    return path


def test_equal_frames_pass_and_others_fail(golden):
    assert_frames(FRAMES, golden)
    with pytest.raises(AssertionError, match=r"x\.frames: 1 frame removed"):
        assert_frames(FRAMES[:1], golden)
    assert read_frames(golden) == FRAMES


def test_a_missing_golden_fails_and_is_not_written(tmp_path):
    with pytest.raises(AssertionError, match="no such golden\nTo create it, pass update=True"):
        assert_frames(FRAMES, tmp_path / "x.frames")
    assert not list(tmp_path.iterdir())


def test_a_damaged_golden_is_overwritten_only_on_request(golden):
    golden.write_text("<<<<<<< HEAD\n")
    with pytest.raises(FrameError, match=r"x\.frames:1: there is a merge conflict"):
        assert_frames(FRAMES, golden)
    assert golden.read_text() == "<<<<<<< HEAD\n"
    assert_frames(FRAMES, golden, update=True)
    assert read_frames(golden) == FRAMES


def test_updating_leaves_an_equal_golden_as_git_checked_it_out(golden):
    golden.write_bytes(crlf := golden.read_bytes().replace(b"\n", b"\r\n"))
    assert_frames(FRAMES, golden, update=True)
    assert golden.read_bytes() == crlf


@pytest.mark.parametrize(
    ("frames", "message"),
    [([], "no frames"), (itertools.repeat(FRAMES[0]), "more than 100,000 frames"), ("a", "a str")],
    ids=["empty", "endless", "text"],
)
def test_a_stream_that_is_no_animation_harms_no_golden(golden, frames, message):
    with pytest.raises(FrameError, match=message):
        assert_frames(frames, golden, update=True)
    assert read_frames(golden) == FRAMES


@pytest.mark.parametrize("real_time", [True, False])
def test_a_failure_on_the_real_clock_names_the_keyword_that_ends_it(golden, real_time):
    captured = capture(["echo", "took 3 s"], size=(8, 1), real_time=real_time)
    with pytest.raises(AssertionError) as failure:
        assert_frames(list(mask(clip(captured, 0, 1), {r"\d": "N"})), golden)
    assert ("pass real_time=False" in str(failure.value)) == real_time


def message_for(frames, golden, **keywords):
    with pytest.raises(AssertionError) as failure:
        assert_frames(frames, golden, **keywords)
    return str(failure.value)


def test_virtual_time_that_ran_at_real_speed_is_named(golden):
    message = message_for([replace(f, duration_ms=60, clock="mixed") for f in FRAMES], golden)
    assert "some of its time ran at real\nspeed" in message
    assert "real_time=False" not in message


def test_the_clock_is_not_blamed_for_a_changed_word(golden):
    frames = [replace(Frame.from_ansi(word, (8, 1)), clock="real") for word in ("one", "too")]
    assert "clock" not in message_for(frames, golden).partition(":")[2]


def test_a_set_in_the_place_of_update_does_not_replace_the_golden(golden):
    with pytest.raises(OptionError, match="update is True or False"):
        assert_frames(FRAMES[:1], golden, {"timing"})
    assert read_frames(golden) == FRAMES


def test_rows_that_are_changed_in_place_are_compared_as_they_were_shown(tmp_path):
    def counting(digits):
        rows = [[*FRAMES[0].rows[0]]]
        for digit in digits:
            rows[0][0] = rows[0][0]._replace(char=digit)
            yield Frame(rows)

    assert_frames(counting("123"), tmp_path / "x.frames", update=True)
    assert "text changed" in message_for(counting("124"), tmp_path / "x.frames")


def test_writing_a_golden_tells_of_output_that_no_frame_shows(tmp_path):
    frames = capture(["seq", "30"], size=(8, 10), real_time=False)
    with pytest.warns(UserWarning, match="does not check 21 rows of output that scrolled off"):
        assert_frames(frames, tmp_path / "x.frames", update=True)


@pytest.mark.filterwarnings("error")
def test_rows_that_a_resize_adds_are_no_output_that_was_missed(tmp_path):
    code = "import time\nfor n in range(9): print(f'{n}' * 8); time.sleep(1)\ninput()"
    keys = "Sleep 10 Resize 2x3 Sleep 1 Enter"
    frames = capture([sys.executable, "-c", code], size=(8, 3), keys=keys, real_time=False)
    assert_frames(frames, tmp_path / "x.frames", update=True)
    assert (tmp_path / "x.frames").exists()


def test_a_golden_of_one_screen_tells_of_it_too(tmp_path):
    with drive(["seq", "30"], size=(8, 10), real_time=False) as app:
        app.wait()
    with pytest.warns(UserWarning, match="does not check 21 rows of output that scrolled off"):
        assert_frames(app.screen, tmp_path / "x.frames", update=True)
