"""Runs long calls of C code on another core, while the caller prepares the next ones.

Each time that a thread takes the interpreter from another, both lose some time. So a
background thread gets only the one call, and what comes before and after it stays with the caller.
"""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import closing, suppress
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from ..base.cores import core_count, has_a_core_to_spare

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
U = TypeVar("U")

_MIN_BACKGROUND_MICROSECONDS = 200
# Importing and starting a pool takes 3 ms, and a thread saves only a part of the work that it gets.
_START_MICROSECONDS = 10_000
# With Python's usual 5 ms, the thread would wait that long for the interpreter between two jobs.
_SWITCH_INTERVAL = 0.00005
# Each job holds on to its pixels and perhaps to a file, so only so many may be pending.
_MAX_PENDING, _MAX_PENDING_MICROSECONDS = 64, 100_000


class Job(NamedTuple, Generic[T]):
    result: Callable[[], T]
    future: Future[Any] | None = None
    """The part that runs in the background, which `result` waits for."""
    microseconds: int = 0
    """An estimate of how long that part takes."""

    @property
    def is_ready(self) -> bool:
        return self.future is None or self.future.done()

    def then(self, use: Callable[[T], U]) -> Job[U]:
        return Job(lambda: use(self.result()), self.future, self.microseconds)


class BackgroundThreads:
    """They start only when there has been enough work to pay for starting them."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._work_microseconds = 0
        self._executor: Executor | None = None
        self._switch_interval = sys.getswitchinterval()

    def executor_for(self, microseconds: int) -> Executor | None:
        """For a call that takes about that long. None if the caller had better make it itself."""
        if microseconds < _MIN_BACKGROUND_MICROSECONDS:
            return None
        before = self._work_microseconds
        self._work_microseconds += microseconds
        if before < _START_MICROSECONDS <= self._work_microseconds and has_a_core_to_spare():
            with suppress(RuntimeError):  # at the system's limit of threads, and while Python exits
                from concurrent.futures import ThreadPoolExecutor

                pool = ThreadPoolExecutor(min(self._most, core_count()))
                pool.submit(int)
                self._executor = pool
                sys.setswitchinterval(_SWITCH_INTERVAL)
        return self._executor

    def close(self) -> None:
        if self._executor:
            # Python cuts it to whole microseconds, so the very same number may come out one short.
            sys.setswitchinterval(self._switch_interval + 1e-7)
            self._executor.shutdown(cancel_futures=True)


def background_threads(most: int = 4) -> closing[BackgroundThreads]:
    return closing(BackgroundThreads(most))


def start(call: Callable[[], T], microseconds: int, threads: BackgroundThreads) -> Job[T]:
    """The job of a `call` that takes about `microseconds`: in the background, if that pays."""
    if executor := threads.executor_for(microseconds):
        with suppress(RuntimeError):  # at the system's limit of threads
            future = executor.submit(call)
            return Job(future.result, future, microseconds)
    return Job(call)


def results(jobs: Iterable[Job[T]]) -> Iterator[T]:
    """The result of each job, in order. While one is not ready, the next ones are started."""
    pending: deque[Job[T]] = deque()
    for job in jobs:
        pending.append(job)
        while pending and (pending[0].is_ready or _are_too_many(pending)):
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def _are_too_many(jobs: Collection[Job[T]]) -> bool:
    microseconds = sum([job.microseconds for job in jobs])
    return len(jobs) > _MAX_PENDING or microseconds > _MAX_PENDING_MICROSECONDS
