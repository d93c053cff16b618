"""`run_tape`: a tape's screens as frames."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir
from typing import TYPE_CHECKING

from ...frames.emulator.scrolled_rows import ROWS_KEPT
from ...frames.frame import Frame, Size
from ...timeline.masks import mask
from ..driver.display import Display
from ..driver.frame_recorder import FrameRecorder
from ..process.launch import Launch, RunOptions
from ..script.recording import Recording
from ..script.steps import largest_size, needs_transcript
from .options import Looks, TapeOptions
from .plan import Plan, check_programs, plan_tape, raise_faults
from .reader import read_tape
from .screens import Screens
from .shells import HIDDEN_FLAG, SHELLS

if TYPE_CHECKING:
    from ..driver.driver import Driver


def run_tape(
    path: str | os.PathLike[str],
    *,
    real_time: bool = True,
    check: bool = True,
    cwd: str | os.PathLike[str] | None = None,
    show_keys: bool = False,
    strict: bool = False,
    size: Size | None = None,
    date: str | datetime | None = None,
    to_line: int | None = None,
) -> "TapeRun":
    """Run a vhs tape in its shell, and give the frames that it shows. No output is written.

    With `real_time=False` the frames are the same on every run: waiting takes no time, and Python
    programs see a fixed date and a seeded `random`, which can harm real data. With `check`, which
    is the default, a command that the shell cannot find is an error. With `strict`, any command
    that fails is. The shell and `Source` start from `cwd`.
    """
    running = TapeOptions(
        real_time=real_time,
        check=check,
        cwd=cwd,
        show_keys=show_keys,
        strict=strict,
        size=size,
        date=date,
        to_line=to_line,
    )
    plan = plan_tape(read_tape(path, Path(cwd or ""), to_line), running, Looks())
    check_programs(plan)
    raise_faults(plan)
    return TapeRun(plan)


class TapeRun(Recording):
    def __init__(
        self,
        plan: Plan,
        on_command: Callable[[], None] = lambda: None,
        on_step: Callable[[FrameRecorder], None] | None = None,
        stored: Mapping[str, Frame] | None = None,
    ) -> None:
        """`on_command` is called after each command of the tape, `on_step` as time passes.

        `stored` has the screens of its golden.
        """
        tape, running, shell = plan.tape, plan.running, SHELLS[plan.tape.settings.shell]
        flag = Path(gettempdir(), f"ttt-{os.urandom(8).hex()}")
        options = RunOptions(
            size=plan.size,
            real_time=running.real_time,
            date=running.date,
            cwd=tape.cwd,
            env={**shell.environment(), **tape.env, HIDDEN_FLAG: str(flag)},
        )
        display = Display(
            plan.size,
            plan.options.theme,
            clock=options.clock,
            min_size=largest_size(plan.size, tape.steps),
            lines_kept=None if running.golden else ROWS_KEPT,
            keeps_transcript=needs_transcript(tape.steps),
        )
        recorder = FrameRecorder(display, holds_last_screen=False)
        self.screens = screens = Screens(recorder, plan.footer)

        def script(driver: "Driver", summary: list[str]) -> Iterator[None]:
            from .tape_script import TapeScript  # which imports what only Unix has

            if on_step:
                driver.checks.append(lambda: on_step(recorder))
            try:
                script = TapeScript(plan, driver, screens, stored or {}, flag, on_command)
                yield from script.run(summary)
            finally:
                flag.unlink(missing_ok=True)

        super().__init__(Launch(shell.command, options), recorder, script, plan.look, plan.timing)
        self.inputs = plan.inputs
        # A tape's picture is of the screen, and does not lack what has scrolled off.
        frames = (replace(frame, scrolled_off=0) for frame in self.frames)
        self.frames = plan.footer.beneath(frames, recorder.events)
        if plan.masks:
            self.frames = mask(self.frames, plan.masks)
