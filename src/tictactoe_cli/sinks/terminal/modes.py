"""Changes to a terminal and to the process's signals, each undone on the way out."""

import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import IO, NoReturn

if sys.platform != "win32":
    import termios

_LOCAL_FLAGS = 3  # their place in what tcgetattr returns


@contextmanager
def echo_off(terminal: IO[str]) -> Iterator[None]:
    """Keys do not spoil the picture. They stay queued for whoever reads next."""
    if sys.platform == "win32":  # where a console echoes only while it is being read
        yield
        return
    before = None
    try:
        with suppress(termios.error, OSError):
            # A job in the background stops here, and so never saves the shell's own settings.
            termios.tcdrain(terminal)
            before, quiet = termios.tcgetattr(terminal), termios.tcgetattr(terminal)
            quiet[_LOCAL_FLAGS] &= ~termios.ECHO
            termios.tcsetattr(terminal, termios.TCSANOW, quiet)
        yield
    finally:
        if before:
            with suppress(termios.error):  # it may have hung up by now
                termios.tcsetattr(terminal, termios.TCSANOW, before)


@contextmanager
def handling(name: str, handler: Callable[[int, FrameType | None], object]) -> Iterator[None]:
    """Handle a signal, unless the system lacks it or the program has its own use for it."""
    number = getattr(signal, name, None)
    in_main_thread = threading.current_thread() is threading.main_thread()
    if number is None or not in_main_thread or signal.getsignal(number) != signal.SIG_DFL:
        yield
        return
    signal.signal(number, handler)
    try:
        yield
    finally:
        signal.signal(number, signal.SIG_DFL)


@contextmanager
def exiting_on_signals() -> Iterator[None]:
    """A signal that would kill the process raises `SystemExit`, so that it cleans up first."""
    with handling("SIGTERM", _exit), handling("SIGHUP", _exit), handling("SIGQUIT", _exit):
        yield


def _exit(number: int, frame: FrameType | None) -> NoReturn:
    # A hang-up comes twice, from the kernel and from the shell.
    signal.signal(number, signal.SIG_IGN)
    sys.exit(128 + number)


def stop_until_continued() -> None:
    """Do what Ctrl-Z does to a process that does not handle it."""
    if sys.platform != "win32":
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
