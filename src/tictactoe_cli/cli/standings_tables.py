"""The standings of `ttt check` for a spreadsheet or a page."""

import csv
import io
import re
from collections.abc import Callable

from ..frames.text import printable, width
from ..game.standings import Tally

_COLUMNS = ["games", "won", "drawn", "lost", "unfinished", "abandoned", "moves", "points_per_game"]
_ANNOTATED = ["blunders", "blunders_per_move", "wins_missed"]


def as_csv(tally: Tally) -> list[str]:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(_rows(tally, _no_formula))
    return text.getvalue().split("\n")[:-1]


def as_markdown(tally: Tally) -> list[str]:
    rows = _rows(tally, _no_markup)
    widths = [max(3, *map(width, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, ["-" * widths[0], *("-" * (wide - 1) + ":" for wide in widths[1:])])
    lines = []
    for name, *figures in rows:
        cells = [name + " " * (widths[0] - width(name)), *map(str.rjust, figures, widths[1:])]
        lines.append(f"| {' | '.join(cells)} |")
    return lines


def _rows(tally: Tally, as_text: Callable[[str], str]) -> list[list[str]]:
    columns = _COLUMNS + _ANNOTATED if tally.annotate else _COLUMNS
    rows = [["player", *columns]]
    for standing in tally.ranked():
        figures = (_figure(getattr(standing, column)) for column in columns)
        rows.append([as_text(printable(standing.player)), *figures])
    return rows


def _figure(number: float | None) -> str:
    return "" if number is None else str(number) if isinstance(number, int) else f"{number:.3f}"


def _no_formula(name: str) -> str:
    """In much of Europe a spreadsheet begins a new cell at a semicolon."""
    return re.sub(r'(^|;)(?=[\s"]*[-+=@＋－＝＠])', r"\1'", name)


def _no_markup(name: str) -> str:
    return re.sub(r"[\\`*_\[\]<>|~&$]", r"\\\g<0>", name)
