import json
import re
from pathlib import Path

LOG = Path(__file__).parents[2] / "examples" / "agents.jsonl"


def rows(output):
    return [re.split(r"\s{2,}", line.strip()) for line in output.splitlines()]


def test_json_has_a_line_for_each_game_good_or_bad(ttt):
    Path("a.txt").write_text("B2 A1 C3")
    Path("b.txt").write_text("B2 A1 B2")
    result = ttt("check", "b.txt", "none.txt", "a.txt", "--json")
    taken, missing, good = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 1
    assert taken["error"] == "line 1, column 7: B2 is already taken by X"
    assert missing == {"source": "none.txt", "index": 1, "error": "there is no such file"}
    assert good == {
        "source": "a.txt",
        "index": 1,
        "first": "X",
        "moves": ["B2", "A1", "C3"],
        "board": "O...X...X",
        "result": "unfinished",
        "warnings": [],
    }


def test_json_tells_of_forfeits_and_blunders(ttt):
    result = ttt("check", "-", "--json", "--annotate", "--on-illegal=forfeit", input="A1 B1 B1")
    game = json.loads(result.stdout)
    assert (game["result"], game["forfeit"]) == ("O", "X tried B1: taken")
    assert game["blunders"] == [
        {"number": 2, "player": "O", "move": "B1", "lost": "draw", "better": "B2"}
    ]


def test_the_table_counts_each_players_results_and_blunders(ttt):
    result = ttt("check", LOG, "--on-illegal", "skip", "--annotate")
    assert result.exit_code == 0
    assert "8 games; numbers counted from 0" in result.stdout
    assert ["agent-100", "4", "1", "0", "2", "1", "4", "0"] in rows(result.stdout)
    assert ["minimax", "3", "1", "2", "0", "0", "0", "0"] in rows(result.stdout)


def test_games_are_chosen(ttt):
    def ids(*flags):
        output = ttt("check", LOG, "--on-illegal=skip", "--json", *flags).stdout
        return [json.loads(line)["id"][3:] for line in output.splitlines()]

    assert ids("--game", 3) == ["102"]
    assert ids("--result", "o", "--result", "unfinished") == ["100", "103", "902"]
    assert ids("--player", "MiniMax", "--limit", 2) == ["101", "901"]
    assert ids(LOG, "--unique") == ids()


def test_names_stay_harmless_text(ttt):
    game = {"X": "\x1b[2J[red]a\ud800", "O": "b" * 10_000, "moves": []}
    output = ttt("check", "-", input=json.dumps(game)).stdout
    assert "[2J[red]a" in output
    assert "\x1b" not in output
    assert max(map(len, output.splitlines())) < 100


def test_a_flood_of_errors_is_cut_short(ttt):
    result = ttt("check", "-", "--per-line", input="B2 B2\n" * 500)
    assert result.stderr.count("--on-illegal skip") == 1
    assert "and 450 more; --json lists them all" in result.stderr
    assert "0 games, and 500 that cannot be read" in result.stdout


def test_the_tournament(ttt, corpus):
    log = corpus / "llm-tournament.jsonl"
    table = [row[:2] for row in rows(ttt("check", log).stdout)]
    for row in (["X wins", "1,032"], ["O wins", "659"], ["Draws", "245"], ["Unfinished", "561"]):
        assert row in table
    assert ["313", "labelled a draw, but unfinished"] in table
    assert ttt("check", log, "--unique").stdout.startswith("774 games")


def test_a_pipe_is_read_twice_for_its_base_and_any_output_encoding_will_do(ttt_process):
    log = '{"X": "Zoë", "moves": [1, 2, 4]}\n' * 3000 + "[9]\n"
    result = ttt_process("check", "-", input=log.encode(), env={"PYTHONIOENCODING": "ascii"})
    assert result.stdout.startswith(b"3,001 games; numbers counted from 1")
