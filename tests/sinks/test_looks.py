"""The options that every picture format shares."""

import io
from dataclasses import replace
from itertools import pairwise

import imageio.v3 as iio
import numpy as np
import pyte
import pytest
from decoders import colours_in, decoded, difference, drawn_whole, encoded
from PIL import Image
from samples import counter

from tictactoe_cli import Frame, export
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.frame import Cursor
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.sinks.escapes import repaint

DARK = THEMES["dark"]


@pytest.mark.parametrize("window", [False, True])
@pytest.mark.parametrize("format", ["png", "apng", "webp"])
def test_a_transparent_picture_on_its_paper_is_the_opaque_one(format, window):
    frames = [Frame.from_ansi(text, (12, 1)) for text in ("Wide🚀 ░", "i \x1b[7mx\x1b[0;44m 🎉")]
    data = encoded(frames, format, transparent=True, window=window)
    pictures = list(iio.imiter(io.BytesIO(data), plugin="pillow", mode="RGBA"))
    for picture, frame in zip(pictures, frames[-len(pictures) :], strict=True):
        opaque = drawn_whole(frame, window=window)
        paper = Image.new("RGBA", opaque.shape[1::-1], tuple(opaque[0, 0].tolist()))
        laid = Image.alpha_composite(paper, Image.fromarray(picture)).convert("RGB")
        assert difference(laid, opaque).max() <= 2
        assert picture[0, 0, 3] == 0
        assert picture[-35 if window else 15, -35, 3] == 255 * window


@pytest.mark.parametrize("format", ["gif", "mp4", "cast", "txt"])
def test_other_formats_refuse_to_be_transparent(tmp_path, format):
    with pytest.raises(OptionError, match=f"{format} cannot be transparent.*apng, svg, html, png"):
        export(counter([50]), tmp_path / f"a.{format}", transparent=True)
    assert not list(tmp_path.iterdir())


def test_an_animation_is_cropped_to_all_it_shows_and_a_still_to_itself():
    frames = [Frame.from_ansi(text) for text in ("\n  a", "\n\n    b")]
    assert decoded(encoded(frames, "gif", crop=True, padding=0))[0][0].shape == (40, 30, 3)
    assert encoded(frames, "txt", crop=True) == b"b\n"


@pytest.mark.parametrize(("code", "colour"), [("1;30", 8), ("1;91", 9), ("31", 1)])
def test_bold_is_bright(code, colour):
    frame = Frame.from_ansi(f"\x1b[{code}m█", (1, 1))
    assert colours_in(drawn_whole(frame, padding=0, bold_is_bright=True)) == {DARK.palette[colour]}
    assert bytes(DARK.palette[colour]).hex().encode() in encoded(
        [frame], "svg", bold_is_bright=True
    )


def test_a_strike_goes_through_the_letters_and_on_between_them():
    letters = drawn_whole(Frame.from_ansi("x x", (3, 1)), padding=0)
    struck = drawn_whole(Frame.from_ansi("\x1b[9mx x", (3, 1)), padding=0)
    (line,) = np.nonzero((struck == DARK.foreground).all(axis=(1, 2)))[0]
    rows = np.nonzero((letters != DARK.background).any(axis=(1, 2)))[0]
    assert abs(line - rows.mean()) <= 1


@pytest.mark.parametrize(("loop", "blocks"), [(1, 1), (0, 0), (None, 0)])
def test_loop_is_a_switch(loop, blocks):
    assert encoded(counter([50, 50]), "gif", loop=loop).count(b"NETSCAPE") == blocks


def test_loop_is_no_count():
    with pytest.raises(OptionError, match="loop is True"):
        encoded(counter([50]), "gif", loop=2)


def test_a_day_is_few_frames_of_an_apng():
    durations = decoded(encoded(counter([86_400_000, 65_536]), "apng"))[1]
    assert len(durations) <= 6
    assert round(sum(durations)) == 86_465_536


def test_a_terminal_that_gives_a_mark_a_column_is_left_with_no_stray_letter():
    frames = [Frame.from_ansi(text, (12, 1)) for text in ("Jose wins", "Jose\u0301 wins", "")]
    screen, shown = pyte.Screen(12, 1), []
    for before, after in pairwise([frames[-1], *frames]):
        pyte.Stream(screen).feed(repaint(before.rows, after.rows).replace("\u0301", "'"))
        shown.append(screen.display[0].rstrip())
    assert shown == ["Jose wins", "Jose wins", ""]


@pytest.mark.parametrize("transparent", [False, True])
@pytest.mark.parametrize("format", ["svg", "png"])
@pytest.mark.parametrize("hide", ["31;41", "38;2;17;20;28", "7;48;2;221;227;238", "2;34;44"])
def test_text_in_the_colour_of_its_paper_is_in_no_picture(hide, format, transparent):
    def picture(secret):
        frame = Frame.from_ansi(f"key \x1b[{hide}m{secret}", (12, 1))
        data = encoded([frame], format, transparent=transparent)
        return data if format == "svg" else iio.imread(data, mode="RGBA").tobytes()

    assert picture("s3cr★t") == picture("      ")


@pytest.mark.parametrize("format", ["png", "gif", "webp", "apng"])
@pytest.mark.parametrize(
    ("shape", "box"),
    [("block", (20, 10, 30, 30)), ("bar", (20, 10, 22, 30)), ("underline", (20, 28, 30, 30))],
)
def test_the_cursor_has_the_shape_that_the_program_asked_for(format, shape, box):
    frame = replace(Frame.from_ansi(" \x1b[7m ", (3, 1)), cursor=Cursor(1, 0, shape))
    picture = iio.imread(encoded([frame], format), index=0, mode="RGB")
    assert Image.fromarray(difference(picture, DARK.background) > 0).getbbox() == box


def test_a_browser_draws_the_cursor_under_a_letter_and_a_wide_character(page):
    for text, shape, box in [("x", "bar", (10, 10, 12, 30)), ("日", "underline", (10, 28, 30, 30))]:
        frame = replace(Frame.from_ansi(f"\x1b[7m{text}", (3, 1)), cursor=Cursor(0, 0, shape))
        page.set_content(f'<body style="margin:0">{encoded([frame], "svg").decode()}')
        left, top, right, bottom = box
        for picture in iio.imread(page.locator("svg").screenshot(), mode="RGB"), drawn_whole(frame):
            assert colours_in(picture[top:bottom, left:right]) == {DARK.foreground}
            assert colours_in(picture[10:11, 13:]) == {DARK.background}


def test_a_screen_with_only_a_bar_cursor_is_not_the_still():
    word = Frame.from_ansi("hi", (3, 1))
    cleared = replace(Frame.from_ansi("\x1b[7m ", (3, 1)), cursor=Cursor(0, 0, "bar"))
    assert encoded([word, cleared], "png") == encoded([word], "png")
