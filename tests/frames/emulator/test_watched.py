"""A watched screen lets its reader see all text, however briefly it showed."""

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.watched import WatchedScreen


def seen_before_changes(pieces, size=(8, 2)):
    seen = []
    screen = WatchedScreen(
        *size, lambda: seen.append("|".join(line.text.rstrip() for line in screen.view().lines()))
    )
    emulator = Emulator(screen)
    for piece in pieces:
        emulator.write(piece)
    return seen


@pytest.mark.parametrize(
    "change",
    [
        *("\rERROR", "\b\b ", "\r\x1b[K", "\x1b[1K", "\x1b[2J", "\r\x1b[X", "\r\x1b[P", "\r\x1b[@"),
        *("\x1b[M", "\x1b[L", "\x1b[S", "\x1b[T", "\n\n", "\x1bM", "\x1bc", "\x1b[?1049h"),
        *("\x1b#8", "\r\x1b[4hx", "\r漢", "\n\x1b[1J"),
    ],
)
@pytest.mark.parametrize("cut", [list, lambda output: [output]])
def test_text_is_seen_before_it_is_lost(change, cut):
    assert seen_before_changes(cut("Saved" + change))[0] == "Saved|"


def test_one_long_line_is_seen_whole_as_it_scrolls_away():
    assert seen_before_changes(["abcdefghij"], (2, 2)) == ["abcd", "cdef", "efgh"]


def test_the_alternate_screen_is_seen_before_it_is_left():
    assert seen_before_changes(["\x1b[?1049hmenu\x1b[?1049l"])[-1] == "menu|"


@pytest.mark.parametrize(
    "output",
    ["ab\r\ncd", "a\x1b[31mb\x1b[H\x1b[5Cc", "ab\x1b[K\x1b[Jc", "ab\r\x1b[1mab", "\n\n\n\x1b[2J"],
)
def test_nothing_is_reported_while_nothing_is_lost(output):
    assert seen_before_changes([output]) == []
