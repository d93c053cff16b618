"""Passes keys to a program and its output back, while a `Session` looks on."""

import getpass
import os
import signal
import socket
import time
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from ...frames.emulator.screen import CURSOR_KEYS
from ..process.launch import Launch, RunOptions
from ..process.program import Program, send_signal
from ..process.pseudo_terminal import readable
from ..process.thread_activity import Activity
from ..tapes.shells import SHELLS
from .inputs import PASTE_START, Input, InputDecoder
from .output_log import OutputLog
from .session import Session
from .strokes import Mode
from .user_terminal import KEYBOARD, UserTerminal

_HINT = "ttt is recording. Type exit or press Ctrl+D to finish."
_ENDING_SIGNALS = signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM
# In seconds.
_IDLE = 60
_RETRY = 0.005
_READ_TIME, _NEXT_LINE_OF_PASTE = 0.03, 0.2
_REST_OF_KEY, _REST_OF_PASTE = 0.05, 5
_SHELL_START = 2
_LAST_OUTPUT = 1
_GRACE = 2


class Relay:
    def __init__(self, shell: str, command: Sequence[str], *, keeps_output: bool) -> None:
        """For `command`, or without one for the shell of a tape."""
        self._user = UserTerminal()
        size = self._user.size
        options = RunOptions(size, env=None if command else SHELLS[shell].environment())
        self._launch = Launch(command or SHELLS[shell].command, options)
        self.session = Session(size, is_shell=not command, local_names=_local_names())
        self.log = OutputLog(size) if keeps_output else None
        self._decoder = InputDecoder()
        self._waiting = deque[tuple[int, Input]]()
        """Inputs that the program has not been given yet, each with its place in its burst."""
        self._unsent = bytearray()
        self._read_at = self._reader_until = 0.0
        self._keys_from = 0 if command else _SHELL_START
        """Before its first prompt, a shell would show keys twice."""

    @contextmanager
    def recorded(self) -> Iterator[None]:
        """Relay until the program ends, the terminal is closed, or a signal comes.

        Then the body runs, undisturbed by further signals. Only after it is the program stopped.
        """
        with ExitStack() as stack:
            signals = stack.enter_context(_signals_as_bytes())
            self._program = Program(self._launch, None)
            stack.callback(self._stop_program)
            self._start = time.monotonic()
            with self._user.lent(self.session.screen):
                if self.session.is_shell:
                    self._user.show_hint(_HINT)
                self._relay(signals)
            self.session.finish(self._now(), has_ended=self._program.status is not None)
            yield

    def _now(self) -> float:
        return time.monotonic() - self._start

    def _relay(self, signals: socket.socket) -> None:
        program, timeout = self._program, 0.0
        while program.status is None and not self._user.is_closed:
            ready = program.wait(timeout, [KEYBOARD, signals.fileno()])
            if signals.fileno() in ready:
                if set(signals.recv(256)).intersection(_ENDING_SIGNALS):
                    return
                self._resize()
            if program.terminal.fileno() in ready:
                self._pass_output()
            if KEYBOARD in ready:
                data, self._read_at = self._user.read(), self._now()
                self._waiting += enumerate(self._decoder.feed(data))
            timeout = max(self._pass_input() - self._now(), 0)
        give_up = self._now() + _LAST_OUTPUT
        while self._now() < give_up and self._pass_output():
            pass

    def _pass_output(self) -> bool:
        if output := self._program.terminal.read():
            self._user.show(output)
            self._keys_from, now = 0, self._now()
            self.session.show(output, now)
            if self.log:
                self.log.add(output, now)
        return bool(output)

    def _pass_input(self) -> float:
        """Give the program what it may have now, and say when to come back."""
        due = self._now() + _IDLE
        if unfinished := self._decoder.unfinished:
            is_paste = unfinished.startswith(PASTE_START)
            due = self._read_at + (_REST_OF_PASTE if is_paste else _REST_OF_KEY)
            if due <= self._now():
                self._waiting.append((0, self._decoder.flush()))
        while self._waiting:
            (place, input), now = self._waiting[0], self._now()
            if (
                ready_at := max(self.session.ready_at(input, place > 0, now), self._keys_from)
            ) > now:
                due = min(due, ready_at)
                break
            self._waiting.popleft()
            self._user.clear_hint()
            mode = self._mode()  # before the key can change it
            is_ahead = input.is_enter and mode is Mode.ECHO and not self._has_reader()
            self._unsent += input.code(CURSOR_KEYS in self.session.screen.modes)
            self._send()
            self.session.take(input, mode, now)
            if is_ahead and self._stays_unread():
                self.session.note_unread()
        self._send()
        return min(due, self._now() + _RETRY) if self._unsent else due

    def _send(self) -> None:
        """Not by `PseudoTerminal.send`, which waits for the program, as no keyboard does."""
        if self._unsent:
            with suppress(OSError):
                del self._unsent[: os.write(self._program.terminal.fileno(), self._unsent)]

    def _has_reader(self) -> bool:
        """Only Linux tells. In a long paste, a reader that is busy with a line still counts."""
        now = self._now()
        if now < self._reader_until or Activity.KEYS in self._program.processes.activity():
            self._reader_until = now + _NEXT_LINE_OF_PASTE
        return now < self._reader_until

    def _stays_unread(self) -> bool:
        terminal, give_up = self._program.terminal, self._now() + _READ_TIME
        readable([terminal.theirs], _RETRY)  # Linux handles input a moment after the write
        while (unread := terminal.unread()) and self._now() < give_up:
            time.sleep(_RETRY / 10)
        return unread > 0

    def _mode(self) -> Mode:
        terminal = self._program.terminal
        if not terminal.reads_lines:
            return Mode.RAW
        return Mode.ECHO if terminal.echoes else Mode.NO_ECHO

    def _resize(self) -> None:
        screen, size = self.session.screen, self._user.size
        if size != (screen.columns, screen.height):
            self._program.terminal.resize(size)
            self.session.resize(size)
            if self.log:
                self.log.add(size, self._now())

    def _stop_program(self) -> None:
        """As when a terminal is closed: what still runs is hung up on, and may save its work."""
        program, give_up = self._program, time.monotonic() + _GRACE
        send_signal(program.processes.pids(), signal.SIGHUP)
        while program.processes.pids() and time.monotonic() < give_up:
            if not program.terminal.read():
                time.sleep(_RETRY)
        program.kill()


@contextmanager
def _signals_as_bytes() -> Iterator[socket.socket]:
    """A resize, and the signals that would end this process, only write their number there."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    with reader, writer, ExitStack() as undo:
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
        for number in (*_ENDING_SIGNALS, signal.SIGWINCH):
            undo.callback(signal.signal, number, signal.signal(number, lambda *_: None))
        yield reader


def _local_names() -> list[str]:
    names = [socket.gethostname().partition(".")[0]]
    with suppress(KeyError, OSError):  # a user without a name, as in a container
        names.append(getpass.getuser())
    return names
