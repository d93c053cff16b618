import pytest

from tictactoe_cli import Style
from tictactoe_cli.errors import ExportError, OptionError
from tictactoe_cli.picture.theme import THEMES, find_theme, to_hex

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
        ("", "needs a foreground"),
        (TOML + "blue =", "line 4|end of document"),
        (TOML + 'bleu = "#000000"', "unknown key 'bleu'"),
        (TOML + "blue = 7", "blue is 7"),
        ("#" * 1_000_001, "larger than"),
    ],
    ids=range(5),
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
