import base64
import os
import re
import shutil
import subprocess
from pathlib import Path
from random import Random
from xml.etree import ElementTree

import imageio.v3 as iio
import numpy as np
import pytest
from decoders import at_time, decoded, difference, drawn_whole, encoded, ink_of, likeness
from hypothesis import given
from hypothesis import strategies as st
from samples import REFERENCE, animations, length_ms

from tictactoe_cli import Frame, show
from tictactoe_cli.errors import MissingGlyphWarning
from tictactoe_cli.frames.moment import frame_at
from tictactoe_cli.picture.box_drawing import figure
from tictactoe_cli.picture.font_packages import jetbrains_mono
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.sinks.svg import writer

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


@pytest.mark.parametrize("part_bytes", [writer._PART_BYTES, 3000])
def test_at_any_moment_it_matches_the_gif(page, monkeypatch, part_bytes):
    monkeypatch.setattr(writer, "_PART_BYTES", part_bytes)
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
    shapes += map(chr, (0x1FB00, 0x1FB17, 0x1FB3B, 0x1CD00, 0x1CD77))
    styles = ["0", "31;44", "2;38;5;208", "7;9;32", "4;48;2;9;80;70"]
    lines = ["".join(shapes[start : start + 80]) for start in (0, 80)] + ["W M"]
    frame = Frame.from_ansi("\n".join(f"\x1b[0;{s}m{n}" for s in styles for n in lines), (80, 15))
    load(page, encoded([frame, Frame.from_ansi("", frame.size), frame], "svg"))
    for time_ms in (0, 100):  # by classes, and as the still by attributes
        assert_matches(seek(page, time_ms), drawn_whole(frame), frame)


@pytest.mark.parametrize("font_size", [16, 11, 15])
def test_dots_and_quarters_that_come_and_go_match_the_pixels(page, font_size):
    rng, signs = Random(font_size), [*map(chr, range(0x2800, 0x2900)), *"▘▝▀▖▌▞▛▗▚▐▜▄▙▟█ " * 9]
    cells, frames = rng.choices(signs, k=200), []
    for changes in (3, 100, 3, 3):
        for place in rng.sample(range(200), changes):
            cells[place] = rng.choice(signs)
        lines = ("".join(cells[start : start + 20]) for start in range(0, 200, 20))
        frames.append(Frame.from_ansi("\n".join(lines), (20, 10), 100))
    load(page, encoded(frames, "svg", font_size=font_size))
    for number, frame in enumerate(frames):
        seen, expected = seek(page, 100 * number), drawn_whole(frame, font_size=font_size)
        assert difference(seen, expected).max() <= (0 if font_size == 16 else 16)


def test_a_busy_animation_stays_small():
    assert len(encoded(list(show(REFERENCE, ending="tumble")), "svg")) <= 450_000


def test_the_window_matches_the_pixels(page):
    frame, looks = Frame.from_ansi("█", (30, 3)), {"window": True, "theme": "nord", "padding": 7}
    load(page, encoded([frame], "svg", **looks))
    assert (difference(screenshot(page), drawn_whole(frame, **looks)) > 0).mean() < 0.01


@pytest.mark.filterwarnings("ignore:no font has")
@given(animations(st.text(max_size=4) | st.just("</text><script>&")), st.text())
def test_whatever_the_text_it_is_well_formed_and_has_no_script(frames, title):
    root = ElementTree.fromstring(
        encoded(frames, "svg", title=title, description=title, window=True)
    )
    tags = {element.tag.removeprefix(SVG) for element in root.iter()}
    assert tags <= {"svg", "title", "desc", "style", "defs", "use", "g", "rect", "path"} | {
        "text",
        "tspan",
    }


def test_text_stays_text():
    words = "</text><script>&]]>"
    root = ElementTree.fromstring(
        encoded([Frame.from_ansi(words)], "svg", title=words, description=words)
    )
    assert [root.find(f".//{SVG}{tag}").text for tag in ("title", "desc", "tspan")] == [words] * 3


def test_what_comes_back_is_written_once_and_shown_each_time(page):
    frames = [
        Frame.from_ansi(text, (2, 1), 30 + n) for n, text in enumerate(["▌ ", " ▀"] * 3 + [""])
    ]
    svg = encoded(frames, "svg")
    assert svg.count(b"<path") == 2 + 1  # the still is drawn apart
    load(page, svg)
    for n, frame in enumerate(frames):
        assert_matches(seek(page, length_ms(frames[:n])), drawn_whole(frame), frame)


def white_on_black(text, duration_ms=50):
    return Frame.from_ansi(f"\x1b[38;2;255;255;255;48;2;0;0;0m{text}", (40, 1), duration_ms)


