"""The main font of a picture, with its bold and its italic."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .font_packages import jetbrains_mono

REGULAR_WEIGHT, BOLD_WEIGHT = 400, 700
LIGHTEST_BOLD = 600


class Metrics(NamedTuple):
    """In ems."""

    advance: float
    ascent: float
    descent: float


@dataclass(frozen=True)
class FontFile:
    """It holds the font's bytes, so a worker on another machine needs no file."""

    data: bytes = field(repr=False)
    path: Path = field(compare=False)
    index: int = 0
    """Which font of a collection."""
    bold: bool = False
    italic: bool = False
    axes: tuple[tuple[str, float], ...] = ()
    """The tag and the default of each axis of a variable font."""

    def has_style(self, bold: bool, italic: bool) -> bool:
        """Whether it draws this style as it is, without being thickened or slanted."""
        return (self.bold or "wght" in dict(self.axes)) >= bold and self.italic >= italic


class FontFamily(NamedTuple):
    styles: tuple[FontFile, ...]
    """The nearest that it has to regular, bold, italic and bold italic."""
    metrics: Metrics
    fallbacks: tuple[FontFile, ...] = ()
    """The other fonts of a list of families, for the characters that this one lacks."""

    def file_for(self, bold: bool, italic: bool) -> FontFile:
        return self.styles[bold + 2 * italic]


@cache
def default_family() -> FontFamily:
    """JetBrains Mono. Its metrics are stated, so that no font has to be parsed for them."""
    upright, slanted = (
        FontFile(path.read_bytes(), path, italic=italic, axes=(("wght", REGULAR_WEIGHT),))
        for italic in (False, True)
        for path in [jetbrains_mono(italic)]
    )
    return FontFamily((upright, upright, slanted, slanted), Metrics(0.6, 1.02, 0.3))
