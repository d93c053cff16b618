"""Files of several themes, and the theme of a tape."""

import json

import pytest

from tictactoe_cli.errors import ExportError, OptionError
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.picture.theme_lookup import find_theme, find_themes, tape_theme

NAMES = ["Sea Glass", "seaglass", "Dark+", "Nord"]
SCHEMES = [
    {"name": name, "foreground": "#ffffff", "background": f"#00000{number}"}
    for number, name in enumerate(NAMES)
] + [{"name": "Broken", "foreground": "#ffffff", "background": "#12"}]


@pytest.fixture(params=[SCHEMES, {"profiles": {}, "schemes": SCHEMES}], ids=["vhs", "windows"])
def path(request, tmp_path):
    (path := tmp_path / "themes.json").write_text(json.dumps(request.param))
    return path


@pytest.mark.parametrize(
    ("name", "number"), [("Sea Glass", 0), ("seaglass", 1), ("DARK +", 2), ("nord", 3)]
)
def test_a_tapes_name_picks_from_a_catalogue_before_the_built_in_themes(path, name, number):
    theme = tape_theme(name, find_themes(path))
    assert (theme.background, theme.file) == ((0, 0, number), path)
    assert find_theme(f"{path}:{name}") == tape_theme(f"{path}:{name}") == theme


def test_a_tape_that_names_nothing_in_the_catalogue_keeps_its_theme(path):
    catalogue = find_themes(path)
    assert tape_theme("", catalogue) == THEMES["vhs"]
    assert tape_theme("dark", catalogue) == THEMES["dark"]
    assert tape_theme({"cursor": "#f00"}, catalogue).cursor == (255, 0, 0)


@pytest.mark.parametrize("name", ["Dark+", "Hopscotch.256", "iTerm2 Solarized Light"])
def test_an_unknown_theme_of_a_tape_says_how_to_give_it(name):
    with pytest.raises(OptionError, match=r"not built in.*themes\.json.*JSON"):
        tape_theme(name)


def test_an_unknown_name_gets_the_nearest_of_the_catalogue(path):
    with pytest.raises(OptionError, match=r"nor in .*themes\.json.*'Broken'"):
        tape_theme("Brokn", find_themes(path))
    with pytest.raises(OptionError, match="has no theme 'Nort'; the nearest is 'Nord'"):
        find_theme(f"{path}:Nort")


def test_a_catalogue_without_a_tape_asks_for_a_name(path):
    with pytest.raises(OptionError, match=r"has 5 themes.*themes\.json:Sea Glass"):
        find_theme(path)


def test_a_broken_theme_is_an_error_only_when_it_is_picked(path):
    with pytest.raises(ExportError, match="background is '#12'"):
        tape_theme("Broken", find_themes(path))
