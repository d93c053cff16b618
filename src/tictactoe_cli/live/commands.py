"""The commands of the game, which are the same on a whole screen and line by line."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..errors import TttError
from ..game.game import Game
from ..player.prompt import KeyHelp
from .match import GameMatch, Phase, RefusedError
from .puzzle_match import PuzzleMatch

SaveGif = Callable[[Game], Path]
"""Writes the GIF of a game, and returns where."""


class GameCommand(NamedTuple):
    key: str
    name: str
    """The method of `Controls` that carries it out. A line may name it in place of the key."""
    modes: Phase
    is_offered: Callable[[GameMatch], bool] = lambda match: True


_OUTSIDE_REVIEW = Phase.GAME & ~Phase.REVIEW
# In the order of the prompt. A narrow screen leaves out the first ones.
COMMANDS = (
    GameCommand("t", "together", _OUTSIDE_REVIEW, lambda match: match.has_computer),
    GameCommand("t", "computer", _OUTSIDE_REVIEW, lambda match: not match.has_computer),
    GameCommand("d", "strength", _OUTSIDE_REVIEW, lambda match: bool(match.adjustable_computer)),
    GameCommand("u", "undo", Phase.PLAYING | Phase.OVER, lambda match: match.has_human),
    GameCommand("h", "hint", Phase.PLAYING | Phase.SOLVING, lambda match: match.has_human),
    GameCommand("s", "save", Phase.AFTER_GAME | Phase.ANSWERED),
    GameCommand("v", "review", Phase.AFTER_GAME),
    GameCommand("r", "rematch", Phase.AFTER_GAME),
    GameCommand("r", "retry", Phase.ANSWERED),
    GameCommand("n", "next", Phase.ANSWERED),
    GameCommand("?", "help", Phase.GAME | Phase.PUZZLE),
    GameCommand("q", "quit", Phase.GAME | Phase.PUZZLE),
)


class Controls(ABC):
    """A match and what the commands do to it. A subclass shows the results."""

    def __init__(self, match: GameMatch, save_gif: SaveGif) -> None:
        self.match, self.words, self._save_gif = match, match.words, save_gif
        self.done = False

    @property
    def mode(self) -> Phase:
        return self.match.mode

    def find(self, key: str) -> GameCommand | None:
        """The command with that key or name. A puzzle has other commands than a game."""
        known = (c for c in COMMANDS if key in (c.key, c.name) and c.modes & self.match.MODES)
        return next(known, None)

    def refusal(self) -> RefusedError:
        """For what cannot be done in this mode."""
        return RefusedError(self.words.refusals[self.match.mode.name or ""])

    def carry_out(self, command: GameCommand) -> None:
        if self.mode not in command.modes:
            raise self.refusal()
        if command.name == "review" and not self.match.game.moves:
            raise RefusedError(self.words.nothing_to_review)
        getattr(self, command.name)()

    def prompt_keys(self) -> list[KeyHelp]:
        return [(key, label) for key, label, _ in self._offered(self.mode)]

    def help_keys(self) -> list[KeyHelp]:
        return [(key, text) for key, _, text in self._offered(self.match.MODES) if text]

    def together(self) -> None:
        self.match.switch_players()
        self.say(self.words.computer_joins if self.match.has_computer else self.words.two_players)
        self.show_board(at_rest=True)

    computer = together

    def undo(self) -> None:
        self.point_at(self.match.undo())
        self.show_board(at_rest=True)

    def hint(self) -> None:
        cell, advice = self.match.hint()
        self.point_at(cell)
        self.say(advice)

    def strength(self) -> None:
        self.say(self.match.change_strength())

    def save(self) -> None:
        try:
            path = self._save_gif(self.match.game)
        except TttError as error:  # a full disk is no reason to end a match
            self.say(str(error))
        else:
            self.say(self.words.saved.format(name=path.name, folder=path.parent))

    def rematch(self) -> None:
        self.match.rematch()
        self.show_board()

    def retry(self) -> None:
        assert isinstance(self.match, PuzzleMatch)
        self.match.retry()
        self.show_board()

    def next(self) -> None:
        self.rematch()

    def quit(self) -> None:
        self.done = True

    @abstractmethod
    def review(self) -> None: ...

    @abstractmethod
    def help(self) -> None: ...

    @abstractmethod
    def say(self, text: str) -> None: ...

    @abstractmethod
    def show_board(self, *, at_rest: bool = False) -> None:
        """Show the board as it now stands. With `at_rest` its last move is not new."""

    def point_at(self, cell: int) -> None:  # noqa: B027
        """Move the cursor, if there is one."""

    def _offered(self, modes: Phase) -> list[tuple[str, str, str]]:
        offered = (c for c in COMMANDS if c.modes & modes and c.is_offered(self.match))
        return [(c.key, *self.words.commands[c.name]) for c in offered]
