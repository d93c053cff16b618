"""Finds out whether something waits for input from a terminal, where the system does not say.

A change of the terminal's settings wakes whoever waits for its input, on Linux and on macOS, and
nobody else. The reader finds nothing and sleeps again, but the system has counted that it ran. So
a thread is a reader if it runs after each of several changes, and never in the pauses between them.
"""

import time
from collections.abc import Iterator

from .processes import ProcessTree
from .pseudo_terminal import PseudoTerminal

_PAUSES = 0.002, 0.008, 0.002, 0
"""In seconds. The last is as long as all of the probe before it, so no timer can keep in step."""
_WAKE_TIME = 0.003
_SETTLE_TIME = 0.0005

_Usage = dict[int, object]


class ReaderProbe:
    def __init__(self, terminal: PseudoTerminal, processes: ProcessTree) -> None:
        self._terminal, self._processes = terminal, processes
        self._has_reader = False
        self._known_for: tuple[float, _Usage] | None = None
        """The answer holds until the program is given something to read, or has run."""

    def has_reader(self) -> bool:
        """If the machine is too busy to tell, the answer is no, and the next call tries again."""
        delivered_at, usage = self._terminal.delivered_at, self._usage()
        if self._known_for != (delivered_at, usage):
            self._has_reader, usage = self._probe(usage)
            self._known_for = delivered_at, usage
        return self._has_reader

    def _probe(self, first: _Usage) -> tuple[bool, _Usage]:
        """The answer, and the usage for which it holds."""
        readers, usage, start = set(first), first, time.monotonic()
        for number, pause in enumerate(_PAUSES):
            if number:
                self._terminal.wake_readers()
                usage = self._after_waking(readers, before := usage)
                readers = set(_have_run(readers, before, usage))
            if readers:
                time.sleep(pause or time.monotonic() - start)
                readers -= set(_have_run(readers, usage, self._usage()))
            if not readers:
                return False, first
        return True, usage

    def _after_waking(self, threads: set[int], before: _Usage) -> _Usage:
        give_up = time.monotonic() + _WAKE_TIME
        while time.monotonic() < give_up and not any(_have_run(threads, before, self._usage())):
            time.sleep(_SETTLE_TIME)
        time.sleep(_SETTLE_TIME)
        return self._usage()

    def _usage(self) -> _Usage:
        return {thread.id: thread.usage for thread in self._processes.snapshot()}


def _have_run(threads: set[int], before: _Usage, after: _Usage) -> Iterator[int]:
    return (thread for thread in threads if before.get(thread) != after.get(thread))
