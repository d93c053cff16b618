"""A resize wraps the main screen's lines anew. test_beside_xterm.py compares with xterm.js."""

import random

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.programs.driver.display import Display


def screen_after(size, *steps):
    screen = Screen(*size)
    for step in steps:
        Emulator(screen).write(step) if isinstance(step, str) else screen.resize(*step)
    return screen


def shown(screen):
    """The rows, with `_` at the cursor."""
    view = screen.view()
    rows = [[cell.char for cell in row] for row in view.rows]
    rows[view.cursor[1]][view.cursor[0]] = "_"
    return ["".join(row).rstrip() for row in rows]


CASES = {
    "narrower": (["abcdef\r\n", (4, 3)], ["abcd", "ef", "_"]),
    "and back": (["abcdef\r\n", (2, 3), (6, 3)], ["abcdef", "_", ""]),
    "wider": (["abcdefgh\r\n", (9, 3)], ["abcdefgh", "_", ""]),
    "full lines stay apart": (["abcdef\r\ngh\r\n", (9, 3)], ["abcdef", "gh", "_"]),
    "blanks at the end": (["ab    \r\n", (3, 3)], ["ab", "_", ""]),
    "a wide letter": (["abc漢\r\n", (4, 3)], ["abc", "漢", "_"]),
    "its gap closes": (["abcde漢\r\n", (8, 3)], ["abcde漢", "_", ""]),
    "one column": (["漢a\r\n", (1, 3)], ["", "a", "_"]),
    "taller": (["1\r\n2\r\n3\r\n4\r\n", (6, 4)], ["2", "3", "4", "_"]),
    "taller, with the cursor higher": (["1\r\n2\r\n3\r\n4\x1b[A", (6, 4)], ["2", "3_", "4", ""]),
    "lower": (["1\r\n2", (6, 2)], ["1", "2_"]),
    "cleared rows stay away": (["1\r\n2\r\n3\r\n4\x1b[2J", (6, 4)], ["", "", " _", ""]),
    "text beneath the cursor": (["1\r\n2\r\n3\x1b[A", (6, 2)], ["2_", "3"]),
    "the cursor stays with its text": (["1\r\nabcdef\x1b[A\r", (3, 3)], ["_", "abc", "def"]),
    "the cursor's line": (["abcde", (3, 3)], ["abc", "de_", ""]),
    "the cursor within it": (["abcde\b\b", (3, 3)], ["abc", "_e", ""]),
    "the next letter wraps": (["abcdef", (6, 4), "g", (7, 4), (7, 3)], ["abcdef", "g_", ""]),
    "also in a row that became full": (["abc", (3, 3), "d"], ["abc", "d_", ""]),
    "the cursor's line keeps its rows": (["abcdefg", (9, 3)], ["abcdef", "g_", ""]),
    "and is written over": (
        ["abcdefg", (9, 3), "\x1b[H12345678\n\n\r", (12, 3)],
        ["12345678g", "_", ""],
    ),
    "a line editor's": (["\x1b[?2004habcde", (3, 3)], ["ab_", "", ""]),
    "the alternate screen": (["\x1b[?1049habcdef\r\n", (3, 3)], ["abc", "_", ""]),
    "behind it": (["abcdef\r\n\x1b[?1049h", (3, 3), "\x1b[?1049l"], ["abc", "def", "_"]),
    "a saved cursor": (["abcdef\r\n\x1b7", (3, 3), "\x1b[H\x1b8"], ["abc", "def", "_"]),
}


@pytest.mark.parametrize(("steps", "rows"), CASES.values(), ids=CASES)
def test_the_screen_after_a_resize(steps, rows):
    assert shown(screen_after((6, 3), *steps)) == rows


def test_masks_get_the_text_that_a_resize_has_pushed_off_and_not_what_came_back():
    screen = screen_after((6, 2), "one\r\nsecret\r\n", (4, 2))
    view = screen.view()
    above = [("".join(cell.char for cell in row), end) for row, end in view.above]
    assert (above, view.scrolled_off) == ([("one ", 0), ("secr", 4)], 2)
    assert "".join(cell.char for cell in view.before) == "secr"
    screen.resize(6, 3)
    view = screen.view()
    assert (view.above, view.scrolled_off, view.before) == ((), 0, ())


def test_a_resize_keeps_no_hidden_row_and_loses_no_shown_one():
    display = Display((6, 2), clock="real")
    display.write(b"shown\r\n\r\n")
    display.hide()
    display.write(b"secret\r\n")
    for size in (2, 2), (6, 9):
        display.resize(size)
    display.write(b"\r\n" * 20)
    display.show()
    assert "".join(display.lines(None)) == "shown"


@pytest.mark.parametrize("rows_kept", [0, 3, 1000])
def test_random_resizes_at_any_moment_leave_the_output_as_it_was_written(rows_kept):
    for seed in range(40):
        rng = random.Random(seed)
        display = Display((9, 4), clock="real", scrollback_rows=rows_kept, lines_kept=None)
        pieces = rng.choices(["a", "b c", "0123456789" * 2, "漢字", "\r\n", "\r\n"], k=40)
        for piece in pieces:
            display.write(piece.encode())
            if rng.random() < 0.4:
                display.resize((rng.randint(2, 20), rng.randint(1, 6)))
        assert "\r\n".join(display.lines(None)).rstrip() == "".join(pieces).rstrip(), seed
