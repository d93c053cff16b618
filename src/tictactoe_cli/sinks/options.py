"""The options of an export, and the one merge of the defaults, the source's and the user's."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self, TypeVar

from ..errors import OptionError, check_keywords
from ..frames.frame import Frame
from ..picture.look import Look
from ..timeline.animation import Animation
from ..timeline.timing import Timing

StrPath = str | os.PathLike[str]
_Options = TypeVar("_Options", bound=Look | Timing)


@dataclass(frozen=True, kw_only=True)
class ExportOptions(Look):
    """What a sink is told. It gets its frames with `timing`, `at` and `crop` applied."""

    cast_version: int = 2
    timing: Timing = field(default_factory=Timing)
    crop: bool = False
    given: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """The keywords that the user gave. They overrule a source even where they name a default."""

    def for_source(self, frames: Iterable[Frame]) -> Self:
        """These options, with what the source of `frames` says in place of the defaults."""
        if not isinstance(frames, Animation):
            return self
        if self.timing.mask:  # for its title, which may name the user and the machine
            from ..timeline.mask import mask

            frames = mask(frames, self.timing.mask)
        timing = self._filled_in(self.timing, frames.timing)
        return replace(self._filled_in(self, frames.look), timing=timing)

    def _filled_in(self, options: _Options, stated: Look | Timing | None) -> _Options:
        values = {
            each.name: getattr(stated, each.name)
            for each in (fields(stated) if stated else ())
            if each.name not in self.given and getattr(options, each.name) == each.default
        }
        return replace(options, **values)


STATED_BY_SOURCES = {
    *("width", "height", "natural_cells", "window_bar", "window_bar_size"),
    *("loop_offset", "cursor_blink", "themed_cursor", "poster", "max_fps"),
}
"""The fields of a look that a source such as a tape sets. They have no keyword and no flag."""
_NO_KEYWORDS = {*STATED_BY_SOURCES, "timing", "given"}
_TIMING_KEYWORDS = [each.name for each in fields(Timing)]
EXPORT_KEYWORDS = [
    *(each.name for each in fields(ExportOptions) if each.name not in _NO_KEYWORDS),
    *_TIMING_KEYWORDS,
]


def export_options(**keywords: Any) -> ExportOptions:
    """The options that a user's keywords or flags stand for."""
    check_keywords(keywords, EXPORT_KEYWORDS)
    if keywords.get("transparent") and keywords.get("margin_fill"):
        raise OptionError("a transparent picture has no margin fill; give one or the other")
    if keywords.get("cast_version", 2) not in (2, 3):
        raise OptionError.unknown("cast version", keywords["cast_version"], ["2", "3"])
    if keywords.get("dark_theme"):
        keywords.setdefault("theme", "light")
    given = frozenset(name for name, value in keywords.items() if value is not None)
    if keywords.get("crop"):  # it would do nothing within a size that the source states
        given |= {"width", "height"}
    timing = Timing(**{name: keywords.pop(name) for name in _TIMING_KEYWORDS if name in keywords})
    return ExportOptions(**keywords, timing=timing, given=given)
