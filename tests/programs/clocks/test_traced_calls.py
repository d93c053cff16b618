"""Each system call that the tracer governs does what it does in a plain terminal.

programs/calls.txt is what Linux itself makes programs/calls.c print.
"""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tictactoe_cli import capture

pytestmark = pytest.mark.usefixtures("traced")

_PARTS = re.split(r"\[(\w+)\]\n", (Path(__file__).with_name("programs") / "calls.txt").read_text())
EXPECTED = dict(zip(_PARTS[1::2], map(str.splitlines, _PARTS[2::2]), strict=True))
UNGOVERNED = {
    "socket_timeout": "calls waits on a socket that has a timeout",
    "terminal_timeout": "calls reads the terminal with a VTIME timeout",
    "ring_timeout": "calls uses io_uring",
}
NO_IO_URING = 77
REAL_STEP_MS = int(os.environ.get("TTT_REAL_STEP_MS", 200))  # tests/arm needs longer ones


def assert_as_expected(lines, group):
    """An older kernel, or a container, lacks the newest calls, and Arm the oldest."""
    missing = [line.partition(":")[0] for line in lines if re.search("ENOSYS|EPERM", line)]
    oldest = {"poll", "select"} if os.uname().machine == "aarch64" else set()
    assert set(missing) <= {"epoll_pwait2", "futex_waitv", "futex_wait", *oldest}
    printed, expected = (
        [
            call
            for call in re.split(r"\n(?! )", "\n".join(each))
            if call.split(":")[0] not in missing
        ]
        for each in (lines, EXPECTED[group])
    )
    assert printed == expected


def on_the_virtual_clock(program, group, step_ms):
    options = {"env": {"STEP_MS": str(step_ms)}, "size": (80, 40), "check": False}
    *_, last = captured = capture([program, group], real_time=False, seconds=3600, **options)
    return [line.rstrip() for line in last.text.split("\n") if line.strip()], captured.summary


@pytest.mark.parametrize("group", [name for name in EXPECTED if name not in UNGOVERNED])
def test_calls_give_their_results_and_take_no_real_time(compiled, group):
    lines, summary = on_the_virtual_clock(compiled("calls"), group, 20 if group == "spin" else 9000)
    assert_as_expected(lines, group)
    assert summary == ["virtual clock"]


def test_a_static_program_is_governed_too(compiled):
    lines, summary = on_the_virtual_clock(compiled("calls", "-static"), "readings", 9000)
    assert (lines, summary) == (EXPECTED["readings"], ["virtual clock"])


@pytest.mark.parametrize("group", UNGOVERNED)
def test_no_jump_overtakes_a_timeout_that_is_not_governed(compiled, group):
    lines, (_, *facts) = on_the_virtual_clock(compiled("calls"), group, REAL_STEP_MS)
    if not lines:
        pytest.skip("there is no io_uring here")
    assert [line.partition(" after")[0] for line in lines] == [
        line.partition(" after")[0] for line in EXPECTED[group]
    ]
    assert re.fullmatch(rf"[\d.]+ s of it at real speed \({UNGOVERNED[group]}\)", facts[0])
    lists_entries = int(os.uname().release.partition(".")[0]) >= 6  # of an io_uring
    assert len(facts) == 1 or not lists_entries


@pytest.mark.parametrize(
    ("group", "place"),
    [
        ("ring_deadline", "absolute timeouts of io_uring"),
        ("timestamps", "the timestamps of a socket"),
    ],
)
def test_the_summary_tells_where_a_program_has_the_real_time(compiled, group, place):
    lines, summary = on_the_virtual_clock(compiled("calls"), group, 200)
    if not lines:
        pytest.skip("there is no io_uring here")
    assert summary[-1] == f"calls has the real time in {place}"


def test_a_32_bit_program_runs_at_real_speed(compiled, shell):
    program = compiled("pause", "-m32")
    if subprocess.run([program], check=False).returncode:
        pytest.skip("this kernel runs no 32-bit program")
    words, [fact] = shell(f"timeout 60 {program}; echo $?")
    assert (words, "pause is a 32-bit program" in fact) == ("0", True)


def test_where_a_timerfd_cannot_be_reached_it_runs_at_real_speed(compiled):
    """As in Docker, which refuses pidfd_getfd."""
    code = (
        "import sys, time, tictactoe_cli as ttt\n"
        "began = time.monotonic()\n"
        "with ttt.drive(sys.argv[1:], real_time=False, env={'STEP_MS': '200'}) as app:\n"
        "    app.wait_for('first')\n"
        "    print(time.monotonic() - began, app.screen.text)"
    )
    command = [compiled("refuse"), "438", "fail", sys.executable, "-c", code]
    output = subprocess.check_output([*command, compiled("calls"), "timer_files"], text=True)
    seconds, text = output.split(" ", 1)
    assert re.match(r"at a date: 1 after [0-4] +\nset again: 0 after 0", text)
    assert float(seconds) > 0.6  # two steps until the date, and one more


@pytest.mark.exhaustive
def test_that_is_what_linux_does(compiled):
    """The groups run side by side, so that each step can be long enough for a busy machine."""
    ours, theirs = os.openpty()
    options = {"env": {**os.environ, "STEP_MS": "2000"}, "stdin": theirs, "text": True}
    runs = {}
    for group in EXPECTED:
        runs[group] = subprocess.Popen(
            [compiled("calls"), group], stdout=subprocess.PIPE, **options
        )
        time.sleep(0.3)
    outputs = {group: run.communicate()[0] for group, run in runs.items()}
    os.close(ours), os.close(theirs)
    for group, output in outputs.items():
        if runs[group].returncode != NO_IO_URING:
            assert_as_expected(output.splitlines(), group)
