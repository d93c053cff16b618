"""Takes out of both sides of a comparison what cannot be seen, and what a test ignores.

The file keeps all of it.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import NamedTuple, Self

from ..base.patterns import AnyPattern, Pattern, PatternError, compile_pattern
from ..errors import OptionError
from ..framefile.lines import Line, Place, Span, flipped, line_of, row_of
from ..framefile.writer import FrameFile, ScreenNotes, StoredFrame
from ..frames.frame import Frame, Size
from ..frames.region import Region, checked_region
from ..frames.style import BLANK, Cell, Style
from ..frames.text import cut, cut_from
from .ignored_text import TextRemover, text_without
from .stored_cursor import CursorFinder, Lines, likely_cursor

ASPECTS = ("timing", "style", "cursor")

AnyPatterns = AnyPattern | Iterable[AnyPattern]
_Screen = tuple[Lines, Place | None]


class Ignored(NamedTuple):
    aspects: frozenset[str] = frozenset()
    regions: tuple[Region, ...] = ()
    text: tuple[Pattern, ...] = ()

    @classmethod
    def checked(
        cls, aspects: Iterable[str], regions: Iterable[object], text: AnyPatterns, size: Size
    ) -> Self:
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
        checked = tuple(checked_region(box, size) for box in boxes)
        return cls(frozenset(map(str, names)), checked, checked_patterns(text))

    def also(self, more: "Ignored") -> "Ignored":
        return Ignored(self.aspects | more.aspects, self.regions + more.regions, self.text)

    @property
    def needs_terminal(self) -> bool:
        """Whether it matters which cell is the cursor, or where lines wrap."""
        return bool(self.text or self.aspects - {"timing"})


def checked_patterns(text: AnyPatterns) -> tuple[Pattern, ...]:
    patterns = text if isinstance(text, Iterable) and not isinstance(text, str | bytes) else [text]
    try:
        return tuple(map(compile_pattern, patterns))
    except PatternError as error:
        raise PatternError(f"ignore_text: {error}", option="ignore_text") from None


def looks_the_same(a: Frame, b: Frame, ignore_text: AnyPatterns = ()) -> bool:
    """Whether a golden of one screen would pass the other. Only their cells count."""
    if a.rows == b.rows or a.size != b.size:
        return a.rows == b.rows
    old, new = (FrameFile.of([Frame(each.rows, wraps=each.wraps)]) for each in (a, b))
    return passes(old, new, Ignored(text=checked_patterns(ignore_text)))


def passes(expected: FrameFile, actual: FrameFile, ignored: Ignored) -> bool:
    """Whether the two differ in nothing that can be seen, except in what is ignored."""
    return _are_equal(expected, actual, ignored) or _are_equal(
        *without_ignored(expected, actual, ignored), ignored
    )


def without_ignored(
    expected: FrameFile, actual: FrameFile, ignored: Ignored
) -> tuple[FrameFile, FrameFile]:
    """Both sides as they are compared. Durations stay, for the message."""
    old, new = _Editor(expected, ignored), _Editor(actual, ignored)
    is_terminal = any(frame.terminal for frame in actual.stored)
    if "cursor" in ignored.aspects or ("style" in ignored.aspects and is_terminal):
        # A cursor is stored as a style, so it is taken out first, and put back if it counts.
        screens = list(new.split(partial(likely_cursor, columns=actual.size[0])))
        finder = CursorFinder(screens, max(expected.size[0], actual.size[0]))
        sides = old.file(old.split(finder.cursor_in)), new.file(screens)
    else:
        sides = old.file(old.whole()), new.file(new.whole())
    return _without_scrolled_matches(*sides, ignored.text) if ignored.text else sides


def _are_equal(expected: FrameFile, actual: FrameFile, ignored: Ignored) -> bool:
    old, new = expected.stored, actual.stored
    if "timing" in ignored.aspects:
        old, new = ([frame._replace(duration_ms=0) for frame in side] for side in (old, new))
    return expected.size == actual.size and [f.compared for f in old] == [f.compared for f in new]


def _without_scrolled_matches(
    expected: FrameFile, actual: FrameFile, patterns: tuple[Pattern, ...]
) -> tuple[FrameFile, FrameFile]:
    """There may be a million lines. Those that are equal and in the same place need no search."""
    edited = cache(partial(text_without, patterns))
    is_paired = [len(f.scrolled_text) for f in expected.stored] == [
        len(f.scrolled_text) for f in actual.stored
    ]

    def side(file: FrameFile, other: FrameFile) -> FrameFile:
        frames = []
        for index, frame in enumerate(file.stored):
            texts: Iterable[str] = map(edited, frame.scrolled_text)
            if is_paired:
                pairs = zip(frame.scrolled_text, other.stored[index].scrolled_text, strict=True)
                texts = [text if text == twin else edited(text) for text, twin in pairs]
            frames.append(frame._replace(scrolled_text=tuple(texts)))
        return replace(file, stored=frames)

    return side(expected, actual), side(actual, expected)


class _Editor:
    """Edits one side. Most lines come again and again, so each is edited only once."""

    def __init__(self, file: FrameFile, ignored: Ignored) -> None:
        self._file, self._ignored, self._columns = file, ignored, file.size[0]
        blanked = cache(self._blank)
        self._pictures = [frame.lines for frame in file.stored]
        """With the ignored regions blank."""
        if ignored.regions:
            spans = [
                tuple((r.x, r.x + r.columns) for r in ignored.regions if r.holds(r.x, y))
                for y in range(file.size[1])
            ]
            self._pictures = [tuple(map(blanked, lines, spans)) for lines in self._pictures]

    def whole(self) -> Iterator[_Screen]:
        """Each picture, with its cursor left in it."""
        return ((lines, None) for lines in self._pictures)

    def split(self, guess: Callable[[Lines], Place | None]) -> Iterator[_Screen]:
        """Each picture without its cursor, and that cursor unless it is in an ignored region."""
        for lines, frame in zip(self._pictures, self._file.stored, strict=True):
            cursor = frame.terminal.cursor if frame.terminal else guess(lines)
            if cursor and any(region.holds(*cursor) for region in self._ignored.regions):
                cursor = None
            yield flipped(lines, cursor, self._columns), cursor

    def file(self, screens: Iterable[_Screen]) -> FrameFile:
        """Frames that now look the same as the one before are joined with it."""
        aspects, columns = self._ignored.aspects, self._columns
        plain = cache(lambda line: line._replace(styles=""))
        visible = cache(partial(_visible_line, columns=columns))
        remover = TextRemover(self._ignored.text, columns)
        frames: list[StoredFrame] = []
        for (lines, cursor), frame in zip(screens, self._file.stored, strict=True):
            terminal = frame.terminal
            if "style" in aspects:
                lines = tuple(map(plain, lines))
            if "cursor" not in aspects:
                lines = flipped(lines, cursor, columns)
            wraps = terminal.wraps if terminal else ()
            if self._ignored.text:
                lines, wraps = remover.screen(lines, wraps)
            if "cursor" in aspects or lines != frame.lines:
                terminal = ScreenNotes(None, wraps, knows_cursor="cursor" in aspects)
            frame = frame._replace(lines=tuple(map(visible, lines)), terminal=terminal)
            if frames and _only_goes_on(frames[-1], frame):
                ms = frames[-1].duration_ms + frame.duration_ms
                frames[-1] = frames[-1]._replace(duration_ms=ms, exit_status=frame.exit_status)
            else:
                frames.append(frame)
        return replace(self._file, stored=frames)

    def _blank(self, line: Line, spans: tuple[Span, ...]) -> Line:
        if not spans:
            return line
        row = row_of(line, self._columns)
        for start, end in spans:
            blanks = (BLANK,) * (min(end, self._columns) - start)
            row = cut(row, start, BLANK) + blanks + cut_from(row, end, BLANK)
        return line_of(row)


def _only_goes_on(before: StoredFrame, frame: StoredFrame) -> bool:
    is_news = frame.marker is not None or frame.scrolled_text or before.exit_status
    return before.lines == frame.lines and not is_news


def _visible_line(line: Line, columns: int) -> Line:
    return line_of(tuple(map(_visible_cell, row_of(line, columns)))) if line.styles else line


@lru_cache(maxsize=4096)
def _visible_cell(cell: Cell) -> Cell:
    """A blank has no letter, so only its background shows, unless a line is drawn through it."""
    char, style = cell
    if char not in (" ", "\xa0") or style.underline or style.strike or style.overline:
        return cell
    if style.reverse:  # many terminals make a bold or a dim colour lighter or darker
        return Cell(char, style._replace(bg=None, italic=False))
    return Cell(char, Style(bg=style.bg))


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)
