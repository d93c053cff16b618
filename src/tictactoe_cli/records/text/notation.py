"""Our own notation: comments, headers, perhaps a title and a board, and moves."""

import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

from ...game.game import Game
from ...game.name_matching import latin
from ...game.rules import EMPTY
from ..boards.cell_spellings import FEWEST_SIGNS
from ..boards.drawings import NOT_A_BOARD, board_on_line, with_boards
from ..entry import (
    LARGEST_GAME,
    TOO_LARGE,
    BadRecordError,
    Entry,
    FileLine,
    RawBoard,
    SkippedLines,
    entry_or_error,
    place_at,
)
from .headers import read_header, written_name
from .movetext import read_movetext
from .tokens import BRACES, Token, tokens_of, without_brackets

# A spreadsheet's "#N/A" stands where a move should.
_COMMENT = rf"{BRACES}|(#(?!N/A|[A-Z/0]{{3,5}}[!?]))"
_MAX_CAPTION_LINES = 20
_CONTRADICTION = "this header contradicts one above"
_SECOND_BOARD = "this is a second board; in a log, each stands alone or in a column of a CSV file"
_LONGEST_TAG = 500


def to_record(game: Game) -> str:
    """The moves of `game` with their captions, under headers for all else that it states."""
    headers = {
        "x-name": written_name(game.x_name),
        "o-name": written_name(game.o_name),
        # A record needs a move or a header.
        "first": game.first if game.first != "X" or not game.moves else None,
        "seed": game.seed,
        "ending": game.ending,
        "board": game.start,
    }
    said = [(after, f"{{{text}}}") for after, text in game.captions]
    words = sorted([*enumerate(game.moves, 1), *said], key=lambda word: word[0])
    lines = [f"{key}: {value}" for key, value in headers.items() if value is not None]
    if game.forfeit:
        forfeit = game.forfeit._replace(attempt=game.forfeit.attempt[: _LONGEST_TAG // 2])
        lines += [_tag("Forfeit", str(forfeit)), _tag("Reason", game.reason or "")]
    lines.append(" ".join(word for _, word in words))
    return "".join(f"{line}\n" for line in lines if line)


def _tag(key: str, value: str) -> str:
    """Nothing for an empty value. A tag has no escapes, so what would end it is replaced."""
    text = "".join("'" if c in '"”' else c if c.isprintable() else " " for c in value)
    return text and f'[{key} "{text[:_LONGEST_TAG]}"]'


def read_one_game(lines: Iterable[str], first_line: int = 1) -> Iterator[Entry]:
    """The one game in `lines`, if there is any."""
    headers: dict[str, Any] = {}
    token_lines: list[tuple[str, list[Token]]] = []
    has_moves = False
    parts = with_boards(_within_limit(lines), first_line)
    for part in parts:
        if isinstance(part, RawBoard):
            if has_moves:
                if part.signs == EMPTY:
                    continue
                raise BadRecordError("a board comes before the moves that follow it", part.place)
            header, place = {"start": part}, part.place
        else:
            line, (header, tokens) = part.text, _read_lines(part, parts)
            place = place_at(part.number, 1)
            if tokens and (has_moves or without_brackets(tokens)):
                token_lines.append((line, tokens))
                has_moves = has_moves or _has_cells(tokens)
        for field, value in header.items():
            if field == "start" and (field not in headers or headers[field].signs == EMPTY):
                headers[field] = value
            elif headers.setdefault(field, value) != value and field != "ending":
                raise BadRecordError(_SECOND_BOARD if field == "start" else _CONTRADICTION, place)

    lettered = any(token.kind == "name" for _, tokens in token_lines for token in tokens)
    titles = SkippedLines()
    for line, tokens in token_lines:
        if not _is_title(tokens, lettered or "start" in headers):
            break
        titles += SkippedLines(FileLine(tokens[0].line, line), 1)
    tokens = [token for _, tokens in token_lines[titles.count :] for token in tokens]
    if without_brackets(tokens) or headers:
        yield _entry(tokens, headers, titles)


def read_per_line(lines: Iterable[str]) -> Iterator[Entry | BadRecordError]:
    """A game for each line. A header holds for the games below it."""
    headers: dict[str, Any] = {}
    titles = SkippedLines()
    begun = False
    for line in map(FileLine._make, enumerate(lines, 1)):
        try:
            if len(line.text) > LARGEST_GAME:
                raise BadRecordError(TOO_LARGE, f"line {line.number}")
            header, tokens = read_line(line)
        except BadRecordError as error:
            yield error
            continue
        is_game = without_brackets(tokens) or ("start" in header and ":" not in line.text)
        if not is_game:
            headers |= header
        elif not (begun or header) and _is_title(tokens, lettered=False):
            titles += SkippedLines(line, 1)
        else:
            yield entry_or_error(_entry, tokens, headers | header, titles)
            titles, begun = SkippedLines(), True


def _within_limit(lines: Iterable[str]) -> list[str]:
    kept = []
    size = 0
    for line in lines:
        size += len(line.encode(errors="replace"))
        if size > LARGEST_GAME:
            raise BadRecordError(TOO_LARGE)
        kept.append(line)
    return kept


def _entry(tokens: list[Token], headers: dict[str, Any], titles: SkippedLines) -> Entry:
    entry = read_movetext(tokens)
    return entry._replace(notices=titles.notices("a title") + entry.notices, **headers)


def _read_lines(
    line: FileLine, below: Iterator[FileLine | RawBoard]
) -> tuple[dict[str, Any], list[Token]]:
    """A line, and those below it for as long as a brace is open."""
    header, tokens = read_line(line)
    if not tokens and (header or "{" not in _uncommented(line.text)):
        return header, tokens
    lines = [line.text.rstrip("\n")]
    while re.search(r"\{[^{}]*$", _uncommented("\n".join(lines))):
        more = next(below, None) if len(lines) < _MAX_CAPTION_LINES else None
        if not isinstance(more, FileLine):
            break
        lines.append(more.text.rstrip("\n"))
    if len(lines) == 1:
        return header, tokens
    header, tokens = read_line(line._replace(text="\n".join(lines)))
    starts = list(accumulate((len(text) + 1 for text in lines), initial=0))
    rows = [bisect(starts, token.column - 1) - 1 for token in tokens]
    return header, [
        token._replace(line=line.number + row, column=token.column - starts[row])
        for token, row in zip(tokens, rows, strict=True)
    ]


def read_line(line: FileLine) -> tuple[dict[str, Any], list[Token]]:
    """What a line states, by the fields of an entry, and the tokens that follow."""
    text = _uncommented(line.text)
    header, start = read_header(line, text)
    word = None if header else re.match(r"\s*([^\s{,;]+)", text)
    if word and not re.search(NOT_A_BOARD, word[0]):
        for end in (len(text), word.end()):  # moves may follow a board
            if end - word.start(1) >= FEWEST_SIGNS and (signs := board_on_line(text[:end])):
                place = place_at(line.number, word.start(1) + 1)
                return {"start": RawBoard(signs, place)}, tokens_of(text, line.number, end)
    return header, tokens_of(text, line.number, start)


def _uncommented(text: str) -> str:
    found = re.finditer(_COMMENT, latin(text)) if "#" in latin(text) else ()
    return next((text[: match.start()] for match in found if match[1]), text)


def _has_cells(tokens: list[Token]) -> bool:
    kinds = {token.kind for token in tokens}
    return "unreadable" not in kinds and bool(kinds & {"name", "pair", "number"})


def _is_title(tokens: list[Token], lettered: bool) -> bool:
    """Words, and nothing shaped like a move. Above `lettered` cells, a number is no move."""
    words = [token.text for token in tokens if token.kind in ("unreadable", "result")]
    kinds = {token.kind for token in tokens}
    if not words or kinds & {"name", "pair"}:
        return False
    # In "Game 2" the number belongs to a word, which has three letters or more.
    has_number = "number" in kinds or any(map(str.isdigit, words))
    if has_number and not (lettered and any(word[:3].isalpha() and word[2:] for word in words)):
        return False
    move_shaped = r"(?i)\D\d+|\d+\D|.?[abc][123].?|(?:[abc][123]){2}.*"
    return not any(re.fullmatch(move_shaped, latin(word)) for word in words)
