"""Alarms, POSIX timers and timerfd. We keep their times, and the kernel's own stay switched off."""

import _signal as signal  # type: ignore[import-not-found]
import ctypes
import fcntl
import os
import struct
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count

from ...process.proc import TIMER_FILE, file_name, has_signal, read_field, read_proc
from .clock import (
    CLOCKS,
    DATE_CLOCKS,
    MICROSECOND,
    MONOTONIC,
    SECOND,
    TracerClock,
    read_time,
    write_time,
)
from .kernel import (
    ALWAYS,
    GET_SIGNAL_INFO,
    SET_SIGNAL_INFO,
    borrowed,
    if_within,
    ptrace,
    system_call,
)
from .tracees import Call, Handlers, Process, Tracee

_ABSOLUTE, _CANCEL_ON_SET = 1, 2
_NOTIFY_NOBODY, _NOTIFY_THREAD = 1, 4
_FROM_USER, _FROM_TIMER, _FROM_KERNEL = 0, -2, 0x80
_SIGNAL_INFO = struct.Struct(
    "iii4xiiq96x"
)  # signal, error, origin, timer or sender, overrun, value
_SET_TICKS = 0x40085400


class _Timer:
    def __init__(self, clock: TracerClock, kind: int = MONOTONIC) -> None:
        self._clock, self.kind = clock, kind
        self._at: int | None = None
        self._interval = 0

    def ring(self, times: int) -> None:
        raise NotImplementedError

    def left(self) -> int:
        return 0 if self._at is None else max(self._at - 1 - self._clock.now, 1)

    def start(self, thread: Tracee, value: int, interval: int, is_absolute: bool = False) -> None:
        """A `value` of 0 stops it."""
        clock, self._interval = self._clock, interval
        self.stop()
        if value:
            at = (
                clock.at(thread.process, self.kind, value) if is_absolute else clock.now + value + 1
            )
            self._set(thread, at)

    def stop(self) -> None:
        self._at = None
        self._clock.cancel(self)

    def report(self, process: Process, address: int, unit: int = 1) -> None:
        """Write an `itimerspec` or an `itimerval`."""
        write_time(process, address, self._interval, unit)
        write_time(process, address + 16, self.left() and max(self.left(), unit), unit)

    def set_by(self, call: Call, new: int, old: int, flags: int = 0, unit: int = 1) -> None:
        """Carry out a call that has the addresses of a new setting, and for the old one."""
        interval, value = (read_time(call.process, new + at, unit) if new else 0 for at in (0, 16))
        if old:
            self.report(call.process, old, unit)
        is_kept = value or isinstance(self, _FileTimer)
        self.start(call.thread, value, interval if is_kept else 0, bool(flags & _ABSOLUTE))
        call.answer(0)
        if self._at is not None and self._at <= self._clock.now + 1:
            self._expire(call.thread, self._at)

    def _set(self, thread: Tracee, at: int) -> None:
        self._at = at
        # Ticks that come faster than any real wait are taken several at a time.
        soonest = self._clock.after(0) if self._interval else 0
        self._clock.set(self, thread, max(at, soonest), partial(self._expire, thread, at))

    def _expire(self, thread: Tracee, at: int) -> None:
        times = 1 + max(self._clock.now + 1 - at, 0) // self._interval if self._interval else 1
        self.stop()
        if self._interval:
            self._set(thread, at + times * self._interval)
        with suppress(OSError):  # the process is ending
            self.ring(times)


class _Alarm(_Timer):
    def __init__(self, clock: TracerClock, process: Process) -> None:
        super().__init__(clock)
        self._process = process

    def ring(self, times: int) -> None:
        os.kill(self._process.pid, signal.SIGALRM)


