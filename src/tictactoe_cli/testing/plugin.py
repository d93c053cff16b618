"""The pytest plugin. Every pytest run loads it, so it imports nothing that pytest has not."""

from __future__ import annotations

import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import pytest

from . import program_watchers
from .run_tracker import GoldenTracker, capture_errors, relative

if TYPE_CHECKING:
    from ..errors import CaptureError
    from ..frames.frame import Frame
    from .watched_program import ReportMasks, WatchedProgram

_TRACKER = "golden_frames_tracker"
_NOTHING = "(It is blank, or hidden.)"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("golden_frames", "golden frames")
    group.addoption(
        "--update-frames",
        action="store_true",
        help="Write the golden files of the tests that run, instead of comparing with them.",
    )
    group.addoption(
        "--frames-report",
        metavar="PATH",
        help="Write an HTML page that shows the frames of each test that failed.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(tracker := GoldenTracker(config), _TRACKER)
    config.pluginmanager.register(watcher := ProgramWatcher(tracker))
    program_watchers.append(watcher.add)
    config.add_cleanup(lambda: program_watchers.remove(watcher.add))


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    """Show the screen when `assert "text" in frame` fails."""
    frames = sys.modules.get(f"{__package__.partition('.')[0]}.frames.frame")
    if not (frames and op in ("in", "not in") and isinstance(right, frames.Frame)):
        return None
    from ..timeline.masks import masked_frames

    (shown,) = masked_frames([cast("Frame", right)])
    heading = "The frame shows:" if shown is right else "The frame shows, with its masks:"
    screen = "\n".join(shown.lines).rstrip("\n").split("\n")
    return [f"{left!r} {op} {right!r}", heading, *(f"|{line}" for line in screen)]


class ProgramWatcher:
    """Adds the programs of a test to its failure, and masks each report before others get it.

    A program is known while it runs, in its test, and for as long as a fixture that ran it.
    """

    def __init__(self, tracker: GoldenTracker) -> None:
        self._tracker = tracker
        self._programs: list[WatchedProgram] = []
        self._of_fixtures: dict[object, list[WatchedProgram]] = {}
        self._earlier_pieces: set[str] = set()
        self._shown: set[tuple[str, str]] = set()
        """The programs' names and screens that a failure of this test has shown."""

    def add(self, program: WatchedProgram) -> None:
        self._programs.append(program)

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._of_fixtures[session] = [*self._programs]

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: object) -> Iterator[None]:
        count = len(self._programs)
        yield
        if new := self._programs[count:]:
            self._of_fixtures[fixturedef] = new

    def pytest_fixture_post_finalizer(self, fixturedef: object) -> None:
        self._of_fixtures.pop(fixturedef, None)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: Any) -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.failed and (self._programs or self._tracker.writes_report):
            errors = capture_errors(call.excinfo and call.excinfo.value)
            cause = call.excinfo.exconly() if call.excinfo else str(report.longrepr)
            has_programs = self._show_programs(item, report, cause, errors)
            if errors and not (has_programs and errors[0].frames):  # as from `capture`
                self._tracker.add_error(item.nodeid, errors[0])

    def _show_programs(
        self, test: pytest.Item, report: Any, cause: str, errors: list[CaptureError]
    ) -> bool:
        """Each screen is shown once: `errors` may have it, or an earlier phase of the test."""
        from ..errors import TttError

        masks, shown = self._masks(), []
        for program in self._programs_of(test):
            if program.failure:
                with suppress(TttError):  # a mask takes too long, so nothing can be shown
                    shown.append(program.failure(masks.masks if masks else ()))
        for number, each in enumerate(shown, 1):
            name = each.cause + (f", program {number} of {len(shown)}" if shown[1:] else "")
            if (name, each.screen) not in self._shown:
                self._shown.add((name, each.screen))
                if not any(error.screen == each.screen for error in errors):
                    _add_section(report, f"Last screen of {name}", each.screen or _NOTHING)
                each.cause, each.screen = masks.masked(cause) if masks else cause, ""
                self._tracker.add_error(f"{test.nodeid}: {name}", each)
        return bool(shown)

    def _programs_of(self, test: pytest.Item) -> list[WatchedProgram]:
        """All but those of fixtures that it does not use, and those that ended before any test."""
        used = getattr(test, "fixturenames", ())
        others = [
            program
            for owner, programs in self._of_fixtures.items()
            for program in programs
            if not (owner.argname in used if hasattr(owner, "argname") else program.is_running)
        ]
        return [program for program in self._programs if program not in others]

    def pytest_runtest_logfinish(self) -> None:
        self._shown.clear()
        for program in self._unneeded():
            program.failure = None  # and with it the frames. Its masks hold for the test's warnings

    def _unneeded(self) -> list[WatchedProgram]:
        kept = [program for programs in self._of_fixtures.values() for program in programs]
        return [each for each in self._programs if not (each.is_running or each in kept)]

    def pytest_runtest_logstart(self) -> None:
        for program in self._unneeded():
            self._programs.remove(program)
            self._earlier_pieces |= program.lasting_pieces()

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_logreport(self, report: Any) -> Iterator[None]:
        if masks := self._masks():
            masks.apply_to(report)
        yield

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_collectreport(self, report: Any) -> Iterator[None]:
        yield from self.pytest_runtest_logreport(report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_warning_recorded(self, warning_message: Any) -> None:
        text = str(warning_message.message)
        if (masks := self._masks()) and (masked := masks.masked(text)) != text:
            warning_message.message = masked

    def _masks(self) -> ReportMasks | None:
        if not (self._earlier_pieces or any(program.masks for program in self._programs)):
            return None
        from .watched_program import ReportMasks

        return ReportMasks(self._programs, self._earlier_pieces)


def _add_section(report: Any, title: str, text: str) -> None:
    """A part of the failure is also in JUnit's XML, and shows whatever `--show-capture` says."""
    if hasattr(report.longrepr, "addsection"):
        report.longrepr.addsection(title, text)
    else:
        report.sections.append((title, text))


@pytest.fixture
def golden_frames(request: pytest.FixtureRequest) -> Callable[..., None]:
    """Compare frames with this test's golden, a file of the frames that are known to be right.

    `golden_frames(frames, name=None, *, ignore=(), ignore_regions=(), ignore_text=())`. `ignore` is
    any of "timing", "style" and "cursor", each region is (x, y, columns, rows), and `ignore_text`
    is a regular expression or several.
    """
    from ..errors import TttError
    from .golden_file import check_golden, update_golden
    from .golden_paths import golden_path

    tracker: Any = request.config.pluginmanager.get_plugin(_TRACKER)
    used: set[Path] = set()

    def check(
        frames: Iterable[Any],
        name: str | None = None,
        *,
        ignore: Iterable[str] = (),
        ignore_regions: Iterable[tuple[int, int, int, int]] = (),
        ignore_text: Any = (),
    ) -> None:
        __tracebackhide__ = True
        path = golden_path(request.node, name)
        if path in used:
            pytest.fail(f'this test has used {path.name} already; give each call its own name="…"')
        used.add(path)
        tracker.entries["used"].append(str(path))

        shown = relative(path, Path.cwd())
        ignored: Any = {"ignore": ignore, "ignore_regions": ignore_regions}
        ignored["ignore_text"] = ignore_text
        remedy = "run pytest --update-frames"
        try:
            if request.config.getoption("update_frames"):
                tracker.entries[update_golden(frames, shown, **ignored)].append(str(path))
            elif failure := check_golden(frames, shown, remedy, suggests_ignoring=True, **ignored):
                tracker.add_failure(failure)
                raise AssertionError(failure.message)
        except TttError as error:
            tracker.add_error(str(shown), error)
            # The message names the cause; our own call stack would only bury it.
            raise error.with_traceback(None) from None

    return check
