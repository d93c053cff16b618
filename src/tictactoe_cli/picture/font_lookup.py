"""Finds the font family that a user names."""

import os

from .font_family import FontFamily


def find_family(family: str | os.PathLike[str] | FontFamily) -> FontFamily:
    """The family of a font file, an installed one by its name, or the first of a list of them."""
    if isinstance(family, FontFamily):
        return family
    from .installed_fonts import first_family  # which imports HarfBuzz, and that takes 40 ms

    text = os.fspath(family)
    names = [text] if os.path.exists(text) else text.split(",")  # noqa: PTH110 (never raises)
    return first_family([name.strip(" \"'") for name in names])
