"""How two files that hold screens of text differ, in the words of a failed golden."""

from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path

from ...framefile.writer import FrameFile
from ...frames.frame import Frame
from ...frames.sampler import padded
from ...frames.text import cells, fitted
from ...sources.cast import read_cast
from ...testing.failure_message import Failure
from ...testing.golden_file import difference
from ...testing.ignoring import AnyPatterns
from ...testing.masked_golden import masked_golden
from ...timeline.masks import masks_in_force

_TRANSCRIPT_RULE = "─" * 80


def screen_difference(old: Path, new: Path, format: str) -> Failure | str | None:
    """None if their screens are equal."""
    before, after = (list(SCREEN_READERS[format](path)) for path in (old, new))
    if format == "txt":  # which does not say how large its screen is
        both = padded(before + after)
        before, after = both[: len(before)], both[len(before) :]
    return frames_difference(FrameFile.of(before), FrameFile.of(after), str(old))


def frames_difference(
    old: FrameFile, new: FrameFile, name: str, ignore_text: AnyPatterns = ()
) -> Failure | str | None:
    """None if a golden test would pass."""
    masked = masked_golden(old, new, masks_in_force())
    failure = difference(masked, new, name, ignore_text)
    return failure or (None if masked is old else "it holds text that is masked now")


def _text_screens(path: Path) -> list[Frame]:
    """The one screen of a still, or those of a tape's transcript, which a rule separates."""
    lines = path.read_text("utf-8", "replace").splitlines() or [""]
    screens = [[*rows] for is_rule, rows in groupby(lines, _TRANSCRIPT_RULE.__eq__) if not is_rule]
    frames = []
    for screen in screens or [lines]:
        rows = [cells(line) for line in screen]
        columns = max(1, *map(len, rows))
        frames.append(Frame(tuple([fitted(row, columns) for row in rows]), duration_ms=0))
    return frames


SCREEN_READERS: dict[str, Callable[[Path], Iterable[Frame]]] = {
    "cast": lambda path: read_cast(path, idle=float("inf")),
    "txt": _text_screens,
}
