"""`drive`: a live program for a test to type into and look at."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Mapping
from datetime import datetime
from itertools import count
from typing import TYPE_CHECKING, Literal, Self

from ..errors import CaptureError, OptionError, check_range
from ..frames.frame import Frame, Size, checked_size
from ..frames.keyboard import Key
from ..frames.search import Match, Position
from ..testing.watched_program import WatchedProgram
from ..timeline.masks import masking
from ..timeline.masks.rules import AnyMasks, checked_masks, masks_for_starts
from . import pacing
from .driver import mouse
from .process.launch import Command, Launch, RunOptions
from .script.keys import read_keys
from .script.steps import (
    Input,
    Marker,
    Mouse,
    Paste,
    Place,
    Press,
    Resize,
    Send,
    Signal,
    Sleep,
)
from .script.words import ScriptError
from .time_units import MAX_TIME, SECOND

if TYPE_CHECKING:
    from .session import DrivenProgram

__tracebackhide__ = True  # so that pytest points at the test's own line

Text = str | re.Pattern[str]
Target = Text | Match | Position
Button = Literal["left", "middle", "right"]


def drive(
    command: Command,
    *,
    keys: str = "",
    size: Size = (80, 24),
    seconds: float | None = None,
    real_time: bool = True,
    seed: int | None = None,
    date: str | datetime | None = None,
    cwd: str | os.PathLike[str] | None = None,
    env: Mapping[str, str | None] | None = None,
    check: bool = True,
    cursor: bool = True,
    typing_speed: float | None = None,
    mask: AnyMasks = (),
) -> App:
    """A context manager that runs `command` on a terminal, and stops all of it at its end.

    The keywords are those of `capture`; `keys` are pressed first. With `check`, a failing exit
    status that the test has not asked for by `wait` is an error, and so is a crash while the
    program is being stopped. `typing_speed` is the pause after
    each key, in seconds. Without it, a key is sent once the program has taken the one before, or
    on the virtual clock after 0.05 s. `mask` replaces secrets in `frames`, in each error, in
    goldens and pictures, and in what pytest prints. The test itself still reads the real text.
    """
    options = RunOptions(
        size=size,
        seconds=seconds,
        real_time=real_time,
        seed=seed,
        date=date,
        cwd=cwd,
        env=env,
        check=check,
        cursor=cursor,
    )
    return App(Launch(command, options), keys, typing_speed, mask)


class App:
    """A running program. Each method waits by itself, so a test needs no sleeps."""

    def __init__(
        self, launch: Launch, keys: str, typing_speed: float | None, masks: AnyMasks
    ) -> None:
        self._launch, self._check = launch, launch.options.check
        self._masks = checked_masks(masks)
        given = [*launch.command, *filter(None, (launch.options.env or {}).values()), keys]
        self._seen = WatchedProgram(self._masks, launch.options.size[0], map(str, given))
        self._pause = (pacing.REAL if launch.options.real_time else pacing.VIRTUAL).typing_pause
        self._pause = self._pause_of(typing_speed)
        self._steps = read_keys(keys, pause=self._pause)
        self._started: DrivenProgram | None = None
        self._calls = count()
        self.clock = launch.options.clock

    def __enter__(self) -> Self:
        from .session import DrivenProgram  # which imports what only Unix has

        if self._started:
            raise CaptureError("this program has been run; call drive() again")
        self._started = DrivenProgram(self._launch, self._steps, self._pause, self._masks)
        self._seen.failure = self._started.failure
        self._started.start()
        self._seen.is_running = True
        return self

    def __exit__(self, error_type: type[BaseException] | None, *rest: object) -> None:
        self._seen.is_running = False
        self._session.close(has_failed=error_type is not None, check=self._check)

    # Looking

    @property
    def screen(self) -> Frame:
        """The screen, once it has settled."""
        return self._seen.note_frame(self._session.settled_screen())

    @property
    def frames(self) -> list[Frame]:
        """All that the program has shown so far, at the largest size that it had."""
        return self._session.frames()

    @property
    def output(self) -> str:
        """The text of all that has scrolled away and of the settled screen, unwrapped."""
        return self._seen.note_text(self._session.output())

    @property
    def title(self) -> str:
        """The window's title as the program has set it, once the screen has settled."""
        return self._seen.note_text(self._session.title())

    @property
    def modes(self) -> set[str]:
        """What the program has switched on in its terminal and not off, such as "raw input"."""
        return self._session.modes()

    @property
    def pid(self) -> int:
        """The program's process id."""
        return self._session.pid

    # Waiting

    def wait_for(self, text: Text, timeout: float | None = None, *, new: bool = False) -> Match:
        """Wait until the screen shows `text`, and give the match that was written last.

        All that the program wrote since the last input or wait counts too, even if it is gone.
        With `new`, only what it wrote after the last key and after the match of the last such
        wait counts. The first match is given, and its `before` is the text between the two.
        """
        return self._session.wait_for(_checked_search(text), _timeout(timeout), new, self._seen)

    def wait_gone(self, text: Text, timeout: float | None = None) -> None:
        """Wait until the screen has settled, and does not show `text`."""
        self._session.wait_gone(_checked_search(text), _timeout(timeout))

    def wait_until(self, test: Callable[[Frame], object], timeout: float | None = None) -> Frame:
        """Wait until `test` is true of the screen, and give that screen."""
        if not callable(test):
            raise OptionError(f"wait_until takes a function of the screen, not {test!r}")
        noted = self._seen.note_frame
        return noted(self._session.wait_until(lambda s: test(noted(s)), _timeout(timeout)))

    def wait(self, timeout: float | None = None) -> int:
        """Let the program end, and give its exit status: negative for the number of a signal."""
        status = self._session.wait_for_exit(_timeout(timeout))
        self._check = False
        return status

    def sleep(self, seconds: float) -> None:
        """Let the program run for so long, on its own clock."""
        self._session.run(Sleep(_microseconds("seconds", seconds)))

    def mark(self, name: str) -> None:
        """Name this moment in `frames`, for `clip`."""
        if not (isinstance(name, str) and name.strip()):
            raise OptionError(f"a marker needs a name, not {name!r}")
        self._session.run(Marker(name.strip()))

    # Input

    def type(self, text: str, *, typing_speed: float | None = None) -> None:
        """Type `text`. A newline is Enter."""
        pause, place = self._pause_of(typing_speed), self._place()
        text = self._seen.note_text(_checked_text(text))
        keys = text.replace("\r\n", "\r").replace("\n", "\r")

        def steps() -> Iterator[tuple[Press, str]]:
            sent = 0
            while sent < len(keys):
                press = Press(Key(keys[sent]), pacing.pause_after(keys[sent], pause), place)
                yield press, f"character {(sent := sent + 1)} of the text cannot be typed"
                if not pause and self._launch.options.real_time:
                    sent = self._session.continue_typing(keys, sent)

        try:
            self._session.send(steps())
        except CaptureError:
            with masking(masks_for_starts(self._masks, text)):  # a secret may be half typed
                raise

    def press(self, *keys: str, typing_speed: float | None = None) -> None:
        """Press keys by their names, such as "Enter", "Ctrl+C", "Down 3", "Left@200ms" or "q"."""
        pause = self._pause_of(typing_speed)
        presses = [(step, name) for name in keys for step in _presses(name, pause)]
        self._session.send(
            (step._replace(place=self._place()), f"{name} cannot be pressed")
            for step, name in presses
        )

    def paste(self, text: str) -> None:
        """Send `text` at once, marked as pasted if the program has asked for that."""
        step = Paste(self._seen.note_text(_checked_text(text)), self._pause, self._place())
        self._send(step, "nothing can be pasted")

    def send(self, data: bytes) -> None:
        """Send just these bytes."""
        if not isinstance(data, bytes | bytearray):
            raise OptionError(f"send takes bytes, not {data!r}; text is for type or paste")
        self._send(Send(bytes(data), self._pause, self._place()), "nothing can be sent")

    def signal(self, number: int) -> None:
        """Send a signal, such as `signal.SIGTERM`, to the program's own process."""
        import signal

        if number not in signal.valid_signals():
            raise OptionError(f"{number!r} is not a signal; give one such as signal.SIGTERM")
        self._send(Signal(number, self._pause, self._place()), "no signal can be sent")

    def click(self, target: Target, button: Button = "left", *, count: int = 1) -> None:
        """Click on a match, the first place that shows some text, or a column and a row from 0."""
        check_range("count", count, 1, 1000)
        self._use_mouse(mouse.Gesture(_button(button), int(count)), target)

    def drag(self, start: Target, end: Target, button: Button = "left") -> None:
        """Press a button at `start`, move the mouse to `end`, and let go."""
        self._use_mouse(mouse.Gesture(_button(button)), start, end)

    def scroll(self, target: Target, notches: int = 1) -> None:
        """Turn the wheel over `target`: down, or up if `notches` is negative."""
        check_range("notches", notches, -1000, 1000)
        wheel = mouse.WHEEL_DOWN if notches > 0 else mouse.WHEEL_UP
        self._use_mouse(mouse.Gesture(wheel, int(abs(notches))), target)

    def resize(self, size: Size) -> None:
        """Give the terminal this many columns and rows."""
        step = Resize(checked_size(size), self._pause, self._place())
        self._send(step, "its terminal cannot be resized")

    # Plumbing

    @property
    def _session(self) -> DrivenProgram:
        if not self._started:
            raise CaptureError("the program has not started; write `with drive(…) as app:`")
        return self._started

    def _send(self, step: Input, failure: str) -> None:
        self._session.send([(step, failure)])

    def _use_mouse(self, gesture: mouse.Gesture, *targets: Target) -> None:
        step = Mouse(gesture, tuple(map(_checked_target, targets)), self._pause, self._place())
        self._send(step, f"the mouse cannot be used on {' and '.join(map(repr, targets))}")

    def _pause_of(self, typing_speed: float | None) -> int:
        return self._pause if typing_speed is None else _microseconds("typing speed", typing_speed)

    def _place(self) -> Place:
        """One of its own for each call, by which the letters of one text are told."""
        return Place("the test's input", 0, next(self._calls))


