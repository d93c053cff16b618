"""What decides how cells look in a picture."""

from pathlib import Path
from typing import NamedTuple

from ..frames.style import ANSI_NAMES, Style
from .theme import Rgb, Theme

_BRIGHTER: dict[str | None, str] = dict(zip(ANSI_NAMES[:8], ANSI_NAMES[8:], strict=True))


class Look(NamedTuple):
    theme: Theme
    font: tuple[Path, ...]
    font_size: int
    padding: int
    window: bool
    title: str | None
    transparent: bool
    bold_is_bright: bool

    def colours(self, style: Style) -> tuple[Rgb, Rgb]:
        """The ink and the paper of a cell."""
        if self.bold_is_bright and style.bold:
            style = style._replace(fg=_BRIGHTER.get(style.fg, style.fg))
        return self.theme.colours(style)

    def is_clear(self, paper: Rgb) -> bool:
        """Whether a cell on this paper lets the page show. A window is clear only around it."""
        return self.transparent and not self.window and paper == self.theme.background
