"""The options of a picture. A new look is a field here, with a typed keyword and a flag."""

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any

from ..errors import OptionError, check_range
from ..frames.style import ANSI_NAMES, Style
from ..frames.text import shortened
from .font_family import FontFamily
from .font_lookup import find_family
from .margin_fill import ImageFill, find_fill
from .theme import THEMES, Rgb, Theme
from .theme_lookup import find_theme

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
            raise OptionError(
                f"{name} is whole pixels, not {value!r}", option=name.replace(" ", "_")
            )
        return value

    return read


def _line_height(name: str, factor: float) -> float:
    check_range(name, factor, 0.8, 5)
    return float(factor)


def _text(longest: int) -> Reader:
    return lambda name, text: text and shortened(text, longest)


def _paths(name: str, paths: str | os.PathLike[str] | Iterable[str] | None) -> tuple[Path, ...]:
    return tuple(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths or ()))


def _loop(name: str, value: bool | None) -> bool:
    if value not in (True, False, None):
        raise OptionError(f"loop is True (for ever) or False (once), not {value!r}", option="loop")
    return bool(value)


@dataclass(frozen=True, kw_only=True, repr=False)
class Look:
    """How frames look as a picture. A source may state one, and the user's options overrule it."""

    theme: Theme = option(THEMES["dark"], lambda name, theme: find_theme(theme))
    dark_theme: Theme | None = option(None, lambda name, theme: find_theme(theme))
    """For an SVG or the player, where its reader is in dark mode."""
    font_family: FontFamily | None = option(None, lambda name, family: find_family(family))
    """The main font, in place of JetBrains Mono."""
    font: tuple[Path, ...] = option((), _paths)
    """Fonts for the characters that the main font lacks."""
    font_size: int = option(16, _pixels(5, 256))
    natural_cells: bool = False
    """Cells have the font's own proportions, as with a `font_family`. Otherwise they are 1:2."""
    line_height: float = option(1.0, _line_height)
    letter_spacing: int = option(0, _pixels(-100, 100))
    width: int | None = option(None, _pixels(1, 65535))
    height: int | None = option(None, _pixels(1, 65535))
    """With `width`, the picture's exact size. The cells stand in its middle."""
    padding: int = option(10, _pixels(0, 1000))
    margin: int | None = option(None, _pixels(0, 1000))
    """None for as much as a window, a shadow or a fill needs."""
    margin_fill: Rgb | ImageFill | None = option(None, lambda name, fill: find_fill(fill))
    border_radius: int | None = option(None, _pixels(0, 1000))
    shadow: bool = False
    window: bool = False
    window_bar: str | None = None
    """A bar without the rest of a `window`: "colorful" or "rings", perhaps with "-right"."""
    window_bar_size: int | None = None
    loop: bool = option(True, _loop)
    loop_offset: float = 0
    """Where an animated picture starts, in per cent of its length."""
    cursor_blink: bool = False
    title: str | None = option(None, _text(200))
    description: str | None = option(None, _text(2000))
    transparent: bool = False
    bold_is_bright: bool = False
    themed_cursor: bool = False
    """The cursor has the theme's cursor colour, as in vhs. Otherwise it has that of the text."""

    def __post_init__(self) -> None:
        for each in fields(self):
            value, read = getattr(self, each.name), each.metadata.get("read")
            if read and value is not each.default:
                object.__setattr__(self, each.name, read(each.name.replace("_", " "), value))

    @property
    def files(self) -> list[Path]:
        """The files that the options name, which no output may overwrite."""
        family, fill = self.font_family, self.margin_fill
        return [
            *self.font,
            *(font.path for font in (family.styles + family.fallbacks if family else ())),
            *(theme.file for theme in (self.theme, self.dark_theme) if theme and theme.file),
            *([fill.path] if isinstance(fill, ImageFill) else []),
        ]

    @property
    def is_framed(self) -> bool:
        """Whether the terminal is a box that stands on a margin."""
        has_margin = self.margin or (self.margin is None and self.margin_fill)
        return any((self.window, self.window_bar, self.shadow, self.border_radius, has_margin))

    def colours(self, style: Style) -> tuple[Rgb, Rgb]:
        """The ink and the paper of a cell."""
        if self.bold_is_bright and style.bold:
            style = style._replace(fg=_BRIGHTER.get(style.fg, style.fg))
        return self.theme.colours(style)

    def is_clear(self, paper: Rgb) -> bool:
        """Whether a cell on this paper lets the page show. A frame is clear only around it."""
        return self.transparent and not self.is_framed and paper == self.theme.background
