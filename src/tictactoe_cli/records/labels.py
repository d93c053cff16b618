"""What logs call players and results."""

import re
from functools import lru_cache

from ..game.game import Game, Notice
from ..game.rules import OPPONENT
from .entry import BadRecordError, Entry, quoted
from .tokens import plain

_LABELS = {
    "X": r"(winner |переміг |player )?x( wins?| won)?|1 0",
    "O": r"(winner |переміг |player )?o( wins?| won)?|0 (wins|won|1)|(winner|переміг) 0",
    "draw": r"drawn?|tied?|нічия|1 2 1 2|½ ½",
    "unfinished": r"invalid|unfinished|incomplete|abandoned|aborted|ongoing|in progress",
}
_OUTCOMES = {"X": "X wins", "O": "O wins", "draw": "a draw", "unfinished": "unfinished"}


def with_marks(entry: Entry, first: str | None) -> None:
    """Replace what the moves call their players, such as 1 and 2 or a name, by X and O."""
    called = list(dict.fromkeys(move.player for move in entry.moves if move.player))
    marks = {name: name for name in called if name in OPPONENT}
    if entry.x_name != entry.o_name:
        marks |= {name: "X" for name in called if name == entry.x_name}
        marks |= {name: "O" for name in called if name == entry.o_name}
    free = [mark for mark in ("OX" if first == "O" else "XO") if mark not in marks.values()]
    for name in called:
        if name in marks:
            continue
        if not free:
            index = [move.player for move in entry.moves].index(name)
            raise BadRecordError(f"{entry.place(index)}: {quoted(name)} would be a third player")
        marks[name] = free.pop(0)
        if not name.lstrip("-").isdigit():
            field = f"{marks[name].lower()}_name"
            setattr(entry, field, getattr(entry, field) or name)
    entry.moves = [move._replace(player=marks.get(move.player or "")) for move in entry.moves]


def check_label(entry: Entry, game: Game) -> Notice | None:
    """A notice where the record claims another result than the replay gives.

    A label that could mean either player, such as 1 or "win", claims nothing.
    """
    if not entry.label or entry.label == game.result:
        return None
    claimed = _claimed_result(entry.label[:40])
    if not claimed and entry.x_name != entry.o_name:
        claimed = {entry.x_name: "X", entry.o_name: "O"}.get(entry.label)
    if not claimed or claimed == game.result or (claimed == "unfinished" and game.forfeit):
        return None
    actual = _OUTCOMES[game.result]
    return Notice(
        f"labelled {_OUTCOMES[claimed]}, but {actual}",
        f"the record says {quoted(entry.label)}, but the replay says {actual}",
    )


@lru_cache(maxsize=256)
def _claimed_result(label: str) -> str | None:
    words = " ".join(re.findall(r"[^\W_]+", plain(label).lower()))
    return next((result for result, said in _LABELS.items() if re.fullmatch(said, words)), None)
