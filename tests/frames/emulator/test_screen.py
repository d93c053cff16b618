"""What a driver reads from the emulator's screen, beside its cells."""

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.private_modes import AUTOWRAP, CURSOR_SHOWN
from tictactoe_cli.frames.emulator.screen import Screen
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


@pytest.mark.parametrize(
    ("output", "title"),
    [
        ("", ""),
        ("\x1b]0;a;b é\x07", "a;b é"),
        ("\x1b]2;one\x1b\\\x1b]1;icon\x07", "one"),
        ("\x1b]2;shell\x07\x1b[22;0;0t\x1b]2;vim\x07\x1b[23;0;0t\x1b[23t", "shell"),
    ],
)
def test_the_title(output, title):
    assert screen_after(output).title == title


@pytest.mark.parametrize(
    ("output", "flags"),
    [
        ("\x1b[>1u\x1b[>11u", 11),
        ("\x1b[>1u\x1b[>11u\x1b[<u", 1),
        ("\x1b[>1u\x1b[>3u\x1b[>7u\x1b[<2u", 1),
        ("\x1b[=5u\x1b[<9u", 0),
        ("\x1b[=5u\x1b[=2;2u\x1b[=1;3u", 6),
        ("\x1b[>1u\x1b[?1049h", 0),
        ("\x1b[>1u\x1b[?1049h\x1b[>8u\x1b[?1049l", 1),
        ("\x1b[>1u\x1bc", 0),
    ],
)
def test_the_flags_of_kittys_keyboard_protocol(output, flags):
    assert screen_after(output).kitty_keys == flags


@pytest.mark.parametrize(
    ("then", "level"),
    [("", 2), ("[>4;1m", 1), ("[>4m", 0), ("[>4;m", 0), ("[>m", 0), ("[>4n", 0), ("[>1;0m", 2)],
)
def test_the_level_of_modify_other_keys(then, level):
    assert screen_after("\x1b[>4;2m\x1b" + then).modify_other_keys == level
