"""Takes what a test ignores out of both sides of a comparison. The file keeps all of it."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple, Self

from ..errors import OptionError
from ..framefile.lines import Line, Span, line_of, row_of
from ..framefile.writer import FrameFile, StoredFrame
from ..frames.cursor import reversed_at
from ..frames.frame import Size
from ..frames.region import Region, checked_region
from ..frames.style import BLANK
from ..frames.text import cut, cut_from
from .actual_frames import Notes
from .stored_cursor import CursorFinder, Lines, Place, likely_cursor

ASPECTS = ("timing", "style", "cursor")

_Screen = tuple[Lines, Place | None]


class Ignored(NamedTuple):
    aspects: frozenset[str] = frozenset()
    regions: tuple[Region, ...] = ()

    @classmethod
    def checked(cls, aspects: Iterable[str], regions: Iterable[object], size: Size) -> Self:
        names = list(aspects) if _is_collection(aspects) else [aspects]
        for name in names:
            if name not in ASPECTS:
                raise OptionError.unknown("thing to ignore", name, ASPECTS, option="ignore")
        boxes = list(regions) if _is_collection(regions) else [regions]
        if not all(map(_is_collection, boxes)):
            raise OptionError(
                f"ignore_regions is a list such as [(x, y, columns, rows)], not {regions!r}",
                option="ignore_regions",
            )
        return cls(frozenset(map(str, names)), tuple(checked_region(box, size) for box in boxes))

    def also(self, more: "Ignored") -> "Ignored":
        return Ignored(self.aspects | more.aspects, self.regions + more.regions)


def without_ignored(
    expected: FrameFile, actual: FrameFile, notes: Notes, ignored: Ignored
) -> tuple[FrameFile, FrameFile]:
    """Both sides as they are compared. Durations stay, for the message: see `are_equal`."""
    if not any(ignored):
        return expected, actual
    old, new = _Editor(expected, ignored), _Editor(actual, ignored)
    if "cursor" in ignored.aspects or ("style" in ignored.aspects and notes.knows_cursor):
        # A cursor is stored as a style, so it is taken out first, and put back if it counts.
        cursors = notes.cursors
        if not notes.knows_cursor:
            cursors = [likely_cursor(lines, actual.size[0]) for lines in new.pictures]
        screens = list(new.split(cursors))
        finder = CursorFinder(screens, max(expected.size[0], actual.size[0]))
        return old.file(old.split(map(finder.cursor_in, old.pictures))), new.file(screens)
    return old.file(old.split()), new.file(new.split())


def are_equal(expected: FrameFile, actual: FrameFile, ignored: Ignored) -> bool:
    """For two sides from `without_ignored`."""
    if "timing" not in ignored.aspects:
        return expected == actual
    old, new = ([(lines, marker) for lines, _, marker in f.stored] for f in (expected, actual))
    return expected.size == actual.size and old == new


class _Editor:
    """Edits one side. Most lines come again and again, so each is edited only once."""

    def __init__(self, file: FrameFile, ignored: Ignored) -> None:
        self._file, self._ignored, self._columns = file, ignored, file.size[0]
        self._flipped_line = cache(self._flip)
        blanked = cache(self._blank)
        self.pictures = [frame.lines for frame in file.stored]
        """With the ignored regions blank."""
        if ignored.regions:
            spans = [
                tuple((r.x, r.x + r.columns) for r in ignored.regions if r.holds(r.x, y))
                for y in range(file.size[1])
            ]
            self.pictures = [tuple(map(blanked, lines, spans)) for lines in self.pictures]

    def split(self, cursors: Iterable[Place | None] = ()) -> Iterator[_Screen]:
        """Each picture without its cursor, and that cursor unless it is in an ignored region."""
        cursors = iter(cursors)
        for lines in self.pictures:
            cursor = next(cursors, None)
            if cursor and any(region.holds(*cursor) for region in self._ignored.regions):
                cursor = None
            yield self._flipped(lines, cursor), cursor

    def file(self, screens: Iterable[_Screen]) -> FrameFile:
        """Frames that now look the same as the one before are joined with it."""
        plain = cache(lambda line: line._replace(styles=""))
        frames: list[StoredFrame] = []
        for (lines, cursor), (_, duration_ms, marker) in zip(
            screens, self._file.stored, strict=True
        ):
            if "style" in self._ignored.aspects:
                lines = tuple(map(plain, lines))
            if "cursor" not in self._ignored.aspects:
                lines = self._flipped(lines, cursor)
            if frames and frames[-1].lines == lines and marker is None:
                frames[-1] = frames[-1]._replace(duration_ms=frames[-1].duration_ms + duration_ms)
            else:
                frames.append(StoredFrame(lines, duration_ms, marker))
        return FrameFile(self._file.size, frames)

    def _flipped(self, lines: Lines, cursor: Place | None) -> Lines:
        if not cursor:
            return lines
        x, y = cursor
        return (*lines[:y], self._flipped_line(lines[y], x), *lines[y + 1 :])

    def _flip(self, line: Line, x: int) -> Line:
        return line_of(reversed_at((row_of(line, self._columns),), x, 0)[0])

    def _blank(self, line: Line, spans: tuple[Span, ...]) -> Line:
        if not spans:
            return line
        row = row_of(line, self._columns)
        for start, end in spans:
            blanks = (BLANK,) * (min(end, self._columns) - start)
            row = cut(row, start, BLANK) + blanks + cut_from(row, end, BLANK)
        return line_of(row)


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)
