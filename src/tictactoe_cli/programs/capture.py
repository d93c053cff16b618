"""`capture`: a program's screens as frames."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from ..driver.display import Display
from ..driver.launch import Command, Launch, RunOptions
from ..driver.time_units import MAX_TIME
from ..errors import CaptureError
from ..frames.frame import Size
from ..frames.rows_above import still_with_scrollback, with_prompt
from ..frames.sampler import LAST_SCREEN_MS, check_idle
from ..picture.look import Look
from ..picture.theme import THEMES, Theme
from ..script.keys import read_keys
from ..script.recording import Recording, largest_size
from ..script.steps import Step, captions_of
from ..timeline.animation import RECORDED_FPS
from ..timeline.footer import Footer
from ..timeline.mask import Masks
from ..timeline.timing import held
from ..wording import counted

if TYPE_CHECKING:
    from ..driver.driver import Driver


def capture(
    command: Command,
    *,
    keys: str = "",
    size: Size = (80, 24),
    seconds: float | None = None,
    real_time: bool = True,
    seed: int | None = None,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
    check: bool = True,
    cursor: bool = True,
    idle: float | None = None,
    prompt: bool = False,
    scrollback: bool = False,
    show_keys: bool = False,
) -> "Capture":
    """Run `command` on a terminal, press `keys`, and give the frames that it shows.

    `real_time=False` gives it a false date, skips its sleeps and seeds its chance, which can harm
    real data; in return the frames are the same on every run. `env` adds to its environment. With
    `check`, a failing exit status is an error. `idle` cuts longer pauses, `prompt` puts the command
    above the screen, and `scrollback` gives one frame: the end, beneath what scrolled away.
    `show_keys` shows the keys beneath the screen.
    """
    running = size, seconds, real_time, seed, cwd, env, check, cursor
    options = CaptureOptions(*running, idle, prompt, scrollback, show_keys)
    return Capture(command, read_keys(keys), options)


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
        masks: Masks = (),
    ) -> None:
        check_idle(options.idle)
        launch, size = Launch(command, options), largest_size(options.size, steps)
        display = Display(options.size, theme, cursor=options.cursor, min_size=size)
        look = Look(theme=theme, max_fps=RECORDED_FPS)
        super().__init__(launch, display, partial(_script, steps, options.check), look)
        if options.scrollback:
            self.frames = still_with_scrollback(self.frames, display.screen)
        else:
            footer = Footer(captions_of(steps), size[0], options.show_keys, masks)
            self.frames = footer.beneath(self.frames, display.events)
        if options.prompt:
            self.frames = with_prompt(self.frames, shlex.join(launch.command))
        if options.idle:
            idle_ms = round(min(options.idle * 1000, MAX_TIME))
            cut = (replace(f, duration_ms=min(f.duration_ms, idle_ms)) for f in self.frames)
            self.frames = held(cut, LAST_SCREEN_MS)


def _script(
    steps: Sequence[Step], check: bool, driver: "Driver", summary: list[str]
) -> Iterator[None]:
    # These import what only Unix has.
    from ..script.interpreter import Runner
    from .capture_end import run_out

    try:
        yield from Runner(driver).run(steps)
        yield from run_out(driver, has_keys=bool(steps))
    except CaptureError:
        if not (check and driver.status):  # else that is the likely cause
            raise
    if check:
        driver.check_status()
    driver.close()
    summary += driver.summary()
    screen = driver.display.screen
    if not (steps or screen.scrollback) and (lost := screen.view().scrolled_off):
        summary.append(f"{counted(lost, 'row')} scrolled away (see --scrollback)")
