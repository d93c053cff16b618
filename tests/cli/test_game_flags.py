"""A show option is a field, a flag and a keyword of `show`, and then works everywhere."""

import inspect

import click
import pytest
from click.testing import CliRunner

from tictactoe_cli import render_batch, show
from tictactoe_cli.animations.options import SHOW_KEYWORDS, ShowOptions
from tictactoe_cli.cli.flags.games import SHOW
from tictactoe_cli.cli.flags.groups import option_group
from tictactoe_cli.errors import OptionError


def given(*arguments):
    command = click.command(option_group("options", dict, SHOW)(lambda options: options))
    return CliRunner().invoke(command, arguments, standalone_mode=False).return_value


def test_each_field_has_its_flag_and_its_keyword():
    assert tuple(SHOW) == SHOW_KEYWORDS
    keywords = inspect.signature(show).parameters
    assert {name: keywords[name].default for name in SHOW} == vars(ShowOptions())


def test_only_the_flags_that_are_given_arrive():
    assert given() == {}
    assert given("--size=80x30", "--calm") == {"size": (80, 30), "calm": True}
    options = ShowOptions(**given("--overlay=values,numbers", "--overlay=threats"))
    assert options.overlay == ("numbers", "threats", "values")


def test_a_batch_takes_any_show_option_beside_those_of_export(tmp_path):
    render_batch(["B2"], tmp_path, "txt", lang="uk", overlay="values", storyboard=True, speed=2)
    (still,) = tmp_path.glob("*.txt")
    assert still.read_text("utf-8").count("нічия") == 4
    with pytest.raises(OptionError, match=r"'overlays'.* overlay,.* theme,"):
        render_batch(["B2"], tmp_path, overlays="values")
