"""The syntax of asciicast 1, 2 and 3: a header, and events with their times from the start."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from ..base.storage.reading import InputFile
from ..base.storage.text import TextInput, is_comment
from ..errors import FrameError
from ..frames.frame import Size
from ..frames.text import shortened
from ..picture.theme import Theme, parse_hex
from .events import MAX_LINE_LENGTH, Event, EventFile

_TOO_LONG = f"a line, or a cast of version 1, may be {MAX_LINE_LENGTH // 10**6} MB long at most"
_parse_event = json.JSONDecoder(strict=False).decode  # damage may be a control character
_COLOUR = re.compile("#[0-9a-fA-F]{6}")


class CastFile(EventFile):
    def __init__(self, input: InputFile) -> None:
        super().__init__(input.path)
        self._text = TextInput(input, legacy=False)
        self._header_line, self._header = self._read_header()
        version = self._header.get("version")
        if version is None:
            raise self.fault(self._header_line, "this is not an asciicast: it has no version")
        if type(version) is not int or version not in (1, 2, 3):
            known = "and the known ones are 1, 2 and 3"
            raise self.fault(self._header_line, f"the version is {_excerpt(version)}, {known}")
        self._version: int = version
        self._terminal = _as_dict(self._header.get("term")) if version == 3 else self._header
        title, limit = self._header.get("title"), self._header.get("idle_time_limit")
        self.title = title if isinstance(title, str) else None
        self.idle = limit if limit and _is_time(limit) and limit > 0 else None
        self.theme = self._stated_theme()

    @property
    def size(self) -> Size:
        keys = ("cols", "rows") if self._version == 3 else ("width", "height")
        columns, rows = map(self._terminal.get, keys)
        return self._checked_size(columns, rows, self._header_line)

    def _stated_theme(self) -> Theme | None:
        """Recorders write empty and partial themes, which mean nothing."""
        theme = _as_dict(self._terminal.get("theme"))
        colours = f"{theme.get('fg')}:{theme.get('bg')}:{theme.get('palette')}".split(":")
        if len(colours) - 2 not in (8, 16) or not all(map(_COLOUR.fullmatch, colours)):
            return None
        foreground, background, *palette = map(parse_hex, colours)
        return Theme(foreground, background, tuple(palette * 2)[:16])

    def _read_events(self) -> Iterator[Event]:
        """A time that steps back counts as the one before it."""
        now = 0.0
        for line, value in self._values():
            match value:
                case [time, "o" | "m" | "r" | "i" as code, str(data), *_] if _is_time(time):
                    pass
                case [time, str(code), *_] if _is_time(time) and code not in ("o", "m", "r"):
                    data = ""
                case _:
                    raise self.fault(
                        line, f'{_excerpt(value)} is not an event such as [1.5,"o","a"]'
                    )
            now = max(now, time if self._version == 2 else now + time)
            yield Event(now, code, data, line)

    def _values(self) -> Iterator[tuple[int, Any]]:
        if self._version == 1:
            if not isinstance(written := self._header.get("stdout"), list):
                raise self.fault(self._header_line, 'there is no list "stdout"')
            for pair in written:
                is_pair = isinstance(pair, list) and len(pair) == 2
                yield self._header_line, [pair[0], "o", pair[1]] if is_pair else pair
            return
        lines = self._lines()
        next(lines)
        for number, line in lines:
            try:
                yield number, _parse_event(line)
            except (ValueError, RecursionError) as error:
                if line.endswith("]\n") or next(lines, None):
                    raise self._bad_json(number, error) from None
                self.damage = f"{self.path}:{number}: the last line is cut off, so it is left out"

    def _read_header(self) -> tuple[int, dict[str, Any]]:
        number, line = next(self._lines(), (1, ""))
        if not line.lstrip().startswith("{"):
            raise self.fault(number, "this is not an asciicast: it has no header in braces")
        with suppress(ValueError, RecursionError):
            return number, json.loads(line)
        # Only version 1 may spread over lines.
        document, above = line.rstrip(), number - 1
        whole = self._text.whole(MAX_LINE_LENGTH)
        if re.search(r'"version"\s*:\s*1\b', whole or self._text.head):
            if whole is None:
                raise self.fault(number, _TOO_LONG)
            document, above = whole, 0
        try:
            return number, _as_dict(json.loads(document))
        except (ValueError, RecursionError) as error:
            raise self._bad_json(above + getattr(error, "lineno", 1), error) from None

    def _lines(self) -> Iterator[tuple[int, str]]:
        """Those that are neither blank nor a comment, with their numbers."""
        for number, line in enumerate(self._text.lines(MAX_LINE_LENGTH), 1):
            if len(line) > MAX_LINE_LENGTH:
                raise self.fault(number, _TOO_LONG)
            if line.strip() and not is_comment(line):
                yield number, line

    def _bad_json(self, line: int, error: Exception) -> FrameError:
        return self.fault(line, f"this is not valid JSON ({getattr(error, 'msg', 'too large')})")


def _is_time(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e12


def _as_dict(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _excerpt(value: object) -> str:
    return shortened(json.dumps(value), 40)
