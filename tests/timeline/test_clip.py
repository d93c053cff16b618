from dataclasses import replace
from itertools import count

import pytest
from samples import REFERENCE, counter

from tictactoe_cli import Frame, clip, export, read_frames, show
from tictactoe_cli.errors import OptionError

MARKERS = [None, "move 1: X A1", None, "end of it", None]
FRAMES = [replace(f, marker=m) for f, m in zip(counter([1000] * 5), MARKERS, strict=True)]


@pytest.mark.parametrize(
    ("bounds", "shown"),
    [
        ((0.5, 2.25), {0: 500, 1: 1000, 2: 250}),
        ((1, 2), {1: 1000}),
        (("3.5..",), {3: 500, 4: 1000}),
        (("..1.2",), {0: 1000, 1: 200}),
        (("4..99",), {4: 1000}),
        (("move 1", "end of it"), {1: 1000, 2: 1000}),
        (("move 1..2.5",), {1: 1000, 2: 500}),
        (("end of it..end",), {3: 1000, 4: 1000}),
        ((None, "move 1"), {0: 1000}),
    ],
)
def test_a_part(bounds, shown):
    assert {int(frame.text): frame.duration_ms for frame in clip(FRAMES, *bounds)} == shown


def test_the_marked_frames_last_a_second_each():
    marked = [frame for frame in show(REFERENCE) if frame.marker]
    assert list(clip(show(REFERENCE), "markers")) == [replace(f, duration_ms=1000) for f in marked]


def test_an_endless_animation_is_read_no_further_than_the_end():
    endless = (Frame.from_ansi(str(n), (4, 1), 100) for n in count())
    assert len(list(clip(endless, end=1))) == 10


@pytest.mark.parametrize(
    ("bounds", "message"),
    [
        (("nowhere..",), "unknown marker 'nowhere'; choose from 'move 1: X A1', 'end of it'"),
        (("end of it..move 1",), "no marker 'move 1' follows the clip's start; these do: none"),
        (("end of it..2",), "starts at 3 s"),
        ((5,), "ends at 5 s"),
        ((2, 2), "not after its start"),
        ((-1,), "0 seconds or more"),
        (("nan..",), "0 seconds or more"),
    ],
)
def test_a_part_that_is_not_there(bounds, message):
    with pytest.raises(OptionError, match=message):
        list(clip(FRAMES, *bounds))


@pytest.mark.parametrize("part", ["..nowhere", "0..1,nowhere.."])
def test_an_early_still_hides_no_mistake_in_its_clip(tmp_path, part):
    with pytest.raises(OptionError, match="marker 'nowhere'"):
        export(iter(FRAMES), tmp_path / "still.txt", clip=part, at=0.5)
    assert not list(tmp_path.iterdir())


def test_markers_where_there_are_none():
    with pytest.raises(OptionError, match="no frame has a marker"):
        list(clip(counter([50]), "markers"))


def test_the_flag_clips_before_it_retimes(ttt):
    ttt("render", "--moves", REFERENCE, "--clip=1..3", "--speed=2", "--frames=a.frames")
    assert sum(frame.duration_ms for frame in read_frames("a.frames")) == 1000
    refused = ttt("render", "--moves", REFERENCE, "--clip=3", "--frames=a.frames")
    assert refused.exit_code == 2
    assert "START..END" in refused.stderr


@pytest.mark.parametrize(("start", "markers"), [(1, MARKERS[1:]), (1.001, [None, *MARKERS[2:]])])
def test_a_marker_before_the_start_goes_with_what_is_cut(tmp_path, start, markers):
    assert [frame.marker for frame in clip(FRAMES, start)] == markers
    export(FRAMES, tmp_path / "a.cast", clip=f"{start}..")
    assert ("move 1" in (tmp_path / "a.cast").read_text()) == (start == 1)
