"""What a driver reads from the emulator's screen, beside its cells."""

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import AUTOWRAP, CURSOR_SHOWN, Screen
from tictactoe_cli.frames.sampler import FrameSampler, padded


def screen_after(output, size=(4, 3)):
    screen = Screen(*size)
    Emulator(screen).write(output)
    return screen


@pytest.mark.parametrize(
    ("output", "lines"),
    [
        ("abcdef", ["abcdef", ""]),
        ("abcd\r\nef", ["abcd", "ef", ""]),
        ("abc def", ["abc def", ""]),
        ("abc漢字", ["abc漢字", ""]),
        ("1\r\n2\r\nabcdef", ["2", "abcdef"]),
        ("abcdefghijklmn", ["efghijklmn"]),
        ("abcdef\x1b[1;3H\x1b[K", ["ab", "ef", ""]),
        ("abcdef\x1b[2J\x1b[Hab\r\ncd", ["ab", "cd", ""]),
        ("abcdef\x1b[H\x1b[L", ["", "abcdef"]),
        ("abcdef\x1b[?1049h\x1b[Hxy\r\nz", ["xy", "z", ""]),
        ("abcdef\x1b[?1049h\x1b[?1049l", ["abcdef", ""]),
    ],
)
def test_lines_see_through_wrapped_rows(output, lines):
    assert [line.text.rstrip() for line in screen_after(output).view().lines()] == lines


def test_a_line_knows_the_cell_of_each_character():
    line = screen_after("e\u0301bc漢x").view().lines()[0]
    assert [line.cells[line.text.index(char)] for char in "b漢x"] == [(1, 0), (0, 1), (2, 1)]
    assert line.rows == range(2)


@pytest.mark.parametrize(
    ("output", "modes"),
    [
        ("\x1b[?1000;1006;2004h", {1000, 1006, 2004}),
        ("\x1b[?1000h\x1b[?1003h\x1b[?1015h\x1b[?1006h", {1003, 1006}),
        ("\x1b[?1002;1016h\x1b[?1000;1005l", {1016}),
        ("\x1b[?9;1005h\x1b[!p", {9, 1005}),
        ("\x1b[?9;2004h\x1bc", set()),
    ],
)
def test_the_modes_of_the_mouse_and_of_pasting(output, modes):
    assert screen_after(output).modes - {AUTOWRAP, CURSOR_SHOWN} == modes


def test_prompt_marks_reach_the_handler_however_they_are_cut():
    controls = []
    emulator = Emulator(Screen(4, 1), on_unhandled_control=controls.append)
    for char in "\x1b]133;A\x07$ \x1b]133;B\x1b\\":
        emulator.write(char)
    assert controls == ["\x1b]133;A\x07", "\x1b]133;B", "\x1b\\"]


def test_frames_follow_a_resize_and_are_padded_to_one_size():
    screen = screen_after("ab\x1b[?2026h", (3, 2))
    sampler = FrameSampler(screen, cursor=False)
    frames = [*sampler.advance(10)]
    screen.resize(5, 1)
    frames += [*sampler.advance(20), *sampler.finish()]
    assert [frame.size for frame in frames] == [(3, 2), (5, 1)]
    assert [frame.text for frame in padded(frames)] == ["ab   \n     "] * 2
