import json
from collections import Counter
from pathlib import Path

import pytest

from tictactoe_cli.game.simulation import every_game

BOTS = Path(__file__).parents[3] / "examples" / "bots"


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
    results = Counter(game.result for game in every_game({}))
    assert results == {"X": 131_184, "O": 77_904, "draw": 46_080}


def test_all_takes_no_count(ttt):
    result = ttt("simulate", "--all", "--games", 3)
    assert (result.exit_code, result.stdout) == (2, "")


def results(ttt, *arguments):
    log = ttt("simulate", *arguments).stdout
    lines = ttt("check", "-", "--json", input=log).stdout.splitlines()
    return Counter(json.loads(line)["result"] for line in lines)


def test_every_reply_beats_a_poor_bot_and_never_a_perfect_one(ttt):
    def plain_search(board, mark):
        lines = ("012", "345", "678", "036", "147", "258", "048", "246")
        won = {"".join(board[int(cell)] for cell in line) for line in lines} & {"XXX", "OOO"}
        if won or "." not in board:
            return Counter([won.pop()[0] if won else "draw"])
        free = [cell for cell in range(9) if board[cell] == "."]
        after = (
            board[:cell] + mark + board[cell + 1 :] for cell in free[: 1 if mark == "O" else 9]
        )
        return sum((plain_search(board, "XO"[mark == "X"]) for board in after), Counter())

    assert results(ttt, "--all", "-O", f"{BOTS}/bots.py:first_free") == plain_search("." * 9, "X")
    assert {*results(ttt, "--all", "-O", f"{BOTS}/bots.py:perfect")} == {"O", "draw"}


def test_a_bot_may_ask_another_program(ttt):
    log = ttt("simulate", "-X", f"{BOTS}/other_program.py:ask").stdout
    assert json.loads(log)["moves"][0] == "B2"


def test_a_forfeit_costs_one_game_and_counts_as_a_loss(ttt):
    Path("bot.py").write_text(
        "def f(board, mark):\n    assert board[4] == '.', 'no centre'\n    return 'B2'\n"
    )
    log = ttt("simulate", "--all", "-O", "bot.py:f").stdout
    report = ttt("check", "-", input=log).stdout
    assert "57 forfeits; the first is game 1: bot.py, line 2: AssertionError: no centre" in report
    assert "Warning" not in report
    assert results(ttt, "--all", "-O", "bot.py:f") == {"X": 57}
    ttt("render", "-", "--game=1", "-o", "a.txt", input=log)
    assert "O forfeits: bot.py, line 2" in Path("a.txt").read_text("utf-8")


def test_what_a_bot_prints_stays_out_of_the_log(ttt_process, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import atexit, os, random\n"
        "print('loaded')\n"
        "atexit.register(print, 'ended')\n"
        "def f(board, mark):\n"
        "    os.system('echo child')\n"
        "    cell = random.choice([at for at in range(9) if board[at] == '.'])\n"
        "    return 'ABC'[cell % 3] + '123'[cell // 3]\n"
    )
    first, again = (
        ttt_process("simulate", "-X", "bot.py:f", "--games=3", "--seed=1") for _ in "12"
    )
    assert len([*map(json.loads, first.stdout.splitlines())]) == 3
    assert first.stdout == again.stdout
    assert {*first.stderr.split()} == {b"loaded", b"child", b"ended"}


def test_a_bot_that_varies_proves_nothing(ttt_process, tmp_path):
    (tmp_path / "bot.py").write_text(
        "from itertools import count\ncalls = count()\n"
        "def f(board, mark):\n"
        "    cell = board.find('.') if next(calls) % 3 else board.rfind('.')\n"
        "    return 'ABC'[cell % 3] + '123'[cell // 3]\n"
    )
    assert b"in more than one way" in ttt_process("simulate", "-O", "bot.py:f", "--all").stderr
