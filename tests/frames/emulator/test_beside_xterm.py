"""Our terminal shows what xterm.js shows. `make test-exhaustive` installs it."""

import json
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tictactoe_cli import Frame
from tictactoe_cli.frames.changes import blank_rows
from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.frames.style import COLOUR_NUMBERS
from tictactoe_cli.sinks.escapes import repaint

XTERM = Path(__file__).parents[2] / "xterm"
pytestmark = [
    pytest.mark.exhaustive,
    pytest.mark.skipif(
        not (shutil.which("node") and (XTERM / "node_modules").is_dir()),
        reason="xterm.js is not installed",
    ),
]
# xterm.js gives one column to an emoji that a selector makes wide, and to a trigram.
DISPUTED = re.compile("[\u2630-\u2637]|.\ufe0f")
STYLES = [0, 1, 2, 3, 4, 7, 8, 9, 22, 24, 27, 28, 29, 31, 42, 49, 95, 104]
LINES = [4, 21, 24, 53, 55, 59, "58:5:1", "58;5;200", "58:2::7:8:9", "58;2;9;8;7"]
LINES += [f"4:{number}" for number in range(7)]


def theirs(sessions):
    command = ["node", XTERM / "screens.cjs"]
    done = subprocess.run(command, input=json.dumps(sessions).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    return json.loads(done.stdout)


def ours(session):
    screen = Screen(*session["size"])
    emulator = Emulator(screen)
    for step in session["steps"]:
        if isinstance(step, str):
            emulator.write(step)
        elif step:
            screen.resize(*step)
        else:
            has_above = session.get("whole") and not screen.is_alternate
            above = [row for row, _ in screen.scrollback] if has_above else []
            yield fields_of([*above, *screen.view().rows])


def fields_of(rows):
    return [
        [[char, *(COLOUR_NUMBERS.get(field, field) for field in style)] for char, style in row]
        for row in rows
    ]


def assert_alike(sessions):
    for session, wanted in zip(sessions, theirs(sessions), strict=True):
        for moment, (our, their) in enumerate(zip(ours(session), wanted, strict=True)):
            for y, (our_row, their_row) in enumerate(zip(our, their, strict=True)):
                assert our_row == their_row, f"moment {moment}, row {y}: {session['name']!r}"


def session_of(cast):
    text = cast.read_text("utf-8")
    if cast.suffix == ".json":
        header = json.loads(text)
        events = [(time, "o", data) for time, data in header["stdout"]]
    else:
        header, *events = (json.loads(line) for line in text.split("\n") if line[:1] in ("{", "["))
    looks = {round(len(events) * n / 10) for n in range(1, 11)}
    steps = []
    for number, (_, code, data) in enumerate(events, 1):
        if code == "o":
            steps.append(DISPUTED.sub("?", data))
        elif code == "r":
            steps.append([*map(int, data.split("x"))])
        steps += [None] * (number in looks)
    term = header.get("term") or {"cols": header["width"], "rows": header["height"]}
    return {"name": cast.name, "size": [term["cols"], term["rows"]], "steps": steps}


def test_real_recordings(corpus):
    casts = [path for path in (corpus / "casts").iterdir() if path.suffix in (".cast", ".json")]
    assert len(casts) >= 14
    assert_alike([session_of(cast) for cast in casts])


def test_the_lines_that_we_write_are_read_as_we_mean_them():
    codes = [f"{first};{second}" for first in LINES for second in LINES]
    frame = Frame.from_ansi("".join(f"\x1b[0;{code}mx" for code in codes), (len(codes), 1))
    output = repaint(blank_rows(frame.size), frame.rows)
    assert theirs([{"size": frame.size, "steps": [output, None]}]) == [[fields_of(frame.rows)]]


# Three faults of xterm.js are kept out. SD leaves out the background, origin mode adds the margin
# to relative moves too, and a wide character may be halved by an insertion. So is what it does
# unlike xterm: its alternate screen has its own margins, and a saved cursor forgets a pending wrap.
def control(rng):
    def n():
        return rng.choice(["", 0, 1, 2, 3, 5, 9, 30])

    return rng.choice(
        [
            rng.choice(["a", "bc", "lqk", "hello wo", "0123456789abcdef", "é", "e\u0301"]),
            rng.choice(["x", "yz", "The quick brown"]),
            rng.choice("\r\n\n\b\t\v\x07\x0e\x0f"),
            f"\x1b[{n()}{rng.choice('@ABCDEFGILMPSXZ`ade')}",
            f"\x1b[{n()};{n()}{rng.choice('HHfr')}",
            f"\x1b[{rng.choice(['', 0, 1, 2])}{rng.choice('JKK')}",
            f"\x1b[49m\x1b[{n()}T",
            f"r\x1b[{n()}b",
            f"\x1b[{rng.choice(STYLES)}m",
            f"\x1b[{rng.choice(LINES)};{rng.choice(LINES)}m",
            f"\x1b[{rng.choice(['38;5;99', '48;2;1;2;3', '38:2::4:5:6'])}m",
            "\x1b"
            + rng.choice(["D", "E", "M", "H", "[g", "[3g", "(0", "(B", ")0", "=", "[>c", "[!p"]),
            f"\x1b[{rng.choice(['4', '?7', '?25', '?2026'])}{rng.choice('hl')}",
            f"\x1b[?6h\x1b[{n()};{n()}Hor\nigin\x1b[?6l",
            f"\x1b(B\x0f\x1b[C\x1b7\x1b[1;{n()}H\x1b[35msaved\x1b8",
            f"\x1b[r\x1b[C\x1b(B\x0f\x1b[?1049h\x1b[{n()}Balt\x1b[?1049l",
            rng.choice(["\x1b]0;title\x07", "\x1bP+q54\x1b\\", "\x1b_Gi=1\x1b\\", "\x1b[1\n;2H"]),
        ]
    )


def wide_control(rng):
    return rng.choice(
        [
            *("漢", "字字", "🚀", "a", "bcd", "\r", "\n", "\b", "\x1b[44m", "\x1b[m"),
            f"\x1b[{rng.randint(1, 5)};{rng.randint(1, 12)}H",
            f"\x1b[{rng.randint(0, 2)}{rng.choice('KJXCD')}",
        ]
    )


@pytest.mark.parametrize("make", [control, wide_control])
def test_random_controls(make):
    sessions = []
    for seed in range(400):
        rng = random.Random(seed)
        written = [make(rng) for _ in range(60)]
        steps = [step for at in range(0, 60, 10) for step in (*written[at : at + 10], None)]
        size = [rng.randint(2, 20), rng.randint(1, 7)]
        sessions.append({"name": (size, written), "size": size, "steps": steps})
    assert_alike(sessions)


def line(rng):
    words = [
        "a",
        "to be",
        "0123456789",
        "e\u0301",
        "漢",
        "字字字",
        "🚀",
        "x   y",
        "\x1b[31mred\x1b[m",
    ]
    return "".join(rng.choices(words, k=rng.choice([0, 1, 2, 4, 12])))


# Kept out is where xterm.js loses text: a cursor's line that does not fit, and text beneath the
# cursor. The `$` after each resize shows where the cursor is.
def test_random_resizes():
    sessions = []
    for seed in range(500):
        rng = random.Random(seed)
        size, *sizes = ([rng.randint(3, 30), rng.randint(1, 12)] for _ in range(9))
        steps = []
        for before, after in zip([size, *sizes], sizes, strict=False):
            after[0] = rng.choice([after[0], after[0], before[0]])
            steps += ["\x1b[H\x1b[2J\x1b[3J"] * (rng.random() < 0.15)
            steps += [f"\r\n{line(rng)}" for _ in range(rng.choice([0, 1, 2, 6]))]
            steps += [rng.choice(["\r\n", "\r\n>"]), after, None, "$", None]
        sessions.append({"name": (size, steps), "size": size, "steps": steps, "whole": True})
    assert_alike(sessions)


@pytest.mark.parametrize("mode", [2004, 1049], ids=["a line editor", "the alternate screen"])
def test_a_resize_under_a_program_that_will_draw_again(mode):
    sessions = []
    for seed in range(300):
        rng = random.Random(seed)
        size, after = ([rng.randint(3, 30), rng.randint(1, 12)] for _ in range(2))
        steps = [f"{line(rng)}\r\n" for _ in range(rng.randint(0, 9))]
        steps += [f"\x1b[?{mode}h", "typed " * rng.randint(0, 9) + ">", after, None]
        steps += [f"\x1b[?{mode}l", None]
        sessions.append({"name": (size, steps), "size": size, "steps": steps, "whole": True})
    assert_alike(sessions)
