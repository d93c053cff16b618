"""Follows the input and the output of a terminal, and notes what the person does. It has no I/O."""

import math
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from ...frames.emulator.emulator import Emulator
from ...frames.emulator.screen import Screen
from ...frames.frame import Size
from ...frames.key_decoding import InputEvent, Kind
from ...frames.key_names import name_of
from ..tapes.shell_marks import Ended, mark_in
from .actions import Action, NewCommand, Password, Press, Resize, Type
from .entry import TypedText, action_of
from .passwords import Passwords
from .sealed_list import SealedList
from .shell_state import ShellState
from .snapshot import ScreenText, snapshot_of
from .strokes import Mode, Stroke
from .waits import LONGEST_PAUSE, PhraseWatcher

_LOOK_EVERY = 0.05
# Keys that came at once, as from a paste or a script, each wait for the answer to the one before:
_ANSWER_TIME = 0.1
_MAX_UNANSWERED = 8  # but not all the letters of a long password
_ECHO_TIME = 0.5
"""Text that has not appeared yet may only be late, as over a slow connection."""


class _Moment(NamedTuple):
    time: float
    actions: int
    """How many there were."""


class Session:
    """Times are in seconds from the start."""

    def __init__(self, size: Size, *, is_shell: bool, local_names: Collection[str] = ()) -> None:
        self.size, self.is_shell, self.local_names = size, is_shell, local_names
        self.screen = Screen(*size)
        self.passwords = Passwords()
        self.end = _Moment(math.inf, 0)
        self._actions = SealedList[Action]()
        self._emulator = Emulator(self.screen, self._on_control)
        self._seen = self._at_key = snapshot_of(self.screen)
        self._watcher = PhraseWatcher(self._seen, local_names)
        self._entry: TypedText | None = None
        # A single program starts as if by Enter.
        self._last = Stroke(InputEvent("", Kind.KEY, "" if is_shell else "Enter"), 0, Mode.RAW)
        self._acted_at = 0.0
        """When the person last pressed a key, or resized the window."""
        self._resizes: list[Action] = []
        """Since the last key, each behind its wait and its pause."""
        self._written_at = self._looked_at = -math.inf
        self._has_rung = False
        self._positions_asked = 0
        self._shell = ShellState(is_running=not is_shell)
        self._command_start: _Moment | None = None
        self._awaits_command = is_shell

    @property
    def actions(self) -> Iterator[Action]:
        """All of them, once the session is finished."""
        return islice(self._actions, self.end.actions)

    @property
    def is_empty(self) -> bool:
        return self.is_shell and not any(isinstance(a, Press | Type) for a in self.actions)

    @property
    def is_at_prompt(self) -> bool:
        return self._shell.is_at_prompt

    def show(self, output: bytes, now: float) -> None:
        if now - self._looked_at >= _LOOK_EVERY and self._written_at > self._looked_at:
            self._look(now)
        self._written_at = now
        self._emulator.write(output)

    def ready_at(self, input: InputEvent, is_in_burst: bool, now: float) -> float:
        """When `input` may go to the program. `is_in_burst` if it came at once with the last key.

        It may have to wait for the answer to that key, without which text looks like a password.
        """
        entry, last = self._entry, self._last
        if not entry or input.kind is Kind.REPORT or (input.is_text and not is_in_burst):
            return now
        screen = self._note_answer(now)
        if entry.is_surely_password:
            return now
        if entry.is_password(screen, input.name):
            if not input.is_text:
                return last.time + _ECHO_TIME
            if len(entry.strokes) >= _MAX_UNANSWERED:
                return now
        is_pasted = last.is_shown and len(last.input.value) > 1
        answer = last.inserted if last.input.is_text else last.erased
        is_answered = is_pasted or answer or last.stars
        if not is_in_burst or is_answered or input == last.input:
            return now
        return last.time + _ANSWER_TIME

    def take(self, input: InputEvent, mode: Mode, now: float) -> None:
        """Note an input, before any answer to it is shown."""
        if input.kind is Kind.REPORT:
            # F3 with a modifier has the code of a cursor's position.
            is_asked, name = self._positions_asked > 0, name_of(input.sent)
            self._positions_asked -= is_asked and input.sent.endswith("R")
            if is_asked or not name:
                return
            input = InputEvent(input.sent, Kind.KEY, name)
        screen = self._note_answer(now)
        if self._entry and (
            self._shell.ended_at is not None or not self._entry.goes_on(input, self._at_key, screen)
        ):
            self._end_entry(screen, input.name, now)
        if input.kind is Kind.DRAG:
            lead = []
        else:  # how long a silent program has run may matter to what interrupts it
            lead = self._lead(now, is_timed=input.name == "Ctrl+C" and self._shell.is_running)
        if self._shell.is_at_prompt and self._awaits_command:
            self._add([*lead, NewCommand()])
            self._command_start, lead = _Moment(now, len(self._actions)), []
            self._awaits_command = False
        if input.is_text and not self._entry:
            self._entry = TypedText(screen, self._shell.is_at_prompt)
        self._last = Stroke(input, now, mode, lead)
        if self._entry:
            self._entry.strokes.append(self._last)
        else:
            self._add([*lead, action_of(input)])
        self._shell.note_key(input, screen.lines[screen.y])
        self._note_act(screen, now)

    def resize(self, size: Size, now: float) -> None:
        """It ends no entry, which may be half a password. So it goes with the next key's lead."""
        self._note_answer(now)
        self._resizes = [*self._lead(now, is_timed=False), Resize(*size)]
        self._last = replace(self._last)  # what is drawn from here on is no answer to that key
        self.screen.resize(*size)
        self._note_act(self._look(now), now)

    def finish(self, now: float, has_ended: bool) -> None:
        """`has_ended` is false if the program is still running, as when the terminal was closed."""
        screen = self._note_answer(now)
        if self._entry:
            self._end_entry(screen, "" if has_ended else "Enter", now)
        if has_ended and self._shell.is_leaving and self._command_start:
            self.end = self._command_start
            return
        if has_ended and not self.is_shell:
            self._shell.ended_at = now
        self._add(self._lead(now, is_timed=self._shell.is_running))
        self.end = _Moment(now, len(self._actions))

    def _note_act(self, screen: ScreenText, now: float) -> None:
        self._at_key, self._acted_at, self._has_rung = screen, now, False
        self._watcher.note_key()

    def _look(self, now: float) -> ScreenText:
        self._seen, self._looked_at = snapshot_of(self.screen), now
        self._watcher.look(self._seen, self._written_at)
        return self._seen

    def _note_answer(self, now: float) -> ScreenText:
        screen = self._look(now)
        self._last.note_answer(self._at_key, screen, self._has_rung)
        return screen

    def _lead(self, now: float, is_timed: bool) -> list[Action]:
        """The resizes, the wait and the pause between the last key and now."""
        since, waits = self._acted_at, list[Action]()
        resizes, self._resizes = self._resizes, []
        if prompt := self._shell.take_wait(self._last.time):
            waits, since, is_timed = [prompt], self._last.time + prompt.took, False
        elif self._shell.is_running and not self._last.is_shown:
            has_asked = self._last.input.is_enter or self._last.input.is_click
            waits, since = self._watcher.wait(self._at_key, since, now, has_asked)
        longest = math.inf if is_timed or self._shell.has_background_job else LONGEST_PAUSE
        return [*resizes, *waits, self._watcher.pause(since, now, longest)]

    def _end_entry(self, screen: ScreenText, ending: str, now: float) -> None:
        entry, self._entry = self._entry, None
        if entry and entry.is_password(screen, ending):
            first, *rest = entry.strokes
            resizes = [action for stroke in rest for action in stroke.resizes]
            password = Password(self.passwords.add(entry.strokes, now), first.mode is Mode.POLLED)
            self._add([*first.lead, *resizes, password])
        elif entry:
            self._add(entry.actions(screen, ending))

    def _on_control(self, control: str) -> None:
        self._has_rung |= control == "\a"
        self._positions_asked += control == "\x1b[6n"
        if self.is_shell and (mark := mark_in(control)):
            self._shell.note_mark(mark, self._written_at)
            self._awaits_command |= isinstance(mark, Ended)

    def _add(self, actions: Iterable[Action]) -> None:
        for action in actions:
            self._actions.append(action)
