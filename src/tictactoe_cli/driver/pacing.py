"""Every length of time by which we pace a program, each with its reason. All are microseconds."""

from typing import NamedTuple

from .time_units import SECOND

GRACE = 2 * SECOND


class ClockPacing(NamedTuple):
    wait_timeout: int


REAL = ClockPacing(wait_timeout=15 * SECOND)
VIRTUAL = ClockPacing(wait_timeout=60 * SECOND)
