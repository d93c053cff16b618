import json
import sys
from pathlib import Path

import pytest
from PIL import Image

from tictactoe_cli import Frame, capture, export, read_cast
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.rows_above import with_prompt


def numbers(count):
    return "".join(f"{n}\r\n" for n in range(count))


@pytest.fixture
def cast(tmp_path):
    def write(*outputs):
        events = [[n, *(["o", o] if isinstance(o, str) else o)] for n, o in enumerate(outputs)]
        lines = map(json.dumps, [{"version": 2, "width": 6, "height": 3}, *events])
        (tmp_path / "a.cast").write_text("\n".join(lines))
        return tmp_path / "a.cast"

    return write


@pytest.mark.parametrize(
    ("outputs", "words"),
    [
        ([numbers(3), "a\r\nb\r\n"], "0 1 2 a b"),
        ([numbers(5), "\x1b[H\x1b[2J", "a\r\nb\r\nc\r\nd"], "a b c d"),
        ([numbers(5), "\x1b[H\x1b[Ja"], "a"),
        ([numbers(5), "\x1b[3J"], "3 4"),
        ([numbers(4), f"\x1b[?1049h\x1b[2J{numbers(9)}", "\x1b[?1049l"], "0 1 2 3"),
        ([numbers(4), "\x1b[?1049h\x1b[Hmenu"], "menu"),
        (["top\x1b[2;3r\x1b[2H" + numbers(4)], "top 3"),
        (["\x1b[3Hbar\x1b[1;2r" + numbers(4)], "0 1 2 3 bar"),
        (["a\r\nb\r\nc", ["r", "4x1"]], "a b c"),
        (["a" + "\n" * 9], "a"),
    ],
)
def test_scrollback_holds_what_left_the_top_since_the_screen_was_cleared(cast, outputs, words):
    (frame,) = read_cast(cast(*outputs), scrollback=True)
    assert frame.text.split() == words.split()
    assert frame.scrolled_off == 0


def test_the_cursor_stays_only_where_it_follows_text(cast):
    assert next(read_cast(cast(numbers(4)), scrollback=True)).cursor is None
    frame = next(read_cast(cast(numbers(4) + "$ "), scrollback=True))
    assert frame.cursor[:2] == (2, 4)
    assert frame.rows[4][2].style.reverse


def test_a_still_that_lost_rows_says_so(cast, tmp_path):
    path = cast("a", numbers(9))
    with pytest.warns(UserWarning, match="lacks 7 rows that scrolled off the top; scrollback=True"):
        export(read_cast(path), tmp_path / "a.txt")
    with pytest.warns(UserWarning, match="lacks 98 rows.*up to 2,000"):
        export(read_cast(cast(numbers(2100)), scrollback=True), tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text().split() == numbers(2100).split()[98:]


def test_a_still_that_lost_none_says_nothing(cast, tmp_path, recwarn):
    export(read_cast(cast("a", numbers(9))), tmp_path / "a.txt", at=0.5)
    export(read_cast(cast(numbers(9), "\x1b[H\x1b[2Ja")), tmp_path / "a.txt")
    export(read_cast(cast(numbers(9), "a")), tmp_path / "a.svg")
    assert not recwarn


@pytest.mark.parametrize("name", ["a.cast", "a.ansi"])
def test_a_thousand_rows_fit_in_a_picture(ttt, cast, name):
    cast(numbers(1200))
    Path("a.ansi").write_text(numbers(1200))
    result = ttt("render", name, "--scrollback", "--crop", "-o", "a.png", "-o", "a.txt")
    assert "Warning" not in result.stderr
    assert Path("a.txt").read_text().split() == numbers(1200).split()
    with Image.open("a.png") as image:
        assert image.height == 1200 * 20 + 20
    refused = ttt("render", name, "--scrollback", "--at=1", "-o", "a.png")
    assert "--at does not apply to --scrollback" in refused.stderr


def test_a_prompt_wraps_above_the_screen_and_stays_text():
    (frame,) = with_prompt([Frame.from_ansi("out", (6, 1))], "ls \x1b[2J")
    assert frame.text == "$ ls [\n2J    \nout   "


def test_a_still_of_a_command(ttt):
    result = ttt("capture", "--prompt", "--scrollback", "--crop", "-o", "a.txt", "seq", "1200")
    assert Path("a.txt").read_text().splitlines() == ["$ seq 1200", *map(str, range(1, 1201))]
    assert "scrolled" not in result.stderr


def test_a_capture_that_lost_rows_says_so(ttt):
    assert "7 rows scrolled away" in ttt("capture", "--svg=a.svg", "seq", "30").stderr
    with pytest.warns(UserWarning, match="lacks 7 rows"):
        ttt("capture", "--png=a.png", "seq", "30")


def test_what_scrolled_away_while_hidden_stays_hidden():
    script = "echo a; read x; echo secret; seq 5; read x; echo b; echo c"
    keys = "Wait+Screen /a/ Hide Enter Wait+Screen /5/ Show Enter"
    (frame,) = capture(["sh", "-c", script], keys=keys, size=(9, 3), scrollback=True)
    assert frame.text.split() == ["4", "5", "b", "c"]


def test_a_prompt_is_no_part_of_the_programs_screen():
    *_, frame = capture(["printf", r"\033[2J\033[Ha b"], size=(40, 1), prompt=True)
    assert [*map(str.rstrip, frame.text.split("\n"))] == [r"$ printf '\033[2J\033[Ha b'", "a b"]
    assert frame.cursor[:2] == (3, 1)


def test_a_capture_cuts_its_pauses():
    code = "import time\nfor s in 9, 0.5, 20: print(s, flush=True); time.sleep(s)"
    frames = capture([sys.executable, "-c", code], real_time=False, idle=1)
    assert [frame.duration_ms for frame in frames] == [1000, 500, 3000]
    with pytest.raises(OptionError, match="idle"):
        capture(["true"], idle=0)
