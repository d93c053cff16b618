"""The commands of the game, which are the same on a whole screen and line by line."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Flag, auto
from pathlib import Path
from typing import NamedTuple

from ..errors import TttError
from ..game.game import Game
from ..game.rules import CELL_NAMES
from ..player.prompt import KeyHelp
from .match import Match, RefusedError

SaveGif = Callable[[Game], Path]
"""Writes the GIF of a game, and returns where."""


class Mode(Flag):
    """What the player is doing. Only a whole screen stays in an ending or a review."""

    PLAYING = auto()
    ENDING = auto()
    OVER = auto()
    REVIEW = auto()
    AFTER_GAME = ENDING | OVER | REVIEW
    ANY = PLAYING | AFTER_GAME


class Command(NamedTuple):
    key: str
    name: str
    """The method of `Session` that carries it out. A line may spell it out in place of the key."""
    modes: Mode
    is_offered: Callable[[Match], bool] = lambda match: True


# In the order of the prompt, where the first is the first to make room.
COMMANDS = (
    Command("u", "undo", Mode.PLAYING | Mode.OVER, lambda match: match.has_human),
    Command("h", "hint", Mode.PLAYING, lambda match: match.has_human),
    Command("d", "strength", Mode.ANY & ~Mode.REVIEW, lambda match: match.has_computer),
    Command("s", "save", Mode.AFTER_GAME),
    Command("v", "review", Mode.AFTER_GAME),
    Command("r", "rematch", Mode.AFTER_GAME),
    Command("?", "help", Mode.ANY),
    Command("q", "quit", Mode.ANY),
)
BY_KEY = {command.key: command for command in COMMANDS}


class Session(ABC):
    """A match and what the commands do to it. A subclass shows the results."""

    def __init__(self, match: Match, save_gif: SaveGif) -> None:
        self.match, self.words, self._save_gif = match, match.words, save_gif
        self.done = False

    @property
    def mode(self) -> Mode:
        return Mode.OVER if self.match.is_over else Mode.PLAYING

    def obey(self, command: Command) -> None:
        if self.mode not in command.modes:
            raise RefusedError(self.words.over if self.match.is_over else self.words.still_playing)
        getattr(self, command.name)()

    def prompt_keys(self) -> list[KeyHelp]:
        return [(c.key, self.words.commands[c.name].label) for c in self._offered(self.mode)]

    def help_keys(self) -> list[KeyHelp]:
        keys = [(c.key, self.words.commands[c.name].help) for c in self._offered(Mode.ANY)]
        return [(key, text) for key, text in keys if text]

    def undo(self) -> None:
        self.point_at(self.match.undo())
        self.show_board(at_rest=True)

    def hint(self) -> None:
        self.point_at(cell := self.match.hint())
        self.say(self.words.advice.format(cell=CELL_NAMES[cell]))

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

    def _offered(self, modes: Mode) -> list[Command]:
        return [c for c in COMMANDS if c.modes & modes and c.is_offered(self.match)]
