"""`play`, on real pseudo-terminals and off them."""

import io
import os
import signal
import subprocess

import pytest
from pseudo_terminal import PseudoTerminal, as_a_job, python
from rich.console import Console

from tictactoe_cli import Frame, play
from tictactoe_cli.errors import FrameError, OptionError
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.sinks.terminal.capabilities import locale_language
from tictactoe_cli.sinks.terminal.playhead import Playhead
from tictactoe_cli.sinks.terminal.screen import LiveScreen

PRELUDE = """
import itertools, sys
from tictactoe_cli import Frame, play
def frame(text, ms=0, size=(20, 3)):
    return Frame.from_ansi(text, size, ms)
"""
ENDLESS = PRELUDE + "play(frame(f'tick {n}', 20) for n in itertools.count())"
ONE_LONG_FRAME = PRELUDE + "play([frame('still', 600_000)])"


def numbered(*durations):
    return [Frame.from_ansi(str(n), (2, 1), ms) for n, ms in enumerate(durations)]


def test_only_changed_cells_are_written_and_the_last_frame_stays():
    program = PRELUDE + "play([frame('steady\\nfirst', 400), frame('steady\\nlater', 400)])"
    with PseudoTerminal(*python(program)) as terminal:
        assert terminal.exit_code() == 0
        live, _, afterwards = terminal.output.partition(b"\x1b[?1049l")
        assert live.count(b"steady") == 1
        assert b"later" in live
        assert terminal.screen.updates[0][10] == " " * 30 + "steady".ljust(50)
        assert afterwards == b"steady\r\nlater\r\n"
        assert terminal.leftovers() == []


def test_late_frames_are_dropped_and_a_delay_does_not_add_up():
    playhead = Playhead(numbered(50, 50, 50, 50, 50), start=10)
    playhead.advance(10.049)
    assert playhead.index == 0
    playhead.advance(10.17)
    assert (playhead.frame.text, playhead.deadline) == ("3 ", pytest.approx(10.2))
    playhead.advance(10.251)
    assert (playhead.frame.text, playhead.finished) == ("4 ", True)


def test_frames_that_are_all_late_are_still_seen():
    program = PRELUDE + "play(frame(f'tick {n}', 0) for n in itertools.count())"
    with PseudoTerminal(*python(program)) as terminal:
        terminal.wait_for(
            lambda: len({row for rows in terminal.screen.updates for row in rows}) > 3
        )


@pytest.mark.parametrize(
    ("env", "codes"),
    [
        ({"COLORTERM": "truecolor"}, b"0;1;38;2;255;0;0m"),
        ({}, b"0;1;38;5;196m"),
        ({"TERM": "xterm"}, b"0;1;31m"),
        ({"FORCE_COLOR": ""}, b"0;1;38;5;196m"),
        ({"NO_COLOR": "1", "FORCE_COLOR": "1"}, b"0;1m"),
    ],
)
def test_colours_follow_the_terminal(env, codes):
    program = PRELUDE + "play([frame('\\x1b[1;38;2;255;0;0mred')])"
    with PseudoTerminal(*python(program), env=env) as terminal:
        assert terminal.exit_code() == 0
        assert b"\x1b[" + codes + b"red" in terminal.output


@pytest.mark.parametrize(
    ("colours", "theme", "codes"),
    [
        ("truecolor", "nord", "0;38;2;216;222;233;48;2;46;52;64m"),
        ("256", "nord", ";48;5;237m"),
        ("standard", "light", "0;30;107m"),
    ],
)
def test_a_theme_comes_as_near_as_the_terminal_allows(colours, theme, codes):
    console = Console(file=io.StringIO(), width=4, height=1, color_system=colours, _environ={})
    LiveScreen(console, THEMES[theme]).draw(Frame.from_ansi("ab", (2, 1)))
    assert f"{codes}\x1b[1;1H ab " in console.file.getvalue()


def test_struck_text_is_struck_on_the_screen_and_in_the_scrollback():
    program = PRELUDE + (
        "from tictactoe_cli import Canvas, Style\n"
        "canvas = Canvas((80, 24))\n"
        "canvas.write(0, 0, 'gone', Style(strike=True))\n"
        "play([canvas.frame(0)])"
    )
    with PseudoTerminal(*python(program)) as terminal:
        assert terminal.exit_code() == 0
        assert b"\x1b[0;9mgone" in terminal.output.partition(b"\x1b[?1049l")[0]
        assert [terminal.screen.buffer[0][x].strikethrough for x in (0, 3, 4)] == [1, 1, 0]


