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
    [("ttt re", ["render", "replay"]), ("ttt render --font-", ["--font-size"])],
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
