"""The pytest plugin. Every pytest run loads it, so it imports nothing that pytest has not."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import pytest

from . import report_maskers
from .run_tracker import GoldenTracker, relative

if TYPE_CHECKING:
    from ..frames.frame import Frame
    from .masked_program import MaskedProgram, ReportMasks

_TRACKER = "golden_frames_tracker"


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
    config.pluginmanager.register(GoldenTracker(config), _TRACKER)
    config.pluginmanager.register(masker := ReportMasker())
    report_maskers.append(masker.add)
    config.add_cleanup(lambda: report_maskers.remove(masker.add))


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


class ReportMasker:
    """Masks each report before any other plugin prints it, writes it or sends it on.

    A program's masks hold while it runs, in its test, and for as long as a fixture that ran it.
    """

    def __init__(self) -> None:
        self._programs: list[MaskedProgram] = []
        self._of_fixtures: dict[object, list[MaskedProgram]] = {}
        self._earlier_pieces: set[str] = set()

    def add(self, program: MaskedProgram) -> None:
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

    def pytest_runtest_logstart(self) -> None:
        kept = [program for programs in self._of_fixtures.values() for program in programs]
        for program in [each for each in self._programs if not (each.is_running or each in kept)]:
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
        if not (self._programs or self._earlier_pieces):
            return None
        from .masked_program import ReportMasks

        return ReportMasks(self._programs, self._earlier_pieces)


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
