"""From a tape and the user's options to what will be run and written, with all that prevents it."""

import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from ...errors import OptionError, warn
from ...frames.frame import Size, checked_size
from ...picture.page import page_for
from ...sinks.registry import format_of
from ...sinks.request import ExportRequest
from ...timeline.footer import Footer
from ...timeline.masks import masking
from ...timeline.masks.rules import Masks
from ..process.launch import RunOptions, check_platform
from ..script.steps import Place, Resize, Wait, captions_of, largest_size
from ..script.words import Fault, ScriptError, in_order
from ..time_units import MAX_TIME
from .looks import FileOptions, Findings, file_options, noting, stated_size, tape_options
from .options import Looks, TapeOptions
from .pages import is_page
from .steps import Screenshot, WaitForPrompt, with_hidden
from .tape import Tape

TRANSCRIPT = "transcript"


@dataclass(eq=False, repr=False)
class Plan:
    tape: Tape
    looks: Looks
    shared: FileOptions
    """The tape's settings, overruled by the user's."""
    found: Findings
    size: Size = (1, 1)
    footer: Footer = field(default_factory=lambda: Footer((), 1, show_keys=False))
    outputs: dict[Path, str] = field(default_factory=dict)
    """The format of each, which may be `TRANSCRIPT`."""
    screenshots: dict[Path, str] = field(default_factory=dict)
    options: dict[Path, FileOptions] = field(default_factory=dict)
    """Of each output and screenshot."""
    golden: Path | None = None
    places: dict[Path, Place] = field(default_factory=dict)
    """Where each of those files is named."""
    request: ExportRequest = field(default_factory=ExportRequest)
    """Its files, once `check_plans` has checked them."""

    @property
    def running(self) -> TapeOptions:
        return self.shared.running

    @property
    def files(self) -> dict[Path, str]:
        """The format of each file that it writes."""
        return self.outputs | self.screenshots | ({self.golden: "frames"} if self.golden else {})

    @property
    def inputs(self) -> list[Path]:
        options = dict.fromkeys([self.shared, *self.options.values()])
        named = (path for each in options for path in each.export.files)
        return [self.tape.path, *self.tape.sources, *named]

    @property
    def masks(self) -> Masks:
        return (*self.tape.masks, *self.shared.export.timing.mask)

    def run_options(self, env: Mapping[str, str] | None = None) -> RunOptions:
        is_real, date = self.running.real_time is not False, self.running.date
        return RunOptions(self.size, real_time=is_real, date=date, cwd=self.tape.cwd, env=env)


def plan_tape(
    tape: Tape, running: TapeOptions, looks: Looks, outputs: Mapping[Path, str] | None = None
) -> Plan:
    """`outputs`, if there are any, take the place of the tape's own."""
    found = Findings(warnings=[*tape.warnings])
    plan = Plan(tape, looks, shared := tape_options(tape, running, looks, found), found)
    options_of = partial(
        file_options, tape, shared=shared, running=running, looks=looks, found=found
    )
    _name_files(plan, outputs, options_of)
    _fit_terminal(plan)
    _check_length(plan)
    if "date" in tape.places:
        with noting(found.faults, tape.place_of("date")):
            plan.run_options()  # which checks it
    return plan


def check_programs(plan: Plan) -> None:
    """Note each program that the tape needs, and that is not on its `PATH`."""
    check_platform()
    tape, path = plan.tape, plan.tape.env.get("PATH")
    needed = {tape.settings.shell: tape.place_of("shell")} | tape.requires
    for name, place in (tape.late_requires | needed).items():
        if not shutil.which(tape.cwd.absolute() / name if "/" in name else name, path=path):
            found = plan.found.missing if name in needed else plan.found.warnings
            found.append(Fault(place, f"{name} is required, and is not on the PATH"))
    for name, place in tape.unset_variables.items():
        cause = f"this types the variable {name}, which is not set"
        plan.found.missing.append(Fault(place, cause))


def raise_faults(plan: Plan) -> None:
    """Give its warnings, and raise all that keeps it from running as one error."""
    with masking(plan.masks):
        for warning in in_order(plan.found.warnings, once=True):
            warn(str(warning))
        if faults := plan.tape.faults + plan.found.faults + plan.found.missing:
            raise ScriptError(*in_order(faults))


