"""The padding has the background that a program paints out to the edge of its screen."""

import io

import imageio.v3 as iio
import numpy as np
import PIL
import pytest
from decoders import decoded, difference, drawn_whole, encoded

from tictactoe_cli import Frame
from tictactoe_cli.picture.theme import THEMES

PAPER = THEMES["dark"].background
COLOURS = {".": PAPER, "b": (0, 0, 200), "g": (0, 150, 0), "r": (200, 0, 0)}
LOOKS = [{}, {"window": True}, {"border_radius": 8, "shadow": True}]


def painted(rows, duration_ms=100):
    """A letter of COLOURS for each cell. A capital is that colour by reverse video."""

    def cell(letter):
        rgb = "2;{};{};{}".format(*COLOURS[letter.lower()])
        codes = f"48;{rgb}" if letter.islower() else f"7;38;{rgb}" if letter.isupper() else "0"
        return f"\x1b[0;{codes}m "

    rows = rows.split()
    text = "\n".join("".join(map(cell, row)) for row in rows)
    return Frame.from_ansi(text, (len(rows[0]), len(rows)), duration_ms)


SHELL, EDITOR, DIALOG = map(painted, ["r... .... ....", "bbbb b.bb bbb.", "gggg gbbg gggg"])
SESSION = [SHELL, EDITOR, painted("bbbb bb.b bbbb"), DIALOG, SHELL, EDITOR]


@pytest.mark.parametrize(
    ("rows", "colour"),
    [
        pytest.param("bbbbbb bbbbbb bbbbbb ......", "b", id="a command line that is not painted"),
        pytest.param("BBBBBB BBBBBB BBBBBB", "b", id="reverse video"),
        pytest.param("gggggg bbbbbb bbbbbb bbbbbb gggggg", "b", id="a header and a footer"),
        pytest.param("gbbbbb gbbbbb gbbbbb rrrrrr", "b", id="a gutter and a status line"),
        pytest.param("bbbbbbb" + " bgggggb" * 5 + " bbbbbbb", "b", id="a large dialog"),
        pytest.param("gggggg ...... ...... ...... gggggg", ".", id="only bars"),
        pytest.param("...... .bbbb. .bbbb. ......", ".", id="short of the edge"),
        pytest.param("...... bbbbb. bbbbb. bbbbb. bbbbb. ......", ".", id="out to one side"),
        pytest.param("rgbrgb gbrgbr brgbrg", ".", id="a picture"),
    ],
)
def test_which_background_the_padding_takes(rows, colour):
    picture = drawn_whole(frame := painted(rows)).copy()
    assert np.array_equal(picture[10:-10, 10:-10], drawn_whole(frame, padding=0))
    picture[10:-10, 10:-10] = COLOURS[colour]
    assert (picture == COLOURS[colour]).all()


@pytest.mark.parametrize("looks", LOOKS, ids=str)
@pytest.mark.parametrize("format", ["gif", "apng", "webp"])
def test_it_changes_with_the_frames(format, looks):
    if format == "apng" and PIL.__version__.startswith("10."):
        pytest.skip("this Pillow decodes the same bytes wrongly")
    pictures, _ = decoded(encoded(SESSION, format, **looks))
    for picture, frame in zip(pictures, SESSION, strict=True):
        most = 8 if format == "gif" and looks else 0  # its window has fewer colours
        assert difference(picture, drawn_whole(frame, **looks)).max() <= most


@pytest.mark.parametrize("format", ["gif", "apng"])
def test_it_changes_when_the_palette_is_full(format):
    frames = [Frame.from_ansi(f"\x1b[48;2;{n};9;{n // 2}m ", (1, 1)) for n in range(256)] + [
        painted(".")
    ]
    pictures, _ = decoded(encoded(frames, format, padding=1, font_size=5))
    expected = [(n, 9, n // 2) for n in range(256)] + [PAPER]
    assert [tuple(picture[0, 0]) for picture in pictures] == expected


def test_the_bar_and_the_margin_keep_their_colours():
    shell, editor = (drawn_whole(f, window=True, margin=5) for f in (painted(".... " * 3), EDITOR))
    ys, xs = difference(shell, editor).nonzero()
    assert (xs.min(), ys.min(), xs.max(), ys.max()) == (5, 45, 64, 124)
    assert tuple(editor[45, 5]) == COLOURS["b"]
    assert tuple(editor[124, 5]) == tuple(shell[124, 5])  # the corner is still round


def test_a_clear_padding_stays_clear_and_a_clear_margin_gets_no_darker():
    assert iio.imread(encoded([EDITOR], "png", transparent=True))[0, 0, 3] == 0
    data = encoded([SHELL, EDITOR], "apng", transparent=True, shadow=True)
    shell, editor = iio.imiter(io.BytesIO(data), plugin="pillow", mode="RGBA")
    assert tuple(editor[60, 42]) == (*COLOURS["b"], 255)
    assert np.array_equal(shell[:, :39], editor[:, :39])


def test_a_video_of_an_odd_size_has_it_out_to_its_last_pixel(tmp_path):
    (video := tmp_path / "a.mp4").write_bytes(encoded([SHELL, EDITOR], "mp4", width=71, height=91))
    first, *_, last = iio.imiter(video, plugin="FFMPEG")
    for picture, colour in (first, PAPER), (last, COLOURS["b"]):
        assert difference(picture[[0, -1]], colour).max() < 16


@pytest.mark.firefox_too
@pytest.mark.parametrize("looks", [*LOOKS[:2], {"theme": "light", "dark_theme": "dark"}], ids=str)
def test_an_svg_changes_it_too(page, looks):
    page.set_content(f'<body style="margin:0">{encoded(SESSION, "svg", **looks).decode()}')
    looks = {name: value for name, value in looks.items() if name != "dark_theme"}
    for number, frame in enumerate(SESSION):
        seek = "ms => document.getAnimations().forEach(a => { a.pause(); a.currentTime = ms })"
        page.evaluate(seek, 100 * number + 50)
        seen = iio.imread(page.locator("svg").screenshot(), mode="RGB")
        assert (difference(seen, drawn_whole(frame, **looks)) > 0).mean() <= 0.02 * len(looks)


@pytest.mark.firefox_too
def test_a_scaled_svg_has_no_line_around_its_cells(page):
    svg = encoded([painted("bbbb bbbb bbbb")], "svg", theme="light").decode()
    for width in range(41, 200, 13):
        page.set_content(f"<style>svg{{width:{width}px;height:auto}}</style>{svg}")
        seen = iio.imread(page.locator("svg").screenshot(), mode="RGB")
        assert (seen[2:-2, 2:-2] == COLOURS["b"]).all(), width
