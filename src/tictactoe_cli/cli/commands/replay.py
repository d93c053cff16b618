"""`ttt replay`: a record, a cast or a .frames file on the terminal, with a player's controls."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import click

from ...animations.endings.registry import check_ending
from ...animations.options import ShowOptions
from ...frames.frame import Frame, Size
from ...frames.timing import Timing
from ...live.printer import Printer
from ...live.run import for_screen, show_on
from ...live.words import WORDS
from ...player.replay import Replay
from ...records.options import ReadOptions
from ...records.reading import read_game
from ...sinks.terminal.screen import LiveScreen
from ...sources.footage import Footage
from ..notices import tell_warnings
from ..options import option_group
from ..reading import GAME, NOTATION, game_number_option, with_read_options
from ..sections import sectioned
from ..sources import CAST, opened, with_cast_options
from ..staging import SHOW
from ..timing import TIMING

_EXAMPLES = """\b
Examples:
  ttt replay moves.txt
  ttt replay log.jsonl --game 7 --annotate
  ttt replay session.cast --idle 1
  ttt replay spinner.frames --loop --speed 0.5
"""
_STAGING = {name: option for name, option in SHOW.items() if name != "storyboard"}
_SECTIONS = {
    "Timing": TIMING,
    "Casts": ["size", *CAST],
    "A game's show": [*GAME, *(name for name in _STAGING if name != "size")],
    "Reading logs": ["number", *NOTATION],
}


@click.command("replay", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument("file", type=click.Path(readable=False))
@click.option("--loop", is_flag=True, help="Start again at the end.")
@option_group("timing", Timing, TIMING)
@option_group("staged", dict, _STAGING)
@with_cast_options
@game_number_option
@with_read_options
def command(
    file: str,
    loop: bool,
    timing: Timing,
    staged: dict[str, Any],
    casting: dict[str, Any],
    number: int | None,
    reading: ReadOptions,
) -> None:
    """Watch a recorded game, a cast or a .frames file.

    Space pauses, left and right step by frame, up and down by marker, + and - change the speed,
    and q quits. FILE may be - for standard input.
    """
    screen = LiveScreen()
    staging = for_screen(ShowOptions(**staged), screen, staged.get("lang"))
    # The player keeps the speed, which keys can change.
    retimed = replace(timing, speed=1).apply

    def watch(frames_for: Callable[[Size], Sequence[Frame]]) -> Frame:
        from ...player.loop import run

        words = WORDS[staging.lang]
        replay = Replay(
            frames_for, staging.size, words, speed=timing.speed, loop=loop, ascii=staging.ascii
        )
        run(replay, screen)
        return replay.frame

    with opened([file], casting, {"number", *GAME, *SHOW, *NOTATION}) as content:
        if isinstance(content, Footage):
            frames = list(retimed(content.frames))
            screen.print(watch(lambda size: frames) if screen.is_live else frames[-1])
            return
        game = read_game(content[0], reading, number)
    tell_warnings(game)
    check_ending(staging)

    def shown(size: Size) -> list[Frame]:
        return list(retimed(show_on(screen, game, staging, staged.get("size", size))))

    printer = Printer(screen, staging)
    if screen.is_live:
        watch(shown)
    else:
        printer.turns(game)
    printer.summary(game)
