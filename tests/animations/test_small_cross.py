"""A turned X in cells of 7x3 is its own mirror image. At 13x5 it is that, or has straight arms.

A place is a complex number, in columns and half rows.
"""

from itertools import product
from random import Random

import pytest
from samples import REFERENCE, inked, state_of
from tic_tac_toe_3x3.logic.models import GameState, Grid, Mark

from tictactoe_cli import Style, draw_board
from tictactoe_cli.animations.endings import shatter
from tictactoe_cli.animations.endings.kit.board_pieces import BoardPieces
from tictactoe_cli.animations.endings.kit.polygons import square
from tictactoe_cli.animations.endings.kit.sketch import Sketch
from tictactoe_cli.animations.endings.registry import chosen_ending
from tictactoe_cli.animations.falling import FallingSymbolsAnimation
from tictactoe_cli.animations.options import ShowOptions
from tictactoe_cli.animations.sprites import get_rotation_frames
from tictactoe_cli.frames.ascii import in_ascii
from tictactoe_cli.game.game import Game
from tictactoe_cli.scene.layout import BoardLayout
from tictactoe_cli.scene.marks import mark_picture

CELLS = pytest.mark.parametrize("cell", [(7, 3), (13, 5)], ids=str)
ASCII = pytest.mark.parametrize("ascii", [False, True], ids=["unicode", "ascii"])
# The quarters that a character fills, as bits in reading order.
QUARTERS = {char: bits for bits, char in enumerate(" ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")}
QUARTERS |= {'"': QUARTERS["▀"], "o": QUARTERS["▄"], "#": QUARTERS["█"]}


