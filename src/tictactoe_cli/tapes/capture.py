"""`capture`: a program's screens as frames."""

import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ..driver.display import Display
from ..driver.launch import Command, Launch, checked_launch
from ..driver.times import MAX_TIME, SECOND
from ..errors import CaptureError, OptionError, check_range
from ..frames.footage import RECORDED_FPS
from ..frames.frame import Size
from ..frames.mask import Masks
from ..frames.rows_above import still_with_scrollback, with_prompt
from ..frames.sampler import LAST_SCREEN_MS, check_idle
from ..frames.timing import held
from ..picture.look import Look
from ..picture.theme import THEMES, Theme
from ..wording import counted
from .footer import Footer
from .keys import read_keys
from .recording import Recording, largest_size
from .steps import Step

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
    launch = checked_launch(command, size, real_time, seed, cwd, env)
    return Capture(
        launch,
        checked_steps(keys),
        seconds=seconds,
        check=check,
        cursor=cursor,
        idle=idle,
        prompt=prompt,
        scrollback=scrollback,
        show_keys=show_keys,
    )


def checked_steps(keys: str) -> list[Step]:
    if not isinstance(keys, str):
        raise OptionError(f"keys is one string, such as 'Type \"hi\" Enter', not {keys!r}")
    return read_keys(keys)


def check_seconds(seconds: float | None) -> None:
    if seconds is not None:
        check_range("seconds", seconds, 0.001, MAX_TIME // SECOND)


class Capture(Recording):
    def __init__(
        self,
        launch: Launch,
        steps: Sequence[Step],
        *,
        seconds: float | None = None,
        check: bool = True,
        theme: Theme = THEMES["dark"],
        cursor: bool = True,
        idle: float | None = None,
        prompt: bool = False,
        scrollback: bool = False,
        show_keys: bool = False,
        masks: Masks = (),
    ) -> None:
        check_seconds(seconds)
        check_idle(idle)
        size = largest_size(launch.size, steps)
        display = Display(launch.size, theme, cursor=cursor, min_size=size)
        look = Look(theme=theme, max_fps=RECORDED_FPS)
        super().__init__(launch, display, partial(_script, steps, check), look, seconds)
        if scrollback:
            self.frames = still_with_scrollback(self.frames, display.screen)
        else:
            self.frames = Footer(steps, size[0], show_keys, masks).beneath(
                self.frames, display.events
            )
        if prompt:
            self.frames = with_prompt(self.frames, shlex.join(launch.command))
        if idle:
            idle_ms = round(min(idle * 1000, MAX_TIME))
            cut = (replace(f, duration_ms=min(f.duration_ms, idle_ms)) for f in self.frames)
            self.frames = held(cut, LAST_SCREEN_MS)


def _script(
    steps: Sequence[Step], check: bool, driver: "Driver", summary: list[str]
) -> Iterator[None]:
    # These import what only Unix has.
    from .run_out import run_out
    from .runner import Runner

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
