"""Our own notation: comments, headers, perhaps a title, and moves."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from ..game.game import Game, Notice
from ..game.rules import letter
from .entry import LARGEST_GAME, TOO_LARGE, BadRecordError, Entry, attempt, quoted
from .movetext import read_movetext
from .tokens import Token, plain, tokens_of

_HEADER = r"(?i)[\s\ufeff]*([xo][-_ ]?name|first|seed|result|moves)\s*[:=]"
# A spreadsheet's "#N/A" stands where a move should.
_COMMENT = r"#(?!N/A|[A-Z/0]{3,5}[!?])"
_FIELDS = {"x": "x_name", "o": "o_name", "f": "first", "s": "seed", "r": "label"}


def to_record(game: Game) -> str:
    """The moves of `game`, with their captions, under headers for all else that it states."""
    headers = {
        "x-name": _written_name(game.x_name),
        "o-name": _written_name(game.o_name),
        # A record needs a move or a header.
        "first": game.first if game.first != "X" or not game.moves else None,
        "seed": game.seed,
        "ending": game.ending,
        "board": game.start,
    }
    said = [(after, f"{{{text}}}") for after, text in game.captions]
    words = sorted([*enumerate(game.moves, 1), *said], key=lambda word: word[0])
    lines = [f"{key}: {value}" for key, value in headers.items() if value is not None]
    lines.append(" ".join(word for _, word in words))
    return "".join(f"{line}\n" for line in lines if line)


def read_text(lines: Iterable[str]) -> Entry | None:
    """The one game in `lines`, or None where they hold neither moves nor headers."""
    headers: dict[str, Any] = {}
    token_lines = []
    for number, line in enumerate(_within_limit(lines), 1):
        header, tokens = _read_line(line, number)
        for field, value in header.items():
            if headers.setdefault(field, value) != value:
                raise BadRecordError(f"line {number}, column 1: this header contradicts one above")
        if tokens:
            token_lines.append((line, tokens))

    lettered = any(token.kind == "name" for _, tokens in token_lines for token in tokens)
    titles = []
    for line, tokens in token_lines:
        if not _is_title(tokens, lettered):
            break
        titles.append(_skipped(line, tokens))
    tokens = [token for _, tokens in token_lines[len(titles) :] for token in tokens]
    return _entry(tokens, headers, titles) if tokens or headers else None


def read_per_line(lines: Iterable[str]) -> Iterator[Entry | BadRecordError]:
    """A game for each line. A header holds for the games below it."""
    headers: dict[str, Any] = {}
    titles: list[Notice] = []
    begun = False
    for number, line in enumerate(lines, 1):
        try:
            if len(line) > LARGEST_GAME:
                raise BadRecordError(f"line {number}: {TOO_LARGE}")
            header, tokens = _read_line(line, number)
        except BadRecordError as error:
            yield error
            continue
        headers |= header
        if tokens and not begun and _is_title(tokens, lettered=False):
            titles = titles or [_skipped(line, tokens)]
        elif tokens:
            yield attempt(_entry, tokens, headers, titles)
            titles, begun = [], True


def _within_limit(lines: Iterable[str]) -> list[str]:
    kept = []
    size = 0
    for line in lines:
        size += len(line.encode(errors="replace"))
        if size > LARGEST_GAME:
            raise BadRecordError(TOO_LARGE)
        kept.append(line)
    return kept


def _entry(tokens: list[Token], headers: dict[str, Any], titles: list[Notice]) -> Entry:
    entry = read_movetext(tokens)
    entry.notices[:0] = titles
    return replace(entry, **headers) if headers else entry


def _read_line(line: str, number: int) -> tuple[dict[str, Any], list[Token]]:
    seen = plain(line)
    header = re.match(_HEADER, seen) if ":" in seen or "=" in seen else None
    start = header.end() if header else 0
    comment = re.search(_COMMENT, seen) if "#" in seen else None
    uncommented = line[: comment.start()] if comment else line
    if not header or header[1].lower() == "moves":
        return {}, tokens_of(uncommented, number, start)

    field = _FIELDS[header[1][0].lower()]
    if field.endswith("name"):  # "Player #1" is a name, not a comment
        return {field: _read_name(line[start:].strip())}, []
    value = plain(uncommented[start:]).strip()
    place = f"line {number}, column {len(line) - len(line[start:].lstrip()) + 1}"
    if field == "seed":
        if not re.fullmatch(r"[-+]?[0-9]{1,100}", value):
            raise BadRecordError(f"{place}: a seed is a whole number, not {quoted(value)}")
        return {field: int(value)}, []
    if field == "first":
        if value.upper() not in ("X", "O", "0"):
            raise BadRecordError(f"{place}: the first player is X or O, not {quoted(value)}")
        return {field: letter(value.upper())}, []
    return {field: value}, []


def _is_title(tokens: list[Token], lettered: bool) -> bool:
    """Words, and nothing shaped like a move. Above `lettered` cells, a number is no move."""
    words = [token.text for token in tokens if token.kind in ("unreadable", "result")]
    kinds = {token.kind for token in tokens}
    if not words or kinds & {"name", "pair"}:
        return False
    has_number = "number" in kinds or any(map(str.isdigit, words))
    if has_number and not (lettered and any(word[:3].isalpha() and word[2:] for word in words)):
        return False
    move_shaped = r"(?i)\D\d+|\d+\D|.?[abc][123].?|(?:[abc][123]){2}.*"
    return not any(re.fullmatch(move_shaped, plain(word)) for word in words)


def _skipped(line: str, tokens: list[Token]) -> Notice:
    message = f"line {tokens[0].line}: {quoted(line.strip())} is skipped as a title"
    return Notice("title skipped", message)


def _written_name(name: str | None) -> str | None:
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
