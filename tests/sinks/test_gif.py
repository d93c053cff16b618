import io

import numpy as np
import pytest
from decoders import at_time, colours_in, decoded, difference, drawn_whole, encoded
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from samples import DRAW, REFERENCE, animations, counter, length_ms

from tictactoe_cli import Frame, show
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.style import Cell, Style
from tictactoe_cli.picture.raster import Rasteriser
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.sinks.options import ExportOptions
from tictactoe_cli.sinks.painting.indexed_colour import ColourTable
from tictactoe_cli.timeline.timing import distinct

DARK = THEMES["dark"]


def assert_shows(frames, tolerance=0, **keywords):
    pictures, durations = decoded(encoded(frames, "gif", **keywords))
    frames = list(distinct(frames))
    assert durations == [frame.duration_ms for frame in frames]
    for picture, frame in zip(pictures, frames, strict=True):
        whole = drawn_whole(frame, **keywords)
        assert np.array_equal(picture, whole) or difference(picture, whole).max() <= tolerance
    return pictures


def test_the_reference_game_is_our_frames_exactly():
    assert assert_shows(list(show(REFERENCE)))[0].shape == (620, 820, 3)


def test_a_draw_in_a_window_is_our_frames_exactly():
    looks = {"window": True, "title": "A draw", "theme": "light", "font_size": 9, "padding": 3}
    assert_shows(list(show(DRAW, size=(40, 16))), **looks)


@pytest.mark.filterwarnings("ignore:no font has")
@given(animations(st.text("a█▀▒╬⣿ 漢\u0301", max_size=5)))
def test_any_frames_are_shown_exactly(frames):
    assert_shows(frames)


@settings(max_examples=25)
@given(animations(st.text("ab█▀ 漢", max_size=5)))
def test_frames_with_palettes_of_their_own_are_shown_exactly(frames):
    lines = ["".join(f"\x1b[38;2;{n * 20};{g};255ma" for n in range(12)) for g in (0, 80, 160, 240)]
    filling = [Frame.from_ansi(line, frames[0].size) for line in lines]
    assert_shows(filling + frames)


def test_paint_does_not_run_on_into_the_corners_of_a_window():
    frames = [Frame.from_ansi(f"a          b\n {text}", (12, 2)) for text in "xy"]
    assert_shows(frames, window=True, padding=0)


@pytest.mark.filterwarnings("ignore:no font has")
def test_a_wide_cell_that_was_put_in_the_last_column_by_hand_is_cut():
    cut = decoded(encoded([Frame(((Cell("a"), Cell("漢")),))], "gif", padding=0))[0][0]
    assert np.array_equal(cut, drawn_whole(Frame.from_ansi("a漢", (3, 1)), padding=0)[:, :20])


def test_half_blocks_are_squares_of_the_themes_colours():
    frames = [Frame.from_ansi(text, (2, 1)) for text in ("\x1b[31m▀", "\x1b[31m▄\x1b[34m█")]
    squares = [[DARK.background, DARK.rgb("blue")], [DARK.rgb("red"), DARK.rgb("blue")]]
    picture = decoded(encoded(frames, "gif", padding=0))[0][1]
    assert np.array_equal(picture, np.array(squares).repeat(10, axis=0).repeat(10, axis=1))


def gradient(blue, char):
    cells = (f"\x1b[38;2;{n % 40 * 6};{n // 40 * 12};{blue}m{char}" for n in range(800))
    text = "".join(cell + "\n" * (n % 40 == 39) for n, cell in enumerate(cells))
    return Frame.from_ansi(text, (42, 21))


@pytest.mark.parametrize("window", [False, True])
def test_thousands_of_colours_stay_close_and_the_background_exact(window):
    frames = [
        gradient(0, "█"),
        gradient(99, "g"),
        Frame.from_ansi("hi", (42, 21)),
        gradient(9, "▀"),
    ]
    for picture in assert_shows(frames, tolerance=24, window=window):
        assert colours_in(picture[-40:-32, -28:-25]) == {DARK.background}


def test_many_colours_over_time_stay_exact():
    assert_shows([Frame.from_ansi(f"a\x1b[38;2;{n};9;99mb", (3, 1)) for n in range(0, 256, 2)])


@pytest.mark.parametrize("speed", [0.3, 1.7, 3, 11, 1000])
def test_at_any_speed_frames_are_ours_in_order_and_the_length_holds(speed):
    frames = counter([50] * 60 + [400, 50, 3000])
    ours = [drawn_whole(frame).tobytes() for frame in frames]
    pictures, durations = decoded(encoded(frames, "gif", speed=speed))
    order = [ours.index(picture.tobytes()) for picture in pictures]
    assert order == sorted(order)
    assert order[-1] == len(frames) - 1
    assert min(durations) >= 20
    assert abs(sum(durations) - length_ms(frames) / speed) <= 20


def test_a_frame_longer_than_gif_can_say_is_split():
    frames = counter([655_360, 2_000_000])
    pictures, durations = decoded(encoded(frames, "gif"))
    assert (sum(durations), min(durations) >= 20) == (2_655_360, True)
    assert np.array_equal(at_time(pictures, durations, 655_360), drawn_whole(frames[1]))


def test_a_blink_before_a_whole_day_is_written():
    frames = counter([5, 86_400_000])
    pictures, durations = decoded(encoded(frames, "gif"))
    assert abs(sum(durations) - length_ms(frames)) <= 20
    assert np.array_equal(pictures[-1], drawn_whole(frames[1]))


def test_a_palette_keeps_few_tiles_if_they_are_large():
    raster = Rasteriser((1, 1), ExportOptions(font_size=256))
    palette = ColourTable(raster)
    for number in range(1000):
        palette[Cell(" ", Style(fg=f"#{number:06x}"))]
    assert sum(map(len, palette.values())) < 10_000_000


def test_it_loops_for_ever_or_plays_once():
    frames = counter([50, 50])
    assert Image.open(io.BytesIO(encoded(frames, "gif"))).info["loop"] == 0
    assert "loop" not in Image.open(io.BytesIO(encoded(frames, "gif", loop=False))).info


def test_too_large_a_picture_is_refused():
    with pytest.raises(OptionError, match="8192"):
        encoded([Frame.from_ansi("", (500, 200))], "gif", font_size=32)
