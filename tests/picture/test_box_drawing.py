import unicodedata

import numpy as np
import pytest
from decoders import colours_in, drawn_whole, ink_of, likeness

from tictactoe_cli import Frame
from tictactoe_cli.picture.box_drawing import figure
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


def test_scan_lines_step_down_the_cell():
    assert [ink(char).all(axis=1).argmax() for char in "⎺⎻─⎼⎽"] == [0, 4, 9, 14, 19]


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


def parts(char, rows):
    """The numbers of the filled parts, as Unicode's names count them."""
    filled = ink(char, font_size=19).reshape(rows, -1, 2, 6)
    assert (filled.all(axis=(1, 3)) == filled.any(axis=(1, 3))).all()
    return "".join(str(n) for n, on in enumerate(filled.all(axis=(1, 3)).flat, 1) if on)


def test_sextants_are_what_their_names_say():
    for char in map(chr, range(0x1FB00, 0x1FB3C)):
        assert f"BLOCK SEXTANT-{parts(char, 3)}" == unicodedata.name(char)


@pytest.mark.parametrize(
    ("code", "name"),
    [(0x1CD00, "3"), (0x1CD03, "4"), (0x1CD09, "5"), (0x1CD36, "17"), (0x1CDE5, "2345678")],
)
def test_octants_are_what_their_names_say(code, name):
    assert parts(chr(code), 4) == name


def test_every_pattern_of_octants_has_one_character():
    older = " ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█▂▆\U0001fb82\U0001fb85\U0001fbe6\U0001fbe7"
    older += "\U0001cea0\U0001cea3\U0001cea8\U0001ceab"
    row = ink(older + "".join(map(chr, range(0x1CD00, 0x1CDE6))))
    assert len({tile.tobytes() for tile in np.split(row, 256, axis=1)}) == 256


@pytest.mark.parametrize("font_size", [11, 16, 33])
def test_powerline_separators_join_their_segment(font_size):
    for left, right in ("\ue0b0\ue0b2", "\ue0b4\ue0b6", "\ue0b8\ue0ba", "\ue0bc\ue0be"):
        one, other = (ink_of(char, font_size=font_size) for char in (left, right))
        assert (one[2:-2, 0] == 1).all()
        assert (other[2:-2, -1] == 1).all()
        assert likeness(one, other[:, ::-1]) > 0.99
        assert 0.45 < one.mean() < 0.85
        assert 0 < ink_of(chr(ord(left) + 1), font_size=font_size).mean() < 0.3
