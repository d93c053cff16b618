"""Threads take turns, and locks wait on the virtual clock. Events and queues are made of locks."""

import _thread
import threading
from _thread import allocate_lock
from functools import partial
from typing import Any

from .patching import Function, put, replaces, when_imported
from .scheduler import scheduler


class Lock:
    __slots__ = ("__weakref__", "_real")

    def __init__(self) -> None:
        self._real = allocate_lock()

    def acquire(self, blocking: bool = True, timeout: float = -1) -> bool:
        if timeout != -1 and not (blocking and 0 <= timeout <= _thread.TIMEOUT_MAX):
            return self._real.acquire(blocking, timeout)  # which refuses it
        if self._real.acquire(False):
            return True
        if not scheduler.manages_current_thread():
            return self._real.acquire(blocking, timeout)
        if not blocking or timeout == 0:
            return False
        free = partial(self._real.acquire, False)
        return bool(scheduler.wait(free, None if timeout < 0 else timeout))

    __enter__ = acquire

    def release(self) -> None:
        self._real.release()

    def __exit__(self, *error: object) -> None:
        self._real.release()

    def locked(self) -> bool:
        return self._real.locked()

    @property  # type: ignore[misc]
    def __class__(self) -> Any:
        """For `isinstance`. The real type cannot be a base class."""
        return _thread.LockType

    def _at_fork_reinit(self) -> None:
        self._real = allocate_lock()


def _as_poll(real: Function, self: object) -> Any:
    """For a question that a program may ask in a loop, until another thread changes the answer."""
    scheduler.note_poll()
    return real(self)


def install() -> None:
    # Made of our locks. trio refuses one that does not say it is from `_thread`.
    reentrant = type("RLock", (vars(threading)["_PyRLock"],), {"__module__": "_thread"})
    # Pickled by the real one's name, which any Python can find.
    Lock.__module__, Lock.__qualname__ = "_thread", "allocate_lock"
    put(_thread, "RLock", reentrant)
    put(_thread, "allocate_lock", Lock)
    vars(threading)["Lock"] = Lock
    _install_starting()
    _install_joining()

    @when_imported("queue")
    def _(queue: Any) -> None:
        queue.SimpleQueue = queue._PySimpleQueue
        replaces(queue.Queue, "empty")(_as_poll)

    when_imported("concurrent.futures._base")(lambda base: replaces(base.Future, "done")(_as_poll))

    @when_imported("multiprocessing.synchronize")
    def _(synchronize: Any) -> None:
        class SemLock(synchronize._multiprocessing.SemLock):  # type: ignore[misc]
            def acquire(self, block: bool = True, timeout: float | None = None) -> Any:
                take = super().acquire
                if not (block and scheduler.manages_current_thread()):
                    return take(block, timeout)
                # Whether it can be taken depends on who asks, so this thread must do the asking.
                while not take(False):
                    if not scheduler.wait(lambda: not self._is_zero(), timeout):
                        return False
                return True

            __enter__ = acquire

        synchronize._multiprocessing.SemLock = SemLock


def _install_starting() -> None:
    @replaces(_thread, "start_new_thread")
    def _(real: Function, function: Function, args: Any, kwargs: Any = None) -> Any:
        work = partial(function, *args, **kwargs or {})
        return scheduler.start_thread(lambda run: real(run, ()), work)

    @replaces(_thread, "start_joinable_thread")  # from Python 3.13
    def _(real: Function, function: Function, **options: Any) -> Any:
        return scheduler.start_thread(partial(real, **options), function)


def _install_joining() -> None:
    running: dict[int | None, threading.Thread] = vars(threading)["_active"]
    really_join = threading.Thread.join
    leaving: list[threading.Thread] = []  # the main thread, once it only waits for the others

    def has_ended(thread: threading.Thread) -> bool:
        has_gone = thread.ident is not None and running.get(thread.ident) is not thread
        return has_gone or thread in leaving

    @replaces(threading.Thread, "join")
    def _(real: Function, self: threading.Thread, timeout: float | None = None) -> None:
        is_mistake = self.ident is None or self is threading.current_thread()
        if not (is_mistake or scheduler.wait(lambda: has_ended(self), timeout)):
            scheduler.note_poll()
        elif self not in leaving:
            real(self)

    @replaces(threading.Thread, "is_alive")
    def _(real: Function, self: threading.Thread) -> Any:
        scheduler.note_poll()
        if not has_ended(self):
            return real(self)
        if self not in leaving:
            really_join(self)  # the system takes a moment to end it
        return False

    replaces(threading.Event, "is_set")(_as_poll)

    def join_all() -> None:
        leaving.append(this := threading.current_thread())
        while others := [each for each in running.values() if not each.daemon and each is not this]:
            others[0].join()

    # Python would wait for them in C. What is registered first runs last.
    vars(threading)["_register_atexit"](join_all)
