import base64
import re
from xml.etree import ElementTree

import imageio.v3 as iio
import numpy as np
import pytest
from decoders import at_time, decoded, difference, drawn_whole, encoded
from hypothesis import given
from hypothesis import strategies as st
from samples import REFERENCE, animations, length_ms

from tictactoe_cli import Frame, show
from tictactoe_cli.frames.moment import frame_at
from tictactoe_cli.picture.geometry import figure
from tictactoe_cli.picture.theme import THEMES

SVG = "{http://www.w3.org/2000/svg}"
FRAMES = list(show(REFERENCE))


def screenshot(page, selector="svg"):
    return iio.imread(page.locator(selector).screenshot(), mode="RGB")


def load(page, svg):
    page.set_content(f'<body style="margin:0">{svg.decode()}')
    page.evaluate("window.all = document.getAnimations(); all.forEach(a => a.pause())")


def seek(page, time_ms):
    page.evaluate("time => all.forEach(a => { a.currentTime = time })", time_ms)
    return screenshot(page)


def as_image(svg):
    return f'<img src="data:image/svg+xml;base64,{base64.b64encode(svg).decode()}">'


def assert_matches(seen, expected, frame):
    """Exactly, but for letters: the browser has its own font, so there only the ink must be."""
    off = difference(seen, expected) > 0
    for y, row in enumerate(frame.rows):
        for x, (char, style) in enumerate(row):
            if char != " " and not figure(char, 10, 20):
                top, left = 10 + 20 * y, 10 + 10 * x
                ink, paper = map(np.array, THEMES["dark"].colours(style))
                cell = seen[top : top + 20, left : left + 10]
                assert difference(cell, ink).min() < 0.6 * np.abs(ink - paper).max(), char
                off[top - 2 : top + 22, left - 2 : left + 12] = False
    assert not off.any(), np.argwhere(off)[:3]


def test_at_any_moment_it_matches_the_gif(page):
    pictures, durations = decoded(encoded(FRAMES, "gif"))
    load(page, encoded(FRAMES, "svg"))
    total = length_ms(FRAMES)
    for time_ms in (
        0,
        700,
        2330,
        5960,
        7800,
        8400,
        8649,
        9100,
        10300,
        11000,
        total - 1,
        total + 900,
    ):
        frame = frame_at(FRAMES, time_ms % total / 1000)
        assert_matches(seek(page, time_ms), at_time(pictures, durations, time_ms % total), frame)


def test_it_moves_inside_img(page):
    page.set_content(as_image(encoded(FRAMES, "svg", speed=2)))
    seen = set()
    for _ in range(100):
        seen.add(screenshot(page, "img").tobytes())
        if len(seen) == 3:
            break
    assert len(seen) == 3


def test_without_looping_the_last_frame_stays(page):
    load(page, encoded(FRAMES, "svg", loop=False))
    for time_ms, frame in ((0, FRAMES[0]), (3 * length_ms(FRAMES) + 500, FRAMES[-1])):
        assert_matches(seek(page, time_ms), drawn_whole(frame), frame)


@pytest.mark.parametrize("viewer", ["reduced motion", "no CSS", "asked for a still"])
def test_the_still_is_the_last_board(page, viewer):
    svg = encoded(FRAMES, "svg", at="board" if viewer == "asked for a still" else None)
    if viewer == "reduced motion":
        page.emulate_media(reduced_motion="reduce")
    elif viewer == "no CSS":
        svg = re.sub(b"<style>.*</style>", b"", svg)
    load(page, svg)
    assert page.evaluate("all.length") == 0
    assert_matches(screenshot(page), drawn_whole(frame_at(FRAMES)), frame_at(FRAMES))


def test_all_shapes_and_styles_match_the_pixels(page):
    shapes = [chr(code) for code in (*range(0x2500, 0x256D), *range(0x2574, 0x25A0), 0x28B7)]
    styles = ["0", "31;44", "2;38;5;208", "7;32", "4;48;2;9;80;70"]
    lines = ["".join(shapes[start : start + 80]) for start in (0, 80)] + ["W M"]
    frame = Frame.from_ansi("\n".join(f"\x1b[0;{s}m{n}" for s in styles for n in lines), (80, 15))
    load(page, encoded([frame], "svg"))
    assert_matches(screenshot(page), drawn_whole(frame), frame)


def test_the_window_matches_the_pixels(page):
    frame, looks = Frame.from_ansi("█", (30, 3)), {"window": True, "theme": "nord", "padding": 7}
    load(page, encoded([frame], "svg", **looks))
    assert (difference(screenshot(page), drawn_whole(frame, **looks)) > 0).mean() < 0.01


@given(animations(st.text(max_size=4) | st.just("</text><script>&")), st.text())
def test_whatever_the_text_it_is_well_formed_and_has_no_script(frames, title):
    root = ElementTree.fromstring(
        encoded(frames, "svg", title=title, description=title, window=True)
    )
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "title", "desc", "style", "g", "rect", "path", "text"}


def test_text_stays_text():
    words = "</text><script>&]]>"
    root = ElementTree.fromstring(
        encoded([Frame.from_ansi(words)], "svg", title=words, description=words)
    )
    assert [root.find(f".//{SVG}{tag}").text for tag in ("title", "desc", "text")] == [words] * 3
