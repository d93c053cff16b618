"""A run of puzzles on the whole screen."""

import pytest
from table import Table

from tictactoe_cli.game.perfect_play import best_moves
from tictactoe_cli.game.puzzles import puzzle_at
from tictactoe_cli.game.rules import after_moves
from tictactoe_cli.live.puzzle_match import PuzzleMatch
from tictactoe_cli.live.translations import WORDS


def puzzles(seed=1, board=None, lang="en", **keywords):
    first = board and puzzle_at(after_moves((), "X", board))
    return Table(match=PuzzleMatch(seed, WORDS[lang], first), lang=lang, **keywords)


def solve(table):
    while not table.match.is_over:
        table.press(*best_moves(table.match.game.board, table.match.puzzle.mark)[0].lower())
        table.watch()


def test_they_get_harder_and_a_long_streak_gets_fireworks():
    table = puzzles(size=(50, 12))
    for _ in range(10):
        solve(table)
        table.press("n")
    levels = [puzzle.level for puzzle in table.match.puzzles]
    assert levels == [1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4]
    assert {puzzle.win_in for puzzle in table.match.puzzles} == {0, 2, 3}
    assert table.scoreboard == "Puzzle 11 ★ ★ ★ ★ streak 10"
    endings = [game.ending for game in table.match.games]
    assert [n for n, ending in enumerate(endings, 1) if ending == "fireworks"] == [5, 10]


def test_a_seed_gives_the_same_first_puzzle_on_every_machine():
    assert puzzles(20261229).match.puzzle == ("OX.X.XO..", "X", "O", 2, 1)
    assert len({puzzles(20270100 + day).match.puzzle for day in range(1, 32)}) > 20


def test_a_wrong_move_is_played_out_and_ends_the_streak():
    table = puzzles(board="X........")
    solve(table)
    table.press("enter")  # by habit, after a typed cell
    table.press("enter")
    assert table.scoreboard == "Puzzle 2 ★ ☆ ☆ ☆ streak 1"
    table.press("h")
    assert table.scoreboard == "Puzzle 2 ★ ☆ ☆ ☆ streak 0 best 1"

    table = puzzles(board="X........")
    table.press(*"c3")
    table.watch()
    assert (table.status, table.notice) == ("X wins!", "C3 loses: X answers C1, and wins")
    assert all(f" {number} " in "".join(table.rows[3:-4]) for number in (4, 5, 6))
    table.press("r", *"b2")
    table.watch()
    assert (table.notice, table.match.results) == (
        "Solved, but it does not count for the streak",
        [False],
    )


def test_space_skips_to_the_end_of_a_refutation_and_a_move_cannot_spoil_it():
    table = puzzles(board="X........")
    table.press(*"c3", *"b2")
    assert table.moves == "C3"
    table.press(" ")
    assert (table.status, table.game.deadline, len(table.match.puzzles)) == ("X wins!", None, 1)


@pytest.mark.parametrize("key", "udtvnrs")
def test_no_other_command_gets_round_a_puzzle(key):
    table = puzzles(board="XO..X...O")
    table.press(*"a3")
    table.watch()
    table.press(key)
    assert (len(table.match.game.moves), len(table.match.puzzles)) == (2, 1)
    assert table.status == "X to move: win now"
    assert "does nothing" in table.notice or table.notice == "Make your move first"


@pytest.mark.parametrize("size", [(80, 24), (30, 12)])
def test_in_ukrainian_and_ascii(size):
    table = puzzles(lang="uk", ascii=True, size=size)
    assert table.scoreboard.startswith("Zadacha 1")
    solve(table)
    assert "Rozv'iazano!" in table.game.picture().text
    assert table.game.picture().text.isascii()
