"""Left and right margins and tmux's titles. xterm.js has neither, so xterm and tmux judge."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.programs.driver.query_replies import answer_to

FILLED = "abcdef\r\nghijkl\r\nmnopqr\x1b[?69h\x1b[3;5s"
TITLES = ["a\x1bkvim x\x1b\\b", "a\x1bk\x1b\\b", "a\x1bkx\r\ny\az\x1b\\b", "a\x1bkx\x1b[mb"]


def screen_after(output, size=(6, 3)):
    screen = Screen(*size)
    Emulator(screen).write(output)
    return screen


def lines_of(screen):
    return ["".join(cell.char for cell in row) for row in screen.view().rows]


@pytest.mark.parametrize(
    ("output", "lines"),
    [
        ("\x1b[S", "abijkf ghopql mn...r"),
        ("\x1b[2T", "ab...f gh...l mncder"),
        ("\x1b[2;4H\x1b[L1", "abcdef gh1..l mnijkr"),
        ("\x1b[2;1H\x1b[M", "abcdef ghijkl mnopqr"),
        ("\x1b[1;3H\x1b[@", "ab.cdf ghijkl mnopqr"),
        ("\x1b[1;3H\x1b[P", "abde.f ghijkl mnopqr"),
        ("\x1b[3;4H1234", "abijkf gho12l mn34.r"),
        ("\x1b[1;4H12\b3\r4", "ab432f ghijkl mnopqr"),
        ("\x1b[1;4H12\x1b7\x1b[3H\x1b83", "abc12f gh3jkl mnopqr"),
        ("\x1b[1;6H12", "abcde1 gh2jkl mnopqr"),
        ("\x1b[3;6H\n1", "abcdef ghijkl mnopq1"),
        ("\x1b[?6h\x1b[2;2H1\x1b[1;9H2", "abcd2f ghi1kl mnopqr"),
        ("\x1b[?69l\x1b[S", "ghijkl mnopqr ......"),
        ("\x1b[s\x1b[S", "ghijkl mnopqr ......"),
        ("\x1b[!p\x1b[S", "ghijkl mnopqr ......"),
    ],
)
def test_only_what_is_between_the_side_margins_moves(output, lines):
    shown = lines_of(screen_after(FILLED + output))
    assert " ".join(line.replace(" ", ".") for line in shown) == lines


def test_a_full_row_goes_on_when_the_screen_gets_wider():
    screen = screen_after("abc", (3, 1))
    screen.resize(5, 1)
    Emulator(screen).write("de")
    assert lines_of(screen) == ["abcde"]


def test_a_wide_character_across_a_margin_is_not_left_in_halves():
    screen = screen_after("abcdef\r\n漢字漢\x1b[?69h\x1b[2;5s\x1b[S")
    assert lines_of(screen) == ["a 字 f", "      ", "      "]
    assert screen.scrolled_off == 0


@pytest.mark.parametrize("output", TITLES)
def test_a_title_for_tmux_is_not_printed(output):
    screen = Screen(4, 1)
    emulator = Emulator(screen)
    for char in output:
        emulator.write(char)
    assert lines_of(screen) == lines_of(screen_after(output, (4, 1))) == ["ab  "]


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("tmux"), reason="tmux is not installed")
@pytest.mark.parametrize("output", TITLES)
def test_tmux_does_not_print_those_titles_either(output, tmp_path):
    (tmp_path / "output").write_text(output + "\x1b[5n")
    script = "stty raw -echo; cat output; head -c4 >/dev/null; tmux capture-pane -p >shown"
    tmux = ["tmux", "-S", "socket", "-f", "/dev/null"]
    session = ["new", "-d", f"{script}; tmux wait -S done", ";", "wait", "done"]
    subprocess.run([*tmux, *session], cwd=tmp_path, timeout=30, check=False)
    assert (tmp_path / "shown").read_text().strip() == "ab"


# Where xterm.js differs from xterm we follow xterm.js, so that is kept out: erasing, a tab or a
# change of margins while a wrap is pending, saving the cursor, and scrolling down by 0.
def control(rng):
    def n():
        return rng.choice(["", 0, 1, 2, 3, 4, 5, 7, 9, 30])

    no_pending_wrap = "\x1b[D"
    return rng.choice(
        [
            rng.choice(["a", "bc", "def", "0123456789", "The quick brown fox"]),
            rng.choice(["x", "yz", "UVW"]),
            rng.choice(["\r", "\n", "\b", "\x1bD", "\x1bE", "\x1bM"]),
            f"\x1b[{n()}{rng.choice('ABCDEFG`de')}",
            f"{no_pending_wrap}\x1b[{n() or ''}{rng.choice('@LMPSTXIZ')}",
            f"{no_pending_wrap}\x1b[{rng.randrange(3)}K",
            f"\x1b[{n()};{n()}{rng.choice('HHr')}",
            f"{no_pending_wrap}\x1b[?69h\x1b[{n()};{n()}s",
            f"{no_pending_wrap}\x1b[{rng.choice(['4', '?6', '?7', '?69'])}{rng.choice('hl')}",
        ]
    )


def shown_by_xterm(outputs, folder):
    inside = Path(__file__).parents[2] / "xterm" / "inside_xterm.py"
    (folder / "outputs").write_text(json.dumps(outputs))
    xterm = ["xterm", "-geometry", "12x5", "-xrm", "*allowWindowOps: true"]
    command = ["xvfb-run", "-a", *xterm, "-e", sys.executable, inside, "outputs", "screens"]
    subprocess.run(command, cwd=folder, timeout=120, check=True)
    return json.loads((folder / "screens").read_text())


@pytest.mark.exhaustive
@pytest.mark.skipif(
    not (shutil.which("xterm") and shutil.which("xvfb-run")), reason="needs xterm and xvfb-run"
)
def test_random_controls_between_margins_beside_xterm(tmp_path):
    start = "".join(map(chr, range(48, 108))) + "\x1b[?69h\x1b[3;9s\x1b[2;5H"
    sessions = [
        [control(rng) for _ in range(1 + seed % 25)]
        for seed, rng in enumerate(map(random.Random, range(2000)))
    ]
    outputs = [start + "".join(session) for session in sorted(sessions, key=len)]
    for output, theirs in zip(outputs, shown_by_xterm(outputs, tmp_path), strict=True):
        screen = screen_after(output, (12, 5))
        ours = [lines_of(screen), answer_to("\x1b[6n", screen, THEMES["dark"])]
        assert ours == theirs, repr(output.removeprefix(start))
