"""`ttt replay`: a record or a .frames file on the terminal, with the controls of a player."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..animations.endings.registry import check_ending
from ..animations.options import ShowOptions
from ..animations.show import show_game
from ..errors import OptionError
from ..frames.frame import Frame, Size
from ..frames.timing import Timing
from ..live.plain import Printer
from ..live.setting import for_screen
from ..live.watching import Replay
from ..live.words import WORDS
from ..records.options import ReadOptions
from ..records.reading import read_game
from ..sinks.terminal.screen import Screen
from .options import option_group
from .reading import GAME, NOTATION, game_number_option, tell_warnings, with_read_options
from .sections import sectioned
from .staging import SHOW
from .timing import TIMING

_EXAMPLES = """\b
Examples:
  ttt replay moves.txt
  ttt replay log.jsonl --game 7 --annotate
  ttt replay spinner.frames --loop --speed 0.5
"""
_STAGING = {name: option for name, option in SHOW.items() if name != "size"}
_SECTIONS = {"The show": [*GAME, *_STAGING], "Reading logs": ["number", *NOTATION]}


@click.command("replay", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument("file", type=click.Path(readable=False))
@click.option("--loop", is_flag=True, help="Start again at the end.")
@option_group("timing", Timing, {"speed": TIMING["speed"]})
@option_group("staging", dict, _STAGING)
@game_number_option
@with_read_options
def command(
    file: str,
    loop: bool,
    timing: Timing,
    staging: dict[str, Any],
    number: int | None,
    reading: ReadOptions,
) -> None:
    """Watch a recorded game or a .frames file.

    Space pauses, left and right step by frame, up and down by marker, + and - change the speed,
    and q quits. FILE may be - for a record on standard input.
    """
    screen = Screen()
    given = ShowOptions(**staging)
    options = for_screen(given, screen, staging.get("lang"))

    def watch(frames_for: Callable[[Size], Sequence[Frame]]) -> Frame:
        from ..live.loop import run

        words = WORDS[options.lang]
        replay = Replay(
            frames_for, options.size, words, speed=timing.speed, loop=loop, ascii=options.ascii
        )
        run(replay, screen)
        return replay.frame

    if Path(file).suffix.lower() == ".frames":
        if number or reading != ReadOptions() or given != ShowOptions():
            raise OptionError("a .frames file is already drawn; only --speed and --loop apply")
        from ..framefile.reader import read_frames

        frames = read_frames(file)
        screen.print(watch(lambda size: frames) if screen.is_live else frames[-1])
        return

    game = read_game(file, reading, number)
    tell_warnings(game)
    check_ending(options)
    printer = Printer(screen, options)
    if screen.is_live:
        watch(lambda size: list(show_game(game, replace(options, size=size))))
    else:
        for count in range(1, len(game.moves)):
            printer.turn(replace(game, moves=game.moves[:count]))
    printer.summary(game)
