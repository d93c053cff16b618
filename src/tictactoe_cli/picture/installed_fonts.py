"""Finds a family among the system's fonts, or beside a font file."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from ..errors import ExportError
from ..errors.messages import option_name
from ..errors.wording import nearest
from .font_family import (
    BOLD_WEIGHT,
    LIGHTEST_BOLD,
    REGULAR_WEIGHT,
    FontFamily,
    FontFile,
    Metrics,
    default_family,
)
from .theme import name_key
from .typeface import Typeface, is_slanted, read_typeface

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_OURS = ("jetbrainsmono", "monospace", "uimonospace")
_NAME = hb.OTNameIdPredefined
_NORMAL_WIDTH = 100
# As in "Hack Nerd Font Mono", "MesloLGS NF" and "JetBrainsMono NFM".
_NERD_FONT = re.compile(r"(?i:nerd ?font)|(?<![A-Z])NF[MP]?\b")


class _Face(NamedTuple):
    path: Path
    number: int
    family: str
    names: tuple[str, ...]
    """All that it goes by, such as "Fira Code" and "Fira Code Light"."""
    weight: float
    """0 if it has an axis for every weight."""
    width: float
    italic: bool


def first_family(names: list[str]) -> FontFamily:
    """The first of `names` that is here, with the others behind it."""
    found = [styles for name in names if (styles := _styles(name))]
    if not found:
        known = {face.family for face in _installed()}
        hint = f" (is it {near!r}?)" if (near := nearest(names[0], known)) else ""
        raise ExportError(
            f"the font {' or '.join(map(repr, names))} is not installed{hint}; "
            "name an installed family, or a font file",
            option="font_family",
        )
    main, *others = found
    return FontFamily(main, _metrics(main[0]), tuple(styles[0] for styles in others))


def nerd_fonts() -> dict[str, Typeface]:
    """The regular style of each installed Nerd Font, by its family's name.

    Those with only symbols come first, because they have every icon, and then those that are made
    for one cell. The order of the rest is that of their names, so it is the same on any machine.
    """
    families = defaultdict(list)
    for face in _installed():
        if any(map(_NERD_FONT.search, face.names)):
            families[face.family].append(face)
    order = sorted(families, key=lambda n: ("Symbols" not in n, not n.endswith("Mono"), n))
    regular = (_nearest(families[n], REGULAR_WEIGHT, _NORMAL_WIDTH, italic=False) for n in order)
    return {face.family: Typeface(face.path, face.number) for face in regular}


def _styles(name: str) -> tuple[FontFile, ...]:
    """Regular, bold, italic and bold italic. Nothing if no family has this name."""
    path = Path(name)
    if name_key(name) in _OURS:
        return default_family().styles
    if os.path.isfile(name) or path.suffix.lower() in _SUFFIXES or os.sep in name:  # noqa: PTH113
        if not (isinstance(read_typeface(path), Typeface) and (named := list(_faces([path])))):
            raise ExportError(
                f"the main font must be a TrueType or OpenType file, and {path} is not one",
                option="font_family",
            )
        others = list(_faces(_font_files(path.parent, "*")))
    else:
        others = _installed()
        named = [face for face in others if name_key(name) in map(name_key, face.names)]
    if not named:
        return ()
    regular = _nearest(named, REGULAR_WEIGHT, _NORMAL_WIDTH, italic=False)
    relatives = [regular, *(face for face in others if face.family == regular.family)]
    weight = regular.weight or REGULAR_WEIGHT
    faces = [
        _nearest(relatives, each, regular.width, italic or regular.italic)
        for italic in (False, True)
        for each in (weight, max(weight, BOLD_WEIGHT))
    ]
    return tuple(map(cache(_read), faces))


def _nearest(faces: list[_Face], weight: float, width: float, italic: bool) -> _Face:
    def distance(face: _Face) -> tuple[float, bool, float]:
        return abs(face.width - width), face.italic != italic, abs((face.weight or weight) - weight)

    return min(faces, key=distance)


def _read(face: _Face) -> FontFile:
    typeface = read_typeface(face.path)
    assert isinstance(typeface, Typeface)
    data = typeface.face.blob.data
    axes = tuple((axis.tag, axis.default_value) for axis in hb.Face(data, face.number).axis_infos)
    return FontFile(data, face.path, face.number, face.weight >= LIGHTEST_BOLD, face.italic, axes)


def _metrics(file: FontFile) -> Metrics:
    font = hb.Font(hb.Face(file.data, file.index))
    glyphs = [font.get_nominal_glyph(ord(char)) for char in "iW0."]
    if not all(glyphs):
        raise ExportError(
            f"the font {file.path} has no Latin letters, so it cannot be the main font; "
            f"add it with {option_name('font')}",
            option="font_family",
        )
    narrowest, *_, widest = sorted(map(font.get_glyph_h_advance, glyphs))
    if widest - narrowest > 1:
        raise ExportError(
            f"the font {file.path} is not monospaced, and the main font must be",
            option="font_family",
        )
    em, (ascent, descent, gap) = font.face.upem, font.get_font_extents("ltr")
    return Metrics(widest / em, (ascent + gap / 2) / em, (gap / 2 - descent) / em)


def _installed() -> list[_Face]:
    return [face for folder in _font_folders() for face in _faces(_font_files(folder, "**/*"))]


def _font_folders() -> list[Path]:
    """Where Linux, macOS and Windows keep fonts, the user's first."""
    variable = os.environ.get
    data_folders = [
        variable("XDG_DATA_HOME") or "~/.local/share",
        *(variable("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":"),
    ]
    folders = [
        "~/.fonts",
        *(f"{folder}/fonts" for folder in data_folders),
        *(f"{root}/Library/Fonts" for root in ("~", "", "/System")),
        "~/AppData/Local/Microsoft/Windows/Fonts",
        f"{variable('WINDIR', 'C:/Windows')}/Fonts",
    ]
    return [Path(os.path.expanduser(folder)) for folder in folders]  # noqa: PTH111 (never raises)


def _font_files(folder: Path, pattern: str) -> list[Path]:
    paths = folder.glob(pattern) if os.access(folder, os.R_OK) else ()
    fonts = (path for path in paths if path.suffix.lower() in _SUFFIXES)
    return sorted(path for path in fonts if os.access(path, os.R_OK) and path.is_file())


def _faces(paths: Iterable[Path]) -> Iterator[_Face]:
    for path in paths:
        blob = hb.Blob.from_file_path(path)
        for number in range(hb.Face(blob).count):
            face = hb.Face(blob, number)
            ids = _NAME.TYPOGRAPHIC_FAMILY, _NAME.FONT_FAMILY, _NAME.FULL_NAME
            names = tuple(filter(None, map(face.get_name, ids))) or (path.stem,)
            font = hb.Font(face)
            weight, width = map(font.get_style_value, (hb.StyleTag.WEIGHT, hb.StyleTag.WIDTH))
            if any(axis.tag == "wght" for axis in face.axis_infos):
                weight = 0
            yield _Face(path, number, names[0], names, weight, width, is_slanted(font))
