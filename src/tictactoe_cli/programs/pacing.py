"""Every length of time by which we pace a program, each with its reason. All are microseconds.

conditions.py says what is waited for. This table says for how long.
"""

from typing import NamedTuple

from .time_units import SECOND

_MS = SECOND // 1000

# Looking at the program

LOOK_INTERVAL = 10 * _MS
"""A program that comes to rest, or begins to read, tells nobody. So we look this often."""
FIRST_LOOK = _MS // 20
"""Most programs take a key at once, so the first look after a key comes sooner."""
MAX_REAL_WAIT = 60 * SECOND
"""A virtual minute of very short sleeps could take hours, so each wait ends in real time too."""
READ_INTERVAL = 5 * _MS
"""While a test is busy with something else, the program's output is read this often."""
SHORTEST_FRAME = _MS
"""A screen that a test has marked must last so long, or the next key's answer would replace it."""

# Sending keys

TYPING_PAUSE = 50 * _MS
"""After each key in a picture, as in vhs. It is also how long a program may take to tell Escape
from the start of another key, and how long a screen that was waited for stays in the picture."""
READER_TIMEOUT = 15 * SECOND
"""A shown key waits so long for something to read it, and is then sent without echo."""
HIDDEN_READER_TIMEOUT = 60 * SECOND
"""A hidden key waits longer: it may be a password, and its wait makes no picture longer."""
LOADING_LIMIT = 2 * SECOND
"""The first key waits so long for a program to load, if that has already turned the echo off."""
TAKE_TIMEOUT = 2 * SECOND
"""A key waits so long for the program to take the key before."""
LOOK_AFTER_A_LETTER = _MS
"""Its echo tells when a key has been taken. Without one, the program gets so long to act on it."""
TARGET_TIMEOUT = 2 * SECOND
"""The text that is to be clicked on may take so long to appear."""


def pause_after(key: str, pause: int) -> int:
    """Where keys have no pause, Escape keeps its own."""
    return TYPING_PAUSE if key == "\x1b" and not pause else pause


# Letting the screen settle


class Stillness(NamedTuple):
    """When a program with a timer has finished drawing. One without has, once it is at rest."""

    still_for: int
    """It has changed nothing for so long,"""
    limit: int
    """or has been watched for so long, as an animation never stands still."""


AT_REST = Stillness(0, 0)
"""Where a picture must not get longer: the timers are not waited for."""
FOR_A_MARKER = Stillness(40 * _MS, 250 * _MS)
"""Longer than one frame at 30 a second, and short enough not to miss the moment."""
FOR_A_TEST = Stillness(100 * _MS, 2 * SECOND)
"""Longer than the delay with which most full-screen programs redraw."""
AFTER_ESCAPE = Stillness(1100 * _MS, 1100 * _MS)
"""curses and vim wait a second for the rest of a key before they believe an Escape."""
WAIT_STILL = 500 * _MS
"""The default of `Wait+Still`, which is for programs that pause between their steps."""

BUSY_LIMIT = 10 * SECOND
"""A program that computes is not at rest. After so long, its screen is taken as it is."""
BUSY_LIMIT_FOR_A_CHECK = 500 * _MS
"""The same where the screen already shows what a test waits for, and might be half drawn."""
BUSY_LIMIT_IN_A_TAPE = 100 * _MS
"""The same in a tape, whose picture must keep to the tape's own timing."""
BUSY_LIMIT_WHILE_HIDDEN = SECOND
"""The same in a hidden part of a tape, which makes no picture longer."""

# The screens of a tape's golden

READABLE_PAUSE = 200 * _MS
"""After a key, so long a pause lets a viewer read the screen."""
STILL_FOR_A_GOLDEN = 400 * _MS
"""A program with a timer has been still for so long. It is less than a cursor's blink."""
MOTION, CHANGES_OF_MOTION = 800 * _MS, 4
"""A screen keeps moving once it has changed by itself so often, and for so long."""
ANSWER_TO_A_KEY = 100 * _MS
"""A change that comes later than this after a key is the program's own."""
WAIT_FOR_A_GOLDEN = 2 * SECOND
"""A still screen that is not the stored one may yet become it, for so long at rest."""

# Ending

WORK_AFTER_A_TEST = SECOND
"""When a test leaves it, a program may use so much processor time before it counts as busy."""
STILL_AT_THE_END = 2 * SECOND
"""A program that reads keys, and has written nothing for so long, waits for more keys."""
MOVING_AT_THE_END = 5 * SECOND
"""One that got keys and keeps moving, as a game does, is left after so long."""
SILENT_AT_THE_END = 10 * SECOND
"""One that may be a job, but fills the screen or has no timer, may be silent for so long."""
MAX_JOB = 60 * SECOND
"""Any other job is left to finish, for so much real time after the last key."""
MAX_VIRTUAL_SILENT_JOB, MAX_VIRTUAL_JOB = 60 * SECOND, 600 * SECOND
"""The same in virtual time, where no pause counts for more than a second."""
WATCH_BEFORE_STOPPING = 1100 * _MS
"""A reader of keys that shows nothing new for so long has no job under way."""
SHORTEST_WATCH = 220 * _MS
"""If that time has passed already, a job that polls for keys still has so long to wake."""
LATE_ANSWER = 300 * _MS
"""Text that changes so long after a key is no answer to it, not even from a program that loads."""
WORK_OF_A_TIMER = 100 * _MS
"""A program that uses more processor time than this before it rests is computing."""
GRACE, MAX_GRACE = 2 * SECOND, 5 * SECOND
"""After each signal to stop, it has `GRACE` while it rests, and `MAX_GRACE` while it works."""
LOOK_AT_THE_END = 20 * _MS
"""Meanwhile we look this often whether it has finished, and on the real clock sooner at first."""


class ClockPacing(NamedTuple):
    """What differs between the clocks, because waiting costs nothing on the virtual one."""

    wait_timeout: int
    """The default of `Wait` and `wait_for`."""
    typing_pause: int
    """After each key of a test. With none, a key waits until the one before has been taken."""
    take_timeout: int
    """For that wait. The virtual clock does not move before the program has done all it can."""
    answer_time: int
    """A program with a timer has so long to answer a key before its old screen is believed."""
    first_look: int
    """Most programs begin to read, or obey a signal, at once. On virtual time we need not hurry."""
    runs_jobs_after_keys: bool
    """Whether a program that got keys, and reads more, may be a job that is left to finish."""
    keeps_unfinished_job: bool
    """Whether a job that meets its limit keeps its picture, because it has done real work."""


REAL = ClockPacing(15 * SECOND, 0, TAKE_TIMEOUT, TYPING_PAUSE, FIRST_LOOK, True, True)
VIRTUAL = ClockPacing(60 * SECOND, TYPING_PAUSE, 0, 0, LOOK_AT_THE_END, False, False)
