"""Users' own players: a function in a file, which gets a board and a mark, and returns a cell.

A bot runs in a process of its own (`bot_process`), so that whatever it prints, reads or crashes on
cannot touch the log or the screen. The two exchange a line of JSON each way for every move.
"""

import json
import os
import signal
import subprocess
import sys
from contextlib import suppress
from dataclasses import replace
from threading import Timer
from typing import IO, Any, Self

from tic_tac_toe_3x3.logic.models import GameState

from ..base.user_functions import names_a_file
from ..errors import OptionError, PluginError
from .game import Cause, Forfeit, Game
from .rules import CELL_NAMES, free_cells, letter, position_of

MAX_SECONDS_PER_MOVE = 60
_SECONDS_TO_EXIT = 2

is_bot = names_a_file


class ForfeitError(Exception):
    """A bot gave no legal move. The message has the reason, and the bot's file and line."""

    def __init__(self, forfeit: Forfeit, reason: str) -> None:
        super().__init__(reason)
        self.forfeit = forfeit

    def ended(self, game: Game) -> Game:
        return replace(game, forfeit=self.forfeit, reason=str(self))


class Bot:
    """Loads `FILE.py:FUNCTION` at once, and keeps it loaded until `close`.

    A `seed` is given to the bot's `random`. What it prints goes to `prints`, or to standard error.
    """

    def __init__(
        self, name: str, seed: int | str | None = None, prints: IO[Any] | int | None = None
    ) -> None:
        self.name, self._seed, self._prints = name, seed, prints
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def choose(self, state: GameState) -> int:
        """The free cell that the bot plays, or `ForfeitError`."""
        if self._process.returncode is not None:  # it crashed or was stopped in an earlier game
            self._start()
        mark = letter(state.current_mark)
        answer = self._ask([position_of(state), mark])
        if "failure" in answer:
            raise ForfeitError(Forfeit(mark, "", "error"), answer["failure"])
        cell = answer["cell"].strip().upper()
        cause: Cause
        if cell in CELL_NAMES:
            if CELL_NAMES.index(cell) in free_cells(state):
                return CELL_NAMES.index(cell)
            cause, why = "taken", "which is taken"
        else:
            is_shaped_like_a_cell = cell[:1].isalpha() and cell[1:].isdigit()
            cause = "off the board" if is_shaped_like_a_cell else "unreadable"
            cell, why = answer["cell"], "but a cell is a string from 'A1' to 'C3'"
        reason = f"{answer['place']}: returned {answer['repr']}, {why}"
        raise ForfeitError(Forfeit(mark, cell, cause), reason)

    def close(self) -> None:
        """Let the bot end by itself, and else stop it."""
        try:
            with suppress(subprocess.TimeoutExpired, ValueError):  # the latter if it is closed
                self._process.communicate(timeout=_SECONDS_TO_EXIT)
        finally:
            if self._process.returncode is None:
                self.kill()
                self._process.communicate()

    def _start(self) -> None:
        self._was_killed = False
        self._process = subprocess.Popen(
            [sys.executable, "-Pum", f"{__package__}.bot_process"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._prints,
            start_new_session=True,  # so that it has no terminal, and its children stop with it
        )
        answer = self._ask([self.name, self._seed])
        if "failure" in answer:
            self.close()
            raise (OptionError if answer.get("is_wrong_call") else PluginError)(answer["failure"])

    def _ask(self, question: list[object]) -> dict[str, Any]:
        process, line = self._process, b""
        assert process.stdin
        assert process.stdout
        timer = Timer(MAX_SECONDS_PER_MOVE, self.kill)
        timer.start()
        try:
            with suppress(BrokenPipeError):
                os.write(process.stdin.fileno(), json.dumps(question).encode() + b"\n")
                line = process.stdout.readline()
        except BaseException:  # Ctrl-C does not reach a process in another session
            self.kill()
            raise
        finally:
            timer.cancel()
        if line:
            return dict(json.loads(line))
        process.communicate()
        if self._was_killed:
            return {"failure": f"{self.name}: no answer in {MAX_SECONDS_PER_MOVE} seconds"}
        return {"failure": f"{self.name}: its process ended with status {process.returncode}"}

    def kill(self) -> None:
        """Stop it at once. A `choose` that is waiting on another thread then forfeits."""
        self._was_killed = True
        with suppress(ProcessLookupError):
            if sys.platform == "win32":
                self._process.kill()
            else:
                os.killpg(self._process.pid, signal.SIGKILL)
