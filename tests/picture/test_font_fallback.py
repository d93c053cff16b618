import base64
import pickle
import subprocess
import sys
import tomllib
from pathlib import Path

import imageio.v3 as iio
import numpy as np
import pytest
from decoders import colours_in, decoded, difference, drawn_whole, encoded, ink_of, likeness
from rich._spinners import SPINNERS

from tictactoe_cli import Frame, export
from tictactoe_cli.errors import ExportError, MissingGlyphWarning
from tictactoe_cli.picture import font_fallback, installed_fonts
from tictactoe_cli.picture.font_packages import (
    COLOUR_EMOJI,
    EXTRA_REQUIREMENTS,
    EXTRAS,
    SYMBOLS_AND_SCRIPTS,
    jetbrains_mono,
)

pytestmark = pytest.mark.filterwarnings("error")

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")
BITMAP_EMOJI = Path("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf")
OPENMOJI = COLOUR_EMOJI.source().parent
CJK_FONT = EXTRAS["cjk"].source()


def installed(path):
    if not path.exists():
        pytest.skip(f"{path.name} is not installed")
    return path


@pytest.fixture
def no_extras(monkeypatch):
    for font in EXTRAS.values():
        monkeypatch.setitem(sys.modules, font.package, None)
    font_fallback._open.cache_clear()
    yield
    font_fallback._open.cache_clear()


@pytest.fixture(autouse=True)
def user_fonts(tmp_path, monkeypatch):
    """The only folder of installed fonts, so that the machine's own Nerd Font changes nothing."""
    monkeypatch.setattr(installed_fonts, "_font_folders", lambda: [tmp_path])
    return tmp_path


def install_icons(folder, family):
    """OpenMoji, which has U+E000, under another name of eight letters."""
    data = COLOUR_EMOJI.source().read_bytes()
    for encoding in "utf-16-be", "ascii":
        data = data.replace("OpenMoji".encode(encoding), family.encode(encoding))
    (path := folder / f"{len(list(folder.iterdir()))}.ttf").write_bytes(data)
    return path


def pixels(text, **keywords):
    return drawn_whole(Frame.from_ansi(text, (4, 1)), **keywords).tobytes()


def trimmed(ink):
    """The ink alone, stretched over a square."""
    ys, xs = np.nonzero(ink > 0.3)
    return ink[np.ix_(*(np.linspace(n.min(), n.max(), 40).round().astype(int) for n in (ys, xs)))]


@pytest.mark.parametrize(
    ("font", "chars"),
    [(jetbrains_mono(False), "FJRk4Ря"), (SYMBOLS_AND_SCRIPTS[1].source(), "⮱☛⮳")],
    ids=["letters", "symbols"],
)
def test_glyphs_are_those_that_a_browser_draws_from_the_same_font(page, font, chars):
    data = base64.b64encode(font if isinstance(font, bytes) else font.read_bytes()).decode()
    page.set_content(
        f"<style>@font-face{{font-family:f;src:url(data:font/ttf;base64,{data})}}</style>"
        '<body style="margin:0;font:64px/128px f;color:#fff;background:#000">'
        + "".join(f'<div style="float:left;width:100px">{char}</div>' for char in chars)
    )
    page.evaluate("document.fonts.load('64px f')")
    seen = iio.imread(page.screenshot(), mode="L") / 255
    for n, char in enumerate(chars):
        ours, theirs = ink_of(char, font_size=64), seen[:128, 100 * n : 100 * (n + 1)]
        mirrored = likeness(trimmed(ours)[:, ::-1], trimmed(theirs))
        assert likeness(trimmed(ours), trimmed(theirs)) > max(mirrored + 0.1, 0.75), char


@pytest.mark.parametrize("char", ["L", "Ŀ", "◣", "⬕"])
def test_a_glyph_is_the_right_way_round(char):
    ink = trimmed(ink_of(char, font_size=32))
    assert ink[:, :20].sum() > 1.3 * ink[:, 20:].sum()
    assert ink[20:].sum() > ink[:20].sum()


def test_every_attribute_and_mark_shows():
    texts = ["x", "x\u0301", "x\u0323", "ї", "λ", *(f"\x1b[{code}mx" for code in "123479")]
    texts += ["ა", "ბ", "\x1b[1mა", "\x1b[3mა", "漢", "\x1b[1m漢", "🚀", "\x1b[9m🚀"]
    assert len(set(map(pixels, texts))) == len(texts)
    assert pixels("e\u0301") == pixels("é")


