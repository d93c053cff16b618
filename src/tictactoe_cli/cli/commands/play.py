"""`ttt play`: a game on the terminal, or line by line where there is none."""

import gc
import io
import os
import shlex
import subprocess
import sys
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from ...animations.endings.registry import check_ending
from ...animations.options import ShowOptions
from ...base.storage.writing import STANDARD_OUTPUT, check_writable
from ...base.user_functions import files_named, names_a_file
from ...errors import OptionError, RecordError
from ...game.bots import Bot, is_bot
from ...game.game import Game
from ...game.puzzles import puzzle_at
from ...game.rules import OPPONENT
from ...live.background_bot import BackgroundBot
from ...live.line_game import LineGame
from ...live.line_output import Printer, for_screen
from ...live.live_show import LiveShow
from ...live.match import DEFAULT_PLAYERS, HUMAN, GameMatch
from ...live.puzzle_match import PuzzleMatch
from ...live.saving import GifSaver, numbered, saving_afterwards
from ...live.screen_game import ScreenGame
from ...live.translations import WORDS, Words
from ...player.keys import stdin_is_terminal
from ...records.options import ReadOptions
from ...records.reading import as_game
from ...sinks.flags import LOOK
from ...sinks.options import ExportOptions
from ...sinks.request import ExportRequest
from ...sinks.terminal.screen import LiveScreen
from ..flags.export import TIMING, with_export_options
from ..flags.games import GAME, SHOW
from ..flags.groups import given_flags, option_group, sectioned
from ..flags.outputs import OUTPUTS, check_unclaimed, with_outputs
from ..flags.players import PlayerName
from ..messages import tell
from ..render_game import write_game

_EPILOG = """The files also follow the options of `ttt render` for timing, colours, fonts and the
frame, such as --hold, --font-size and --window. See `ttt render --help`.

\b
Examples:
  ttt play
  ttt play --puzzle
  ttt play -O hard --first O
  ttt play --board X../.O./..X
  ttt play -O bot.py:choose
  ttt play -O human --x-name Left --o-name Right --record game.txt --gif game.gif
  echo b2 a1 c3 | ttt play -O human
"""
_SEED = click.option(
    "--seed",
    type=int,
    metavar="N",
    help="The same seed gives the same computer moves, ending and puzzles.",
)
_SHOW = {name: SHOW[name] for name in ("lang", "ascii", "calm", "ending", "size")}
_LIVE = {"theme", "lang", "ascii", "calm", "ending", "speed"}
_SECTIONS = {
    "On the screen, and in saved files": _LIVE,
    "Save each game as a file, after you quit": {*OUTPUTS, *_SHOW} - _LIVE,
}
_PLAYER = PlayerName(HUMAN)
_PLAYER_FLAGS = ("x_player", "o_player", "x_name", "o_name")
_STANDARD_INPUT = Path("/dev/stdin")
_LONGEST_LINE = 10_000


def _with_short_help(command: click.Command) -> click.Command:
    """Leaves the many options that only style a file to the help of `ttt render`."""
    for option in command.params:
        if isinstance(option, click.Option):
            option.hidden = option.name in {*LOOK, *TIMING} - _LIVE
            if option.name == "theme":
                option.help = "A theme name (see `ttt formats`) or file. [default: the terminal's]"
    return command


