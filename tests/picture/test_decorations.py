"""Underlines and overlines, in pixels and as a browser draws the SVG."""

import imageio.v3 as iio
import numpy as np
import pytest
from decoders import colours_in, decoded, difference, drawn_whole, encoded, likeness

from tictactoe_cli import Frame, Style
from tictactoe_cli.frames.style import UNDERLINE_STYLES
from tictactoe_cli.frames.text import cells

KINDS = [None, *UNDERLINE_STYLES]
RED, GREEN = (255, 0, 0), (0, 255, 0)


def frame_of(text, **style):
    return Frame((cells(text, Style("#00ff00", "#000000", **style)),), 100)


def underlined(text, kind):
    return frame_of(text, underline=True, underline_style=kind, underline_colour="#ff0000")


def red_of(frame, **keywords):
    """How much of the underline's colour each pixel has, from 0 to 1."""
    return drawn_whole(frame, padding=0, **keywords)[..., 0] / 255


def runs(flags):
    return int(np.diff([0, *map(int, flags)]).clip(0).sum())


@pytest.mark.parametrize(("font_size", "dots", "line"), [(12, 4, 1), (16, 5, 1), (32, 5, 2)])
def test_each_style_has_its_shape(font_size, dots, line):
    ink = {kind: red_of(underlined("   ", kind), font_size=font_size) for kind in KINDS}
    lines_and_pieces = {
        kind: (runs(ink[kind].any(axis=1)), runs(ink[kind].any(axis=0))) for kind in KINDS
    }
    assert lines_and_pieces == {
        None: (1, 1),
        "double": (2, 1),
        "curly": (1, 1),
        "dotted": (1, 3 * dots),
        "dashed": (1, 3),
    }
    wave = ink["curly"]
    height = (wave * np.arange(len(wave))[:, None]).sum(axis=0) / wave.sum(axis=0)
    assert runs(height < height.mean()) == 3
    assert np.ptp(height) > 1.5 * line
    assert np.abs(np.diff(height)).max() < 1.1  # no step where two cells meet
    assert wave.sum(axis=0).min() >= 0.85 * line


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "look", [{"font_size": 5}, {"font_size": 21}, {"line_height": 0.8}, {"letter_spacing": -8}]
)
def test_a_line_shows_at_any_size_and_goes_on_under_a_wide_character(kind, look):
    narrow = red_of(underlined("    ", kind), **look)
    assert narrow.max() > 0.6
    assert (red_of(underlined(" \u3000 ", kind), **look) == narrow).all()


@pytest.mark.parametrize("format", ["png", "gif", "apng", "webp"])
def test_the_underline_has_its_colour_and_the_text_and_the_other_lines_have_theirs(format):
    style = {"underline": True, "underline_colour": "#ff0000", "strike": True, "overline": True}
    (picture,), _ = decoded(encoded([frame_of(" |", **style)], format, padding=0))
    assert [colours_in(picture[y, :10]) for y in (0, 10, 17)] == [{GREEN}, {GREEN}, {RED}]
    assert (picture[1:10] == drawn_whole(frame_of(" |"), padding=0)[1:10]).all()


def test_an_underline_is_drawn_below_an_emoji_and_on_a_transparent_picture():
    assert colours_in(drawn_whole(underlined("➖", None), padding=0)[17]) == {RED}
    frame = Frame((cells(" ", Style(underline=True, underline_colour="#ff0000")),), 100)
    picture = iio.imread(encoded([frame], "png", padding=0, transparent=True))
    assert picture[16:19, 5].tolist() == [[0] * 4, [*RED, 255], [0] * 4]


def test_a_gif_follows_a_change_of_the_line_alone():
    frames = [underlined("ab", kind) for kind in KINDS] + [frame_of("ab", overline=True)]
    pictures, _ = decoded(encoded(frames, "gif"))
    for picture, frame in zip(pictures, frames, strict=True):
        assert not difference(picture, drawn_whole(frame)).any()


@pytest.mark.parametrize("font_size", [12, 32])
def test_a_browser_draws_the_same_lines_from_the_svg(page, font_size):
    rows = [underlined(" \u3000 ", kind).rows[0] for kind in KINDS]
    rows.append(cells("    ", Style("#ff0000", "#000000", overline=True)))
    frame = Frame(tuple(rows), 100)
    svg = encoded([frame], "svg", padding=0, font_size=font_size)
    page.set_content(f'<body style="margin:0">{svg.decode()}')
    seen = iio.imread(page.locator("svg").screenshot(), mode="RGB")[..., 0] / 255
    ours = red_of(frame, font_size=font_size)
    for theirs, row in zip(np.split(seen, 6), np.split(ours, 6), strict=True):
        assert likeness(theirs, row) > 0.95
