"""Transcripts: boards drawn one after another, with any text between them."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from ..boards.drawings import with_boards
from ..entry import BadRecordError, FileLine, RawBoard, SkippedLines
from ..judging.claims import claimed_result
from ..text.notation import read_line
from ..text.tokens import without_brackets


def read_transcript(lines: Iterable[str]) -> Iterator[RawBoard]:
    """A header holds for the boards below it."""
    facts: dict[str, Any] = {}
    skipped = SkippedLines()
    held = None  # a result may still follow it
    for part in with_boards(lines, strays=True):
        if isinstance(part, RawBoard):
            yield from filter(None, [held])
            held, skipped = part._replace(record=facts, skipped=skipped), SkippedLines()
            facts = {key: value for key, value in facts.items() if key != "result"}
        elif held and _is_result(part.text):
            held = held._replace(record={**held.record, "result": part.text.strip()})
        elif (stated := _facts_in(part)) is None:
            skipped += SkippedLines(part, 1)
        elif held and stated.keys() == {"result"} and not skipped.count:
            held = held._replace(record={**held.record, **stated})
        else:
            facts = facts | stated
    if held:
        yield held._replace(record={**held.record, **facts}, skipped=held.skipped + skipped)


def _is_result(line: str) -> bool:
    """Alone on a line, "Player X" only says whose turn it is, and "Invalid" judges a move."""
    ends = re.search(r"(?i)win|won|draw|tie|cat|переміг|нічия", line)
    return bool(ends and claimed_result(line, None, None))


def _facts_in(line: FileLine) -> dict[str, Any] | None:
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
