"""From a tape and the user's options to what will be run and written, with all that prevents it."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..driver.time_units import MAX_TIME
from ..errors import OptionError, TttError
from ..frames.frame import Size
from ..picture.font_lookup import find_family
from ..picture.look import Look
from ..picture.margin_fill import find_fill
from ..picture.page import grid_that_fits, page_for
from ..picture.theme import THEMES
from ..picture.theme_lookup import find_theme
from ..script.recording import largest_size
from ..script.steps import Place, Resize, Screenshot, Show, Wait, captions_of
from ..script.words import Fault
from ..sinks.export import format_of
from ..sinks.options import ExportOptions
from ..timeline.animation import Animation
from ..timeline.footer import Footer
from ..timeline.timing import Timing
from .reader import Tape
from .settings import Settings
from .shells import SHELLS

TRANSCRIPT = "transcript"
_SPARE_PIXELS = 25, 10
"""What vhs's terminal keeps free for its scroll bar and its edges."""


@dataclass
class Plan:
    tape: Tape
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
    places: dict[Path, Place] = field(default_factory=dict)
    """Where each of those files is named."""
    faults: list[Fault] = field(default_factory=list)
    """Those that keep it from running, beside the faults in the tape's text."""
    warnings: list[Fault] = field(default_factory=list)


def plan_tape(
    tape: Tape, options: ExportOptions, outputs: Mapping[Path, str] | None, show_keys: bool
) -> Plan:
    """`outputs`, if there are any, take the place of the tape's own."""
    plan = Plan(tape, options, warnings=[*tape.warnings])
    plan.look, plan.timing = _look(plan), Timing(speed=tape.settings.playback_speed)
    plan.options = options.for_source(Animation((), plan.look, plan.timing))
    _fit_terminal(plan, show_keys)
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


@contextmanager
def noting(found: list[Fault], place: Place, then: str = "") -> Iterator[None]:
    """Add what goes wrong within to `found`, and go on."""
    try:
        yield
    except (TttError, ValueError) as error:
        found.append(Fault(place, f"{error}{then}"))


def _look(plan: Plan) -> Look:
    """A font, a theme or a picture that is not here gets a warning, and the default stands in."""
    settings, named = plan.tape.settings, dict[str, Any](theme=THEMES["vhs"])
    for name, find in (("theme", _theme), ("font_family", find_family), ("margin_fill", find_fill)):
        if (value := getattr(settings, name)) and name not in plan.options.given:
            with noting(plan.warnings, plan.tape.place_of(name), ". The default stands in"):
                named[name] = find(value)
    options = plan.options
    fills_given_margin = options.margin and settings.margin_fill != Settings.margin_fill
    if options.transparent or not (settings.margin or settings.border_radius or fills_given_margin):
        named.pop("margin_fill", None)
    # Without a margin of 0, a fill would bring its own, as a window and a shadow should.
    fills_only_corners = "margin_fill" in named and not (options.window or options.shadow)
    return Look(
        **named,
        width=settings.width,
        height=settings.height,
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
        max_fps=settings.framerate,
        poster=None,
    )


def _theme(theme: str | dict[str, Any]) -> object:
    if isinstance(theme, str):
        return find_theme(theme)
    from ..picture.theme_file import theme_from

    return theme_from(theme, base=THEMES["vhs"])


def _fit_terminal(plan: Plan, show_keys: bool) -> None:
    """The picture keeps its size, so the footer takes rows from the terminal."""
    tape = plan.tape
    look = replace(plan.options, width=tape.settings.width, height=tape.settings.height)
    with noting(plan.faults, tape.place_of("height", "width", "padding", "margin", "font_size")):
        grid = columns, rows = grid_that_fits(look, _SPARE_PIXELS)
        page_for(grid, look)
        widest, _ = largest_size(grid, tape.steps)
        plan.footer = Footer(captions_of(tape.steps), widest, show_keys, plan.options.timing.mask)
        if rows <= plan.footer.height:
            raise OptionError("captions and keys leave no row for the terminal; raise the Height")
        plan.size = columns, rows - plan.footer.height
    for step in tape.steps:
        if isinstance(step, Resize):
            with noting(plan.faults, step.place):
                page_for((step.size[0], step.size[1] + plan.footer.height), look)


def _check_length(plan: Plan) -> None:
    """Where nothing is shown, the only screen to make a picture of would be a hidden one."""
    steps, start = plan.tape.steps, plan.tape.place_of()
    is_shown, shows_anything = True, False
    for step in steps:
        is_shown = step.shown if isinstance(step, Show) else is_shown
        shows_anything |= is_shown and bool(getattr(step, "pause", isinstance(step, Wait)))
    if plan.outputs and not (shows_anything or (steps and is_shown)):
        plan.faults.append(Fault(start, "this tape shows nothing, so there is no picture to write"))
    if sum(getattr(step, "pause", 0) for step in steps) >= MAX_TIME:
        plan.faults.append(Fault(start, "a tape must be shorter than a day"))


def _name_files(plan: Plan, outputs: Mapping[Path, str] | None) -> None:
    tape = plan.tape
    for name, place in () if outputs else tape.outputs.items():
        if name.endswith("/"):
            cause = "a folder of frames is not written; use Screenshot, or an Output of .apng"
            plan.warnings.append(Fault(place, cause))
        else:
            plan.outputs[Path(name)], plan.places[Path(name)] = format_of(Path(name)), place
    for path, format in (outputs or plan.outputs).items():
        is_transcript = format in ("ascii", "test") or (format == "txt" and plan.options.at is None)
        plan.outputs[path] = TRANSCRIPT if is_transcript else format
        plan.places.setdefault(path, tape.place_of())
    taken = set(map(os.path.realpath, plan.outputs))
    for step in tape.steps:
        if isinstance(step, Screenshot):
            path = Path(step.path)
            plan.screenshots[path], plan.places[path] = format_of(path), step.place
            if os.path.realpath(path) in taken:
                plan.faults.append(Fault(step.place, f"{path} is an Output too"))
