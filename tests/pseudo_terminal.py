"""A program on a real pseudo-terminal, with pyte reading the screen."""

import fcntl
import os
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress

import pyte

TTT = (sys.executable, "-m", "tictactoe_cli")
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")
ALTERNATE_SCREEN, MOUSE, SYNCHRONISED = 1049, 1000, 2026

_PATIENCE = 60
_AMBIENT = ("LC_", "LANG", "TTY_", "COLUMNS", "LINES", "NO_COLOR", "FORCE_COLOR", "COLORTERM")
# Makes the terminal the controlling one, so that it sends signals as a real one does.
_LOGIN = "import os, sys; os.login_tty(os.dup(0)); os.execvp(sys.argv[1], sys.argv[1:])"


class _Screen(pyte.Screen):
    """Keeps the picture after each update, and knows enough of the alternate screen."""

    def __init__(self, columns, rows):
        super().__init__(columns, rows)
        self.updates = []

    def reset_mode(self, *modes, **keywords):
        super().reset_mode(*modes, **keywords)
        if SYNCHRONISED in modes:
            self.updates.append(self.text_rows())
        if ALTERNATE_SCREEN in modes:
            self.erase_in_display(2)
            self.cursor_position()

    def text_rows(self):
        rows = (self.buffer[y] for y in range(self.lines))
        return ["".join([row[x].data for x in range(self.columns)]) for row in rows]


class PseudoTerminal:
    def __init__(self, *command, size=(80, 24), env=None, cwd=None):
        self.master, self._slave = os.openpty()
        self.screen = _Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self.output = b""
        self.resize(*size)
        self._settings = termios.tcgetattr(self._slave)
        environment = {k: v for k, v in os.environ.items() if not k.startswith(_AMBIENT)}
        self.process = subprocess.Popen(
            [sys.executable, "-S", "-c", _LOGIN, *map(str, command)],
            stdin=self._slave,
            env={**environment, "TERM": "xterm-256color", "LANG": "C.UTF-8", **(env or {})},
            cwd=cwd,
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        if self.process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.kill()
        self.hang_up()
        self.process.wait()
        os.close(self._slave)

    @property
    def rows(self):
        return self.screen.text_rows()

    @property
    def text(self):
        return "\n".join(self.rows)

    def has_mode(self, mode):
        return mode << 5 in self.screen.mode  # how pyte keeps private modes

    def type(self, keys):
        os.write(self.master, keys.encode())

    def click(self, x, y):
        self.type(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def read(self, timeout=0.02):
        """Take in what the program wrote. Returns whether there was anything."""
        if not select.select([self.master], [], [], timeout)[0]:
            return False
        data = os.read(self.master, 1 << 16)
        self.output += data
        self._stream.feed(data)
        return True

    def wait_for(self, wanted):
        """Wait until the screen shows some text, or a function returns true."""
        is_there = wanted if callable(wanted) else lambda: wanted in self.text
        give_up = time.monotonic() + _PATIENCE
        while not is_there():
            assert time.monotonic() < give_up, f"{wanted!r} never came:\n{self.text}"
            self.read()

    def exit_code(self):
        self.wait_for(lambda: self.process.poll() is not None)
        while self.read(0.05):
            pass
        return self.process.returncode

    def leftovers(self):
        """What the program has changed about the terminal."""
        changes = {
            "settings": termios.tcgetattr(self._slave) != self._settings,
            "hidden cursor": self.screen.cursor.hidden,
            "alternate screen": self.has_mode(ALTERNATE_SCREEN),
            "mouse": self.has_mode(MOUSE),
            "open update": self.has_mode(SYNCHRONISED),
            "no wrapping": pyte.modes.DECAWM not in self.screen.mode,
            "style": self.screen.cursor.attrs != self.screen.default_char,
        }
        return [name for name, changed in changes.items() if changed]


def python(program):
    return sys.executable, "-c", program


def as_a_job(*command):
    """`command` under a shell with job control, which brings it back from a stop at an Enter."""
    return "sh", "-mc", '"$@"; echo "it stopped"; read line; fg >/dev/null', "sh", *command
