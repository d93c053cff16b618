"""A recording as timed events: what every format comes down to, and `playback.py` plays."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import FrameError, OptionError
from ..errors.messages import option_name
from ..errors.wording import quoted
from ..frames.frame import Size, checked_size
from ..frames.text import shortened
from ..picture.theme import Theme

MAX_LINE_LENGTH = 50_000_000
"""Of one event, in any format. A cast of version 1 is one JSON document, and counts as one line."""

USUAL_SIZE = (80, 24)
"""For a recording that does not state its size."""

_MAX_CACHED_BYTES, _BYTES_PER_EVENT = 1_000_000, 200


class Event(NamedTuple):
    seconds: float
    """From the start. Never less than that of the event before."""
    code: str
    """As in a cast: "o" for output, "i" for input, "m" for a marker and "r" for a resize."""
    data: str
    line: int


class EventFile(ABC):
    """Reads its header at once, and its events as often as they are asked for."""

    title: str | None = None
    idle: float | None = None
    theme: Theme | None = None

    def __init__(self, path: Path) -> None:
        self.path = path
        self._cached: list[Event] | None = None
        self.damage: str | None = None
        """A warning about what is left out. Known once the events are read."""

    @property
    @abstractmethod
    def size(self) -> Size:
        """Asked for only if the user gives none, since a size out of range is an error."""

    @abstractmethod
    def _read_events(self) -> Iterator[Event]: ...

    def events(self) -> Iterator[Event]:
        """Those of a short recording are cached, and a long one is read again."""
        if self._cached is not None:
            yield from self._cached
            return
        events, size = [], 0
        for event in self._read_events():
            if (size := size + _BYTES_PER_EVENT + len(event.data)) <= _MAX_CACHED_BYTES:
                events.append(event)
            yield event
        self._cached = events if size <= _MAX_CACHED_BYTES else None

    def new_size(self, resize: Event) -> Size:
        if not (size := re.fullmatch(r"\s*(\d{1,9})x(\d{1,9})\s*", resize.data)):
            raise self.fault(resize.line, f"{quoted(resize.data)} is not a size such as 80x24")
        return self._checked_size(int(size[1]), int(size[2]), resize.line)

    def fault(self, line: int, cause: str, option: str | None = None) -> FrameError:
        return FrameError(f"{self.path}:{line}: {cause}", option=option)

    def _checked_size(self, columns: Any, rows: Any, line: int) -> Size:
        try:
            return checked_size((columns, rows))
        except OptionError as error:
            cause = f"{shortened(str(error), 100)}; choose one with {option_name('size')}"
            raise self.fault(line, cause, "size") from None