def _fit_terminal(plan: Plan) -> None:
    """Where the picture's height is given, the footer takes rows from the terminal."""
    tape, (columns, rows) = plan.tape, stated_size(plan.tape, plan.running)
    names = "size", "columns", "rows", "height", "width", "padding", "margin", "font_size"
    resizes = [(step.size, step.place) for step in tape.steps if isinstance(step, Resize)]
    with noting(plan.found.faults, tape.place_of(*names)):
        fitting = plan.shared.fitting_cells
        grid = checked_size((columns or fitting[0], rows or fitting[1]))
        widest, _ = largest_size(grid, tape.steps)
        plan.footer = Footer(captions_of(tape.steps), widest, bool(plan.running.show_keys))
        if not rows and grid[1] <= plan.footer.height:
            raise OptionError("captions and keys leave no row for the terminal; raise the Height")
        plan.size = grid[0], rows or grid[1] - plan.footer.height
        _check_room(plan, plan.size, plan.shared)
    for size, place in resizes:
        with noting(plan.found.faults, place):
            _check_room(plan, size, plan.shared)
    for path, options in plan.options.items():
        if options.own and not options.export.crop:
            with noting(plan.found.faults, plan.places[path]):
                _check_room(plan, largest_size(plan.size, tape.steps), options)


def _check_room(plan: Plan, size: Size, options: FileOptions) -> None:
    page_for((size[0], size[1] + plan.footer.height), options.sized)


def _check_length(plan: Plan) -> None:
    """Where nothing is shown, the only screen to make a picture of would be a hidden one."""
    steps, start = plan.tape.steps, plan.tape.place_of()
    is_shown, shows_anything = True, False
    for step, is_hidden in with_hidden(steps):
        is_shown = not is_hidden
        shows_anything |= is_shown and bool(
            getattr(step, "pause", isinstance(step, Wait | WaitForPrompt))
        )
    shows_anything |= bool(steps and is_shown) or bool(plan.tape.faults)  # a faulty line may
    if (plan.outputs or plan.golden) and not shows_anything:
        plan.found.faults.append(
            Fault(start, "this tape shows nothing, so there is no picture to write")
        )
    if sum(getattr(step, "pause", 0) for step in steps) >= MAX_TIME:
        plan.found.faults.append(Fault(start, "a tape must be shorter than a day"))


def _name_files(
    plan: Plan, outputs: Mapping[Path, str] | None, options_of: Callable[[str], FileOptions]
) -> None:
    """A tape that is cut short writes none of its own files, as they would be half done."""
    tape, is_whole = plan.tape, plan.running.to_line is None
    for name, place in tape.outputs.items() if is_whole and not outputs else ():
        if name.endswith("/"):
            cause = "a folder of frames is not written; use Screenshot, or an Output of .apng"
            plan.found.warnings.append(Fault(place, cause))
        else:
            path = tape.cwd / name
            plan.outputs[path], plan.places[path] = format_of(path), place
            plan.options[path] = options_of(name)
    for path, format in (outputs or plan.outputs).items():
        options = plan.options.setdefault(path, plan.shared)
        is_still = options.export.at is not None or options.running.scrollback
        is_transcript = format in ("ascii", "test") or (format == "txt" and not is_still)
        plan.outputs[path] = TRANSCRIPT if is_transcript else format
        plan.places.setdefault(path, tape.start)
    taken = set(map(os.path.realpath, plan.outputs))
    if plan.running.golden:
        _name_golden(plan, taken)
    for step in _screenshots(plan) if is_whole else ():
        path = tape.cwd / step.path
        plan.screenshots[path], plan.places[path] = format_of(path), step.place
        plan.options[path] = options_of(step.path)
        if os.path.realpath(path) in taken:
            plan.found.faults.append(Fault(step.place, f"{path} is an Output too"))


def _name_golden(plan: Plan, taken: set[str]) -> None:
    """A tape in a page is known by its first file, which stays while the page is edited."""
    tape, golden = plan.tape, None
    cause = "a golden is kept beside its tape, so name a file"
    if is_page(tape.path):
        cause = "the golden of a tape in a page is kept beside its first file, so add an Output"
        if first := next((name for name in tape.file_settings if not name.endswith("/")), None):
            golden = tape.cwd / f"{first}.frames"
    elif tape.path.is_file():
        golden = tape.path.with_suffix(".frames")
    if golden and os.path.realpath(golden) in taken:
        golden, cause = None, f"{golden} is the tape's golden, and an Output too"
    if golden:
        plan.golden, plan.places[golden] = golden, tape.start
    elif not tape.faults:  # among which its Output may be
        plan.found.faults.append(Fault(tape.start, cause))


def _screenshots(plan: Plan) -> Iterator[Screenshot]:
    """One that is taken while hidden is of the next screen that is shown, so there must be one."""
    waiting: list[Screenshot] = []
    for step, is_hidden in with_hidden(plan.tape.steps):
        if isinstance(step, Screenshot):
            waiting.append(step)
        while waiting and not is_hidden:
            yield waiting.pop(0)
    for step in waiting:
        plan.found.faults.append(
            Fault(step.place, "this Screenshot is hidden; put a Show before it")
        )
