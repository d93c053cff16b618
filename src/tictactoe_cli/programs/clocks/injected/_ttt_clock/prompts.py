"""Reading lines: sys.stdin, input() and getpass would wait in C, where only Linux can see it."""

import builtins
import io
import os
import sys
from typing import Any

from .patching import Function, replaces, when_imported


class _Keyboard(io.FileIO):
    """The terminal, read through os.read."""

    read = io.RawIOBase.read  # type: ignore[assignment]
    readall = io.RawIOBase.readall

    def readinto(self, buffer: Any) -> Any:
        try:
            data = os.read(self.fileno(), len(buffer))
        except BlockingIOError:
            return None
        buffer[: len(data)] = data
        return len(data)


def _as_text(number: int, name: str) -> io.TextIOWrapper:
    keyboard = _Keyboard(number, closefd=False)
    keyboard.name = name
    encoding, errors = sys.stdin.encoding, sys.stdin.errors
    text = io.TextIOWrapper(io.BufferedReader(keyboard), encoding, errors, "\n", True)
    vars(text)["mode"] = "r"
    return text


def install() -> None:
    if not os.isatty(0):
        return
    stdin = _as_text(0, "<stdin>")
    vars(sys).update(stdin=stdin, __stdin__=stdin)

    @replaces(builtins, "input")
    def _(real: Function, prompt: object = "") -> Any:
        if "readline" in sys.modules or sys.stdin is not stdin:
            return real(prompt)
        sys.stderr.flush()
        print(prompt, end="", flush=True)
        if not (line := stdin.readline()):
            raise EOFError
        return line.removesuffix("\n")

    @when_imported("getpass")
    def _(getpass: Any) -> None:
        @replaces(getpass, "_raw_input")
        def _(real: Function, prompt: str = "", stream: Any = None, **options: Any) -> Any:
            if file := options.get("input"):
                options["input"] = _as_text(file.fileno(), "/dev/tty")
            return real(prompt, stream, **options)
