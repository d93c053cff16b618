import pytest
from tic_tac_toe_3x3.logic.models import Mark

from tictactoe_cli.animations.sprites import O_FRAMES, X_FRAMES, get_rotation_frames
from tictactoe_cli.scene.marks import get_empty_cell, get_symbol
from tictactoe_cli.scene.pixels import lowered, to_pixels


def points(lines):
    return {(x, y) for y, row in enumerate(to_pixels(lines)) for x, ink in enumerate(row) if ink}


def extent(lines):
    xs, ys = zip(*points(lines), strict=True)
    return max(xs) - min(xs) + 1, max(ys) - min(ys) + 1


def test_the_spin_starts_at_rest():
    assert X_FRAMES[0] == get_symbol(Mark.CROSS) != O_FRAMES[0] == get_symbol(Mark.NAUGHT)
    assert get_empty_cell() == [" " * 17] * 7


@pytest.mark.parametrize("mark", Mark)
@pytest.mark.parametrize("cell", [(17, 7), (13, 5), (7, 3)])
def test_phases_fill_the_cell_are_centred_and_differ_unless_of_a_small_x(mark, cell):
    phases = get_rotation_frames(mark, cell)
    width, height = cell
    assert len(phases) >= 8
    for before, phase in zip((phases[-1], *phases), phases, strict=False):
        assert list(map(len, phase)) == [width] * height
        assert phase != before or (mark == Mark.CROSS and height < 7)
        assert points(phase) == {(width - 1 - x, 2 * height - 1 - y) for x, y in points(phase)}


@pytest.mark.parametrize("phases", [X_FRAMES, O_FRAMES])
def test_the_ink_stays_the_same_and_moves_a_little_at_a_time(phases):
    inks = [points(phase) for phase in phases]
    assert max(map(len, inks)) < 1.1 * min(map(len, inks))
    for before, ink in zip([inks[-1], *inks], inks, strict=False):
        assert len(before & ink) > 0.45 * len(ink)


def test_x_turns_into_a_plus():
    assert {(8, 0), (8, 13), (2, 7), (14, 7)} <= points(X_FRAMES[8])


def test_o_tumbles_like_a_coin():
    circle, upright, again, flat = (width / height for width, height in map(extent, O_FRAMES[::4]))
    assert upright < 0.7 < 0.9 < circle < 1.1 < 1.5 < flat
    assert 0.9 < again < 1.1


def test_lowering_moves_a_picture_by_one_pixel():
    assert lowered(["█▀▄"]) == ["▄▄ ", "▀ ▀"]


@pytest.mark.parametrize("mark", Mark)
@pytest.mark.parametrize("cell", [(0, 0), (1, 1), (4, 2), (5, 7), (9, 5), (10, 4), (30, 12)])
def test_there_are_phases_for_any_cell(mark, cell):
    width, height = cell
    for phase in get_rotation_frames(mark, cell):
        assert list(map(len, phase)) == [width] * height
        assert bool("".join(phase).strip()) == (cell != (0, 0))
