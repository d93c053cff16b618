"""The cursor in the colours of a theme."""

from dataclasses import replace

import imageio.v3 as iio
import pytest
from decoders import colours_in, drawn_whole, encoded

from tictactoe_cli import Frame
from tictactoe_cli.frames.frame import Cursor
from tictactoe_cli.picture.look import Look
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.timeline.animation import Animation

PINK, NAVY = (255, 0, 128), (0, 0, 64)
THEME = replace(THEMES["dark"], cursor=PINK, cursor_text=NAVY)
GREEN = THEME.rgb("green")


def with_cursor(text, shape="block", colour="32"):
    frame = Frame.from_ansi(f"\x1b[{colour};7m{text}", (3, 1))
    return replace(frame, cursor=Cursor(0, 0, shape))


def themed(*frames):
    return Animation(frames, Look(theme=THEME, themed_cursor=True, padding=0))


@pytest.fixture(params=["png", "gif", "webp", "svg"])
def seen(request):
    def pixels(frame):
        data = encoded(themed(frame), request.param)
        if request.param == "svg":
            page = request.getfixturevalue("page")
            page.set_content(f'<body style="margin:0">{data.decode()}')
            data = page.locator("svg").screenshot()
        return iio.imread(data, index=0, mode="RGB")

    return pixels


def test_a_block_has_the_themes_colours_and_covers_a_wide_character(seen):
    picture = seen(with_cursor("▄"))
    assert (colours_in(picture[:10, :10]), colours_in(picture[10:, :10])) == ({PINK}, {NAVY})
    picture = seen(with_cursor("\u3000"))
    assert colours_in(picture[:, :20]) == {PINK}
    assert colours_in(picture[:, 20:]) == {THEME.background}


def test_a_bar_has_the_themes_colour_and_its_character_keeps_its_own(seen):
    picture = seen(with_cursor("█", "bar"))
    assert (colours_in(picture[:, :2]), colours_in(picture[:, 2:10])) == ({PINK}, {GREEN})


def test_the_cursor_does_not_reveal_hidden_text(seen):
    assert colours_in(seen(with_cursor("x", colour="34;44"))[:, :10]) == {PINK}


def test_without_a_themed_cursor_it_has_the_colour_of_the_text():
    assert colours_in(drawn_whole(with_cursor(" "), theme=THEME, padding=0)[:, :10]) == {GREEN}


def test_a_screen_with_only_the_cursor_is_not_the_still_and_text_has_no_mark():
    word = Frame.from_ansi("hi", (3, 1))
    cleared = with_cursor(" ", colour="39")
    assert encoded(themed(word, cleared), "png") == encoded(themed(word), "png")
    assert encoded(themed(with_cursor("x")), "txt") == b"x\n"
    assert b"\x03" not in encoded(themed(with_cursor("x")), "svg")
