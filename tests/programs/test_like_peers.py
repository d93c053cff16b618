"""What the suites of tui-test and fzf check, in the terms of `drive`: no helper, and no sleep.

The first five follow tui-test's tests of keys, sizes, colours and long output. The others follow
fzf's tests of its query, selection, scrolling, preview and mouse.
"""

import re
import shutil

import pytest

from tictactoe_cli import drive

BASH = ["bash", "--noprofile", "--norc"]
SHELL_ENV = {"PS1": "$ ", "HISTFILE": "/dev/null", "INPUTRC": "/dev/null"}
FZF_ENV = {"FZF_DEFAULT_COMMAND": "seq 200", "FZF_DEFAULT_OPTS": None, "SHELL": "sh"}

needs_fzf = pytest.mark.skipif(not shutil.which("fzf"), reason="fzf is not installed")


def test_arrows_move_the_cursor_within_the_line():
    with drive(BASH, env=SHELL_ENV) as app:
        app.type("pot")
        app.press("Left 3")
        app.type("tea")
        word = app.wait_for("teapot")
        assert app.screen.cursor.x == word.x + 3
        app.press("Right 3")
        app.type("s")
        app.wait_for("teapots")
        assert app.screen.cursor.x == word.x + 7


def test_history_brings_a_line_back_and_takes_it_away():
    with drive(BASH, env=SHELL_ENV) as app:
        app.type(r"printf '\033[H\033[J' # wipe")
        app.wait_for("wipe")
        app.press("Enter")
        app.wait_gone("wipe")
        app.press("Up")
        assert app.wait_for("wipe", new=True).y == 0
        app.press("Down")
        app.wait_gone("wipe")
        assert app.screen.lines[0] == "$"


def test_a_smaller_terminal_keeps_the_line_that_is_being_typed():
    with drive(BASH, env=SHELL_ENV) as app:
        app.type("stty ")
        app.resize((30, 6))
        app.type("size\n")
        app.wait_for("6 30")
        assert app.screen.size == (30, 6)
        assert app.screen.lines[:3] == ["$ stty size", "6 30", "$"]


def test_text_has_the_colours_that_were_printed():
    with drive(BASH, env=SHELL_ENV) as app:
        app.type(r"printf '\033[31;42m%s%s\033[m\n' ma ple" + "\n")
        style = app.wait_for("maple").style
        assert (style.fg, style.bg) == ("red", "green")
        assert app.screen.find("printf").style.fg is None


def test_output_that_has_scrolled_away_can_be_searched():
    with drive(BASH, env=SHELL_ENV, size=(40, 8)) as app:
        app.type("seq -f 'row %g.' 60\n")
        assert app.wait_for("$ ", new=True).y == 7
        assert "row 1." not in app.screen
        assert re.findall(r"row (\d+)\.", app.output) == [str(n) for n in range(1, 61)]


@needs_fzf
def test_the_query_is_edited_with_the_keys_of_emacs():
    with drive(["fzf", "--query", "red green blue"], env=FZF_ENV, check=False) as app:
        for keys, query in [
            (["Ctrl+A", "["], "[red green blue"),
            (["Alt+f", "]"], "[red] green blue"),
            (["Ctrl+E", "Ctrl+W", "x"], "[red] green x"),
            (["Alt+b 2", "Ctrl+Y"], "[red] bluegreen x"),
            (["Alt+d", "Ctrl+H"], "[red] blu x"),
        ]:
            app.press(*keys)
            app.wait_until(lambda screen, query=query: screen.lines[-1] == f"> {query}")


@needs_fzf
def test_lines_are_printed_in_the_order_in_which_they_were_selected():
    with drive(["fzf", "--multi"], env=FZF_ENV) as app:
        app.wait_for("200/200")
        app.press("Up 4", "Tab", "Down 2", "Shift+Tab", "Up 5", "Tab")
        app.wait_for("200/200 (3)")
        app.press("Enter")
        assert app.wait() == 0
        assert app.output.split() == ["5", "2", "8"]


@needs_fzf
def test_scrolling_stops_at_the_last_line():
    with drive(["fzf", "--reverse"], env=FZF_ENV) as app:
        assert app.wait_for("200/200").y == 1
        app.press("Down 220")
        assert app.wait_for(re.compile(r"^[>▌] 200\b", re.MULTILINE)).y == 23
        app.press("Enter")
        assert (app.wait(), app.output.strip()) == (0, "200")


@needs_fzf
def test_the_preview_follows_the_cursor_and_can_be_put_away():
    command = ["fzf", "--preview", "n={}; echo square $((n * n)).", "--bind", "?:toggle-preview"]
    with drive(command, env=FZF_ENV, check=False) as app:
        app.wait_for("square 1.")
        app.press("Up 11")
        app.wait_for("square 144.")
        assert "square 144." in app.screen.region(40, 0, 40, 24)
        app.type("?")
        app.wait_gone("square")
        app.type("?")
        assert app.wait_for(re.compile(r"square (\d+)"), new=True)[1] == "144"


@needs_fzf
def test_a_double_click_accepts_a_line():
    with drive(["fzf"], env=FZF_ENV) as app:
        app.click(app.wait_for(re.compile(r"\b17\b")), count=2)
        assert (app.wait(), app.output.strip()) == (0, "17")
