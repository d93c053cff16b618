"""`run_tape`: a tape's screens as frames."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ..driver.display import Display
from ..driver.launch import Launch, RunOptions
from ..errors import warn
from ..script.recording import Recording, largest_size
from ..script.words import ScriptError, in_order
from ..sinks.options import ExportOptions
from .plan import Plan, check_programs, plan_tape
from .reader import read_tape
from .shells import SHELLS
from .tape_log import TapeLog

if TYPE_CHECKING:
    from ..driver.driver import Driver

_SCROLLBACK = 1000  # rows, as in vhs's terminal


def run_tape(
    path: str | os.PathLike[str],
    *,
    real_time: bool = True,
    check: bool = True,
    cwd: str | os.PathLike[str] | None = None,
    show_keys: bool = False,
) -> "TapeRun":
    """Run a vhs tape in its shell, and give the frames that it shows. No output is written.

    `real_time=False` gives Python programs a false date, skips their sleeps and seeds their chance,
    which can harm real data; in return the frames are the same on every run. With `check`, a shown
    command that the shell cannot find is an error. The shell and `Source` start from `cwd`.
    """
    plan = plan_tape(read_tape(path, Path(cwd or "")), ExportOptions(), None, show_keys)
    check_programs(plan)
    if faults := plan.tape.faults + plan.faults:
        raise ScriptError(*in_order(faults))
    for warning in in_order(plan.warnings, once=True):
        warn(str(warning))
    return TapeRun(plan, real_time, check)


class TapeRun(Recording):
    def __init__(
        self,
        plan: Plan,
        real_time: bool,
        check: bool,
        on_command: Callable[[], None] = lambda: None,
    ) -> None:
        tape, shell = plan.tape, SHELLS[plan.tape.settings.shell]
        options = RunOptions(plan.size, real_time=real_time, cwd=tape.cwd, env=shell.env | tape.env)
        size = largest_size(plan.size, tape.steps)
        display = Display(plan.size, plan.options.theme, cursor=True, min_size=size)
        display.screen.scrollback = deque(maxlen=_SCROLLBACK)
        display.holds_last_screen = False
        self.log = log = TapeLog(display, plan.footer, on_command)

        def script(driver: "Driver", summary: list[str]) -> Iterator[None]:
            from .tape_runner import TapeRunner  # which imports what only Unix has

            yield from TapeRunner(driver, log, check).run(tape.steps)
            summary += driver.summary()

        super().__init__(Launch(shell.command, options), display, script, plan.look)
        # A tape's picture is of the screen, and does not lack what has scrolled off.
        frames = (replace(frame, scrolled_off=0) for frame in self.frames)
        self.frames, self.timing = plan.footer.beneath(frames, display.events), plan.timing
