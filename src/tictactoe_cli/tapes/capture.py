"""`capture`: a program's screens as frames."""

import os
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path

from ..driver.display import Display
from ..driver.launch import Launch
from ..driver.times import MAX_TIME, SECOND
from ..errors import CaptureError, OptionError, check_range
from ..frames.footage import RECORDED_FPS, Footage
from ..frames.frame import Frame, Size, checked_size
from ..picture.look import Look
from ..picture.theme import THEMES, Theme
from .keys import read_keys
from .steps import Step


def capture(
    command: Sequence[str | os.PathLike[str]],
    *,
    keys: str = "",
    size: Size = (80, 24),
    seconds: float | None = None,
    real_time: bool = True,
    seed: int = 0,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
    check: bool = True,
) -> "Capture":
    """Run `command` on a terminal, press `keys`, and give the frames that it shows.

    A Python program runs on a virtual clock, unless `real_time`, and gives the same frames on
    every run. `env` adds to its environment. With `check`, a failing exit status is an error.
    """
    if not isinstance(keys, str):
        raise OptionError(f"keys is one string, such as 'Type \"hi\" Enter', not {keys!r}")
    launch = checked_launch(command, size=size, seed=seed, cwd=cwd, env=env)
    return Capture(launch, read_keys(keys), seconds=seconds, real_time=real_time, check=check)


def checked_launch(
    command: Sequence[str | os.PathLike[str]],
    size: Size = (80, 24),
    seed: int = 0,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str] | None = None,
) -> Launch:
    try:
        words = [] if isinstance(command, str | bytes) else list(map(os.fsdecode, command))
        variables = {os.fsdecode(name): os.fsdecode(value) for name, value in (env or {}).items()}
    except (TypeError, AttributeError):
        raise OptionError("the command is a list of strings, and env a dict of them") from None
    if not (words and words[0]):
        raise OptionError(
            f'there is no shell: the command is a list, as ["python", "app.py"], not {command!r}'
        )
    if any("\0" in text for text in (*words, *variables, *variables.values())):
        raise OptionError("a command or a variable cannot hold a null character")
    if unfit := [name for name in variables if not name or "=" in name]:
        raise OptionError(f"{unfit[0]!r} cannot be the name of a variable")
    if not (isinstance(seed, int) and 0 <= seed < 2**32):
        raise OptionError(f"the seed is a whole number from 0 to {2**32 - 1}, not {seed!r}")
    if cwd is not None and not os.path.isdir(cwd):  # noqa: PTH112 (never raises)
        raise OptionError(f"there is no folder {cwd} to run the program in")
    folder = None if cwd is None else Path(cwd).absolute()
    return Launch(words, checked_size(size), folder, variables, int(seed))


class Capture(Footage):
    """An iterator of frames. The program starts at the first, and ends when this is dropped."""

    def __init__(
        self,
        launch: Launch,
        steps: list[Step],
        *,
        seconds: float | None = None,
        real_time: bool = True,
        check: bool = True,
        theme: Theme = THEMES["dark"],
        cursor: bool = True,
    ) -> None:
        if seconds is not None:
            check_range("seconds", seconds, 0.001, MAX_TIME // SECOND)
        if not hasattr(os, "openpty"):
            raise CaptureError("capturing needs a pseudo-terminal, and there is none here; use WSL")
        from .recorder import record  # which imports what only Unix has

        display = Display(launch.size, theme, cursor=cursor)
        self._frames = record(launch, steps, display, seconds, real_time=real_time, check=check)
        self.look, self.timing = Look(theme=theme, max_fps=RECORDED_FPS), None
        weakref.finalize(self, self._frames.close)
        self.clock: str | None = None
        """Which the program runs on, "virtual" or "real". Known from the first frame."""

    def __next__(self) -> Frame:
        self.clock, frame = next(self._frames)
        return frame

    def close(self) -> None:
        """End the program now."""
        self._frames.close()
