"""Signals are handled between turns, and alarms ring by the virtual clock."""

import signal
from functools import partial
from signal import setitimer
from typing import Any

from .patching import Function, replaces
from .scheduler import scheduler


class _Handler:
    calls = 0

    def __init__(self, handle: Function) -> None:
        self.handle = handle

    def __call__(self, number: int, frame: object) -> None:
        _Handler.calls += 1
        scheduler.interrupt(partial(self.handle, number, frame))


class _Timer:
    interval = 0.0

    def read(self) -> tuple[float, float]:
        left = scheduler.alarm[0] - scheduler.now if scheduler.alarm else 0
        return left / 1e6, self.interval

    def set(self, seconds: float, interval: float = 0.0) -> tuple[float, float]:
        before = self.read()
        self.interval = interval
        scheduler.alarm = (scheduler.after(seconds), self._ring) if seconds else None
        scheduler.start_listening()  # in case it rings while the program is blocked in C
        return before

    def _ring(self) -> None:
        self.set(self.interval, self.interval)
        signal.pthread_kill(scheduler.main_thread, signal.SIGALRM)


def hand_alarm_to_system() -> None:
    """Before `exec`. An alarm outlasts that, and the next program would not know of ours."""
    if scheduler.alarm:
        setitimer(signal.ITIMER_REAL, max(scheduler.alarm[0] - scheduler.now, 1) / 1e6)
        scheduler.alarm = None


def can_be_handled() -> bool:
    """Only the main interpreter may set handlers."""
    try:
        signal.set_wakeup_fd(signal.set_wakeup_fd(-1))
    except ValueError:
        return False
    return True


def install() -> None:
    timer = _Timer()

    def unwrapped(handler: Any) -> Any:
        return handler.handle if isinstance(handler, _Handler) else handler

    @replaces(signal, "signal")
    def _(real: Function, signalnum: int, handler: Any) -> Any:
        return unwrapped(real(signalnum, _Handler(handler) if callable(handler) else handler))

    @replaces(signal, "getsignal")
    def _(real: Function, signalnum: int) -> Any:
        return unwrapped(real(signalnum))

    @replaces(signal, "pause")
    def _(real: Function) -> None:
        before = _Handler.calls
        scheduler.wait(lambda: _Handler.calls > before)

    @replaces(signal, "alarm")
    def _(real: Function, seconds: int) -> int:
        return round(timer.set(seconds)[0])

    @replaces(signal, "setitimer")
    def _(real: Function, which: int, *times: float) -> Any:
        return timer.set(*times) if which == signal.ITIMER_REAL else real(which, *times)

    @replaces(signal, "getitimer")
    def _(real: Function, which: int) -> Any:
        return timer.read() if which == signal.ITIMER_REAL else real(which)

    signal.signal(signal.SIGINT, signal.getsignal(signal.SIGINT))
