"""asciicast, versions 2 and 3. There is no timestamp, so equal frames give equal files."""

import json
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from ..base.storage.spool import Spool
from ..frames.changes import blank_rows
from ..frames.frame import Frame, Size, with_size
from ..picture.theme import to_hex
from ..timeline.timing import IDLE_SECONDS
from .escapes import CLEAR, HIDE_CURSOR, RESET, SHOW_CURSOR, repaint
from .options import ExportOptions


def write_cast(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    size, frames = with_size(frames)
    events = Spool()  # the header tells of the longest pause, which is known only at the end
    before_ms = longest_ms = 0
    for time_ms, code, data in _events(frames, size):
        interval_ms = time_ms - before_ms
        # Version 3 has intervals, where version 2 has times from the start.
        written_ms = interval_ms if options.cast_version == 3 else time_ms
        events.write(_line([written_ms / 1000, code, data]))
        before_ms, longest_ms = time_ms, max(longest_ms, interval_ms)
    header = _header(size, options)
    if longest_ms > IDLE_SECONDS * 1000:  # our pauses are meant, and readers would cut them
        header["idle_time_limit"] = longest_ms / 1000
    stream.write(_line(header))
    stream.writelines(events.pieces())


def _header(size: Size, options: ExportOptions) -> dict[str, object]:
    columns, rows = size
    theme = {
        "fg": to_hex(options.theme.foreground),
        "bg": to_hex(options.theme.background),
        "palette": ":".join(map(to_hex, options.theme.palette)),
    }
    title = {"title": options.title} if options.title else {}
    if options.cast_version == 3:
        return {"version": 3, "term": {"cols": columns, "rows": rows, "theme": theme}, **title}
    return {"version": 2, "width": columns, "height": rows, **title, "theme": theme}


def _events(frames: Iterable[Frame], size: Size) -> Iterator[tuple[int, str, str]]:
    shown = blank_rows(size)
    opening = HIDE_CURSOR + RESET + CLEAR
    time_ms = 0
    for frame in frames:
        if output := opening + repaint(shown, frame.rows):
            yield time_ms, "o", output
        if frame.marker is not None:
            yield time_ms, "m", frame.marker
        shown, opening = frame.rows, ""
        time_ms += frame.duration_ms
    # Players stop at the last event, so this one carries the final hold.
    yield time_ms, "o", f"\x1b[{size[1]};1H{SHOW_CURSOR}"


def _line(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"
