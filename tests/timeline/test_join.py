"""Cutting an animation into parts, and joining animations."""

import sys
from itertools import count

import pytest

from tictactoe_cli import Animation, Frame, capture, clip, join
from tictactoe_cli.errors import OptionError
from tictactoe_cli.picture.look import Look
from tictactoe_cli.timeline.timing import Timing


def seconds(markers=None):
    """An endless animation that shows each second's number."""
    return (Frame.from_ansi(str(n), (3, 1), 1000, (markers or {}).get(n)) for n in count())


@pytest.mark.parametrize(
    ("parts", "expected"),
    [
        ("..1.5, 4.25..5", [(1000, "0"), (500, "1"), (750, "4")]),
        ("0..0.25,0.5..1,1..2", [(250, "0"), (500, "0"), (1000, "1")]),
        ("1..a, b,go..5", [(1000, "1"), (1000, "3"), (1000, "4")]),
        ("go..4,go..7", [(1000, "3"), (1000, "6")]),
    ],
)
def test_a_clip_of_several_parts(story, parts, expected):
    assert story(clip(seconds({2: "a, b", 3: "go", 6: "go"}), parts)) == expected


def test_the_last_part_may_run_to_the_end(story):
    assert story(clip(clip(seconds(), 0, 5), "0..1,4..")) == [(1000, "0"), (1000, "4")]


@pytest.mark.parametrize("parts", ["4..5,1..2", "0..3,2..", "1..,4..5", "0..1,..5", "..go,1..2"])
def test_parts_that_are_out_of_order_are_refused(parts):
    with pytest.raises(OptionError, match="must start where the one before it ends"):
        list(clip(seconds({3: "go"}), parts))


def test_joined_frames_have_the_largest_size_and_their_own_speed(story):
    wide = Animation([Frame.from_ansi("wide", (9, 1), 400)], timing=Timing(speed=2))
    frames = list(join(wide, [Frame.from_ansi("a\nb", (2, 3), 100, "two")]))
    assert story(frames) == [(200, "wide"), (100, "a|b")]
    assert {frame.size for frame in frames} == {(9, 3)}
    assert frames[1].marker == "two"


def test_the_look_is_the_first_ones_and_a_size_holds_only_if_all_share_it():
    def tape(**look):
        return Animation(seconds(), Look(**look))

    assert join(tape(width=300), tape(width=300)).look.width == 300
    assert join(tape(width=300, title="one"), tape(width=900)).look == Look(title="one")


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_joined_programs_run_one_after_another(tmp_path):
    first = capture(["sh", "-c", "echo a; sleep .1; echo b; sleep .1; echo done >f"], cwd=tmp_path)
    *_, last = join(first, capture(["cat", "f"], cwd=tmp_path))
    assert last.lines[0] == "done"
