"""What a failed golden advises, where the cause may be a run that varies and not a change."""

from collections.abc import Callable, Iterator

from ..errors.messages import for_caller, option_name
from ..frames.changes import changed_cells, changed_spans
from ..frames.region import Region
from .actual_frames import Notes
from .compare import Comparison
from .ignoring import Ignored

_TIMING = Ignored(frozenset({"timing"}))
_CURSOR = Ignored(frozenset({"cursor"}))


def what_to_ignore(
    comparison: Comparison, ignored: Ignored, passes: Callable[[Ignored], bool]
) -> str | None:
    """Names `ignore` or `ignore_regions` if a little more of them is known to be enough."""
    for cause, more in _suspects(comparison):
        for extra in dict.fromkeys([more, more.also(_TIMING)]):
            if (wider := ignored.also(extra)) != ignored and passes(wider):
                return f"{cause} pass\n{_keywords(wider)}."
    return None


def about_the_clock(comparison: Comparison, notes: Notes) -> str | None:
    """The real clock is named only where it can be the cause: not for a marked screen's text."""
    changes = {change for step in comparison.steps for change in step.changes}
    only_marked = all(frame.marker is not None for frame in comparison.actual.stored)
    clip = for_caller(command="--clip markers", python='clip(frames, "markers")')
    marked = f"compare only the screens that you mark, with {clip}"
    if "mixed" in notes.clocks:
        return (
            "This program could not stay on the virtual clock, so some of its time ran at real\n"
            "speed, and its frames can differ from run to run."
        ) + ("" if only_marked else f" To avoid that,\n{marked}.")
    is_a_matter_of_time = "timing" in changes or (
        changes & {"inserted", "removed"} and not only_marked
    )
    if "real" in notes.clocks and is_a_matter_of_time:
        return (
            "This program ran on the real clock, so its frames differ from run to run. Either\n"
            f"{marked},\n"
            f"or pass {option_name('real_time', False)}. The program then sees a fixed date and "
            "seeded random\nnumbers, so give it only data that you can throw away."
        )
    return None


def _suspects(comparison: Comparison) -> Iterator[tuple[str, Ignored]]:
    yield "Only the timing differs. If that does not matter in this test,", _TIMING
    sides = comparison.expected, comparison.actual
    old, new = ({tuple([line.text for line in f.lines]) for f in side.stored} for side in sides)
    if old == new:
        yield "Only the cursor differs. If that does not matter in this test,", _CURSOR
    if cell := _first_lone_cell(comparison):
        place = f"row {cell.y + 1}, column {cell.x + 1}"
        yield f"Only one cell differs, at {place}. If it blinks,", Ignored(regions=(cell,))


def _first_lone_cell(comparison: Comparison) -> Region | None:
    """The first difference, if it is one cell. One letter or digit for another is no blinking."""
    expected, actual = comparison.expected.stored, comparison.actual.stored
    i, j, _ = next(
        (step for step in comparison.steps if set(step.changes) - {"timing"}), comparison.steps[0]
    )
    if i is not None and j is not None:
        frames = expected[i], actual[j]
    else:  # a frame that one side lacks is held against its neighbour
        side, index = (actual, j or 0) if i is None else (expected, i)
        frames = side[index], side[index - 1 if index else min(1, len(side) - 1)]
    old, new = map(comparison.rows, frames)
    for y, columns in changed_cells(old, new):
        start, end = changed_spans(new[y], columns[:1])[0]
        was, now = old[y][start].char, new[y][start].char
        is_retyped = was != now and was.isalnum() and now.isalnum()
        return None if is_retyped or columns[-1] >= end else Region(start, y, end - start, 1)
    return None


def _keywords(ignored: Ignored) -> str:
    names = ", ".join(f'"{name}"' for name in sorted(ignored.aspects))
    keywords = [f"ignore={{{names}}}"] if names else []
    if ignored.regions:
        keywords.append(f"ignore_regions={list(map(tuple, ignored.regions))}")
    return ", ".join(keywords)
