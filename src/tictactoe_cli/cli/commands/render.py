"""`ttt render`: a game or a cast to the files that are named, or many games to a folder."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...errors import OptionError
from ...frames.frame import Size
from ...sinks.options import ExportOptions
from ...sinks.registry import BUILT_IN
from ...sinks.request import ExportRequest
from ...sources.opening import RecordingOptions
from ...timeline.animation import Animation
from ..flags.export import EXPORT_SECTIONS, with_export_options
from ..flags.games import GAME, NOTATION, SELECTION, SHOW
from ..flags.groups import given_flags, option_group, sectioned, without
from ..flags.outputs import BATCH, OUTPUTS, REPORT, VERIFY, BatchOptions, with_batch, with_outputs
from ..inputs import RECORDING, opened, with_recording_options
from ..writing import write_outputs

if TYPE_CHECKING:
    from ..render_game import GameOptions

_EXAMPLES = """\b
Examples:
  ttt render moves.txt --gif demo.gif --cast demo.cast
  ttt render session.cast --gif session.gif --idle 1 --clip 2..30
  ttt render session.log session.timing --svg session.svg
  ttt render --join intro.cast demo.cast --show-keys --gif both.gif
  ttt render --moves "B2 A1 C3" -o game.svg --theme light --window
  echo 4 0 8 | ttt render - --png board.png
  ttt render log.jsonl --game 7 --annotate -o game-7.gif
  ttt render log.jsonl --out-dir gallery --format gif,svg --unique
"""
_SECTIONS = {
    **EXPORT_SECTIONS,
    "The screen": ["size", *RECORDING],
    "How a game is shown": [*GAME, *without(SHOW, "size")],
    "Reading game logs": NOTATION,
    "Choosing games": SELECTION,
    "Many games": BATCH,
}
_GAME_FLAGS = GAME | NOTATION | SELECTION | without(SHOW, "size")
_ALSO_INPUTS = ("txt", "cast", "frames")


def _game_options(size: Size | None, **given: object) -> "GameOptions":
    """Called only for a game, so that a cast does not wait for the game to be imported."""
    from ..render_game import GameOptions

    return GameOptions.of_flags(**given, **({"size": size} if size else {}))


@click.command("render", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument("files", metavar="[FILE]...", nargs=-1, type=click.Path(readable=False))
@click.option("--moves", metavar="TEXT", help='The moves of a game, without a file: "B2 A1 C3".')
@click.option("--join", is_flag=True, help="Play all FILEs one after another, in one animation.")
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@with_outputs
@VERIFY
@REPORT
@with_export_options
@with_recording_options
@option_group("game_options", lambda **given: partial(_game_options, **given), _GAME_FLAGS)
@with_batch
def command(
    files: tuple[str, ...],
    moves: str | None,
    join: bool,
    quiet: bool,
    outputs: dict[Path, str],
    verify: bool,
    report: Path | None,
    export_options: ExportOptions,
    recording_options: RecordingOptions,
    game_options: Callable[[Size | None], "GameOptions"],
    batch: BatchOptions | None,
) -> None:
    """Turn a game or a terminal recording into GIF, SVG and more.

    FILE is a game record in text, JSON, JSON Lines, CSV or TSV; an asciinema recording (a cast);
    a ttyrec; the log of `script` and its timing file; saved terminal output (.ans, .ansi); a
    .frames file; or - for standard input.
    """
    if not (outputs or batch):
        raise OptionError(_no_output(files[moves is None :]))
    if bool(files) == (moves is not None):
        raise OptionError('name either a FILE (- is standard input) or, in quotes, --moves "B2 A1"')
    if batch and (outputs or join):
        raise OptionError(
            "--out-dir writes a file for each game; drop it, or the outputs and --join"
        )
    if batch and verify:
        raise OptionError("--verify is for named outputs; `ttt golden` tests many games")
    inputs = [Path("/dev/stdin" if file == "-" else file) for file in files] + export_options.files
    if "ending" in given_flags():
        inputs += game_options(recording_options.size).files
    request = ExportRequest(outputs, export_options, inputs, verify, report)

    with opened(files, recording_options, {*_GAME_FLAGS, "size", *BATCH}, join) as contents:
        parts = [content for content in contents if isinstance(content, Animation)]
        records = [content for content in contents if not isinstance(content, Animation)]
        facts: list[str] = []
        if records or not parts:
            games = game_options(recording_options.size)
            if batch:
                from ..render_batch import run_batch

                find = partial(games.find, records, moves)
                run_batch(find, batch, games.show, export_options, inputs, quiet)
                return
            if join and files:
                parts = games.shown_among(contents)
            else:
                show, facts = games.only_one(records, moves)
                parts = [show]
        whole = _joined(parts)
        if found := [path for path in whole.inputs if path not in map(Path.absolute, inputs)]:
            request = replace(request, inputs=[*inputs, *found])  # such as the log of a timing file
        write_outputs(whole, request, quiet, facts)


def _joined(parts: Sequence[Animation]) -> Animation:
    if len(parts) == 1:
        return parts[0]
    from ...timeline.join import join

    return join(*parts)


def _no_output(more_files: Sequence[str]) -> str:
    """The advice for a call without outputs. Other converters take the output as a second file."""
    from shlex import quote

    for path in map(Path, more_files[-1:]):
        format = path.suffix[1:].lower()
        if format in BUILT_IN and not (format in _ALSO_INPUTS and path.exists()):
            flag = f"--{format}" if format in OUTPUTS else "-o"
            return f"an output needs a flag before it: {flag} {quote(str(path))}"
    return (
        "name an output (--gif, --svg, --cast, --png, --frames or -o PATH) "
        "or, for many games, --out-dir DIR"
    )
