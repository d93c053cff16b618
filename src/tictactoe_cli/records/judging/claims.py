"""What a record claims: who made each move, the result and the last board."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import product

from ...errors.wording import quoted
from ...game.game import Game, Notice
from ...game.name_matching import folded, latin
from ...game.rules import OPPONENT
from ..entry import BadRecordError, Entry

_WON = (
    r"((game over|winner|is|переміг|player( [12])?) )*"
    r"({0}( {0})?( (wins?|won|has won|is the winner|victory)( the game)?| (beats?|defeats) {1})?"
    r"|{1} (loses|lost))"
)
_DRAWN = r"(game over )?(it s a |(the )?game (is|ended in) a )?(drawn?|tied?)( game)?"
_LABELS = {
    "X": _WON.format("x", "o") + "|1 0",
    "O": _WON.format("o", "x") + "|0 (wins|won|1)|(winner|переміг) 0",
    "draw": _DRAWN + "|cat( s|s)? game|нічия|1 2 1 2",
    "unfinished": r"invalid|unfinished|incomplete|abandoned|aborted|cancell?ed|ongoing|in progress",
}
_LONGEST_LABEL = 200  # it bounds the cost of the patterns, and no result is said in more
_OUTCOMES = {"X": "X wins", "O": "O wins", "draw": "a draw", "unfinished": "unfinished"}


def with_marks(entry: Entry, first: str | None) -> Entry:
    """Replace what the moves call their players, such as 1 and 2 or a name, by X and O."""
    called = list(dict.fromkeys(move.player for move in entry.moves if move.player))
    names = {name: mark for mark, name in (("X", entry.x_name), ("O", entry.o_name)) if name}
    # Two spellings are one player, unless they are all that tells the two apart.
    are_twins = any(len(two) == 2 and len({*map(folded, two)}) == 1 for two in (names, called))
    key = str if are_twins else folded
    marks = {key(mark): mark for mark in OPPONENT if mark in called}
    if entry.x_name != entry.o_name:
        marks |= {key(name): names[name] for name in names if key(name) in map(key, called)}
    free = [mark for mark in ("OX" if first == "O" else "XO") if mark not in marks.values()]
    for name in called:
        if key(name) in marks:
            continue
        if not free:
            index = [move.player for move in entry.moves].index(name)
            place = entry.place_of_player or entry.place
            raise BadRecordError(f"{quoted(name)} would be a third player", place(index))
        marks[key(name)] = free.pop(0)
        if not name.lstrip("-").isdigit():
            field = f"{marks[key(name)].lower()}_name"
            entry = entry._replace(**{field: getattr(entry, field) or name})  # type: ignore[arg-type]
    moves = (move._replace(player=marks.get(key(move.player or ""))) for move in entry.moves)
    return entry._replace(moves=tuple(moves))


def false_claims(entry: Entry, game: Game) -> Iterator[Notice]:
    """Where the record claims another result, or shows another board, than the replay gives.

    A label that could mean either player, such as 1 or "win", claims nothing.
    """
    label = entry.label or ""
    claimed = claimed_result(label[:_LONGEST_LABEL], entry.x_name, entry.o_name)
    if claimed and claimed != game.result and not (claimed == "unfinished" and game.forfeit):
        actual = _OUTCOMES[game.result]
        yield Notice(
            f"labelled {_OUTCOMES[claimed]}, but {actual}",
            f"the record says {quoted(label)}, but the replay says {actual}",
        )
    if entry.shown and not game.forfeit:
        # It may have been taken before the last move, and its numbers may stand for either mark.
        boards = (replace(game, moves=game.moves[:n]).board for n in range(len(game.moves), -1, -1))
        if _pattern(entry.shown) not in map(_pattern, boards):
            message = f"the record shows {entry.shown}, but its moves lead to {game.board}"
            yield Notice("board differs from the moves", message)


def _pattern(position: str) -> list[int]:
    return [position.index(sign) for sign in position]


@lru_cache(maxsize=256)
def claimed_result(label: str, x_name: str | None, o_name: str | None) -> str | None:
    """A name in it stands for that player's mark: "Ann wins!", "Ann (X) won"."""
    words, x, o = (_words(text or "") for text in (label, x_name, o_name))
    spellings = [words]
    for name, mark in sorted([(x, "x"), (o, "o")], key=lambda named: -len(named[0])):
        if name:
            with_mark = f" {spellings[-1]} ".replace(f" {name} ", f" {mark} " if x != o else " ", 1)
            spellings.append(with_mark.strip())
    for text, (result, said) in product(spellings, _LABELS.items()):
        if re.fullmatch(latin(said), text):
            return result
    return None


def _words(text: str) -> str:
    return " ".join(re.findall(r"(?:^-)?[^\W_]+", latin(folded(text[:_LONGEST_LABEL]))))
