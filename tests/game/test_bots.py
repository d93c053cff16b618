import pytest

from tictactoe_cli.errors import OptionError, PluginError
from tictactoe_cli.game import bots
from tictactoe_cli.game.bots import Bot, ForfeitError
from tictactoe_cli.game.rules import after_moves

SOURCE = """\
import os, time
from beside import CORNER
def f(board, mark):
    cell = board.index("X")
    if cell == 0:
        return "A1"
    if cell == 1:
        return "D4"
    if cell == 2:
        return 4
    if cell == 3:
        return input()
    if cell == 4:
        os._exit(7)
    if cell == 5:
        time.sleep(600)
    return CORNER if (board, mark) == ("........X", "O") else None
"""


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bot")
    (folder / "bot.py").write_text(SOURCE)
    (folder / "beside.py").write_text("CORNER = ' c1\\n'")
    with Bot(f"{folder}/bot.py:f") as bot:
        yield bot


@pytest.mark.parametrize(
    ("opening", "forfeit", "reason"),
    [
        ("A1", "O tried A1: taken", "bot.py, line 6: returned 'A1', which is taken"),
        ("B1", "O tried D4: off the board", "bot.py, line 8: returned 'D4', but a cell is"),
        ("C1", "O tried 4: unreadable", "bot.py, line 10: returned 4, but a cell is"),
        ("A2", "O: error", "bot.py, line 12: EOFError"),
        ("B2", "O: error", "bot.py:f: its process ended with status 7"),
    ],
)
def test_a_bot_forfeits_with_its_reason_and_plays_on(bot, opening, forfeit, reason):
    with pytest.raises(ForfeitError, match=reason) as error:
        bot.choose(after_moves([opening], "X"))
    assert str(error.value.forfeit) == forfeit
    assert bot.choose(after_moves(["C3"], "X")) == 2


def test_a_bot_that_hangs_is_stopped(bot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bots, "MAX_SECONDS_PER_MOVE", 0.1)
        with pytest.raises(ForfeitError, match="no answer in"):
            bot.choose(after_moves(["C2"], "X"))
    assert bot.choose(after_moves(["C3"], "X")) == 2


@pytest.mark.parametrize(
    ("name", "source", "error", "message"),
    [
        ("bot.py", "", OptionError, "name the bot's function too: bot.py:FUNCTION"),
        ("bot.py:g", "def f(): pass", OptionError, "unknown function 'g'; choose from f"),
        ("bot.py:f", "\ndef f(:", PluginError, "at bot.py, line 2: SyntaxError"),
    ],
)
def test_a_bot_that_cannot_be_loaded(tmp_path, monkeypatch, name, source, error, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(source)
    with pytest.raises(error, match=message):
        Bot(name)
