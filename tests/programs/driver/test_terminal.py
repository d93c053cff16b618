"""The surroundings of a captured program."""

import os
import subprocess
import sys

import pytest

from tictactoe_cli import capture, clip
from tictactoe_cli.errors import CaptureError, OptionError
from tictactoe_cli.programs.clocks import real


def test_the_callers_terminal_does_not_leak_in(monkeypatch, tmp_path):
    leaks = "NO_COLOR FORCE_COLOR COLUMNS CI GITHUB_ACTIONS TMUX TERM_PROGRAM LC_ALL TQDM_DISABLE"
    for name in (*leaks.split(), "TERM", "TZ", "KEPT"):
        monkeypatch.setenv(name, "leaked")
    report = f"echo $TERM $COLORTERM $TZ $KEPT $LINES ${' $'.join(leaks.split())}; stty size; ls"
    (tmp_path / "here").touch()
    *_, last = capture(["sh", "-c", report], size=(70, 9), env={"LINES": "set"}, cwd=tmp_path)
    assert " ".join(last.text.split()) == "xterm-256color truecolor leaked leaked set 9 70 here"


def test_no_shell_sees_the_command():
    *_, last = capture(["echo", "$HOME", "*", ";", "`id`"])
    assert last.text.strip() == "$HOME * ; `id`"


@pytest.mark.parametrize("real_time", [False, True])
def test_questions_are_answered(python, real_time):
    code = r"""
        import sys, tty
        tty.setcbreak(0)
        print(end="\nab\x1b[6n\x1b[18t\x1b[?2026$p\x1b]11;?\a\x1b]4;196;?\x1b\\\x1b[c", flush=True)
        answers = ""
        while not answers.endswith("22c"):
            answers += sys.stdin.read(1)
        print("", *answers.replace("\a", "BEL").split("\x1b"))
    """
    *_, last = python(code, "Wait /22c/", real_time=real_time, size=(120, 5))
    assert last.text.split()[1:] == [
        *("[2;3R", "[8;5;120t", "[?2026;2$y", "]11;rgb:1111/1414/1c1cBEL"),
        *("]4;196;rgb:ffff/0000/0000", "\\", "[?62;22c"),
    ]


@pytest.mark.parametrize("real_time", [False, True])
def test_an_answer_comes_only_once_the_program_reads(python, traced, monkeypatch, real_time):
    """vim leaves out its ruler if an answer comes while it draws."""
    monkeypatch.setattr(real, "_POLL_SECONDS", 5)
    code = r"""
        import fcntl, os, termios, tty
        tty.setcbreak(0), os.write(1, b"\x1b[6n")
        sum(range(3_000_000))
        print(any(fcntl.ioctl(0, termios.FIONREAD, bytes(4))), os.read(0, 9))
    """
    *_, last = python(code, "Wait /R/", real_time=real_time)
    assert last.text.strip() == r"False b'\x1b[1;1R'"


def test_a_program_that_never_rests_gets_its_answer(python):
    code = r"""
        import fcntl, os, termios, tty
        tty.setcbreak(0), os.write(1, b"\x1b[6n")
        while not any(fcntl.ioctl(0, termios.FIONREAD, bytes(4))): pass
        print(os.read(0, 9))
    """
    *_, last = python(code, "Wait /R/", real_time=True)
    assert last.text.strip() == r"b'\x1b[1;1R'"


def test_markers_make_the_real_clock_exact(story):
    script = "printf 'Name: '; read name; printf Hello; printf ' %s' $name; read never"
    keys = 'Wait /Name/ Marker "asked" Type "Ada" Enter Wait /Ada\\n.*Ada/ Marker "greeted" Ctrl+D'
    captured = capture(["sh", "-c", script], keys=keys, check=False)
    assert story(clip(captured, "markers")) == [(1000, "Name:"), (1000, "Name: Ada|Hello Ada")]
    assert captured.clock == "real"


def test_a_caller_without_standard_streams(tmp_path):
    code = (
        "import os, sys; from tictactoe_cli import capture; os.close(0); os.close(1)\n"
        "sys.exit(next(capture([sys.executable, '-c', 'print(7)'])).text.strip())"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b"7\n"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"command": "echo hi"}, "there is no shell"),
        ({"command": []}, "the command is a list"),
        ({"command": ["echo", 1]}, "a list of strings"),
        ({"command": ["echo", "\0"]}, "null character"),
        ({"env": {"A=B": "C"}}, "name of a variable"),
        ({"keys": ["Enter"]}, "keys is one string"),
        ({"seconds": 0}, "seconds"),
        ({"seconds": float("nan")}, "seconds"),
        ({"seed": -1}, "the seed is"),
        ({"size": (0, 0)}, "the size is"),
        ({"cwd": "nowhere"}, "no folder nowhere"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(options, message):
    with pytest.raises(OptionError, match=message):
        capture(**{"command": ["true"], **options})


def test_a_system_without_pseudo_terminals(monkeypatch):
    monkeypatch.delattr(os, "openpty")
    with pytest.raises(CaptureError, match=r"^capturing needs a pseudo-terminal[^\n]*$"):
        capture(["true"])
