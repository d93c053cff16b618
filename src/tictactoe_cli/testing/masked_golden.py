"""Masks the stored side of a comparison: a golden may be older than a mask, and hold its secret."""

import re
from dataclasses import replace

from ..framefile.lines import Line
from ..framefile.writer import FrameFile
from ..frames.frame import Frame
from ..frames.style import Wraps
from ..timeline.masks import masked_frames
from ..timeline.masks.rules import Masks
from ..timeline.masks.text import masked_marker
from ..timeline.timing import distinct

_TEXT = re.compile("[^ \u2500-\u259f]")  # neither a blank nor a part of a box


def masked_golden(stored: FrameFile, actual: FrameFile, masks: Masks) -> FrameFile:
    """`stored` with the masks of the actual frames. It is `stored` itself if they hide nothing."""
    if not masks:
        return stored
    # A golden does not say which rows wrapped. So the masks first see each full row joined with
    # the next, and then each row by itself.
    joined = masked_frames(map(_with_likely_wraps, stored.frames()), masks)
    masked = FrameFile.of(masked_frames((replace(frame, wraps=None) for frame in joined), masks))

    # A line that the actual frames show is masked already. Any other is masked wherever it stands,
    # also after the start of its secret has scrolled off.
    safe = {line for frame in actual.stored for line in frame.lines}
    changes: dict[Line, Line] = {}
    for old, new in zip(stored.stored, masked.stored, strict=True):
        changes |= {a: b for a, b in zip(old.lines, new.lines, strict=True) if a != b}
    changes = {old: new for old, new in changes.items() if old not in safe}
    markers = {f.marker for f in stored.stored} - {f.marker for f in actual.stored}
    names = {marker: masked_marker(marker, masks) for marker in markers}
    safe_texts = {text for frame in actual.stored for text in frame.scrolled_text}

    def kept_or_masked(old: str, new: str) -> str:
        return old if old in safe_texts else new

    frames = [
        frame._replace(
            lines=tuple(map(changes.get, frame.lines, frame.lines)),
            marker=names.get(frame.marker, frame.marker),
            terminal=None if changes.keys() & frame.lines else frame.terminal,
            scrolled_text=tuple(map(kept_or_masked, frame.scrolled_text, new.scrolled_text)),
        )
        for frame, new in zip(stored.stored, masked.stored, strict=True)
    ]
    if frames == list(stored.stored):
        return stored
    merged = distinct(FrameFile(stored.size, frames).frames(), keep_markers=True)
    return FrameFile.of(merged, stored.outputs)


def _with_likely_wraps(frame: Frame) -> Frame:
    ends = ("".join([cell.char for cell in row[-2:]]) for row in frame.rows)
    return replace(frame, wraps=Wraps(tuple(frame.size[0] * bool(_TEXT.search(e)) for e in ends)))
