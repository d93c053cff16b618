"""Handlers for the process's signals, each removed again on the way out."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import NoReturn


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
