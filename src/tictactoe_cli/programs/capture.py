"""`capture`: a program's screens as frames."""

import os
import shlex
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from ..frames.emulator.scrolled_rows import ROWS_KEPT
from ..frames.frame import Size
from ..frames.moment import MAX_SCROLLBACK
from ..frames.rows_above import still_with_scrollback, with_prompt
from ..frames.sampler import LAST_SCREEN_MS, check_idle
from ..picture.look import Look
from ..picture.theme import THEMES, Theme
from ..picture.theme_lookup import find_theme
from ..timeline.animation import RECORDED_FPS
from ..timeline.footer import Footer
from ..timeline.timing import Timing, held
from .driver.display import Display
from .driver.frame_recorder import FrameRecorder
from .process.launch import Command, Launch, RunOptions
from .script.keys import read_keys
from .script.recording import Recording
from .script.steps import Step, captions_of, largest_size, needs_transcript
from .time_units import MAX_TIME

if TYPE_CHECKING:
    from .driver.driver import Driver

_NO_PAGER = {
    **dict.fromkeys(["PAGER", "MANPAGER", "GIT_PAGER", "GH_PAGER", "SYSTEMD_PAGER"], "cat"),
    **dict.fromkeys(["BAT_PAGER", "DELTA_PAGER", "PSQL_PAGER", "AWS_PAGER"], "cat"),
}


def capture(
    command: Command,
    *,
    keys: str = "",
    size: Size = (80, 24),
    seconds: float | None = None,
    real_time: bool = True,
    seed: int | None = None,
    date: str | datetime | None = None,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str | None] | None = None,
    check: bool = True,
    cursor: bool = True,
    idle: float | None = None,
    prompt: bool = False,
    scrollback: bool = False,
    show_keys: bool = False,
    theme: str | os.PathLike[str] = "dark",
) -> "Capture":
    """Run `command` on a terminal, press `keys`, and give the frames that it shows.

    With `real_time=False` the frames are the same on every run: waiting takes no time, and a Python
    program sees a fixed date and a seeded `random`, which can harm real data. `env` adds to its
    environment. With `check`, a failing exit status is an error. `idle` cuts longer pauses,
    `prompt` puts the command above the screen, and `scrollback` gives one frame: the end, beneath
    what scrolled away. `show_keys` shows the keys beneath the screen. A program that asks for the
    terminal's colours is told those of `theme`.
    """
    options = CaptureOptions(
        size=size,
        seconds=seconds,
        real_time=real_time,
        seed=seed,
        date=date,
        cwd=cwd,
        env=env,
        check=check,
        cursor=cursor,
        idle=idle,
        prompt=prompt,
        scrollback=scrollback,
        show_keys=show_keys,
    )
    return Capture(command, read_keys(keys), options, find_theme(theme))


@dataclass(frozen=True)
class CaptureOptions(RunOptions):
    idle: float | None = None
    prompt: bool = False
    scrollback: bool = False
    show_keys: bool = False


class Capture(Recording):
    def __init__(
        self,
        command: Command,
        steps: Sequence[Step],
        options: CaptureOptions,
        theme: Theme = THEMES["dark"],
    ) -> None:
        check_idle(options.idle)
        if not steps:  # nobody would turn a pager's pages
            options = replace(options, env={**_NO_PAGER, **(options.env or {})})
        launch, size = Launch(command, options), largest_size(options.size, steps)
        display = Display(
            options.size,
            theme,
            clock=options.clock,
            cursor=options.cursor,
            min_size=size,
            scrollback_rows=MAX_SCROLLBACK if options.scrollback else ROWS_KEPT,
            keeps_transcript=needs_transcript(steps),
        )
        recorder = FrameRecorder(display)
        script = partial(_script, steps, options.check, options.scrollback)
        super().__init__(launch, recorder, script, Look(theme=theme), Timing(max_fps=RECORDED_FPS))
        self.inputs = _files_named(launch)
        if options.scrollback:
            self.frames = still_with_scrollback(self.frames, display.screen)
        else:
            footer = Footer(captions_of(steps), size[0], options.show_keys)
            self.frames = footer.beneath(self.frames, recorder.events)
        if options.prompt:
            self.frames = with_prompt(self.frames, shlex.join(launch.command))
        if options.idle:
            idle_ms = round(min(options.idle * 1000, MAX_TIME))
            cut = (replace(f, duration_ms=min(f.duration_ms, idle_ms)) for f in self.frames)
            self.frames = held(cut, LAST_SCREEN_MS)


def _files_named(launch: Launch) -> list[Path]:
    """The program, and each file among its arguments, such as a script."""
    words = {*launch.command, *(word.partition("=")[2] for word in launch.command)}
    paths = [
        (launch.cwd or Path()) / word for word in words | {shutil.which(launch.command[0]) or ""}
    ]
    return [path for path in paths if os.path.isfile(path)]  # noqa: PTH113 (never raises)


def _script(
    steps: Sequence[Step], check: bool, scrollback: bool, driver: "Driver", summary: list[str]
) -> Iterator[None]:
    from .capture_script import run_capture  # which imports what only Unix has

    return run_capture(steps, check, scrollback, driver, summary)
