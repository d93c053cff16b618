"""`Terminal`. test_beside_xterm.py compares its controls with xterm.js."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tictactoe_cli import Frame, Style, Terminal
from tictactoe_cli.errors import OptionError
from tictactoe_cli.framefile.writer import FrameFile


def frame_of(*writes, size=(6, 3)):
    terminal = Terminal(size)
    for output in writes:
        terminal.write(output)
    return terminal.frame()


def lines_of(*writes, size=(6, 3)):
    return [line.rstrip() for line in frame_of(*writes, size=size).text.split("\n")]


@pytest.mark.parametrize(
    ("output", "lines"),
    [
        ("ab\ncd", ["ab", "  cd", ""]),
        ("abcdefgh", ["abcdef", "gh", ""]),
        ("abcdef\r\ng", ["abcdef", "g", ""]),
        ("abcde漢", ["abcde", "漢", ""]),
        ("\x1b[?7labcdefgh", ["abcdeh", "", ""]),
        ("1\r\n2\r\n3\r\n4", ["2", "3", "4"]),
        ("1\r\n2\r\n3\x1b[2;3r\x1b[3H\n4", ["1", "3", "4"]),
        ("1\r\n2\x1b[H\x1bM0", ["0", "1", "2"]),
        ("1\r\n2\r\n3\x1b[2H\x1b[L", ["1", "", "2"]),
        ("abcd\r\x1b[2P\x1b[@", [" cd", "", ""]),
        ("abcd\r\x1b[C\x1b[3@", ["a   bc", "", ""]),
        ("1\r\x1b[2L", ["", "", "1"]),
        ("a\x1b[eb", ["a", " b", ""]),
        ("\x1b[2e\x1b[2ab", ["", "", "  b"]),
        ("abc\r\x1b[4hX", ["Xabc", "", ""]),
        ("main\x1b[?1049h\x1b[Hother", ["other", "", ""]),
        ("main\x1b[?1049h\x1b[Hother\x1b[?1049l!", ["main!", "", ""]),
        ("\x1b[2;3r\x1b[?6h\x1b[1;2Ha\x1b[Bb\x1b[9Ac", ["", " a c", "  b"]),
        ("\x1b)0a\x0eq\x1b[2b\x0fq", ["a───q", "", ""]),
        ("\x1b[?1049hold\x1b[?1049h!", ["   !", "", ""]),
        ("\x1b[?47hkept\x1b[?47l\x1b[?47h", ["kept", "", ""]),
        ("\x1b[?1047hgone\x1b[?1047l\x1b[?47h", ["", "", ""]),
        ("\x1b[1;2r\x1b[?1049h1\r\n2\r\n3", ["2", "3", ""]),
        ("\x1b[3G\x1bH\r\x1b[?1049h\ta\x1b[3g\x1b[?1049l\tb", ["     b", "", ""]),
        ("\x1b[3G\x1bH\r\x1b[?1049h\ta", ["  a", "", ""]),
        ("abcdef\x1b7\x1b[3Hx\x1b8g", ["abcdef", "g", "x"]),
        ("abcdef\x1b[Kg", ["abcdef", "g", ""]),
        ("\x1b_bk;t=1\x07one\r\n\x1b_Gi=1\x1b\\two", ["one", "two", ""]),
        ("漢字\b\b\bx", [" x字", "", ""]),
        ("a\x1b[1\r;3Hb", ["a b", "", ""]),
        ("a\x1b[12\x18b\x1bPhidden\x07still\x1b\\c", ["abc", "", ""]),
    ],
)
def test_controls(output, lines):
    assert lines_of(output) == lines


@pytest.mark.parametrize(
    ("commands", "red_text", "plain"),
    [
        (["4;1;rgb:0/80/ffff"], Style("#0080ff"), Style()),
        (["4;2;#fff;1;#AbCdEf"], Style("#abcdef"), Style()),
        (["10;#123;#ffff0000eeee"], Style("red", "#ff00ee"), Style("#102030", "#ff00ee")),
        (
            ["4;1;#111111", "10;#222222", "11;#333333", "104;1", "111"],
            Style("red"),
            Style("#222222"),
        ),
        (["4;1;#111111", "11;#333333", "104"], Style("red", "#333333"), Style(bg="#333333")),
        (["4;1;#111111", "104;2", "110"], Style("#111111"), Style()),
        (["4;1;?", "4;999;#111111", "4;1;rgb:1/2", "4", "11;", "11;#12345"], Style("red"), Style()),
    ],
)
@pytest.mark.parametrize("end", ["\x07", "\x1b\\"])
def test_a_change_of_palette_recolours_the_whole_screen(commands, end, red_text, plain):
    row = frame_of("\x1b[31ma", *(f"\x1b]{command}{end}" for command in commands)).rows[0]
    assert (row[0].style, row[1].style) == (red_text, plain)


def test_scrolling_fills_with_the_background():
    assert {cell.style for cell in frame_of("\x1b[1;31;44m\x1b[T").rows[0]} == {Style(bg="blue")}


@pytest.mark.parametrize("grapheme", ["e\u0301", "❤\ufe0f", "🇺🇦", "👩\u200d💻", "👍🏽", "कि"])
def test_a_grapheme_may_come_a_byte_at_a_time(grapheme):
    frame = frame_of(*(bytes([byte]) for byte in f"{grapheme}!".encode()))
    assert frame.rows[0][0].char == grapheme
    assert frame.text.startswith(f"{grapheme}! ")


def test_a_mark_joins_its_letter_across_a_change_of_style():
    assert frame_of("\x1b[31me\x1b[m\u0301").rows[0][0] == ("e\u0301", Style("red"))


def test_bytes_that_are_no_utf_8_show_as_such():
    assert lines_of(b"a\xffb\xe2\x94", "c")[0] == "a\ufffdb\ufffdc"


def test_a_frame_has_its_duration_and_marker_and_stays_as_it_was():
    terminal = Terminal((3, 1))
    terminal.write("a")
    frame = terminal.frame(70, "first")
    terminal.write("b")
    assert frame == Frame.from_ansi("a", (3, 1), 70, "first")


def test_a_size_past_the_limit_is_refused():
    with pytest.raises(OptionError, match="500x200"):
        Terminal((10**6, 10**6))


@pytest.mark.parametrize("final", "@ABCDEFGILMPSTXZ`abde")
def test_a_huge_count_costs_a_screenful(final):
    """With work in proportion to the count, this would never end."""
    screenfuls = 6 * 10**30 + 4
    assert frame_of(f"ab\x1b[{screenfuls}{final}") == frame_of("ab", f"\x1b[{6 * 9 + 4}{final}")


@pytest.mark.parametrize("letter", "a漢")
def test_repeating_is_printing_again(letter):
    for count in (1, 5, 23, 100, 101):
        assert frame_of(f"x{letter}\x1b[{count}b") == frame_of("x" + letter * (count + 1))


@pytest.mark.parametrize(
    ("start", "filling", "end"),
    [("\x1b]0;", "x", "\x07"), ("\x1b[", "1;", "m"), ("\x1b", " ", "F")],
)
def test_an_endless_sequence_is_skipped(start, filling, end):
    assert frame_of("a", start, *[filling * 10_000] * 20, end, "b") == frame_of("ab")


def test_a_pile_of_marks_is_cut():
    row = frame_of("a" + "\u0301" * 10_000 + "b").rows[0]
    assert [cell.char for cell in row[:2]] == ["a" + "\u0301" * 31, "b"]


PIECES = [
    *"\x1b\x1b[[]P;:?0123469mmHJKLb@hl\r\n\b\t\x07\x0e\x18\x7f\x9b\x9c ab漢❤🇺🇦👩💻☰",
    *"\u200d\u0301\ufe0f\u202e\U0001f3fd",
    *("\x1b[44m", "\x1b[8m", "\x1b[m", "\x1b[4h", "\x1b[?7l", "\x1b(0", "\x1b[3b", "\x1b[?1049h"),
]
outputs = st.lists(st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=2), max_size=40)


@settings(max_examples=300)
@given(outputs.map(b"".join), st.tuples(st.integers(1, 5), st.integers(1, 3)), st.randoms())
def test_any_bytes_give_a_valid_frame_however_they_are_cut(output, size, rng):
    whole = frame_of(output, size=size)
    assert list(FrameFile.of([whole]).frames()) == [whole]  # which checks every cell
    cuts = sorted(rng.sample(range(len(output) + 1), rng.randint(0, len(output))))
    pieces = [output[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]
    assert frame_of(*pieces, size=size) == whole
