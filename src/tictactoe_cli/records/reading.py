"""From a file or a text to games: find the container, read its entries, judge each."""

import io
import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cache
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ..errors import OptionError, RecordError, check_keywords
from ..game.game import Game, Notice
from ..storage.reading import Input
from .entry import WHAT_WE_READ, BadRecordError, Entry, Snapshot, Written
from .judging.referee import judge
from .options import ReadKeywords, ReadOptions
from .selection import Found, numbered
from .shapes import TABLES, ReadAll, reader_for
from .source import Source, open_source
from .text.notation import read_text

if TYPE_CHECKING:
    from .judging.numbering import Survey

_FLAG = r"--(per-line|(?:base|on-illegal) \w+)"
_NOT_UTF_8 = Notice(
    "not UTF-8", "the file is not UTF-8, so names may be misspelt; save it as UTF-8"
)


def read_games(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[RecordError], object] | None = None,
    **keywords: Unpack[ReadKeywords],
) -> Iterator[Game]:
    """The games in a file of text, JSON, JSON Lines, CSV or TSV, read as they are asked for.

    A game that cannot be read raises `RecordError`. With `on_error`, that function gets the
    error instead, and the other games follow.
    """
    check_keywords(keywords, ReadKeywords.__annotations__)
    if not isinstance(path, str | os.PathLike):
        raise OptionError(
            f"read_games takes the path of a file, not a {type(path).__name__}; "
            'show takes the moves themselves, as in show(["B2", "A1"])'
        )
    found = scan(path, ReadOptions(**keywords))
    return good_games((_for_python(game, "{}") for game in found), on_error)


def _for_python(found: Found, call: str) -> Found:
    """An error that advises keywords in place of flags. `call` is where they are given."""

    def keyword(flag: re.Match[str]) -> str:
        name, _, value = flag[1].replace("-", "_").partition(" ")
        value = value if value.isdigit() else f'"{value}"' if value else "True"
        return call.format(f"{name}={value}")

    if isinstance(found, BadRecordError):
        found.cause = re.sub(_FLAG, keyword, found.cause)
        found.hint = found.hint and re.sub(_FLAG, keyword, found.hint)
    return found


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


def read_game(
    path: str | os.PathLike[str], reading: ReadOptions, number: int | None = None
) -> Game:
    """The only game in a file, or the one with that `number`, from 1."""
    if number is not None:
        return next(good_games(numbered(scan(path, reading), number)))
    game, *others = islice(scan(path, reading), 2)
    if others:
        raise RecordError(f"{game.source} holds several games; pick one with --game N")
    return next(good_games([game]))


def as_game(moves: str | Iterable[object] | Game, reading: ReadOptions) -> Game:
    """The game in a record's text or a list of moves, or a game with `reading` applied."""
    try:
        return _as_game(moves, reading)
    except BadRecordError as error:
        _for_python(error, "read_games(path, {})")
        raise


def _as_game(moves: str | Iterable[object] | Game, reading: ReadOptions) -> Game:
    if isinstance(moves, bytes | os.PathLike) or not isinstance(moves, Game | Iterable):
        raise RecordError(f"a game is text, a list of moves or one from read_games, not {moves!r}")
    if isinstance(moves, Game):
        given = {name: getattr(reading, name) for name in ("seed", "x_name", "o_name", "first")}
        game = replace(moves, **{name: value for name, value in given.items() if value is not None})
        if game.forfeit and game.first != moves.first:
            raise OptionError("a forfeited game cannot be given another first player")
        return _checked(game)
    if isinstance(moves, str) and moves.strip():
        game, *others = islice(good_games(scan_text(moves, reading)), 2)
        if others:
            raise RecordError("the text holds several games, where one is needed")
        return game

    return _listed(() if isinstance(moves, str) else moves, reading)


