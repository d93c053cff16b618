"""Where the jobs of a batch run: here, in local processes, or on a Dask cluster."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any, NamedTuple

from ..base.cores import core_count
from ..errors import ExportError, warn

# Enough that no worker idles while the oldest job, which is written first, is still running.
_JOBS_PER_WORKER = 8
_CONNECT_SECONDS = 10
# Windows cannot wait for more processes at once.
_MOST_JOBS_ON_WINDOWS = 61


class Workers(NamedTuple):
    executor: Executor
    in_flight: int
    """How many games may be under way at once."""


class InlineExecutor(Executor):
    """Runs each job at once, in this process."""

    def submit(self, job: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        future: Future[Any] = Future()
        try:
            future.set_result(job(*arguments, **keywords))
        except Exception as error:
            future.set_exception(error)
        return future


@contextmanager
def local_processes(jobs: int | None) -> Iterator[Workers]:
    jobs = jobs or core_count()
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_JOBS_ON_WINDOWS)
    if jobs == 1:
        yield Workers(InlineExecutor(), 1)
        return
    # A forked worker starts with everything imported. Only on Linux is that safe.
    context = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
    pool = ProcessPoolExecutor(jobs, context, initializer=_init_worker)
    try:
        yield Workers(pool, jobs * _JOBS_PER_WORKER)
    finally:
        pool.shutdown(cancel_futures=True)


def _init_worker() -> None:
    """Leave Ctrl-C to the parent, and never outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def dask_cluster(address: str) -> Iterator[Workers]:
    try:
        import distributed
    except ImportError:
        raise ExportError.missing_extra("a Dask cluster", "dask", "distributed") from None
    dask: Any = distributed  # it is annotated only in part
    # Dask would log a lost connection with its traceback, beside our own message.
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        dask.comm.get_address_host_port(address)  # a client hangs on an unknown scheme
        client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise ExportError(f"cannot reach a Dask scheduler at {address}: {error}") from None
    with client:
        threads = sum(client.nthreads().values())
        if not threads:
            warn(f"the cluster at {address} has no workers yet; waiting")
        # Not pure, or Dask would hash every job, fonts and all, to look for an equal one.
        yield Workers(client.get_executor(pure=False), max(threads, 4) * _JOBS_PER_WORKER)
