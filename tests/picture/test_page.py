"""The frame around the cells: margin, corners, shadow, bar, and an exact size."""

import base64

import imageio.v3 as iio
import numpy as np
import pytest
from decoders import difference, encoded
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from tictactoe_cli import Frame
from tictactoe_cli.errors import ExportError, OptionError
from tictactoe_cli.picture.look import Look
from tictactoe_cli.picture.page import grid_that_fits, page_for
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.sinks.options import STATED_BY_SOURCES
from tictactoe_cli.timeline.animation import Animation

PAPER, RED = THEMES["dark"].background, THEMES["dark"].rgb("red")
SHAPES = Frame.from_ansi("\x1b[31m█▀▄▌\x1b[0m ┼─┐\n\x1b[4;44m  \x1b[0m▒▒ │▆", (12, 3))
TAPE = {"width": 1200, "height": 600, "font_size": 22, "padding": 60, "natural_cells": True}


def exported(format, frame=SHAPES, **looks):
    stated = Look(**{name: looks.pop(name) for name in STATED_BY_SOURCES & {*looks}})
    return encoded(Animation([frame], stated), format, **looks)


def pixels(format="png", frame=SHAPES, **looks):
    return iio.imread(exported(format, frame, **looks), index=0, mode="RGBA")


def colour(picture, x, y):
    return tuple(picture[y, x, :3].tolist())


@pytest.fixture
def photo(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (20, 30, 3), "u1")
    Image.fromarray(noise).save(path := tmp_path / "photo.png")
    return path


@pytest.mark.parametrize("format", ["png", "gif", "webp", "apng"])
def test_a_margin_with_round_corners(format):
    picture = pixels(format, margin=15, margin_fill="#6b50ff", border_radius=12)
    assert picture.shape[:2] == (60 + 50, 120 + 50)
    assert {colour(picture, *at) for at in [(0, 0), (14, 50), (16, 16), (153, 93)]} == {
        (107, 80, 255)
    }
    assert [colour(picture, *at) for at in [(15, 50), (20, 20), (25, 25)]] == [PAPER, PAPER, RED]


