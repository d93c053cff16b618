"""The report that `ttt check` prints."""

import sys
from collections import Counter

from rich import box
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from ..errors.wording import abridged, counted, listed
from ..frames.text import printable, shortened
from ..game.perfect_play import Blunder
from ..game.rules import CELL_NAMES
from ..game.standings import Standing, Tally

_MAX_PLAYERS = 50
_MAX_IN_GRID = 14
_MAX_OPPONENTS = 5
_MAX_GROUPS = 10
_MAX_POSITIONS = 5
_LONGEST_NAME = 40
_BAR = 20
_POINTS = (
    "Points per game: 1 for a win, 0.5 for a draw, 0 for a loss or for abandoning.\n"
    "Other unfinished games do not count."
)
_RESULTS = {
    "X": ("X wins", "red"),
    "O": ("O wins", "blue"),
    "draw": ("Draws", "yellow"),
    "unfinished": ("Unfinished", "bright_black"),
}


def report(tally: Tally, bad_games: int, shapes: list[str]) -> list[str]:
    """The lines of the report, in colour if standard output is a terminal."""
    # In a pipe or a file nothing is cut to fit.
    console = Console(width=None if sys.stdout.isatty() else 200, highlight=False)
    parts: list[RenderableType] = [_headline(tally, bad_games)]
    if shapes:
        parts.append(Text(f"Read as {listed(shapes)}", "dim"))
    if tally.results:
        parts += ["", _results(tally, console.options.ascii_only), "", *_standings(tally)]
    if game := tally.first_forfeit:
        first = f"the first is game {game.index}: {game.reason or game.forfeit}"
        parts += [
            "",
            Text(shortened(f"{counted(tally.forfeits, 'forfeit')}; {first}", 400), "yellow"),
        ]
    if tally.blunders:
        parts += ["", *_blunders_by_position(tally)]
    if tally.warnings:
        parts += ["", _warnings(tally)]
    with console.capture() as captured:
        for part in parts:
            # A command must stay on one line to be copied.
            console.print(part, soft_wrap=isinstance(part, Text) and bool(part.no_wrap))
    return [line.rstrip() for line in captured.get().splitlines()]


def _headline(tally: Tally, bad_games: int) -> Text:
    headline = Text.assemble((counted(tally.results.total(), "game"), "bold"))
    if bad_games:
        headline.append(f", and {bad_games:,} that cannot be read", "bold red")
    readings = {f"numbers counted from {base}": tally.bases[base] for base in sorted(tally.bases)}
    for reading, count in (readings | tally.legends).items():
        which = f" in {counted(count, 'game')}" if count < tally.results.total() else ""
        headline.append(f"; {printable(reading)}{which}")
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


def _standings(tally: Tally) -> list[RenderableType]:
    ranked = tally.ranked()
    shown = ranked[:_MAX_PLAYERS]
    parts: list[RenderableType] = [_scores(shown)]
    if len(ranked) > len(shown):
        parts.append(Text(f"and {len(ranked) - len(shown):,} more; --table lists them all", "dim"))
    parts.append(Text(_POINTS, "dim"))
    if tally.annotate:
        parts += ["", _blunders(shown)]
    if len(ranked) > 2:
        games = Counter[tuple[Standing, Standing]]()
        for (x, o), count in tally.meetings.items():
            games.update(dict.fromkeys([(x, o), (o, x)], count))
        parts += ["", (_grid if len(ranked) <= _MAX_IN_GRID else _opponents)(shown, games)]
    if len(groups := tally.groups()) > 1:
        parts += ["", *_apart(groups)]
    return parts


def _scores(ranked: list[Standing]) -> Table:
    counts = ["games", "won", "drawn", "lost", "unfinished", "abandoned"]
    table = _players("Player", [*map(str.title, counts), "Points"])
    for standing in ranked:
        figures = (_count(getattr(standing, count)) for count in counts)
        table.add_row(_name(standing), *figures, _ratio(standing.points_per_game, ".3f"))
    return table


def _blunders(ranked: list[Standing]) -> Table:
    table = _players("Player", ["Moves", "Blunders", "Per move", "Wins missed"])
    for standing in ranked:
        rate = _ratio(standing.blunders_per_move, ".1%")
        moves, blunders = _count(standing.moves), _count(standing.blunders)
        table.add_row(_name(standing), moves, blunders, rate, _count(standing.wins_missed))
    return table


