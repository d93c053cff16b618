import csv
import html
import io
import json
import re
from collections import Counter
from operator import itemgetter
from pathlib import Path

from tictactoe_cli import read_games

LOG = Path(__file__).parents[3] / "examples" / "agents.jsonl"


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
        "shape": "one game in text",
    }


def test_json_tells_of_forfeits_and_blunders(ttt):
    result = ttt("check", "-", "--json", "--annotate", "--on-illegal=forfeit", input="A1 B1 B1")
    game = json.loads(result.stdout)
    assert (game["result"], game["forfeit"]) == ("O", "X tried B1: taken")
    assert game["blunders"] == [
        {
            "number": 2,
            "player": "O",
            "move": "B1",
            "lost": "draw",
            "better": "B2",
            "board": "X........",
        }
    ]


def test_the_table_counts_each_players_results_and_blunders(ttt):
    result = ttt("check", LOG, "--on-illegal", "skip", "--annotate")
    assert result.exit_code == 0
    assert "8 games; numbers counted from 0" in result.stdout
    assert ["agent-100", "4", "1", "0", "2", "1", "1", "0.250"] in rows(result.stdout)
    assert ["agent-100", "12", "4", "33.3%", "0"] in rows(result.stdout)
    assert ["minimax", "3", "1", "2", "0", "0", "0", "0.667"] in rows(result.stdout)


WIN = ["A1", "A2", "B1", "B2", "C1"]


def lines_of(*games):
    keys = ("X", "O", "moves", "reason")
    return "\n".join(json.dumps(dict(zip(keys, game, strict=False))) for game in games)


def standings(ttt, *arguments, **keywords):
    output = ttt("check", *arguments, "--table", "csv", **keywords).stdout
    return {row["player"]: row for row in csv.DictReader(io.StringIO(output))}


def test_an_abandoned_game_counts_against_the_player_to_move_alone(ttt):
    games = lines_of(
        ("Zoë", "Bo", WIN), ("ZOE\u0308", "Bo", ["B2"], "gave up"), ("Bo", "Zoë", ["B2"])
    )
    assert ttt("check", "-", "--table", "csv", input=games).stdout.splitlines() == [
        "player,games,won,drawn,lost,unfinished,abandoned,moves,points_per_game",
        "Zoë,3,1,0,0,2,0,4,1.000",
        "Bo,3,0,0,1,2,1,3,0.000",
    ]
    lines = ttt("check", "-", "--json", input=games).stdout.splitlines()
    assert [json.loads(line).get("abandoned_by") for line in lines] == [None, "O", None]


def test_the_report_shows_who_met_whom_and_who_never_did(ttt):
    games = [("a", "b", WIN), ("b", "a", WIN), ("c", "d", WIN), ("d", "e", WIN)]
    output = ttt("check", "-", input=lines_of(*games)).stdout
    assert re.search(r"\n2 a +\. +\. +2 +\. +\.\n", output)
    assert "2 groups of players never met" in output
    assert "- c, d, e\n- a, b\n" in output
    assert "never met" not in ttt("check", "-", input=lines_of(*games, ("e", "a", WIN))).stdout
    ladder = lines_of(*((f"p{n}", f"p{n + 1}", WIN) for n in range(60)))
    assert ["p1", "p0 (1), p2 (1)"] in rows(ttt("check", "-", input=ladder).stdout)


def test_names_stay_text_in_a_spreadsheet_and_in_markdown(ttt):
    from markdown_it import MarkdownIt

    names = ["=1+1", "a|b", "@c;-d", '<i>*e*</i> \\| "f", [g](h) &amp;']
    games = lines_of((*names[:2], WIN), (*names[2:], WIN))
    assert {*standings(ttt, "-", input=games)} == {"'=1+1", "a|b", "'@c;'-d", names[3]}
    table = ttt("check", "-", "--table", "markdown", input=games).stdout
    page = MarkdownIt().enable("table").render(table)
    assert {*map(html.unescape, re.findall("<tr>\n<td>([^<]*)</td>", page))} == {*names}


