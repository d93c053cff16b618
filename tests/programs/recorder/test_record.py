"""`ttt record` on a real pseudo-terminal."""

import re
import shutil
import signal
import time
from pathlib import Path

import psutil
import pytest
from pseudo_terminal import LEFT, python

from tictactoe_cli import read_frames, run_tape
from tictactoe_cli.errors import CaptureError

pytestmark = pytest.mark.like_macos_too


def last_screen(frames):
    *_, last = frames
    return last.text


def needing(program):
    missing = pytest.mark.skipif(not shutil.which(program), reason=f"{program} is not installed")
    return pytest.param(program, marks=[missing, pytest.mark.exhaustive])


@pytest.mark.parametrize("shell", ["bash", needing("zsh"), needing("fish")])
def test_mistakes_are_taken_out_and_exit_is_left_out(record, shell):
    person = record("--shell", shell, size=(50, 12))
    assert "ttt is recording" in person.text
    person.press(f"cho oops\x17helo{LEFT}l\x01e\r")
    person.wait_for(lambda: "hello" in map(str.strip, person.rows))
    person.wait_for_prompt()
    assert "recording" not in person.text
    person.type("exot\x7f\x7fit\r")
    assert person.steps() == ['Type "echo hello"', "Enter", "Wait"]
    assert "Set Columns 50\nSet Rows 12\n" in Path("demo.tape").read_text()
    assert not person.leftovers()


def test_completion_is_kept(record):
    Path("notes.txt").write_text("some notes\n")
    person = record()
    person.type("cat no\t")
    person.wait_for("notes.txt")
    person.type("\r")
    person.wait_for("some notes")
    assert person.leave() == ['Type "cat no"', "Tab", "Enter", "Wait"]


@pytest.mark.exhaustive
@pytest.mark.parametrize("editor", [needing("vim")])
def test_a_tape_replays_to_the_last_screen_on_a_slower_machine(record, editor, monkeypatch):
    monkeypatch.setenv("DELAY", "0.1")
    person = record("--frames", "session.frames")
    person.run("sleep $DELAY; echo first line > notes")
    person.type(f"sleep $DELAY; {editor} --clean notes\r")
    person.wait_for("1,1")
    person.press("osecnod\x7f\x7f\x7fond\x1b:wq\r")
    person.wait_for(lambda: b"133;ended" in person.output.partition(b"written")[2])
    person.wait_for_prompt()
    person.type("sleep $DELAY; read -sp Word$'?' x; echo; cat notes; echo ${#x}\r")
    person.wait_for("Word?")
    person.press("hunter2\r")
    person.wait_for("second")
    assert 'Type "osecond"' in person.leave()

    monkeypatch.setenv("DELAY", "3")
    monkeypatch.setenv("PASSWORD", "hunter2")
    recorded = last_screen(read_frames("session.frames"))
    assert recorded.split()[-5:] == ["first", "line", "second", "7", ">"]
    assert last_screen(run_tape("demo.tape")) == recorded


def test_a_wait_for_a_notice_that_came_only_once_says_that_words_may_differ(record):
    Path("app").write_text("[ -e seen ] || echo Welcome back; touch seen; read -sn1")
    person = record("--", "bash", "app")
    person.wait_for("Welcome")
    person.press("\t")
    assert "Wait+Screen /Welcome back/" in person.steps()
    tape = Path("demo.tape")
    tape.write_text("Set WaitTimeout 200ms\n" + tape.read_text())
    with pytest.raises(CaptureError, match=r"back/ was not met .* may differ between runs"):
        list(run_tape(tape))


def test_a_resize_reaches_the_program_the_tape_and_the_picture(record):
    person = record("--frames", "s.frames", size=(40, 10))
    person.run("true")
    person.resize(60, 8)
    person.read(0.1)
    person.run("stty size")
    assert "8 60" in person.text
    assert person.leave()[1:5] == ["Enter", "Wait", "Resize 60x8", 'Type "stty size"']
    assert {frame.size for frame in read_frames("s.frames")} == {(60, 10)}


@pytest.mark.parametrize("editor", [needing("vim")])
def test_each_resize_in_an_editor_is_in_its_place(record, editor):
    Path("notes").write_text("some words\n")
    person = record("--", editor, "--clean", "notes", size=(60, 12))
    person.wait_for("some words")
    person.press("l")
    for size in (50, 10), (70, 14), (60, 12):
        give_up = time.monotonic() + 0.8
        person.wait_for(lambda: time.monotonic() > give_up)  # noqa: B023
        person.resize(*size)
        person.wait_for(lambda: person.read(0.05))
    person.press(":q\r")
    resizes = ["Resize 50x10", "Resize 70x14", "Resize 60x12"]
    assert person.steps()[3:8] == ['Type "l"', *resizes, 'Type ":q"']
    assert len(re.findall("Sleep .*\nResize", Path("demo.tape").read_text())) == 3


def test_a_closed_terminal_loses_nothing_and_leaves_nothing_running(record):
    person = record("--frames", "s.frames")
    person.type("echo Star''ted; sleep 600\r")
    person.wait_for("Started")
    children = psutil.Process(person.process.pid).children(recursive=True)
    person.hang_up()
    assert person.process.wait(60) == 0
    assert "sleep 600" in Path("demo.tape").read_text()
    assert "Started" in last_screen(read_frames("s.frames"))
    assert not psutil.wait_procs(children, 10)[1]


def test_the_terminal_is_given_back_whatever_the_program_did(record):
    modes = r"\x1b[?1049h\x1b[?25l\x1b[?1000h\x1b[?7l\x1b[>4;2m\x1b[31mready"
    person = record("--", *python(f"import time; print('{modes}'); time.sleep(600)"))
    person.wait_for("ready")
    person.process.send_signal(signal.SIGTERM)
    assert person.steps()[1] == "Enter"
    assert b"\x1b[>4m" in person.output
    person.screen.cursor.attrs = person.screen.cursor.attrs._replace(underscore=False)
    assert not person.leftovers()


def test_a_tape_that_appears_meanwhile_is_not_replaced(record):
    person = record()
    person.run("echo mine > demo.tape")
    person.leave()
    assert Path("demo.tape").read_text() == "mine\n"
    assert "echo mine" in Path("demo-2.tape").read_text()


def test_a_tape_that_cannot_be_written_is_printed(record):
    person = record("--force")
    person.run("mkdir demo.tape")
    person.type("\x04")
    assert person.exit_code() == 1
    assert 'Type "mkdir demo.tape"' in person.text


def test_an_empty_session_replaces_nothing(record):
    Path("demo.tape").write_text("mine\n")
    person = record("--force")
    person.type("\x04")
    assert person.exit_code() == 1
    assert Path("demo.tape").read_text() == "mine\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name a tape or an output"),
        (["old.tape"], "old.tape exists"),
        (["demo.gif"], "ends in .tape"),
        (["a.tape", "--cast", "a.tape"], "is the tape"),
        (["a.tape", "--theme", "light"], "--theme is for pictures"),
        (["a.tape"], "needs a terminal"),
    ],
)
def test_what_is_refused(ttt_process, tmp_path, arguments, message):
    (tmp_path / "old.tape").write_text("mine\n")
    result = ttt_process("record", *arguments)
    assert (result.returncode, message in result.stderr.decode()) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine\n"]
