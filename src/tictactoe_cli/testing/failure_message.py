"""The message of a failed golden: how two `.frames` files differ, in one screen of text."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import NamedTuple, get_args

from ..errors.wording import counted, how_it_failed, listed
from ..framefile.writer import FrameFile, StoredFrame
from ..frames.changes import blank_rows
from ..frames.text import shortened
from .cell_diff import excerpt
from .compare import Comparison, Difference, Pairing, Picture, moved_rows
from .text_changes import text_changes

_ASPECTS = [name for name in get_args(Difference) if name not in ("inserted", "removed")]
_TEXT = {"text", "scrolled text"}
_BRIEF_LINES, _MAX_LINES = 7, 30


class Media(NamedTuple):
    """A picture as it is on disk and as it would now be, for the report."""

    title: str
    media_type: str
    old: bytes | None
    """None if it may show a secret."""
    new: bytes
    changed: tuple[float, ...] = ()
    """The left, top, width and height of what differs, as shares of the picture."""


class Failure(NamedTuple):
    name: str
    message: str
    comparison: Comparison | None = None
    """None where there was nothing to compare, as with a damaged golden."""
    media: Sequence[Media] = ()


def explain(comparison: Comparison) -> str:
    """A headline, the first difference in detail, and the extent of the rest."""
    steps = list(dropwhile(lambda step: not step.changes, comparison.steps))
    i, j, changes = steps[0]
    if i is None or j is None:
        detailed = list(takewhile(lambda step: step.changes == changes, steps))
        details = list(_extra_frames(comparison, detailed))
    else:
        detailed = steps[:1]
        details = list(_changed_frame(comparison, steps[0], "First difference"))
    others = [step for step in steps[len(detailed) :] if step.changes]

    # A change of motion may first show in one cell's colour. Its cause is plainer in the text.
    text_change = next((step for step in others if _TEXT.intersection(step.changes)), None)
    if text_change and _TEXT.isdisjoint(changes) and len(details) <= _BRIEF_LINES:
        details += ["", *_changed_frame(comparison, text_change, "First in text")]
    start = [_headline(detailed + others), *_endings(comparison), ""]
    end = ["", *_remainder(comparison, others)]
    return "\n".join([*start, *details[: _MAX_LINES - len(start) - len(end)], *end])


def _headline(differing: Sequence[Pairing]) -> str:
    tally = Counter(change for step in differing for change in step.changes)
    changed = len(differing) - tally["inserted"] - tally["removed"]
    aspects = listed([aspect for aspect in _ASPECTS if tally[aspect]])
    parts = [f"{aspects} changed in {counted(changed, 'frame')}"] if changed else []
    extras: tuple[Difference, ...] = ("inserted", "removed")
    parts += [f"{counted(tally[kind], 'frame')} {kind}" for kind in extras if tally[kind]]
    return "; ".join(parts)


def _endings(comparison: Comparison) -> Iterator[str]:
    """A crash is said first, wherever it is: it is the likely cause of all other differences."""
    old, new = (
        listed([how_it_failed(frame.exit_status) for frame in side.stored if frame.exit_status])
        for side in (comparison.expected, comparison.actual)
    )
    if old != new:
        yield f"The program {new or 'did not fail'}. In the golden, it {old or 'did not fail'}."


def told_changes(comparison: Comparison, step: Pairing) -> list[str]:
    if step.expected is None or step.actual is None or _TEXT.isdisjoint(step.changes):
        return []
    old, new = comparison.expected.stored[step.expected], comparison.actual.stored[step.actual]
    is_tape = comparison.expected.outputs is not None
    return text_changes(old, new, comparison.size[0], is_tape=is_tape)


def _where(comparison: Comparison, step: Pairing) -> str:
    """The place in a tape that a frame is from, or else its time."""
    if step.actual is not None and (origin := comparison.actual.stored[step.actual].origin):
        return origin
    side = comparison.actual if step.expected is None else comparison.expected
    index = (step.actual or 0) if step.expected is None else step.expected
    return _time_and_marker(side, index, is_timed=not comparison.actual.stored[-1].origin)


def _changed_frame(comparison: Comparison, step: Pairing, title: str) -> Iterator[str]:
    expected, actual = comparison.expected, comparison.actual
    i, j, changes = step
    assert i is not None
    assert j is not None
    old, new = expected.stored[i], actual.stored[j]
    yield f"{title}: frame {i + 1:,}, {_where(comparison, step)}: {listed(changes)} changed"
    if "size" in changes:
        yield "  size: expected {}x{}, actual {}x{}".format(*expected.size, *actual.size)
    if "timing" in changes:
        yield f"  duration: expected {old.duration_ms} ms, actual {new.duration_ms} ms"
    if "marker" in changes:
        yield f"  marker: expected {_quoted(old.marker)}, actual {_quoted(new.marker)}"
    yield from (f"  {sentence}" for sentence in told_changes(comparison, step))
    before, after = comparison.pictures(old, new)
    if "cursor" in changes:
        yield f"  cursor: expected {_cursor_place(before)}; actual {_cursor_place(after)}"
    rows = list(before.rows)
    if pairs := moved_rows(old, new):  # then only the rows that both sides have are shown
        sources = {j: i for i, j in pairs if i is not None}
        rows = [rows[sources[y]] if y in sources else row for y, row in enumerate(after.rows)]
    yield from excerpt(rows, after.rows, ("expected", "actual"))


def _extra_frames(comparison: Comparison, run: Sequence[Pairing]) -> Iterator[str]:
    """Frames that only one side has. The first is shown against the frame before it."""
    (kind,) = run[0].changes
    side = comparison.actual if kind == "inserted" else comparison.expected
    index = run[0].actual or run[0].expected or 0
    duration_ms = sum(frame.duration_ms for frame in side.stored[index : index + len(run)])
    yield (
        f"First difference: frame {index + 1:,}, {_where(comparison, run[0])}: "
        f"{counted(len(run), 'frame')} {kind}, lasting {duration_ms} ms"
    )
    before = comparison.rows(side.stored[index - 1]) if index else blank_rows(comparison.size)
    rows = list(excerpt(before, comparison.rows(side.stored[index]), ("before it", kind)))
    yield from rows or ["  it repeats the picture before it" if index else "  it is blank"]


def _remainder(comparison: Comparison, others: Sequence[Pairing]) -> Iterator[str]:
    if not others:
        yield "No other frame differs."
    else:
        old, new = _latest_markers(comparison.expected), _latest_markers(comparison.actual)
        latest = (old[i or 0] if j is None else new[j] for i, j, _ in others)
        markers = list(filter(None, latest))
        verb = "differs" if len(others) == 1 else "differ"
        yield f"{counted(len(others), 'other frame')} {verb}{_marker_range(markers, len(others))}."
    expected, actual = _length(comparison.expected), _length(comparison.actual)
    if expected != actual:
        yield f"Length: expected {expected}, actual {actual}."


def _marker_range(markers: Sequence[str], frames: int) -> str:
    if not markers:
        return ""
    if len(markers) < frames:  # the first of them come before any marker
        return f", up to {_quoted(markers[-1])}"
    if len(set(markers)) == 1:
        return f", in {_quoted(markers[0])}"
    return f", from {_quoted(markers[0])} to {_quoted(markers[-1])}"


def _latest_markers(file: FrameFile) -> list[str | None]:
    latest = None
    return [latest := frame.marker or latest for frame in file.stored]


def _time_and_marker(file: FrameFile, index: int, *, is_timed: bool) -> str:
    parts = [f"at {_seconds(file.stored[:index])}"] if is_timed else []
    if marker := _latest_markers(file)[index]:
        parts.append(f"{'marker' if file.stored[index].marker else 'after'} {_quoted(marker)}")
    return ", ".join(parts) or "in the golden"


def _length(file: FrameFile) -> str:
    return f"{counted(len(file.stored), 'frame')} in {_seconds(file.stored)}"


def _seconds(stored: Iterable[StoredFrame]) -> str:
    return f"{sum(frame.duration_ms for frame in stored) / 1000:.3f}".removesuffix("0") + " s"


def _quoted(marker: str | None) -> str:
    return "none" if marker is None else f'"{shortened(marker, 60)}"'


def _cursor_place(picture: Picture) -> str:
    return (
        f"row {picture.cursor[1] + 1}, column {picture.cursor[0] + 1}" if picture.cursor else "none"
    )
