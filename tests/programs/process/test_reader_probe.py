"""Who reads is found out without /proc, and a program that only runs is never taken for one."""

import sys
import time
from contextlib import contextmanager

import pytest

from tictactoe_cli.programs.process.launch import Launch, RunOptions
from tictactoe_cli.programs.process.program import Program

pytestmark = pytest.mark.usefixtures("without_proc")


@contextmanager
def running(code):
    command = [sys.executable, "-c", f"import os, select, sys, time; print('up')\n{code}"]
    program = Program(Launch(command, RunOptions()), None)
    try:
        program.wait(60)
        yield program
    finally:
        program.kill()


def is_seen_reading(program, seconds):
    give_up = time.monotonic() + seconds
    while time.monotonic() < give_up:
        if program.has_reader(program.processes.activity()):
            return True
    return False


@pytest.mark.parametrize(
    "code",
    [
        "input()",
        "select.select([0], [], [])",
        "os.system('sleep 60 | cat /dev/tty')",
        "os.system('stty -icanon'); os.read(0, 1)",
    ],
)
def test_a_reader_is_found(code):
    with running(code) as program:
        assert is_seen_reading(program, 60)


@pytest.mark.parametrize("period", [0, 0.001, 0.003, 0.005, 0.009, 0.011, 60])
def test_a_timer_is_no_reader(period):
    with running(f"while True: time.sleep({period})") as program:
        assert not is_seen_reading(program, 0.2)


def test_a_shell_that_keeps_starting_commands_is_no_reader():
    with running("os.system('while :; do sleep .01; done')") as program:
        assert not is_seen_reading(program, 1)


def test_a_reader_that_has_got_its_line_is_none_any_more():
    with running("input()\nwhile True: pass") as program:
        assert is_seen_reading(program, 60)
        program.terminal.send(b"x\r")
        assert not is_seen_reading(program, 0.1)
