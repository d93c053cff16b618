"""Reads the keys of a capture: the verbs of a vhs tape that act on a terminal, and `Marker`."""

import re
from bisect import bisect
from collections.abc import Iterator
from difflib import get_close_matches
from typing import NamedTuple

from ..driver.keyboard import KEY_NAMES, Key, find_key
from ..driver.times import MAX_TIME, SECOND
from ..errors import OptionError
from ..frames.text import shortened

TYPING_PAUSE = SECOND // 20
MOST_STEPS = 100_000


class Place(NamedTuple):
    source: str
    line: int
    column: int

    def __str__(self) -> str:
        return f"{self.source}, line {self.line}, column {self.column}"


class Press(NamedTuple):
    key: Key
    pause: int


class Sleep(NamedTuple):
    pause: int


class Wait(NamedTuple):
    pattern: re.Pattern[str]
    whole_screen: bool
    timeout: int | None
    place: Place


class Show(NamedTuple):
    shown: bool


class Marker(NamedTuple):
    name: str


Verb = Press | Sleep | Wait | Show | Marker


class KeysError(OptionError):
    def __init__(self, place: Place, cause: str) -> None:
        super().__init__(place, cause)
        self.place, self.cause = place, cause

    def __str__(self) -> str:
        return f"{self.place}: {self.cause}"


