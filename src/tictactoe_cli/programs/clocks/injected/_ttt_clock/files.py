"""Waiting for the terminal, for pipes and for sockets."""

import errno
import os
import select
import stat
import sys
import termios
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from select import poll as real_poll
from select import select as real_select
from typing import Any

from .patching import Function, put, replaces, when_imported
from .scheduler import KEYS, OUTSIDE, scheduler

_MAX_FOR_SELECT = 1023
_terminals: set[int] = set()
_pipe_device = 0


def install() -> None:
    global _pipe_device
    with suppress(OSError):
        _terminals.add(os.stat("/dev/tty").st_rdev)  # noqa: PTH116
        _terminals.update(os.fstat(number).st_rdev for number in range(3) if os.isatty(number))
    for end in os.pipe():
        _pipe_device = os.fstat(end).st_dev
        os.close(end)
    _install_selecting()

    @replaces(os, "read")
    def _(real: Function, number: int, length: int) -> Any:
        return real(number, length) if _wait_to_read(number) else b""


def _needs(file: Any) -> str:
    """Who can make `file` ready, if not the program. sockets.py tells of outside connections."""
    try:
        status = os.fstat(number := _number_of(file))
    except OSError:  # it was closed while it was registered
        return ""
    if stat.S_ISCHR(status.st_mode):
        return KEYS if status.st_rdev in _terminals else OUTSIDE
    if stat.S_ISSOCK(status.st_mode) or status.st_dev == _pipe_device:
        return ""
    with suppress(OSError):  # asyncio waits for a child by the first, and trio for a thread
        if any(kind in os.readlink(f"/proc/self/fd/{number}") for kind in ("pidfd", "eventfd")):  # noqa: PTH115
            return ""
    return OUTSIDE


def _number_of(file: Any) -> int:
    return file if isinstance(file, int) else int(file.fileno())


def _wait(ready: Callable[[], Any], timeout: float | None, files: Iterable[Any]) -> Any:
    needs = "".join(set(map(_needs, files)))
    if timeout == 0:
        scheduler.note_poll(for_keys=KEYS in needs)
    return scheduler.wait(ready, timeout, needs)


def _wait_to_read(number: int) -> bool:
    """False if the terminal was set to give up after a time, and has."""
    if stat.S_ISREG(os.fstat(number).st_mode):
        return True
    if not os.get_blocking(number):
        wait_until_readable(number, 0)
        return True
    timeout = None
    if _needs(number) == KEYS:
        *_, modes, _, _, controls = termios.tcgetattr(number)
        if not modes & termios.ICANON and controls[termios.VMIN] == 0:
            timeout = controls[termios.VTIME] / 10
    return wait_until_readable(number, timeout)


def wait_until_readable(number: int, timeout: float | None) -> bool:
    return bool(_wait(lambda: _ready_now([number], [], [])[0], timeout, [number]))


def _ready_now(read: list[int], write: list[int], other: list[int]) -> Any:
    """Like select without a wait, for any number of open files. macOS cannot poll a terminal.

    Linux polls, because there each `select` with a timeout would stop for the tracer.
    """
    if sys.platform != "linux" and max([0, *read, *write]) <= _MAX_FOR_SELECT:
        return real_select(read, write, other, 0)

    def having(files: list[int], event: int, others: int) -> list[int]:
        poll = real_poll()
        for file in files:
            poll.register(file, event)
        events = dict(poll.poll(0))
        if select.POLLNVAL in events.values():
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return [file for file in files if events.get(file, 0) & (event | others)]

    readable = having(read, select.POLLIN, select.POLLHUP | select.POLLERR)
    return readable, having(write, select.POLLOUT, select.POLLERR) if write else [], []


def _select(ready_now: Function, read: Any, write: Any, other: Any, timeout: Any = None) -> Any:
    lists = list(read), list(write), list(other)

    def ready() -> Any:
        found = ready_now(*lists)
        return any(found) and found

    return _wait(ready, timeout, lists[0] + lists[1]) or ([], [], [])


class _Poller:
    """Stands for one of the objects in `select` that hold files to wait for."""

    real_type: Any
    seconds_per_unit = 1.0

    def __init__(self, *arguments: int, **keywords: int) -> None:
        self._real = self.real_type(*arguments, **keywords)
        self._files: set[int] = set()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __enter__(self) -> "_Poller":
        return self

    def __exit__(self, *error: object) -> None:
        self._real.close()

    def register(self, fd: Any, *events: int, **named: int) -> None:
        self._real.register(fd, *events, **named)
        self._files.add(_number_of(fd))

    def unregister(self, fd: Any) -> None:
        self._files.discard(_number_of(fd))
        self._real.unregister(fd)

    def poll(self, timeout: float | None = None, *more: int, **named: int) -> Any:
        if not scheduler.manages_current_thread():
            return self._real.poll(timeout, *more, **named)
        seconds = None if timeout is None or timeout < 0 else timeout * self.seconds_per_unit
        return _wait(partial(self._real.poll, 0, *more, **named), seconds, self._files)

    def control(self, changelist: Any, max_events: int, timeout: float | None = None) -> Any:
        """The one method of kqueue, which macOS has in the place of epoll."""
        changes = list(changelist or ())
        for change in changes:
            if change.filter == vars(select)["KQ_FILTER_READ"]:
                is_deleted = change.flags & vars(select)["KQ_EV_DELETE"]
                (self._files.discard if is_deleted else self._files.add)(change.ident)
        if not (max_events and scheduler.manages_current_thread()):
            return self._real.control(changes, max_events, timeout)
        self._real.control(changes, 0, 0)
        return _wait(partial(self._real.control, [], max_events, 0), timeout, self._files)


def _install_selecting() -> None:
    @replaces(select, "select")
    def _(real: Function, read: Any, write: Any, other: Any, timeout: float | None = None) -> Any:
        return _select(lambda *lists: real(*lists, 0), read, write, other, timeout)

    for name, unit in ("poll", 0.001), ("epoll", 1), ("kqueue", 1):
        if real := getattr(select, name, None):
            members = {"real_type": real, "seconds_per_unit": unit, "__module__": "select"}
            put(select, name, type(name, (_Poller,), members))

    @when_imported("selectors")
    def _(selectors: Any) -> None:
        # The others round each timeout up to a millisecond, and differ between systems.
        selectors.DefaultSelector = selectors.SelectSelector
        selectors.SelectSelector._select = staticmethod(real_select)
        replaces(selectors.SelectSelector, "_select")(lambda real, *a: _select(_ready_now, *a))
