"""Decides which thread runs, and when the clock moves.

A thread that waits hands the turn to the main thread, which gives it to the first that can go on.
If none can, it tells the recorder until when it would sleep, and is told what time it is. The main
thread does this because Python handles signals there.
"""

import os
import sys
from _thread import allocate_lock, get_ident
from collections.abc import Callable
from math import ceil
from os import read
from time import sleep
from typing import Any

# Times are in microseconds. No real sleep is shorter than this either.
_SHORTEST_WAIT = 50
# So many looks at the clock without a wait are a loop that spins until it moves.
_LOOKS_BEFORE_SPINNING = 5000
_LOOKS_PER_MILLISECOND = 20

# Besides its deadline and other threads, a thread may wait for a key, or for the world outside
# the program. The clock stands still for the world, since nobody knows how long that takes.
KEYS, WORLD = "keys", "world"


def _never() -> bool:
    return False


class Waiter:
    def __init__(
        self,
        ready: Callable[[], object] = lambda: True,
        deadline: int | None = None,
        needs: frozenset[str] = frozenset(),
    ) -> None:
        self.ready, self.deadline, self.needs = ready, deadline, needs
        self.result: Any = None
        self.error: Exception | None = None
        self.turn = allocate_lock()
        self.turn.acquire()

    def can_go_on(self, now: int) -> bool:
        try:
            self.result = self.ready()
        except Exception as error:  # it belongs to the thread that waits
            self.error = error
            return True
        return bool(self.result) or (self.deadline is not None and self.deadline <= now)


class Scheduler:
    def __init__(self) -> None:
        self.now = 0
        self.has_polled_keys = False
        self.alarm: tuple[int, Callable[[], None]] | None = None
        self._threads: set[int] = set()
        self._main = get_ident()
        self._main_turn = Waiter().turn
        self._waiters: list[Waiter] = []
        self._interruptions: list[Callable[[], object]] = []
        self._is_choosing = False
        self._looks = 0

    def start(self, channel: int) -> bool:
        self._channel = channel
        os.set_inheritable(channel, False)
        os.write(channel, b"hello\n")
        if read(channel, 64) != b"0\n":  # too late: the capture has begun on the real clock
            return False
        self._threads.add(self._main)
        os.register_at_fork(after_in_child=self._threads.clear)
        return True

    def rules(self) -> bool:
        """Whether the calling thread lives on the virtual clock."""
        return get_ident() in self._threads

    def leave(self) -> None:
        """Go over to the real clock, for good."""
        self._threads.clear()
        os.write(self._channel, b"leaving\n")

    def look(self) -> int:
        """The time, for a program that may be waiting for it to change."""
        self._looks += 1
        spun = self._looks - _LOOKS_BEFORE_SPINNING
        if spun > 0 and spun % _LOOKS_PER_MILLISECOND == 0 and not self._is_scheduler():
            self.wait(self._stands_still, timeout=0.001)
            self._looks = _LOOKS_BEFORE_SPINNING
        return self.now

    def after(self, seconds: float) -> int:
        # The small part taken off is the error of a float, which must not round up.
        return self.now + max(ceil(min(seconds, 1e12) * 1e6 - 0.01), _SHORTEST_WAIT)

    def wait(
        self,
        ready: Callable[[], object] = _never,
        timeout: float | None = None,
        needs: frozenset[str] = frozenset(),
    ) -> Any:
        """Let others run until `ready()` is true or the time is up, and give its last result."""
        if sys.is_finalizing() or self._is_scheduler():  # no other thread can run
            return ready()
        deadline = None if timeout is None else self.after(timeout) if timeout > 0 else self.now
        waiter = Waiter(ready, deadline, needs)
        if get_ident() == self._main:
            while not self._run_others(waiter):
                self._interruptions.pop(0)()
        else:
            self._waiters.append(waiter)
            self._main_turn.release()
            waiter.turn.acquire()
        if waiter.error:
            raise waiter.error
        return waiter.result

    def interrupt(self, handle: Callable[[], object]) -> None:
        """Have the main thread handle a signal, as soon as it has the turn."""
        if self._is_choosing and self.rules():
            self._interruptions.append(handle)
        else:
            handle()

    def start_thread(self, start: Callable[..., Any], work: Callable[[], object]) -> Any:
        waiter = Waiter()

        def run() -> None:
            waiter.turn.acquire()
            self._threads.add(get_ident())
            try:
                work()
            finally:
                self._threads.discard(get_ident())
                self._main_turn.release()

        started = start(run)
        self._waiters.append(waiter)
        return started

    def _stands_still(self) -> bool:
        return any(WORLD in each.needs for each in self._waiters)

    def _is_scheduler(self) -> bool:
        """True in a finalizer that the garbage collector calls from the midst of this code."""
        return self._is_choosing and get_ident() == self._main

    def _run_others(self, main: Waiter) -> bool:
        """Give turns until `main` can go on (True), or has a signal to handle."""
        self._is_choosing = True
        self._waiters.append(main)
        pause = 0.0
        try:
            while not self._interruptions:
                waiter = next((each for each in self._waiters if each.can_go_on(self.now)), None)
                if waiter is main:
                    return True
                if waiter:
                    self._waiters.remove(waiter)
                    waiter.turn.release()
                    self._main_turn.acquire()
                    pause = 0.0
                elif self._stands_still():
                    sleep(pause := min(2 * pause + 0.0002, 0.02))
                else:
                    self._jump()
            return False
        finally:
            self._waiters.remove(main)
            self._is_choosing = False

    def _jump(self) -> None:
        deadlines = [each.deadline for each in self._waiters if each.deadline is not None]
        if self.alarm:
            deadlines.append(self.alarm[0])
        wants_keys = self.has_polled_keys or any(KEYS in each.needs for each in self._waiters)
        os.write(self._channel, b"%d %d\n" % (min(deadlines, default=-1), wants_keys))
        if not (answer := read(self._channel, 64)):
            os._exit(1)  # the recorder is gone
        if int(answer) > self.now:
            self.now, self._looks, self.has_polled_keys = int(answer), 0, False
        if self.alarm and self.alarm[0] <= self.now:
            self.alarm[1]()


scheduler = Scheduler()
