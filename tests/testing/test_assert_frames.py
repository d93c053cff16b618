"""`assert_frames`, for any test runner."""

import itertools

import pytest

from tictactoe_cli import Frame, capture, clip, mask, read_frames
from tictactoe_cli.errors import FrameError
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
