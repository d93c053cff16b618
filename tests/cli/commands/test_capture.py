import sys
from pathlib import Path

import pytest
from decoders import decoded

from tictactoe_cli import read_cast, read_frames

GREET = ("--", sys.executable, "-c", "print('Hello', input('Name: '))")
KEYS = 'Sleep 1 Type "Zoë" Enter Wait /Hello/'


def test_one_run_writes_every_output(ttt):
    outputs = ("--gif", "a.gif", "--cast", "a.cast", "-o", "a.frames")
    result = ttt(
        "capture",
        "--virtual-time",
        "--keys",
        KEYS,
        "--size",
        "20x3",
        "--no-cursor",
        *outputs,
        *GREET,
    )
    assert result.stderr.count(", 4.2 s, virtual clock\n") == 3
    frames = read_frames("a.frames")
    assert [frame.duration_ms for frame in frames] == [1000, 50, 50, 50, 3000]
    assert frames[-1].text.split() == ["Name:", "Zoë", "Hello", "Zoë"]
    assert list(read_cast("a.cast")) == list(frames)
    assert decoded(Path("a.gif").read_bytes())[1] == [1000, 50, 50, 50, 3000]


def test_the_summary_names_the_real_clock_and_flags_after_the_program_are_its_own(ttt):
    result = ttt("capture", "--env", "A=b=c", "-o", "a.txt", "sh", "-c", "echo $A")
    assert result.stderr.endswith("real clock\n")
    assert Path("a.txt").read_text().strip() == "b=c"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_keys_from_a_file(ttt, encoding):
    Path("a.tape").write_text(KEYS.replace(" Enter ", "\nEnter\n"), encoding, newline="\r\n")
    ttt("capture", "--keys-file", "a.tape", "-o", "a.txt", *GREET)
    assert "Hello Zoë" in Path("a.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["no-such-program"], 1, "cannot run no-such-program: there is no such program"),
        (["sh", "-c", "echo oops; exit 4"], 1, "--no-check accepts that\nIts last screen:\noops"),
        (["--virtual-time", "--keys", "Wait /Bye/", *GREET], 1, "Its last screen:\nName:"),
        (["--keys", "Typ", *GREET], 2, "--keys, line 1, column 1: 'Typ' is not a verb"),
        (["--keys-file", "gone", *GREET], 1, "cannot read gone: No such file"),
        (["--keys", "", "--keys-file", "a", *GREET], 2, "either --keys or --keys-file"),
        (["--env", "A", *GREET], 2, "NAME=VALUE"),
        ([], 2, "name the program"),
    ],
)
def test_a_fault_leaves_the_old_file(ttt, arguments, status, message):
    Path("a.gif").write_text("old")
    result = ttt("capture", "--gif", "a.gif", *arguments)
    assert (result.exit_code, Path("a.gif").read_text()) == (status, "old")
    assert message in result.stderr


def test_a_failing_status_can_be_accepted(ttt):
    assert ttt("capture", "--no-check", "--png", "a.png", "false").exit_code == 0
    assert Path("a.png").exists()


def test_a_program_that_shows_nothing_is_an_error(ttt):
    result = ttt("capture", "-o", "a.txt", "--", "true", input="b\na\n")
    assert (result.exit_code, Path("a.txt").exists()) == (1, False)
    assert "Its input is the terminal" in result.stderr


def test_an_output_cannot_replace_the_captured_script(ttt):
    Path("job.txt").write_text("echo hi")
    result = ttt("capture", "-o", "job.txt", "--", "sh", "job.txt")
    assert (result.exit_code, Path("job.txt").read_text()) == (1, "echo hi")


@pytest.mark.parametrize(("flags", "pager"), [([], "cat"), (["--keys", "Sleep 0"], "less")])
def test_without_keys_pagers_are_turned_off(ttt, monkeypatch, flags, pager):
    monkeypatch.setenv("PAGER", "less")
    ttt("capture", *flags, "-o", "a.txt", "--", "sh", "-c", "echo $PAGER")
    assert Path("a.txt").read_text().strip() == pager


@pytest.mark.parametrize(("question", "warns"), [(r"\033]11;?\007", True), ("", False)])
def test_a_dark_theme_for_a_program_that_asked_for_the_background(ttt_process, question, warns):
    program = "--", "printf", f"{question}hi"
    result = ttt_process("capture", "-q", "--dark-theme", "dark", "-o", "a.svg", *program)
    assert (b"chose its colours" in result.stderr) == warns


def test_a_pattern_in_the_keys_has_a_time_limit(ttt):
    keys = r"Wait@2s /(.|\s)*passed\1/"
    result = ttt("capture", "--keys", keys, "-o", "a.txt", "--", "sh", "-c", "seq 20; cat")
    assert (result.exit_code > 0, "line 1, column 1" in result.stderr) == (True, True)
