import pytest

from tictactoe_cli import Style
from tictactoe_cli.errors import ExportError, OptionError
from tictactoe_cli.picture.theme import THEMES, Theme, parse_colour, to_hex
from tictactoe_cli.picture.theme_lookup import find_theme

TOML = 'foreground = "#000000"\nbackground = "#FFFFFF"\nred = "#aa0000"\n'


def test_numbered_colours_are_xterms():
    rgb = THEMES["dark"].rgb
    assert [rgb("color(16)"), rgb("color(208)"), rgb("color(244)")] == [
        (0, 0, 0),
        (255, 135, 0),
        (128, 128, 128),
    ]


def test_reverse_swaps_and_dim_fades_the_ink():
    style = Style("#000000", "#c8c8c8", dim=True, reverse=True)
    assert THEMES["dark"].colours(style) == ((110, 110, 110), (0, 0, 0))


@pytest.mark.parametrize(
    "data",
    [
        TOML.encode(),
        TOML.replace("\n", "\r\n").encode("utf-8-sig"),
        TOML.encode("utf-16"),
        TOML.replace(" ", "\xa0").encode(),
        f"# thème\n{TOML}".encode("cp1252"),
        b'{"Foreground": "#000000", "background": "#ffffff", "red": "#aa0000"}',
    ],
)
def test_a_theme_file_however_it_was_saved(tmp_path, data):
    (path := tmp_path / "mine.toml").write_bytes(data)
    theme = find_theme(path)
    assert (theme.background, theme.rgb("red")) == ((255, 255, 255), (170, 0, 0))
    assert theme.rgb("blue") == THEMES["light"].rgb("blue")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no colours"),
        ('red = "#ff0000"', "needs a foreground"),
        (TOML + "blue = [0, 0, 255]", r"blue is \[0, 0, 255\]"),
        (TOML + "blue =", "line 4|end of document"),
        (TOML + 'bleu = "#000000"', "unknown key 'bleu'"),
        (TOML + "blue = 7", "blue is 7"),
        ("#" * 1_000_001, "larger than"),
    ],
    ids=range(7),
)
def test_a_bad_theme_file_names_the_cause(tmp_path, text, cause):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(ExportError, match=cause):
        find_theme(path)


@pytest.mark.parametrize(
    ("name", "nearest"), [("drakula", "dracula"), ("Catpuccin Moca", "catppuccin-mocha")]
)
def test_an_unknown_theme_gets_the_nearest(name, nearest):
    with pytest.raises(OptionError, match=f"the nearest is '{nearest}'"):
        find_theme(name)


@pytest.mark.parametrize(
    ("name", "background", "red"),
    [
        ("Catppuccin Mocha", "#1e1e2e", "#f38ba8"),
        ("CATPPUCCIN_FRAPPÉ", "#303446", "#e78284"),
        ("tokyonight-storm", "#24283b", "#f7768e"),
        ("Rosé Pine Dawn", "#faf4ed", "#b4637a"),
        ("GitHub Dark", "#0d1117", "#ff7b72"),
        ("GruvboxDark", "#282828", "#cc241d"),
        ("Solarized Dark - Patched", "#001e27", "#d11c24"),
        ("Builtin Solarized Dark", "#002b36", "#dc322f"),
        ("vhs", "#171717", "#d74e6f"),
    ],
)
def test_a_name_matches_in_any_case_and_punctuation(name, background, red):
    theme = find_theme(name)
    assert (to_hex(theme.background), to_hex(theme.rgb("red"))) == (background, red)


def test_every_built_in_theme_is_whole():
    assert {len(theme.palette) for theme in THEMES.values()} == {16}
    assert all(theme.foreground != theme.background for theme in THEMES.values())


@pytest.mark.parametrize("name", ["Dark+", "Dracula+"])
def test_a_plus_makes_another_name(name):
    with pytest.raises(OptionError, match="unknown theme"):
        find_theme(name)


def test_catppuccin_has_a_dark_black_and_a_light_white_in_every_flavour():
    latte, mocha = THEMES["catppuccin-latte"], THEMES["catppuccin-mocha"]
    names = "black", "bright_black", "white", "bright_white"
    assert [to_hex(latte.rgb(n)) for n in names] == ["#5c5f77", "#6c6f85", "#acb0be", "#bcc0cc"]
    assert [to_hex(mocha.rgb(n)) for n in names] == ["#45475a", "#585b70", "#a6adc8", "#bac2de"]
    assert list(map(to_hex, mocha.cursor_colours())) == ["#11111b", "#f5e0dc"]


@pytest.mark.parametrize(
    ("cursor", "ink"), [(None, (0, 0, 0)), ((255, 255, 0), (0, 0, 0)), ((0, 0, 160), (250,) * 3)]
)
def test_the_character_under_a_cursor_can_be_read(cursor, ink):
    theme = Theme((250,) * 3, (0, 0, 0), THEMES["dark"].palette, cursor=cursor)
    assert theme.cursor_colours() == (ink, cursor or theme.foreground)


@pytest.mark.parametrize(
    "text", ["#f80", "0xFF8800", "#ffff88880000", "rgb:f/88/0000", "255,136,0", "rgb(255, 136, 0)"]
)
def test_a_colour_as_terminals_write_it(text):
    assert parse_colour(text) == (255, 136, 0)


@pytest.mark.parametrize("text", ["#ff88", "rgb:ff/88", "256,0,0", "#ff880080"])
def test_what_is_no_opaque_colour_is_refused(text):
    with pytest.raises(ValueError):  # noqa: PT011
        parse_colour(text)
