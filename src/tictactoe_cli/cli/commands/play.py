"""`ttt play`: a game on the terminal, or line by line where there is none."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from ...animations.endings.registry import check_ending
from ...animations.options import ShowOptions
from ...errors import OptionError
from ...game.game import Game
from ...game.players import COMPUTERS
from ...live.match import HUMAN, Match
from ...live.run import for_screen, play_match
from ...live.saving import GifSaver, numbered, saving_afterwards
from ...live.words import WORDS
from ...records.options import ReadOptions
from ...records.reading import as_game
from ...sinks.export import check_outputs
from ...sinks.options import ExportOptions
from ...sinks.terminal.screen import LiveScreen
from ...storage.writing import STANDARD_OUTPUT, check_writable
from ..games import write_game
from ..looks import LOOK, with_export_options
from ..messages import tell
from ..options import given_flags, option_group
from ..outputs import OUTPUTS, check_unclaimed, with_outputs
from ..reading import GAME
from ..sections import sectioned
from ..staging import SHOW
from ..timing import TIMING

_EXAMPLES = """\b
Examples:
  ttt play
  ttt play -O minimax --first O
  ttt play -O human --x-name Left --o-name Right --record game.txt --gif game.gif
  echo b2 a1 c3 | ttt play -O human
"""
_SEED = click.option(
    "--seed", type=int, metavar="N", help="The same seed, the same computer moves and ending."
)
_SHOW = {name: SHOW[name] for name in ("lang", "ascii", "calm", "ending", "size")}
_LIVE = {"theme", "lang", "ascii", "calm", "ending", "speed"}
_SECTIONS = {
    "On the screen, and in exports": _LIVE,
    "Exports, written afterwards": {*OUTPUTS, *LOOK, *TIMING, *_SHOW} - _LIVE,
}
_PLAYER = click.Choice([HUMAN, *COMPUTERS], case_sensitive=False)
_STANDARD_INPUT = Path("/dev/stdin")


@click.command("play", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.option("-X", "x_player", type=_PLAYER, default=HUMAN, help="What plays X. [default: human]")
@click.option("-O", "o_player", type=_PLAYER, default="easy", help="What plays O. [default: easy]")
@click.option(
    "--record", type=click.Path(readable=False), help="Save the game, even an abandoned one."
)
@option_group("reading", ReadOptions, {**GAME, "seed": _SEED})
@option_group("chosen", dict, _SHOW)
@with_outputs
@with_export_options
def command(
    x_player: str,
    o_player: str,
    record: str | None,
    reading: ReadOptions,
    chosen: dict[str, Any],
    outputs: dict[Path, str],
    exporting: ExportOptions,
) -> None:
    """Play a game in the terminal.

    \b
    Move          type a cell such as b2, click it, or use the arrows and Enter
    In a game     u undo   h hint   d the computer's strength   ? help   q quit
    After a game  r rematch   v review where it was lost   s save it as a GIF

    Without a terminal, moves are read line by line.
    """
    show_options = ShowOptions(**chosen)
    check_ending(show_options)
    check_outputs(outputs, exporting, [_STANDARD_INPUT, *exporting.files])
    record_path = None if record is None else _checked_record_path(record, outputs, exporting)

    # A file that goes to standard output has it to itself.
    console = Console(stderr=STANDARD_OUTPUT in (record_path, *outputs))
    screen = LiveScreen(console, exporting.theme if "theme" in exporting.given else None)
    lang = for_screen(show_options, screen, chosen.get("lang")).lang
    match = Match(
        {"X": x_player, "O": o_player},
        as_game((), reading),
        WORDS[lang],
        vary_endings=given_flags().keys().isdisjoint({"seed", "ending", "calm"}),
    )
    saver = GifSaver(
        replace(show_options, lang=lang), exporting, [*outputs, *filter(None, [record_path])]
    )

    def export(game: Game, number: int) -> None:
        if paths := {numbered(path, number): format for path, format in outputs.items()}:
            write_game(game, paths, show_options, exporting, quiet=False)

    with saving_afterwards(match, record_path, export, tell):
        play_match(match, screen, saver, tell)


def _checked_record_path(record: str, outputs: dict[Path, str], exporting: ExportOptions) -> Path:
    if not record or record.endswith(("/", os.sep)):
        raise OptionError(f"--record {record!r} names no file; try --record game.txt")
    check_unclaimed(record, set(map(os.path.realpath, outputs)))
    path = Path(record)
    check_writable(path, [_STANDARD_INPUT, *exporting.files])
    return path