def assert_same_glyphs(seen, text):
    """Each word has the shape and the place, to a pixel, that it has in a PNG."""
    expected = ink_of(text, (40, 1), font_size=32)
    columns = "".join(cell.char[:1] or "-" for cell in white_on_black(text).rows[0])
    for word in re.finditer(r"\S+", columns):
        place = np.s_[:40, 20 * word.start() : 20 * word.end()]
        ink = seen.max(axis=2)[place] / 255
        shifted = (np.roll(ink, pixels, axis=1) for pixels in (-1, 0, 1))
        assert max(likeness(one, expected[place]) for one in shifted) > 0.8, word[0]


def test_what_a_viewers_font_may_lack_needs_none(page):
    text = "✓ ➜ → ★ \ue0a0 \ue0b0 \ue0b5 🚀 🇺🇦 漢 ש и\u0301 \x1b[1;3m字"
    svg = encoded([white_on_black(text)], "svg", font_size=32, padding=0)
    assert all(b'fill-opacity="0"' in tag for tag in re.findall(b"<tspan[^>]*>", svg))
    page.set_content(as_image(svg))
    assert_same_glyphs(screenshot(page, "img"), text)


@pytest.mark.exhaustive
@pytest.mark.parametrize("font", [None, Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")])
def test_emoji_have_the_colours_of_the_png(page, font):
    if font and not font.exists():
        pytest.skip(f"{font.name} is not installed")
    frame, looks = Frame.from_ansi("🇺🇦🎉", (4, 1)), {"font_size": 32, "padding": 0, "font": font}
    page.set_content(as_image(encoded([frame], "svg", **looks)))
    assert difference(screenshot(page, "img"), drawn_whole(frame, **looks)).mean() < 15


@pytest.mark.parametrize("texts", [["𓀀"], ["𓀀", "a"]])
def test_a_character_without_a_glyph_is_left_to_the_viewer_with_a_warning(texts):
    with pytest.warns(MissingGlyphWarning, match="U[+]13000"):
        svg = encoded(list(map(Frame.from_ansi, texts)), "svg")
    assert "𓀀</t".encode() in svg
    assert b"fill-opacity" not in svg


LINES = ["$ git status --short", "", "  ├─ ✓ 漢字 and 🇺🇦 <b>  x", "done"]
STILL = Frame.from_ansi(
    "\n$ git \x1b[32msta\x1b[1mtus\x1b[0m --short \x1b[31;41mhidden█\x1b[0m\n\n"
    "  ├─ \x1b[31m✓\x1b[0m 漢字 and 🇺🇦 <b>  x\ndone",
    (32, 6),
)


@pytest.mark.parametrize("looks", [{}, {"font_family": jetbrains_mono(False)}])
def test_a_still_holds_its_rows_in_reading_order(looks):
    root = ElementTree.fromstring(encoded([STILL] * 2, "svg", **looks))
    assert ["".join(row.itertext()).rstrip() for row in root.iter(f"{SVG}text")] == LINES


@pytest.mark.firefox_too
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_still_is_copied_and_found_once_in_reading_order(page, tmp_path, scheme):
    (path := tmp_path / "a.svg").write_bytes(
        encoded([STILL], "svg", dark_theme="dark", window=True, title="my demo")
    )
    page.emulate_media(color_scheme=scheme)
    page.goto(path.as_uri())
    page.keyboard.press("Control+a")
    copied = page.evaluate("getSelection().toString()").strip()
    assert [line.rstrip() for line in copied.split("\n")] == ["my demo", *LINES]
    for words in ("git status --short", "✓ 漢字 and"):
        page.evaluate("getSelection().removeAllRanges()")
        assert page.evaluate("words => [find(words), find(words)]", words) == [True, False]


LIGATURES = "a -    > b != c => <=>    www  & ====  ."


def lettered_page():
    """The same line as a still and within an animation, on a page with a manner of its own."""
    line = white_on_black(LIGATURES, 3_000_000)
    pictures = (
        encoded(frames, "svg", font_size=32, padding=0).decode()
        for frames in ([line], [line, Frame.from_ansi("", line.size)])
    )
    manner = "font:italic bold 9px serif;letter-spacing:3px;text-transform:uppercase;fill:red"
    return f'<style>svg{{display:block;{manner}}}</style><body style="margin:0">{"".join(pictures)}'


def test_letters_stand_where_the_png_has_them(page):
    font = base64.b64encode(jetbrains_mono(False).read_bytes()).decode()
    face = f"@font-face{{font-family:'JetBrains Mono';src:url(data:font/ttf;base64,{font})}}"
    page.set_content(f"<style>{face}</style>{lettered_page()}")
    page.evaluate("document.fonts.load('32px \"JetBrains Mono\"')")
    seen = iio.imread(page.screenshot(), mode="RGB")
    assert_same_glyphs(seen, LIGATURES)
    assert_same_glyphs(seen[40:], LIGATURES)


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("firefox-esr"), reason="there is no Firefox on PATH")
def test_firefox_joins_no_letters(tmp_path):
    (tmp_path / "page.html").write_text(lettered_page())
    (tmp_path / "fonts.conf").write_text(
        f"<fontconfig><dir>{jetbrains_mono(False).parent}</dir>"
        f"<cachedir>{tmp_path}</cachedir></fontconfig>"
    )
    arguments = ["--headless", "--no-remote", "--profile", tmp_path, "--screenshot"]
    subprocess.run(
        ["firefox-esr", *arguments, tmp_path / "seen.png", (tmp_path / "page.html").as_uri()],
        env={**os.environ, "FONTCONFIG_FILE": str(tmp_path / "fonts.conf")},
        check=True,
        timeout=300,
    )
    seen = iio.imread(tmp_path / "seen.png", mode="RGB")
    assert_same_glyphs(seen, LIGATURES)
    assert_same_glyphs(seen[40:], LIGATURES)


@pytest.mark.skipif(not shutil.which("rsvg-convert"), reason="there is no rsvg-convert on PATH")
def test_a_converter_draws_the_still_with_each_word_in_its_place():
    still = Frame.from_ansi("WM    \x1b[31mHB 8\n\x1b[44m ★ \x1b[0m▀  M  W", (12, 2))
    svg = encoded([Frame.from_ansi("earlier", still.size), still], "svg")
    png = subprocess.check_output(["rsvg-convert"], input=svg)
    assert_matches(iio.imread(png, mode="RGB"), drawn_whole(still), still)


def test_pictures_on_one_page_touch_neither_each_other_nor_the_page(page):
    def film(*steps):
        return [Frame.from_ansi(text, (3, 1), duration) for text, duration in steps]

    films = [film(("\x1b[31m█★", 100), ("▀", 900)), film(("\x1b[34m▌☐", 700), (" ▄", 50))]
    icon = '<svg width="9" height="9"><g><rect class="_0 a" style="fill:red" width="9" height="9"/>'
    load(page, b"".join(encoded(frames, "svg") for frames in films) + f"{icon}</g></svg>".encode())
    assert page.evaluate("new Set([...document.querySelectorAll('[id]')].map(e => e.id)).size") == 2
    for time_ms in (0, 720):
        page.evaluate("time => all.forEach(a => { a.currentTime = time })", time_ms)
        for n, frames in enumerate(films):
            frame = frame_at(frames, time_ms / 1000)
            assert_matches(screenshot(page, f"svg >> nth={n}"), drawn_whole(frame), frame)
    assert (screenshot(page, "svg >> nth=2")[4, 4] == (255, 0, 0)).all()


def test_a_transparent_picture_lies_on_the_page_as_the_png_does(page):
    frame = Frame.from_ansi("░▓█ \x1b[44m▀", (5, 1))
    png = base64.b64encode(encoded([frame], "png", transparent=True)).decode()
    svg = encoded([frame], "svg", transparent=True).decode()
    page.set_content(f'<body bgcolor="#f80"><p><img src="data:image/png;base64,{png}"><p>{svg}')
    seen = screenshot(page)
    assert seen[2, 2].tolist() == [255, 136, 0]
    assert difference(seen[:40], screenshot(page, "img")[:40]).max() <= 2


def test_it_plays_in_its_dark_theme(page):
    page.emulate_media(color_scheme="dark")
    load(page, encoded(FRAMES, "svg", theme="nord", dark_theme="dark"))
    for time_ms in (700, 8400):
        frame = frame_at(FRAMES, time_ms / 1000)
        assert_matches(seek(page, time_ms), drawn_whole(frame), frame)


@pytest.mark.parametrize("texts", ["A B", "A B _", "A _ B _ _"])
def test_the_still_is_the_last_screen_that_shows_something(texts):
    frames = [Frame.from_ansi(text.strip("_"), (1, 1)) for text in texts.split()]
    root = ElementTree.fromstring(encoded(frames, "svg"))
    (hidden,) = root.iterfind(".//*[@visibility='hidden']")
    assert ("".join(hidden.itertext()), [text.text for text in root.iter(f"{SVG}text")]) == (
        "A",
        ["A", "B"],
    )
