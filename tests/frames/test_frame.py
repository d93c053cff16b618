import pickle

import pytest
from rich.table import Table
from rich.text import Text

from tictactoe_cli import Canvas, Frame, Style
from tictactoe_cli.errors import FrameError, OptionError
from tictactoe_cli.frames.text import shortened


def test_frames_are_values():
    frame = Frame.from_ansi("\x1b[31mhi", size=(3, 2), duration_ms=70, marker="m")
    assert (frame.size, frame.text, frame.duration_ms) == ((3, 2), "hi \n   ", 70)
    assert pickle.loads(pickle.dumps(frame)) == frame
    assert frame != Frame.from_ansi("\x1b[32mhi", size=(3, 2), duration_ms=70, marker="m")
    with pytest.raises(AttributeError):
        frame.duration_ms = 1


@pytest.mark.parametrize("duration", [-1, float("nan"), float("inf"), "50", None])
def test_a_bad_duration_is_refused(duration):
    with pytest.raises(FrameError, match="duration"):
        Frame.from_ansi("", duration_ms=duration)


@pytest.mark.parametrize("size", [(0, 1), (1, -1), (501, 1), (1, 201), (1.5, 2), 80, "80x24"])
def test_a_bad_size_is_refused(size):
    with pytest.raises(OptionError, match="1x1 to 500x200"):
        Frame.from_ansi("", size=size)


def test_a_rich_table_keeps_its_lines_and_styles(monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.setenv("TERM", "dumb")
    table = Table("A")
    table.add_row(Text("x", style="italic #102030 on color(99)"))
    frame = Frame.from_rich(table, size=(6, 5))
    assert frame.text.split("\n") == ["┏━━━┓ ", "┃ A ┃ ", "┡━━━┩ ", "│ x │ ", "└───┘ "]
    assert frame.rows[3][2].style == Style("#102030", "color(99)", italic=True)


def test_a_style_that_rich_once_printed_in_few_colours_keeps_its_true_colour():
    from rich.console import Console

    text = Text("x", style="#123456")
    with (console := Console(color_system="standard", force_terminal=True)).capture():
        console.print(text)
    assert Frame.from_rich(text, size=(1, 1)).rows[0][0].style.fg == "#123456"


def test_rows_that_were_not_drawn_on_are_shared():
    canvas = Canvas((4, 2))
    canvas.write(0, 0, "a")
    before = canvas.frame()
    canvas.write(0, 1, "b")
    assert canvas.frame().rows[0] is before.rows[0]
    assert before.text == "a   \n    "


@pytest.mark.parametrize(
    ("x", "text", "expected"),
    [
        (1, "x", " x字 "),
        (2, "x", "漢x  "),
        (4, "語", "漢字 "),
        (-1, "語x", " x字 "),
        (9, "x", "漢字 "),
    ],
)
def test_a_wide_grapheme_is_never_left_in_half(x, text, expected):
    canvas = Canvas((5, 1))
    canvas.write(0, 0, "漢字")
    canvas.write(x, 0, text)
    assert canvas.frame().text == expected


def test_a_stamp_shows_what_is_under_its_spaces():
    canvas = Canvas((3, 1))
    canvas.write(0, 0, "abc")
    canvas.stamp(0, 0, ["x z"])
    assert canvas.frame().text == "xbz"


def test_an_unknown_colour_is_refused():
    with pytest.raises(FrameError, match="'reddish'"):
        Canvas((1, 1)).write(0, 0, "x", Style("reddish"))


@pytest.mark.parametrize(
    ("text", "expected"),
    [("abcd", "abcd"), ("abcde", "abc…"), ("漢字語", "漢…"), ("a\x1b\u202eb\nc", "ab c")],
)
def test_clip(text, expected):
    assert shortened(text, 4) == expected
