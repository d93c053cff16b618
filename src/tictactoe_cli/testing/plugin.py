"""The pytest plugin. Every pytest run loads it, so it imports nothing that pytest has not."""

from __future__ import annotations

from typing import TYPE_CHECKING

import pytest

from .tracker import Ledger

if TYPE_CHECKING:
    from .fixture import GoldenFrames

_LEDGER = "golden_frames_ledger"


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
    config.pluginmanager.register(Ledger(config), _LEDGER)


@pytest.fixture
def golden_frames(request: pytest.FixtureRequest) -> GoldenFrames:
    """Compare frames with this test's golden: `golden_frames(frames, name=None)`."""
    from .fixture import GoldenFrames

    ledger = request.config.pluginmanager.get_plugin(_LEDGER)
    assert isinstance(ledger, Ledger)
    return GoldenFrames(request.node, ledger)
