from pathlib import Path

import pytest
from decoders import drawn_whole, encoded

from tictactoe_cli import Frame
from tictactoe_cli.errors import ExportError, MissingGlyphWarning

DEJAVU = Path("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")


def pixels(text, **keywords):
    return drawn_whole(Frame.from_ansi(text, (4, 1)), **keywords).tobytes()


def test_every_attribute_and_mark_shows():
    texts = ["x", "x\u0301", "x\u0323", "ї", "λ", *(f"\x1b[{code}mx" for code in "12347")]
    assert len(set(map(pixels, texts))) == len(texts)
    assert pixels("e\u0301") == pixels("é")


def test_missing_characters_get_boxes_and_one_warning():
    frames = [Frame.from_ansi(text, (4, 1)) for text in ("漢", "字漢", "\x1b[1m漢")]
    with pytest.warns(MissingGlyphWarning, match=r"漢 \(U\+6F22\), 字.*--font") as caught:
        encoded(frames, "gif")
    assert len(caught) == 1
    with pytest.warns(MissingGlyphWarning):
        assert pixels("漢") != pixels(" ")


@pytest.mark.skipif(not DEJAVU.exists(), reason="DejaVu Sans is not installed")
@pytest.mark.filterwarnings("error")
def test_an_added_font_fills_the_gaps_and_nothing_else():
    assert pixels("x", font=DEJAVU) == pixels("x")
    texts = ["ა", "ბ", "\x1b[1mა", "\x1b[3mა"]
    assert len({pixels(text, font=[DEJAVU]) for text in texts}) == len(texts)
    assert b"'DejaVu Sans'," in encoded([Frame.from_ansi("ა")], "svg", font=DEJAVU)


@pytest.mark.parametrize("format", ["gif", "svg", "png"])
@pytest.mark.parametrize("path", [__file__, "DejaVuSans.ttf", "."])
def test_an_unreadable_font_is_named(format, path):
    with pytest.raises(ExportError, match="cannot read the font"):
        encoded([Frame.from_ansi("x")], format, font=path)


@pytest.mark.filterwarnings("error")
def test_ticks_and_crosses_need_no_font_and_an_unknown_mark_spoils_no_letter():
    assert len({pixels("✓"), pixels("✗"), pixels(" ")}) == 3
    assert pixels("Z\u036b") == pixels("Z")
