"""The same tests with `drive` and with Microsoft's tui-test, each with its default settings.

    pip install tui-test
    python benchmarks/driving.py

A test is timed from the program's start until it is gone, in a process that has imported both
tools. They take turns, so that a slow spell falls on both. Without tui-test, only ours are timed.
"""

import asyncio
import math
import shutil
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timed_command import print_heading, print_row

from tictactoe_cli import drive
from tictactoe_cli.errors import CaptureError

ROUNDS = 9
SIZE = 80, 24
ENV = {"PS1": "$ ", "HISTFILE": "/dev/null", "INPUTRC": "/dev/null", "FZF_DEFAULT_OPTS": ""}
BASH = ["bash", "--noprofile", "--norc"]
VIM = ["vim", "--clean", "-n", "-i", "NONE", "notes.txt"]
PYTHON = [sys.executable, "-I", "-q"]
SENTENCE = "the quick brown fox jumps over the lazy dog "


def fzf(lines):
    return ["sh", "-c", f"seq {lines} | fzf"]


def bash_line(letters):
    text = (SENTENCE * letters)[:letters]
    steps = [("wait", "$"), ("type", f"x='{text}'; echo ${{#x}} letters"), ("press", "Enter")]
    return BASH, [*steps, ("wait", f"{letters} letters")]


def bash_commands(count):
    steps = [("wait", "$")]
    for n in range(count):
        steps += [("type", f"echo is $(({n} + 1))."), ("press", "Enter"), ("wait", f"is {n + 1}.")]
    return BASH, steps


def bash_output(lines):
    steps = [("wait", "$"), ("type", f"seq {lines}; echo all $?"), ("press", "Enter")]
    return BASH, [*steps, ("wait", "all 0")]


def vim_edit(lines):
    steps = [("wait", "notes.txt"), ("type", "i")]
    steps += [("type", SENTENCE), ("press", "Enter")] * lines
    steps += [("press", "Escape"), ("type", ":%s/fox/cat/"), ("press", "Enter")]
    return VIM, [*steps, ("wait", "brown cat"), ("type", ":q!"), ("press", "Enter"), ("end", "")]


def fzf_filter(lines, matches):
    steps = [("wait", f"{lines}/{lines}"), ("type", "12"), ("wait", f"{matches}/{lines}")]
    return fzf(lines), [*steps, *[("press", "Up")] * 20, ("press", "Enter"), ("end", "")]


def less_search():
    steps = [("wait", "line 1 "), ("press", "PageDown"), ("wait", "line 40 ")]
    steps += [("type", "/line 9000"), ("press", "Enter"), ("wait", "line 9010 ")]
    return ["less", "long.txt"], [*steps, ("type", "q"), ("end", "")]


def python_prompt():
    steps = [("wait", ">>>"), ("type", "6 * 7"), ("press", "Enter"), ("wait", "42")]
    return PYTHON, [*steps, ("press", "Ctrl+D"), ("end", "")]


TESTS = {
    "bash: type 40 letters, and wait for the answer": bash_line(40),
    "bash: the same with 1,000 letters": bash_line(1000),
    "bash: 50 commands, each awaited": bash_commands(50),
    "bash: 100 lines of output": bash_output(100),
    "bash: 100,000 lines of output": bash_output(100_000),
    "vim: insert a line, substitute, quit": vim_edit(1),
    "vim: the same with 20 lines": vim_edit(20),
    "fzf: filter 1,000 lines, Up 20 times, Enter": fzf_filter(1000, 28),
    "fzf: the same with 100,000 lines": fzf_filter(100_000, 8146),
    "less: turn a page, search 10,000 lines, quit": less_search(),
    "python: one sum at its prompt, quit": python_prompt(),
}


def with_drive(command, steps, folder):
    with drive(command, size=SIZE, cwd=folder, env=ENV) as app:
        verbs = {"wait": app.wait_for, "type": app.type, "press": app.press}
        for verb, text in steps:
            app.wait() if verb == "end" else verbs[verb](text)


async def with_tui_test(command, steps, folder):
    from tui_test import TuiTest

    async with TuiTest.ephemeral() as app:
        await app.run(*command, cols=SIZE[0], rows=SIZE[1], cwd=folder, env=ENV)
        verbs = {"wait": lambda text: app.get_by_text(text).first().wait()}
        verbs |= {"type": app.type, "press": app.press}
        for verb, text in steps:
            await (app.wait_exit() if verb == "end" else verbs[verb](text))


def seconds_of(tool, *arguments):
    """A test in which a wait of ours times out counts as endless."""
    start = time.perf_counter()
    try:
        tool(*arguments)
    except CaptureError:
        return math.inf
    return time.perf_counter() - start


def main(folder, runner):
    Path(folder, "long.txt").write_text("".join(f"line {n} of many\n" for n in range(1, 10_001)))
    tools = [with_drive]
    if find_spec("tui_test"):
        tools.append(lambda *test: runner.run(with_tui_test(*test)))
    columns = "Test", "drive", "tui-test", "Times its speed"
    print_heading(f"Seconds, the median of {ROUNDS} runs", *columns)
    ratios = []
    for name, test in TESTS.items():
        if not shutil.which(name.partition(":")[0].replace("python", sys.executable)):
            print_row(name, "missing", "", "")
            continue
        rounds = [[seconds_of(tool, *test, folder) for tool in tools] for _ in range(ROUNDS)]
        ours, *theirs = map(median, zip(*rounds, strict=True))
        ratios += [seconds / ours for seconds in theirs]
        beside = (f"{theirs[0]:.3f}", f"{ratios[-1]:.2f}") if theirs else ("missing", "")
        print_row(name, f"{ours:.3f}", *beside)
    if ratios:
        print_row("**Median**", "", "", f"**{median(ratios):.2f}**")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, asyncio.Runner() as loop:
        main(scratch, loop)
