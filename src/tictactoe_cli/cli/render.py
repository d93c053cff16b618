"""`ttt render`: one game to the files that are named, or many games to a folder."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import click

from ..animations.options import ShowOptions
from ..errors import OptionError, RecordError
from ..game.game import Game
from ..records.options import ReadOptions
from ..records.reading import good_games, scan, scan_text
from ..records.selection import Found, Selection
from ..sinks.export import encode_each
from ..sinks.options import ExportOptions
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
from .staging import SHOW, with_show_options
from .timing import TIMING
from .writing import check_outputs, formats_of, write_game, write_outputs

_EXAMPLES = """\b
Examples:
  ttt render moves.txt --gif demo.gif --cast demo.cast
  ttt render --moves "B2 A1 C3" -o game.svg --theme light --window
  echo 4 0 8 | ttt render - --png board.png
  ttt render log.jsonl --game 7 --annotate -o game-7.gif
  ttt render log.jsonl --out-dir gallery --format gif,svg --unique
"""
_SECTIONS = {
    "Outputs": OUTPUTS,
    "The show": [*GAME, *SHOW, *TIMING],
    "The look": LOOK,
    "Reading logs": NOTATION,
    "Choosing games": SELECTION,
    "Batches": BATCH,
}


@click.command("render", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option("--moves", metavar="TEXT", help='The moves, in place of a file: "B2 A1 C3".')
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@with_outputs
@with_show_options
@with_export_options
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
    reading: ReadOptions,
    selection: Selection,
    batch: BatchOptions | None,
) -> None:
    """Turn games into GIF, SVG, asciicast and more.

    FILE is a game record in text, JSON, JSON Lines, CSV or TSV, a .frames file, or - for
    standard input.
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

    if any(Path(file).suffix.lower() == ".frames" for file in files):
        about_games = (staging, reading, selection) != (ShowOptions(), ReadOptions(), Selection())
        if len(files) > 1 or batch or about_games:
            raise OptionError(
                "a .frames file is already drawn: render it alone, without options about games"
            )
        from ..framefile.reader import read_frames

        encoded = encode_each(read_frames(files[0]), formats_of(outputs), exporting)
        write_outputs(encoded, outputs, quiet)
        return

    def find_games() -> Iterator[Found]:
        if moves is not None:
            return selection.of([scan_text(moves, reading, "--moves")])
        return selection.of(scan(file, reading) for file in files)

    if batch:
        from .batch import run_batch

        run_batch(find_games, batch, staging, exporting, inputs, quiet)
        return

    game = _only_game(find_games())
    tell_warnings(game)
    write_game(game, outputs, staging, exporting, quiet)


def _only_game(found: Iterable[Found]) -> Game:
    games = list(islice(good_games(found), 2))
    if not games:
        raise RecordError(NO_MATCH)
    if len(games) > 1:
        raise OptionError(
            "there are several games, but the outputs hold one\n"
            "Render them all with --out-dir DIR, or pick one with --game N "
            "or with --result, --player and --limit 1."
        )
    return games[0]
