import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tictactoe_cli import __version__
from tictactoe_cli.cli.main import COMMANDS


def test_version(ttt):
    assert ttt("--version").stdout == f"ttt {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_is_listed_and_has_help(ttt, name):
    assert f"  {name} " in ttt("--help").stdout
    assert f"Usage: ttt {name}" in ttt(name, "-h").stdout


@pytest.mark.parametrize(
    ("arguments", "hint"), [(["rendr"], "'render'"), (["render", "--theem", "x"], "--theme")]
)
def test_a_slip_gets_a_hint(ttt, arguments, hint):
    result = ttt(*arguments)
    assert result.exit_code == 2
    assert hint in result.stderr.splitlines()[-1]


@pytest.mark.parametrize(
    ("words", "expected"),
    [("ttt re", ["render", "record", "replay"]), ("ttt render --font-s", ["--font-size"])],
)
def test_shell_completion(ttt_process, words, expected):
    position = str(len(words.split()) - 1)
    env = {"_TTT_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": position}
    assert ttt_process(env=env).stdout.decode().split() == [f"plain,{word}" for word in expected]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
@pytest.mark.parametrize("arguments", ["formats", "check -", "replay -", "play -X easy"])
def test_a_full_standard_output_is_one_line(arguments):
    command = [sys.executable, "-m", "tictactoe_cli", *arguments.split()]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, input="B2", stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 1
    assert result.stderr == "Error: cannot write to standard output: No space left on device\n"


def test_no_output_replaces_the_theme_file(ttt):
    Path("mine.toml").write_text('foreground = "#000000"\nbackground = "#ffffff"')
    result = ttt("render", "--moves=B2", "--theme=mine.toml", "--png=mine.toml")
    assert (result.exit_code, "it is the input" in result.stderr) == (1, True)


def test_a_game_without_a_move_replaces_no_record(ttt):
    Path("game.txt").write_text("B2 A1")
    assert ttt("play", "--record=game.txt", input="q").exit_code == 0
    assert Path("game.txt").read_text() == "B2 A1"


@pytest.mark.parametrize(
    ("arguments", "flag"),
    [
        ("render --moves B2 --at start --png a.png --at=end --png b.png", "--at"),
        ("render --moves B2 --clip 0..1 --clip 1..2 -o a.cast", "--clip"),
        ("render --moves B2 --loop --no-loop -o a.gif", "--loop or --no-loop"),
        ("render --moves B2 --out-dir d -j1 --jobs 2", "--jobs"),
        ("capture --keys Enter --keys Tab -o a.txt -- true", "--keys"),
        ("golden check . --size 20x9 --size 30x9", "--size"),
    ],
)
def test_a_flag_given_twice_is_a_wrong_call(ttt, arguments, flag):
    result = ttt(*arguments.split())
    assert result.exit_code == 2
    assert f"{flag} is given twice" in result.stderr
    assert list(Path().iterdir()) == []


def test_a_repeat_that_loses_nothing_is_no_fault(ttt):
    assert ttt(*shlex.split("render --moves B2 -q -q -o a.txt -o b.txt")).exit_code == 0
    assert ttt(*shlex.split("capture --size 30x1 -o c.txt printf %s --size --size")).exit_code == 0
    assert Path("c.txt").read_text() == "--size--size\n"