def test_a_mark_stands_over_its_letter_and_an_unknown_one_spoils_nothing():
    plain, stressed = ink_of("и", font_size=32), ink_of("и\u0301", font_size=32)
    assert likeness(plain[12:], stressed[12:]) > 0.85
    assert stressed[:12, 5:16].sum() == stressed[:12].sum() > 0
    assert likeness(ink_of("Z\U00016af0"), ink_of("Z")) > 0.85


def test_a_plain_install_has_everyday_symbols_and_emoji(no_extras):
    chars = [*"✓✗➜★☐⏵∮①✅❌🚀שก", "❤\ufe0f", "1\ufe0f\u20e3", "🇺🇦", "🇯🇵", "👩", "👩\u200d🚀"]
    assert len({pixels(char) for char in [" ", *chars]}) == len(chars) + 1


def test_richs_spinners_have_no_boxes_but_one(no_extras):
    text = "".join(
        {frame for n, s in SPINNERS.items() if "㊀" not in s["frames"] for frame in s["frames"]}
    )
    lines = [text[start : start + 100] for start in range(0, len(text), 100)]
    assert decoded(encoded([Frame.from_ansi("\n".join(lines), (200, len(lines)))], "gif"))


@pytest.mark.parametrize("char", ["⬛", "⟶", "⬤", "ᴥ", "🚀", "漢"])
@pytest.mark.parametrize("font_size", [16, 40])
def test_a_glyph_is_fitted_to_its_cells(no_extras, char, font_size):
    ink = ink_of(char, font_size=font_size, font=CJK_FONT)
    assert (ink.max(axis=0) > 0).mean() > 0.7
    assert abs(ink.max(axis=0).nonzero()[0].mean() + 0.5 - ink.shape[1] / 2) < 1.5


def test_an_arrow_too_long_for_its_cell_keeps_its_point():
    columns = ink_of("⟶", font_size=64).sum(axis=0)
    assert columns[-3:].max() < columns.max() / 2


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ("漢字", r"字 \(U\+5B57\), 漢.*`cjk`.* noto-cjk"),
        ("\uf07c", "install a Nerd Font.*nerdfonts.com.*font="),
        ("𓀀", "add a font with font="),
        ("\U0010abcd", "add a font with font="),
    ],
)
@pytest.mark.parametrize("format", ["gif", "png"])
def test_missing_characters_get_one_warning_that_names_the_cure(no_extras, format, text, cure):
    frames = [Frame.from_ansi(style + text, (4, 1)) for style in ("", "\x1b[1m")]
    with pytest.warns(MissingGlyphWarning, match=cure) as caught:
        encoded(frames, format)
    (warning,) = caught
    assert str(pickle.loads(pickle.dumps(warning.message))) == str(warning.message)


def test_the_advice_installs_what_the_extras_do():
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))
    extras = project["project"]["optional-dependencies"]
    assert {name: extras[name][0] for name in EXTRAS} == EXTRA_REQUIREMENTS


@pytest.mark.parametrize("blank", ["\xa0", "\u3000", " \u200d", " \ufe0f", "\u3164"])
def test_a_blank_is_not_missing(blank):
    assert pixels(blank) == pixels(" ")


def test_a_missing_character_is_a_box():
    with pytest.warns(MissingGlyphWarning):
        ink = trimmed(ink_of("𓀀"))
    assert ink[0].all()
    assert ink[:, 0].all()
    assert not ink[10:30, 10:30].any()


def test_an_added_font_fills_the_gaps_and_nothing_else():
    assert pixels("x", font=installed(DEJAVU)) == pixels("x")
    texts = ["ᐁ", "ᐃ", "\x1b[1mᐁ", "\x1b[3mᐁ"]
    assert len({pixels(text, font=[DEJAVU]) for text in texts}) == len(texts)


def test_an_icon_comes_from_an_added_font_and_fills_its_cell(user_fonts):
    install_icons(user_fonts, "Any Font")
    with pytest.warns(MissingGlyphWarning):
        pixels("\ue000")
    ink = ink_of("\ue000", font=OPENMOJI / "glyf_colr0.ttf", font_size=32)
    assert (ink.max(axis=0) > 0).mean() > 0.7


@pytest.mark.parametrize("format", ["png", "gif", "apng", "svg"])
@pytest.mark.parametrize("family", ["NerdFont", "Meslo NF"])
def test_an_icon_comes_from_an_installed_nerd_font_which_is_named(user_fonts, format, family):
    frames = [Frame.from_ansi("\ue000 a", (4, 1))]
    install_icons(user_fonts, "Zebra NF")
    path = install_icons(user_fonts, family)
    (added,) = export(frames, user_fonts / f"added.{format}", font=path)
    (found,) = export(frames, user_fonts / f"found.{format}")
    assert found.path.read_bytes() == added.path.read_bytes()
    assert not added.notes
    (fact,) = found.notes
    assert fact.startswith(f"icons from {family}")


