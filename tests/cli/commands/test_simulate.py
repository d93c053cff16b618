import json
from collections import Counter

import pytest

from tictactoe_cli.game.simulation import every_game


def test_games_follow_from_the_seed_and_read_back(ttt):
    def simulate(seed):
        return ttt("simulate", "-O", "minimax", "--games", 30, "--seed", seed, "--first=O").stdout

    assert simulate(1) == simulate(1) != simulate(2)
    checked = ttt("check", "-", "--json", input=simulate(1)).stdout
    games = [json.loads(line) for line in checked.splitlines()]
    assert len(games) == 30
    assert {(game["x_name"], game["o_name"], game["first"]) for game in games} == {
        ("random", "minimax", "O")
    }
    assert {game["result"] for game in games} <= {"O", "draw"}
    assert not any(game["warnings"] for game in games)


@pytest.mark.exhaustive
def test_every_game():
    results = Counter(game.result for game in every_game())
    assert results == {"X": 131_184, "O": 77_904, "draw": 46_080}


def test_all_takes_no_players(ttt):
    result = ttt("simulate", "--all", "-X", "easy")
    assert (result.exit_code, result.stdout) == (2, "")
