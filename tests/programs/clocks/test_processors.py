"""The same frames on each processor. `make test-arm` runs this on the other one."""

import shutil
import subprocess
import sys

import pytest

from tictactoe_cli import run_tape

pytestmark = pytest.mark.usefixtures("traced")

TAPES = {
    "bash": (
        "sleep 0.5; date +%S.%2N; timeout 1 sleep 9; echo $?",
        [(500, ""), (1000, "|00.50"), (1500, "|00.50|124|>")],
    ),
    "workers": (
        "./workers",
        [(300, ""), (300, "|ab"), (400, "|abab"), (1000, "|ababc"), (1000, "|ababc 3 s left|>")],
    ),
    "spinner": (
        "./spinner",
        [*((200, f"|{turn}") for turn in ".oO0"), (100, "|."), (2100, "|done in 900ms|>")],
    ),
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", TAPES)
def test_a_tape_gives_these_frames_on_every_run(tmp_path, compiled, story, name):
    command, frames = TAPES[name]
    expected = [(duration, f"> . run{text}") for duration, text in frames]
    if name != "bash":
        shutil.copy(compiled(name), tmp_path)
    (tmp_path / "run").write_text(command)
    (tape := tmp_path / "demo.tape").write_text('Type@0 ". run" Enter@0 Sleep 3')
    options = {"real_time": False, "cwd": tmp_path, "date": "2030-01-01"}
    assert [story(run_tape(tape, **options)) for _ in range(10)] == [expected] * 10


EMULATED = """
import os, sys
real = os.uname()
other = "aarch64" if real.machine == "x86_64" else "x86_64"
os.uname = lambda: os.uname_result([*real[:4], other])
import tictactoe_cli as ttt
command = ["sh", "-c", "printf 'Name: '; read name; echo Hello $name"]
frames = list(captured := ttt.capture(command, keys='Type "Ada" Enter', real_time=False))
is_prompt = sum(frame.duration_ms for frame in frames) < 9000
print(frames[-1].text.split(), is_prompt, captured.summary[0])
"""


def test_under_an_emulator_no_table_of_calls_is_believed():
    """There `uname` names the program's processor, and /proc shows the kernel's calls."""
    assert subprocess.check_output([sys.executable, "-c", EMULATED], text=True) == (
        "['Name:', 'Ada', 'Hello', 'Ada'] True virtual clock for Python only"
        " (tracing needs Linux on x86-64 or arm64, without emulation)\n"
    )