def test_a_frame_larger_than_the_terminal_is_cut_without_scrolling():
    program = PRELUDE + "play([frame('abc日\\nefghi\\njklmn', 600_000)])"
    with PseudoTerminal(*python(program), size=(4, 2)) as terminal:
        terminal.wait_for(lambda: terminal.rows == ["abc ", "efgh"])
        terminal.resize(1, 1)
        terminal.wait_for(lambda: terminal.rows == ["a"])
        terminal.resize(22, 3)
        terminal.wait_for(lambda: terminal.rows[2].rstrip() == " jklmn")


def test_characters_that_the_encoding_lacks_get_stand_ins_of_their_width():
    program = PRELUDE + "play([frame('╔═█日!')])"
    with PseudoTerminal(*python(program), env={"PYTHONIOENCODING": "ascii"}) as terminal:
        assert terminal.exit_code() == 0
        assert terminal.screen.updates[0][10].strip() == terminal.rows[0].strip() == "+-#??!"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"])
def test_a_signal_leaves_the_terminal_as_it_was(name):
    with PseudoTerminal(*python(ENDLESS)) as terminal:
        terminal.wait_for("tick")
        assert {"settings", "hidden cursor", "alternate screen"} <= set(terminal.leftovers())
        terminal.process.send_signal(number := getattr(signal, name))
        assert terminal.exit_code() in (128 + number, -number)
        assert terminal.leftovers() == []


def test_an_error_in_the_frames_leaves_the_terminal_as_it_was():
    program = PRELUDE + "play(frame(str(1 / n), 20) for n in (2, 1, 0))"
    with PseudoTerminal(*python(program)) as terminal:
        assert terminal.exit_code() == 1
        assert "ZeroDivisionError" in terminal.text
        assert terminal.leftovers() == []


def test_ctrl_z_gives_the_terminal_back_until_fg():
    with PseudoTerminal(*as_a_job(*python(ONE_LONG_FRAME))) as terminal:
        terminal.wait_for("still")
        terminal.type("\x1a")
        terminal.wait_for("it stopped")
        assert terminal.leftovers() == []
        terminal.type("\n")
        terminal.wait_for("still")
        assert "hidden cursor" in terminal.leftovers()
        terminal.type("\x03")
        terminal.wait_for(lambda: terminal.leftovers() == [])


def test_it_plays_from_any_thread_and_keeps_the_programs_signal_handlers():
    program = PRELUDE + (
        "import signal, threading\n"
        "signal.signal(signal.SIGTERM, print)\n"
        "play([frame('main')])\n"
        "thread = threading.Thread(target=play, args=[[frame('thread')]])\n"
        "thread.start(); thread.join()\n"
        "assert signal.getsignal(signal.SIGTERM) is print\n"
        "assert signal.getsignal(signal.SIGHUP) == signal.SIG_DFL\n"
    )
    with PseudoTerminal(*python(program)) as terminal:
        assert terminal.exit_code() == 0
        assert terminal.text.split() == ["thread"]


def test_a_pipe_gets_the_last_frame_at_once_even_under_force_color():
    program = PRELUDE + "play([frame('first', 600_000), frame('last', 600_000)])"
    env = {**os.environ, "FORCE_COLOR": "1"}
    done = subprocess.run(python(program), env=env, capture_output=True, timeout=60)
    assert done.stdout == b"last\n"


@pytest.mark.parametrize(
    ("frames", "speed", "error"),
    [([], 1, FrameError), (["text"], 1, FrameError), (numbered(50), 0, OptionError)],
)
def test_bad_input_is_refused(frames, speed, error):
    with pytest.raises(error):
        play(frames, console=Console(file=io.StringIO()), speed=speed)


def test_the_fall_runs_through_the_sink():
    program = """
from rich.console import Console
from tic_tac_toe_3x3.logic.models import GameState, Grid
from tictactoe_cli.animations.falling import FallingSymbolsAnimation
from tictactoe_cli.scene.layout import BoardLayout
state, layout = GameState(Grid("X        ")), BoardLayout.for_screen(80, 24)
FallingSymbolsAnimation(state, Console(), layout).run()
"""
    with PseudoTerminal(*python(program)) as terminal:
        assert terminal.exit_code() == 0
        inked = [
            [y for y, row in enumerate(rows) if "█" in row] for rows in terminal.screen.updates
        ]
        tops = [rows[0] for rows in inked if rows]
        assert tops[0] < max(tops)
        assert terminal.text.strip() == ""
        assert terminal.leftovers() == []


@pytest.mark.parametrize(
    ("env", "language"),
    [
        ({"LANG": "uk_UA.UTF-8"}, "uk"),
        ({"LANG": "uk"}, "uk"),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "uk_UA"}, "uk"),
        ({"LANG": "uk_UA.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({}, "en"),
    ],
)
def test_the_language_of_the_locale(monkeypatch, env, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, env.get(name, ""))
    assert locale_language(["en", "uk"]) == language