class _SignalTimer(_Timer):
    """From `timer_create`. While its signal is pending, it counts further ticks as overrun."""

    def __init__(self, clock: TracerClock, call: Call, timer_id: int) -> None:
        super().__init__(clock, call.integer(0))
        self._process, self._id, self._thread = call.process, timer_id, 0
        self._value, self._signal, self._how = timer_id, signal.SIGALRM, 0
        if event := call.arguments[1]:
            self._value, self._signal, self._how, thread = call.process.unpack("qiii", event)
            if self._how == _NOTIFY_THREAD:
                self._thread = _find_thread(call.process, thread)
        self._has_sent = False
        self._overrun = self._earlier_overrun = 0

    def start(self, thread: Tracee, value: int, interval: int, is_absolute: bool = False) -> None:
        self._has_sent, self._overrun = False, 0
        super().start(thread, value, interval, is_absolute)

    def overrun(self) -> int:
        """That of the last signal that the program has taken."""
        return min(self._earlier_overrun if self._is_pending() else self._overrun, 2**31 - 1)

    def ring(self, times: int) -> None:
        if self._is_pending():
            self._overrun += times
        elif self._how != _NOTIFY_NOBODY:
            self._has_sent, self._earlier_overrun, self._overrun = True, self._overrun, times - 1
            info, pid = self.signal_info(), self._process.pid
            if self._thread:
                system_call("rt_tgsigqueueinfo", pid, self._thread, self._signal, info)
            else:
                system_call("rt_sigqueueinfo", pid, self._signal, info)

    def signal_info(self) -> bytes:
        overrun = min(self._overrun, 2**31 - 1)
        return _SIGNAL_INFO.pack(self._signal, 0, _FROM_TIMER, self._id, overrun, self._value)

    def _is_pending(self) -> bool:
        if not self._has_sent:
            return False
        status = read_proc(f"{self._thread or self._process.pid}/status")
        return has_signal(status, "SigPnd" if self._thread else "ShdPnd", self._signal)


class _FileTimer(_Timer):
    """A timerfd. We must not keep it open, or closing it would not take it out of an epoll.

    Linux gives these files no identity. So each gets a number as its interval, which means nothing
    while the kernel's timer is off, and by which we find it again after a `dup` or a `fork`.
    """

    def __init__(
        self, clock: TracerClock, kind: int, find: Callable[[], tuple[int, int] | None]
    ) -> None:
        super().__init__(clock, kind)
        self._find = find

    def ring(self, times: int) -> None:
        if not (place := self._find()):
            self.stop()
            return
        with borrowed(*place) as file:
            unread = int(read_field(read_proc(f"self/fdinfo/{file}"), "ticks"))
            fcntl.ioctl(file, _SET_TICKS, struct.pack("Q", unread + times))


