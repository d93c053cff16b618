"""`ttt replay`: a record, a cast or a .frames file on the terminal, with a player's controls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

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
from ...sources.registry import SourceOptions
from ...timeline.animation import Animation
from ...timeline.timing import Timing
from ..flags.export import TIMING
from ..flags.games import GAME, NOTATION, SHOW, game_number_option
from ..flags.groups import option_group, sectioned, without
from ..inputs import CAST, opened, with_source_options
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
    "Casts": ["size", *CAST],
    "A game's show": [*GAME, *_SHOW],
    "Reading logs": ["number", *NOTATION],
}


@click.command("replay", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument("file", type=click.Path(readable=False))
@click.option("--loop", is_flag=True, help="Start again at the end.")
@option_group("timing", Timing, TIMING)
@option_group("given", dict, _SHOW)
@with_source_options
@game_number_option
@option_group("read_options", ReadOptions, GAME | NOTATION)
def command(
    file: str,
    loop: bool,
    timing: Timing,
    given: dict[str, Any],
    source_options: SourceOptions,
    number: int | None,
    read_options: ReadOptions,
) -> None:
    """Watch a recorded game, a cast or a .frames file.

    Space pauses, left and right step by frame, up and down by marker, + and - change the speed,
    and q quits. FILE may be - for standard input.
    """
    screen = LiveScreen()
    options = for_screen(ShowOptions(**given), screen, given.get("lang"))
    # The player keeps the speed, which keys can change.
    retimed = replace(timing, speed=1).apply

    def watch(frames_for: Callable[[Size], Sequence[Frame]]) -> Frame:
        from ...player.loop import run

        replay = Replay(frames_for, options.size, timing.speed, loop, options.lang, options.ascii)
        run(replay, screen)
        return replay.frame

    with opened([file], source_options, {"number", *GAME, *SHOW, *NOTATION}) as content:
        if isinstance(content, Animation):
            frames = list(retimed(content))
            screen.print(watch(lambda size: frames) if screen.is_live else frames[-1])
            return
        game = read_game(content[0], read_options, number)
    tell_warnings(game)
    check_ending(options)

    def shown(size: Size) -> list[Frame]:
        frames = show_game(game, replace(options, size=source_options.size or size))
        return list(retimed(frames if screen.has_colour else with_win_reversed(frames)))

    printer = Printer(screen, options)
    if screen.is_live:
        watch(shown)
    else:
        printer.turns(game)
    printer.summary(game)
