"""The threads that compress WebP and APNG."""

import multiprocessing
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from decoders import encoded

from tictactoe_cli import show
from tictactoe_cli.sinks import jobs


@pytest.mark.parametrize(
    "call",
    [
        "atexit.register(write)",
        "write(); atexit.register(write)",
        "threading.stack_size(2**46); write()",  # which no thread can have
    ],
)
def test_it_is_written_where_no_thread_can_be_started(call, tmp_path):
    program = f"""
import atexit, sys, threading
from tictactoe_cli import export, show
from tictactoe_cli.sinks import jobs
jobs._START_MICROSECONDS = 1
write = lambda: export(show("B2 A1"), sys.argv[1])
{call}"""
    run = subprocess.run([sys.executable, "-c", program, tmp_path / "a.apng"], capture_output=True)
    assert run.stderr == b""
    assert (tmp_path / "a.apng").read_bytes() == encoded(show("B2 A1"), "apng")


def test_threads_start_only_when_there_is_enough_work_for_them(monkeypatch):
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)
    with jobs.BackgroundThreads() as threads:
        started = [threads.start(int, microseconds) for microseconds in (6000, 6000, 50, 300)]
        assert [job.future is not None for job in started] == [False, True, False, True]


def test_a_worker_leaves_the_other_cores_to_the_other_workers():
    for pool in ThreadPoolExecutor(1), ProcessPoolExecutor(1, multiprocessing.get_context("spawn")):
        with pool:
            assert not pool.submit(jobs.has_a_core_to_spare).result()


def test_an_error_in_the_background_is_raised(monkeypatch):
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)

    def fail():
        raise RuntimeError("in the encoder")

    with jobs.BackgroundThreads() as threads:
        job = threads.start(fail, 20_000)
        assert job.future
        with pytest.raises(RuntimeError, match="in the encoder"):
            list(jobs.results([job]))
