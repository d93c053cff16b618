"""Texts that hold any number of games: under tags as in chess, or as drawn boards."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..boards.drawings import with_boards
from ..entry import LARGEST_GAME, TOO_LARGE, BadRecordError, Entry, Snapshot, TextLine
from ..judging.claims import claimed_result
from ..text.headers import TAG
from ..text.notation import read_line, read_text
from ..text.tokens import tokens_of, without_brackets


def read_tagged(lines: Iterable[str]) -> Iterator[Entry | BadRecordError]:
    for game in _tagged_games(lines):
        try:
            yield from filter(None, [read_text([line.text for line in game], game[0].number)])
        except BadRecordError as error:
            yield error


def _tagged_games(lines: Iterable[str]) -> Iterator[list[TextLine]]:
    """A tag below the moves of one game begins the next."""
    game: list[TextLine] = []
    size, has_tags, has_moves = 0, False, False
    for line in map(TextLine._make, enumerate(lines, 1)):
        if re.match(TAG, line.text):
            if has_moves:
                yield game
                game, size = [], 0
            has_tags, has_moves = True, bool(tokens_of(re.sub(TAG, "", line.text)))
        else:
            has_moves |= has_tags and line.text.strip()[:1] not in ("", "#")
        game.append(line)
        if (size := size + len(line.text)) > LARGEST_GAME:
            raise BadRecordError(TOO_LARGE, f"line {line.number}")
    yield game


def read_drawn(lines: Iterable[str]) -> Iterator[Snapshot]:
    """Boards, with any text between them. A header holds for the boards below it."""
    facts: dict[str, Any] = {}
    skipped: tuple[TextLine, int] | None = None
    held = None  # a result may still follow it
    for part in with_boards(lines, strays=True):
        if isinstance(part, Snapshot):
            yield from filter(None, [held])
            held, skipped = part._replace(record=facts, skipped=skipped), None
            facts = {key: value for key, value in facts.items() if key != "result"}
        elif held and _is_result(part.text):
            held = held._replace(record={**held.record, "result": part.text.strip()})
        elif (stated := _facts_in(part)) is None:
            skipped = (skipped[0], skipped[1] + 1) if skipped else (part, 1)
        elif held and stated.keys() == {"result"} and not skipped:
            held = held._replace(record={**held.record, **stated})
        else:
            facts = facts | stated
    if held:
        if held.skipped:
            skipped = held.skipped[0], held.skipped[1] + (skipped[1] if skipped else 0)
        yield held._replace(record={**held.record, **facts}, skipped=skipped)


def _is_result(line: str) -> bool:
    """Alone on a line, "Player X" only says whose turn it is, and "Invalid" judges a move."""
    ends = re.search(r"(?i)win|won|draw|tie|cat|переміг|нічия", line)
    return bool(ends and claimed_result(line[:100], None, None))


def _facts_in(line: TextLine) -> dict[str, Any] | None:
    """What a line states, under the keys of a log. None if it says anything else."""
    if named := re.fullmatch(r"(?i)\s*(player ?[12xo])\s*:\s*(\w*[a-z].{2,})\s*", line.text):
        return {named[1]: named[2]}
    try:
        header, tokens = read_line(line)
    except BadRecordError:
        return None
    if without_brackets(tokens) or header.keys() & {"start", "to_move"}:
        return None
    return {"result" if field == "label" else field: value for field, value in header.items()}
