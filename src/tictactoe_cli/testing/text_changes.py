"""Tells how the text of two frames differs as a person would: by new lines and changed words."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice

from ..errors.wording import counted
from ..framefile.lines import row_of
from ..framefile.writer import StoredFrame
from ..frames.text import shortened, width
from .row_matching import Pair, common_start, matched_lines, matched_rows, without_blank_end

_WORD = re.compile("[^ \u2500-\u259f\u2800-\u28ff]+")  # boxes, blocks and braille are drawing
_MOST_TOLD = 4
_QUOTED_COLUMNS = 48
_CONTEXT = 12


class _Text:
    """The lines of a frame: those that scrolled away before it, and then those on its screen."""

    def __init__(self, frame: StoredFrame, columns: int, has_scrolled: bool, joins: bool) -> None:
        """`joins` makes one line of the rows of a line that wraps, so that no word is cut."""
        self.lines = list(frame.scrolled_text if has_scrolled else ())
        self.top = len(self.lines)
        self.is_full = any(line.text for line in frame.lines[-2:])
        self._rows: list[int] = []
        """Where each line on the screen starts."""
        wraps = {y: x for x, y in frame.terminal.wraps} if frame.terminal and joins else {}
        for y, line in enumerate(frame.lines):
            text = line.text
            if y in wraps:
                text = "".join([cell.char for cell in row_of(line, columns)[: wraps[y]]])
            if y - 1 in wraps:
                self.lines[-1] += text
            else:
                self.lines.append(text)
                self._rows.append(y)
        self._rows += [self._rows[-1]] * len(wraps)
        self.lines += [""] * len(wraps)

    def place(self, first: int, last: int) -> str:
        noun = "scrolled line"
        if first >= self.top:
            noun, first, last = "row", self._rows[first - self.top], self._rows[last - self.top]
        return f"{noun} {first + 1:,}" if first == last else f"{noun}s {first + 1:,}-{last + 1:,}"

    def run(self, indexes: Sequence[int], sentence: str) -> str:
        """`sentence` with the place of some lines, "is" or "are", and the first and the last."""
        first, last = indexes[0], indexes[-1]
        quotes = [_quoted(self.lines[index]) for index in sorted({first, last})]
        texts = (", " if len(indexes) == 2 else " to ").join(quotes)
        return sentence.format(self.place(first, last), "is" if first == last else "are", texts)


def text_changes(old: StoredFrame, new: StoredFrame, columns: int, *, is_tape: bool) -> list[str]:
    """A sentence for each of the first few changes. A drawing that changed has none."""
    has_scrolled = old.scrolled_text != new.scrolled_text
    # Another golden may not say where its lines wrap, and a full row then may or may not go on.
    knows_wraps = is_tape or bool(old.terminal and old.terminal.wraps)
    joins = knows_wraps or all(width(line.text) < columns - 1 for line in old.lines)
    before, after = (_Text(frame, columns, has_scrolled, joins) for frame in (old, new))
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
        """A run of new or gone lines ends where the screen begins."""
        i, j = pair
        if i is None or j is None:
            return ("gone", (i or 0) < old.top) if j is None else ("new", j < new.top)
        return "equal" if old.lines[i] == new.lines[j] else "changed", False

    pushed_off = 0
    for (change, _), run in groupby(pairs, kind):
        if change == "changed":
            yield from _changed_lines(old, new, run)
        elif change == "new":
            yield new.run([j or 0 for _, j in run], "{} {} new: {}")
        elif change == "gone":
            gone = [i or 0 for i, _ in run]
            if gone[0] == old.top == new.top == 0 and old.is_full and new.is_full:
                pushed_off = len(gone)
            else:
                yield old.run(gone, "{} of the golden {} gone: {}")
    if pushed_off:
        yield f"the text has moved up by {counted(pushed_off, 'row')}"


def _changed_lines(old: _Text, new: _Text, pairs: Iterable[Pair]) -> Iterator[str]:
    for i, j in pairs:
        assert i is not None
        assert j is not None
        if words := _changed_words(old.lines[i], new.lines[j]):
            context = f", in {_quoted(new.lines[j])}" if j < new.top else ""  # no picture shows it
            yield f"{new.place(j, j)}: {words}{context}"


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
        start = common_start(old, new) - _CONTEXT
        if start > _CONTEXT:
            old, new = "…" + old[start:], "…" + new[start:]
    return f"{_quoted(old)} became {_quoted(new)}"


def _quoted(text: str) -> str:
    words = " ".join(filter(None, text.split(" ")))
    return f'"{shortened(words, _QUOTED_COLUMNS)}"'
