"""Golden tests for animations: their text, colours and timing.

pytest loads this module on every run, so it imports nothing of ours until it is called.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    import re

    from ..frames.frame import Frame
    from .watched_program import WatchedProgram

__all__ = ["assert_frames"]

program_watchers: list[Callable[[WatchedProgram], None]] = []
"""Not for users. While pytest runs, our plugin is here, to be told of each program of `drive`."""


def assert_frames(
    frames: Iterable[Frame],
    path: str | PathLike[str],
    update: bool = False,
    *,
    ignore: Iterable[Literal["timing", "style", "cursor"]] = (),
    ignore_regions: Iterable[tuple[int, int, int, int]] = (),
    ignore_text: str | re.Pattern[str] | Iterable[str | re.Pattern[str]] = (),
) -> None:
    """Raise an `AssertionError` that explains the difference unless `path` holds `frames`.

    With `update`, write them there instead. `ignore` names what may differ, and `ignore_regions`
    lists rectangles, each (x, y, columns, rows), in which anything may. `ignore_text` is a regular
    expression, or several, for text that may differ. A damaged golden, and a stream that is empty
    or endless, are a `FrameError`.
    """
    __tracebackhide__ = True
    from ..errors import OptionError
    from .golden_file import check_golden, update_golden

    # What was meant for `ignore` would turn the check off, and replace the golden.
    if isinstance(update, set | frozenset | list | tuple):
        raise OptionError(f"update is True or False, not {update!r}", option="update")
    ignored: Any = {"ignore": ignore, "ignore_regions": ignore_regions, "ignore_text": ignore_text}
    remedy = "pass update=True"
    if update:
        update_golden(frames, Path(path), **ignored)
    elif failure := check_golden(frames, Path(path), remedy, suggests_ignoring=True, **ignored):
        raise AssertionError(failure.message)
