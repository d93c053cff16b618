"""`ttt play`: a game on the terminal, or line by line where there is none."""

import io
import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from ...animations.endings.registry import check_ending
from ...animations.options import ShowOptions
from ...errors import OptionError
from ...game.players import COMPUTERS
from ...live.line_game import play_lines
from ...live.match import HUMAN, Match
from ...live.printer import Printer
from ...live.run import for_screen
from ...live.screen_game import LiveGame
from ...live.words import WORDS
from ...player.keys import stdin_is_terminal
from ...records.options import ReadOptions
from ...records.reading import as_game
from ...signals import exiting_on_signals
from ...sinks.options import ExportOptions
from ...sinks.terminal.screen import LiveScreen
from ...storage.writing import STANDARD_OUTPUT, check_writable
from ..games import write_game
from ..keeping import Album, numbered, save_records
from ..looks import LOOK, with_export_options
from ..messages import tell
from ..options import given_flags, option_group
from ..outputs import OUTPUTS, check_unclaimed, with_outputs
from ..reading import GAME
from ..sections import sectioned
from ..staging import SHOW
from ..timing import TIMING
from ..writing import check_outputs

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
_STAGING = {name: SHOW[name] for name in ("lang", "ascii", "calm", "ending", "size")}
_LIVE = {"theme", "lang", "ascii", "calm", "ending", "speed"}
_SECTIONS = {
    "On the screen, and in exports": _LIVE,
    "Exports, written afterwards": {*OUTPUTS, *LOOK, *TIMING, *_STAGING} - _LIVE,
}
_PLAYER = click.Choice([HUMAN, *COMPUTERS], case_sensitive=False)
_LONGEST_LINE = 10_000
_STANDARD_INPUT = Path("/dev/stdin")


@click.command("play", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.option("-X", "x_player", type=_PLAYER, default=HUMAN, help="What plays X. [default: human]")
@click.option("-O", "o_player", type=_PLAYER, default="easy", help="What plays O. [default: easy]")
@click.option(
    "--record", type=click.Path(readable=False), help="Save the game, even an abandoned one."
)
@option_group("reading", ReadOptions, {**GAME, "seed": _SEED})
@option_group("chosen", dict, _STAGING)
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
    staging = ShowOptions(**chosen)
    check_ending(staging)
    check_outputs(outputs, exporting, [_STANDARD_INPUT, *exporting.files])
    record_path = None if record is None else _checked_record_path(record, outputs, exporting)

    # A file that goes to standard output has it to itself.
    console = Console(stderr=STANDARD_OUTPUT in (record_path, *outputs))
    screen = LiveScreen(console, exporting.theme if "theme" in given_flags() else None)
    live_staging = for_screen(staging, screen, chosen.get("lang"))
    match = Match(
        {"X": x_player, "O": o_player},
        as_game((), reading),
        WORDS[live_staging.lang],
        surprises=given_flags().keys().isdisjoint({"seed", "ending", "calm"}),
    )
    promised = [*outputs, *filter(None, [record_path])]
    album = Album(replace(staging, lang=live_staging.lang), exporting, promised)
    # Characters that the output lacks make for a plain game, unless --ascii asks for the show.
    is_live = screen.is_live and live_staging.ascii == staging.ascii and stdin_is_terminal()

    def export(*, finished_only: bool) -> None:
        for number, game in enumerate(match.played, 1) if outputs else ():
            if not (finished_only and game.result == "unfinished"):
                paths = {numbered(path, number): format for path, format in outputs.items()}
                write_game(game, paths, staging, exporting, quiet=False)

    with exiting_on_signals():
        try:
            with _recorded(match, record_path):
                if is_live:
                    _play_live(match, screen, live_staging, exporting.timing.speed, album)
                else:
                    _play_plain(match, screen, live_staging, album)
        except KeyboardInterrupt:
            # Many leave a whole-screen program by Ctrl-C, but a game that they broke off
            # must not replace an earlier export.
            export(finished_only=True)
            raise
        export(finished_only=False)


@contextmanager
def _recorded(match: Match, path: Path | None) -> Iterator[None]:
    try:
        yield
    finally:
        if path:
            save_records(match.played, path)


def _play_live(
    match: Match, screen: LiveScreen, staging: ShowOptions, speed: float, album: Album
) -> None:
    from ...player.loop import run

    game = LiveGame(match, staging, speed, album.keep, colour=screen.has_colour)
    try:
        # Printed at once, a warning would spoil the picture and vanish with it.
        with warnings.catch_warnings(record=True) as held_back:
            run(game, screen, mouse=match.has_human)
    finally:
        with suppress(OSError):  # the terminal may have hung up
            Printer(screen, staging).match(match)
            for path in album.saved.values():
                tell(f"Saved {path}")
            for message in dict.fromkeys(str(warning.message) for warning in held_back):
                tell(f"Warning: {message}")


def _play_plain(match: Match, screen: LiveScreen, staging: ShowOptions, album: Album) -> None:
    plain = LiveScreen(Console(file=screen.console.file, color_system=None, force_terminal=True))
    play_lines(match, _lines() if match.has_human else (), Printer(plain, staging), album.keep)


def _lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while sys.stdin is not None and (line := sys.stdin.readline(_LONGEST_LINE)):
        yield line


def _checked_record_path(record: str, outputs: dict[Path, str], exporting: ExportOptions) -> Path:
    if not record or record.endswith(("/", os.sep)):
        raise OptionError(f"--record {record!r} names no file; try --record game.txt")
    check_unclaimed(record, set(map(os.path.realpath, outputs)))
    path = Path(record)
    check_writable(path, [_STANDARD_INPUT, *exporting.files])
    return path
