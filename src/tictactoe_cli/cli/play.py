"""`ttt play`: a game on the terminal, or line by line where there is none."""

import io
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from ..animations.endings.registry import check_ending
from ..animations.options import ShowOptions
from ..errors import ExportError, OptionError
from ..files import STANDARD_OUTPUT, check_writable, write_files
from ..game.game import Game
from ..game.players import COMPUTERS
from ..live.keys import stdin_is_terminal
from ..live.match import HUMAN, Match
from ..live.plain import Printer, play_plain
from ..live.playing import LiveGame
from ..live.setting import for_screen
from ..live.words import WORDS
from ..records.notation import to_record
from ..records.options import ReadOptions
from ..records.reading import as_game
from ..sinks.options import ExportOptions
from ..sinks.terminal.modes import exiting_on_signals
from ..sinks.terminal.screen import Screen
from .looks import LOOK, with_export_options
from .messages import tell
from .options import option_group
from .outputs import OUTPUTS, check_unclaimed, with_outputs
from .reading import GAME, with_game_options
from .sections import sectioned
from .staging import SHOW
from .timing import TIMING
from .writing import check_outputs, write_game

_EXAMPLES = """\b
Examples:
  ttt play
  ttt play -O minimax --first O
  ttt play -O human --x-name Left --o-name Right --record game.txt --gif game.gif
  echo b2 a1 c3 | ttt play -O human
"""
_STAGING = {name: SHOW[name] for name in ("lang", "ascii", "calm", "ending", "size")}
_SECTIONS = {
    "The show": [*GAME, *_STAGING, *TIMING],
    "Exports, written afterwards": [*OUTPUTS, *LOOK, "size", "fps", "hold"],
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
@with_game_options
@option_group("staging", dict, _STAGING)
@with_outputs
@with_export_options
def command(
    x_player: str,
    o_player: str,
    record: str | None,
    reading: ReadOptions,
    staging: dict[str, Any],
    outputs: dict[Path, str],
    exporting: ExportOptions,
) -> None:
    """Play a game in the terminal.

    Type a cell such as b2, pick one with the arrows and Enter, or click it. u undoes, h hints,
    q quits, and at the end r starts a rematch. Without a terminal, moves are read line by line.
    """
    exported = ShowOptions(**staging)
    check_ending(exported)
    check_outputs(outputs, exporting, [_STANDARD_INPUT, *exporting.files])
    record_path = None if record is None else _checked_record_path(record, outputs, exporting)

    # A file that goes to standard output has it to itself.
    screen = Screen(Console(stderr=STANDARD_OUTPUT in (record_path, *outputs)))
    options = for_screen(exported, screen, staging.get("lang"))
    match = Match({"X": x_player, "O": o_player}, as_game((), reading), WORDS[options.lang])
    # Characters that the output lacks make for a plain game, unless --ascii asks for the show.
    is_live = screen.is_live and options.ascii == exported.ascii and stdin_is_terminal()
    with exiting_on_signals():
        try:
            if is_live:
                _play_live(match, screen, options, exporting.timing.speed)
            else:
                plain = Screen(Console(file=screen.console.file, color_system=None))
                play_plain(match, _lines() if match.has_human else (), Printer(plain, options))
        finally:
            if record_path:
                _save_records(match.played, record_path)
        for number, game in enumerate(match.played, 1) if outputs else ():
            numbered = {_numbered(path, number): format for path, format in outputs.items()}
            write_game(game, numbered, exported, exporting, quiet=False)


def _play_live(match: Match, screen: Screen, options: ShowOptions, speed: float) -> None:
    from ..live.loop import run

    try:
        run(LiveGame(match, options, speed), screen, mouse=match.has_human)
    finally:
        printer = Printer(screen, options)
        with suppress(OSError):  # the terminal may have hung up
            for game in match.played:
                printer.summary(game)
            if len(match.played) > 1:
                printer.line("")
                printer.line(match.score)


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


def _numbered(path: Path, number: int) -> Path:
    """game.txt for the first game, then game-2.txt and so on. A stream takes them all."""
    is_stream = path == STANDARD_OUTPUT or (path.exists() and not path.is_file())
    return path if number == 1 or is_stream else path.with_stem(f"{path.stem}-{number}")


def _save_records(games: list[Game], path: Path) -> None:
    """One that cannot be written does not stop the others, and its moves are in the error."""
    if not any(game.moves for game in games) and path.is_file():
        return  # a game without a move is not worth an earlier one
    records = defaultdict[Path, str](str)
    for number, game in enumerate(games, 1):
        records[_numbered(path, number)] += to_record(game)
    faults = []
    for target, text in records.items():
        try:
            write_files({target: text.encode()})
        except ExportError as error:
            faults.append(f"{error}\nThe record was: {'; '.join(text.splitlines())}")
    if faults:
        raise ExportError("\n".join(faults))
    with suppress(OSError):
        tell(f"Saved {', '.join(map(str, records))}")
