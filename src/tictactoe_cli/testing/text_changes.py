"""Tells how the text of two frames differs as a person would: by new lines and changed words."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, islice
from os.path import commonprefix

from ..errors.wording import counted
from ..framefile.lines import row_of
from ..framefile.writer import StoredFrame
from ..frames.text import shortened
from .row_matching import Pair, matched_lines, matched_rows, without_blank_end

_WORD = re.compile("[^ \u2500-\u259f\u2800-\u28ff]+")  # boxes, blocks and braille are drawing
_MOST_TOLD = 4
_QUOTED_COLUMNS = 48
_CONTEXT = 12


class _Text:
    """The lines of a frame: those that scrolled away before it, and then its rows."""

    def __init__(self, frame: StoredFrame, columns: int, *, has_scrolled: bool) -> None:
        self._frame, self._columns = frame, columns
        scrolled = frame.scrolled_text if has_scrolled else ()
        self.top = len(scrolled)
        self.lines = [*scrolled, *(line.text for line in frame.lines)]
        self.wraps = {y: x for x, y in frame.terminal.wraps} if frame.terminal else {}

    def place(self, first: int, last: int) -> str:
        noun, start = ("row", self.top) if first >= self.top else ("scrolled line", 0)
        if first == last:
            return f"{noun} {first - start + 1:,}"
        return f"{noun}s {first - start + 1:,}-{last - start + 1:,}"

    def unwrapped(self, index: int) -> str:
        """The whole line that a row is a part of, so that no word is cut in two."""
        if (y := index - self.top) < 0:
            return self.lines[index]
        while y - 1 in self.wraps:
            y -= 1
        text = ""
        while y in self.wraps and y + 1 < len(self._frame.lines):
            row = row_of(self._frame.lines[y], self._columns)[: self.wraps[y]]
            text, y = text + "".join([cell.char for cell in row]), y + 1
        return text + self._frame.lines[y].text


def text_changes(old: StoredFrame, new: StoredFrame, columns: int) -> list[str]:
    """A sentence for each of the first few changes. A drawing that changed has none."""
    has_scrolled = old.scrolled_text != new.scrolled_text
    before, after = (_Text(frame, columns, has_scrolled=has_scrolled) for frame in (old, new))
    if has_scrolled:
        pairs = list(matched_lines(*map(without_blank_end, (before.lines, after.lines))))
    else:
        in_place: list[Pair] = [(y, y) for y in range(min(len(old.lines), len(new.lines)))]
        pairs = matched_rows(before.lines, after.lines) or in_place
    sentences = _sentences(before, after, pairs)
    told = list(islice(sentences, _MOST_TOLD))
    return [*told, "and more changes of text"] if next(sentences, None) else told


def _sentences(old: _Text, new: _Text, pairs: Sequence[Pair]) -> Iterator[str]:
    def kind(pair: Pair) -> tuple[str, bool]:
        i, j = pair
        if i is None or j is None:
            return ("gone", (i or 0) < old.top) if j is None else ("new", j < new.top)
        return "equal" if old.lines[i] == new.lines[j] else "changed", False

    scrolled, seen = [], set()
    for (change, _), group in groupby(pairs, kind):
        if change == "changed":
            for i, j in group:
                assert i is not None
                assert j is not None
                texts = old.lines[i], new.lines[j]
                if old.wraps and new.wraps:  # a golden may not say where its lines wrap
                    texts = old.unwrapped(i), new.unwrapped(j)
                if texts not in seen and (words := _changed_words(*texts)):
                    yield f"{new.place(j, j)}: {words}"
                    if j < new.top:  # no picture shows this line
                        yield f"  in {_quoted(texts[1].strip())}"
                seen.add(texts)
        elif change != "equal":
            run = list(group)
            side, axis = (new, 1) if change == "new" else (old, 0)
            first, last = run[0][axis] or 0, run[-1][axis] or 0
            verb = "is" if first == last else "are"
            if change == "gone" and first == 0 and pairs[-1][0] is None and not old.top:
                scrolled.append(f"the screen has scrolled by {counted(len(run), 'more row')}")
            else:
                quotes = [_quoted(side.lines[n].strip()) for n in sorted({first, last})]
                between = ", " if len(run) == 2 else " to "
                place = side.place(first, last) + " of the golden" * (change == "gone")
                yield f"{place} {verb} {change}: {between.join(quotes)}"
    yield from scrolled


def _changed_words(old: str, new: str) -> str | None:
    if not any(map(str.isalnum, old + new)):
        return None
    was, now = _WORD.findall(old), _WORD.findall(new)
    if was == now:
        return "only its spacing changed" if old.split() == new.split() else None

    def is_equal(pair: Pair) -> bool:
        return pair[0] is not None and pair[1] is not None and was[pair[0]] == now[pair[1]]

    runs = (list(run) for equal, run in groupby(matched_lines(was, now), is_equal) if not equal)
    changes = [
        _replacement(
            " ".join([was[i] for i, _ in run if i is not None]),
            " ".join([now[j] for _, j in run if j is not None]),
        )
        for run in islice(runs, 3)
    ]
    return ", ".join(changes[:2] + ["and more"] * (len(changes) > 2))


def _replacement(old: str, new: str) -> str:
    if not (old and new):
        return f"{_quoted(old or new)} is {'gone' if old else 'new'}"
    if max(len(old), len(new)) > _QUOTED_COLUMNS // 2:  # its change may be far from its start
        start = len(commonprefix([old, new])) - _CONTEXT  # noqa: RUF071
        if start > _CONTEXT:
            old, new = "…" + old[start:], "…" + new[start:]
    return f"{_quoted(old)} became {_quoted(new)}"


def _quoted(text: str) -> str:
    return f'"{shortened(text, _QUOTED_COLUMNS)}"'
