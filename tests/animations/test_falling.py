import io
from itertools import pairwise
from random import Random

import pytest
from rich.console import Console
from samples import (
    DOUBLE_LINE,
    FRAME_CHARS,
    REFERENCE,
    between,
    inked,
    length_ms,
    state_of,
)

from tictactoe_cli import show
from tictactoe_cli.animations.falling import FallingSymbolsAnimation
from tictactoe_cli.animations.physics import TICK
from tictactoe_cli.scene.layout import BoardLayout


def animation(state, size=(80, 30), seed=0):
    layout = BoardLayout.for_screen(*size)
    return FallingSymbolsAnimation(state, None, layout, rng=Random(f"{seed}:fall"))


def test_the_others_let_go_first_and_then_the_winners():
    layout = BoardLayout.for_screen(80, 30)
    symbols = animation(state_of(REFERENCE)).objects
    places = [(symbol.falling.x, symbol.falling.y) for symbol in symbols]
    assert places == [layout.cell_origin(cell) for cell in (0, 2, 3, 4, 6, 7, 8)]
    assert [symbol.start_delay for symbol in symbols] == [0, 0.15, 0.3, 0.45, 0.6, 0.75, 0.9]


def test_a_mark_that_nothing_strikes_waits_for_its_turn():
    fall = animation(state_of("A1 B1 C1"))
    last = fall.objects[-1]
    held = [last.falling.held for _ in fall]
    assert held.index(False) == round(last.start_delay / TICK) + 1


def test_trails_are_two_shades_of_the_marks_own_colour():
    fall = animation(state_of("B1"))
    shades = set()
    for frame in fall:
        shades |= {(c.char, c.style.fg) for c in inked(frame).values() if c.char in "▓▒░"}
        assert len(fall.objects[0].trail) <= 2
    assert shades == {("▒", "red"), ("░", "red")}
    assert not inked(frame, "red")


def test_only_floors_that_were_struck_are_gone():
    layout = BoardLayout.for_screen(80, 30)
    *_, last = animation(state_of("B2"))
    left, top = layout.cell_origin(4)
    floors = {(left + x, y) for x in range(17) for y in (top + 7, top + 15)}
    standing = {point for point, cell in inked(last).items() if cell.char in FRAME_CHARS}
    assert standing == layout.frame_obstacles - floors


@pytest.mark.parametrize("size", [(80, 30), (80, 24), (28, 15), (16, 40)])
def test_the_frame_shows_through_trails_and_marks_in_a_column_keep_their_order(size):
    fall = animation(state_of(DOUBLE_LINE), size)
    bodies = sorted((symbol.falling for symbol in fall.objects), key=lambda b: (b.x, b.y))
    for frame in fall:
        assert all(frame.rows[y][x].char in FRAME_CHARS for x, y in fall.physics.obstacles)
        for upper, lower in pairwise(bodies):
            assert upper.y < lower.y or upper.lane != lower.lane or not lower.active


@pytest.mark.parametrize("size", [(500, 200), (16, 200), (58, 200), (500, 9), (28, 15), (5, 5)])
def test_on_no_screen_does_the_fall_drag_on(size):
    frames = list(show(DOUBLE_LINE, size=size))
    assert 3000 <= length_ms(between(frames, "falling", "banner")) <= 8000


def test_run_fades_the_board_and_leaves_nothing_behind():
    console = Console(file=io.StringIO())
    FallingSymbolsAnimation(state_of(REFERENCE), console, BoardLayout.for_screen(40, 16)).run()
    assert console.file.getvalue() == ""


def test_the_seed_picks_the_fall_and_nothing_else():
    one, other = (list(show(REFERENCE, seed=seed)) for seed in (1, 2))
    assert between(one, "start", "falling") == between(other, "start", "falling")
    assert between(one, "falling", "fade") != between(other, "falling", "fade")
    assert one[-1] == other[-1]
