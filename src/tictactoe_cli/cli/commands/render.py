"""`ttt render`: a game or a cast to the files that are named, or many games to a folder."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from ...errors import OptionError
from ...sinks.export import check_outputs
from ...sinks.options import ExportOptions
from ...sources.registry import SourceOptions
from ...timeline.animation import Animation
from ..flags.export import EXPORT_SECTIONS, with_export_options
from ..flags.games import GAME, NOTATION, SELECTION, SHOW
from ..flags.groups import option_group, sectioned, without
from ..flags.outputs import BATCH, VERIFY, BatchOptions, with_batch, with_outputs
from ..inputs import CAST, opened, with_source_options
from ..writing import write_footage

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
    **EXPORT_SECTIONS,
    "The screen": ["size", *CAST],
    "A game's show": [*GAME, *without(SHOW, "size")],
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
@VERIFY
@option_group("show_flags", dict, without(SHOW, "size"))
@with_export_options
@with_source_options
@option_group("read_flags", dict, GAME | NOTATION)
@option_group("selection_flags", dict, SELECTION)
@with_batch
def command(
    files: tuple[str, ...],
    moves: str | None,
    quiet: bool,
    outputs: dict[Path, str],
    verify: bool,
    show_flags: dict[str, Any],
    export_options: ExportOptions,
    source_options: SourceOptions,
    read_flags: dict[str, Any],
    selection_flags: dict[str, Any],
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
    if verify and batch:
        raise OptionError("--verify is for named outputs; `ttt golden` guards many games")
    inputs = [Path("/dev/stdin" if file == "-" else file) for file in files] + export_options.files
    check_outputs(outputs, export_options, inputs)

    with opened(files, source_options, _ABOUT_GAMES) as content:
        if isinstance(content, Animation):
            write_footage(content, outputs, export_options, quiet, verify=verify)
            return

        # Only now, so that a cast does not wait for the game to be imported.
        from ...animations.options import ShowOptions
        from ...records.options import ReadOptions
        from ...records.selection import Selection
        from ..render_game import find_games, only_game, write_game

        show_options = ShowOptions(**show_flags, size=source_options.size or ShowOptions.size)
        read_options, selection = ReadOptions(**read_flags), Selection(**selection_flags)
        games = partial(find_games, content, moves, read_options, selection)
        if batch:
            from ..render_batch import run_batch

            run_batch(games, batch, show_options, export_options, inputs, quiet)
        else:
            write_game(only_game(games()), outputs, show_options, export_options, quiet, verify)
