"""Waiting for the terminal, for pipes and for sockets."""

import os
import select
import stat
import termios
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from select import select as really_select
from typing import Any

from .patching import Function, replaces, when_imported
from .scheduler import KEYS, WORLD, scheduler

_TERMINALS = {os.fstat(0).st_rdev, os.stat("/dev/tty").st_rdev}  # noqa: PTH116
# For each end of the program's own pipes and socket pairs: both ends, and their inodes.
_pairs: dict[int, dict[int, int]] = {}


def install() -> None:
    _install_pairs()
    _install_selecting()

    @replaces(os, "read")
    def _(real: Function, number: int, length: int) -> Any:
        return real(number, length) if wait_to_read(number) else b""


def _needs(file: Any) -> str | None:
    """Who can make `file` ready, if not the program itself."""
    number = _number_of(file)
    status = os.fstat(number)
    if stat.S_ISCHR(status.st_mode) and status.st_rdev in _TERMINALS:
        return KEYS
    with suppress(KeyError, OSError):  # the far end is closed once a child has it
        if all(os.fstat(end).st_ino == inode for end, inode in _pairs[number].items()):
            return None
    return WORLD


def _number_of(file: Any) -> int:
    return file if isinstance(file, int) else int(file.fileno())


def _wait(ready: Callable[[], Any], timeout: float | None, files: Iterable[Any]) -> Any:
    needs = frozenset(filter(None, map(_needs, files)))
    if timeout == 0:
        scheduler.has_polled_keys |= KEYS in needs
        scheduler.look()
    return scheduler.wait(ready, timeout, needs)


def wait_to_read(number: int) -> bool:
    """False if the terminal was set to give up after a time, and has."""
    if stat.S_ISREG(os.fstat(number).st_mode):
        return True
    ready = partial(really_select, [number], [], [], 0)
    if not os.get_blocking(number):
        _wait(lambda: ready()[0], 0, [number])
        return True
    timeout = None
    if _needs(number) == KEYS:
        *_, modes, _, _, controls = termios.tcgetattr(number)
        if not modes & termios.ICANON and controls[termios.VMIN] == 0:
            timeout = controls[termios.VTIME] / 10
    return bool(_wait(lambda: ready()[0], timeout, [number]))


def _install_pairs() -> None:
    def note_pair(real: Function, *arguments: Any, **keywords: Any) -> Any:
        ends = real(*arguments, **keywords)
        inodes = {number: os.fstat(number).st_ino for number in map(_number_of, ends)}
        _pairs.update(dict.fromkeys(inodes, inodes))
        return ends

    replaces(os, "pipe", "pipe2")(note_pair)
    when_imported("socket")(lambda socket: replaces(socket, "socketpair")(note_pair))

    @when_imported("multiprocessing.connection")
    def _(connection: Any) -> None:
        @replaces(connection, "Pipe")  # made for children, though both ends stay open here
        def _(real: Function, duplex: bool = True) -> Any:
            for end in (ends := real(duplex)):
                _pairs.pop(end.fileno(), None)
            return ends


class _Poll:
    """Stands for select.poll, which counts in milliseconds, and select.epoll, in seconds."""

    def __init__(self, real: Any, unit: float) -> None:
        self._real, self._unit = real, unit
        self._files: set[int] = set()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def __enter__(self) -> "_Poll":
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
        if not scheduler.rules():
            return self._real.poll(timeout, *more, **named)
        seconds = None if timeout is None or timeout < 0 else timeout * self._unit
        return _wait(partial(self._real.poll, 0, *more, **named), seconds, self._files)


def _install_selecting() -> None:
    @replaces(select, "select")
    def _(real: Function, read: Any, write: Any, other: Any, timeout: float | None = None) -> Any:
        lists = list(read), list(write), list(other)

        def ready() -> Any:
            found = real(*lists, 0)
            return any(found) and found

        return _wait(ready, timeout, lists[0] + lists[1]) or ([], [], [])

    replaces(select, "poll")(lambda real: _Poll(real(), 0.001))
    replaces(select, "epoll")(lambda real, *given, **named: _Poll(real(*given, **named), 1))

    @when_imported("selectors")
    def _(selectors: Any) -> None:
        # The others round each timeout up to a millisecond, and differ between systems.
        selectors.DefaultSelector = selectors.SelectSelector
        selectors.SelectSelector._select = select.select
