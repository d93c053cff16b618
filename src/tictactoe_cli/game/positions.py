"""Which positions a game can reach. A position is nine signs, such as "X.O.X...O"."""

from functools import cache

from .rules import LINES, OPPONENT


@cache
def starters(position: str) -> str:
    """Who can have begun a game that reaches `position`: "XO", "X", "O" or nobody."""
    return "".join(first for first in "XO" if not why_unreachable(position, first))


def why_unreachable(position: str, first: str) -> str | None:
    counts = {mark: position.count(mark) for mark in "XO"}
    lead = counts[first] - counts[OPPONENT[first]]
    if abs(lead) > 1:
        return f"X has {counts['X']} marks and O has {counts['O']}, but they take turns"
    if lead < 0:
        return f"{OPPONENT[first]} has more marks, but {first} is said to start"
    winners = _winners(position)
    if len(winners) > 1:
        return "both X and O have three in a row"
    last = first if lead else OPPONENT[first]
    if winners - {last}:
        return f"{last} has moved after {OPPONENT[last]} won"
    return None


def move_between(before: str, after: str) -> int | None:
    """The cell of the one legal move that leads from a position to another, if there is one."""
    if before.count(".") != after.count(".") + 1:
        return None
    cell, *others = (cell for cell in range(9) if before[cell] != after[cell])
    if others or _winners(before) or set(starters(before)).isdisjoint(starters(after)):
        return None
    return cell


@cache
def _winners(position: str) -> frozenset[str]:
    lines = {position[a] + position[b] + position[c] for a, b, c in LINES}
    return frozenset(mark for mark in "XO" if mark * 3 in lines)
