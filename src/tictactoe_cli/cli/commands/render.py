"""`ttt render`: a game or a cast to the files that are named, or many games to a folder."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from ...animations.options import ShowOptions
from ...errors import OptionError
from ...records.options import ReadOptions
from ...sinks.options import ExportOptions
from ...sources.footage import Footage
from ..looks import LOOK, with_export_options
from ..options import option_group
from ..outputs import BATCH, OUTPUTS, BatchOptions, with_batch, with_outputs
from ..reading import GAME, NOTATION, SELECTION, with_read_options
from ..sections import sectioned
from ..sources import CAST, opened, with_cast_options
from ..staging import SHOW, with_show_options
from ..timing import TIMING
from ..writing import check_outputs, write_footage

_EXAMPLES = """\b
Examples:
  ttt render moves.txt --gif demo.gif --cast demo.cast
  ttt render session.cast --gif session.gif --idle 1 --clip 2..30
  ttt render --moves "B2 A1 C3" -o game.svg --theme light --window
  echo 4 0 8 | ttt render - --png board.png
  ttt render log.jsonl --game 7 --annotate -o game-7.gif
  ttt render log.jsonl --out-dir gallery --format gif,svg --unique
"""
_SECTIONS = {
    "Outputs": OUTPUTS,
    "Timing": TIMING,
    "The look": ["size", *LOOK],
    "Casts": CAST,
    "A game's show": [*GAME, *(name for name in SHOW if name != "size")],
    "Reading logs": NOTATION,
    "Choosing games": SELECTION,
    "Batches": BATCH,
}
_ABOUT_GAMES = {*GAME, *SHOW, *NOTATION, *SELECTION, *BATCH}


@click.command("render", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option("--moves", metavar="TEXT", help='The moves, in place of a file: "B2 A1 C3".')
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@with_outputs
@with_show_options
@with_export_options
@with_cast_options
@with_read_options
@option_group("choosing", dict, SELECTION)
@with_batch
def command(
    files: tuple[str, ...],
    moves: str | None,
    quiet: bool,
    outputs: dict[Path, str],
    staging: ShowOptions,
    exporting: ExportOptions,
    casting: dict[str, Any],
    reading: ReadOptions,
    choosing: dict[str, Any],
    batch: BatchOptions | None,
) -> None:
    """Turn a game or a terminal recording into GIF, SVG and more.

    FILE is a game record in text, JSON, JSON Lines, CSV or TSV; an asciicast; saved output
    (.ans, .ansi); a .frames file; or - for standard input.
    """
    if bool(files) == (moves is not None):
        raise OptionError('name either a FILE (- is standard input) or, in quotes, --moves "B2 A1"')
    if bool(outputs) == bool(batch):
        raise OptionError(
            "name either outputs (--gif, --svg, --cast, --png, --frames or -o PATH) "
            "or, for many games, --out-dir DIR"
        )
    inputs = [Path("/dev/stdin" if file == "-" else file) for file in files] + exporting.files
    check_outputs(outputs, exporting, inputs)

    with opened(files, casting, _ABOUT_GAMES) as content:
        if isinstance(content, Footage):
            write_footage(content, outputs, exporting, quiet)
            return

        from .. import games

        find_games = partial(games.find_games, content, moves, reading, choosing)
        if batch:
            from ..batch import run_batch

            run_batch(find_games, batch, staging, exporting, inputs, quiet)
        else:
            games.write_game(games.only_game(find_games()), outputs, staging, exporting, quiet)
