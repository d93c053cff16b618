"""The pytest plugin. Every pytest run loads it, so it imports nothing that pytest has not."""

from __future__ import annotations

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
        help="Write the goldens of the tests that run, in place of comparing with them.",
    )
    group.addoption(
        "--frames-report",
        metavar="PATH",
        help="Write an HTML page that plays each failed golden beside the actual frames.",
    )


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(GoldenTracker(config), _TRACKER)


@pytest.fixture
def golden_frames(request: pytest.FixtureRequest) -> Callable[..., None]:
    """Compare frames with this test's golden: `golden_frames(frames, name=None)`."""
    from ..errors import TttError
    from .golden_file import Failure, check_golden, update_golden
    from .golden_paths import golden_path

    tracker: Any = request.config.pluginmanager.get_plugin(_TRACKER)
    used: set[Path] = set()

    def check(frames: Iterable[Any], name: str | None = None) -> None:
        __tracebackhide__ = True
        path = golden_path(request.node, name)
        if path in used:
            pytest.fail(f'this test has used {path.name} already; give each call its own name="…"')
        used.add(path)
        tracker.entries["used"].append(str(path))

        shown = relative(path, Path.cwd())
        try:
            if request.config.getoption("update_frames"):
                tracker.entries[update_golden(frames, shown)].append(str(path))
            elif failure := check_golden(frames, shown, "run pytest --update-frames"):
                tracker.add_failure(failure)
                raise AssertionError(failure.message)
        except TttError as error:
            tracker.add_failure(Failure(str(shown), str(error)))
            # The message names the cause; our own call stack would only bury it.
            raise error.with_traceback(None) from None

    return check
