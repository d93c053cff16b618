"""Turns off a terminal's echo, and stops the process as Ctrl-Z does."""

import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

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


def stop_until_continued() -> None:
    """Do what Ctrl-Z does to a process that does not handle it."""
    if sys.platform != "win32":
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        os.kill(os.getpid(), signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
