"""From a tape and the user's options to what will be run and written, with all that prevents it."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ...errors import OptionError, TttError, warn
from ...frames.frame import Size, checked_size
from ...picture.font_lookup import find_family
from ...picture.look import Look
from ...picture.margin_fill import find_fill
from ...picture.page import grid_that_fits, page_for
from ...picture.theme import THEMES
from ...picture.theme_lookup import Catalogue, tape_theme
from ...sinks.options import ExportOptions
from ...sinks.registry import format_of
from ...sinks.request import ExportRequest
from ...timeline.animation import Animation
from ...timeline.footer import Footer
from ...timeline.masks import masking
from ...timeline.masks.rules import Masks
from ...timeline.timing import Timing
from ..script.steps import Place, Resize, Wait, captions_of, largest_size
from ..script.words import Fault, ScriptError, in_order
from ..time_units import MAX_TIME
from .options import Looks, TapeOptions
from .reader import Tape
from .settings import Settings
from .shells import SHELLS
from .steps import Screenshot, WaitForPrompt, with_hidden

TRANSCRIPT = "transcript"
_ANY_PIXELS = 10_000
_SPARE_PIXELS = 25, 10
"""What vhs's terminal keeps free for its scroll bar and its edges."""


@dataclass(eq=False, repr=False)
class Plan:
    tape: Tape
    running: TapeOptions
    options: ExportOptions
    """The tape's settings, overruled by the user's."""
    look: Look = field(default_factory=Look)
    timing: Timing = field(default_factory=Timing)
    """With `look`, the tape's settings alone."""
    size: Size = (1, 1)
    footer: Footer = field(default_factory=lambda: Footer((), 1, show_keys=False))
    outputs: dict[Path, str] = field(default_factory=dict)
    """The format of each, which may be `TRANSCRIPT`."""
    screenshots: dict[Path, str] = field(default_factory=dict)
    golden: Path | None = None
    places: dict[Path, Place] = field(default_factory=dict)
    """Where each of those files is named."""
    faults: list[Fault] = field(default_factory=list)
    """Those that keep it from running, beside the faults in the tape's text."""
    warnings: list[Fault] = field(default_factory=list)
    request: ExportRequest = field(default_factory=ExportRequest)
    """Its files, once `check_plans` has checked them."""

    @property
    def files(self) -> dict[Path, str]:
        """The format of each file that it writes."""
        return self.outputs | self.screenshots | ({self.golden: "frames"} if self.golden else {})

    @property
    def inputs(self) -> list[Path]:
        return [self.tape.path, *self.tape.sources, *self.options.files]

    @property
    def masks(self) -> Masks:
        return (*self.tape.masks, *self.options.timing.mask)


def plan_tape(
    tape: Tape, running: TapeOptions, looks: Looks, outputs: Mapping[Path, str] | None = None
) -> Plan:
    """`outputs`, if there are any, take the place of the tape's own."""
    plan, settings = Plan(tape, running, looks.options, warnings=[*tape.warnings]), tape.settings
    plan.look = _look(plan, looks.catalogue)
    plan.timing = Timing(speed=settings.playback_speed, max_fps=settings.framerate, poster=None)
    plan.options = looks.options.for_source(Animation((), plan.look, plan.timing))
    _fit_terminal(plan)
    _name_files(plan, outputs)
    _check_length(plan)
    if (shell := tape.settings.shell) not in SHELLS:
        cause = f"the shell is one of {', '.join(SHELLS)}, not {shell!r}"
        plan.faults.append(Fault(tape.place_of("shell"), cause))
    return plan


def check_programs(plan: Plan) -> None:
    """Add a fault for each program that the tape needs, and that is not on its `PATH`."""
    tape, path = plan.tape, plan.tape.env.get("PATH")
    shell = {name: tape.place_of("shell") for name in SHELLS if name == tape.settings.shell}
    needed = shell | tape.requires
    for name, place in (tape.late_requires | needed).items():
        if not shutil.which(tape.cwd.absolute() / name if "/" in name else name, path=path):
            found = plan.faults if name in needed else plan.warnings
            found.append(Fault(place, f"{name} is required, and is not on the PATH"))
    for name, place in tape.unset_variables.items():
        plan.faults.append(Fault(place, f"this types the variable {name}, which is not set"))


def raise_faults(plan: Plan) -> None:
    """Give its warnings, and raise all that keeps it from running as one error."""
    with masking(plan.masks):
        for warning in in_order(plan.warnings, once=True):
            warn(str(warning))
        if faults := plan.tape.faults + plan.faults:
            raise ScriptError(*in_order(faults))


@contextmanager
def noting(found: list[Fault], place: Place, then: str = "") -> Iterator[None]:
    """Add what goes wrong within to `found`, and go on."""
    try:
        yield
    except (TttError, ValueError) as error:
        found.append(Fault(place, f"{error}{then}"))


