"""From timed keys and output to a tape, without a terminal."""

import re
import tempfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe_cli.frames.key_decoding import InputDecoder
from tictactoe_cli.frames.key_names import _names
from tictactoe_cli.programs.recorder.sealed_list import SealedList
from tictactoe_cli.programs.recorder.session import Session
from tictactoe_cli.programs.recorder.strokes import Mode
from tictactoe_cli.programs.recorder.tape_text import tape_of
from tictactoe_cli.programs.script.steps import Press
from tictactoe_cli.programs.tapes.reader import read_tapes

STARTED, PROMPT = "\r\n\x1b]133;started\a", "\x1b]133;ended;0\a> "
FULL_SCREEN = "\x1b[?1049h\x1b[H"


class Script:
    def __init__(self):
        self.session, self.now = Session((60, 10), is_shell=True, local_names=["ada"]), 0
        self.decoder = InputDecoder()
        self.shows(PROMPT)

    def shows(self, output, after=0.01):
        self.now += after
        self.session.show(output.encode(), self.now)

    def press(self, key, answer="", after=0.1):
        self.now += after
        for each in self.decoder.feed(key.encode()) or [self.decoder.flush()]:
            self.session.take(each, Mode.RAW, self.now)
        if answer:
            self.shows(answer)

    def type(self, text, after=0.1):
        for number, char in enumerate(text):
            self.press(char, "\b\x1b[K" if char == "\x7f" else char, 0.1 if number else after)

    def resize(self, columns, after):
        self.now += after
        self.session.resize((columns, 10), self.now)

    def start(self, command, after=0.1):
        self.type(command, after)
        self.press("\r", STARTED)

    def tape(self):
        self.session.finish(self.now, has_ended=False)
        return tape_of(self.session, "demo.gif")

    def steps(self):
        return self.tape().text.splitlines()[5:-1]


def test_a_whole_tape():
    script = Script()
    script.start("mkae\x7f\x7f\x7fake", after=9)
    script.shows("built\r\n" + PROMPT, after=20)
    script.start("ls", after=1.3)
    script.shows(PROMPT)
    assert script.tape().text == (
        "Output demo.gif\n\nSet Columns 60\nSet Rows 10\n\n"
        'Type "make"\nEnter\nWait@2m\nSleep 1s\n\nType "ls"\nEnter\nWait\nSleep 2s\n'
    )


def test_a_long_pause_is_cut_unless_something_may_be_going_on():
    for first, sleep in [("true", "Sleep 3s"), ("serve &", "Sleep 40s")]:
        script = Script()
        script.start(first)
        script.shows(PROMPT)
        script.start("curl", after=40)
        assert script.steps()[3] == sleep


def test_the_time_of_an_animation_is_kept():
    script = Script()
    script.start("spin")
    for number in range(80):
        script.shows(f"\rWorking hard {number}", after=0.1)
    script.press("\x03", "\r\n" + PROMPT)
    assert script.steps()[2:] == ["Wait+Screen /Working hard/", "Sleep 8s", "Ctrl+C", "Wait"]


def test_a_wait_holds_nothing_that_differs_between_runs():
    script = Script()
    script.start("go")
    script.shows("[3/7] ada, your name (a.b): ", after=1)
    script.type("x", after=0.1)
    assert script.steps()[2] == r"Wait+Line /\[\d+\/\d+\] .+, your name \(a\.b\):$/"


def test_a_program_that_loads_in_steps_is_awaited_to_the_last():
    script = Script()
    script.start("app")
    script.shows(FULL_SCREEN + "My title\r\nLoading")
    script.shows("\rSeven results, Monday\x1b[H", after=2)
    script.press("q", PROMPT, after=1)
    assert script.steps()[2:5] == ["Wait+Screen /Seven results/", "Sleep 1s", 'Type "q"']


def test_an_editor_that_shows_only_the_words_of_its_command_is_awaited():
    script = Script()
    script.start("edit notes")
    script.shows(FULL_SCREEN + "\r\n~\r\nnotes\x1b[H")
    script.press("q", PROMPT)
    assert script.steps()[2] == "Wait+Screen /~/"


def test_the_cursors_position_is_no_key():
    script = Script()
    script.shows("\x1b[6n")
    script.press("\x1b[1;5R")
    script.press("\x1b[1;2R")
    assert script.steps() == ["Shift+F3"]


def test_a_table_of_numbers_is_not_awaited():
    script = Script()
    script.start("top")
    script.shows(FULL_SCREEN + "PID COMMAND\r\n1 20 0 0.3 init\x1b[H")
    script.shows("\n2 20 0 0.1 worker\x1b[H", after=3)
    script.press("q", PROMPT, after=1)
    assert script.steps()[2:4] == ["Wait+Screen /PID COMMAND/", "Sleep 4s"]


def test_a_mistake_in_a_field_with_a_cursor_of_its_own():
    script = Script()
    script.start("form")
    script.shows(FULL_SCREEN + "\x1b[?25l[          ]\x1b[2G")
    for key in "Adda\x7f\x7fa":
        script.press(key, "\b \b" if key == "\x7f" else key)
    assert script.steps()[3:] == ['Type "Ada"']