def _microseconds(name: str, seconds: float) -> int:
    check_range(name, seconds, 0, MAX_TIME // SECOND)
    return round(seconds * SECOND)


def _timeout(seconds: float | None) -> int | None:
    return None if seconds is None else _microseconds("timeout", seconds)


def _button(name: str) -> int:
    if name not in mouse.BUTTONS:
        raise OptionError.unknown("button", name, mouse.BUTTONS)
    return mouse.BUTTONS[name]


def _checked_text(text: str) -> str:
    if not isinstance(text, str):
        raise OptionError(f"text is a string, not {text!r}")
    return text


def _checked_search(text: Text) -> Text:
    if not (text and isinstance(getattr(text, "pattern", text), str)):
        raise OptionError(f"wait for some text or a compiled pattern, not for {text!r}")
    return text


def _checked_target(target: Target) -> Target:
    match target:
        case Match() | re.Pattern() | str() if target:
            return target
        case (int(x), int(y)):
            return x, y
    raise OptionError(
        f"the target is a match, a pattern, text, or a column and a row, not {target!r}"
    )


def _presses(name: str, pause: int) -> list[Press]:
    if len(_checked_text(name)) == 1:
        return [Press(Key(name), pacing.pause_after(name, pause), Place(name, 1, 1))]
    try:
        steps = read_keys(name, pause=pause)
    except ScriptError as error:
        raise OptionError(error.faults[0].cause) from None
    if not (steps and all(isinstance(step, Press) for step in steps)):
        raise OptionError(f'press takes keys, such as "Enter" or "Ctrl+C", not {name!r}')
    return [step for step in steps if isinstance(step, Press)]
