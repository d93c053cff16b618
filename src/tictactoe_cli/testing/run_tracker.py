"""Tracks one pytest run: which goldens were used, written or failed, and which are unused.

Every run loads this, so it imports and does next to nothing unless there are goldens.
"""

from __future__ import annotations

import os
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import pytest

if TYPE_CHECKING:
    from ..errors import CaptureError
    from .failure_message import Failure

_WORKER_OUTPUT = "golden_frames"
_MAX_CAUSES = 10


class Inventory(NamedTuple):
    """The tests and goldens of a run that deselected nothing. Only such a run lists unused ones."""

    tests: int
    goldens: dict[str, str]
    """The files on disk, each with the id of the test that it is named after, or ""."""


class GoldenTracker:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._report = _report_path(config)
        self.entries: defaultdict[str, list[str]] = defaultdict(list)
        """Paths under "used", "created", "updated" and "unchanged"; the report's "cases"."""
        self._inventory: Inventory | None = None
        self._collected = 0
        self._finished: set[str] = set()
        self._not_passed: set[str] = set()
        self._report_line = ""
        self._reported: BaseException | None = None

    @property
    def writes_report(self) -> bool:
        return bool(self._report)

    def add_failure(self, failure: Failure) -> None:
        if self._report:
            from .html_report import case_of

            self.entries["cases"].append(case_of(failure))

    def add_error(self, name: str, error: BaseException) -> None:
        """An error of ours, with the frames that the program showed before it, if it has them."""
        if self._report and error is not self._reported:
            from .html_report import case_of_error

            self._reported = error
            self.entries["cases"].append(case_of_error(name, error))

    def pytest_itemcollected(self) -> None:
        self._collected += 1

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        config = self._config
        is_partial = (
            len(session.items) < self._collected
            or config.getoption("lf", False)
            or any("::" in str(argument) for argument in config.args)
        )
        if not is_partial:
            with suppress(OSError):
                self._inventory = _inventory(config, session.items)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        if self._inventory or not self._collected:  # pytest-xdist's controller collects nothing
            if not report.passed:
                self._not_passed.add(report.nodeid)
            if not report.passed or report.when == "call":
                self._finished.add(report.nodeid)

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        """Merge what a worker of pytest-xdist has tracked."""
        if output := getattr(node, "workeroutput", {}).pop(_WORKER_OUTPUT, None):
            entries, inventory = output
            for heading, more in entries.items():
                self.entries[heading] += more
            self._inventory = inventory and Inventory(*inventory)
        else:  # it crashed, so nobody knows which goldens it used
            self.entries["crashed"].append(str(node))

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if (output := getattr(self._config, "workeroutput", None)) is not None:
            output[_WORKER_OUTPUT] = dict(self.entries), self._inventory and tuple(self._inventory)
        elif self._report and not self._config.getoption("collectonly"):
            from ..errors import TttError
            from .html_report import write_report

            try:
                write_report(sorted(set(self.entries["cases"])), self._report)
                self._report_line = f"Report: {self._shown(self._report)}"
            except TttError as error:
                self._report_line = f"Error: {error}"
                session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        lines = [
            f"{heading.capitalize()}: {self._shown(path)}"
            for heading in ("created", "updated")
            for path in sorted(set(self.entries[heading]))
        ]
        if unused := self._unused():
            lines.append("Unused goldens, which can be deleted:")
            lines += [f"  {self._shown(path)}" for path in unused]
        if self._report_line:
            lines.append(self._report_line)
        if lines:
            terminalreporter.section("golden frames")
            terminalreporter.line("\n".join(lines))

    def _unused(self) -> list[str]:
        """The goldens that no test used. A test that did not pass may not have reached its own."""
        if (
            not self._inventory
            or len(self._finished) < self._inventory.tests
            or self.entries["crashed"]
        ):
            return []
        used = set(self.entries["used"])
        goldens = self._inventory.goldens.items()
        return sorted(
            path for path, test in goldens if not (path in used or test in self._not_passed)
        )

    def _shown(self, path: str | Path) -> str:
        from ..frames.text import printable

        return printable(str(relative(Path(path), self._config.invocation_params.dir)))


def capture_errors(error: BaseException | None, depth: int = 0) -> list[CaptureError]:
    """Those that `error` is, was raised from, or holds as a group."""
    from ..errors import CaptureError

    if error is None or depth > _MAX_CAUSES:
        return []
    if isinstance(error, CaptureError):
        return [error]
    members = error.exceptions if isinstance(error, BaseExceptionGroup) else ()
    return [found for e in (*members, error.__cause__) for found in capture_errors(e, depth + 1)]


def module_of(test: pytest.Item) -> Path:
    """The file that holds `test`. Before pytest 7 an item has only `fspath`."""
    return Path(getattr(test, "path", None) or test.fspath)


def relative(path: Path, folder: Path) -> Path:
    return path.relative_to(folder) if path.is_relative_to(folder) else path


def _report_path(config: pytest.Config) -> Path | None:
    if (given := config.getoption("frames_report")) is None:
        return None
    from ..errors import TttError
    from .html_report import check_report_path

    path: Path = config.invocation_params.dir / os.path.expanduser(given)  # noqa: PTH111 (never raises)
    try:
        check_report_path(path)
    except TttError as error:
        raise pytest.UsageError(str(error)) from None
    return path


def _inventory(config: pytest.Config, tests: list[pytest.Item]) -> Inventory | None:
    modules = set(map(module_of, tests))
    folders = {folder for folder in {m.parent for m in modules} if (folder / "golden").is_dir()}
    if not folders:
        return None
    from .golden_paths import orphaned_goldens, stored_goldens

    # A folder of that name may well be another tool's.
    folders = {folder for folder in folders if any(folder.glob("golden/*/*.frames"))}
    goldens = stored_goldens(test for test in tests if module_of(test).parent in folders)
    asked_for = [(config.invocation_params.dir / argument).resolve() for argument in config.args]
    for folder in folders:
        if any(map(folder.resolve().is_relative_to, asked_for)):
            goldens |= dict.fromkeys(orphaned_goldens(folder, config.getini("python_files")), "")
    return Inventory(len({test.nodeid for test in tests}), goldens)