def test_a_shadow_is_black_and_fades_out_within_the_picture():
    picture = pixels(shadow=True, transparent=True)
    opacity = picture[..., 3]
    below = opacity[-38:, picture.shape[1] // 2].tolist()
    assert below == sorted(below, reverse=True)
    assert below[0] > 60
    assert max(edge.max() for edge in (opacity[0], opacity[-1], opacity[:, 0], opacity[:, -1])) <= 1
    assert not picture[-38:, :, :3].any()
    assert picture[45, 60].tolist() == [*PAPER, 255]


@pytest.mark.parametrize("format", ["gif", "webp", "apng"])
def test_a_photo_and_a_shadow_leave_the_terminals_own_colours_exact(format, photo):
    looks = {"margin_fill": photo, "shadow": True, "window": True}
    picture, true = pixels(format, **looks), pixels(**looks)
    assert np.array_equal(picture[82:-50, 42:-42], true[82:-50, 42:-42])
    assert difference(picture, true).mean() < 16
    assert true[:30, :, 0].std() > 20


@given(st.integers(0, 300), st.integers(0, 12), st.booleans())
def test_no_cell_sticks_out_of_a_corner(radius, padding, window):
    page = page_for((9, 4), Look(border_radius=radius, padding=padding, window=window, margin=2))
    box = page.panels[window]
    x, y = page.left - box.left, box.top + box.height - (page.top + 4 * page.cell_height)
    assert np.hypot(max(box.radius - x, 0), max(box.radius - y, 0)) <= box.radius


@pytest.mark.parametrize(
    ("settings", "grid"),
    [
        ({}, (75, 16)),
        ({"font_size": 32}, (52, 10)),
        ({"font_size": 46, "padding": 0}, (41, 9)),
        ({"font_size": 16, "height": 700}, (105, 27)),
        ({"font_size": 14, "width": 800, "height": 400, "padding": 20}, (81, 19)),
        ({"font_size": 20, "line_height": 1.4, "letter_spacing": -1}, (95, 13)),
        (
            {"font_size": 18, "width": 1000, "padding": 10, "margin": 20, "border_radius": 10}
            | {"window_bar": "colorful", "window_bar_size": 30},
            (83, 21),
        ),
    ],
)
def test_the_grid_that_fits_is_the_one_that_vhs_gives(settings, grid):
    look = Look(**TAPE | settings)
    assert grid_that_fits(look, spare=(25, 10)) == grid
    page = page_for(grid, look)
    assert (page.width, page.height) == (look.width, look.height)


def test_the_cells_stand_in_the_middle_of_an_exact_size():
    picture = pixels(width=301, height=200)
    assert picture.shape[:2] == (200, 301)
    assert [colour(picture, 90, 70), colour(picture, 89, 70), colour(picture, 90, 69)] == [
        RED,
        PAPER,
        PAPER,
    ]


@pytest.mark.parametrize("bar", ["colorful", "colorful-right", "rings", "rings-right"])
def test_a_window_bar(bar):
    picture = pixels(window_bar=bar, window_bar_size=30)
    assert picture.shape[:2] == (80 + 30, 140)
    near, far = (125, 15) if bar.endswith("right") else (15, 125)
    assert colour(picture, near, 15) == (PAPER if "rings" in bar else (255, 95, 87))
    assert colour(picture, near, 10) != PAPER == colour(picture, far, 10)


@pytest.mark.parametrize(
    ("looks", "cause"),
    [
        ({"width": 100, "height": 100}, "100x100 pixels has no room for 12x3 cells"),
        ({"shadow": True, "margin": 0}, "no room for a shadow"),
        ({"margin": -1}, "margin is from 0 to 1000"),
        ({"margin_fill": "#12"}, "an image file or a colour"),
        ({"margin_fill": "gone.png"}, "cannot read the image gone.png: No such"),
        ({"margin_fill": __file__}, "not one of PNG"),
        ({"margin_fill": "white", "transparent": True}, "give one or the other"),
    ],
)
def test_a_bad_frame_names_the_cause(looks, cause):
    with pytest.raises((OptionError, ExportError), match=cause):
        pixels(**looks)


def test_a_frame_that_leaves_no_room_for_a_cell():
    with pytest.raises(OptionError, match="no room for a cell of 14x29, with a margin of 250"):
        grid_that_fits(Look(**TAPE, margin=250))


def seen(page, svg):
    data = base64.b64encode(svg).decode()
    page.set_content(f'<body style="margin:0"><img src="data:image/svg+xml;base64,{data}">')
    return iio.imread(page.locator("img").screenshot(), mode="RGBA")


@pytest.mark.parametrize(
    "looks",
    [
        {"margin": 9, "margin_fill": "teal", "border_radius": 14, "line_height": 1.45},
        {"shadow": True, "window": True, "letter_spacing": 3},
        {"window_bar": "rings-right", "natural_cells": True, "width": 200, "height": 150},
    ],
)
def test_a_browser_draws_the_svg_as_the_png(page, looks):
    off = difference(seen(page, exported("svg", **looks)), pixels(**looks))
    assert (off > 12).mean() < 0.01


@pytest.mark.parametrize(("mode", "theme"), [("light", "light"), ("dark", "nord")])
def test_an_svg_follows_the_readers_mode(page, mode, theme):
    page.emulate_media(color_scheme=mode)
    frames = [Frame.from_ansi("\x1b[32mword ★ \x1b[31m█", SHAPES.size)]
    both = seen(page, encoded(frames, "svg", dark_theme="nord", window=True))
    assert np.array_equal(both, seen(page, encoded(frames, "svg", theme=theme, window=True)))
