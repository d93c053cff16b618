"""The options of a tape's files: the user's, then a file's own settings, then the tape's."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any

from ...errors import OptionError, TttError
from ...frames.frame import Size
from ...picture.font_lookup import find_family
from ...picture.look import Look
from ...picture.margin_fill import find_fill
from ...picture.page import grid_that_fits
from ...picture.theme import THEMES
from ...picture.theme_lookup import tape_theme
from ...sinks.options import EXPORT_KEYWORDS, ExportOptions, export_options
from ...timeline.animation import Animation
from ...timeline.timing import Timing
from ..script.steps import Place
from ..script.words import Fault
from .options import Looks, TapeOptions
from .settings import Settings
from .tape import Tape

_ANY_PIXELS = 10_000
_SPARE_PIXELS = 25, 10
"""What vhs's terminal keeps free for its scroll bar and its edges."""


@dataclass
class Findings:
    """What is wrong with a tape, beside the faults in its text."""

    faults: list[Fault] = field(default_factory=list)
    missing: list[Fault] = field(default_factory=list)
    """What it needs and this machine lacks. That keeps it from running, but is no mistake in it."""
    warnings: list[Fault] = field(default_factory=list)


@contextmanager
def noting(found: list[Fault], place: Place, then: str = "") -> Iterator[None]:
    """Add what goes wrong within to `found`, and go on."""
    try:
        yield
    except (TttError, ValueError) as error:
        found.append(Fault(place, f"{error}{then}"))


@dataclass(frozen=True, eq=False, repr=False)
class FileOptions:
    """Files without settings of their own share one, so that their frames are read only once."""

    running: TapeOptions
    export: ExportOptions
    sized: ExportOptions
    """`export` before it is cropped, by which the terminal is measured."""
    font_name: str
    """As the tape states it."""
    own: frozenset[str] = frozenset()
    """The options that stand after the file's name."""

    @property
    def fitting_cells(self) -> Size:
        width, height = self.sized.width or _ANY_PIXELS, self.sized.height or _ANY_PIXELS
        return grid_that_fits(replace(self.sized, width=width, height=height), _SPARE_PIXELS)


def tape_options(tape: Tape, running: TapeOptions, looks: Looks, found: Findings) -> FileOptions:
    keywords: dict[str, Any] = {}
    for name, value in tape.settings.keywords.items():
        with noting(found.faults, tape.place_of(name)):
            if name in EXPORT_KEYWORDS:
                export_options(**{name: value})
                keywords[name] = value
            elif getattr(running, name) is None:
                running = replace(running, **{name: value})
    if tape.settings.theme and "theme" not in looks.keywords:
        with noting(found.missing, tape.place_of("theme")):
            keywords["theme"] = tape_theme(tape.settings.theme, looks.catalogue)
    keywords |= looks.keywords
    if keywords.get("transparent") and "margin_fill" in looks.keywords:
        del keywords["transparent"]  # the tape's, since the user's would have been refused
    asked, settings = export_options(**keywords), tape.settings
    look = _look(tape, running, asked, found)
    timing = Timing(speed=settings.playback_speed, max_fps=settings.framerate, poster=None)
    options = asked.for_source(Animation((), look, timing))
    sized = replace(options, width=asked.width or look.width, height=asked.height or look.height)
    if running.scrollback:
        options = replace(options, height=asked.height)
    return FileOptions(running, options, sized, settings.font_family)


def file_options(
    tape: Tape, name: str, shared: FileOptions, running: TapeOptions, looks: Looks, found: Findings
) -> FileOptions:
    """Those of a file that the tape names.

    The terminal is the same for all files. So where a file's settings would give it other cells,
    as a larger font would, the picture changes its size instead.
    """
    if not (own := tape.file_settings.get(name)):
        return shared
    file = tape_options(tape.with_settings(own), running, looks, found)
    size: dict[str, Any] = {}
    for axis, side in enumerate(("width", "height")):
        fits_the_same = False
        with suppress(OptionError):
            fits_the_same = file.fitting_cells[axis] == shared.fitting_cells[axis]
        if side in own:
            size[side] = looks.keywords.get(side, own[side].value)
        elif not fits_the_same:
            size[side] = looks.keywords.get(side)
    export, sized = replace(file.export, **size), replace(file.sized, **size)
    return replace(file, export=export, sized=sized, own=frozenset(own))


def stated_size(tape: Tape, running: TapeOptions) -> tuple[int | None, int | None]:
    """The columns and the rows, where they are not left to the picture's size."""
    return running.size or (tape.settings.columns, tape.settings.rows)


def _look(tape: Tape, running: TapeOptions, asked: ExportOptions, found: Findings) -> Look:
    """What vhs's settings say. A font or a picture that is not here gets a warning."""
    settings, named = tape.settings, dict[str, Any](theme=THEMES["vhs"])
    for name, find in (("font_family", find_family), ("margin_fill", find_fill)):
        if (value := getattr(settings, name)) and name not in asked.given:
            with noting(found.warnings, tape.place_of(name), ". The default stands in"):
                named[name] = find(value)
    fills_given_margin = asked.margin and settings.margin_fill != Settings.margin_fill
    if asked.transparent or not (settings.margin or settings.border_radius or fills_given_margin):
        named.pop("margin_fill", None)
    # Without a margin of 0, a fill would bring its own, as a window and a shadow should.
    fills_only_corners = "margin_fill" in named and not (asked.window or asked.shadow)
    for side, cells in zip(("width", "height"), stated_size(tape, running), strict=True):
        # The picture fits the cells that are stated, unless its size is set too.
        if not cells or (side in tape.places and not running.size):
            named[side] = getattr(settings, side)
    return Look(
        **named,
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
