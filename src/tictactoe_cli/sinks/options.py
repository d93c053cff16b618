"""The options of an export, and the one merge of the defaults, the source's and the user's."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any, Literal, Self, TypedDict, TypeVar

from ..errors import OptionError, check_keywords
from ..frames.frame import Frame
from ..picture.look import Look
from ..timeline.animation import Animation
from ..timeline.timing import Timing

if TYPE_CHECKING:
    from ..timeline.masks.rules import AnyMasks

StrPath = str | os.PathLike[str]
_Options = TypeVar("_Options", bound=Look | Timing)


class ExportKeywords(TypedDict, total=False):
    """The keywords of `export`, for type checkers and editors. docs/api.md says what each does.

    A test holds them in step with the fields of `ExportOptions` and `Timing`, and with the flags.
    """

    theme: StrPath
    dark_theme: StrPath | None
    font_family: StrPath | None
    font: StrPath | Sequence[StrPath] | None
    font_size: int
    line_height: float
    letter_spacing: int
    width: int | None
    height: int | None
    padding: int
    margin: int | None
    margin_fill: StrPath | None
    border_radius: int | None
    shadow: bool
    window: bool
    loop: bool
    title: str | None
    description: str | None
    transparent: bool
    bold_is_bright: bool
    at: float | str | None
    cast_version: Literal[2, 3]
    crop: bool
    speed: float
    fps: float | None
    hold: float | None
    clip: str | None
    mask: "AnyMasks | None"


@dataclass(frozen=True, kw_only=True, repr=False)
class ExportOptions(Look):
    """What a sink is told. It gets its frames with `timing`, `at` and `crop` applied."""

    at: float | str | None = None
    """The moment that a still shows. With it, an SVG is a still."""
    cast_version: int = 2
    timing: Timing = field(default_factory=Timing)
    crop: bool = False
    given: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """The keywords that the user gave. They overrule a source even where they name a default."""

    def for_source(self, frames: Iterable[Frame]) -> Self:
        """These options, with what the source of `frames` says in place of the defaults."""
        if not isinstance(frames, Animation):
            return self
        timing = self._filled_in(self.timing, frames.timing)
        merged = self._filled_in(self, frames.look)
        at = timing.poster if timing.is_still and merged.at is None else merged.at
        return replace(merged, timing=timing, at=at)

    def without_masks(self) -> Self:
        """For frames that have met them."""
        return replace(self, timing=replace(self.timing, mask=()))

    def _filled_in(self, options: _Options, stated: Look | Timing | None) -> _Options:
        values = {
            each.name: getattr(stated, each.name)
            for each in (fields(stated) if stated else ())
            if each.name not in self.given and getattr(options, each.name) == each.default
        }
        return replace(options, **values)


STATED_BY_SOURCES = {
    *("natural_cells", "window_bar", "window_bar_size", "loop_offset", "cursor_blink"),
    *("themed_cursor", "poster", "max_fps", "is_still"),
}
"""The fields that only a source such as a tape sets. They have no keyword and no flag."""
_NO_KEYWORDS = {*STATED_BY_SOURCES, "timing", "given"}
_TIMING_KEYWORDS = [each.name for each in fields(Timing) if each.name not in _NO_KEYWORDS]
EXPORT_KEYWORDS = [
    *(each.name for each in fields(ExportOptions) if each.name not in _NO_KEYWORDS),
    *_TIMING_KEYWORDS,
]


def export_options(**keywords: Any) -> ExportOptions:
    """The options that a user's keywords or flags stand for."""
    check_keywords(keywords, EXPORT_KEYWORDS)
    if keywords.get("transparent") and keywords.get("margin_fill"):
        cause = "a transparent picture has no margin fill; give one or the other"
        raise OptionError(cause, option="margin_fill")
    if keywords.get("cast_version", 2) not in (2, 3):
        raise OptionError.unknown("cast version", keywords["cast_version"], "23", "cast_version")
    if keywords.get("dark_theme"):
        keywords.setdefault("theme", "light")
    given = frozenset(name for name, value in keywords.items() if value is not None)
    if keywords.get("crop"):  # it would do nothing within a size that the source states
        given |= {"width", "height"}
    timing = Timing(**{name: keywords.pop(name) for name in _TIMING_KEYWORDS if name in keywords})
    return ExportOptions(**keywords, timing=timing, given=given)
