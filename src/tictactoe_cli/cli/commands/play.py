"""`ttt play`: a game on the terminal, or line by line where there is none."""

import os
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from ...animations.endings.registry import check_ending
from ...animations.options import ShowOptions
from ...errors import OptionError
from ...game.game import Game
from ...live.match import HUMAN, Match
from ...live.openings import chosen_players, opening_game, puzzle_match
from ...live.run import for_screen, play_match
from ...live.saving import GifSaver, numbered
from ...live.words import WORDS
from ...records.options import ReadOptions
from ...sinks.export import check_outputs
from ...sinks.options import ExportOptions
from ...sinks.terminal.screen import LiveScreen
from ...storage.writing import STANDARD_OUTPUT, check_writable
from ..flags.export import LOOK, TIMING, with_export_options
from ..flags.games import GAME, SHOW
from ..flags.groups import given_flags, option_group, sectioned
from ..flags.outputs import OUTPUTS, check_unclaimed, with_outputs
from ..flags.players import PlayerName
from ..messages import tell
from ..render_game import write_game

_EXAMPLES = """\b
Examples:
  ttt play
  ttt play --puzzle
  ttt play -O minimax --first O
  ttt play --board X../.O./..X
  ttt play -O bot.py:choose
  ttt play -O human --x-name Left --o-name Right --record game.txt --gif game.gif
  echo b2 a1 c3 | ttt play -O human
"""
_SEED = click.option(
    "--seed",
    type=int,
    metavar="N",
    help="The same seed, the same computer moves, ending and puzzles.",
)
_SHOW = {name: SHOW[name] for name in ("lang", "ascii", "calm", "ending", "size")}
_LIVE = {"theme", "lang", "ascii", "calm", "ending", "speed"}
_SECTIONS = {
    "On the screen, and in exports": _LIVE,
    "Exports, written afterwards": {*OUTPUTS, *LOOK, *TIMING, *_SHOW} - _LIVE,
}
_PLAYER = PlayerName(HUMAN)
_STANDARD_INPUT = Path("/dev/stdin")


@click.command("play", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.option("-X", "x_player", type=_PLAYER, help="What plays X. [default: human]")
@click.option("-O", "o_player", type=_PLAYER, help="What plays O. [default: easy]")
@click.option("--puzzle", is_flag=True, help="Solve today's puzzles, which get harder.")
@click.option(
    "--board",
    metavar="POSITION",
    help="Start from a position, such as X../.O./..X. Without -X and -O you have the move, "
    "against minimax.",
)
@click.option(
    "--record", type=click.Path(readable=False), help="Save the game, even an abandoned one."
)
@option_group("read_options", ReadOptions, {**GAME, "seed": _SEED})
@option_group("chosen", dict, _SHOW)
@with_outputs
@with_export_options
def command(
    x_player: str | None,
    o_player: str | None,
    puzzle: bool,
    board: str | None,
    record: str | None,
    read_options: ReadOptions,
    chosen: dict[str, Any],
    outputs: dict[Path, str],
    export_options: ExportOptions,
) -> None:
    """Play a game in the terminal.

    \b
    Move          type a cell such as b2, click it, or use the arrows and Enter
    In a game     u undo   h hint   d the computer's strength   t two players
    After a game  r rematch   v review where it was lost   s save it as a GIF
    In a puzzle   h hint   r try again   n next puzzle
    At any time   ? help   q quit

    Without a terminal, moves are read line by line.
    """
    show_options = ShowOptions(**chosen)
    check_ending(show_options)
    check_outputs(outputs, export_options, [_STANDARD_INPUT])
    record_path = None if record is None else _checked_record_path(record, outputs, export_options)

    # A file that goes to standard output has it to itself.
    console = Console(stderr=STANDARD_OUTPUT in (record_path, *outputs))
    screen = LiveScreen(console, export_options.theme if "theme" in export_options.given else None)
    lang = for_screen(show_options, screen, chosen.get("lang")).lang
    opening = opening_game(board, read_options)
    match: Match
    if puzzle:
        for name, flag in given_flags().items():
            if name in ("x_player", "o_player", "x_name", "o_name") or (
                name == "first" and not board
            ):
                raise OptionError(f"{flag} does not apply to --puzzle")
        match = puzzle_match(opening, WORDS[lang], datetime.now(UTC).date())
    else:
        vary_endings = read_options.seed is None and not (show_options.ending or show_options.calm)
        players = chosen_players(x_player, o_player, opening)
        match = Match(players, opening, WORDS[lang], vary_endings=vary_endings)
    saver = GifSaver(
        replace(show_options, lang=lang), export_options, [*outputs, *filter(None, [record_path])]
    )

    def export(game: Game, number: int) -> None:
        if paths := {numbered(path, number): format for path, format in outputs.items()}:
            write_game(game, paths, show_options, export_options, quiet=False, verify=False)

    play_match(match, screen, saver, record_path, export, tell)


def _checked_record_path(
    record: str, outputs: dict[Path, str], export_options: ExportOptions
) -> Path:
    if not record or record.endswith(("/", os.sep)):
        raise OptionError(f"--record {record!r} names no file; try --record game.txt")
    check_unclaimed(record, set(map(os.path.realpath, outputs)))
    path = Path(record)
    check_writable(path, [_STANDARD_INPUT, *export_options.files])
    return path
