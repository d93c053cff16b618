"""`ttt render`: a game or a cast to the files that are named, or many games to a folder."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import click

from ..animations.options import ShowOptions
from ..errors import OptionError, RecordError
from ..game.game import Game
from ..records.options import ReadOptions
from ..records.selection import Found, Selection
from ..sinks.options import ExportOptions
from ..sources.footage import Footage
from .looks import LOOK, with_export_options
from .outputs import BATCH, OUTPUTS, BatchOptions, with_batch, with_outputs
from .reading import (
    GAME,
    NO_MATCH,
    NOTATION,
    SELECTION,
    tell_warnings,
    with_read_options,
    with_selection,
)
from .sections import sectioned
from .sources import CAST, opened, with_cast_options
from .staging import SHOW, with_show_options
from .timing import TIMING
from .writing import check_outputs, write_footage, write_game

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
@with_selection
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
    selection: Selection,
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

        # Late, because a cast needs none of the readers.
        from ..records.reading import good_games, scan, scan_text

        def find_games() -> Iterator[Found]:
            if moves is not None:
                return selection.of([scan_text(moves, reading, "--moves")])
            return selection.of(scan(file, reading) for file in content)

        if batch:
            from .batch import run_batch

            run_batch(find_games, batch, staging, exporting, inputs, quiet)
            return
        game = _only_game(good_games(find_games()))
    tell_warnings(game)
    write_game(game, outputs, staging, exporting, quiet)


def _only_game(found: Iterable[Game]) -> Game:
    games = list(islice(found, 2))
    if not games:
        raise RecordError(NO_MATCH)
    if len(games) > 1:
        raise OptionError(
            "there are several games, but the outputs hold one\n"
            "Render them all with --out-dir DIR, or pick one with --game N "
            "or with --result, --player and --limit 1."
        )
    return games[0]
