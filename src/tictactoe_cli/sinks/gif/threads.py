"""Does a stream of jobs in order, the long ones on another core while the next are prepared."""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

# In microseconds of work. Threads take a while to start, and so does each hand-over.
_WORTH_THREADS, _WORTH_HANDING_OVER = 10_000, 200
_LONGEST_BACKLOG = 40_000
_THREADS = 2
_SWITCH_SECONDS = 0.00005


class Job(NamedTuple, Generic[T]):
    microseconds: int
    """A guess at how long it spends in C code, where other threads can run."""
    here: Callable[[], T]
    on_a_thread: Callable[[], T]
    """It gives the same as `here`."""


@contextmanager
def quick_hand_overs() -> Iterator[None]:
    """Or a thread would wait 5 ms for the interpreter, at each of the several steps of a job."""
    if not _has_a_core_to_spare():
        yield
        return
    usual = sys.getswitchinterval()
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


def results(jobs: Iterable[Job[T]]) -> Iterator[T]:
    jobs, spent = iter(jobs), 0
    has_help = _has_a_core_to_spare()
    for job in jobs:
        yield job.here()
        spent += job.microseconds
        if has_help and spent >= _WORTH_THREADS:
            yield from _with_threads(jobs)


def _with_threads(jobs: Iterable[Job[T]]) -> Iterator[T]:
    from concurrent.futures import Future, ThreadPoolExecutor

    waiting: deque[tuple[int, Future[T]]] = deque()
    backlog = 0
    with ThreadPoolExecutor(_THREADS) as threads:
        for job in jobs:
            if job.microseconds >= _WORTH_HANDING_OVER:
                future = threads.submit(job.on_a_thread)
            else:
                future = Future()
                future.set_result(job.here())
            waiting.append((job.microseconds, future))
            backlog += job.microseconds
            while waiting and (backlog > _LONGEST_BACKLOG or waiting[0][1].done()):
                microseconds, future = waiting.popleft()
                backlog -= microseconds
                yield future.result()
        yield from (future.result() for _, future in waiting)


def _has_a_core_to_spare() -> bool:
    """A worker, be it a process or a thread, has none: the other workers have them."""
    processes = sys.modules.get("multiprocessing")  # slow to import, and a worker has it already
    if processes and processes.parent_process():
        return False
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return cores > 1 and threading.current_thread() is threading.main_thread()
