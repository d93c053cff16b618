"""The rows beneath a program's screen: a rule, the caption, and the keys as they are pressed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest
from typing import TYPE_CHECKING, NamedTuple

from ..frames.canvas import Canvas
from ..frames.cursor import split_at, split_by_cursor_shape
from ..frames.frame import Frame
from ..frames.replayable import replayable
from ..frames.style import Row, Style
from ..frames.text import shortened, width
from ..frames.wrapping import balanced
from .events import Caption, Events
from .masks import mask, masks_in_force

if TYPE_CHECKING:
    from .shown_keys import Keystroke

_KEYS_STAY_MS = 1500
_KEY_ROWS = 3
_MAX_CAPTION_ROWS = 4
_QUIET, _CAPTION = Style(dim=True), Style(bold=True)
_NEWEST_EDGE, _NEWEST_LABEL = Style("cyan"), Style("cyan", bold=True)


class _Keycap(NamedTuple):
    key: "Keystroke"
    repeats: int = 1


class Footer:
    def __init__(self, captions: Iterable[str], columns: int, show_keys: bool) -> None:
        """Text that the masks in force will hide is kept out of the keys too."""
        self._columns, self._show_keys = columns, show_keys
        self._caption_rows = max((len(self._lines(text)) for text in set(captions)), default=0)
        rows = self._caption_rows + _KEY_ROWS * show_keys
        self.height = rows and rows + 1
        """The same in every frame, and 0 if there is nothing to show."""

    def beneath(self, frames: Iterable[Frame], events: Events) -> Iterator[Frame]:
        """`frames` with the footer, cut wherever it changes. `events` fills as they are taken."""
        if not self.height:
            yield from frames
            return
        from .shown_keys import shown_keys

        frames = replayable(frames)  # whether a key may show depends on the frames after it
        keys = list(shown_keys(mask(frames, masks_in_force()), events)) if self._show_keys else []
        captions = {ms: self._kept_whole(e.text) for ms, e in events if isinstance(e, Caption)}
        strips = dict(_keycaps(keys, self._columns))
        changes = sorted({*captions, *strips})
        caption, keycaps, now_ms = "", list[_Keycap](), 0
        footer = self._drawn(caption, keycaps)
        for frame in split_by_cursor_shape(frames):
            end_ms = now_ms + frame.duration_ms
            cuts = changes[bisect_right(changes, now_ms) : bisect_left(changes, end_ms)]
            for part in split_at(frame, [ms - now_ms for ms in cuts]):
                if now_ms in captions or now_ms in strips:
                    caption, keycaps = captions.get(now_ms, caption), strips.get(now_ms, keycaps)
                    footer = self._drawn(caption, keycaps)
                yield replace(part, rows=part.rows + footer)
                now_ms += part.duration_ms

    def beneath_still(self, frame: Frame, events: Events) -> Frame:
        """`frame` with the latest caption in `events`, and no keys."""
        caption = next((step.text for _, step in reversed(events) if isinstance(step, Caption)), "")
        caption = self._kept_whole(caption)
        return replace(frame, rows=frame.rows + self._drawn(caption, [])) if self.height else frame

    def _kept_whole(self, caption: str) -> str:
        """`caption`, already masked if its layout would break a match or cut it short."""
        from .masks.text import masked_text

        masks = masks_in_force()
        masked = masked_text(masks, " ".join(caption.split()))
        by_rows = [masked_text(masks, line) for line in self._lines(caption)]
        is_intact = masked.replace(" ", "") == "".join(by_rows).replace(" ", "")
        return caption if is_intact or masked.split() == caption.split() else masked

    def _lines(self, caption: str) -> list[str]:
        columns = max(self._columns - 2, 2)
        return balanced(shortened(caption, columns * _MAX_CAPTION_ROWS), columns)

    def _drawn(self, caption: str, keycaps: list[_Keycap]) -> tuple[Row, ...]:
        canvas = Canvas((self._columns, self.height))
        canvas.write(0, 0, "─" * self._columns, _QUIET)
        for y, line in enumerate(self._lines(caption)[: self._caption_rows], 1):
            canvas.write((self._columns - width(line)) // 2, y, line, _CAPTION)
        labels = [_label(keycap, self._columns) for keycap in keycaps]
        x, y = (self._columns - _strip_width(labels)) // 2, self.height - _KEY_ROWS
        for number, label in enumerate(labels, 1):
            edge, ink = (
                (_NEWEST_EDGE, _NEWEST_LABEL) if number == len(labels) else (_QUIET, Style())
            )
            bar, blank = "─" * (width(label) + 2), " " * (width(label) + 2)
            canvas.stamp(x, y, [f"╭{bar}╮", f"│{blank}│", f"╰{bar}╯"], edge)
            canvas.write(x + 2, y + 1, label, ink)
            x += _strip_width([label])
        return canvas.frame().rows


def _keycaps(keys: list["Keystroke"], columns: int) -> Iterator[tuple[int, list[_Keycap]]]:
    """The keycaps in sight after each key, and none once the keys have rested."""
    keycaps: list[_Keycap] = []
    for key, following in zip_longest(keys, keys[1:]):
        last = keycaps[-1] if keycaps else None
        if last and key.whole_text and len(key.label) > 1:
            keycaps = [*keycaps[:-1], _Keycap(key)]
        elif last and not key.whole_text and last.key[1:] == key[1:]:
            keycaps = [*keycaps[:-1], _Keycap(key, last.repeats + 1)]
        else:
            keycaps = [*keycaps, _Keycap(key)]
        while keycaps[1:] and _strip_width([_label(each, columns) for each in keycaps]) > columns:
            keycaps = keycaps[1:]
        yield key.at_ms, keycaps
        if not following or following.at_ms - key.at_ms > _KEYS_STAY_MS:
            yield key.at_ms + _KEYS_STAY_MS, (keycaps := [])


@lru_cache(maxsize=256)
def _label(keycap: _Keycap, columns: int) -> str:
    """Text has its full width from its first character, so that the keycaps do not jitter."""
    (_, label, whole_text), repeats = keycap
    room = max(columns - _strip_width([""]), 1)
    label = shortened(label + f" ×{repeats}" * (repeats > 1), room)
    return label + " " * (width(shortened(whole_text, room)) - width(label))


def _strip_width(labels: list[str]) -> int:
    """Each keycap has an edge and a space on both sides."""
    return sum(width(label) + 4 for label in labels)