_VERBS = ["Type", "Sleep", "Wait", "Hide", "Show", "Marker"]
_GAP = re.compile(r"(?:[\s\ufeff\u200b]+|#.*)*")
_WORD = re.compile(r"""(?:\w+\+)+(?:\w+|["'`].["'`]|\S)|\w+|\S+""")
_TEXT = re.compile(r'"[^"\n]*"|\'[^\'\n]*\'|`[^`\n]*`')
_PATTERN = re.compile(r"/((?:\\.|[^\\/\n])+)/")
_AT = re.compile("@")
_COUNT = re.compile(r"[0-9]{1,9}(?![^\s#])")
_TIME = re.compile(r"([0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)[ \t]*(ms|s|m|)(?![^\s#\"'`/])")
_UNITS = {"ms": SECOND // 1000, "s": SECOND, "": SECOND, "m": 60 * SECOND}

_IN_PLACE_OF = {
    "output": "use --gif PATH or -o PATH",
    "env": "use --env NAME=VALUE",
    "screenshot": 'use Marker "name" here, with --png PATH --at name',
    "require": "leave it out, as a missing program is reported",
    "source": "put the other file's keys here",
    **dict.fromkeys(["copy", "paste"], "use Type"),
    **dict.fromkeys(["scrollup", "scrolldown"], "no lines are kept above the screen"),
    **dict.fromkeys(["set width", "set height"], "use --size COLSxROWS"),
    **dict.fromkeys(["set columns", "set rows"], "use --size COLSxROWS"),
    **dict.fromkeys(["set padding", "set margin"], "use --padding"),
    **dict.fromkeys(["set windowbar", "set windowbarsize", "set borderradius"], "use --window"),
    "set fontsize": "use --font-size",
    "set fontfamily": "use --font",
    "set theme": "use --theme",
    "set framerate": "use --fps",
    "set playbackspeed": "use --speed",
    "set loopoffset": "use --clip",
    "set marginfill": "use --transparent, or --theme",
    "set shell": "name the shell as the command, after --",
    "set waitpattern": "give each Wait its /pattern/",
}


def read_keys(text: str, source: str = "keys") -> list[Verb]:
    return _Reader(re.sub("\r\n?", "\n", text), source).read()


class _Reader:
    def __init__(self, text: str, source: str) -> None:
        self._text, self._source = text, source
        self._at = 0
        self._line_starts = [start.start() for start in re.finditer("(?m)^", text)]
        self._typing_pause = TYPING_PAUSE
        self._wait_timeout: int | None = None

    def read(self) -> list[Verb]:
        steps: list[Verb] = []
        while word := self._take(_WORD):
            for step in self._steps_of(word):
                if len(steps) == MOST_STEPS:
                    raise self._error(f"there may be {MOST_STEPS:,} keys at most", word.start())
                steps.append(step)
        return steps

    def _steps_of(self, word: re.Match[str]) -> Iterator[Verb]:
        match verb := word[0].lower():
            case "type":
                pause = self._time_after_at(self._typing_pause)
                texts = [self._quoted("Type"), *(more[0][1:-1] for more in self._all(_TEXT))]
                yield from (Press(Key(letter), pause) for letter in " ".join(texts))
            case "sleep":
                yield Sleep(self._time("Sleep"))
            case "wait" | "wait+screen" | "wait+line":
                timeout = self._time("@") if self._take(_AT) else self._wait_timeout
                yield Wait(self._pattern(), verb != "wait+line", timeout, self._place(word.start()))
            case "hide" | "show":
                yield Show(verb == "show")
            case "marker":
                if not (name := self._quoted("Marker").strip()):
                    raise self._error("a Marker needs a name", word.start())
                yield Marker(name)
            case "set":
                self._set(word)
            case _:
                if not (key := find_key(re.sub(r"""(?<=\+)["'`](.)["'`]$""", r"\1", word[0]))):
                    raise self._unknown(word[0], word.start())
                press = Press(key, self._time_after_at(self._typing_pause))
                count = self._take(_COUNT)
                yield from (press for _ in range(int(count[0]) if count else 1))

    def _set(self, word: re.Match[str]) -> None:
        name = setting[0] if (setting := self._take(_WORD)) else ""
        match name.lower():
            case "typingspeed":
                self._typing_pause = self._time(name)
            case "waittimeout":
                self._wait_timeout = self._time(name)
            case _:
                advice = _IN_PLACE_OF.get(
                    f"set {name.lower()}", "only TypingSpeed and WaitTimeout are"
                )
                raise self._error(
                    f"{shortened(name, 40)!r} is not set here: {advice}", word.start()
                )

    def _unknown(self, word: str, at: int) -> KeysError:
        if advice := _IN_PLACE_OF.get(word.lower()):
            return self._error(f"there is no {word} here: {advice}", at)
        word = shortened(word, 40)
        if "+" in word:
            advice = "A chord is Ctrl, Alt or Shift with one key, such as Ctrl+C."
        elif near := get_close_matches(word.capitalize(), _VERBS + KEY_NAMES, 1):
            advice = f"Did you mean {near[0]}?"
        else:
            advice = f'Text is typed with Type "…"; the verbs are {", ".join(_VERBS)}.'
        return self._error(f"{word!r} is no verb or key. {advice}", at)

    def _quoted(self, verb: str) -> str:
        if text := self._take(_TEXT):
            return text[0][1:-1]
        if self._text.startswith(('"', "'", "`"), self._at):
            raise self._error("this quote is not closed on its line")
        raise self._error(f'{verb} needs text in straight quotes, as in {verb} "hello"')

    def _pattern(self) -> re.Pattern[str]:
        if not (pattern := self._take(_PATTERN)):
            raise self._error("Wait needs a pattern between slashes, as in Wait /Done/")
        try:
            return re.compile(pattern[1], re.MULTILINE)
        except (re.error, OverflowError, RecursionError) as error:
            at = pattern.start(1) + (getattr(error, "pos", None) or 0)
            cause = getattr(error, "msg", "it is too large")
            raise self._error(f"this is no regular expression: {cause}", at) from None

    def _time_after_at(self, otherwise: int) -> int:
        return self._time("@") if self._take(_AT) else otherwise

    def _time(self, verb: str) -> int:
        if not (time := self._take(_TIME)):
            raise self._error(f"{verb} needs a time, such as 2, 1.5s or 500ms")
        if (length := round(float(time[1]) * _UNITS[time[2]])) > MAX_TIME:
            raise self._error("a time may be a day at most", time.start())
        return length

    def _all(self, token: re.Pattern[str]) -> Iterator[re.Match[str]]:
        return iter(lambda: self._take(token), None)

    def _take(self, token: re.Pattern[str]) -> re.Match[str] | None:
        if gap := _GAP.match(self._text, self._at):
            self._at = gap.end()
        if found := token.match(self._text, self._at):
            self._at = found.end()
        return found

    def _place(self, at: int) -> Place:
        line = bisect(self._line_starts, at)
        return Place(self._source, line, at - self._line_starts[line - 1] + 1)

    def _error(self, cause: str, at: int | None = None) -> KeysError:
        return KeysError(self._place(self._at if at is None else at), cause)
