import pytest

from tictactoe_cli import Frame
from tictactoe_cli.frames.crop import cropped


def texts(*screens):
    return [frame.text for frame in cropped(Frame.from_ansi(text, (9, 5)) for text in screens)]


def test_only_margins_that_are_always_blank_go():
    assert texts("\n  a", "\n\n\n    漢") == ["a   \n    \n    ", "    \n    \n  漢"]


@pytest.mark.parametrize(("code", "text"), [(41, "  a"), (7, "  a"), (4, "  a"), (31, "a")])
def test_a_space_counts_if_it_shows(code, text):
    assert texts(f" \x1b[{code}m \x1b[0m a") == [text]


def test_of_nothing_one_cell_is_left():
    assert texts("") == [" "]


def test_times_and_markers_stay():
    (frame,) = cropped([Frame.from_ansi(" a", (3, 3), 70, "here")])
    assert (frame.duration_ms, frame.marker) == (70, "here")
