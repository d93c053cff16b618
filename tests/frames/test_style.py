"""`Style`: its lines through each reader and writer, its mistakes, and its pickles."""

import io
import pickle

import pytest
from rich.console import Console
from rich.text import Text

from tictactoe_cli import Canvas, Frame, Style, Terminal, export, read_cast
from tictactoe_cli.errors import FrameError
from tictactoe_cli.sinks.terminal.screen import LiveScreen

RED_WAVE = Style(underline=True, underline_style="curly", underline_colour="#ff0000")


@pytest.mark.parametrize(
    ("codes", "style"),
    [
        ("4:3;58:2::255:0:0", RED_WAVE),
        ("58;2;255;0;0;4:3", RED_WAVE),
        ("4:3;58:2:255:0:0;24;4:3", RED_WAVE),
        ("21", Style(underline=True, underline_style="double")),
        (
            "4:4;58;5;9",
            Style(None, None, False, False, False, True, False, False, "dotted", "bright_red"),
        ),
        ("4:5;58:5:1;59", Style(underline=True, underline_style="dashed")),
        ("4:3;4", Style(underline=True)),
        ("4:9", Style(underline=True)),
        ("4:3;58:5:1;4:0", Style()),
        ("4:3;58:5:1;53;0;4", Style(underline=True)),
        ("53", Style(overline=True)),
        ("53;55", Style()),
    ],
)
def test_the_codes_for_lines(codes, style):
    assert Frame.from_ansi(f"\x1b[{codes}mx", (1, 1)).rows[0][0].style == style


def test_the_colour_of_a_later_underline_outlasts_a_wrap():
    terminal = Terminal((3, 2))
    terminal.write("\x1b[58:2::255:0:0mab漢\x1b[4:3mx")
    assert terminal.frame().rows[1][2].style == RED_WAVE


def test_a_change_of_palette_recolours_an_underline():
    terminal = Terminal((1, 1))
    terminal.write("\x1b[4:3;58:5:2mx\x1b]4;2;#ff0000\a")
    assert terminal.frame().rows[0][0].style == RED_WAVE


def test_richs_double_underline_and_overline():
    cell = Frame.from_rich(Text("x", "underline2 overline"), (1, 1)).rows[0][0]
    assert cell.style == Style(underline=True, underline_style="double", overline=True)


def lined_frame():
    canvas = Canvas((5, 1))
    for x, line in enumerate(["double", "curly", "dotted", "dashed"]):
        colour = [None, "RED", "color(99)", "#0a0B0c"][x]
        canvas.write(x, 0, "x", Style(underline_style=line, underline_colour=colour))
    canvas.write(4, 0, "x", Style(overline=True))
    return canvas.frame(500)


def test_a_cast_keeps_the_lines(tmp_path):
    export([lined_frame()], tmp_path / "a.cast")
    assert next(read_cast(tmp_path / "a.cast")).rows == lined_frame().rows


@pytest.mark.parametrize("is_terminal", [True, False])
def test_a_printed_frame_keeps_the_lines_unless_it_goes_to_a_file(is_terminal):
    file, system = io.StringIO(), "truecolor" if is_terminal else None
    console = Console(file=file, force_terminal=is_terminal, color_system=system, no_color=False)
    LiveScreen(console).print(lined_frame())
    wanted = lined_frame() if is_terminal else Frame.from_ansi("xxxxx", (5, 1))
    assert Frame.from_ansi(file.getvalue(), (5, 1)).rows == wanted.rows


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"fg": "bold red"}, r"'bold red'; give each part .*bold=True"),
        ({"fg": "red on blue"}, "give each part"),
        ({"bg": "pink"}, "unknown colour 'pink'; use #rrggbb"),
        ({"underline_colour": "#12"}, "unknown colour"),
        ({"underline_style": "wavy"}, "'wavy'; use None or one of double, curly"),
    ],
)
def test_a_mistake_is_reported_where_the_style_is_made(fields, message):
    with pytest.raises(FrameError, match=message):
        Style(**fields)


def test_a_string_is_no_style():
    with pytest.raises(FrameError, match="a style is a Style"):
        Canvas((1, 1)).write(0, 0, "x", "bold red")


def test_a_pickle_keeps_every_field():
    assert pickle.loads(pickle.dumps(lined_frame())) == lined_frame()


def test_a_stamped_frame_keeps_its_styles_and_lets_the_canvas_through_its_blanks():
    canvas = Canvas.over(Frame.from_ansi("......\n......", (6, 2)))
    stamp = Frame.from_ansi("\x1b[31ma\x1b[m 漢\n\x1b[44m \x1b[m  b", (4, 2))
    canvas.stamp(1, 0, stamp)
    wanted = ".\x1b[31ma\x1b[m.漢.\n.\x1b[44m \x1b[m..b."
    assert canvas.frame() == Frame.from_ansi(wanted, (6, 2))
    with pytest.raises(FrameError, match="its own styles"):
        canvas.stamp(0, 0, stamp, Style("red"))
