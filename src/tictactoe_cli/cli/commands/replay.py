"""`ttt replay`: a record, a cast or a .frames file on the terminal, with a player's controls."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import click

from ...animations.endings.registry import check_ending
from ...animations.monochrome import with_win_reversed
from ...animations.options import ShowOptions
from ...animations.show import show_game
from ...frames.frame import Frame, Size
from ...live.line_output import Printer, for_screen
from ...player.replay import Replay
from ...records.options import ReadOptions
from ...records.reading import read_game
from ...sinks.terminal.screen import LiveScreen
from ...sources.opening import RecordingOptions
from ...timeline.animation import Animation
from ...timeline.timing import Timing
from ..flags.export import TIMING
from ..flags.games import GAME, NOTATION, SHOW, game_number_option
from ..flags.groups import given_flags, option_group, sectioned, without
from ..inputs import RECORDING, opened, with_recording_options
from ..record_messages import tell_warnings

_EXAMPLES = """\b
Examples:
  ttt replay moves.txt
  ttt replay log.jsonl --game 7 --annotate
  ttt replay session.cast --idle 1
  ttt replay spinner.frames --loop --speed 0.5
"""
_SHOW = without(SHOW, "size", "storyboard")
_SECTIONS = {
    "Timing": TIMING,
    "The screen": ["size", *RECORDING],
    "How a game is shown": [*GAME, *_SHOW],
    "Reading game logs": ["number", *NOTATION],
}


@click.command("replay", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument(
    "files", metavar="FILE [TIMING]", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("--loop", is_flag=True, help="Start again at the end.")
@option_group("timing", Timing, TIMING)
@option_group("show_options", ShowOptions, _SHOW)
@with_recording_options
@game_number_option
@option_group("read_options", ReadOptions, GAME | NOTATION)
def command(
    files: tuple[str, ...],
    loop: bool,
    timing: Timing,
    show_options: ShowOptions,
    recording_options: RecordingOptions,
    number: int | None,
    read_options: ReadOptions,
) -> None:
    """Watch a recorded game, a cast or a .frames file.

    Space pauses, + and - change the speed, and q quits. Left and Right go one frame back or
    forward. Up and Down go to the previous or next marker: a named moment, such as a move.
    FILE may be - for standard input. TIMING is the timing file of a log of `script`.
    """
    screen = LiveScreen()
    options = for_screen(
        show_options, screen, show_options.lang if "lang" in given_flags() else None
    )
    # The player keeps the speed, which keys can change.
    retimed = replace(timing, speed=1).apply

    def watch(frames_for: Callable[[Size], Sequence[Frame]]) -> Frame:
        from ...player.loop import run

        replay = Replay(frames_for, options.size, timing.speed, loop, options.lang, options.ascii)
        run(replay, screen)
        return replay.frame

    game_flags = {"number", *GAME, *SHOW, *NOTATION}
    with opened(files, recording_options, game_flags, only_one=True) as (content,):
        if isinstance(content, Animation):
            frames = list(retimed(content))
            screen.print(watch(lambda size: frames) if screen.is_live else frames[-1])
            return
        game = read_game(content, read_options, number)
    tell_warnings(game)
    check_ending(options)

    def shown(size: Size) -> list[Frame]:
        frames = show_game(game, replace(options, size=recording_options.size or size))
        return list(retimed(frames if screen.has_colour else with_win_reversed(frames)))

    printer = Printer(screen, options)
    if screen.is_live:
        watch(shown)
    else:
        printer.turns(game)
    printer.summary(game)
