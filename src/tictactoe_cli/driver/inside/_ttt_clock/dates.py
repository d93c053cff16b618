"""Sleeping, and every way to ask for the time."""

import datetime
import gc
import sys
import time
from typing import Any

from .patching import Function, replaces, when_imported
from .scheduler import scheduler

_START = 1_735_732_800  # noon on 1 January 2025, UTC
# Programs take 0 for "long ago", as it is on a machine that has been up for a while.
_UPTIME = 1000


def install() -> None:
    @replaces(time, "sleep")
    def _(real: Function, seconds: float) -> None:
        if not seconds >= 0:
            real(seconds)  # which refuses it
        if not seconds:
            scheduler.look()
        scheduler.wait(timeout=float(seconds))

    @when_imported("curses")
    def _(curses: Any) -> None:
        replaces(curses, "napms")(lambda real, milliseconds: time.sleep(milliseconds / 1000))

    _install_clock("time", _START)
    _install_clock("monotonic", _UPTIME)
    _install_clock("perf_counter", _UPTIME)
    _install_clock("process_time", 0)
    _install_clock("thread_time", 0)

    @replaces(time, "clock_gettime")
    def _(real: Function, clock: int) -> float:
        return time.time() if clock == time.CLOCK_REALTIME else time.monotonic()

    @replaces(time, "clock_gettime_ns")
    def _(real: Function, clock: int) -> int:
        return time.time_ns() if clock == time.CLOCK_REALTIME else time.monotonic_ns()

    @replaces(time, "localtime", "gmtime", "ctime")
    def _(real: Function, seconds: float | None = None) -> Any:
        return real(time.time() if seconds is None else seconds)

    @replaces(time, "asctime")
    def _(real: Function, *moment: Any) -> Any:
        return real(*moment or [time.localtime()])

    @replaces(time, "strftime")
    def _(real: Function, format: str, *moment: Any) -> Any:
        return real(format, *moment or [time.localtime()])

    _install_dates()


def _install_clock(name: str, start: int) -> None:
    replaces(time, name)(lambda real: start + scheduler.look() / 1e6)
    replaces(time, f"{name}_ns")(lambda real: start * 10**9 + scheduler.look() * 1000)


def _install_dates() -> None:
    def now(cls: Any, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(time.time(), tz)

    def utcnow(cls: Any) -> Any:
        return now(cls, datetime.UTC).replace(tzinfo=None)

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(time.time())

    # These types refuse new attributes. A subclass in their place would show in isinstance, repr
    # and pickles, so go to the dictionary behind the read-only view.
    for kind, method in (
        (datetime.datetime, now),
        (datetime.datetime, utcnow),
        (datetime.date, today),
    ):
        gc.get_referents(vars(kind))[0][method.__name__] = classmethod(method)
    (getattr(sys, "_clear_internal_caches", None) or vars(sys)["_clear_type_cache"])()
