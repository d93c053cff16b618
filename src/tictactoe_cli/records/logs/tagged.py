"""Games under tags, as in chess: [Player1 "Ann"] [Result "1-0"], and then the moves."""

import re
from collections.abc import Iterable, Iterator

from ...errors.wording import quoted
from ..entry import LARGEST_GAME, TOO_LARGE, BadRecordError, Entry, FileLine, entry_or_error
from ..text.notation import read_one_game
from ..text.tokens import tokens_of
from .metadata import apply_metadata

TAG = r'\s*\[\s*(\w{1,50})\s+["“](.{0,500}?)["”]\s*\]'


def read_tagged(lines: Iterable[str]) -> Iterator[Entry | BadRecordError]:
    """A tag below the moves of one game begins the next."""
    game: list[FileLine] = []
    size, has_tags, has_moves = 0, False, False
    for line in map(FileLine._make, enumerate(lines, 1)):
        if re.match(TAG, line.text):
            if has_moves:
                yield entry_or_error(_entry, game)
                game, size = [], 0
            has_tags, has_moves = True, bool(tokens_of(re.sub(TAG, "", line.text)))
        else:
            has_moves |= has_tags and line.text.strip()[:1] not in ("", "#")
        game.append(line)
        if (size := size + len(line.text)) > LARGEST_GAME:
            raise BadRecordError(TOO_LARGE, f"line {line.number}")
    yield entry_or_error(_entry, game)


def _entry(lines: list[FileLine]) -> Entry:
    """Tags are read as the keys of a log are, but [Game "…"] names the kind of game."""
    tags: dict[str, str] = {}
    untagged = []
    for number, text in lines:
        end = 0
        for tag in re.finditer(TAG, text) if re.match(TAG, text) else ():
            if tags.setdefault(tag[1].lower(), tag[2]) != tag[2]:
                raise BadRecordError("this tag contradicts one above", f"line {number}")
            end = tag.end()
        untagged.append(" " * end + text[end:])
    place = f"the tags from line {lines[0].number}"
    entry = next(read_one_game(untagged, lines[0].number), Entry((), lambda _: place))
    facts = {key: value for key, value in tags.items() if value != "?" and key != "game"}
    if facts.get("grid", "3x3").lower() != "3x3":
        raise BadRecordError(f"the grid is {quoted(facts['grid'])}, but ours is 3x3", place)
    return apply_metadata(entry, facts, lambda: place)
