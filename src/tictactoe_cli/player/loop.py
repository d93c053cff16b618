"""The event loop. It sleeps until a key, a resize or the next frame, and only it does I/O."""

import asyncio
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Protocol, TextIO, cast

from prompt_toolkit.input import Input, create_input

from ..frames.frame import Frame, Size
from ..sinks.terminal.screen import LiveScreen, margins
from .keys import Click, Key, decode_keys, stdin_is_terminal

_MOUSE_REPORTS = "\x1b[?1000h\x1b[?1006h", "\x1b[?1006l\x1b[?1000l"
# An escape with nothing after it for this long is the key, and not the start of a sequence.
_ESCAPE_SECONDS = 0.1
# Windows has no signal for a resize.
_POLL_SECONDS = 0.25 if sys.platform == "win32" else None
_HANGUP_EXIT_CODE = 129


class Interaction(Protocol):
    """What the loop runs. Times are seconds on the screen's clock."""

    done: bool

    @property
    def deadline(self) -> float | None:
        """When the picture changes by itself, if ever."""

    def begin(self, now: float) -> None: ...

    def advance(self, now: float, size: Size) -> None: ...

    def press(self, key: Key, now: float) -> None: ...

    def picture(self) -> Frame: ...


def run(activity: Interaction, screen: LiveScreen, *, mouse: bool = False) -> None:
    """Run `activity` on the whole screen until it is done."""

    @contextmanager
    def listening() -> Iterator[None]:
        with keyboard.raw_mode(), screen.switched(*_MOUSE_REPORTS) if mouse else nullcontext():
            yield

    with _keyboard(screen) as keyboard, screen.taken(listening):
        asyncio.run(_Loop(activity, screen, keyboard).run())


@contextmanager
def _keyboard(screen: LiveScreen) -> Iterator[Input]:
    """Standard input, or the screen's own terminal if that input is what is being replayed."""
    with ExitStack() as opened:
        source = sys.stdin if stdin_is_terminal() else cast(TextIO, screen.console.file)
        if source is not sys.stdin and sys.platform != "win32":
            with suppress(OSError):  # the output itself will do, unless it is only for writing
                source = opened.enter_context(Path(os.ttyname(source.fileno())).open())
        yield create_input(source)


class _Loop:
    def __init__(self, activity: Interaction, screen: LiveScreen, keyboard: Input) -> None:
        self._activity, self._screen, self._keyboard = activity, screen, keyboard
        self._keys: list[Key] = []
        self._woken = asyncio.Event()
        self._flush: asyncio.TimerHandle | None = None

    async def run(self) -> None:
        if sys.platform != "win32":
            for number in (signal.SIGWINCH, signal.SIGCONT):
                asyncio.get_running_loop().add_signal_handler(number, self._repaint)
        activity, screen = self._activity, self._screen
        with self._keyboard.attach(self._read):
            activity.begin(screen.now())
            while True:
                activity.advance(screen.now(), screen.frame_size)
                while self._keys and not activity.done:
                    self._press(self._keys.pop(0))
                if activity.done:
                    return
                if self._keyboard.closed:
                    sys.exit(_HANGUP_EXIT_CODE)
                screen.draw(activity.picture())
                await self._sleep()

    async def _sleep(self) -> None:
        deadline = self._activity.deadline
        seconds = None if deadline is None else deadline - self._screen.now()
        if _POLL_SECONDS and (seconds is None or seconds > _POLL_SECONDS):
            seconds = _POLL_SECONDS
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._woken.wait()
        self._woken.clear()

    def _press(self, key: Key) -> None:
        screen = self._screen
        # In raw mode the terminal makes no signals of these keys.
        if key == "c-c":
            raise KeyboardInterrupt
        if key == "c-z":
            if sys.platform != "win32":
                os.killpg(os.getpgrp(), signal.SIGTSTP)
        elif key == "c-l":
            screen.forget()
        elif isinstance(key, Click):
            left, top = margins(screen.frame_size, screen.size)
            self._activity.press(Click(key.x - left, key.y - top), screen.now())
        else:
            self._activity.press(key, screen.now())

    def _read(self) -> None:
        self._keys += decode_keys(self._keyboard.read_keys())
        if self._flush:
            self._flush.cancel()
        self._flush = asyncio.get_running_loop().call_later(_ESCAPE_SECONDS, self._read_escape)
        self._woken.set()

    def _read_escape(self) -> None:
        if presses := self._keyboard.flush_keys():
            self._keys += decode_keys(presses)
            self._woken.set()

    def _repaint(self) -> None:
        self._screen.forget()
        self._woken.set()
