"""The parser of keys: the verbs that act on a terminal. A tape has these and more."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, repeat
from typing import Generic, TypeVar

from ...base.patterns import compile_pattern
from ...base.storage.decoding import decode
from ...base.storage.reading import open_input
from ...errors import CaptureError, OptionError, cause_of
from ...errors.wording import nearest
from ...frames.frame import checked_size
from ...frames.keyboard import KEY_NAMES, Key, find_key
from ...frames.text import shortened
from ...timeline.events import Caption
from .. import pacing
from ..driver.mouse import Gesture
from ..time_units import MAX_TIME, SECOND
from . import words
from .steps import (
    Hide,
    Marker,
    Mouse,
    Place,
    Press,
    Resize,
    Show,
    Sleep,
    Step,
    Wait,
    WaitStill,
)
from .words import Fault, Lexer, ScriptError, fault_at, faults_at

MAX_SCRIPT_BYTES = 1024 * 1024
MAX_STEPS = 100_000
MAX_FAULTS = 50
_TAPE_VERBS = {"Output", "Require", "Source", "Env", "Copy", "Paste", "Screenshot", "Mask"}

_UNITS = {"ms": SECOND // 1000, "s": SECOND, "": SECOND, "m": 60 * SECOND}

_Own = TypeVar("_Own")


def read_script(path: str | os.PathLike[str], limit: int = MAX_SCRIPT_BYTES) -> str:
    """The text of a file of keys or a tape. `-` is standard input."""
    try:
        with open_input(path) as file:
            data = file.stream().read(limit + 1)
        if len(data) > limit:
            raise CaptureError(f"{path}: such a file may take {limit >> 20} MB")
        return decode(data)
    except OSError as error:
        raise CaptureError(f"cannot read {cause_of(error)}") from None
    except UnicodeError as error:
        raise CaptureError(f"{path}: {error}") from None


def read_keys(text: str, source: str = "keys", pause: int = pacing.TYPING_PAUSE) -> list[Step]:
    """`pause` follows each key, unless the text says otherwise."""
    if not isinstance(text, str):
        raise OptionError(f"keys is one string, such as 'Type \"hi\" Enter', not {text!r}")
    parser = KeysParser[Step]()
    parser.typing_pause, parser.keeps_escape_pause = pause, not pause
    parser.read(text, source)
    if parser.faults:
        raise ScriptError(*parser.faults)
    return parser.steps


class KeysParser(Generic[_Own]):
    """A dialect adds verbs, and with them steps of its own type."""

    def __init__(self) -> None:
        self.steps: list[Step | _Own] = []
        self.is_hidden = self.keeps_escape_pause = False
        self.faults: list[Fault] = []
        self.lexer = Lexer("", "")
        self.typing_pause = pacing.TYPING_PAUSE
        self.wait_timeout: int | None = None
        self.verbs: dict[str, Callable[[Place], Iterable[Step | _Own] | None]] = {
            "Type": self._type,
            "Sleep": lambda place: [Sleep(self.time("Sleep"))],
            "Wait": self._wait,
            "Hide": self._hide,
            "Show": self._show,
            "Marker": self._marker,
            "Caption": lambda place: [Caption(self.text("Caption").strip())],
            "Click": self._click,
            "Resize": self._resize,
            "Set": self.set,
        }
        """Each reads what follows its verb, which stands at the given place, and gives steps."""

    def read(self, text: str, source: str, first_line: int = 1) -> None:
        """Add the steps and the faults of `text`. After a fault, go on with the next line."""
        outer, self.lexer = self.lexer, Lexer(text, source, first_line)
        for word in self.lexer.take_all(words.NAME):
            if len(self.faults) >= MAX_FAULTS:
                break
            place = self.lexer.place(word.start())
            try:
                steps = self.command(word[0], place) or ()
                room = MAX_STEPS + 1 - len(self.steps)
                self.steps += islice(steps, room)
                if room and len(self.steps) > MAX_STEPS:
                    raise fault_at(place, f"there may be {MAX_STEPS:,} keys at most")
            except ScriptError as error:
                self.faults += error.faults
                self.lexer.take_rest_of_line()
        self.lexer = outer

    def command(self, name: str, place: Place) -> Iterable[Step | _Own] | None:
        if verb := self.verbs.get(name.capitalize()):
            return verb(place)
        return self.press("+".join([name, *self.chord_parts()]), place)

    def chord_parts(self) -> Iterator[str]:
        return (part[2] or part[3] for part in self.lexer.take_all(words.CHORD_PART))

    def press(self, chord: str, place: Place, pause: int | None = None) -> Iterable[Step]:
        if not (key := find_key(chord)):
            raise self.unknown(chord, place)
        if pause is None and self.keeps_escape_pause:
            pause = pacing.pause_after(key.sent, self.typing_pause)
        return repeat(Press(key, self.pause(pause), place), self.count())

    def set(self, place: Place) -> None:
        name = setting[0] if (setting := self.lexer.take(words.NAME)) else ""
        match name.lower():
            case "typingspeed":
                self.typing_pause = self.time(name)
            case "waittimeout":
                self.wait_timeout = self.time(name)
            case _:
                cause = (
                    f"{shortened(name, 40)!r} is not set here: keys have only TypingSpeed and "
                    "WaitTimeout. Use a flag, or run a tape with `ttt tape FILE`"
                )
                raise fault_at(place, cause)

    def unknown(self, word: str, place: Place) -> ScriptError:
        word = shortened(word, 40)
        if word in _TAPE_VERBS:
            advice = "It belongs in a tape, which `ttt tape FILE` runs."
        elif word == "Overlay":  # of a fork of vhs
            advice = 'Caption "…" shows a text beneath the screen.'
        elif self.lexer.follows_escaped_quote(place):
            advice = "A backslash escapes nothing: put text with quotes between `backticks`."
        elif "+" in word:
            advice = "A chord is Ctrl, Alt or Shift with one key, such as Ctrl+C."
        elif near := nearest(word.capitalize(), [*self.verbs, *KEY_NAMES]):
            advice = f"Did you mean {near}?"
        else:
            advice = 'Text is typed with Type "…".'
        return fault_at(place, f"{self.quoted(word)} is not a verb or a key. {advice}")

    def quoted(self, word: str) -> str:
        """A word of the script, for a message. One that is hidden may be a secret."""
        return "this word" if self.is_hidden else repr(shortened(word, 40))

    def text(self, verb: str) -> str:
        """One or more texts in quotes, joined by spaces."""
        if texts := [text[0][1:-1] for text in self.lexer.take_all(words.QUOTED)]:
            return " ".join(texts)
        if (word := self.lexer.peek(words.NAME)) and word[0][0] in "\"'`":
            raise self.lexer.error("this quote is not closed on its line")
        raise self.lexer.error(f'{verb} needs text in straight quotes, as in {verb} "hello"')

    def wait_for(self, scope: str, timeout: int | None, place: Place) -> Wait | _Own:
        if not (word := self.lexer.take(words.PATTERN)):
            raise self.lexer.error("Wait needs a pattern between slashes, as in Wait /Done/")
        try:
            return Wait(
                compile_pattern(re.compile(word[1], re.MULTILINE)), scope != "Line", timeout, place
            )
        except (re.error, OverflowError, RecursionError) as error:
            offset = word.start(1) + (getattr(error, "pos", None) or 0)
            cause = getattr(error, "msg", "it is too large")
            raise self.lexer.error(f"this is no regular expression: {cause}", offset) from None

    def pause(self, default: int | None = None) -> int:
        """The time after an `@`, else `default`, else the typing speed."""
        if self.lexer.take(words.AT):
            return self.time("@")
        return self.typing_pause if default is None else default

    def count(self) -> int:
        return int(count[0]) if (count := self.lexer.take(words.COUNT)) else 1

    def time(self, verb: str) -> int:
        if not (time := self.lexer.take(words.TIME)):
            raise self.lexer.error(f"{verb} needs a time, such as 2, 1.5s or 500ms")
        if (length := round(float(time[1]) * _UNITS[time[2]])) > MAX_TIME:
            raise self.lexer.error("a time may be a day at most", time.start())
        return length

    def _hide(self, place: Place) -> Iterable[Step]:
        self.is_hidden = True
        return [Hide(place)]

    def _show(self, place: Place) -> Iterable[Step]:
        self.is_hidden = False
        return [Show(place)]

    def _type(self, place: Place) -> Iterable[Step]:
        pause = self.pause()
        return (Press(Key(letter), pause, place) for letter in self.text("Type"))

    def _wait(self, place: Place) -> Iterable[Step | _Own]:
        scope = "+".join(self.chord_parts()).capitalize()
        if scope not in ("", "Line", "Screen", "Still"):
            raise fault_at(place, "after Wait+ comes Line, Screen or Still")
        timeout = self.time("@") if self.lexer.take(words.AT) else self.wait_timeout
        if scope == "Still":
            still_for = (
                self.time("Wait+Still") if self.lexer.peek(words.TIME) else pacing.WAIT_STILL
            )
            return [WaitStill(still_for, timeout, place)]
        return [self.wait_for(scope, timeout, place)]

    def _click(self, place: Place) -> Iterable[Step]:
        pause = self.pause()
        if cell := self.lexer.take(words.CELL):
            return [Mouse(Gesture(), ((int(cell[1]), int(cell[2])),), pause, place)]
        if self.lexer.peek(words.QUOTED) and (text := self.text("Click")):
            return [Mouse(Gesture(), (text,), pause, place)]
        raise self.lexer.error(
            'Click needs text or a column and a row, as in Click "OK" or Click 4 0'
        )

    def _resize(self, place: Place) -> Iterable[Step]:
        if not (size := self.lexer.take(words.CELL)):
            raise self.lexer.error("Resize needs columns and rows, as in Resize 100x30")
        with faults_at(self.lexer.place(size.start())):
            return [Resize(checked_size((int(size[1]), int(size[2]))), self.typing_pause, place)]

    def _marker(self, place: Place) -> Iterable[Step]:
        if not (name := self.text("Marker").strip()):
            raise fault_at(place, "a Marker needs a name")
        return [Marker(name)]