@_with_short_help
@click.command(
    "play", cls=sectioned(_SECTIONS), epilog=_EPILOG, context_settings={"allow_extra_args": True}
)
@click.option(
    "-X",
    "x_player",
    type=_PLAYER,
    help=f"X's player: {_PLAYER.listed} (your own bot). hard is another name for minimax, which "
    "never loses. [default: human]",
)
@click.option("-O", "o_player", type=_PLAYER, help="O's player, as for -X. [default: easy]")
@click.option("--puzzle", is_flag=True, help="Solve today's puzzles. They get harder as you go.")
@click.option(
    "--board",
    metavar="POSITION",
    help="Start from a position, such as X../.O./..X. Without -X and -O, you make the next "
    "move and play against minimax.",
)
@click.option(
    "--record",
    type=click.Path(readable=False),
    help="Save the moves as text, even if the game is not finished.",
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
    Move          type a cell such as b2 or 5, click it, or use the arrows and Enter
    In a game     u undo   h hint   d the computer's strength   t two players
    After a game  r rematch   v review where it was lost   s save it as a GIF
    In a puzzle   h hint   r try again   n next puzzle
    At any time   ? help   q quit

    Without a terminal, moves are read line by line. To watch a saved game, use `ttt replay`.
    """
    _refuse_arguments(click.get_current_context().args)
    show_options = ShowOptions(**chosen)
    check_ending(show_options)
    code = files_named(x_player, o_player, show_options.ending)
    inputs = [_STANDARD_INPUT, *code, *export_options.files]
    request = ExportRequest(outputs, export_options, inputs)
    record_path = None if record is None else _checked_record_path(record, outputs, inputs)

    # A file that goes to standard output has it to itself.
    console = Console(stderr=STANDARD_OUTPUT in (record_path, *outputs))
    screen = LiveScreen(console, export_options.theme if "theme" in export_options.given else None)
    options = for_screen(show_options, screen, chosen.get("lang"))
    words, opening = WORDS[options.lang], _opening_game(board, read_options)
    match: GameMatch
    if puzzle:
        match = _puzzle_match(opening, words, has_board=bool(board))
    else:
        vary_endings = read_options.seed is None and not (show_options.ending or show_options.calm)
        players = _chosen_players(x_player, o_player, opening)
        match = GameMatch(players, opening, words, vary_endings=vary_endings)
    reserved = [*outputs, *filter(None, [record_path])]
    saver = GifSaver(replace(show_options, lang=options.lang), export_options, reserved)

    def export(game: Game, number: int) -> None:
        if paths := {numbered(path, number): format for path, format in outputs.items()}:
            write_game(game, show_options, replace(request, outputs=paths))

    # Characters that the output lacks make for a plain game, unless --ascii asks for the show.
    is_live = screen.is_live and options.ascii == show_options.ascii and stdin_is_terminal()
    with ExitStack() as stack:
        _start_bots(match, stack, quiet=is_live)
        stack.enter_context(saving_afterwards(match, record_path, reserved, export, tell))
        (_play_on_screen if is_live else _play_by_lines)(match, screen, options, saver)


def _refuse_arguments(arguments: list[str]) -> None:
    if not arguments:
        return
    given = shlex.quote(arguments[0])
    if given.lower() in _PLAYER.choices or names_a_file(given):
        advice = f"to choose your opponent, use `ttt play -O {given}`"
    else:
        advice = f"it starts a new game. To watch a saved game, use `ttt replay {given}`"
    raise OptionError(f"ttt play takes no argument; {advice}")


def _opening_game(board: str | None, reading: ReadOptions) -> Game:
    """A game without moves. `board` is a position as a record would give it."""
    if board is None:
        return as_game((), reading)
    try:
        game = as_game(f"board: {board}", reading)
    except RecordError as error:
        raise OptionError(f"--board: {error}") from None
    if game.result != "unfinished":
        raise OptionError(f"--board: the game is already over in {game.board}")
    return replace(game, start=game.board, moves=(), captions=()) if game.moves else game


def _chosen_players(x: str | None, o: str | None, opening: Game) -> dict[str, str]:
    """A position is an exercise, so by default the human makes its next move."""
    if opening.start and not (x or o):
        return {opening.mover(0): HUMAN, OPPONENT[opening.mover(0)]: "minimax"}
    return {"X": x or DEFAULT_PLAYERS["X"], "O": o or DEFAULT_PLAYERS["O"]}


def _puzzle_match(opening: Game, words: Words, *, has_board: bool) -> PuzzleMatch:
    """The default seed is the date, such as 20260131. A given position is the first puzzle."""
    for name, flag in given_flags().items():
        if name in _PLAYER_FLAGS or (name == "first" and not has_board):
            raise OptionError(f"{flag} does not apply to --puzzle")
    first = puzzle_at(opening.states[0])
    if opening.start and not first:
        raise OptionError(
            f"{opening.start} is not a puzzle: {opening.mover(0)} has neither a forced win nor "
            "exactly one move that draws; leave out --puzzle to play it"
        )
    seed = int(f"{datetime.now(UTC):%Y%m%d}") if opening.seed is None else opening.seed
    return PuzzleMatch(seed, words, first)


def _start_bots(match: GameMatch, stack: ExitStack, *, quiet: bool) -> None:
    """Give each player that is a user's bot its process, until `stack` closes."""
    for mark, player in match.players.items():
        if is_bot(player):
            bot = Bot(player, f"{match.game.seed}:{mark}", subprocess.DEVNULL if quiet else None)
            match.bots[mark] = stack.enter_context(closing(BackgroundBot(bot)))


def _play_on_screen(
    match: GameMatch, screen: LiveScreen, options: ShowOptions, saver: GifSaver
) -> None:
    from ...player.loop import run

    show = LiveShow(options, saver.export_options.timing.speed, colour=screen.has_colour)
    gc.freeze()  # a collection that looks at every module takes longer than a frame
    try:
        # Printed at once, a warning would spoil the picture and vanish with it.
        with warnings.catch_warnings(record=True) as held_back:
            run(ScreenGame(match, saver.save, show), screen, mouse=True)
    finally:
        with suppress(OSError):  # the terminal may have hung up
            Printer(screen, options).match_summary(match)
            for path in saver.saved.values():
                tell(match.words.saved_files.format(path))
            for message in dict.fromkeys(str(warning.message) for warning in held_back):
                tell(f"Warning: {message}")


def _play_by_lines(
    match: GameMatch, screen: LiveScreen, options: ShowOptions, saver: GifSaver
) -> None:
    plain = Console(file=screen.console.file, color_system=None, force_terminal=True)
    game = LineGame(match, saver.save, Printer(LiveScreen(plain), options))
    game.play(_input_lines() if match.has_human else ())


def _input_lines() -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    while sys.stdin is not None and (line := sys.stdin.readline(_LONGEST_LINE)):
        yield line


def _checked_record_path(record: str, outputs: dict[Path, str], inputs: list[Path]) -> Path:
    if not record or record.endswith(("/", os.sep)):
        raise OptionError(f"--record {record!r} names no file; try --record game.txt")
    check_unclaimed(record, set(map(os.path.realpath, outputs)))
    path = Path(record)
    check_writable(path, inputs)
    return path
