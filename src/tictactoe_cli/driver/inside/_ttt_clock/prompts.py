"""Reading lines: sys.stdin, input(), getpass and readline all wait in C unless they are told."""

import builtins
import io
import os
import signal
import sys
from signal import setitimer
from signal import signal as really_handle
from types import FrameType
from typing import Any

from .files import wait_to_read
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

    when_imported("readline")(lambda readline: _InputHook())


class _InputHook:
    """Waits on the virtual clock in the hook that readline calls ten times a second."""

    def __init__(self) -> None:
        import ctypes

        self._slot = ctypes.c_void_p.in_dll(ctypes.pythonapi, "PyOS_InputHook")
        self._callback = ctypes.PYFUNCTYPE(ctypes.c_int)(self._wait)
        self._slot.value = self._address = ctypes.cast(self._callback, ctypes.c_void_p).value
        ctypes.pythonapi.Py_IncRef(ctypes.py_object(self))  # C has the only reference

    def _wait(self) -> int:
        try:
            wait_to_read(0)
        except BaseException as error:
            # It cannot pass through C, so a real signal raises it again once we have returned.
            self._error, self._slot.value = error, None
            self._handler = really_handle(signal.SIGALRM, self._raise)
            setitimer(signal.ITIMER_REAL, 0.002, 0.002)
        return 0

    def _raise(self, number: int, frame: FrameType | None) -> None:
        while frame and frame.f_code is not self._wait.__code__:
            frame = frame.f_back
        if not frame:
            setitimer(signal.ITIMER_REAL, 0)
            really_handle(signal.SIGALRM, self._handler)
            self._slot.value = self._address
            raise self._error
