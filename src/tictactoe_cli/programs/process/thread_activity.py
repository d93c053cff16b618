"""What a program's threads are doing, in the terms that the clocks need."""

from enum import Flag, auto
from typing import NamedTuple


class Activity(Flag):
    """With none of these, every thread waits for another of the program's own."""

    RUNNING = auto()
    KEYS = auto()
    """Some thread waits for input from the terminal."""
    TIMER = auto()
    """Some thread will wake by itself."""
    PYTHON_TIMER = auto()
    """The same, for a thread of a Python that is on the virtual clock."""
    OUTSIDE = auto()
    """Some thread waits for what anybody might bring about, such as a change to a file."""
    NETWORK = auto()
    """Some thread waits for a connection to answer."""
    UNKNOWN = auto()
    """The system does not say what some thread waits for."""


IDLE = Activity(0)
TIMERS = Activity.TIMER | Activity.PYTHON_TIMER
UNPREDICTABLE = ~Activity.KEYS
"""Any of these means that the screen may change without a key."""


class Thread(NamedTuple):
    """A thread at one moment. If it compares equal at a later one, it has not run since."""

    pid: int
    id: int
    is_running: bool
    usage: object


Snapshot = frozenset[Thread]


def threads_of(pid: int, snapshot: Snapshot) -> Snapshot:
    return frozenset(thread for thread in snapshot if thread.pid == pid)
