"""What the `golden_frames` fixture gives a test."""

from collections.abc import Iterable
from pathlib import Path

import pytest

from ..errors import TttError
from ..framefile.writer import FrameFile
from ..frames.frame import Frame
from .golden_file import Failure, check_golden, update_golden
from .golden_paths import golden_path
from .tracker import Ledger, relative


class GoldenFrames:
    def __init__(self, test: pytest.Item, ledger: Ledger) -> None:
        self._test = test
        self._ledger = ledger
        self._used: set[Path] = set()

    def __call__(self, frames: Iterable[Frame], name: str | None = None) -> None:
        __tracebackhide__ = True
        path = golden_path(self._test, name)
        if path in self._used:
            pytest.fail(
                f'this test has used {path.name} already; give each call its own name="..."'
            )
        self._used.add(path)
        self._ledger.entries["used"].append(str(path))

        shown = relative(path, Path.cwd())
        try:
            actual = FrameFile.of(frames)
            if self._test.config.getoption("update_frames"):
                self._ledger.entries[update_golden(actual, shown)].append(str(path))
                return
            failure = check_golden(actual, shown, "run pytest --update-frames")
        except TttError as error:
            self._keep_for_report(Failure(str(shown), str(error)))
            # The message names the cause; our own call stack would only bury it.
            raise error.with_traceback(None) from None
        if failure:
            self._keep_for_report(failure)
            raise AssertionError(failure.message)

    def _keep_for_report(self, failure: Failure) -> None:
        if self._ledger.report:
            from .html_report import case_of

            self._ledger.entries["cases"].append(case_of(failure))
