"""Decides which thread of this process runs.

One thread has the turn. When it waits, it gives the turn to the first waiter that can go on. If
none can, nobody has the turn: the driver is told the earliest deadline, and nothing moves until it
sends a message. Only the main thread handles signals, so it obeys that message if it is waiting.

A thread may also block in C with the turn, or never wait. So once there is a second thread, or an
alarm, a listener thread takes the driver's messages, and can take the turn away. The thread that
lost it runs on by itself, and queues again at its next wait.
"""

import os
import sys
from _queue import SimpleQueue
from _signal import SIG_BLOCK, pthread_sigmask, valid_signals  # type: ignore[import-not-found]
from _thread import allocate_lock, get_ident, get_native_id, start_new_thread
from collections.abc import Callable
from math import ceil
from typing import Any

from .link import GO, TAKE_TURN, Link

# Times are in microseconds. No real sleep is shorter than this either.
_SHORTEST_WAIT = 50
# So many polls without a wait are a loop that spins until the clock moves.
_POLLS_BEFORE_SPINNING = 5000
_POLLS_PER_MILLISECOND = 20

# What a thread may wait for, besides a deadline and the program itself: the flags of a report.
KEYS, OUTSIDE, ALL_SETTLED = "k", "o", "s"


def _never() -> bool:
    return False


def _at_once() -> bool:
    return True


class Waiter:
    def __init__(
        self, ready: Callable[[], object] = _at_once, deadline: int | None = None, needs: str = ""
    ) -> None:
        self.ready, self.deadline, self.needs = ready, deadline, needs
        self.thread = get_ident()
        self.is_done = False
        self.result: Any = None
        self.error: Exception | None = None
        self.inbox: SimpleQueue[bytes | None] = SimpleQueue()
        """None for the turn, or a message from the driver to obey."""

    def can_go_on(self, now: int) -> bool:
        try:
            self.result = self.ready()
        except Exception as error:  # it belongs to the thread that waits
            self.error = error
        is_due = self.deadline is not None and self.deadline <= now
        self.is_done = bool(self.error or self.result or is_due)
        return self.is_done


