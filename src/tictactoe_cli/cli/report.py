"""The tables of `ttt check`."""

import sys
from collections.abc import Mapping

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from ..frames.text import clip
from ..game.standings import Tally
from ..wording import counted

_MOST_PLAYERS = 50
_LONGEST_NAME = 40
_BAR = 20
_RESULTS = {
    "X": ("X wins", "red"),
    "O": ("O wins", "blue"),
    "draw": ("Draws", "yellow"),
    "unfinished": ("Unfinished", "bright_black"),
}


def report(tally: Tally, bad_games: int) -> list[str]:
    """The lines of the report, in colour if standard output is a terminal."""
    # In a pipe or a file nothing is cut to fit.
    console = Console(width=None if sys.stdout.isatty() else 200, highlight=False)
    parts: list[RenderableType] = [_headline(tally, bad_games)]
    if tally.results:
        parts += ["", _results(tally, console.options.ascii_only), "", _players(tally)]
    if tally.warnings:
        parts += ["", _warnings(tally)]
    with console.capture() as captured:
        for part in parts:
            console.print(part)
    return [line.rstrip() for line in captured.get().splitlines()]


def _headline(tally: Tally, bad_games: int) -> Text:
    headline = Text.assemble((counted(tally.results.total(), "game"), "bold"))
    if bad_games:
        headline.append(f", and {bad_games:,} that cannot be read", "bold red")
    for base, count in sorted(tally.bases.items()):
        which = f" in {counted(count, 'game')}" if count < tally.results.total() else ""
        headline.append(f"; numbers counted from {base}{which}")
    return headline


def _results(tally: Tally, ascii_only: bool) -> Table:
    table = Table.grid(padding=(0, 2))
    for justify in ("left", "right", "right", "left"):
        table.add_column(justify=justify)
    for result, (name, colour) in _RESULTS.items():
        count = tally.results[result]
        bar = ("#" if ascii_only else "■") * round(_BAR * count / max(tally.results.values()))
        share = Text(f"{count / tally.results.total():.1%}", "dim")
        table.add_row(name, f"{count:,}", share, Text(bar, colour))
    return table


def _players(tally: Tally) -> Table:
    columns = {
        "games": "Games",
        "won": "Won",
        "draw": "Drawn",
        "lost": "Lost",
        "unfinished": "Unfinished",
    }
    if tally.annotate:
        columns |= {"blunders": "Blunders", "wins missed": "Wins missed"}
    table = _table()
    table.add_column("Player", overflow="fold")
    for heading in columns.values():
        table.add_column(heading, justify="right", no_wrap=True)
    ranked = sorted(tally.players.items(), key=lambda item: (-_score(item[1]), item[0]))
    for name, counts in ranked[:_MOST_PLAYERS]:
        numbers = (Text(f"{counts[key]:,}", "" if counts[key] else "dim") for key in columns)
        table.add_row(Text(clip(name, _LONGEST_NAME)), *numbers)
    if len(ranked) > _MOST_PLAYERS:
        table.add_row(Text(f"and {len(ranked) - _MOST_PLAYERS:,} more", "dim"))
    return table


def _score(counts: Mapping[str, int]) -> float:
    return (counts["won"] + counts["draw"] / 2) / counts["games"]


def _warnings(tally: Tally) -> Table:
    table = _table()
    table.add_column("Games", justify="right", no_wrap=True)
    table.add_column("Warning", overflow="fold")
    for kind, count in tally.warnings.most_common():
        game, notice = tally.examples[kind]
        example = clip(f"first in {game.source}, game {game.index}: {notice}", 400)
        table.add_row(f"{count:,}", Text.assemble((kind, "yellow"), "\n", (example, "dim")))
    return table


def _table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
