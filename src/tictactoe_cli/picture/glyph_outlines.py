"""What a font has for one grapheme: outlines or a bitmap, in one ink or in colour."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from .glyph_placement import Bounds, GlyphPlacement

if TYPE_CHECKING:
    from PIL import Image

Vertex = tuple[float, float]
PathCommand = tuple[str, list[Vertex]]
"""One of SVG's commands m, l, q, c and z, with its points in pixels of the cell."""

_PEN = {"moveTo": "m", "lineTo": "l", "qCurveTo": "q", "curveTo": "c", "closePath": "z"}
_BLACK = 0x20  # no part of a black layer's colour reaches this
LINE_ON_DARK = (176, 180, 188)
"""On dark paper, the colour of an emoji's black lines where no other layer is behind them."""


class Layer(NamedTuple):
    steps: list[PathCommand]
    colour: hb.Color | None
    """None for the colour of the text."""


def is_black(colour: hb.Color | None) -> bool:
    return colour is not None and max(colour[:3]) < _BLACK


class Bitmap(NamedTuple):
    image: Image.Image
    ink: Bounds
    advance: float

    def pixels(self, size: tuple[int, int], place: GlyphPlacement) -> Image.Image:
        """A cell of mode L for the text's ink, or of mode RGBA for colours of its own."""
        left, top, right, bottom = map(
            round, (*place.point(*self.ink[:2]), *place.point(*self.ink[2:]))
        )
        scaled = max(right - left, 1), max(bottom - top, 1)
        from PIL import Image

        cell = Image.new(self.image.mode, size)
        cell.paste(self.image.resize(scaled, Image.Resampling.HAMMING), (left, top))
        return cell

    def layers(self, place: GlyphPlacement) -> None:
        return None


class Outlines(NamedTuple):
    font: hb.Font
    glyphs: list[tuple[int, int, int]]
    """The number of each, and its origin in the font's units."""
    ink: Bounds
    advance: float
    on_dark: bool = False
    """Black layers would vanish in the paper: see `LINE_ON_DARK`."""

    @classmethod
    def of(cls, font: hb.Font, glyphs: list[tuple[int, int, int]], advance: int) -> Outlines | None:
        """None if they draw nothing."""
        xs, ys = [], []
        for glyph, x, y in glyphs:
            if (box := font.get_glyph_extents(glyph)) and box.width and box.height:
                xs += [x + box.x_bearing, x + box.x_bearing + box.width]
                ys += [-y - box.y_bearing, -y - box.y_bearing - box.height]
        if not xs:
            return None
        em = font.face.upem
        ink = Bounds(min(xs) / em, min(ys) / em, max(xs) / em, max(ys) / em)
        return cls(font, glyphs, ink, advance / em)

    def pixels(self, size: tuple[int, int], place: GlyphPlacement) -> Image.Image:
        face, first = self.font.face, self.glyphs[0][0]
        in_colour = face.get_glyph_color_layers(first) or face.glyph_has_color_paint(first)
        if not in_colour:
            return self._rendered(hb.RasterDraw(), self._placed(place), size)
        image = self._rendered(hb.RasterPaint(), self._placed(place), size)
        parts = self._parts(place) if self.on_dark else []
        if not any(is_black(colour) for _, _, colour in parts):
            return image
        from PIL import Image, ImageChops

        filled = Image.new("L", size)
        for glyph, at, colour in parts:
            if not is_black(colour):
                filled = ImageChops.add(
                    filled, self._rendered(hb.RasterDraw(), [(glyph, at)], size)
                )
        lines = Image.new("RGBA", size, LINE_ON_DARK)
        lines.putalpha(alpha := image.getchannel("A"))
        # Of what each pixel shows, this share lies on a filled layer, and keeps its colour.
        shares = map(_share, filled.tobytes(), alpha.tobytes())
        return Image.composite(image, lines, Image.frombytes("L", size, bytes(shares)))

    def layers(self, place: GlyphPlacement) -> list[Layer] | None:
        """From back to front. None if flat colours cannot draw it."""
        if any(self.font.face.glyph_has_color_paint(glyph) for glyph, _, _ in self.glyphs):
            return None
        return [Layer(self._commands(part, at), colour) for part, at, colour in self._parts(place)]

    def _parts(self, place: GlyphPlacement) -> list[tuple[int, GlyphPlacement, hb.Color | None]]:
        """The glyph of each layer, its place and its colour."""
        face = self.font.face
        colours = dict(enumerate(face.get_color_palette(0).colors)) if face.has_color_layers else {}
        return [
            (part, at, colours.get(number))
            for glyph, at in self._placed(place)
            for part, number in face.get_glyph_color_layers(glyph) or [(glyph, -1)]
        ]

    def _rendered(
        self,
        raster: hb.RasterDraw | hb.RasterPaint,
        glyphs: Iterable[tuple[int, GlyphPlacement]],
        size: tuple[int, int],
    ) -> Image.Image:
        from PIL import Image

        in_colour = isinstance(raster, hb.RasterPaint)
        draw = raster.paint_glyph if in_colour else raster.draw_glyph
        raster.extents = hb.RasterExtents(0, 0, *size, 0)
        for glyph, (across, down, x, y) in glyphs:
            raster.transform = across, 0, 0, down, x, y
            draw(self.font, glyph)
        image = raster.render()
        mode, stored_as = ("RGBA", "BGRa") if in_colour else ("L", "L")
        return Image.frombytes(mode, size, image.buffer, "raw", stored_as, image.extents.stride)

    def _placed(self, place: GlyphPlacement) -> Iterator[tuple[int, GlyphPlacement]]:
        """Each glyph, and what takes its units, which grow upwards, to pixels."""
        em = self.font.face.upem
        for glyph, x, y in self.glyphs:
            origin = place.point(x / em, -y / em)
            yield glyph, GlyphPlacement(place.across / em, -place.down / em, *origin)

    def _commands(self, glyph: int, place: GlyphPlacement) -> list[PathCommand]:
        steps: list[PathCommand] = []

        def append(command: str, *points: Vertex) -> None:
            steps.append((command, [place.point(*point) for point in points]))

        pen = SimpleNamespace(**{name: partial(append, command) for name, command in _PEN.items()})
        self.font.draw_glyph_with_pen(glyph, pen)
        return steps


def _share(part: int, whole: int) -> int:
    return 255 if part >= whole else 255 * part // whole


GlyphShape = Outlines | Bitmap
