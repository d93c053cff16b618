import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import counter, length_ms

from tictactoe_cli import show
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.moment import frame_at
from tictactoe_cli.timeline.timing import Timing

durations = st.lists(st.integers(0, 120), min_size=1, max_size=30)


@given(durations, st.floats(0.1, 50))
def test_speed_does_not_drift(lengths, speed):
    assert length_ms(Timing(speed=speed).apply(counter(lengths))) == round(sum(lengths) / speed)


@given(durations, st.floats(1, 100))
def test_a_cap_keeps_the_order_the_length_and_the_last_picture(lengths, fps):
    frames = list(Timing(fps=fps).apply(counter(lengths)))
    numbers = [int(frame.text) for frame in frames]
    assert numbers == sorted(set(numbers))
    assert numbers[-1] == len(lengths) - 1
    assert length_ms(frames) == sum(lengths)
    assert len(frames) == 1 or min(frame.duration_ms for frame in frames) >= 1000 / fps


def test_a_cap_keeps_a_rest_rather_than_the_flicker_before_it():
    frames = Timing(fps=10).apply(counter([50, 400, 50, 50, 3000]))
    assert [(int(f.text), f.duration_ms) for f in frames] == [(1, 450), (3, 100), (4, 3000)]


def test_the_hold_is_not_sped_up():
    frames = Timing(speed=2, hold=1.5).apply(counter([100, 100]))
    assert [frame.duration_ms for frame in frames] == [50, 1500]


@pytest.mark.parametrize("name", ["speed", "fps", "hold"])
@pytest.mark.parametrize("value", [-1, float("nan"), float("inf")])
def test_senseless_values_are_refused(name, value):
    with pytest.raises(OptionError, match=name):
        Timing(**{name: value})


@pytest.mark.parametrize(
    ("at", "number"), [(0, 0), (0.1, 1), ("0.15", 1), (0.3, 2), ("end", 2), (None, 2)]
)
def test_the_frame_at_a_moment(at, number):
    assert int(frame_at(counter([100] * 3), at).text) == number


def test_the_frame_at_a_marker():
    assert frame_at(show("B2 A1")).marker == "board"
    assert frame_at(show("B2 A1"), "move 2").marker == "move 2: O A1"
    with pytest.raises(OptionError, match=r"'start', 'move 1: X B2', 'board', 'end'"):
        frame_at(show("B2"), "banner")
    with pytest.raises(OptionError, match=r"ends at 0\.3 s"):
        frame_at(counter([300]), 1)