def test_the_summary_says_which_number_is_x(ttt):
    output = ttt("check", "-", input="[0,0,0,0,2,0,0,0,0]\n[1,0,0,0,2,0,0,0,0]").stdout
    assert output.startswith("1 game; 2 read as X and 1 as O, so that X moves first")


def test_every_last_board(ttt, corpus):
    games = map(json.loads, ttt("check", corpus / "uci-endgames.csv", "--json").stdout.splitlines())
    results = Counter((game["result"], *game["moves"]) for game in games)
    assert results == {("X",): 626, ("O",): 316, ("draw",): 16}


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
    players = standings(ttt, log, "--annotate")
    figures = itemgetter("abandoned", "blunders", "moves")
    assert figures(players["gpt-5.1"]) == ("10", "1202", "4372")
    assert figures(players["gpt-3.5-turbo"]) == ("332", "1222", "4320")


def test_a_pipe_is_read_twice_for_its_base_and_any_output_encoding_will_do(ttt_process):
    log = '{"X": "Zoë", "moves": [1, 2, 4]}\n' * 3000 + "[9]\n"
    result = ttt_process("check", "-", input=log.encode(), env={"PYTHONIOENCODING": "ascii"})
    assert result.stdout.startswith(b"3,001 games; numbers counted from 1")


def test_long_names_keep_the_ends_that_tell_them_apart(ttt):
    model = "provider/" + "long-" * 10
    log = json.dumps({"X": f"{model}high", "O": f"{model}low", "moves": "B2"})
    assert re.findall(r"…\S*-(high|low)", ttt("check", "-", input=log).stdout) == ["high", "low"]


def test_our_own_json_reads_back_as_the_same_games(ttt):
    Path("lesson.txt").write_text(
        "x-name: Ann\nseed: 5\nending: sand\nboard: .../.O./...\n{Look} A1 {A corner} C3"
    )
    Path("forfeit.txt").write_text("B2 {Mine} B2")
    Path("position.txt").write_text("first: O\nboard: XO./.../...")
    files = ["lesson.txt", "forfeit.txt", "position.txt"]
    games = [game for file in files for game in read_games(file, on_illegal="forfeit")]
    for count in (1, 3):
        output = ttt("check", *files[:count], "--json", "--annotate", "--on-illegal=forfeit").stdout
        Path("again.jsonl").write_text(output)
        again = list(read_games("again.jsonl"))
        assert again == games[:count]
        assert not any(game.warnings for game in again)


def test_blunders_are_grouped_by_position_with_a_command_that_draws_each(ttt):
    games = [["B2", "B1"], ["A1", "B1"], ["A1", "C3"], ["A1", "C3"]]
    log = lines_of(*(("Ann", "Bo", moves) for moves in games))
    log += '\n{"O": "Cy", "first": "O", "moves": ["A1", "B2", "A2", "A3", "C3"]}'
    output = ttt("check", "-", "--annotate", input=log).stdout
    assert (
        "  X . .   3 times, O threw away a draw\n"
        "  . * .   ? played C3 (2), B1 (1)\n"
        "  . . ?   * better B2\n"
    ) in output
    commands = re.findall("^  ttt (render .*) --png", output, re.MULTILINE)
    assert [command.split()[2] for command in commands] == ["X........", "....X....", "O..OX.X.."]
    for command in commands:
        ttt(*command.split(), "-o", "a.txt")
        assert "O to move" in Path("a.txt").read_text("utf-8")
    assert ttt("check", "-", "--annotate", "--player=x", input=log).stdout.count("ttt render") == 0


def test_the_report_says_how_each_file_was_read_even_if_that_failed(ttt):
    Path("a.txt").write_text("B2 B2")
    Path("b.txt").write_text("game,cell\n1,B2")
    output = ttt("check", "a.txt", "b.txt", "b.txt").stdout
    assert "\nRead as one game in text and a table with a move a row\n" in output
