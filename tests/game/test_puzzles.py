"""Every puzzle that can be set, against a plain search that shares no code with the solver."""

from functools import cache
from random import Random

import pytest

from tictactoe_cli.game.puzzles import TOP_LEVEL, all_puzzles, next_puzzle, symmetries
from tictactoe_cli.game.rules import CELL_NAMES
from tictactoe_cli.live.puzzle_match import PuzzleMatch
from tictactoe_cli.live.translations import WORDS

LINES = ["012", "345", "678", "036", "147", "258", "048", "246"]
OTHER = {"X": "O", "O": "X"}


def has_line(board, mark):
    return any(all(board[int(cell)] == mark for cell in line) for line in LINES)


def moves(board, mark):
    return {n: board[:n] + mark + board[n + 1 :] for n in range(9) if board[n] == "."}


@cache
def winning_moves(board, mark, count):
    """The cells with which `mark` makes a line within `count` moves, whatever the replies."""

    def wins(after):
        replies = moves(after, OTHER[mark]).values()
        return has_line(after, mark) or (
            replies
            and all(
                not has_line(reply, OTHER[mark]) and winning_moves(reply, mark, count - 1)
                for reply in replies
            )
        )

    return {cell for cell, after in moves(board, mark).items() if count and wins(after)}


def solutions(board, mark, win_in):
    if win_in:
        return winning_moves(board, mark, win_in)
    after = moves(board, mark)
    return {cell for cell in after if not winning_moves(after[cell], OTHER[mark], 5)}


def every_puzzle():
    return [
        puzzle._replace(position=position)
        for puzzle in all_puzzles()
        for position in sorted(set(symmetries(puzzle.position)))
    ]


def test_each_task_is_true_and_cannot_be_met_by_most_moves():
    assert {puzzle.win_in for puzzle in all_puzzles()} == {0, 2, 3}
    for board, _, mark, win_in, _ in every_puzzle():
        assert board.count("X") - board.count("O") == "XO".index(mark)
        assert not has_line(board, "X")
        assert not has_line(board, "O")
        assert not winning_moves(board, mark, win_in - 1 if win_in else 5)
        most = board.count(".") // 2 if win_in else 1
        assert 1 <= len(solutions(board, mark, win_in)) <= most


def check_every_answer(puzzle, earlier=()):
    """Try each cell after the right moves `earlier`, and go on from those that are right too."""

    def after(*cells):
        match = PuzzleMatch(0, WORDS["en"], puzzle)
        for cell in cells:
            match.move(cell)
            while match.computer_to_move:
                match.computer_move()
        return match

    board, mark = after(*earlier).game.board, puzzle.mark
    right = solutions(board, mark, puzzle.win_in and puzzle.win_in - len(earlier))
    assert right
    for cell, played in moves(board, mark).items():
        match = after(*earlier, cell)
        assert match.is_refuting == (cell not in right)
        if cell in right and not match.is_over:
            check_every_answer(puzzle, (*earlier, cell))
        elif cell in right:
            assert match.results == [True]
            assert len(earlier) + 1 == max(puzzle.win_in, 1)
            assert has_line(match.game.board, mark) == bool(puzzle.win_in)
        else:
            loses, is_slow = winning_moves(played, OTHER[mark], 5), winning_moves(board, mark, 5)
            result = OTHER[mark] if loses else "unfinished" if cell in is_slow else "draw"
            assert (match.results, match.game.result) == ([False], result)
            assert match.verdict.startswith(CELL_NAMES[cell])
            assert f"answers {match.game.moves[2 * len(earlier) + 1]}" in match.verdict


def test_every_answer_is_judged_rightly():
    for puzzle in all_puzzles():
        check_every_answer(puzzle)


@pytest.mark.exhaustive
def test_every_answer_is_judged_rightly_however_the_board_is_turned():
    for puzzle in every_puzzle():
        check_every_answer(puzzle)


@pytest.mark.parametrize("level", range(1, TOP_LEVEL + 1))
def test_a_level_sets_all_its_puzzles_before_it_repeats_one(level):
    pool, rng, earlier = [p for p in all_puzzles() if p.level == level], Random(3), []
    for _ in pool:
        earlier.append(next_puzzle(level, earlier, rng))
    assert len(pool) > 5
    assert {min(symmetries(p.position)) for p in earlier} == {p.position for p in pool}
    assert set(earlier) <= set(every_puzzle())
