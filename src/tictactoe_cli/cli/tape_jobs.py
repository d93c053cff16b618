"""Runs checked tapes, one after another or side by side, and reports on each."""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from typing import NamedTuple

from ..errors import TttError, cause_of, collect_warnings
from ..script.steps import EndOfCommand
from ..signals import exiting_on_signals
from ..tapes.output_files import make_files
from ..tapes.plan import Plan
from ..tapes.run import TapeRun
from .messages import tell
from .writing import deliver


class Outcome(NamedTuple):
    messages: list[str]
    has_failed: bool


class TapeJobs(NamedTuple):
    real_time: bool
    check: bool
    verify: bool
    quiet: bool

    def run_all(self, plans: Sequence[Plan], jobs: int) -> int:
        """Give the number of tapes that failed."""
        failed = 0
        with self._progress(sum(map(_commands, plans))) as advance:
            if min(jobs, len(plans)) > 1:
                outcomes = self._side_by_side(plans, min(jobs, len(plans)), advance)
            else:
                outcomes = (self.run(plan, lambda: advance(1)) for plan in plans)
            with closing(outcomes):
                for messages, has_failed in outcomes:
                    failed += has_failed
                    for message in messages:
                        tell(message)
        return failed

    def run(self, plan: Plan, on_command: Callable[[], None] = lambda: None) -> Outcome:
        with exiting_on_signals(), collect_warnings() as warnings:
            try:
                run = TapeRun(plan, self.real_time, self.check, on_command)
                files = make_files(plan, run)
                lines = deliver(files, run.summary, self.verify)
                remarks = dict.fromkeys([*run.log.failures, *["it has no Output"] * (not files)])
                lines += [f"{plan.tape.path}: {remark}" for remark in remarks]
                lines, has_failed = [] if self.quiet else lines, False
            except (TttError, OSError) as error:
                cause = cause_of(error)
                named = "" if cause.startswith(str(plan.tape.path)) else f"{plan.tape.path}: "
                lines, has_failed = [f"Error: {named}{cause}"], True
        said = dict.fromkeys(f"Warning: {warning}" for warning in warnings)
        return Outcome([*said, *lines], has_failed)

    def _side_by_side(
        self, plans: Sequence[Plan], jobs: int, advance: Callable[[int], None]
    ) -> Generator[Outcome]:
        from concurrent.futures import FIRST_COMPLETED, Future, wait
        from multiprocessing import active_children

        from ..batch.executors import local_processes

        waiting = iter(plans)
        running: dict[Future[Outcome], Plan] = {}
        with local_processes(jobs) as (executor, _):
            try:
                # No more are handed over than can start, so that none starts after Ctrl-C.
                while running := running | {
                    executor.submit(self.run, plan): plan
                    for plan in islice(waiting, jobs - len(running))
                }:
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        advance(_commands(running.pop(future)))
                        yield future.result()
            finally:
                for worker in active_children() if running else ():
                    worker.terminate()  # on which it stops its shell, and writes nothing

    @contextmanager
    def _progress(self, commands: int) -> Iterator[Callable[[int], None]]:
        if self.quiet or not sys.stderr.isatty():
            yield lambda _: None
        else:
            from .progress import progress_bar

            with progress_bar("Commands", commands) as advance:
                yield advance


def _commands(plan: Plan) -> int:
    return sum(isinstance(step, EndOfCommand) for step in plan.tape.steps)
