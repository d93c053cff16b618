"""Gives long calls of C code to another core, while the next ones are prepared.

Each time that a thread takes the interpreter from another, both lose some time. So ours gets
only the one call, and what comes before and after it stays with the caller.
"""

import concurrent.futures
import sys
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from concurrent.futures import Executor, Future
from contextlib import contextmanager, suppress
from typing import Any, Generic, NamedTuple, TypeVar

from ..cores import has_a_core_to_spare

T = TypeVar("T")
U = TypeVar("U")

_SWITCH_SECONDS = 0.00005
# Each job holds on to its pixels and perhaps to a file, so only so many may be under way.
_MOST_JOBS, _MOST_MICROSECONDS = 64, 100_000


class Job(NamedTuple, Generic[T]):
    result: Callable[[], T]
    work: Future[Any] | None = None
    """What the thread does for it, which `result` waits for."""
    microseconds: int = 0
    """A guess at how long that takes."""

    @property
    def is_ready(self) -> bool:
        return self.work is None or self.work.done()

    def then(self, use: Callable[[T], U]) -> "Job[U]":
        return Job(lambda: use(self.result()), self.work, self.microseconds)


@contextmanager
def spare_thread() -> Iterator[Executor | None]:
    if not (thread := _started()):
        yield None
        return
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)  # or the thread would wait 5 ms between two jobs
    try:
        with thread:
            yield thread
    finally:
        sys.setswitchinterval(usual)


def _started() -> Executor | None:
    if has_a_core_to_spare():
        with suppress(RuntimeError):  # at the system's limit of threads, and while Python exits
            thread = concurrent.futures.ThreadPoolExecutor(1)
            thread.submit(int)
            return thread
    return None


def results(jobs: Iterable[Job[T]]) -> Iterator[T]:
    """In order. While one is not ready, the next jobs are started."""
    waiting: deque[Job[T]] = deque()
    for job in jobs:
        waiting.append(job)
        while waiting and (waiting[0].is_ready or _is_too_much(waiting)):
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()


def _is_too_much(jobs: Collection[Job[T]]) -> bool:
    return len(jobs) > _MOST_JOBS or sum([job.microseconds for job in jobs]) > _MOST_MICROSECONDS
