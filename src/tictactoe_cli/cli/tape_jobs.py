"""Runs checked tapes, one after another or side by side, and reports on each."""

import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ..base.signals import exiting_on_signals
from ..errors import CaptureError, StaleError, TttError, cause_of, collect_warnings
from ..errors.messages import with_message_context
from ..programs.script.words import ScriptError, StepError
from ..programs.tapes.plan import Plan
from ..programs.tapes.render import render_plan
from ..programs.tapes.steps import EndOfCommand
from .messages import tell
from .writing import summary_lines


class Outcome(NamedTuple):
    messages: list[str]
    has_failed: bool
    cases: Sequence[str] = ()
    """For the report."""


class TapeJobs(NamedTuple):
    quiet: bool

    def run_all(self, plans: Sequence[Plan], jobs: int, report: Path | None) -> int:
        """Give the number of tapes that failed."""
        failed, cases = 0, list[str]()
        with self._progress(plans) as advance:
            if min(jobs, len(plans)) > 1:
                outcomes = self._side_by_side(plans, min(jobs, len(plans)), advance)
            else:
                outcomes = (self.run(plan, lambda: advance(1)) for plan in plans)
            with closing(outcomes):
                for outcome in outcomes:
                    failed += outcome.has_failed
                    cases += outcome.cases
                    for message in outcome.messages:
                        tell(message)
        if report:
            from ..testing.html_report import write_report

            write_report(cases, report)
            if cases:
                tell(f"The report is in {report}.")
        return failed

    def run(self, plan: Plan, on_command: Callable[[], None] = lambda: None) -> Outcome:
        name = plan.tape.name
        with exiting_on_signals(), collect_warnings() as warnings:
            try:
                files = render_plan(plan, on_command)
                lines = summary_lines(files, (), plan.request.verify)
                lines = lines or [f"{name}: no file is written"]
                outcome = Outcome([] if self.quiet else lines, False)
            except (TttError, OSError) as error:
                has_place = isinstance(error, ScriptError | StepError)
                cause = cause_of(error) if has_place else f"{name}: {cause_of(error)}"
                outcome = Outcome([f"Error: {cause}"], True, _cases(name, error))
        said = dict.fromkeys(f"Warning: {warning}" for warning in warnings)
        return outcome._replace(messages=[*said, *outcome.messages])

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
                    executor.submit(with_message_context(self.run), plan): plan
                    for plan in islice(waiting, jobs - len(running))
                }:
                    for future in wait(running, return_when=FIRST_COMPLETED).done:
                        advance(_commands(running.pop(future)))
                        yield future.result()
            finally:
                for worker in active_children() if running else ():
                    worker.terminate()  # on which it stops its shell, and writes nothing

    @contextmanager
    def _progress(self, plans: Sequence[Plan]) -> Iterator[Callable[[int], None]]:
        if self.quiet or any(plan.running.live for plan in plans) or not sys.stderr.isatty():
            yield lambda _: None
        else:
            from .progress import progress_bar

            with progress_bar("Commands", sum(map(_commands, plans))) as advance:
                yield advance


def _cases(name: str, error: Exception) -> Sequence[str]:
    """A tape that could not run is in the report too, or that would seem to have passed."""
    from ..testing.golden_file import Failure
    from ..testing.html_report import case_of, case_of_error, with_source

    if isinstance(error, StaleError):
        return [with_source(case, name) for case in error.cases]
    if isinstance(error, CaptureError):
        return [case_of_error(name, error)]
    return [case_of(Failure(name, cause_of(error)))]


def _commands(plan: Plan) -> int:
    return sum(isinstance(step, EndOfCommand) for step in plan.tape.steps)
