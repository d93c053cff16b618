"""From a file or a text to games: name its shape, read its entries, and judge each."""

import io
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Unpack

from ..base.storage.reading import InputFile, open_input
from ..base.storage.text import TextInput
from ..errors import OptionError, RecordError, check_keywords
from ..errors.messages import for_caller, option_name
from ..errors.wording import quoted
from ..game.game import Game, Notice
from .advice import with_advice
from .entry import WHAT_WE_READ, BadRecordError, NoRecordError, RawBoard, until_error
from .judging.referee import judge_all
from .logs.games_from_boards import games_on_boards
from .logs.moves import listed_entry
from .options import READ_KEYWORDS, ReadKeywords, ReadOptions
from .selection import Found, numbered
from .shapes import ONE_GAME, UNKNOWN_TABLE, shape_of

_NOT_FOR_SHOW = "Give that keyword to read_games(path, …), and its game to show."


def read_games(
    path: str | os.PathLike[str],
    *,
    on_error: Callable[[RecordError], object] | None = None,
    **keywords: Unpack[ReadKeywords],
) -> Iterator[Game]:
    """The games in a file of text, JSON, JSON Lines, CSV or TSV, read as they are asked for.

    A game that cannot be read raises `RecordError`. With `on_error`, that function gets the error
    instead, and the other games follow.
    """
    check_keywords(keywords, READ_KEYWORDS)
    if not isinstance(path, str | os.PathLike):
        raise OptionError(
            f"read_games takes the path of a file, not a {type(path).__name__}; "
            'show takes the moves themselves, as in show(["B2", "A1"])'
        )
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


def read_game(
    path: str | os.PathLike[str], options: ReadOptions, number: int | None = None
) -> Game:
    """The only game in a file, or the one with that `number`, from 1."""
    if number is not None:
        return next(good_games(numbered(scan(path, options), number)))
    game, *others = islice(scan(path, options), 2)
    if others:
        advice = for_caller(
            command=f"pick one with {option_name('game', 'N')}", python="read them with read_games"
        )
        raise RecordError(f"{game.source} holds several games; {advice}")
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
        # It may have been made by hand, and never have been judged.
        (legal,) = good_games(_scan_list(game.moves, ReadOptions(first=game.first), game.start))
        return replace(game, moves=legal.moves, first=legal.first, start=legal.start)
    if isinstance(moves, str) and moves.strip():
        found = scan_text(moves, options)
    else:
        found = _scan_list(() if isinstance(moves, str) else moves, options)
    try:
        game, *others = good_games(islice(found, 2))
    except BadRecordError as error:
        if error.option:
            error.hint = (
                f"{error.hint or ''} {for_caller(command='', python=_NOT_FOR_SHOW)}".strip()
            )
        raise
    if others:
        raise RecordError("the text holds several games, where one is needed")
    return game


def _scan_list(
    moves: Iterable[object], options: ReadOptions, start: str | None = None
) -> Iterator[Found]:
    entry = listed_entry(moves, lambda index: f"move {index + 1}")
    entries = [entry._replace(start=RawBoard(start, "the start") if start else None)]
    return judge_all(entries, lambda: entries, options)


def scan_text(text: str, options: ReadOptions, name: str | None = None) -> Iterator[Found]:
    return _scan(InputFile(Path(), io.BytesIO(text.encode(errors="replace"))), name, options)


def scan(path: str | os.PathLike[str], options: ReadOptions) -> Iterator[Found]:
    """Each game in a file, or its error in its place. There is always at least one."""
    return _scan(path, os.fspath(path), options)


def _scan(path: str | os.PathLike[str], name: str | None, options: ReadOptions) -> Iterator[Found]:
    index, shape = 0, None
    try:
        with _opened(path) as text:
            shape, read = shape_of(text, Path(name or "").suffix.lower(), options.per_line)
            entries = games_on_boards(until_error(read), options.first)
            games = judge_all(entries, lambda: until_error(read), options, name, shape)
            for index, game in enumerate(games, 1):
                if shape in (ONE_GAME, UNKNOWN_TABLE):
                    game = with_advice(game, text.head, options)
                if isinstance(game, BadRecordError):
                    game.source, game.index, game.shape = name, index, shape
                yield _noting_guess(game, text) if text.guesses else game
            if not index:
                if text.head.strip():
                    raise NoRecordError("there are no moves in it")
                raise BadRecordError(f"it is empty; {WHAT_WE_READ}")
    except BadRecordError as error:
        error.source, error.index, error.ends_file = name, index + 1, True
        yield error


@contextmanager
def _opened(path: str | os.PathLike[str]) -> Iterator[TextInput]:
    try:
        with open_input(path) as input:
            yield TextInput(input)
    except IsADirectoryError:
        raise BadRecordError("this is a folder; name the files in it") from None
    except FileNotFoundError:
        raise BadRecordError("there is no such file") from None
    except OSError as error:
        raise BadRecordError(f"cannot be read: {error.strerror or error}") from None


def _noting_guess(game: Found, text: TextInput) -> Found:
    """A bad byte may be damage or any code page, so say where it reached a name or an error."""
    if isinstance(game, Game):
        said = [game.x_name, game.o_name, game.id, game.reason, *dict(game.captions).values()]
    else:
        said = [game.cause]
    if not (word := text.first_guess_in(" ".join(filter(None, said)))):
        return game
    doubt = (
        f"line {text.guesses[word]} is not UTF-8: it is damaged or in another encoding, "
        f"so {quoted(word)} is a guess; correct the file, or save it as UTF-8"
    )
    if isinstance(game, Game):
        return replace(game, warnings=(*game.warnings, Notice("not UTF-8", doubt)))
    game.hint = f"{doubt[0].upper()}{doubt[1:]}."
    return game
