"""Each of the 958 final boards is played once, and that one run is checked for everything."""

from functools import cache

import pytest
from samples import between, endings, length_ms

from tictactoe_cli.animations import falling
from tictactoe_cli.animations.options import ShowOptions
from tictactoe_cli.animations.show import parts

SHARES = 32
SIZES = ((80, 30), (80, 24), (120, 40))
WORDS = {"X": "X wins!", "O": "O wins!", "draw": "Draw!"}


@cache
def ink_in(lines):
    return [(x, y, c) for y, line in enumerate(lines) for x, c in enumerate(line) if c != " "]


def assert_no_mark_covers_the_frame_or_another(fall, frame):
    taken, rows = set(), frame.rows
    for symbol in fall.objects:
        if symbol.falling.active:
            left, top, shape = fall.physics.drawn(symbol.falling)
            ink = {(left + x, top + y): char for x, y, char in ink_in(shape.lines)}
            style, height = symbol.style, len(rows)
            assert taken.isdisjoint(ink)
            assert fall.physics.obstacles.isdisjoint(ink)
            assert all(rows[y][x] == (char, style) for (x, y), char in ink.items() if y < height)
            taken.update(ink)


@pytest.fixture
def watched_falls(monkeypatch):
    """The boards whose falls a show has played to their end, with each frame checked."""
    boards = []

    class Watched(falling.FallingSymbolsAnimation):
        def __init__(self, state, *arguments, **keywords):
            super().__init__(state, *arguments, **keywords)
            self.state = state

        def __iter__(self):
            for frame in super().__iter__():
                assert_no_mark_covers_the_frame_or_another(self, frame)
                yield frame
            boards.append(self.state)

    monkeypatch.setattr(falling, "FallingSymbolsAnimation", Watched)
    return boards


def test_there_are_958_endings():
    results = [game.result for game in endings()]
    assert [results.count(result) for result in WORDS] == [626, 316, 16]


# The first share at the usual size is quick enough for every run.
CASES = [
    pytest.param(size, share, marks=[pytest.mark.exhaustive] if share or size != SIZES[0] else [])
    for size in SIZES
    for share in range(SHARES)
]


@pytest.mark.parametrize(("size", "share"), CASES, ids=str)
def test_the_banner_is_right_and_the_fall_is_clean_and_in_time(size, share, watched_falls):
    staging = ShowOptions(size=size)
    for game in endings()[share::SHARES]:
        finale = list(parts(game, staging)[-1])
        assert WORDS[game.result] in finale[-1].text, game
        if game.result != "draw":
            assert watched_falls.pop() == game.states[-1]
            assert 3000 <= length_ms(between(finale, "falling", "banner")) <= 5000, game
