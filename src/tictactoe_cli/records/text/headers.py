"""The lines of a typed record that state something, such as `first: O`."""

import json
import re
from contextlib import suppress
from typing import Any

from ...errors.wording import quoted
from ...game.name_matching import latin
from ...game.rules import letter
from ..boards.drawings import board_header
from ..entry import BadRecordError, FileLine, place_at

_KEYS = r"[xo][-_ ]?name|first|seed|result|moves|ending|board"
_HEADER = rf"(?i)\s*({_KEYS})\s*[:=]"
_WHO_STARTS = (
    r"(?i)\s*(?:(?:player )?([xo]) (?:starts|begins|(?:goes|moves|plays) first)"
    r"|(?:first|starting)[-_ ](?:player|mark)\s*[:=]\s*([xo])"
    r"|([xo]) to (?:move|play)(?: and \w+)?)[\s.!:]*"
)


def read_header(line: FileLine, uncommented: str) -> tuple[dict[str, Any], int]:
    """The fields of an entry that a line states, and where any moves on it begin."""
    seen, end = latin(uncommented), len(uncommented)
    if who := re.fullmatch(_WHO_STARTS, seen):
        return {"to_move" if who[3] else "first": (who[1] or who[2] or who[3]).upper()}, end
    header = re.match(_HEADER, seen)
    if not header:
        return {}, 0

    key, start = header[1].lower(), header.end()
    value = seen[start:].strip()
    place = place_at(line.number, len(seen) - len(seen[start:].lstrip()) + 1)
    if key == "moves":
        return {}, start
    if key == "board":
        return board_header(seen, start, place)
    if key.endswith("name"):  # "Player #1" is a name, not a comment
        return {f"{key[0]}_name": _read_name(line.text[start:].strip())}, end
    if key == "seed":
        if not re.fullmatch(r"[-+]?[0-9]{1,100}", value):
            raise BadRecordError(f"a seed is a whole number, not {quoted(value)}", place)
        return {"seed": int(value)}, end
    if key == "first":
        if value.upper() not in ("X", "O", "0"):
            raise BadRecordError(f"the first player is X or O, not {quoted(value)}", place)
        return {"first": letter(value.upper())}, end
    return {"label" if key == "result" else key: uncommented[start:].strip()}, end


def written_name(name: str | None) -> str | None:
    if name is None or (name.isprintable() and name == name.strip() and name[:1] not in '"'):
        return name
    return json.dumps(name)


def _read_name(text: str) -> str | None:
    """A name in double quotes is a JSON string, so that it can hold anything."""
    if text.startswith('"'):
        with suppress(ValueError):
            return str(json.loads(text))
    return text or None
