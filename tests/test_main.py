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
