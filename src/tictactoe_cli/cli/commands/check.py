"""`ttt check`: what a log holds, as a report, as standings or as JSON Lines."""

import json
from collections.abc import Iterable, Iterator

import click

from ...errors import OptionError
from ...errors.wording import counted
from ...game.game import Game
from ...game.standings import Tally
from ...records.entry import BadRecordError
from ...records.options import ReadOptions
from ...records.reading import scan
from ...records.selection import Found, Selection
from ..check_report import report
from ..flags.games import GAME, NOTATION, SELECTION
from ..flags.groups import option_group, sectioned
from ..messages import tell
from ..record_messages import Errors
from ..standings_tables import as_csv, as_markdown
from ..streams import print_lines

_EXAMPLES = """\b
Examples:
  ttt check tournament.jsonl --annotate
  ttt check tournament.jsonl --table csv > standings.csv
  ttt check homework/*.txt --json
  ttt check agent.csv --from pettingzoo --on-illegal forfeit
"""
_STATED = "shape id x_name o_name seed base reason abandoned_by start legend ending"
# A seed changes nothing in a report, so the help leaves it out.
_READING = GAME | NOTATION | {"seed": click.option("--seed", type=int, hidden=True)}
_SECTIONS = {"Reading logs": [*_READING], "Choosing games": [*SELECTION]}


@click.command("check", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
@click.option(
    "--table", type=click.Choice(["csv", "markdown"]), help="Print only the table of players."
)
@click.option("--annotate", is_flag=True, help="List moves that throw away a win or a draw.")
@option_group("read_options", ReadOptions, _READING)
@option_group("selection", Selection, SELECTION)
def command(
    files: tuple[str, ...],
    as_json: bool,
    table: str | None,
    annotate: bool,
    read_options: ReadOptions,
    selection: Selection,
) -> None:
    """Read game logs, and report the results, a table of players, and any errors.

    The exit status is 1 if any game cannot be read. If there are only warnings, it is 0.
    """
    if as_json and table:
        raise OptionError("--json and --table cannot be used together; choose one")
    found = selection.of(scan(file, read_options) for file in files)
    errors = Errors()
    if as_json:
        print_lines(map(json.dumps, _as_objects(found, annotate, errors)))
    else:
        tally = Tally(annotate, selection.player)
        shapes: dict[str | None, None] = {}
        for game in found:
            shapes[game.shape] = None
            if isinstance(game, BadRecordError):
                errors.tell(game)
            else:
                tally.add(game)
        errors.tell_rest("--json lists them all")
        if table:
            _print_standings(tally, table)
        else:
            print_lines(report(tally, errors.count, [*filter(None, shapes)]))
    if errors.count:
        raise SystemExit(1)


def _print_standings(tally: Tally, table: str) -> None:
    """What the report would warn of goes to standard error."""
    print_lines(as_csv(tally) if table == "csv" else as_markdown(tally))
    for kind, count in tally.warnings.most_common():
        tell(f"Warning: {counted(count, 'game')}: {kind}")
    for legend in tally.legends:
        tell(f"Boards: {legend}")
    if (groups := len(tally.groups())) > 1:
        tell(f"Warning: {groups:,} groups of players never met, so their points cannot be compared")


def _as_objects(found: Iterable[Found], annotate: bool, errors: Errors) -> Iterator[object]:
    for game in found:
        if isinstance(game, BadRecordError):
            errors.count += 1
            fault = {"source": game.source, "index": game.index, "error": game.message}
            given = {"shape": game.shape, "hint": game.hint}
            yield fault | {key: value for key, value in given.items() if value}
        else:
            yield _facts(game, annotate)


def _facts(game: Game, annotate: bool) -> dict[str, object]:
    facts: dict[str, object] = {
        "source": game.source,
        "index": game.index,
        "first": game.first,
        "moves": game.moves,
        "board": game.board,
        "result": game.result,
        "warnings": list(map(str, game.warnings)),
    }
    for key in _STATED.split():
        if (value := getattr(game, key)) is not None:
            facts[key] = value
    if game.captions:
        facts["captions"] = [{"after": after, "text": text} for after, text in game.captions]
    if game.forfeit:
        facts["forfeit"] = str(game.forfeit)
    if annotate:
        facts["blunders"] = [blunder._asdict() for blunder in game.blunders]
    return facts
