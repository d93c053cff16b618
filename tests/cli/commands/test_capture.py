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
        (["sh", "-c", "echo oops; exit 4"], 1, "check=False, accepts that\nIts last screen:\noops"),
        (["--virtual-time", "--keys", "Wait /Bye/", *GREET], 1, "Its last screen:\nName:"),
        (["--keys", "Typ", *GREET], 2, "--keys, line 1, column 1: 'Typ' is no verb"),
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
