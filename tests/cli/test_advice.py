"""What a user is told after a likely mistake, and what the manual says that they will see."""

import re
from pathlib import Path

import pytest

from tictactoe_cli import Frame, Terminal, capture, export, show
from tictactoe_cli.animations.endings.registry import BUILT_IN
from tictactoe_cli.errors import OptionError

ROOT = Path(__file__).parents[2]
WIN = "A1 B1 A2 B2 A3"


@pytest.mark.parametrize("name", ["out/%04d.png", "f-%d.svg", "%3d_a.txt"])
def test_a_name_for_many_files_is_refused(ttt, name):
    result = ttt("render", "--moves", "B2", "-o", name)
    assert (result.exit_code, "an output is one file" in result.stderr) == (2, True)
    with pytest.raises(OptionError, match="use at="):
        export(show("B2"), name)
    assert not list(Path().iterdir())


@pytest.mark.parametrize("name", ["100%done.txt", "my%20demo.txt"])
def test_another_percent_sign_is_part_of_the_name(ttt, name):
    ttt("render", "--moves", "B2", "-o", name)
    assert Path(name).exists()


def test_numbers_are_told_the_flag_that_counts_as_play_does(ttt):
    message = ttt("render", "--moves", "1 4 2 5 3", "-o", "a.txt").stderr
    (flag,) = re.findall(r"(--base \d), which counts as `ttt play` does", message)
    assert "X wins" in ttt("render", "--moves", "1 4 2 5 3", *flag.split(), "-o", "a.txt").stderr
    assert "ttt play" not in ttt("render", "--moves", "1,1 2,2", "-o", "a.txt").stderr


@pytest.mark.parametrize("flag", ["--clip=fall..", "--clip=..fall", "--at=fall", "--at=after fall"])
def test_a_marker_that_is_nearly_right_is_named(ttt, flag):
    result = ttt("render", "--moves", WIN, "--size", "20x10", flag, "-o", "a.txt,a.cast")
    assert result.stderr.endswith("Did you mean 'falling'?\n")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ("render --golden", "--frames FILE, and add --verify"),
        ("capture --golden", "--frames FILE, and add --verify"),
        ("check --golden", "It is an option of `ttt tape`.\n"),
        ("replay --join", "It is an option of `ttt render`.\n"),
        ("render --hol", "--hold"),
    ],
)
def test_a_flag_of_another_command_is_not_taken_for_a_typing_mistake(ttt, arguments, advice):
    result = ttt(*arguments.split())
    assert (result.exit_code, advice in result.stderr) == (2, True)


@pytest.mark.parametrize("size", ["60x20", 60])
@pytest.mark.parametrize(
    "call",
    [
        lambda size: show("B2", size=size),
        lambda size: capture(["true"], size=size),
        lambda size: Frame.from_ansi("a", size),
        Terminal,
    ],
)
def test_a_size_that_is_no_pair_is_told_to_be_a_tuple(call, size):
    with pytest.raises(OptionError, match=r"a tuple of columns and rows, such as \(80, 24\)"):
        call(size)


@pytest.mark.exhaustive
def test_the_manual_names_the_endings_that_have_a_fade():
    (names,) = re.findall(r"Only (.*) keep `fade`", (ROOT / "docs/render.md").read_text("utf-8"))
    shows = {name: show(WIN, ending=name, size=(20, 10)) for name in BUILT_IN}
    fading = {name for name, frames in shows.items() if any(f.marker == "fade" for f in frames)}
    assert fading == {"fall", *re.findall(r"`(\w+)`", names)}


def test_the_manual_shows_what_check_prints(ttt):
    page = (ROOT / "docs/many-games.md").read_text("utf-8")
    flags, shown = re.findall(r"(?s)```sh\nttt check \S+ (.*?)\n```\s+```text\n(.*?)\.\.\.", page)[
        0
    ]
    assert ttt("check", ROOT / "examples/agents.jsonl", *flags.split()).stdout.startswith(shown)
