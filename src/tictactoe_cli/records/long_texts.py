"""Texts that hold any number of games: under tags as in chess, or as drawn boards."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from .drawings import TextLine, with_boards
from .entry import LARGEST_GAME, TOO_LARGE, BadRecordError, Entry, Snapshot
from .headers import TAG
from .notation import read_line, read_text, skipped_lines
from .tokens import tokens_of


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
    skipped, count = TextLine(0, ""), 0
    held = None  # a result may still follow it
    for part in with_boards(lines):
        if isinstance(part, Snapshot):
            yield from filter(None, [held])
            notices = (skipped_lines(skipped, count, "text"),) if count else ()
            held, count = part._replace(record=facts, notices=notices), 0
            facts = {key: value for key, value in facts.items() if key != "result"}
        elif (stated := _facts_in(part)) is None:
            skipped, count = skipped if count else part, count + 1
        elif held and stated.keys() == {"result"} and not count:
            held = held._replace(record={**held.record, **stated})
        else:
            facts = facts | stated
    if held:
        notices = (skipped_lines(skipped, count, "text"),) if count else ()
        yield held._replace(record={**held.record, **facts}, notices=held.notices + notices)


def _facts_in(line: TextLine) -> dict[str, Any] | None:
    """What a line states, under the keys of a log. None if it says anything else."""
    if named := re.fullmatch(r"(?i)\s*(player ?[12xo])\s*:\s*(\w*[a-z].{2,})\s*", line.text):
        return {named[1]: named[2]}
    try:
        header, tokens = read_line(line)
    except BadRecordError:
        return None
    if [token.kind for token in tokens] == ["result"]:
        return {"result": tokens[0].text}
    if tokens or header.keys() & {"start", "to_move"}:
        return None
    return {"result" if field == "label" else field: value for field, value in header.items()}
