"""The pytest plugin. Every pytest run loads it, so it imports nothing that pytest has not."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import pytest

from .run_tracker import GoldenTracker, relative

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


def pytest_assertrepr_compare(op: str, left: object, right: object) -> list[str] | None:
    """Show the screen when `assert "text" in frame` fails."""
    frames = sys.modules.get(f"{__package__.partition('.')[0]}.frames.frame")
    if not (frames and op in ("in", "not in") and isinstance(right, frames.Frame)):
        return None
    screen = "\n".join(right.lines).rstrip("\n").split("\n")
    return [f"{left!r} {op} {right!r}", "The frame shows:", *(f"|{line}" for line in screen)]


@pytest.fixture
def golden_frames(request: pytest.FixtureRequest) -> Callable[..., None]:
    """Compare frames with this test's golden, a file of the frames that are known to be right.

    `golden_frames(frames, name=None, *, ignore=(), ignore_regions=())`. `ignore` is any of
    "timing", "style" and "cursor", and each region is (x, y, columns, rows).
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
    ) -> None:
        __tracebackhide__ = True
        path = golden_path(request.node, name)
        if path in used:
            pytest.fail(f'this test has used {path.name} already; give each call its own name="…"')
        used.add(path)
        tracker.entries["used"].append(str(path))

        shown = relative(path, Path.cwd())
        ignored: Any = {"ignore": ignore, "ignore_regions": ignore_regions}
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
