"""Finds the font for a grapheme.

No system font is asked unless the user names it, except a Nerd Font for icons that ours lack.
HarfBuzz takes 40 ms to import, so it waits for the first character that needs it.
"""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

from ..errors import MissingGlyphWarning, install_command, warn
from ..errors.messages import note, option_name
from ..frames.text import cell_columns, printable
from .font_family import FontFile, default_family
from .font_packages import (
    CJK,
    COLOUR_EMOJI,
    EMOJI,
    EXTRA_REQUIREMENTS,
    SYMBOLS_AND_SCRIPTS,
    PackagedFont,
    installed_extras,
)
from .glyph_placement import GlyphPlacement, fitted, is_emoji, is_icon, is_letter, is_nerd_icon
from .look import Look
from .page import Page

if TYPE_CHECKING:
    from .glyph_outlines import GlyphShape
    from .typeface import Typeface, WebTypeface

_MAX_CHARACTERS_NAMED = 8


class Fonts:
    """The fonts of one picture, and the graphemes that none of them had."""

    def __init__(self, page: Page, look: Look) -> None:
        self._page = page
        self._size = look.font_size
        self._missing: set[str] = set()
        self._nerd_fonts: dict[str, Typeface] | None = None
        """Looked for when the first icon needs one."""
        self._icon_families: dict[str, None] = {}
        self._family = look.font_family
        self._added: list[Typeface | WebTypeface] = []
        if look.font:
            from .typeface import read_typeface

            self._added = list(map(read_typeface, look.font))
        if look.font_family:
            self._added += filter(None, map(_open, look.font_family.fallbacks))

    def find(
        self, grapheme: str, bold: bool, italic: bool, on_dark: bool = False
    ) -> tuple[GlyphShape, GlyphPlacement] | None:
        """The shape for a cell, and where it stands there. `on_dark` is for a colour emoji."""
        bold, italic = bold and not is_emoji(grapheme), italic and is_letter(grapheme)
        composed = unicodedata.normalize("NFC", grapheme)
        # A letter without a mark that no font has is more use than a box.
        for end in range(len(composed), 0, -1):
            for typeface in self._candidates(grapheme, bold, italic):
                if shape := typeface.shape(composed[:end], bold, italic, on_dark):
                    return self._placed(grapheme, shape)
        if is_nerd_icon(grapheme) and (shape := self._installed_icon(grapheme[0])):
            return self._placed(grapheme, shape)
        self._missing.add(grapheme)
        return None

    def _placed(self, grapheme: str, shape: GlyphShape) -> tuple[GlyphShape, GlyphPlacement]:
        room, baseline = self._page.size_of(grapheme), self._page.baseline
        return shape, fitted(grapheme, shape.ink, shape.advance, room, baseline, self._size)

    def _installed_icon(self, icon: str) -> GlyphShape | None:
        """Never thickened: a terminal draws an icon the same in bold text."""
        from .installed_fonts import nerd_fonts

        if self._nerd_fonts is None:
            self._nerd_fonts = nerd_fonts()
        for family, typeface in self._nerd_fonts.items():
            if shape := typeface.shape(icon, bold=False, italic=False, on_dark=False):
                self._icon_families[family] = None
                return shape
        return None

    def _candidates(
        self, grapheme: str, bold: bool, italic: bool
    ) -> Iterator[Typeface | WebTypeface]:
        """An emoji is drawn in colour if it can be, and a sign among text only if it must."""
        ours = default_family().file_for(bold, italic)
        main = self._family.file_for(bold, italic) if self._family else ours
        plain = [typeface for typeface in self._added if not typeface.has_colour]
        colour = [typeface for typeface in self._added if typeface.has_colour]
        order: list[Typeface | WebTypeface | PackagedFont | FontFile]
        if is_icon(grapheme):  # other fonts mean other things by these code points
            order = [main, *self._added, ours]
        elif is_emoji(grapheme):
            order = [*colour, COLOUR_EMOJI, *plain, EMOJI, main, ours, *SYMBOLS_AND_SCRIPTS, CJK]
        elif cell_columns(grapheme) == 2:
            chosen = [main] if self._family else []
            order = [*chosen, *plain, CJK, ours, *SYMBOLS_AND_SCRIPTS, EMOJI, *colour]
        else:
            order = [main, *plain, ours, *SYMBOLS_AND_SCRIPTS, EMOJI, CJK, *colour, COLOUR_EMOJI]
        for font in order:
            if typeface := _open(font) if isinstance(font, PackagedFont | FontFile) else font:
                yield typeface

    def report(self) -> None:
        """Name the installed fonts that were used, and warn of characters that no font had."""
        for family in self._icon_families:
            note(f"icons from {printable(family)}")
        if not self._missing:
            return
        missing = sorted(self._missing)  # so that every format gives the same warning
        named = missing[:_MAX_CHARACTERS_NAMED]
        listed = ", ".join(f"{char} (U+{ord(char[0]):04X})" for char in named)
        if more := len(missing) - len(named):
            listed += f" and {more} more"
        advice = ", and ".join(dict.fromkeys(map(self._advice, missing)))
        message = f"no font has {listed}, so the picture shows boxes in their place; {advice}"
        warn(message, MissingGlyphWarning)

    def _advice(self, grapheme: str) -> str:
        add_font = option_name("font", "FILE")
        if is_nerd_icon(grapheme):
            which = "a newer" if self._nerd_fonts else "a"
            return (
                f"for icons, install {which} Nerd Font, such as Symbols Nerd Font from "
                f"https://www.nerdfonts.com/font-downloads, or give its file with {add_font}"
            )
        extra = "emoji" if is_emoji(grapheme) else "cjk"
        in_extra = unicodedata.east_asian_width(grapheme[0]) in "WFH" or is_emoji(grapheme)
        if in_extra and extra not in installed_extras():
            return f"add the extra `{extra}` with: {install_command(EXTRA_REQUIREMENTS[extra])}"
        return f"add a font with {add_font}"


@lru_cache(maxsize=64)
def _open(font: PackagedFont | FontFile) -> Typeface | None:
    from .typeface import Typeface

    if isinstance(font, FontFile):
        return Typeface(font.data, font.index)
    return Typeface(font.source()) if font.is_installed else None
