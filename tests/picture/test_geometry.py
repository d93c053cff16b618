import unicodedata

import numpy as np
import pytest
from decoders import colours_in, drawn_whole

from tictactoe_cli import Frame
from tictactoe_cli.picture.geometry import figure
from tictactoe_cli.picture.theme import THEMES

DARK = THEMES["dark"]
SHAPES = [chr(code) for code in (*range(0x2500, 0x25A0), *range(0x2801, 0x2900))]


def ink(text, **keywords):
    lines = text.split("\n")
    frame = Frame.from_ansi(text, (len(lines[0]), len(lines)))
    return (drawn_whole(frame, padding=0, **keywords) != DARK.background).any(axis=2)


@pytest.mark.parametrize("font_size", [5, 11, 16, 33])
def test_blocks_and_lines_leave_no_seams(font_size):
    assert ink("██\n██", font_size=font_size).all()
    assert (ink("▀▌▚", font_size=font_size) ^ ink("▄▐▞", font_size=font_size)).all()
    for across, down in ("─│", "━┃", "═║"):
        assert ink(across * 3, font_size=font_size).all(axis=1).any()
        assert ink("\n".join(down * 3), font_size=font_size).all(axis=0).any()


def test_every_box_character_meets_its_neighbours_where_a_plain_line_would():
    across = {ink(char)[:, 0].tobytes() for char in "─━═ "}
    down = {ink(char)[0].tobytes() for char in "│┃║ "}
    for char in SHAPES[:0x80]:
        name = unicodedata.name(char)
        if not any(word in name for word in ("DASH", "DIAGONAL", "ARC")):
            pixels = ink(char)
            assert {pixels[:, 0].tobytes(), pixels[:, -1].tobytes()} <= across, char
            assert {pixels[0].tobytes(), pixels[-1].tobytes()} <= down, char
            assert pixels[0].any() == ("UP" in name or "VERTICAL" in name), char
            assert pixels[:, -1].any() == ("RIGHT" in name or "HORIZONTAL" in name), char


def test_a_double_cross_is_open_in_the_middle():
    assert ["".join(" #"[int(on)] for on in row) for row in ink("╬")[6:13]] == [
        "  #   #   ",
        "###   ####",
        "          ",
        "          ",
        "          ",
        "###   ####",
        "  #   #   ",
    ]


def test_all_shapes_differ():
    sheet = drawn_whole(Frame.from_ansi("".join(SHAPES), (len(SHAPES), 1)), padding=0)
    tiles = {tile.tobytes() for tile in np.split(sheet, len(SHAPES), axis=1)}
    assert len(tiles) == len(SHAPES)


@pytest.mark.parametrize("width", [3, 5, 10, 21])
def test_shapes_stay_inside_their_cell(width):
    for char in SHAPES:
        for left, top, across, down in figure(char, width, 2 * width).rects:
            assert 0 <= left < left + across <= width, char
            assert 0 <= top < top + down <= 2 * width, char


def test_a_shade_is_a_flat_blend():
    frame = Frame.from_ansi("\x1b[38;2;200;200;200;48;2;0;0;0m░▒▓", (3, 1))
    assert colours_in(drawn_whole(frame, padding=0)) == {(50,) * 3, (100,) * 3, (150,) * 3}