class Scheduler:
    def __init__(self) -> None:
        self._threads: dict[int, int] = {}
        """The threads on the clock, each with the id that the system knows it by."""
        self._polls = self._polled_at = self._spun = self._settlings = 0
        self._has_polled_keys = False

    def start(self, link: Link) -> None:
        self.link = link
        self._wait_for_first_turn()
        os.register_at_fork(after_in_child=link.reconnect)
        os.register_at_fork(after_in_child=self._wait_for_first_turn)

    def _wait_for_first_turn(self) -> None:
        self.main_thread = get_ident()
        self.alarm: tuple[int, Callable[[], None]] | None = None
        self._threads = {self.main_thread: os.getpid()}
        self._mutex = allocate_lock()
        self._holder: int | None = None
        self._waiters: list[Waiter] = []
        self._inside: set[int] = set()
        """The threads that are in the midst of this class's code."""
        self._signal_handlers: list[Callable[[], object]] = []
        self._listener: int | None = None
        self._heard = 0
        self._has_run = True
        self.wait(_at_once)

    @property
    def now(self) -> int:
        return self.link.now

    def manages_current_thread(self) -> bool:
        return get_ident() in self._threads

    def read_time(self) -> int:
        """The time, for a program that may be waiting for it to change."""
        self.note_poll()
        return self.now

    def read_cpu_time(self) -> int:
        """Work takes no time, and sleep is no work. That leaves the time spent spinning."""
        self.note_poll()
        return self._spun

    def note_poll(self, weight: int = 1, *, for_keys: bool = False) -> None:
        """The program has asked something without waiting. If it keeps on, time must pass."""
        self._forget_old_polls()
        self._has_polled_keys |= for_keys
        self._polls += weight
        is_spinning = self._polls >= _POLLS_BEFORE_SPINNING + _POLLS_PER_MILLISECOND
        if is_spinning and get_ident() not in self._inside:
            self.wait(timeout=0.001)
            self._forget_old_polls()
            self._polls = _POLLS_BEFORE_SPINNING
            self._spun += 1000

    def _forget_old_polls(self) -> None:
        if self._polled_at != self.now:
            self._polled_at, self._polls, self._has_polled_keys = self.now, 0, False

    def after(self, seconds: float) -> int:
        # The small part taken off is the error of a float, which must not round up.
        return self.now + max(ceil(min(seconds, 1e12) * 1e6 - 0.01), _SHORTEST_WAIT)

    def wait(
        self, ready: Callable[[], object] = _never, timeout: float | None = None, needs: str = ""
    ) -> Any:
        """Let others run until `ready()` is true or the time is up, and give its last result."""
        if sys.is_finalizing() or get_ident() in self._inside:  # as in a finalizer
            return ready()
        deadline = None if timeout is None else self.after(timeout) if timeout > 0 else self.now
        waiter = Waiter(ready, deadline, needs)
        while not waiter.is_done:
            self._wait_for_turn(waiter)
            while self._signal_handlers and waiter.thread == self.main_thread:
                self._signal_handlers.pop(0)()
        if waiter.error:
            raise waiter.error
        return waiter.result

    def let_others_settle(self) -> None:
        """Wait, without any time passing, until no other thread or process has work to do."""
        before = self._settlings
        self.wait(lambda: self._settlings > before, needs=ALL_SETTLED)

    def interrupt(self, handle: Callable[[], object]) -> None:
        """Have the main thread handle a signal, as soon as it has the turn."""
        if get_ident() in self._inside:
            self._signal_handlers.append(handle)
        else:
            handle()

    def start_thread(self, start: Callable[..., Any], work: Callable[[], object]) -> Any:
        waiter, is_known = Waiter(), allocate_lock()

        def run() -> None:
            waiter.thread = get_ident()
            self._threads[waiter.thread] = get_native_id()
            is_known.release()
            waiter.inbox.get()
            try:
                work()
            finally:
                del self._threads[waiter.thread]
                with self._mutex:
                    self._pass_turn()

        self.start_listening()
        is_known.acquire()
        started = start(run)
        is_known.acquire()
        self._waiters.append(waiter)
        return started

    def start_listening(self) -> None:
        def listen() -> None:
            pthread_sigmask(SIG_BLOCK, valid_signals())
            self._listener = get_native_id()
            while True:
                message = self.link.receive()
                with self._mutex:
                    if self._holder is None and (main := self._main_waiter()):
                        main.inbox.put(message)
                    else:
                        self._obey(message)

        if self._listener is None:
            self._listener = 0
            start_new_thread(listen, ())
            self.link.send("listening")

    def _wait_for_turn(self, waiter: Waiter) -> None:
        self._inside.add(waiter.thread)
        try:
            with self._mutex:
                self._waiters.append(waiter)
                self._pass_turn()
            while True:
                is_alone = self._listener is None and waiter.inbox.empty()
                if (message := self.link.receive() if is_alone else waiter.inbox.get()) is None:
                    return
                with self._mutex:
                    self._obey(message)
        except BaseException:  # from a signal handler that was installed in C
            with self._mutex:
                self._waiters = [each for each in self._waiters if each is not waiter]
                self._holder = self._holder or waiter.thread
            raise
        finally:
            self._inside.discard(waiter.thread)

    def _pass_turn(self) -> None:
        """The current thread has begun to wait, or has ended."""
        if self._holder == get_ident():
            self._give_turn()
        elif self._holder is None:
            self._has_run = True
            self._report()

    def _obey(self, message: bytes) -> None:
        self._heard += 1
        self._settlings += message != GO
        if self.alarm and self.alarm[0] <= self.now:
            self.alarm[1]()
        if self._holder is None or message == TAKE_TURN:
            self._give_turn()

    def _give_turn(self) -> None:
        able = (each for each in self._waiters if each.can_go_on(self.now))
        if waiter := (self._signal_handlers and self._main_waiter()) or next(able, None):
            self._waiters.remove(waiter)
            self._holder, self._has_run = waiter.thread, True
            waiter.inbox.put(None)
        else:
            self._holder = None
            self._report()

    def _main_waiter(self) -> Waiter | None:
        return next((each for each in self._waiters if each.thread == self.main_thread), None)

    def _report(self) -> None:
        deadlines = [each.deadline for each in self._waiters if each.deadline is not None]
        deadline = min([*deadlines, *(self.alarm or ())[:1]], default=-1)
        self._forget_old_polls()
        flags = "".join(each.needs for each in self._waiters) + KEYS * self._has_polled_keys
        flags = "-" + "".join(set(flags)) + "r" * self._has_run
        threads = [self._threads[each.thread] for each in self._waiters]
        self._has_run = False
        self.link.send(
            "waiting", os.getpid(), self._heard, deadline, flags, self._listener or 0, *threads
        )


scheduler = Scheduler()
