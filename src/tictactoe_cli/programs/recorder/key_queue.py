"""What a person has typed, on its way to the program. The session hears of a key when it goes."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from typing import NamedTuple

from ...frames.emulator.private_modes import CURSOR_KEYS
from ...frames.key_decoding import InputEvent, Kind, events_in
from .. import pacing
from ..process.program import Program
from ..process.pseudo_terminal import ends_line
from ..time_units import SECOND
from .gate import Gate
from .line_editing import is_edit
from .polling import Offer, Wakes
from .session import Session
from .strokes import Mode

_RETRY = 0.005
"""In seconds, while the terminal has no room."""


class _Typed(NamedTuple):
    input: InputEvent
    time: float


class KeyQueue:
    def __init__(
        self,
        program: Program,
        session: Session,
        now: Callable[[], float],
        catch_up: Callable[[], None],
    ) -> None:
        """`now` gives the seconds from the start. `catch_up` passes on the output that has come."""
        self._program, self._terminal, self._session = program, program.terminal, session
        self._now, self._gate = now, Gate(program, catch_up)
        self._waiting = deque[_Typed]()
        self._unsent = bytearray()
        self._passed_at = -math.inf
        self._wakes: Wakes | None = None
        """Since a key was first kept back, or since the last offer ended."""
        self._offer: Offer | None = None
        self._polled_mode: Mode | None = None
        """Once the program has taken an offer, keys go at once, without echo, and count as this."""

    def add(self, inputs: Iterable[InputEvent]) -> None:
        """The terminal's answers never wait, nor do the keys that it obeys by itself."""
        now = self._now()
        for input in inputs:
            signals, flow_keys = self._terminal.own_keys() if input.name else ((), ())
            code = input.code(False)
            if not (input.is_answer or code in signals or code in flow_keys):
                self._waiting.append(_Typed(input, now))
                continue
            self.end_offer()
            if code in signals:  # for which a terminal throws away what has not been read
                self._waiting.clear()
                self._unsent.clear()
                self._wakes = self._polled_mode = None
            self._pass(input)

    def pass_on(self) -> float:
        """Give the program what it may have now, and say when to come back."""
        self._write()
        while self._waiting and not self._unsent:
            if (due := self._pass_next()) is not None:
                return due
        return self._now() + _RETRY if self._unsent else math.inf

    def note_output(self, output: bytes, now: float) -> None:
        self._gate.note_output(output, now)
        if self._offer:
            self._offer.output.append((output, now))
        else:
            self._session.show(output, now)

    def end_offer(self) -> None:
        """Take it back if it is still there. If not, the session hears of it at last."""
        offer, self._offer = self._offer, None
        if not offer:
            return
        self._wakes, has_no_reader = None, self._gate.would_echo_unread()
        is_left = has_no_reader and self._terminal.take_back(offer.size)
        # The first letter of a word is for the reader that has come meanwhile, as the others are.
        is_for_reader = not has_no_reader and offer.is_one_key and self._has_a_word()
        if not (is_left or is_for_reader):
            for _ in offer.inputs:
                self._session.take(self._waiting.popleft().input, offer.mode, offer.time)
            if has_no_reader and not is_edit(offer.inputs[0]):  # which the terminal takes itself
                takes_keys = offer.is_one_key and not ends_line(offer.inputs[0].code(False))
                self._polled_mode = Mode.RAW if takes_keys else Mode.POLLED
        for output, time in offer.output:
            self._session.show(output, time)
        if is_for_reader:
            self._session.take(self._waiting.popleft().input, self._mode(), self._now())

    def _pass_next(self) -> float | None:
        """Take one step. If the next input has to wait, say until when."""
        (input, typed_at), now = self._waiting[0], self._now()
        if not self._offer:
            if (ready_at := self._session.ready_at(input, typed_at <= self._passed_at, now)) > now:
                return ready_at
            if input.kind is Kind.REPORT:
                self._pass(self._waiting.popleft().input)
                return None
        if not self._gate.is_open(typed_at, now, self._session.is_at_prompt):
            return self._keep_back(now)
        self._wakes = self._polled_mode = None
        if self._offer:
            self.end_offer()
        elif input.kind is Kind.PASTE and (self._terminal.reads_lines or self._terminal.echoes):
            self._waiting.popleft()  # the terminal would take all its lines at once
            self._waiting.extendleft(
                _Typed(key, typed_at) for key in reversed(events_in(input.value))
            )
        else:
            self._pass(self._waiting.popleft().input)
        return None

    def _keep_back(self, now: float) -> float | None:
        """Nothing reads the next key. But the program may poll for it."""
        wakes = self._wakes = self._wakes or Wakes(self._program.processes, now)
        wakes.look(now)
        is_empty = self._terminal.echoes and not self._terminal.unread()
        if self._offer:
            if self._offer.is_over(wakes.count, now):
                self.end_offer()
        elif self._polled_mode and is_empty:
            self._pass(self._waiting.popleft().input, self._polled_mode)
            return None
        elif is_empty and now >= wakes.since + pacing.READER_TIMEOUT / SECOND:
            inputs = self._first_line() or [self._waiting[0].input]
            size = self._send(inputs, echoes=False)
            self._offer = Offer(inputs, now, self._terminal.unread() or size, wakes.count)
        return self._gate.next_look

    def _first_line(self) -> list[InputEvent]:
        """With its end, if that has been typed."""
        line = []
        for input, _ in self._waiting:
            line.append(input)
            if ends_line(input.code(False)):
                return line
        return []

    def _has_a_word(self) -> bool:
        return len({input.value for input, _ in self._waiting if input.is_text}) > 1

    def _pass(self, input: InputEvent, polled_mode: Mode | None = None) -> None:
        mode, now = polled_mode or self._mode(), self._now()  # before the key can change the mode
        self._send([input], echoes=not polled_mode)
        self._session.take(input, mode, now)

    def _send(self, inputs: list[InputEvent], *, echoes: bool) -> int:
        """Say how many bytes they are."""
        in_cursor_mode = CURSOR_KEYS in self._session.screen.modes
        data, sent = b"".join(input.code(in_cursor_mode) for input in inputs), 0
        if not echoes:
            with self._terminal.without_echo():
                sent = self._terminal.send(data)
        self._unsent += data[sent:]
        self._write()
        self._passed_at = self._now()
        self._gate.note_sent(data, self._passed_at)
        return len(data)

    def _write(self) -> None:
        """Not by `PseudoTerminal.send`, which waits for the program, as no keyboard does."""
        if self._unsent:
            del self._unsent[: self._terminal.write(bytes(self._unsent))]

    def _mode(self) -> Mode:
        if not self._terminal.reads_lines:
            return Mode.RAW
        return Mode.ECHO if self._terminal.echoes else Mode.NO_ECHO
