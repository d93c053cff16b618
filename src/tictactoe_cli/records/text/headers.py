"""The lines of a typed record that state something: `first: O`, or a tag such as [Result "1-0"]."""

import re
from typing import Any

from ...game.rules import letter
from ..entry import BadRecordError, Entry, TextLine, place_at, quoted
from .tokens import plain

TAG = r'\s*\[\s*(\w{1,50})\s+["“](.{0,500}?)["”]\s*\]'

_KEYS = r"[xo][-_ ]?name|first|seed|result|moves|ending|board"
_HEADER = rf"(?i)\s*({_KEYS})\s*[:=]"
_WHO_STARTS = (
    r"(?i)\s*(?:(?:player )?([xo]) (?:starts|begins|(?:goes|moves|plays) first)"
    r"|(?:first|starting)[-_ ](?:player|mark)\s*[:=]\s*([xo])"
    r"|([xo]) to (?:move|play)(?: and \w+)?)[\s.!:]*"
)


def read_header(line: TextLine, uncommented: str) -> tuple[dict[str, Any], int]:
    """The fields of an entry that a line states, and where any moves on it begin."""
    seen, end = plain(uncommented), len(uncommented)
    if "[" in seen and re.match(TAG, line.text):
        tags = list(re.finditer(TAG, line.text))
        return {f"[{tag[1].lower()}]": tag[2] for tag in tags}, tags[-1].end()
    says_who = any(word in seen.lower() for word in ("first", "start", "begin", " to "))
    if says_who and (who := re.fullmatch(_WHO_STARTS, seen)):
        return {"to_move" if who[3] else "first": (who[1] or who[2] or who[3]).upper()}, end
    header = re.match(_HEADER, seen) if ":" in seen or "=" in seen else None
    if not header:
        return {}, 0

    key, start = header[1].lower(), header.end()
    value = seen[start:].strip()
    place = place_at(line.number, len(seen) - len(seen[start:].lstrip()) + 1)
    if key == "moves":
        return {}, start
    if key == "board":
        from ..boards.drawings import board_header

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


def with_tags(entry: Entry, tags: dict[str, str]) -> Entry:
    """Tags are read as the keys of a log are, but [Game "…"] names the kind of game."""
    from ..logs.metadata import described

    place = f"the tags above {entry.place(0)}" if entry.moves else "the tags"
    facts = {key.strip("[]"): value for key, value in tags.items() if value != "?"}
    if facts.get("grid", "3x3").lower() != "3x3":
        raise BadRecordError(f"the grid is {quoted(facts['grid'])}, but ours is 3x3", place)
    facts.pop("game", None)
    return described(entry, facts, lambda: place)


def written_name(name: str | None) -> str | None:
    if name is None or (name.isprintable() and name == name.strip() and name[:1] not in '"'):
        return name
    import json

    return json.dumps(name)


def _read_name(text: str) -> str | None:
    """A name in double quotes is a JSON string, so that it can hold anything."""
    if text.startswith('"'):
        import json

        try:
            return str(json.loads(text))
        except ValueError:
            pass
    return text or None
