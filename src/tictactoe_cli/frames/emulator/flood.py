"""Skips the lines that scroll away within one write. They stay text until their cells are needed.

A *run* is a series of whole lines that hold only letters, tabs, links and changes of style. Its
first lines are written as usual, until the screen scrolls. So are its last ones, which fill it. The
lines between them change only the pen, the count of rows and the scrollback, and these can be
worked out from their text.
"""

import re
from functools import partial
from itertools import filterfalse
from typing import NamedTuple

from ..text import ALWAYS_NARROW, MAX_GRAPHEME_LENGTH
from .dispatcher import Dispatcher
from .lazy_deque import Block
from .line_measure import LineMeasure
from .parser import SGR
from .pen import Pen, hides, pen_after
from .printing import is_mark, stands_alone
from .screen import MAX_ROWS_ABOVE, Screen
from .scrolled_rows import ScrolledRows, WrappedRow

_MIN_LINES = 32
"""A shorter run is not worth measuring."""
# After the text, erasing the rest of the row changes only its colour. grep and gcc do that.
# A link, as from ripgrep or `ls --hyperlink`, changes nothing.
_STYLING = rf"{SGR}|\x1b\[0?K|\x1b\]8;[ -~]*+(?:\x07|\x1b\\)"
_NOT_ALWAYS_NARROW = re.compile(rf"[^\x00-\x9f{ALWAYS_NARROW}]+")


class _Skipped(NamedTuple):
    rows: Block[WrappedRow]
    text: str


def write_skipping(dispatcher: Dispatcher, text: str) -> None:
    """Has the same effect as `dispatcher.write(text)`."""
    done = 0
    if text.count("\n") >= _MIN_LINES:
        others = set() if text.isascii() else set("".join(_NOT_ALWAYS_NARROW.findall(text)))
        joining = "".join(sorted(filterfalse(stands_alone, others)))
        marks = "".join(filter(is_mark, joining))
        for run in re.finditer(_run_pattern(joining, marks), text):
            start, end = run.span(1)
            if text.count("\n", start, end) >= _MIN_LINES:
                dispatcher.write(text[done:start])
                done = start
                if dispatcher.screen.can_skip_lines() and not dispatcher.parser.is_within_sequence:
                    _write_run(dispatcher, run[1], marks)
                    done = end
    dispatcher.write(text[done:])


def _run_pattern(joining: str, marks: str) -> str:
    """Of the `joining` characters, a run has only `marks`, and those right after a letter."""
    letters = rf"[^\x00-\x08\n-\x1f\x7f-\x9f{joining}]*+"
    if marks:
        pile = f"[{marks}]{{1,{MAX_GRAPHEME_LENGTH - 1}}}+"
        letters = rf"(?![{marks}]){letters}(?:(?<![\t{marks}]){pile}{letters})*+"
    return rf"\n((?:{letters}(?:(?:{_STYLING}){letters})*+\r*+\n)++)"


def _write_run(dispatcher: Dispatcher, run: str, marks: str) -> None:
    screen = dispatcher.screen
    # After so many lines the cursor's row is new, and so is the one above, which cannot go on here.
    rest = run.split("\n", screen.bottom - screen.y + 2)[-1]
    dispatcher.write(run[: len(run) - len(rest)])
    unseen = _without_last(rest, screen.bottom or 1)
    # A frame holds on to the rows above it, so their lines are kept apart from the earlier ones.
    earlier = _without_last(unseen, MAX_ROWS_ABOVE)
    skipped, done = [], 0
    for lines in filter(None, (earlier, unseen[len(earlier) :])):
        if not (each := _skip(screen, lines, marks)):
            break
        skipped.append(each)
        done += len(lines)
    _write_after(dispatcher, rest[done:], skipped)


def _skip(screen: Screen, lines: str, marks: str) -> _Skipped | None:
    """None if the text does not tell what would show, or where."""
    pieces = re.split(f"({_STYLING})", lines) if "\x1b" in lines else [lines]
    is_hidden = screen.pen.hidden or any(map(hides, set(pieces[1::2])))
    starts_each_row = screen.newline_mode or lines.count("\n") == lines.count("\r\n")
    if is_hidden or screen.x or not starts_each_row:
        return None
    written, tab_stops = "".join(pieces[::2]).replace("\r", ""), set(screen.tab_stops)
    measure = LineMeasure(screen.columns, tab_stops, marks)
    text = measure.without_tabs(written)
    make_rows = partial(_last_rows, lines, screen.pen, screen.columns, tab_stops)
    screen.skip_lines(written, pen_after(lines, screen.pen))
    return _Skipped(Block(measure.rows(text), make_rows), text)


def _write_after(dispatcher: Dispatcher, lines: str, skipped: list[_Skipped]) -> None:
    """What stands on the screen scrolls off first, and the `skipped` rows belong after that."""
    screen = dispatcher.screen
    scrollback, screen.scrollback = screen.scrollback, ScrolledRows(None)
    try:
        dispatcher.write(lines)
    finally:
        scrolled, screen.scrollback = [*screen.scrollback], scrollback
    if scrolled:  # otherwise this screen keeps none
        scrollback.extend(scrolled[: screen.bottom])
        for rows, text in skipped:
            scrollback.add_skipped(rows, text)
            screen.scrolled_off += rows.length
        scrollback.extend(scrolled[screen.bottom :])


def _without_last(lines: str, count: int) -> str:
    """Each of `lines` ends with a newline."""
    end = len(lines) - 1
    for _ in range(count):
        if (end := lines.rfind("\n", 0, end)) < 0:
            break
    return lines[: end + 1]


def _last_rows(
    lines: str, pen: Pen, columns: int, tab_stops: set[int], count: int
) -> list[WrappedRow]:
    """The cells of skipped `lines` that began with `pen`."""
    screen, earlier = Screen(columns, 1), _without_last(lines, count)
    screen.scrollback, screen.newline_mode, screen.tab_stops = ScrolledRows(count), True, tab_stops
    screen.skip_lines("", pen_after(earlier, pen))
    Dispatcher(screen).write(lines[len(earlier) :])
    return [*screen.scrollback]
