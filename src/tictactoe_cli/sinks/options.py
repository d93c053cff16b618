"""What a sink is told beside its frames."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self, TypedDict, Unpack

from ..errors import OptionError, check_keywords, check_range
from ..frames.text import shortened
from ..frames.timing import Timing
from ..picture.look import Look
from ..picture.theme import THEMES, Theme, find_theme

StrPath = str | os.PathLike[str]


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """The look of an export. A sink gets its frames with `timing`, `at` and `crop` applied."""

    theme: Theme = THEMES["dark"]
    font: tuple[Path, ...] = ()
    """Fonts for the characters that JetBrains Mono lacks."""
    font_size: int = 16
    padding: int = 10
    window: bool = False
    loop: bool = True
    title: str | None = None
    description: str | None = None
    cast_version: int = 2
    timing: Timing = field(default_factory=Timing)
    at: float | str | None = None
    crop: bool = False
    transparent: bool = False
    bold_is_bright: bool = False

    def __post_init__(self) -> None:
        if self.loop not in (True, False, None):
            raise OptionError(f"loop is True (for ever) or False (once), not {self.loop!r}")
        object.__setattr__(self, "loop", bool(self.loop))
        for name, low, high in (("font_size", 5, 256), ("padding", 0, 1000)):
            value = getattr(self, name)
            check_range(name.replace("_", " "), value, low, high)
            if not isinstance(value, int):
                raise OptionError(f"{name.replace('_', ' ')} is whole pixels, not {value!r}")
        if self.cast_version not in (2, 3):
            raise OptionError.unknown("asciicast version", self.cast_version, ["2", "3"])
        for name, longest in (("title", 200), ("description", 2000)):
            if text := getattr(self, name):
                object.__setattr__(self, name, shortened(text, longest))

    @property
    def look(self) -> Look:
        return Look._make(getattr(self, name) for name in Look._fields)

    @property
    def files(self) -> list[Path]:
        """The fonts and the theme file, which no output may overwrite."""
        return [*self.font, *filter(None, [self.theme.file])]

    def labelled(self, title: str, description: str) -> Self:
        """With this title and description, where none was given."""
        return replace(
            self,
            title=title if self.title is None else self.title,
            description=description if self.description is None else self.description,
        )


class ExportKeywords(TypedDict, total=False):
    """The keywords of `export`."""

    theme: StrPath | Theme
    font: StrPath | Sequence[StrPath] | None
    font_size: int
    padding: int
    window: bool
    loop: bool
    title: str | None
    description: str | None
    cast_version: int
    speed: float
    fps: float | None
    hold: float | None
    clip: str | None
    at: float | str | None
    crop: bool
    transparent: bool
    bold_is_bright: bool


def export_options(**keywords: Unpack[ExportKeywords]) -> ExportOptions:
    """Check `keywords`, and read the theme that they name."""
    check_keywords(keywords, ExportKeywords.__annotations__)
    rest: dict[str, Any] = dict(keywords)
    timing = Timing(**{name: rest.pop(name) for name in vars(Timing()) if name in rest})
    fonts = rest.pop("font", None) or ()
    return ExportOptions(
        theme=find_theme(rest.pop("theme", "dark")),
        font=tuple(map(Path, [fonts] if isinstance(fonts, str | os.PathLike) else fonts)),
        timing=timing,
        **rest,
    )
