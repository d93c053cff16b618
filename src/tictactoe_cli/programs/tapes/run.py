"""`run_tape`: a tape's screens as frames."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from pathlib import Path
from tempfile import gettempdir
from typing import TYPE_CHECKING

from ...errors import OptionError
from ...frames.emulator.scrolled_rows import ROWS_KEPT
from ...frames.frame import Frame, Size
from ...frames.moment import MAX_SCROLLBACK
from ...timeline.masks import mask
from ..driver.display import Display
from ..driver.frame_recorder import FrameRecorder
from ..process.launch import Launch
from ..script.recording import Recording
from ..script.steps import largest_size, needs_transcript
from .idle import shortened_waits
from .options import Looks, TapeOptions
from .plan import Plan, check_programs, plan_tape, raise_faults
from .reader import read_tapes
from .screens import Screens
from .selection import no_tape_in
from .shells import HIDDEN_FLAG, SHELLS

if TYPE_CHECKING:
    from ..driver.driver import Driver


def run_tape(
    path: str | os.PathLike[str],
    *,
    real_time: bool | None = None,
    check: bool = True,
    cwd: str | os.PathLike[str] | None = None,
    show_keys: bool | None = None,
    strict: bool = False,
    size: Size | None = None,
    date: str | datetime | None = None,
    to_line: int | None = None,
    idle: float | None = None,
) -> "TapeRun":
    """Run a vhs tape in its shell, and give the frames that it shows. No output is written.

    With `real_time=False` the frames are the same on every run: waiting takes no time, and Python
    programs see a fixed date and a seeded `random`, which can harm real data. With `check`, which
    is the default, a command that the shell cannot find is an error. With `strict`, any command
    that fails is. The shell and `Source` start from `cwd`. The keywords overrule the tape.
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
        idle=idle,
    )
    if not (tapes := read_tapes(path, cwd, to_line)):
        raise no_tape_in([os.fspath(path)])
    if len(tapes) > 1:
        raise OptionError(f"{path} has {len(tapes)} tapes; give the last line of one as to_line=")
    plan = plan_tape(tapes[0], running, Looks())
    check_programs(plan)
    raise_faults(plan)
    run = TapeRun(plan)
    run.frames = shortened_waits(run.frames, plan.running.idle, run.screens.pauses)
    return run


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
        tape, running, shell = plan.tape, plan.running, SHELLS[plan.tape.settings.shell_name]
        flag = Path(gettempdir(), f"ttt-{os.urandom(8).hex()}")
        options = plan.run_options({**shell.environment(), **tape.env, HIDDEN_FLAG: str(flag)})
        has_scrollback = any(file.running.scrollback for file in plan.options.values())
        display = Display(
            plan.size,
            plan.shared.export.theme,
            clock=options.clock,
            min_size=largest_size(plan.size, tape.steps),
            scrollback_rows=MAX_SCROLLBACK if has_scrollback else ROWS_KEPT,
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

        launch, look = (
            Launch([tape.settings.shell, *shell.command[1:]], options),
            plan.shared.export,
        )
        super().__init__(launch, recorder, script, look, look.timing)
        self.inputs = plan.inputs
        # A tape's picture is of the screen, and does not lack what has scrolled off.
        frames = (replace(frame, scrolled_off=0) for frame in self.frames)
        self.frames = plan.footer.beneath(frames, recorder.events)
        if plan.masks:
            self.frames = mask(self.frames, plan.masks)
