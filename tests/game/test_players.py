import random

import pytest

from tictactoe_cli.game.game import Game
from tictactoe_cli.game.players import COMPUTERS
from tictactoe_cli.game.rules import CELL_NAMES, MARKS, after_move, empty_board, free_cells


def liked(name, moves):
    state = Game(moves.split()).states[-1]
    player = COMPUTERS[name](state.current_mark, random.Random(0))
    return {CELL_NAMES[cell] for cell in player.liked_cells(state)}


@pytest.mark.parametrize("mark", "XO")
@pytest.mark.parametrize("first", "XO")
def test_minimax_never_loses_whatever_it_and_its_opponent_choose(mark, first):
    minimax = COMPUTERS["minimax"](MARKS[mark], random.Random(0))
    states, winners = {empty_board(first)}, set()
    while states:
        winners |= {state.winner for state in states if state.game_over}
        states = {
            after_move(state, cell)
            for state in states
            for cell in (
                minimax.liked_cells(state)
                if state.current_mark is minimax.mark
                else free_cells(state)
            )
        }
    assert winners == {MARKS[mark], None}


def test_easy_wins_before_it_blocks():
    assert liked("easy", "A1 A2 B1 B2") == {"C1"}


def test_easy_blocks():
    assert liked("easy", "A1 B2 B1") == {"C1"}


def test_easy_sees_no_fork_coming():
    assert "C1" in liked("easy", "A1 B2 C3") - liked("minimax", "A1 B2 C3")


@pytest.mark.parametrize(
    ("moves", "cells"),
    [
        ("A1 A2 B1 B2", "C1"),
        ("A1 B2 B1", "C1"),
        ("A1 B1 B2 C3", "A2 A3"),
        ("A1", "B2"),
        ("A1 B2 C3", "C1 A3"),
    ],
    ids=["wins", "blocks", "forks", "takes the centre", "falls for opposite corners"],
)
def test_medium(moves, cells):
    assert liked("medium", moves) == set(cells.split())


@pytest.mark.parametrize("name", COMPUTERS)
def test_a_game_depends_on_the_players_own_random_alone(name):
    def play(seed):
        rng, state, boards = random.Random(seed), empty_board(), []
        while not state.game_over:
            state = COMPUTERS[name](state.current_mark, rng).make_move(state)
            boards.append(state.grid.cells)
        assert COMPUTERS[name](state.current_mark, rng).get_move(state) is None
        return boards

    before = random.getstate()
    assert play(1) == play(1) != play(2)
    assert random.getstate() == before
