import json
import re
from pathlib import Path

import imageio.v3 as imageio
import pytest

from tictactoe_cli import export, read_frames, show

WON = "A1 B2 C3 C1 A3 A2 B3"
SMALL = ("--size", "30x12")


def test_several_outputs_are_what_the_api_makes(ttt):
    Path("game.txt").write_text(WON)
    flags = ("--seed", 3, "--lang", "uk", "--x-name", "Zoë", "--speed", 2, *SMALL)
    result = ttt("render", "game.txt", "--gif", "new/a.gif", "--frames", "a", "-o", "a.TXT", *flags)
    export(show(WON, 3, (30, 12), lang="uk", x_name="Zoë"), "b.frames", speed=2)
    frames = read_frames("b.frames")
    assert read_frames("a") == frames
    assert imageio.imread("new/a.gif", index=0).shape[:2] == (260, 320)

    seconds = f"{sum(frame.duration_ms for frame in frames) / 1000:.1f}"
    assert re.fullmatch(
        rf"new/a.gif: \d+ KB, {seconds} s, X wins\n"
        rf"a: \d+ KB, {seconds} s, X wins\n"
        r"a.TXT: \d+ \w+, still, X wins\n",
        result.stderr,
    )


def test_standard_streams(ttt):
    result = ttt("render", "-", "--cast", "-", "--o-name", "b", input="4 0 8")
    assert json.loads(result.stdout.splitlines()[0])["title"] == "X vs b"
    assert result.stderr.endswith("unfinished, numbers counted from 0\n")


def test_quiet_drops_the_summary_but_no_warning(ttt):
    result = ttt("render", "--moves", "B2 draw", "-o", "a.txt", "--quiet")
    assert result.stderr == (
        "Warning: --moves: the record says 'draw', but the replay says unfinished\n"
    )


def test_a_frames_file_gives_the_picture_of_its_game(ttt):
    ttt("render", "--moves", WON, *SMALL, "--frames", "a.frames", "--png", "direct.png")
    ttt("render", "a.frames", "--png", "later.png")
    assert (imageio.imread("later.png") == imageio.imread("direct.png")).all()
    assert ttt("render", "a.frames", "--png", "a.png", "--seed", 1).exit_code == 2


def test_one_game_of_many(ttt):
    Path("log.jsonl").write_text('["B2"]\n["A1", "A1"]\n["A1", "A2", "B1", "B2", "C1"]')
    assert "X wins" in ttt("render", "log.jsonl", "--game", 3, "-o", "a.txt").stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("game.txt", 2, "--gif, --svg, --cast, --png, --frames or -o PATH"),
        ("--gif old.gif", 2, "name either a FILE"),
        ("game.txt --moves B2 --gif old.gif", 2, "name either a FILE"),
        ("bad.txt --gif old.gif", 1, "bad.txt: line 1, column 4: B2 is already taken by X"),
        ("none.txt --gif old.gif", 1, "none.txt: there is no such file"),
        ("none.py --gif old.gif", 1, "none.py: there is no such file"),
        (". --gif old.gif", 1, "this is a folder"),
        ("old.gif --svg a.svg", 1, "binary file"),
        ("game.txt --gif old.gif -o game.txt", 1, "it is the input"),
        ("game.txt --gif old.gif --svg game.txt/a.svg", 1, "is not a folder"),
        ("game.txt --gif old.gif --svg ./old.gif", 2, "named as an output twice"),
        ("game.txt --gif old.gif -o a.jpeg", 2, "unknown format 'jpeg'"),
        ("game.txt -o -", 2, "use --gif -"),
        ("game.txt --gif new/", 2, "names no file"),
        ("game.txt --gif old.gif --png new/a.png --at nowhere", 2, "unknown marker"),
        ("game.txt --gif old.gif --at end", 2, "needs a png, svg or txt"),
        ("game.txt --gif old.gif --speed nan", 2, "speed is from"),
        ("game.txt --gif old.gif --size 501x9", 2, "500x200"),
        ("game.txt --gif old.gif --first Z", 2, "choose from X, O"),
        ("game.txt game.txt --gif old.gif", 2, "--out-dir DIR, or pick one with --game N"),
        ("game.txt --gif old.gif --result O", 1, "no game matches"),
        ("game.txt --gif old.gif --format svg", 2, "add --out-dir"),
        ("game.txt --out-dir new --format gif,jpeg", 2, "unknown format 'jpeg'"),
        ("game.txt --out-dir new --font none.ttf", 1, "cannot read the font"),
        ("none.txt --out-dir new --jobs 1", 1, "there is no such file"),
    ],
)
def test_a_refusal_says_why_and_changes_nothing(ttt, arguments, status, message):
    files = {"game.txt": b"B2", "bad.txt": b"B2 B2", "old.gif": b"GIF89a\1\0\1\0\0\0"}
    for name, data in files.items():
        Path(name).write_bytes(data)
    result = ttt("render", *arguments.split())
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr
    assert len(result.stderr.splitlines()) <= 2
    assert {path.name: path.read_bytes() for path in Path().iterdir()} == files


def test_the_main_job_imports_nothing_that_it_does_not_need(ttt_process):
    result = ttt_process(
        "render", "--moves", WON, "--gif", "a.gif", env={"PYTHONVERBOSE": "1"}, text=True
    )
    imported = set(re.findall(r"^import '([\w.]+)'", result.stderr, re.MULTILINE))
    assert "tictactoe_cli.sinks.gif.writer" in imported
    assert not imported & {
        *("rich", "sqlite3", "asyncio", "multiprocessing", "importlib.metadata", "imageio"),
        *("tictactoe_cli.batch.runner", "tictactoe_cli.game.bots"),
    }


def test_join_plays_inputs_of_any_kind_in_turn_at_the_largest_size(ttt):
    header = '{"version": 2, "width": 90, "height": 2}'
    Path("a.cast").write_text(f'{header}\n[0, "o", "one"]\n[9, "o", " two"]\n')
    Path("log.jsonl").write_text('["B2"]\n["A1"]\n["C3"]\n')
    Path("end.ansi").write_text("the end")
    files = "a.cast", "log.jsonl", "end.ansi"
    result = ttt("render", "--join", *files, "--idle", 1, "--limit", 2, "-o", "a.frames")
    assert result.exit_code == 0
    first, second, *games, last = read_frames("a.frames")
    assert (first.size, first.duration_ms, second.text.split()) == ((90, 30), 1000, ["one", "two"])
    assert [frame.text.split() for frame in games] == [
        frame.text.split() for moves in ("B2", "A1") for frame in show(moves)
    ]
    assert last.text.strip() == "the end"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("a.ansi a.ansi -o a.gif", "play them in turn with --join"),
        ("--join a.ansi game.txt --idle 1 -o a.gif", "not apply to saved output or a game"),
        ("--join game.txt --out-dir all", "a file for each game"),
        ("--join many.jsonl -o a.gif", "up to 100 games"),
        ("--join game.txt a.ansi --svg a.ansi", "it is the input"),
    ],
)
def test_what_cannot_be_joined(ttt, arguments, message):
    for name, text in {"a.ansi": "a", "game.txt": "B2", "many.jsonl": '["B2"]\n' * 101}.items():
        Path(name).write_text(text)
    result = ttt("render", *arguments.split())
    assert (bool(result.exit_code), message in result.stderr) == (True, True)