def _look(plan: Plan, catalogue: Catalogue | None) -> Look:
    """A font or a picture that is not here gets a warning, and the default stands in."""
    settings, named = plan.tape.settings, dict[str, Any](theme=THEMES["vhs"])
    if "theme" not in plan.options.given:
        with noting(plan.faults, plan.tape.place_of("theme")):
            named["theme"] = tape_theme(settings.theme, catalogue)
    for name, find in (("font_family", find_family), ("margin_fill", find_fill)):
        if (value := getattr(settings, name)) and name not in plan.options.given:
            with noting(plan.warnings, plan.tape.place_of(name), ". The default stands in"):
                named[name] = find(value)
    options, (columns, rows) = plan.options, _stated_size(plan)
    fills_given_margin = options.margin and settings.margin_fill != Settings.margin_fill
    if options.transparent or not (settings.margin or settings.border_radius or fills_given_margin):
        named.pop("margin_fill", None)
    # Without a margin of 0, a fill would bring its own, as a window and a shadow should.
    fills_only_corners = "margin_fill" in named and not (options.window or options.shadow)
    return Look(
        **named,
        width=_pixels(plan, "width", columns),
        height=_pixels(plan, "height", rows),
        font_size=settings.font_size,
        natural_cells=True,
        line_height=settings.line_height,
        letter_spacing=settings.letter_spacing - 1,  # a natural cell has 1 already
        padding=settings.padding,
        margin=settings.margin or (0 if fills_only_corners else None),
        border_radius=settings.border_radius or None,
        window_bar=settings.window_bar if settings.window_bar_size else None,
        window_bar_size=settings.window_bar_size if settings.window_bar else None,
        cursor_blink=settings.cursor_blink,
        loop_offset=settings.loop_offset % 100,
        bold_is_bright=True,
        themed_cursor=True,
    )


def _stated_size(plan: Plan) -> tuple[int | None, int | None]:
    """The columns and the rows, where they are not left to the picture's size."""
    return plan.running.size or (plan.tape.settings.columns, plan.tape.settings.rows)


def _pixels(plan: Plan, name: str, cells: int | None) -> int | None:
    """The picture's width or height. It fits the cells that are stated, unless it is set too."""
    is_set = name in plan.tape.places and not plan.running.size
    return getattr(plan.tape.settings, name) if is_set or not cells else None


def _fit_terminal(plan: Plan) -> None:
    """Where the picture's height is given, the footer takes rows from the terminal."""
    tape, options, (columns, rows) = plan.tape, plan.options, _stated_size(plan)
    width, height = options.width or plan.look.width, options.height or plan.look.height
    look = replace(options, width=width, height=height)
    place = tape.place_of("columns", "rows", "height", "width", "padding", "margin", "font_size")
    with noting(plan.faults, place):
        roomy = replace(look, width=width or _ANY_PIXELS, height=height or _ANY_PIXELS)
        fitting = grid_that_fits(roomy, _SPARE_PIXELS)
        grid = checked_size((columns or fitting[0], rows or fitting[1]))
        widest, _ = largest_size(grid, tape.steps)
        plan.footer = Footer(captions_of(tape.steps), widest, plan.running.show_keys)
        if not rows and grid[1] <= plan.footer.height:
            raise OptionError("captions and keys leave no row for the terminal; raise the Height")
        plan.size = grid[0], rows or grid[1] - plan.footer.height
        page_for((grid[0], plan.size[1] + plan.footer.height), look)
    for step in tape.steps:
        if isinstance(step, Resize):
            with noting(plan.faults, step.place):
                page_for((step.size[0], step.size[1] + plan.footer.height), look)


def _check_length(plan: Plan) -> None:
    """Where nothing is shown, the only screen to make a picture of would be a hidden one."""
    steps, start = plan.tape.steps, plan.tape.place_of()
    is_shown, shows_anything = True, False
    for step, is_hidden in with_hidden(steps):
        is_shown = not is_hidden
        shows_anything |= is_shown and bool(
            getattr(step, "pause", isinstance(step, Wait | WaitForPrompt))
        )
    if (plan.outputs or plan.golden) and not (shows_anything or (steps and is_shown)):
        plan.faults.append(Fault(start, "this tape shows nothing, so there is no picture to write"))
    if sum(getattr(step, "pause", 0) for step in steps) >= MAX_TIME:
        plan.faults.append(Fault(start, "a tape must be shorter than a day"))


def _name_files(plan: Plan, outputs: Mapping[Path, str] | None) -> None:
    """A tape that is cut short writes none of its own files, as they would be half done."""
    tape, is_whole = plan.tape, plan.running.to_line is None
    for name, place in tape.outputs.items() if is_whole and not outputs else ():
        if name.endswith("/"):
            cause = "a folder of frames is not written; use Screenshot, or an Output of .apng"
            plan.warnings.append(Fault(place, cause))
        else:
            path = tape.cwd / name
            plan.outputs[path], plan.places[path] = format_of(path), place
    for path, format in (outputs or plan.outputs).items():
        is_transcript = format in ("ascii", "test") or (format == "txt" and plan.options.at is None)
        plan.outputs[path] = TRANSCRIPT if is_transcript else format
        plan.places.setdefault(path, tape.place_of())
    taken = set(map(os.path.realpath, plan.outputs))
    if plan.running.golden:
        _name_golden(plan, taken)
    for step in _screenshots(plan) if is_whole else ():
        path = tape.cwd / step.path
        plan.screenshots[path], plan.places[path] = format_of(path), step.place
        if os.path.realpath(path) in taken:
            plan.faults.append(Fault(step.place, f"{path} is an Output too"))


def _name_golden(plan: Plan, taken: set[str]) -> None:
    tape, start = plan.tape, plan.tape.place_of()
    if not tape.path.is_file():
        plan.faults.append(Fault(start, "a golden is kept beside its tape, so name a file"))
    elif os.path.realpath(golden := tape.path.with_suffix(".frames")) in taken:
        plan.faults.append(Fault(start, f"{golden} is the tape's golden, and an Output too"))
    else:
        plan.golden, plan.places[golden] = golden, start


def _screenshots(plan: Plan) -> Iterator[Screenshot]:
    """One that is taken while hidden is of the next screen that is shown, so there must be one."""
    waiting: list[Screenshot] = []
    for step, is_hidden in with_hidden(plan.tape.steps):
        if isinstance(step, Screenshot):
            waiting.append(step)
        while waiting and not is_hidden:
            yield waiting.pop(0)
    for step in waiting:
        plan.faults.append(Fault(step.place, "this Screenshot is hidden; put a Show before it"))
