"""Keys and captions beneath a program's screen."""

import re
import sys
from itertools import groupby
from pathlib import Path

import pytest

from tictactoe_cli import export, read_frames, run_tape
from tictactoe_cli.errors import TttError

SIZE = (40, 6)
RAW = """
    import os, sys, tty
    tty.setraw(0)
    print("ready: ", end="", flush=True)
    typed = ""
    while (key := os.read(0, 16).decode()) != "\\r":
        typed += key
        print({}, end="", flush=True)
"""
MENU = RAW.format('f"\\x1b[2J\\x1b[{len(typed) % 4 + 2}H> item"')


def strips(frames):
    """The labels of the keycaps, each time that they change."""
    rows = (frame.text.split("\n")[-2] for frame in frames)
    return [labels for labels, _ in groupby(re.findall("│ (.*?) *│", row) for row in rows)]


def keys_of(python, code, keys):
    return strips(python(code, keys, size=SIZE, show_keys=True))


def test_text_grows_as_it_is_typed_and_the_keys_then_fade(python):
    shown = keys_of(python, "input('name? ')", 'Sleep 1 Type "Ада" Enter')
    assert shown == [[], ["А"], ["Ад"], ["Ада"], ["Ада", "Enter"], []]


def test_keys_are_named_and_counted_and_the_oldest_make_room(python):
    keys = 'Sleep 1 Down 3 Type "jj" Ctrl+R Space Shift+Tab Alt+Left F5 Enter'
    shown = keys_of(python, MENU, keys)
    assert shown[7] == ["↓ ×3", "j ×2", "Ctrl+R", "Space"]
    assert shown[-2] == ["Shift+Tab", "Alt+←", "F5", "Enter"]


def test_the_screen_the_markers_and_the_time_stay_as_they_are(python):
    keys = 'Type "a b" Marker "typed" Sleep 3 Enter'
    plain = list(python("input()", keys, size=SIZE))
    framed = list(python("input()", f'Caption "Hi" {keys}', size=SIZE, show_keys=True))

    def timeline(frames):
        return [frame.rows[:6] for frame in frames for _ in range(frame.duration_ms // 10)]

    assert timeline(framed) == timeline(plain)
    assert [frame.marker for frame in framed if frame.marker] == ["typed"]
    assert {frame.size for frame in framed} == {(40, 11)}


@pytest.mark.parametrize(
    "code",
    [
        "import getpass; getpass.getpass()",
        RAW.format('""'),
        RAW.format('"*"'),
        RAW.format('f"\\x1b[H\\x1b[K{chr(0x2022) * len(typed)}\\x1b[3Hlength {len(typed)}"'),
        RAW.format('"\\r" + "*" * (len(typed) - 1) + key'),
    ],
    ids=["getpass", "silent", "stars", "stars and a counter", "the last letter"],
)
@pytest.mark.parametrize(
    "typing",
    [
        'Type "x1 z2"',
        pytest.param('Type "1111"', marks=pytest.mark.exhaustive),
        pytest.param('Type@0 "x1z2"', marks=pytest.mark.exhaustive),
    ],
)
def test_a_password_never_appears(python, code, typing):
    assert keys_of(python, code, f"Sleep 1 {typing} Enter") == [[], ["Enter"], []]


@pytest.mark.parametrize("echo", ['""', '"*"', 'f"\\r{len(typed)} " + "#" * len(typed)'])
def test_nor_does_one_that_is_typed_key_by_key(python, echo):
    keys = 'Sleep 1 Type "1" Type "2" Space Type "4" Enter'
    assert keys_of(python, RAW.format(echo), keys) == [[], ["Enter"], []]


def test_nor_behind_a_rarer_kind_of_star_beside_a_counter(python):
    echo = 'f"\\x1b[H{chr(0x2731) * len(typed)}\\x1b[3H{len(typed)} letters"'
    keys = 'Sleep 1 Type "x" Type "z" Enter'
    assert keys_of(python, RAW.format(echo), keys) == [[], ["Enter"], []]


def test_a_space_that_ticks_a_box_is_no_password(python):
    assert keys_of(python, RAW.format('"●"'), "Sleep 1 Space Enter")[-2] == ["Space", "Enter"]


def test_a_password_does_not_appear_because_the_same_word_follows(python):
    code = RAW.format('""') + '    print("Welcome, admin")'
    assert keys_of(python, code, 'Sleep 1 Type "admin" Enter') == [[], ["Enter"], []]


def test_what_is_pressed_while_hidden_does_not_appear(python):
    keys = 'Sleep 1 Hide Type "setup" Tab Show Sleep 1 Enter'
    assert keys_of(python, "input()", keys) == [[], ["Enter"], []]


def test_text_that_a_mask_hides_stays_out_of_the_keys(ttt):
    flags = ["--virtual-time", "--show-keys", "--mask", "token: .*", "token: …", "-o", "a.frames"]
    program = [sys.executable, "-c", "input('token: ')"]
    ttt("capture", *flags, "--keys", 'Sleep 1 Type "zq7" Enter', "--", *program)
    assert strips(read_frames("a.frames")) == [[], ["Enter"], []]


def test_captions_come_and_go_wrap_and_stay_text(python, tmp_path):
    long = "<b>&amp;</b> 日本 " + "word " * 8
    keys = f'Caption "One" Sleep 1 Caption "{long}" Sleep 2 Caption "" Sleep 1 Enter'
    frames = list(python("input()", keys, size=SIZE))
    footers = [(frame.text.split("\n")[7:], frame.duration_ms) for frame in frames[:3]]
    assert [(" ".join(" ".join(rows).split()), ms) for rows, ms in footers] == [
        ("One", 1000),
        (long.strip(), 2000),
        ("", 1000),
    ]
    export(frames, tmp_path / "a.svg")
    assert "<b>" not in (tmp_path / "a.svg").read_text("utf-8")


@pytest.mark.parametrize("columns", [1, 5])
def test_the_narrowest_screen_has_a_footer(python, columns):
    keys = 'Caption "日本 wide" Type "ab" Enter'
    frames = python("input()", keys, size=(columns, 4), show_keys=True)
    assert len({frame.size for frame in frames}) == 1


def test_a_tape_keeps_its_size_and_its_screenshot_has_the_caption(ttt):
    Path("plain.tape").write_text("Sleep 1")
    Path("a.tape").write_text('Caption "Look" Type "true" Enter Screenshot shot.txt')
    frames = list(run_tape("a.tape", real_time=False, show_keys=True))
    assert frames[0].size == next(run_tape("plain.tape", real_time=False)).size
    assert strips(frames)[-1] == ["true", "Enter"]
    assert ttt("tape", "a.tape", "--virtual-time").exit_code == 0
    assert Path("shot.txt").read_text("utf-8").split()[-1] == "Look"


def test_a_tape_too_low_for_its_footer_is_refused(tmp_path):
    (tmp_path / "a.tape").write_text("Set Height 220\nSleep 1")
    with pytest.raises(TttError, match="leave no row for the terminal"):
        run_tape(tmp_path / "a.tape", show_keys=True)
