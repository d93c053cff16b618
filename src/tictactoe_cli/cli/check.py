"""`ttt check`: what a log holds, as tables for people or as JSON Lines."""

import json
from collections.abc import Iterable, Iterator

import click

from ..game.game import Game
from ..game.perfect import blunders
from ..game.standings import Tally
from ..records.entry import BadRecordError
from ..records.options import ReadOptions
from ..records.reading import good_games, scan
from ..records.selection import Found, Selection
from .printing import print_lines
from .reading import GAME, NOTATION, SELECTION, Errors, with_read_options, with_selection
from .sections import sectioned

_EXAMPLES = """\b
Examples:
  ttt check tournament.jsonl --annotate
  ttt check homework/*.txt --json
  ttt check agent.csv --from pettingzoo --on-illegal forfeit
"""
_SECTIONS = {"Reading logs": [*GAME, *NOTATION], "Choosing games": [*SELECTION]}


@click.command("check", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
@click.option("--annotate", is_flag=True, help="Count moves that throw away a win or a draw.")
@with_read_options
@with_selection
def command(
    files: tuple[str, ...],
    as_json: bool,
    annotate: bool,
    reading: ReadOptions,
    selection: Selection,
) -> None:
    """Read game logs, and report results and faults.

    The exit status is 1 if any game cannot be read. Warnings leave it 0.
    """
    found = selection.of(scan(file, reading) for file in files)
    errors = Errors()
    if as_json:
        print_lines(map(json.dumps, _as_objects(found, annotate, errors)))
    else:
        from .report import report

        tally = Tally(annotate)
        for game in good_games(found, errors.tell):
            tally.add(game)
        errors.tell_rest("--json lists them all")
        print_lines(report(tally, errors.count))
    if errors.count:
        raise SystemExit(1)


def _as_objects(found: Iterable[Found], annotate: bool, errors: Errors) -> Iterator[object]:
    for game in found:
        if isinstance(game, BadRecordError):
            errors.count += 1
            fault = {"source": game.source, "index": game.index, "error": game.message}
            yield fault | {"hint": game.hint} if game.hint else fault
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
    for key in ("id", "x_name", "o_name", "base", "reason", "start", "legend", "ending"):
        if (value := getattr(game, key)) is not None:
            facts[key] = value
    if game.captions:
        facts["captions"] = [{"after": after, "text": text} for after, text in game.captions]
    if game.forfeit:
        facts["forfeit"] = "{} tried {}: {}".format(*game.forfeit)
    if annotate:
        facts["blunders"] = [blunder._asdict() for blunder in blunders(game)]
    return facts