def test_an_icon_that_the_installed_nerd_font_lacks_asks_for_a_newer_one(user_fonts):
    install_icons(user_fonts, "NerdFont")
    with pytest.warns(MissingGlyphWarning, match="a newer Nerd Font"):
        pixels("\U000f1af0")


def test_a_web_font_is_read_too(no_extras):
    with pytest.warns(MissingGlyphWarning):
        box = pixels("\ue000")
    assert pixels("\ue000", font=OPENMOJI / "glyf_colr0.woff2") not in (box, pixels(" "))


@pytest.mark.parametrize("font", [None, OPENMOJI / "glyf_colr1.ttf", BITMAP_EMOJI])
@pytest.mark.parametrize("format", ["png", "gif", "apng", "webp"])
def test_emoji_are_in_colour(format, font):
    frame = Frame.from_ansi("🇺🇦🔴", (4, 1))
    (picture,), _ = decoded(encoded([frame], format, padding=0, font=font and installed(font)))
    blue, yellow, red = (picture[y, x].astype(int) for x, y in ((10, 7), (10, 13), (30, 10)))
    assert blue[2] - blue[0] > 80
    assert min(yellow[:2]) - yellow[2] > 100
    assert red[0] - max(red[1:]) > 100


def test_an_emoji_in_a_gif_is_near_its_true_colours_on_exact_paper():
    frame = Frame.from_ansi("\x1b[44m🎉🌍", (4, 1))
    (picture,), _ = decoded(encoded([frame], "gif", padding=0))
    true = drawn_whole(frame, padding=0)
    assert difference(picture, true).mean() < 8
    assert colours_in(picture[(true == true[0, 0]).all(axis=2)][None]) == {tuple(true[0, 0])}


@pytest.mark.parametrize(("emoji", "is_light"), [("➡\ufe0f", True), ("💤", True), ("⚫", False)])
def test_an_emoji_that_is_all_black_takes_the_colour_of_the_text_unless_black_is_meant(
    emoji, is_light
):
    assert ((ink_of(emoji, font_size=64) > 0.8).sum() > 50) == is_light


@pytest.mark.parametrize("format", ["png", "gif", "svg"])
def test_an_emojis_black_lines_are_light_on_dark_paper_unless_they_lie_on_a_colour(request, format):
    def seen(text, paper):
        frame = Frame.from_ansi(f"\x1b[48;2;{paper};{paper};{paper}m{text}", (2, 1))
        data = encoded([frame], format, padding=0, font_size=64)
        if format == "svg":
            page = request.getfixturevalue("page")
            page.set_content(f'<body style="margin:0">{data.decode()}')
            data = page.locator("svg").screenshot()
        return iio.imread(data, index=0, mode="RGB").max(axis=2)

    lower_stem = seen("🌱", 255)[55:] < 40
    assert lower_stem.sum() > 20
    assert seen("🌱", 0)[55:][lower_stem].min() > 130
    face = slice(20, 60), slice(20, 60)
    eyes_and_mouth = seen("🙂", 255)[face] < 40
    assert eyes_and_mouth.sum() > 20
    assert seen("🙂", 0)[face][eyes_and_mouth].max() < 70


def test_a_sign_among_text_keeps_the_colour_of_the_text():
    picture = drawn_whole(Frame.from_ansi("\x1b[38;2;0;255;0;48;2;0;0;0m❤", (1, 1)), padding=0)
    assert picture.max(axis=(0, 1)).tolist() == [0, 255, 0]


@pytest.mark.parametrize("format", ["gif", "svg", "png"])
@pytest.mark.parametrize("path", [__file__, "DejaVuSans.ttf", ".", "cut.ttf"])
def test_an_unreadable_font_is_named(format, path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("cut.ttf").write_bytes(jetbrains_mono(False).read_bytes()[:30_000])
    with pytest.raises(ExportError, match="cannot read the font"):
        encoded([Frame.from_ansi("x")], format, font=path)


def test_a_game_opens_no_other_font(tmp_path):
    program = (
        "import sys, tictactoe_cli as t\n"
        "for name in 'a.gif', 'a.svg': t.export(t.show('A1 B1 A2 B2 A3'), name, fps=2)\n"
        "print({'uharfbuzz', 'manimgx_fonts', 'pymupdf_fonts'} & set(sys.modules))"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path).strip() == b"set()"
    )
