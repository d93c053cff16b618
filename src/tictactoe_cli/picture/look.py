"""The options of a picture. A new look is a field here, and its flag in the command line."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ..errors import OptionError, check_range
from ..frames.moment import POSTER_MARKER
from ..frames.style import ANSI_NAMES, Style
from ..frames.text import shortened
from .theme import THEMES, Rgb, Theme, find_theme

Reader = Callable[[str, Any], object]
"""From an option's name and a user's value to the checked value, which it accepts again."""

_BRIGHTER: dict[str | None, str] = dict(zip(ANSI_NAMES[:8], ANSI_NAMES[8:], strict=True))


def option(default: object, read: Reader) -> Any:
    """A field whose values go through `read`."""
    return field(default=default, metadata={"read": read})


def _pixels(low: int, high: int) -> Reader:
    def read(name: str, value: int) -> int:
        check_range(name, value, low, high)
        if not isinstance(value, int):
            raise OptionError(f"{name} is whole pixels, not {value!r}")
        return value

    return read


def _text(longest: int) -> Reader:
    return lambda name, text: text and shortened(text, longest)


def _paths(name: str, paths: str | os.PathLike[str] | Iterable[str] | None) -> tuple[Path, ...]:
    return tuple(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths or ()))


def _loop(name: str, value: bool | None) -> bool:
    if value not in (True, False, None):
        raise OptionError(f"loop is True (for ever) or False (once), not {value!r}")
    return bool(value)


@dataclass(frozen=True, kw_only=True)
class Look:
    """How frames look as a picture. A source may state one, and the user's options overrule it."""

    theme: Theme = option(THEMES["dark"], lambda name, theme: find_theme(theme))
    font: tuple[Path, ...] = option((), _paths)
    """Fonts for the characters that JetBrains Mono lacks."""
    font_size: int = option(16, _pixels(5, 256))
    padding: int = option(10, _pixels(0, 1000))
    window: bool = False
    loop: bool = option(True, _loop)
    title: str | None = option(None, _text(200))
    description: str | None = option(None, _text(2000))
    transparent: bool = False
    bold_is_bright: bool = False
    at: float | str | None = None
    poster: str | None = POSTER_MARKER
    """The marker of the frame that a still shows by default. Without it, the last is shown."""
    max_fps: float | None = None
    """The `fps` of pictures, where none is given. A cast or a `.frames` file keeps every frame."""

    def __post_init__(self) -> None:
        for each in fields(self):
            value, read = getattr(self, each.name), each.metadata.get("read")
            if read and value is not each.default:
                object.__setattr__(self, each.name, read(each.name.replace("_", " "), value))

    @property
    def files(self) -> list[Path]:
        """The files that the options name, which no output may overwrite."""
        return [*self.font, *filter(None, [self.theme.file])]

    def colours(self, style: Style) -> tuple[Rgb, Rgb]:
        """The ink and the paper of a cell."""
        if self.bold_is_bright and style.bold:
            style = style._replace(fg=_BRIGHTER.get(style.fg, style.fg))
        return self.theme.colours(style)

    def is_clear(self, paper: Rgb) -> bool:
        """Whether a cell on this paper lets the page show. A window is clear only around it."""
        return self.transparent and not self.window and paper == self.theme.background