class Timers:
    def __init__(self, clock: TracerClock, processes: dict[int, Process]) -> None:
        self._clock, self._processes = clock, processes
        self._alarms: dict[Process, _Alarm] = {}
        self._signal_timers: dict[Process, dict[int, _SignalTimer]] = {}
        self._file_timers: dict[str, _FileTimer] = {}
        self._places: dict[str, tuple[int, int]] = {}
        """For the tag of each timerfd: the process and the number at which it was last seen."""
        self._tags = count(1)

    def handlers(self) -> Handlers:
        on_real_time = if_within(0, 0, 0)  # the other two kinds count processor time
        return {
            "alarm": (ALWAYS, self._alarm),
            "setitimer": (on_real_time, self._set_alarm),
            "getitimer": (on_real_time, self._get_alarm),
            "timer_create": (ALWAYS, self._create),
            **dict.fromkeys(
                ["timer_settime", "timer_gettime", "timer_getoverrun", "timer_delete"],
                (ALWAYS, self._use),
            ),
            "timerfd_settime": (ALWAYS, self._set_file),
            "timerfd_gettime": (ALWAYS, self._get_file),
        }

    def on_signal(self, thread: Tracee) -> None:
        """Make a signal of ours say all that the kernel's would."""
        process = thread.process
        if process not in self._alarms and process not in self._signal_timers:
            return
        info = ctypes.create_string_buffer(_SIGNAL_INFO.size)
        ptrace(GET_SIGNAL_INFO, thread.id, 0, info)
        number, _, origin, sender, *_ = _SIGNAL_INFO.unpack(info.raw)
        if (number, origin, sender) == (signal.SIGALRM, _FROM_USER, os.getpid()):
            ptrace(
                SET_SIGNAL_INFO, thread.id, 0, _SIGNAL_INFO.pack(number, 0, _FROM_KERNEL, 0, 0, 0)
            )
        elif origin == _FROM_TIMER and (timer := self._signal_timers.get(process, {}).get(sender)):
            ptrace(SET_SIGNAL_INFO, thread.id, 0, timer.signal_info())

    def on_exec(self, process: Process) -> None:
        """An alarm outlasts it."""
        for timer in self._signal_timers.pop(process, {}).values():
            timer.stop()

    def on_exit(self, process: Process) -> None:
        self.on_exec(process)
        if alarm := self._alarms.pop(process, None):
            alarm.stop()

    def _alarm_of(self, process: Process) -> _Alarm:
        return self._alarms.setdefault(process, _Alarm(self._clock, process))

    def _alarm(self, call: Call) -> None:
        alarm = self._alarm_of(call.process)
        left = alarm.left()
        alarm.start(call.thread, call.arguments[0] % 2**32 * SECOND, 0)
        call.answer(left and max((left + SECOND // 2) // SECOND, 1))

    def _set_alarm(self, call: Call) -> None:
        _, new, old, *_ = call.arguments
        self._alarm_of(call.process).set_by(call, new, old, unit=MICROSECOND)

    def _get_alarm(self, call: Call) -> None:
        self._alarm_of(call.process).report(call.process, call.arguments[1], MICROSECOND)
        call.answer(0)

    def _create(self, call: Call) -> None:
        def on_return(call: Call) -> None:
            if call.result == 0:
                [timer_id] = call.process.unpack("i", call.arguments[2])
                timer = _SignalTimer(self._clock, call, timer_id)
                self._signal_timers.setdefault(call.process, {})[timer_id] = timer

        if call.integer(0) in CLOCKS:
            call.thread.on_return = on_return

    def _use(self, call: Call) -> None:
        timers, (_, second, new, old, *_) = (
            self._signal_timers.get(call.process, {}),
            call.arguments,
        )
        if not (timer := timers.get(call.integer(0))):
            return
        if call.name == "timer_delete":
            timers.pop(call.integer(0)).stop()
        elif call.name == "timer_getoverrun":
            call.answer(timer.overrun())
        elif call.name == "timer_gettime":
            timer.report(call.process, second)
            call.answer(0)
        elif new:
            timer.set_by(call, new, old, flags=second)

    def _set_file(self, call: Call) -> None:
        place, flags = (call.process.pid, call.integer(0)), call.integer(1)
        _, _, new, old, *_ = call.arguments
        info = read_proc(f"{call.thread.id}/fdinfo/{call.integer(0)}")
        if not (kind := read_field(info, "clockid")) or flags & ~(_ABSOLUTE | _CANCEL_ON_SET):
            return
        read_time(call.process, new)
        value = read_time(call.process, new + 16)
        tag = read_field(info, "it_interval")
        if tag not in self._file_timers:
            tag = f"(0, {next(self._tags)})"
        try:
            with borrowed(*place) as file:
                fcntl.ioctl(file, _SET_TICKS, struct.pack("Q", 1))  # not every kernel can
                setting = struct.pack("4q", 0, int(tag[4:-1]), 0, 0)
                system_call("timerfd_settime", file, 0, setting, 0)  # which clears the ticks
        except OSError:
            if value and flags & _ABSOLUTE:
                self._set_real_file(call, int(kind), value)
            return
        self._places[tag] = place
        timer = _FileTimer(self._clock, int(kind), partial(self._find_file, tag))
        self._file_timers.setdefault(tag, timer).set_by(call, new, old, flags)

    def _set_real_file(self, call: Call, kind: int, reading: int) -> None:
        """The timer stays with the kernel, which must get a length for a reading of our clock."""
        process, (_, flags, new, *_) = call.process, call.arguments

        def on_return(call: Call) -> None:
            call.change({1: flags})
            write_time(process, new + 16, reading)

        clock = kind if kind in DATE_CLOCKS else MONOTONIC
        write_time(process, new + 16, max(reading - self._clock.read(process, clock), 1))
        call.change({1: 0})
        call.thread.on_return = on_return

    def _get_file(self, call: Call) -> None:
        if timer := self._file_timers.get(_tag_of(call.thread.id, call.integer(0))):
            timer.report(call.process, call.arguments[1])
            call.answer(0)

    def _find_file(self, tag: str) -> tuple[int, int] | None:
        if _tag_of(*self._places[tag]) == tag:
            return self._places[tag]
        for pid in self._processes:
            for file in _timer_files(pid):
                if _tag_of(pid, file) == tag:
                    self._places[tag] = pid, file
                    return pid, file
        del self._places[tag], self._file_timers[tag]
        return None


def _tag_of(pid: int, file: int) -> str:
    return read_field(read_proc(f"{pid}/fdinfo/{file}"), "it_interval")


def _timer_files(pid: int) -> list[int]:
    with suppress(OSError):
        files = map(int, os.listdir(f"/proc/{pid}/fd"))  # noqa: PTH208
        return [file for file in files if file_name(pid, file) == TIMER_FILE]
    return []


def _find_thread(process: Process, own_id: int) -> int:
    """Our id for a thread, from the one that it has in its own namespace."""
    for thread in process.threads:
        if read_field(read_proc(f"{thread}/status"), "NSpid").split()[-1:] == [str(own_id)]:
            return thread
    return own_id
