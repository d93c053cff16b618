"""The live game on a clock of the test's own, which shows every frame."""

from pathlib import Path

from tictactoe_cli.animations.options import ShowOptions
from tictactoe_cli.game.game import Game
from tictactoe_cli.live.live_show import LiveShow
from tictactoe_cli.live.match import GameMatch
from tictactoe_cli.live.screen_game import ScreenGame
from tictactoe_cli.live.translations import WORDS
from tictactoe_cli.player.keys import Click

X_WINS = "a1b2c3c1a3a2b3"
DRAW = "b2a1c1a3a2c2b1b3c3"
LOST_TO_MINIMAX = "a1b1a2"


class Table:
    def __init__(self, x="human", o="human", opening=None, colour=True, match=None, **keywords):
        options = ShowOptions(**{"size": (80, 24), **keywords})
        self.words = WORDS[options.lang]
        self.match = match or GameMatch({"X": x, "O": o}, opening or Game(seed=1), self.words)
        self.now, self.size, self.kept = 0.0, options.size, []
        self.game = ScreenGame(self.match, self.keep, LiveShow(options, 1.0, colour=colour))
        self.game.begin(self.now)

    def keep(self, game):
        self.kept.append(game)
        return Path("album", "game.gif")

    @property
    def moves(self):
        return " ".join(self.match.game.moves)

    @property
    def rows(self):
        return [row.strip() for row in self.game.picture().text.split("\n")]

    @property
    def scoreboard(self):
        return " ".join(self.rows[0].split())

    status = property(lambda self: self.rows[-3])
    notice = property(lambda self: self.rows[-2])
    prompt = property(lambda self: self.rows[-1])

    def press(self, *keys):
        for key in keys:
            self.game.advance(self.now, self.size)
            self.game.press(key, self.now)

    def click(self, words):
        """Click where `words` stand on the screen."""
        rows = self.game.picture().text.split("\n")
        y = next(y for y, row in enumerate(rows) if words in row)
        self.press(Click(rows[y].index(words), y))

    def watch(self):
        """Every picture until the game waits for a key."""
        pictures = [self.game.picture()]
        while (deadline := self.game.deadline) is not None:
            self.now = deadline
            self.game.advance(self.now, self.size)
            pictures.append(self.game.picture())
        return pictures
