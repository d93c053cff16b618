import fcntl
import os
import re
import sys
import termios
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from pseudo_terminal import TTT, PseudoTerminal, python

_KEY = re.compile(r"\x1b\[200~.*?\x1b\[201~|\x1b\[[ -?]*[@-~]|\x1bO.|.", re.DOTALL)
_CHANGED = """
from tictactoe_cli.__main__ import main
from tictactoe_cli.programs import pacing
from tictactoe_cli.programs.process import processes, program
from tictactoe_cli.programs.recorder import polling
{}
main()
"""


class Person(PseudoTerminal):
    """Sits at a terminal in which `ttt record` runs."""

    def __init__(self, *command, **keywords):
        super().__init__(*command, **keywords)
        feed = self._stream.feed  # which fails on vim's question about the keyboard
        self._stream.feed = lambda data: feed(data.replace(b"\x1b[?4m", b""))

    def press(self, keys, patience=0.03):
        """One at a time, with a look at the screen after each. An answer may take `patience`."""
        for key in _KEY.findall(keys):
            self.type(key)
            if self.read(patience):
                give_up = time.monotonic() + 0.1
                while self.read(0.005) and time.monotonic() < give_up:
                    pass

    def type_ahead(self, keys):
        """And give the recorder the time to pass them on, as it should not."""
        self.type(keys)
        self.read(0.05)
        self.wait_for(lambda: not any(fcntl.ioctl(self._slave, termios.FIONREAD, bytes(4))))
        self.read(0.05)

    def wait_for_prompt(self):
        self.wait_for(lambda: self.rows[self.screen.cursor.y].rstrip() == ">")

    def run(self, command):
        self.type(command)
        self.wait_for(command[-10:])
        prompts = self.output.count(b"133;ended")
        self.type("\r")
        self.wait_for(lambda: self.output.count(b"133;ended") > prompts)
        self.wait_for_prompt()

    def leave(self):
        self.wait_for_prompt()
        self.type("\x04")
        return self.steps()

    def steps(self):
        """The tape's lines after its settings, without those that only depend on timing."""
        assert self.exit_code() == 0, self.text
        lines = Path("demo.tape").read_text().partition("Set Rows")[2].splitlines()[1:]
        lines = [re.sub(r"@[1-9][0-9]*ms?\b", "", line) for line in lines]
        return [line for line in lines if line and not line.startswith("Sleep")]


@pytest.fixture
def record(tmp_path, monkeypatch, system):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("HOME", str(tmp_path))
    with ExitStack() as stack:

        def start(*arguments, change="", **keywords):
            """`change` is Python code that runs in the command first."""
            if system == "like_macos":
                change += "\nprogram.process_tree = processes.ProcessTree"
            ttt = python(_CHANGED.format(change)) if change else TTT
            person = Person(*ttt, "record", "demo.tape", *arguments, **keywords)
            stack.enter_context(person)
            if "--" not in arguments:
                person.wait_for_prompt()
            return person

        yield start
