import pytest
from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES

from tictactoe_cli import capture
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.keyboard import ALT, Key, find_key
from tictactoe_cli.programs.script.keys import read_keys
from tictactoe_cli.programs.script.steps import Hide, Marker, Place, Press, Sleep

ECHO_KEYS = """
    import os, sys, tty
    tty.setraw(0)
    while (key := os.read(0, 99)) != b"q":
        print(end=repr(key)[2:-1] + " " + "\\x1b[?1h" * (key == b"m"), flush=True)
"""


@pytest.mark.parametrize(
    ("chord", "name"),
    [
        *[(key, key.lower()) for key in ("Up", "Home", "End", "PageUp", "Delete", "Insert")],
        *[(f"F{number}", f"f{number}") for number in range(1, 13)],
        ("Enter", "c-m"),
        ("Backspace", "c-h"),
        ("ctrl+c", "c-c"),
        ("Ctrl+]", "c-]"),
        ("Ctrl+Space", "c-@"),
        ("Shift+Tab", "s-tab"),
        ("Ctrl+Left", "c-left"),
        ("Ctrl+Shift+Left", "c-s-left"),
        ("Ctrl+Delete", "c-delete"),
    ],
)
def test_prompt_toolkit_knows_each_key(chord, name):
    assert ANSI_SEQUENCES[find_key(chord).sent] == name


@pytest.mark.parametrize(
    ("keys", "sent"),
    [
        ("Shift+1 Shift+/ shift+a", "!?A"),
        ("Ctrl+2 Ctrl+6 Ctrl+? Ctrl+Shift+2 Ctrl+1", "\0\x1e\x7f\x001"),
        ("Alt+# Alt++ Ctrl + a Alt+'\"'", '\x1b#\x1b+\x01\x1b"'),
    ],
)
def test_chords_with_digits_and_signs(keys, sent):
    assert "".join(press.key.sent for press in read_keys(keys)) == sent


def test_keys_become_steps():
    tape = """
        # a comment
        Set TypingSpeed 10ms
        Type@1s 'a"' `#`  Down@.5 2  # another
        sleep 500 ms Alt+"x" Hide Marker "the end" Sleep 1m
    """
    down = Press(Key("Down"), 500_000, Place("keys", 4, 27))
    assert read_keys(tape) == [
        *[Press(Key(letter), 1_000_000, Place("keys", 4, 9)) for letter in 'a" #'],
        *(down, down, Sleep(500_000), Press(Key("x", ALT), 10_000, Place("keys", 5, 22))),
        *(Hide(Place("keys", 5, 30)), Marker("the end"), Sleep(60_000_000)),
    ]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ("Enter\r\n  Entr", "line 2, column 3: 'Entr' is not a verb or a key. Did you mean Enter?"),
        ("Type hello", "column 6: Type needs text in straight quotes"),
        ("Type “hi”", "column 6: Type needs text in straight quotes"),
        ('Type "hi\nEnter', "column 6: this quote is not closed"),
        ("Sleep\nEntr", "line 2, column 1: 'Entr'"),
        ("Sleep", "column 6: Sleep needs a time"),
        ("Sleep -1", "column 7: Sleep needs a time"),
        ("Sleep 1,5", "column 7: Sleep needs a time"),
        ("Sleep " + "9" * 400, "column 7: Sleep needs a time"),
        ("Sleep 99999m", "column 7: a time may be a day at most"),
        ("Wait Done", "column 6: Wait needs a pattern between slashes"),
        ("Wait /a(b/", "column 8: this is no regular expression: missing )"),
        ("Ctrl+Foo", "column 1: 'Ctrl+Foo' is not a verb or a key. A chord is"),
        ("Tab 999999999", "column 1: there may be 100,000 keys at most"),
        ('Marker " "', "column 1: a Marker needs a name"),
        ("Set FontSize 20", "`ttt tape FILE`"),
        ("Output demo.gif", "`ttt tape FILE`"),
    ],
)
def test_a_mistake_is_refused_with_its_place_before_anything_runs(keys, message):
    with pytest.raises(OptionError) as raised:
        capture(["no such program"], keys=keys)
    assert message in str(raised.value)


def test_arrows_follow_the_cursor_mode(python, story):
    frames = python(ECHO_KEYS, 'Up Type "m" Up Ctrl+C Type "q"')
    assert story(frames)[-1][1] == r"\x1b[A m \x1bOA \x03"


def test_a_marker_has_the_screen_before_the_next_key(python, story):
    frames = list(
        python(ECHO_KEYS, 'Type "a" Wait /a$/ Wait /a / Marker "one" Type "b" Marker "two"')
    )
    assert story(frame for frame in frames if frame.marker) == [(50, "a"), (3000, "a b")]


def test_what_is_hidden_takes_no_time(python, story):
    keys = 'Hide Type "a" Sleep 9 Show Sleep 1 Hide Type "bc" Show Type "d" Hide Type "eq"'
    assert story(python(ECHO_KEYS, keys)) == [(1000, "a"), (50, "a b c"), (3000, "a b c d")]


def test_a_wait_ends_when_its_text_appears(python, story):
    code = "import time; print('a'); time.sleep(40); print(input('b'))"
    assert story(python(code, 'Wait+Line /^b/ Type "c"')) == [
        *((40_000, "a"), (50, "a|b"), (3000, "a|bc"))
    ]
