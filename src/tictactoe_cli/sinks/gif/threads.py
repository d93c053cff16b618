"""Gives long calls of C code to another core, while the next ones are prepared.

Each time that a thread takes the interpreter from another, both lose some time. So a thread gets
only the one call, and what comes before and after it stays with the caller.
"""

import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, TypeVar

from ...cores import has_a_core_to_spare

T = TypeVar("T")

_THREADS = 2
_SWITCH_SECONDS = 0.00005
# Each job holds on to its pixels and perhaps to a file, so only so many may be under way.
_MOST_JOBS, _MOST_MICROSECONDS = 32, 40_000


class Job(NamedTuple, Generic[T]):
    result: Callable[[], T]
    work: Future[Any] | None = None
    """What a thread does for it, which `result` waits for."""
    microseconds: int = 0
    """A guess at how long that takes."""

    @property
    def is_ready(self) -> bool:
        return self.work is None or self.work.done()


@contextmanager
def spare_threads() -> Iterator[Executor | None]:
    if not has_a_core_to_spare():
        yield None
        return
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)  # or a thread would wait 5 ms between two jobs
    try:
        with ThreadPoolExecutor(_THREADS) as threads:
            yield threads
    finally:
        sys.setswitchinterval(usual)


def results(jobs: Iterable[Job[T]]) -> Iterator[T]:
    """In order. While one is not ready, the next jobs are started."""
    waiting: deque[Job[T]] = deque()
    backlog = 0
    for job in jobs:
        waiting.append(job)
        backlog += job.microseconds
        while waiting and (
            waiting[0].is_ready or len(waiting) > _MOST_JOBS or backlog > _MOST_MICROSECONDS
        ):
            backlog -= waiting[0].microseconds
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
