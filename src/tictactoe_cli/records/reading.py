"""From a file or a text to games: find the container, read its entries, replay each."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Unpack

from ..errors import OptionError, RecordError, check_keywords
from ..game.game import Game, Notice
from .containers import Reader, reader_for
from .entry import BadRecordError, Entry
from .notation import read_per_line, read_text
from .numbering import survey
from .options import ReadKeywords, ReadOptions
from .referee import replay
from .selection import Found, numbered
from .source import Source, open_source
from .tokens import tokens_of

StrPath = str | os.PathLike[str]

_LINES_TRIED = 50
_NOT_UTF_8 = Notice(
    "not UTF-8", "the file is not UTF-8, so names may be misspelt; save it as UTF-8"
)


def read_games(
    path: StrPath,
    *,
    on_error: Callable[[RecordError], object] | None = None,
    **keywords: Unpack[ReadKeywords],
) -> Iterator[Game]:
    """The games in a file of text, JSON, JSON Lines, CSV or TSV, read as they are asked for.

    A game that cannot be read raises `RecordError`. With `on_error`, that function gets the
    error instead, and the other games follow.
    """
    check_keywords(keywords, ReadKeywords.__annotations__)
    return good_games(scan(path, ReadOptions(**keywords)), on_error)


def good_games(
    found: Iterable[Found], on_error: Callable[[RecordError], object] | None = None
) -> Iterator[Game]:
    for game in found:
        if isinstance(game, Game):
            yield game
        elif on_error:
            on_error(game)
        else:
            raise game


def read_game(path: StrPath, options: ReadOptions, number: int | None = None) -> Game:
    """The only game in a file, or the one with that `number`, from 1."""
    if number is not None:
        return next(good_games(numbered(scan(path, options), number)))
    game, *others = islice(scan(path, options), 2)
    if others:
        raise RecordError(f"{game.source} holds several games; pick one with --game N")
    return next(good_games([game]))


def as_game(moves: str | Iterable[object] | Game, options: ReadOptions) -> Game:
    """The game in a record's text or a list of moves, or a game with `options` applied."""
    if isinstance(moves, bytes | os.PathLike) or not isinstance(moves, Game | Iterable):
        raise RecordError(f"a game is text, a list of moves or one from read_games, not {moves!r}")
    if isinstance(moves, Game):
        given = {name: getattr(options, name) for name in ("seed", "x_name", "o_name", "first")}
        game = replace(moves, **{name: value for name, value in given.items() if value is not None})
        if game.forfeit and game.first != moves.first:
            raise OptionError("a forfeited game cannot be given another first player")
        # A game made by hand has not been through a replay.
        if game.start:
            return game
        checked = as_game(game.moves, ReadOptions(first=game.first))
        return replace(game, moves=checked.moves, first=checked.first)
    if isinstance(moves, str) and moves.strip():
        game, *others = islice(good_games(scan_text(moves, options)), 2)
        if others:
            raise RecordError("the text holds several games, where one is needed")
        return game

    from .fields import listed_entry

    entry = listed_entry(() if isinstance(moves, str) else moves, lambda index: f"move {index + 1}")
    return replay(entry, options, lambda: survey([entry]))


def scan(path: StrPath, options: ReadOptions) -> Iterator[Found]:
    """Each game in a file, or its error in its place. There is always at least one."""
    name = os.fspath(path)
    return _scan(lambda: open_source(Path(path)), name, options)


def scan_text(text: str, options: ReadOptions, name: str | None = None) -> Iterator[Found]:
    data = text.encode(errors="replace")
    return _scan(lambda: nullcontext(Source(io.BytesIO(data))), name, options)


def _scan(
    opened: Callable[[], AbstractContextManager[Source]], name: str | None, options: ReadOptions
) -> Iterator[Found]:
    index = 0
    try:
        with opened() as source:
            read = reader_for(source, Path(name or "").suffix.lower(), options)
            games = _games(read, source, name, options) if read else _text(source, name, options)
            for index, game in enumerate(games, 1):
                yield game if isinstance(game, Game) else _located(game, name, index)
            if not index:
                raise BadRecordError(
                    "there are no moves in it; a record lists cells, such as B2 A1 C3"
                    if source.head.strip()
                    else "it is empty; a record lists cells, such as B2 A1 C3"
                )
    except BadRecordError as error:
        error.ends_file = True
        yield _located(error, name, index + 1)


def _located(error: BadRecordError, name: str | None, index: int) -> BadRecordError:
    error.source, error.index = name, index
    return error


def _games(read: Reader, source: Source, name: str | None, options: ReadOptions) -> Iterator[Found]:
    # The whole file settles the base, at the price of a second reading where there are numbers.
    surveyed = cache(lambda: survey(_readable(read)))
    for index, entry in enumerate(read(), 1):
        if isinstance(entry, BadRecordError):
            yield entry
            continue
        if source.legacy and not f"{entry.x_name}{entry.o_name}".isascii():
            entry.notices.append(_NOT_UTF_8)
        try:
            yield replay(entry, options, surveyed, name, index)
        except BadRecordError as error:
            if source.legacy and "is not a move" in error.message:
                error.hint = "The file is not UTF-8; save it as UTF-8."
            yield error


def _readable(read: Reader) -> Iterator[Entry]:
    with suppress(BadRecordError):  # the first reading reports it when it gets there
        yield from (entry for entry in read() if isinstance(entry, Entry))


def _text(source: Source, name: str | None, options: ReadOptions) -> list[Found]:
    """The one game in a text, with a word about `--per-line` where that would mend it."""
    try:
        entry = read_text(source.lines())
        games = list(_games(lambda: iter([entry] if entry else []), source, name, options))
    except BadRecordError as error:
        games = [error]
    for game in games:
        if isinstance(game, BadRecordError) and _fails_in_a_title(game, source):
            game.hint = "If that line is a title, start it with #."
        faulty = not isinstance(game, Game) or game.forfeit or game.warnings
        if not (faulty and _reads_line_by_line(source, options)):
            break
        advice = "each line reads as a game of its own, so try --per-line"
        if not isinstance(game, Game):
            return [BadRecordError(f"{game.message}; {advice}")]
        if entry and len(game.moves) < len(entry.moves):
            return [replace(game, warnings=(*game.warnings, Notice("a game on each line", advice)))]
    return games


def _fails_in_a_title(error: BadRecordError, source: Source) -> bool:
    """Whether the fault is on the first of several lines, and no cell in letters stands there."""
    lines = enumerate(source.head.splitlines()[:_LINES_TRIED], 1)
    filled = [(number, line) for number, line in lines if line.strip()[:1] not in ("", "#")]
    if len(filled) < 2 or not error.message.startswith(f"line {filled[0][0]},"):
        return False
    kinds = {token.kind for token in tokens_of(filled[0][1])}
    return "unreadable" in kinds and not kinds & {"name", "pair"} and ":" not in filled[0][1]


def _reads_line_by_line(source: Source, options: ReadOptions) -> bool:
    def entries() -> Iterator[Entry | BadRecordError]:
        return read_per_line(source.head.splitlines()[:_LINES_TRIED])

    # A score sheet has a numbered line for each two moves.
    most_in_one_game = 2 if re.search(r"(?m)^\s*2[.)]", source.head) else 1
    for base in (0, 1) if options.base is None and not options.layout else (options.base,):
        strict = replace(options, base=base, on_illegal="error")
        found = list(_games(entries, source, None, strict))
        lengths = [len(game.moves) for game in found if isinstance(game, Game)]
        if len(lengths) == len(found) > 1 and max(lengths) > most_in_one_game:
            return True
    return False
