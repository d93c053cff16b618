"""What a font has for one grapheme: outlines or a bitmap, in one ink or in colour."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace
from typing import TYPE_CHECKING, NamedTuple

import uharfbuzz as hb  # type: ignore[import-untyped]

from .glyph_placement import Bounds, Placement

if TYPE_CHECKING:
    from PIL import Image

Vertex = tuple[float, float]
PathCommand = tuple[str, list[Vertex]]
"""One of SVG's commands m, l, q, c and z, with its points in pixels of the cell."""

_PEN = {"moveTo": "m", "lineTo": "l", "qCurveTo": "q", "curveTo": "c", "closePath": "z"}


class Layer(NamedTuple):
    steps: list[PathCommand]
    colour: hb.Color | None
    """None for the colour of the text."""


class Bitmap(NamedTuple):
    image: Image.Image
    ink: Bounds
    advance: float

    def pixels(self, size: tuple[int, int], place: Placement) -> Image.Image:
        """A cell of mode L for the text's ink, or of mode RGBA for colours of its own."""
        left, top, right, bottom = map(
            round, (*place.point(*self.ink[:2]), *place.point(*self.ink[2:]))
        )
        scaled = max(right - left, 1), max(bottom - top, 1)
        from PIL import Image

        cell = Image.new(self.image.mode, size)
        cell.paste(self.image.resize(scaled, Image.Resampling.HAMMING), (left, top))
        return cell

    def layers(self, place: Placement) -> None:
        return None


class Outlines(NamedTuple):
    font: hb.Font
    glyphs: list[tuple[int, int, int]]
    """The number of each, and its origin in the font's units."""
    ink: Bounds
    advance: float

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

    def pixels(self, size: tuple[int, int], place: Placement) -> Image.Image:
        face, first = self.font.face, self.glyphs[0][0]
        in_colour = face.get_glyph_color_layers(first) or face.glyph_has_color_paint(first)
        raster = hb.RasterPaint() if in_colour else hb.RasterDraw()
        draw = raster.paint_glyph if in_colour else raster.draw_glyph
        raster.extents = hb.RasterExtents(0, 0, *size, 0)
        for glyph, (across, down, x, y) in self._placed(place):
            raster.transform = across, 0, 0, down, x, y
            draw(self.font, glyph)
        image = raster.render()
        mode, stored_as = ("RGBA", "BGRa") if in_colour else ("L", "L")
        from PIL import Image

        return Image.frombytes(mode, size, image.buffer, "raw", stored_as, image.extents.stride)

    def layers(self, place: Placement) -> list[Layer] | None:
        """From back to front. None if flat colours cannot draw it."""
        face = self.font.face
        colours = dict(enumerate(face.get_color_palette(0).colors)) if face.has_color_layers else {}
        layers = []
        for glyph, at in self._placed(place):
            if face.glyph_has_color_paint(glyph):
                return None
            for part, number in face.get_glyph_color_layers(glyph) or [(glyph, -1)]:
                layers.append(Layer(self._commands(part, at), colours.get(number)))
        return layers

    def _placed(self, place: Placement) -> Iterator[tuple[int, Placement]]:
        """Each glyph, and what takes its units, which grow upwards, to pixels."""
        em = self.font.face.upem
        for glyph, x, y in self.glyphs:
            origin = place.point(x / em, -y / em)
            yield glyph, Placement(place.across / em, -place.down / em, *origin)

    def _commands(self, glyph: int, place: Placement) -> list[PathCommand]:
        steps: list[PathCommand] = []

        def append(command: str, *points: Vertex) -> None:
            steps.append((command, [place.point(*point) for point in points]))

        pen = SimpleNamespace(**{name: partial(append, command) for name, command in _PEN.items()})
        self.font.draw_glyph_with_pen(glyph, pen)
        return steps


GlyphShape = Outlines | Bitmap