def quarters(x, y, char):
    return {complex(x + n % 2 / 2, 2 * y + n // 2) for n in range(4) if QUARTERS[char] >> n & 1}


def centred(places):
    xs, ys = [place.real for place in places], [place.imag for place in places]
    middle = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    return frozenset(place - middle for place in places)


def figure(lines):
    cells = ((x, y, char) for y, line in enumerate(lines) for x, char in enumerate(line))
    return centred({place for cell in cells for place in quarters(*cell)})


def is_own_mirror_image(ink):
    return ink == {-place.conjugate() for place in ink}


def has_straight_arms(ink):
    """Each arm is an even stair: one step towards the middle leads from ink to ink."""

    def inwards(place, step):
        return place - max((step, step * 1j, -step, step * -1j), key=lambda s: (place / s).real)

    arms = [place for place in ink if abs(place) > 2]
    steps = (1, 1 + 1j, 2 + 1j, 1 + 2j)
    return any(all(inwards(place, step) in ink for place in arms) for step in steps)


def is_upright(ink):
    return max(abs(place.imag) for place in ink if abs(place.real) < 1) == max(
        abs(place.imag) for place in ink
    )


def assert_turns_without_hooks(figures, may_lean=False):
    for ink in figures:
        assert is_own_mirror_image(ink) or (may_lean and has_straight_arms(ink))
    assert {is_upright(ink) for ink in figures} == {False, True}


def position(cells):
    return GameState(
        Grid(cells.replace(".", " ").replace("O", "0")), Mark.NAUGHT if "O" in cells else Mark.CROSS
    )


def roomy(cell):
    """No mark reaches the top or a side of this screen."""
    return BoardLayout((100, 36), cell, left=28, top=12)


def played(name, cells, cell, ascii):
    state, layout = position(cells), roomy(cell)
    ending = chosen_ending(Game(start="XXXOO...."), ShowOptions(ending=name))
    board = draw_board(state, layout).frame()
    frames = ending.frames(state, layout, 0, board=board, last_move=None, ascii=ascii, calm=False)
    return map(in_ascii, frames) if ascii else frames


def whole_crosses(frames, is_of_x):
    """The one X of each frame, unless another mark or the screen's edge may hide some of it."""
    found = []
    for frame in frames:
        solid = {at: cell for at, cell in inked(frame).items() if cell.char in QUARTERS}
        its = {at for at, cell in solid.items() if is_of_x(cell)}
        around = {(x + u, y + v) for x, y in its for u in (-1, 0, 1) for v in (-1, 0, 1)}
        is_clear = around.isdisjoint(solid.keys() - its)
        if its and is_clear and max(y for _, y in around) < frame.size[1]:
            found.append(centred({p for at in its for p in quarters(*at, solid[at].char)}))
    assert len(found) >= 15
    return found


def is_red(cell):
    return cell.style.fg in ("red", "bright_red") and not cell.style.dim


@pytest.mark.parametrize(
    "cell", [(7, 3), (13, 5), (5, 3), (9, 5), (8, 9), (12, 7), (30, 6)], ids=str
)
def test_each_phase_is_its_own_mirror_image(cell):
    assert_turns_without_hooks([figure(phase) for phase in get_rotation_frames(Mark.CROSS, cell)])


@CELLS
def test_the_spin_starts_at_rest_and_is_the_same_backwards(cell):
    rest, *turned = get_rotation_frames(Mark.CROSS, cell)
    assert rest == mark_picture(Mark.CROSS, cell)
    assert turned == turned[::-1]


@CELLS
@ASCII
def test_in_fall(cell, ascii):
    assert_turns_without_hooks(whole_crosses(played("fall", ".X.......", cell, ascii), is_red))


@CELLS
@ASCII
def test_in_tumble(cell, ascii):
    crosses = whole_crosses(played("tumble", "O.O....X.", cell, ascii), is_red)
    assert_turns_without_hooks(crosses, may_lean=cell == (13, 5))
    assert all(map(is_own_mirror_image, crosses)) == (cell == (7, 3))


@CELLS
@ASCII
def test_in_fireworks_until_the_first_burst(cell, ascii):
    frames = list(played("fireworks", "X...O...O", cell, ascii))[:23]
    assert_turns_without_hooks(whole_crosses(frames, is_red))


@CELLS
@ASCII
def test_in_vortex(cell, ascii):
    assert_turns_without_hooks(whole_crosses(played("vortex", "X........", cell, ascii), is_red))


@CELLS
@ASCII
def test_in_the_eye_of_the_vortex_until_it_glows(cell, ascii):
    frames = list(played("vortex", "....X....", cell, ascii))[:19]
    assert_turns_without_hooks(whole_crosses(frames, lambda cell: True))


@CELLS
def test_on_a_shard_of_shatter(cell, monkeypatch):
    """The X is where the shard differs from the same shard of an empty board."""
    monkeypatch.setitem(
        shatter.SHADES, "red", lambda shade: Style(f"#{round(99 * shade) % 256:06x}")
    )
    layout = roomy(cell)
    full, empty = (
        BoardPieces(state, layout, draw_board(state, layout).frame())
        for state in map(position, ("....X....", "........."))
    )
    pieces = [piece for piece in full.pieces if piece.pixels]

    def pixels(scene, seed, age):
        sketch, drawn = Sketch(layout.size, ascii=False), {}
        sketch.pixel = drawn.__setitem__
        shatter._Shard(square(full.middle(4), 8), pieces, scene, Random(seed)).draw(sketch, age)
        return drawn

    crosses = []
    for seed, tick in product(range(4), range(12)):
        shard, plain = (pixels(scene, seed, tick / 10) for scene in (full, empty))
        stain = {place for place in shard if shard[place] != plain[place]}
        is_inside = all(place + way in shard for place in stain for way in (1, -1, 1j, -1j))
        if stain and is_inside:
            crosses.append(centred(stain))
    assert len(crosses) >= 30
    assert_turns_without_hooks(crosses)


def test_a_falling_x_covers_no_part_of_a_floor_that_is_opening():
    """There the nearest picture does not always fit."""
    state, layout = state_of(REFERENCE), BoardLayout.for_screen(80, 24)
    fall = FallingSymbolsAnimation(state, None, layout, rng=Random(3))
    bodies, other_pictures = [symbol.falling for symbol in fall.objects], 0
    for frame in fall:
        assert all(frame.rows[y][x].char == "═" for x, y in fall.physics.opening)
        other_pictures += any(fall.physics.drawn(b)[2] != b.ink(b.pose)[2].picture for b in bodies)
    assert other_pictures
