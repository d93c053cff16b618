"""Passes keys to a program and its output back, while a `Session` looks on."""

import getpass
import signal
import socket
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from ...frames.key_decoding import PASTE_START, InputDecoder
from ..process.launch import Launch, RunOptions
from ..process.program import Program, send_signal
from ..tapes.shells import SHELLS
from .key_queue import KeyQueue
from .output_log import OutputLog
from .session import Session
from .user_terminal import KEYBOARD, UserTerminal

_HINT = "ttt is recording. Type exit or press Ctrl+D to finish."
_ENDING_SIGNALS = signal.SIGHUP, signal.SIGINT, signal.SIGQUIT, signal.SIGTERM
# In seconds.
_IDLE = 60
_RETRY = 0.005
_REST_OF_KEY, _REST_OF_PASTE = 0.05, 5
_CATCH_UP, _LAST_OUTPUT = 0.02, 1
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
        self._read_at = 0.0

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
            self._keys = KeyQueue(self._program, self.session, self._now, self._catch_up)
            with self._user.lent(self.session.screen):
                if self.session.is_shell:
                    self._user.show_hint(_HINT)
                self._relay(signals)
            self._keys.end_offer()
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
                self._resize()  # whose signal may come after a key that followed it
                data, self._read_at = self._user.read(), self._now()
                inputs = self._decoder.feed(data)
                if not all(input.is_answer for input in inputs):
                    self._user.clear_hint()
                self._keys.add(inputs)
            due = min(self._finish_input(), self._keys.pass_on())
            timeout = max(due - self._now(), 0)
        self._catch_up(_LAST_OUTPUT)

    def _catch_up(self, seconds: float = _CATCH_UP) -> None:
        give_up = self._now() + seconds
        while self._now() < give_up and self._pass_output():
            pass

    def _pass_output(self) -> bool:
        if output := self._program.terminal.read():
            self._user.show(output)
            now = self._now()
            self._keys.note_output(output, now)
            if self.log:
                self.log.add(output, now)
        return bool(output)

    def _finish_input(self) -> float:
        """Take half a sequence as it is if the rest does not come. Say when to come back."""
        if not (unfinished := self._decoder.unfinished):
            return self._now() + _IDLE
        is_paste = unfinished.startswith(PASTE_START)
        due = self._read_at + (_REST_OF_PASTE if is_paste else _REST_OF_KEY)
        if due <= self._now():
            self._keys.add([self._decoder.flush()])
        return due

    def _resize(self) -> None:
        screen, size = self.session.screen, self._user.size
        if size != (screen.columns, screen.height):
            self._keys.end_offer()
            self._program.terminal.resize(size)
            self.session.resize(size, self._now())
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
