import re
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from tictactoe_cli import Frame, Style
from tictactoe_cli.frames.text import ALWAYS_NARROW


def text_of(ansi, size=(12, 1)):
    return Frame.from_ansi(ansi, size).text.rstrip()


@pytest.mark.parametrize(
    ("codes", "style"),
    [
        ("31;104", Style("red", "bright_blue")),
        ("38;5;9;48;5;200", Style("bright_red", "color(200)")),
        ("38;2;1;2;3;1", Style("#010203", bold=True)),
        ("38:2::1:2:3;48:5:20", Style("#010203", "color(20)")),
        ("1;2;3;4;7", Style(None, None, True, True, True, True, True)),
        ("1;2;3;4;7;31;41;22;23;24;27;39;49", Style()),
        ("1;31;;4", Style(underline=True)),
        ("38:2::1:2:3::", Style("#010203")),
        ("9", Style(strike=True)),
        ("9;29", Style()),
        ("4;4:0", Style()),
        ("58;2;1;3;4", Style()),
        ("38;5;999;38;2;1", Style()),
    ],
)
def test_styles(codes, style):
    assert Frame.from_ansi(f"\x1b[{codes}mx").rows[0][0].style == style


def test_a_style_carries_on_to_the_next_line_even_from_beyond_the_edge():
    assert Frame.from_ansi("abc\x1b[31md\nx", (2, 2)).rows[1][0].style.fg == "red"


@pytest.mark.parametrize(
    "escape",
    [
        "\x1b[>4;2m",
        "\x1b]0;title\x07",
        "\x1b]8;;http://example.org\x1b\\",
        "\x1bPq#0\x1b\\",
        "\x9d0;title\x9c",
        "\x1b(B",
        "\x07\x00",
    ],
)
def test_escapes_that_draw_nothing_leave_no_trace(escape):
    assert text_of(f"a{escape}b") == "ab"


def test_tabs_returns_and_cropping():
    assert text_of("a\tb") == "a       b"
    assert text_of("loading\rdone") == "doneing"
    assert text_of("ab\r\ncdef\r\ngh", (3, 2)) == "ab \ncde"


def test_a_cell_is_one_grapheme():
    row = Frame.from_ansi("e\u0301漢👩‍💻!", (6, 1)).rows[0]
    assert [cell.char for cell in row] == ["e\u0301", "漢", "", "👩‍💻", "", "!"]


@given(st.lists(st.text(max_size=3) | st.sampled_from("\x1b[];m\x9b\u200d漢\r\t3")).map("".join))
def test_any_text_gives_a_whole_frame_without_controls(text):
    frame = Frame.from_ansi(text, (5, 2))
    assert frame.size == (5, 2)
    assert "Cc" not in map(unicodedata.category, frame.text.replace("\n", "", 1))


@pytest.mark.parametrize("text", ["hello\r\x1b[Kab", "hello\rab\x1b[0K", "hello\x1b[2K\rab"])
def test_a_progress_line_is_erased_and_redrawn(text):
    assert text_of(text) == "ab"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("abc\x1b[2Kdef", "   def"),
        ("hello world\x1b[1K\rbye", "bye"),
        ("abcdef\r\tX", "abcdef  X"),
        ("a\x1b[3Cb", "a   b"),
        ("|\b/\bok", "ok"),
        ("\x1b(0lqqk", "┌──┐"),
        ("a\x1b[8mb漢\x1b[28mc", "a   c"),
        ("gone\x1b[2J\x1b[Hnew", "new"),
    ],
)
def test_it_shows_what_a_terminal_shows(text, shown):
    assert text_of(text) == shown


def test_erasing_fills_with_the_background():
    assert {cell.style.bg for cell in Frame.from_ansi("\x1b[42mab\x1b[K").rows[0]} == {"green"}


def test_a_progress_display_of_two_lines_is_redrawn_in_place():
    assert text_of("a 1\nb 1\r\x1b[2K\x1b[1A\x1b[2Ka 2\nb 2", (3, 3)) == "a 2\nb 2"


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("abcdef\ngh", "abc\ngh"),
        ("abc\x1b[K", "abc"),
        ("ab漢", "ab"),
        ("a\tb", "a"),
        ("a\nb\nc\nd\n", "a  \nb"),
        ("a\nb\nc\nd\x1b[2A\rB", "a  \nB"),
        ("abcde\b\b\bC", "abC"),
        ("a\x1bM\x1b[S\x1b[T", "a"),
    ],
)
def test_nothing_wraps_or_scrolls(text, shown):
    assert text_of(text, (3, 2)) == shown


STYLES = [f"\x1b[{codes}m" for codes in ("0", "", "1", "8", "31", "44", "38;2;1;2;3", "4:0")]


@given(st.lists(st.sampled_from([*STYLES, "\n", "\n", "a", " ", "é─", "long"])).map("".join))
def test_lines_of_text_in_colours_need_no_cursor_to_come_out_the_same(text):
    home = "\x1b[H"
    assert Frame.from_ansi(text, (5, 3)) == Frame.from_ansi(home + text, (5, 3))


@pytest.mark.parametrize("line", ["same", "\r漢"])
def test_frames_share_their_equal_rows(line):
    first, second = (Frame.from_ansi(f"{line}\n{n}") for n in range(2))
    assert first.rows[0] is second.rows[0]


def test_the_characters_that_skip_the_width_tables_are_narrow_in_them():
    skipping = re.findall(f"[{ALWAYS_NARROW}]", "".join(map(chr, range(0x3000))))
    assert {cell_len(char, "17.0.0") for char in skipping} == {1}
