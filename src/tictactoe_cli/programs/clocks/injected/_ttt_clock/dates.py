"""Sleeping, and every way to ask for the time."""

import datetime
import gc
import sys
import time
from functools import partial
from typing import Any

from .patching import Function, around_import, replaces, when_imported
from .scheduler import scheduler

Attribute = tuple[dict[str, Any], str, Any]

# Programs take 0 for "long ago", as it is on a machine that has been up for a while.
_UPTIME = 1000


# What the package time-machine rewrites.
_TIME_MACHINE = [
    "time",
    "time_ns",
    "monotonic",
    "monotonic_ns",
    "clock_gettime",
    "clock_gettime_ns",
    "gmtime",
    "localtime",
    "strftime",
]


def install() -> None:
    real_functions = [(vars(time), name, vars(time)[name]) for name in _TIME_MACHINE]

    @replaces(time, "sleep")
    def _(real: Function, seconds: float) -> None:
        if not seconds >= 0:
            real(seconds)  # which refuses it
        if not seconds:
            scheduler.note_poll()
        scheduler.wait(timeout=float(seconds))

    @when_imported("curses")
    def _(curses: Any) -> None:
        replaces(curses, "napms")(lambda real, milliseconds: time.sleep(milliseconds / 1000))

    _install_clock("time", scheduler.link.start_date)
    _install_clock("monotonic", _UPTIME)
    _install_clock("perf_counter", _UPTIME)
    for name in "process_time", "thread_time":
        _install_clock(name, 0, scheduler.read_cpu_time)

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

    _allow_time_machine([*real_functions, *_install_dates()])


def _install_clock(name: str, start: int, read: Function = scheduler.read_time) -> None:
    replaces(time, name)(lambda real: start + read() / 1e6)
    replaces(time, f"{name}_ns")(lambda real: start * 10**9 + read() * 1000)


def _install_dates() -> list[Attribute]:
    """Replace the methods that give the date, and return the real ones."""

    def now(cls: Any, tz: datetime.tzinfo | None = None) -> Any:
        return cls.fromtimestamp(time.time(), tz)

    def utcnow(cls: Any) -> Any:
        return now(cls, datetime.UTC).replace(tzinfo=None)

    def today(cls: Any) -> Any:
        return cls.fromtimestamp(time.time())

    # These types refuse new attributes. A subclass in their place would show in isinstance, repr
    # and pickles, so go to the dictionary behind the read-only view.
    methods = (datetime.datetime, now), (datetime.datetime, utcnow), (datetime.date, today)
    return _swap(
        [
            (gc.get_referents(vars(kind))[0], method.__name__, classmethod(method))
            for kind, method in methods
        ]
    )


def _swap(attributes: list[Attribute]) -> list[Attribute]:
    """Set attributes, and return what they were."""
    before = [(namespace, name, namespace[name]) for namespace, name, _ in attributes]
    for namespace, name, value in attributes:
        namespace[name] = value
    (getattr(sys, "_clear_internal_caches", None) or vars(sys)["_clear_type_cache"])()
    return before


def _allow_time_machine(real: list[Attribute]) -> None:
    """Lend it the real functions while it loads or travels. It would crash on ours."""
    ours = [(namespace, name, namespace[name]) for namespace, name, _ in real]
    dates = [attribute for attribute in real if not attribute[1].startswith("monotonic")]

    def with_real(afterwards: list[Attribute], function: Function, *arguments: Any) -> None:
        _swap(real)
        try:
            function(*arguments)
        finally:
            _swap([*ours, *afterwards])

    def load(load_really: Function, module: Any) -> None:
        with_real([], load_really, module)
        for name, afterwards in ("patch", dates), ("patch_if_needed", dates), ("unpatch", []):
            if hasattr(module, name):
                setattr(module, name, partial(with_real, afterwards, getattr(module, name)))

    around_import("_time_machine", load)