def _blunders_by_position(tally: Tally) -> list[RenderableType]:
    positions = tally.blunders_by_position()
    parts: list[RenderableType] = [Text("Most common blunders", "bold")]
    for rank, played in enumerate(positions[:_MAX_POSITIONS], 1):
        parts += ["", *_position(played, f"blunder-{rank}.png")]
    if rest := len(positions[_MAX_POSITIONS:]):
        parts += ["", Text(f"and {counted(rest, 'more position')}; --json lists them all", "dim")]
    return parts


def _position(played: Counter[Blunder], picture: str) -> list[Text]:
    """The board with its blunders and the better move, and a command that draws it."""
    moves = {blunder.move: count for blunder, count in played.most_common()}
    (blunder, _), *_ = played.most_common()
    board, mark = blunder.board, blunder.player
    cells = [Text(sign, _RESULTS[sign][1] if sign in "XO" else "dim") for sign in board]
    cells[CELL_NAMES.index(blunder.move)] = Text("?", "bold yellow")
    cells[CELL_NAMES.index(blunder.better)] = Text("*", "bold green")
    remarks = [
        Text(f"{counted(played.total(), 'time')}, {mark} threw away a {blunder.lost}", "bold"),
        Text("? played " + ", ".join(f"{move} ({count:,})" for move, count in moves.items())),
        Text(f"* better {blunder.better}"),
    ]
    lines = [
        Text.assemble("  ", Text(" ").join(cells[3 * row : 3 * row + 3]), "   ", remark)
        for row, remark in enumerate(remarks)
    ]
    first = " --first O" if mark == "O" and board.count("X") == board.count("O") else ""
    command = f"ttt render --moves {board}{first} --overlay values --png {picture}"
    return [*lines, Text(f"  {command}", "dim", no_wrap=True)]


def _grid(ranked: list[Standing], games: Counter[tuple[Standing, Standing]]) -> Table:
    table = _players("Who met whom", [str(rank) for rank in range(1, len(ranked) + 1)])
    table.padding = (0, 0, 0, 0)
    for rank, standing in enumerate(ranked, 1):
        number = Text(f"{rank:>{len(str(len(ranked)))}} ", "bold")
        table.add_row(number + _name(standing), *(_count(games[standing, o], ".") for o in ranked))
    return table


def _opponents(ranked: list[Standing], games: Counter[tuple[Standing, Standing]]) -> Table:
    met: dict[Standing, list[str]] = {standing: [] for standing in ranked}
    for (standing, other), count in games.most_common():
        if standing in met:
            met[standing].append(f"{_name(other)} ({count:,})")
    table = _players("Player", [])
    table.add_column("Met (games)", overflow="fold")
    for standing, others in met.items():
        table.add_row(_name(standing), Text(_some(others, _MAX_OPPONENTS)))
    return table


def _apart(groups: list[list[Standing]]) -> list[RenderableType]:
    warning = f"{len(groups):,} groups of players never met, so their points cannot be compared:"
    names = ([str(_name(standing)) for standing in group] for group in groups[:_MAX_GROUPS])
    bullets = Table.grid("", Column(overflow="fold"), padding=(0, 1))
    for group in names:
        bullets.add_row("-", Text(_some(group, _MAX_IN_GRID)))
    if len(groups) > _MAX_GROUPS:
        bullets.add_row("", Text(f"and {len(groups) - _MAX_GROUPS:,} more", "dim"))
    return [Text(warning, "yellow"), bullets]


def _players(heading: str, figures: list[str]) -> Table:
    table = _table()
    table.add_column(heading, overflow="fold")
    for figure in figures:
        table.add_column(figure, justify="right", no_wrap=True)
    return table


def _name(standing: Standing) -> Text:
    return Text(shortened(abridged(standing.player, _LONGEST_NAME), _LONGEST_NAME))


def _count(count: int, zero: str = "0") -> Text:
    return Text(f"{count:,}") if count else Text(zero, "dim")


def _ratio(ratio: float | None, form: str) -> Text:
    return Text("-", "dim") if ratio is None else Text(format(ratio, form), "bold")


def _some(words: list[str], most: int) -> str:
    return ", ".join(words[:most]) + (f" and {len(words) - most:,} more" if words[most:] else "")


def _warnings(tally: Tally) -> Table:
    table = _table()
    table.add_column("Games", justify="right", no_wrap=True)
    table.add_column("Warning", overflow="fold")
    for kind, count in tally.warnings.most_common():
        game, notice = tally.examples[kind]
        example = shortened(f"first in {game.source}, game {game.index}: {notice}", 400)
        table.add_row(f"{count:,}", Text.assemble((kind, "yellow"), "\n", (example, "dim")))
    return table


def _table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
