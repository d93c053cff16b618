"""`tumble`, judged by its frames. What all endings promise is in test_effects.py."""

from functools import cache
from itertools import groupby

import pytest
from samples import DOUBLE_LINE, DRAW, O_WINS, REFERENCE, between, endings, inked, length_ms

from tictactoe_cli import show
from tictactoe_cli.animations.endings.tumble.flights import FlightPlanner
from tictactoe_cli.frames.style import ANSI_NAMES
from tictactoe_cli.game.game import Game
from tictactoe_cli.scene.layout import BoardLayout

SIZES = ((80, 30), (80, 24), (120, 40))
SHARES = 32
BLOCKS = set("▘▝▀▖▌▞▛▗▚▐▜▄▙▟█")


def tumbling(game, size=(80, 30), seed=0):
    """The frames before the fade, and those of the fade."""
    frames = list(show(game, seed, size, ending="tumble"))
    return between(frames, "tumble", "fade"), between(frames, "fade", "banner")


@cache
def reference():
    return tumbling(REFERENCE)


def crossings(size):
    layout = BoardLayout.for_screen(*size)
    lines = enumerate(layout.frame_lines, layout.top)
    return [(x, y) for y, line in lines for x, c in enumerate(line, layout.left) if c not in "═║ "]


def is_dots(cell):
    return "⠀" < cell.char <= "⣿"


@pytest.fixture
def flights(monkeypatch):
    """Each flight that is shown from now on."""
    shown, plan = [], FlightPlanner.plan
    monkeypatch.setattr(FlightPlanner, "plan", lambda *a: shown.append(plan(*a)) or shown[-1])
    return shown


def assert_is_clean_and_in_time(game, size, seed, flights):
    flights.clear()
    falling, fading = tumbling(game, size, seed)
    pegs, case = crossings(size), (game.moves, size, seed)
    assert 3000 <= length_ms(falling + fading) <= 5000, case
    # Marks are drawn in front of everything, so one that overlapped a peg would hide it.
    for frame in falling[10:]:
        assert [frame.rows[y][x].char for x, y in pegs] == ["●"] * 16, case
    assert BLOCKS.isdisjoint(fading[0].text), case
    assert len(flights) == len(game.moves), case
    for flight in flights:
        assert any(moment.peg in pegs for moment in flight), case
        assert flight[-1].middle.imag > 2 * size[1] - 12, case


# The boards take turns with the three sizes, and each has a seed of its own.
@pytest.mark.exhaustive
@pytest.mark.parametrize("share", range(SHARES))
def test_on_every_final_board_each_mark_strikes_a_peg_covers_none_and_leaves(share, flights):
    for number, game in list(enumerate(endings()))[share::SHARES]:
        assert_is_clean_and_in_time(game, SIZES[number % 3], number, flights)


@pytest.mark.parametrize(
    ("moves", "size"),
    [
        (DRAW, (80, 24)),
        (O_WINS, (28, 15)),
        ("A1 A2 B1 B2 C1", (16, 9)),
        pytest.param(DOUBLE_LINE, (58, 200), marks=pytest.mark.exhaustive),
        pytest.param(DOUBLE_LINE, (16, 200), marks=pytest.mark.exhaustive),
        pytest.param(DRAW, (500, 27), marks=pytest.mark.exhaustive),
    ],
    ids=str,
)
def test_so_it_is_on_boards_of_each_size(moves, size, flights):
    assert_is_clean_and_in_time(Game(tuple(moves.split())), size, 1, flights)


def test_the_marks_leave_one_after_another_and_the_winning_line_last():
    falling, _ = reference()
    layout = BoardLayout.for_screen(80, 30)

    def leaves_at(cell):
        (left, top), at_rest = layout.cell_origin(cell), inked(falling[0])
        its = [(x, y) for x, y in at_rest if 0 <= x - left < 17 and 0 <= y - top < 7]
        return next(
            step
            for step, frame in enumerate(falling)
            if sum(frame.rows[y][x].style == at_rest[x, y].style for x, y in its) < 3
        )

    others, winners = (sorted(map(leaves_at, cells)) for cells in ((0, 2, 3, 4), (6, 7, 8)))
    assert len({*others, *winners}) == 7
    assert others[-1] < winners[0]


def test_the_board_stays_whole_behind_the_marks_until_the_last_has_gone():
    falling, fading = reference()
    walls = BoardLayout.for_screen(80, 30).frame_obstacles
    for frame in falling[10:]:
        assert {frame.rows[y][x].char for x, y in walls} <= {*"═║━┃●", *BLOCKS}
    assert BLOCKS.intersection(falling[-1].text)
    left = [sum(frame.rows[y][x].char in "═║━┃" for x, y in walls) for frame in fading]
    assert left[0] > left[8] > left[16] == 0


def test_a_struck_peg_has_a_mark_beside_it_and_throws_sparks():
    falling, _ = reference()
    strikes = 0
    for x, y in crossings((80, 30)):
        for is_white, frames in groupby(falling[10:], lambda f: f.rows[y][x].style.fg is None):  # noqa: B023
            if is_white:
                cells = inked(next(frames)).items()
                near = [(abs(u - x), abs(v - y), cell) for (u, v), cell in cells]
                assert any(u <= 2 and v <= 1 and cell.char in BLOCKS for u, v, cell in near)
                sparks = [c for u, v, c in near if u <= 4 and v <= 2 and c.style.fg == "yellow"]
                assert any(map(is_dots, sparks))
                strikes += 1
    assert strikes >= 14


def test_trails_have_their_marks_colour_and_fade_and_all_colours_are_the_themes():
    falling, fading = reference()
    cells = {cell for frame in falling + fading for cell in inked(frame).values()}
    trails = {(cell.style.fg, cell.style.dim) for cell in cells if is_dots(cell)}
    assert trails >= {(hue, dim) for hue in ("red", "blue", "green") for dim in (False, True)}
    assert {colour for cell in cells for colour in cell.style[:2]} <= {None, *ANSI_NAMES}
