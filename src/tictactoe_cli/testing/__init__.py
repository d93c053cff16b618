"""Golden tests for animations: their text, colours and timing.

pytest loads this module on every run, so it imports nothing of ours until it is called.
"""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ..frames.frame import Frame

__all__ = ["assert_frames"]


def assert_frames(frames: Iterable[Frame], path: str | PathLike[str], update: bool = False) -> None:
    """Raise an `AssertionError` that explains the difference unless `path` holds `frames`.

    With `update`, write them there instead. A damaged golden, and a stream that is empty or
    endless, are a `FrameError`.
    """
    __tracebackhide__ = True
    from .golden_file import check_golden, update_golden

    if update:
        update_golden(frames, Path(path))
    elif failure := check_golden(frames, Path(path), "pass update=True"):
        raise AssertionError(failure.message)
