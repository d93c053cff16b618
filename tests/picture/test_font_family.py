"""A main font of the user's, and the measures of its cells."""

import re
from importlib import import_module
from pathlib import Path

import numpy as np
import pytest
from decoders import drawn_whole, encoded, ink_of, likeness
from PIL import Image, ImageDraw, ImageFont

from tictactoe_cli import Frame, export, render_batch
from tictactoe_cli.errors import ExportError, OptionError
from tictactoe_cli.picture.font_lookup import find_family

STYLES = {"Regular": "0", "Bold": "1", "Italic": "3", "BoldItalic": "1;3"}
FILES = [
    *(f"SpaceMono_{style}" for style in STYLES),
    *("UbuntuMono_Regular", "FiraMono_Regular", "FiraMono_Bold", "Ubuntu_Regular"),
]


@pytest.fixture(scope="module")
def data_home(tmp_path_factory):
    (folder := tmp_path_factory.mktemp("home") / "fonts" / "mine").mkdir(parents=True)
    for name in FILES:
        (folder / f"{name}.ttf").write_bytes(import_module(f"pymupdf_fonts.{name}").fontbuffer)
    (folder / "damaged.ttf").write_text("no font")
    return folder.parents[1]


@pytest.fixture
def fonts(data_home, monkeypatch):
    """The folder of the installed fonts."""
    monkeypatch.setenv("XDG_DATA_HOME", str(data_home))
    monkeypatch.setenv("XDG_DATA_DIRS", str(data_home / "none"))
    return data_home / "fonts" / "mine"


def trimmed(ink):
    image = Image.fromarray((ink * 255).astype("u1"))
    return np.asarray(image.crop(image.getbbox()).resize((32, 32))) / 255


def by_freetype(path, char):
    image = Image.new("L", (200, 200))
    ImageDraw.Draw(image).text((50, 50), char, 255, ImageFont.truetype(path, 60))
    return trimmed(np.asarray(image) / 255)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("by_file", [False, True])
def test_each_style_is_drawn_from_its_own_file(fonts, style, by_file):
    family = fonts / "SpaceMono_Regular.ttf" if by_file else "space-MONO"
    code = STYLES[style].replace("0", "22")
    ink = trimmed(ink_of(f"\x1b[{code}ma", (1, 1), font_family=family, font_size=60))
    scores = {
        each: likeness(ink, by_freetype(fonts / f"SpaceMono_{each}.ttf", "a")) for each in STYLES
    }
    assert max(scores, key=scores.get) == style
    assert scores[style] > 0.98


def test_a_style_that_the_family_lacks_is_made(fonts):
    plain, bold, italic = (
        ink_of(f"\x1b[{code}ml", (1, 1), font_family="Ubuntu Mono", font_size=60)
        for code in (22, 1, 3)
    )
    assert bold.sum() > 1.2 * plain.sum()
    assert likeness(plain, italic) < 0.9


def test_a_cell_has_the_fonts_measures_and_the_spacing(fonts):
    def cell(**looks):
        return drawn_whole(Frame.from_ansi("a", (1, 1)), padding=0, **looks).shape[1::-1]

    assert cell(font_family="Ubuntu Mono", font_size=20) == (10, 20)
    assert cell(font_family="Ubuntu Mono", font_size=20, line_height=1.5) == (10, 30)
    assert cell(line_height=1.2, letter_spacing=3) == (13, 24)


@pytest.mark.parametrize("looks", [{"font_family": "Fira Mono"}, {"font_size": 13}])
@pytest.mark.parametrize(("height", "spacing"), [(0.8, -1), (1.35, 0), (2, 5)])
def test_boxes_and_blocks_have_no_seams(fonts, looks, height, spacing):
    looks = {**looks, "line_height": height, "letter_spacing": spacing}
    assert ink_of("███\n███", (3, 2), **looks).min() == 1
    assert ink_of("─┼─", (3, 1), **looks).min(axis=1).max() == 1
    assert ink_of("│\n┼\n│", (1, 3), **looks).min(axis=0).max() == 1


def test_the_first_installed_of_a_list_is_taken_and_the_rest_stand_behind_it(fonts):
    family = find_family("Gone Nerd Font, 'Space Mono', Fira Mono, monospace")
    assert family.styles[0].path.name == "SpaceMono_Regular.ttf"
    # Space Mono has no Cyrillic.
    ink = trimmed(ink_of("д", font_family=family, font_size=60))
    assert likeness(ink, by_freetype(fonts / "FiraMono_Regular.ttf", "д")) > 0.97


def test_an_svg_shows_no_letter_in_a_font_of_its_viewers(fonts):
    svg = encoded([Frame.from_ansi("Ab <c>", (8, 1))], "svg", font_family="Fira Mono").decode()
    unseen = re.findall('<tspan[^>]* fill-opacity="0">(.*?)</tspan>', svg)
    assert unseen == ["Ab", "&lt;c&gt;"]
    assert (svg.count("<use "), svg.count("<tspan")) == (5, 2)


@pytest.mark.parametrize(
    ("family", "cause"),
    [
        ("Space Moon", r"'Space Moon' is not installed \(is it 'Space Mono'\?\)"),
        ("Ubuntu", "Ubuntu_Regular.ttf is not monospaced"),
        ("gone.ttf", "cannot read the font gone.ttf: No such file"),
        ("damaged.ttf", "damaged.ttf: it is not a scalable"),
    ],
)
def test_a_bad_font_names_the_cause(fonts, monkeypatch, family, cause):
    monkeypatch.chdir(fonts)
    with pytest.raises(ExportError, match=cause):
        find_family(family)


def test_a_spacing_that_leaves_no_cell_is_refused():
    with pytest.raises(OptionError, match=r"letter spacing of -9 .* no room for a cell"):
        ink_of("a", letter_spacing=-9)


def test_no_output_overwrites_a_font_of_the_family(fonts):
    with pytest.raises((ExportError, OptionError), match="input"):
        export(
            Frame.from_ansi("a"), fonts / "FiraMono_Bold.ttf", format="png", font_family="Fira Mono"
        )


def test_a_batch_follows_the_font(fonts, tmp_path):
    def rendered(family):
        return render_batch(["B2"], tmp_path, "png", size=(20, 9), font_family=family).rendered

    assert [rendered("Fira Mono"), rendered("Fira Mono"), rendered("Space Mono")] == [1, 0, 1]
    assert len(list(Path(tmp_path).glob("*.png"))) == 1
