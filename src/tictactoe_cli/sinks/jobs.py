"""Compresses frames of WebP and APNG on other cores, while the caller prepares the next ones.

Each time that a thread takes the interpreter from another, both lose some time. So a
background thread gets only the one call, and what comes before and after it stays with the caller.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from ..base.cores import core_count, has_a_core_to_spare

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

T = TypeVar("T")
U = TypeVar("U")

_MAX_THREADS = 4
_MIN_BACKGROUND_MICROSECONDS = 200
# Importing and starting a pool takes 3 ms, and a thread saves only a part of the work that it gets.
_START_MICROSECONDS = 10_000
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


class BackgroundThreads(AbstractContextManager["BackgroundThreads"]):
    """They start only when there has been enough work to pay for starting them."""

    def __init__(self) -> None:
        self._work_microseconds = 0
        self._pool: Executor | None = None

    def __exit__(self, *error: object) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)

    def start(self, call: Callable[[], T], microseconds: int) -> Job[T]:
        """The job of a `call` that takes about `microseconds`: in the background, if that pays."""
        if microseconds < _MIN_BACKGROUND_MICROSECONDS:
            return Job(call)
        before = self._work_microseconds
        self._work_microseconds += microseconds
        try:
            if before < _START_MICROSECONDS <= self._work_microseconds and has_a_core_to_spare():
                from concurrent.futures import ThreadPoolExecutor

                self._pool = ThreadPoolExecutor(min(_MAX_THREADS, core_count()))
            future = self._pool.submit(call) if self._pool else None
        except RuntimeError:  # no thread starts at the system's limit, or while Python exits
            future = self._pool = None
        return Job(future.result, future, microseconds) if future else Job(call)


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