def _listed(moves: Iterable[object], reading: ReadOptions, start: str | None = None) -> Game:
    from .logs.moves import listed_entry

    entry = listed_entry(moves, lambda index: f"move {index + 1}")
    entry.start = Snapshot(start, "the start") if start else None
    return judge(entry, reading, lambda: _survey([entry]))


def _checked(game: Game) -> Game:
    """A game that was made by hand has not been before the referee."""
    checked = _listed(game.moves, ReadOptions(first=game.first), game.start)
    return replace(game, moves=checked.moves, first=checked.first, start=checked.start)


def scan(path: str | os.PathLike[str], reading: ReadOptions) -> Iterator[Found]:
    """Each game in a file, or its error in its place. There is always at least one."""
    name = os.fspath(path)
    return _scan(lambda: open_source(path), name, reading)


def scan_text(text: str, reading: ReadOptions, name: str | None = None) -> Iterator[Found]:
    data = text.encode(errors="replace")
    return _scan(lambda: nullcontext(Source(Input(Path(), io.BytesIO(data)))), name, reading)


def _scan(
    opened: Callable[[], AbstractContextManager[Source]], name: str | None, reading: ReadOptions
) -> Iterator[Found]:
    index = 0
    try:
        with opened() as source:
            suffix = Path(name or "").suffix.lower()
            read = reader_for(source, suffix, reading)
            games = _games(read, reading, source, name) if read else _text(source, reading, name)
            for index, game in enumerate(games, 1):
                yield game if isinstance(game, Game) else _located(game, name, index)
            if not index:
                lack = "there are no moves in it" if source.head.strip() else "it is empty"
                raise BadRecordError(f"{lack}; {WHAT_WE_READ}")
    except BadRecordError as error:
        error.ends_file = True
        yield _located(error, name, index + 1)


def _located(error: BadRecordError, name: str | None, index: int) -> BadRecordError:
    error.source, error.index = name, index
    return error


def _games(
    read: ReadAll, reading: ReadOptions, source: Source | None = None, name: str | None = None
) -> Iterator[Found]:
    # The whole file settles the base, at the price of a second reading where there are numbers.
    surveyed = cache(lambda: _survey(_to_the_end(read)))
    for index, entry in enumerate(_entries(_to_the_end(read), reading), 1):
        if isinstance(entry, BadRecordError):
            yield entry
            continue
        if (
            source
            and source.legacy
            and not f"{entry.x_name}{entry.o_name}{entry.captions}".isascii()
        ):
            entry.notices.append(_NOT_UTF_8)
        try:
            yield judge(entry, reading, surveyed, name, index)
        except BadRecordError as error:
            yield error


def _survey(written: Iterable[Written]) -> "Survey":
    from .judging.numbering import survey

    return survey(item for item in written if isinstance(item, Entry))


def _to_the_end(read: ReadAll) -> Iterator[Written]:
    """A fault that a reader cannot get past comes last."""
    try:
        yield from read()
    except BadRecordError as error:
        error.ends_file = True
        yield error


def _entries(written: Iterator[Written], reading: ReadOptions) -> Iterator[Entry | BadRecordError]:
    for item in written:
        if isinstance(item, Snapshot):
            from .logs.board_sequences import games_on_boards

            yield from games_on_boards(chain([item], written), reading.first)
        else:
            yield item


def _text(source: Source, reading: ReadOptions, name: str | None) -> list[Found]:
    """The one game in a text, with a word about what would mend it."""
    entry = None
    try:
        entry = read_text(source.lines())
        game = next(_games(lambda: filter(None, [entry]), reading, source, name), None)
    except BadRecordError as error:
        game = error
    if game is None:
        return []
    is_table = Path(name or "").suffix.lower() in TABLES
    if isinstance(game, Game) and not (game.forfeit or game.warnings or is_table):
        return [game]

    from .advice import with_advice

    return [with_advice(game, len(entry.moves) if entry else 0, source, is_table, reading, _games)]