def test_keys_that_repeat_have_a_count_and_their_speed():
    script = Script()
    script.start("app")
    for after in (0.1, 0.3, 0.3):
        script.press("\x1b[B", "\n", after)
    for _ in range(2):
        script.press("\x1b[A", "\x1b[A", after=0.03)
    script.press("\x1b")
    script.press("\t", after=0.05)
    assert script.steps()[2:] == ["Down@300ms 3", "Up 2", "Escape", "Sleep 500ms", "Tab"]


def test_a_correction_stays_if_the_screen_does_not_prove_it_needless():
    script = Script()
    script.start("edit")
    script.press("(", "()\b")
    script.press("\x7f", "\b)\x1b[K\b")
    assert script.steps()[2:] == ['Type "("', "Backspace"]


def test_a_drag_is_one_resize_and_shortens_no_timeout():
    script = Script()
    script.start("make")
    for columns, after in (55, 20), (50, 0.1), (45, 0.1), (60, 2):
        script.resize(columns, after)
    script.shows(PROMPT)
    assert script.steps()[2:] == ["Sleep 3s", "Resize 45x10", "Sleep 2s", "Resize 60x10", "Wait@2m"]


def test_a_resize_in_the_middle_of_a_command():
    script = Script()
    script.type("echo")
    script.resize(50, after=1)
    script.start(" hi")
    assert script.steps() == ['Type "echo"', "Sleep 1s", "Resize 50x10", 'Type " hi"', "Enter"]


def test_a_resize_does_not_cut_a_password_in_two():
    script = Script()
    script.start("login")
    script.shows("Word? ")
    script.press("Z")
    script.resize(50, after=1)
    for key in "q7w\r":
        script.press(key)
    assert script.steps()[3:] == ["Resize 50x10", "Hide", "Type $PASSWORD", "Show", "Enter"]
    assert script.session.passwords.texts == ["Zq7w"]


def test_a_command_that_was_not_found():
    missing = "\x1b]133;missing;sl\a\x1b]133;ended;127\a> "
    alone, with_another = Script(), Script()
    alone.start("sl -l")
    alone.shows(missing)
    assert alone.tape() == (alone.tape().text, False)
    assert "# Left out, as it was not found: sl -l\n" in alone.tape().text
    assert "Type" not in alone.tape().text
    with_another.start("cd /; sl")
    with_another.shows(missing)
    assert with_another.tape().has_missing_command


def test_a_late_echo_is_no_password():
    script = Script()
    script.start("ssh far")
    script.shows("far$ ")
    for char in "uptime":
        script.press(char, after=0.03)
    (enter,) = script.decoder.feed(b"\r")
    assert script.session.ready_at(enter, False, script.now) > script.now
    script.shows("uptime", after=0.2)
    assert script.session.ready_at(enter, False, script.now) == script.now
    assert script.steps()[3:] == ['Type "uptime"']


@pytest.mark.parametrize(
    ("keys", "step"), [("hjklhjkl", 'Type "hjklhjkl"'), ("zq7wx", "Type $PASSWORD")]
)
def test_five_different_letters_that_do_nothing_in_a_dialog_are_a_password(keys, step):
    script = Script()
    script.start("form")
    script.shows(FULL_SCREEN + "\x1b[?25lUnlock\r\n")
    for key in keys + "\t":
        script.press(key)
    assert step in script.steps()


@pytest.mark.parametrize("every", [1, 3])
@pytest.mark.parametrize(("keys", "is_password"), [("zq7wx9", True), ("afaoa", False)])
def test_the_lines_of_a_job_are_no_answer_to_a_word(every, keys, is_password):
    script = Script()
    script.start("make")
    for number, key in enumerate(keys + "\r"):
        script.press(key, "" if number % every else f"Built {'I' * number}:\r\n")
    assert ("Type $PASSWORD" in script.steps()) == is_password
    assert script.session.passwords.texts == [keys] * is_password


def sent_by(script):
    """By the tape, as `ttt tape` reads it."""
    with tempfile.NamedTemporaryFile("w", suffix=".tape", encoding="utf-8") as file:
        print(script.tape().text, file=file, flush=True)
        tape = read_tapes(file.name)[0]
    assert not tape.faults + tape.warnings
    return "".join(step.key.sent for step in tape.steps if isinstance(step, Press))


@given(st.text("a Z\"'`\\$#/@é字→", min_size=1, max_size=30))
def test_a_tape_types_just_what_was_typed(text):
    script = Script()
    script.type(text)
    assert sent_by(script) == text


def test_a_tape_sends_every_key_as_it_came():
    other_forms = re.compile(r"\x1bO.|\x1b\[.+[~u]")
    codes = [code for code in _names() if not other_forms.fullmatch(code)]
    codes += ["\x1b[<64;3;4M", "\x1b[13;2u", "\x1b[3;5~", "\x1bOP"]
    script = Script()
    for code in codes:
        script.press(code)
    assert sent_by(script) == "".join(codes)


def test_a_sealed_list_holds_nothing_readable():
    items = SealedList()
    for number in range(3000):
        items.append((number, b"hunter2" * 200))
    assert list(items) == [(number, b"hunter2" * 200) for number in range(3000)]
    assert not any(b"hunter2" in piece for piece in items._spool.pieces())
