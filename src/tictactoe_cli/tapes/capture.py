"""`capture`: a program's screens as frames."""

import os
import weakref
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing

from ..driver.display import Display
from ..driver.launch import Command, Launch, checked_launch
from ..driver.times import MAX_TIME, SECOND
from ..errors import CaptureError, OptionError, check_range
from ..frames.footage import RECORDED_FPS, Footage
from ..frames.frame import Frame, Size
from ..picture.look import Look
from ..picture.theme import THEMES, Theme
from .background import in_background
from .keys import read_keys
from .steps import Resize, Step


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
) -> "Capture":
    """Run `command` on a terminal, press `keys`, and give the frames that it shows.

    `real_time=False` gives it a false date, skips its sleeps and seeds its chance, which can harm
    real data; in return the frames are the same on every run. `env` adds to its environment. With
    `check`, a failing exit status is an error.
    """
    launch = checked_launch(command, size, real_time, seed, cwd, env)
    return Capture(launch, checked_steps(keys), seconds=seconds, check=check, cursor=cursor)


def checked_steps(keys: str) -> list[Step]:
    if not isinstance(keys, str):
        raise OptionError(f"keys is one string, such as 'Type \"hi\" Enter', not {keys!r}")
    return read_keys(keys)


def check_seconds(seconds: float | None) -> None:
    if seconds is not None:
        check_range("seconds", seconds, 0.001, MAX_TIME // SECOND)


class Capture(Footage):
    """An iterator of frames. The program starts at the first, and ends when this is dropped."""

    def __init__(
        self,
        launch: Launch,
        steps: Sequence[Step],
        *,
        seconds: float | None = None,
        check: bool = True,
        theme: Theme = THEMES["dark"],
        cursor: bool = True,
    ) -> None:
        check_seconds(seconds)
        sizes = [launch.size, *(step.size for step in steps if isinstance(step, Resize))]
        columns, rows = map(max, zip(*sizes, strict=True))
        display = Display(launch.size, theme, cursor=cursor, min_size=(columns, rows))
        self.clock = "real" if launch.real_time else "virtual"
        self.summary: list[str] = []
        """How it went, in a few words, once all frames have been taken."""
        self._frames = _record(launch, display, steps, seconds, check, self.summary)
        weakref.finalize(self, self._frames.close)
        super().__init__(self._frames, Look(theme=theme, max_fps=RECORDED_FPS))

    def close(self) -> None:
        """Stop the program now."""
        self._frames.close()


def _record(
    launch: Launch,
    display: Display,
    steps: Sequence[Step],
    seconds: float | None,
    check: bool,
    summary: list[str],
) -> Generator[Frame]:
    # These import what only Unix has.
    from ..driver.driver import Driver
    from .run_out import run_out
    from .runner import Runner

    def batches() -> Generator[list[Frame]]:
        with closing(driver):
            driver.start()
            try:
                yield from (display.take_frames() for _ in Runner(driver).run(steps))
                yield from (display.take_frames() for _ in run_out(driver, has_keys=bool(steps)))
            except CaptureError:
                if not (check and driver.status):  # else that is the likely cause
                    raise
            if check:
                driver.check_status()
        summary.extend(driver.summary())
        yield display.take_frames()

    with closing(driver := Driver(launch, display, seconds)):
        # Real time does not wait for our caller.
        coming = in_background(batches(), driver.cancel) if launch.real_time else batches()
        with closing(coming):
            for batch in coming:
                yield from batch
