import re

import pytest

from tictactoe_cli import Frame, Style
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.frames.sampler import FrameSampler


def screen(output, size=(10, 4), cursor=True):
    screen = Screen(*size)
    Emulator(screen).write(output)
    return FrameSampler(screen, cursor=cursor).snapshot()


def places(frame, pattern):
    return [(match.text, match.x, match.y) for match in frame.find_all(pattern)]


def test_a_match_has_its_text_groups_place_style_and_frame():
    frame = screen("\r\n  \x1b[1;31mport 80")
    match = frame.find(re.compile(r"(\w+) (?P<number>\d+)"))
    assert (match.text, match[1], match["number"]) == ("port 80", "port", "80")
    assert (match.x, match.y, match.middle) == (2, 1, (5, 1))
    assert match.last == (8, 1)
    assert match.style == Style("red", bold=True)
    assert match.frame is frame


def test_text_is_not_a_pattern():
    frame = screen("a.c abc")
    assert places(frame, "a.c") == [("a.c", 0, 0)]
    assert frame.find("a+") is None
    assert "abc" in frame
    assert "abd" not in frame


@pytest.mark.parametrize("style", ["", "\x1b[7m"])
def test_the_style_is_not_that_of_the_cursor(style):
    assert screen(f"{style}ok\r").find("ok").style == Style(reverse=bool(style))


def test_columns_count_cells_and_not_characters():
    frame = screen("漢e\u0301字x")
    assert places(frame, re.compile("[字x]")) == [("字", 3, 0), ("x", 5, 0)]
    assert frame.find("漢e\u0301字").middle == (2, 0)


def test_text_is_found_once_across_a_wrapped_row():
    frame = screen("1234567 wrapped\r\nend")
    assert places(frame, "wrapped") == [("wrapped", 8, 0)]
    assert frame.find("wrapped").middle == (1, 1)
    assert [match.text for match in frame.find_all(re.compile("[a-z]+"))] == ["wrapped", "end"]
    assert "dend" not in frame


def test_a_wide_character_that_wrapped_early_leaves_no_gap():
    assert places(screen("123456789漢字"), "9漢") == [("9漢", 8, 0)]


def test_rows_that_did_not_wrap_are_not_joined():
    assert "90ab" not in screen("1234567890\r\nab")


@pytest.mark.parametrize(
    ("pattern", "place"),
    [
        ("^1234567 wr$", (0, 0)),
        ("^apped$", (0, 1)),
        ("wrapped$", (8, 0)),
        ("apped\nName", (0, 1)),
        ("Name: ", (0, 2)),
        ("Name:$", (0, 2)),
        ("^Name: $", (0, 2)),
        ("Name: {5}$", (0, 2)),
    ],
)
@pytest.mark.parametrize("cursor", [True, False])
def test_a_line_ends_where_a_pattern_needs_it_to(pattern, place, cursor):
    match = screen("1234567 wrapped\r\nName: ", cursor=cursor).find(re.compile(pattern))
    assert (match.x, match.y) == place


def test_only_the_prompt_with_the_cursor_ends_in_a_space():
    assert places(screen(">\r\n> "), re.compile("> $")) == [("> ", 0, 1)]


def test_matches_that_need_the_padding_come_in_order_with_the_others():
    assert places(screen("To:\r\nTo: me\r\nTo:"), "To: ") == [("To: ", 0, y) for y in range(3)]


def test_padding_is_no_match_beside_real_ones():
    frame = screen("\r\na b")
    assert places(frame, re.compile(".+")) == [("a b", 0, 1)]
    assert places(frame, " ") == [(" ", 1, 1)]
    assert places(screen("a", (3, 1)), " ") == [(" ", 1, 0), (" ", 2, 0)]


@pytest.mark.parametrize("pattern", ["", None, b"a", re.compile(b"a"), 3])
def test_what_is_no_text_is_refused(pattern):
    with pytest.raises(OptionError, match="some text or a pattern"):
        screen("a").find(pattern)


def test_lines_have_no_spaces_at_their_ends():
    assert screen(" a  \r\n\r\nb").lines == [" a", "", "b", ""]


def test_a_region_is_a_frame():
    frame = Frame.from_ansi("abcd\ne\x1b[1mfg\x1b[mh\nijkl", (4, 3), 70, "here")
    assert frame.region(1, 1, 2, 2) == Frame.from_ansi("\x1b[1mfg\x1b[m\njk", (2, 2), 70, "here")


def test_a_region_cuts_wide_characters_and_keeps_the_cursor_if_it_is_inside():
    frame = screen("漢字x漢\r\x1b[2C")
    assert frame.region(1, 0, 5, 1).text == " 字x "
    assert frame.region(1, 0, 5, 1).find("字").style == Style()
    assert frame.region(3, 0, 2, 1).rows == Frame.from_ansi(" x", (2, 1)).rows


def test_a_region_of_whole_rows_keeps_its_wrapped_lines():
    frame = screen("\r\n1234567 wrapped")
    assert places(frame.region(0, 1, 10, 2), "wrapped") == [("wrapped", 8, 0)]
    assert "wap" not in frame.region(0, 1, 9, 2)


@pytest.mark.parametrize("region", [(-1, 0, 2, 2), (0, 0, 11, 1), (0, 3, 1, 2), (0, 0, 0, 1)])
def test_a_region_must_lie_within_the_frame(region):
    with pytest.raises(OptionError, match="within the 10x4 cells"):
        screen("").region(*region)


def test_a_pattern_has_a_time_limit(monkeypatch):
    monkeypatch.setattr("tictactoe_cli.base.patterns.TIME_LIMIT_SECONDS", 0.02)
    with pytest.raises(OptionError, match="took more than"):
        screen("a" * 70, (80, 24)).find(re.compile(r"(a|aa)+[bc]"))
