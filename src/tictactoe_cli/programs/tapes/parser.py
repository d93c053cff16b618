"""The parser of tapes: the keys' verbs with vhs's meaning, and those that only a tape has."""

import os
import re
from collections.abc import Iterable
from itertools import chain, repeat
from pathlib import Path

from ...base.patterns import Pattern, PatternError
from ...errors import CaptureError, OptionError
from ...errors.wording import nearest
from ...frames.keyboard import KEY_NAMES, Key, find_key
from ...frames.text import shortened
from ...timeline.masks.rules import checked_masks
from ..script import words
from ..script.keys import MAX_SCRIPT_BYTES, KeysParser, read_script
from ..script.steps import Place, Press, Step, Wait
from ..script.words import Fault, ScriptError, fault_at, faults_at
from .go_patterns import compile_go
from .setting_values import read_value
from .settings import SETTINGS, combined
from .steps import EndOfCommand, OwnStep, Screenshot, Scroll, TapeStep, WaitForPrompt
from .tape import Stated, Tape

MAX_SOURCES = 100

SETTING_NAMES = sorted([*SETTINGS, "Mask", "TypingSpeed", "WaitTimeout"])
_NEW_SETTINGS = {"Columns", "Rows", *(name for name, each in SETTINGS.items() if not each.is_vhs)}
"""Older tapes may type these as plain words."""
_MODIFIERS = ["Ctrl", "Alt", "Shift"]
_OUR_VERBS = {
    "Marker",
    "Caption",
    "Click",
    "Resize",
    "Mask",
    "Ignore",
    "Home",
    "Esc",
    *(f"F{n}" for n in range(1, 13)),
}
"""vhs would type these."""
_HEADER_VERBS = {"Set", "Output", "Require", "Source", "Mask", "Ignore"}
_ARROWS = {"←": "Left", "↑": "Up", "→": "Right", "↓": "Down"}


class TapeParser(KeysParser[OwnStep]):
    def __init__(self, tape: Tape, to_line: int | None) -> None:
        super().__init__()
        self.tape, self._to_line, self.wait_timeout = tape, to_line, tape.wait_timeout
        self._clipboard: str | None = None
        self._reading = [tape.path.resolve()]
        self._sourced_bytes = 0
        self._named: dict[str, dict[str, Stated]] = {}
        self._has_begun = self._is_set_up = False
        """A tape is set up at its top, and in a hidden part that comes first."""
        self.verbs |= {
            "Type": self._type_in_tape,
            "Mask": self._mask,
            "Ignore": self._ignore,
            "Output": self._output,
            "Require": self._require,
            "Source": self._source,
            "Env": self._env,
            "Copy": self._copy,
            "Paste": self._paste,
            "Screenshot": self._screenshot,
            "ScrollUp": lambda place: repeat(Scroll(1, self.pause()), self.count()),
            "ScrollDown": lambda place: repeat(Scroll(-1, self.pause()), self.count()),
        }
        self._keywords = (
            {*self.verbs, *KEY_NAMES, *_MODIFIERS, *SETTING_NAMES} - _OUR_VERBS - _NEW_SETTINGS
        )

    def command(self, name: str, place: Place) -> Iterable[TapeStep]:
        if self._to_line and len(self._reading) == 1 and place.line > self._to_line:
            self.tape.is_cut_short = True
        if name not in _HEADER_VERBS:
            self._is_set_up |= name == "Show" or not (self._has_begun or name == "Hide")
            self._has_begun = True
        if name in self.verbs:
            steps = self.verbs[name](place) or ()
        elif name in _MODIFIERS:
            steps = self._chord([name, *self.chord_parts()], place)
        elif name in KEY_NAMES:
            steps = self.press(name, place)
        else:
            raise self.unknown(name, place)
        if self.tape.is_cut_short:
            return ()
        is_command = self._has_begun and name not in ("Source", "Mask", "Ignore")
        return chain(map(_as_in_vhs, steps), [EndOfCommand(place)] * is_command)

    def set(self, place: Place) -> None:
        name_place = self.lexer.place()
        name = word[0] if (word := self.lexer.take(words.NAME)) else ""
        if name not in SETTING_NAMES:
            raise _no_setting(name, name_place)
        if name == "Mask":
            self._mask(place)
        elif name == "TypingSpeed":
            is_quoted = self.lexer.take(words.QUOTE)
            self.typing_pause = self.time(name)
            if is_quoted:
                self.lexer.take(words.QUOTE)
        else:
            self._set_at_top(name, place)

    def _set_at_top(self, name: str, place: Place) -> None:
        value, value_place = self._stated(name)
        if self._is_set_up and name != "Shell":
            above = ", above Env" * bool(self.tape.env)
            self._warn(place, f"Set {name} is ignored here, as in vhs; move it to the top{above}")
        elif name == "WaitTimeout":
            self.wait_timeout = self.tape.wait_timeout = value
        else:
            self.tape.settings = self.tape.settings.with_value(SETTINGS[name].keyword, value)
            self.tape.places[SETTINGS[name].keyword] = value_place

    def _stated(self, name: str) -> Stated:
        place = self.lexer.place()
        value = self.time(name) if name == "WaitTimeout" else read_value(self, name, self.tape.cwd)
        rest = None if self.lexer.is_at_line_end else self.lexer.peek(words.NAME)
        if rest and rest[0][0].islower():  # as no verb or setting is
            forms = "true or false" if isinstance(value, bool) else 'a bare number, or "text"'
            raise fault_at(place, f"{name} takes one value: {forms}")
        return Stated(value, place)

    def _file_settings(self) -> dict[str, Stated]:
        """They follow the file's name on its line, up to the next verb or key."""
        found: dict[str, Stated] = {}
        while not self.lexer.is_at_line_end and (word := self.lexer.peek(words.NAME)):
            name, place = word[0], self.lexer.place()
            if name in self.verbs or name in KEY_NAMES or name in _MODIFIERS:
                break
            if name not in SETTING_NAMES:
                is_near = nearest(name[:40], SETTING_NAMES) and not self.is_hidden
                raise _no_setting(name, place) if is_near else self.unknown(name, place)
            if name not in SETTINGS or not SETTINGS[name].may_differ_by_file:
                cause = f"the tape runs once, so {name} is the same for all files; write Set {name}"
                raise fault_at(place, cause)
            self.lexer.take(words.NAME)
            keyword, (value, place) = SETTINGS[name].keyword, self._stated(name)
            earlier = found[keyword].value if keyword in found else None
            found[keyword] = Stated(combined(keyword, earlier, value), place)
        return found

    def text(self, verb: str) -> str:
        """Words and quoted texts, joined by spaces, up to the next word that means something."""
        follows_quote = bool(self.lexer.peek(words.QUOTED))
        texts = [self._string(verb)]
        while word := self.lexer.peek(words.STRING):
            starts_line = self.lexer.is_at_line_end
            is_our_verb = word[0] in _OUR_VERBS and (starts_line or follows_quote)
            if is_our_verb or word[0] in self._keywords:
                break
            if starts_line and word["bare"]:
                cause = f"{self.quoted(word[0])} is not a verb, so it is typed, as in vhs"
                self._warn(self.lexer.place(word.start()), cause)
            texts.append(self._string(verb))
            follows_quote = not word["bare"]
        return " ".join(texts)

    def _string(self, verb: str) -> str:
        word = self.lexer.peek(words.STRING)
        if not word or word[0] in self._keywords:
            raise self.lexer.error(f"{verb} needs a plain word, or text in straight quotes")
        self.lexer.take(words.STRING)
        if "\0" in word[0]:
            raise self.lexer.error("text cannot hold a null character", word.start())
        return words.value_of(word)

    def count(self) -> int:
        """vhs takes a fraction for 1."""
        number = self.lexer.take(words.NUMBER)
        return int(number[0]) if number and number[0].isdigit() else 1

    def wait_for(self, scope: str, timeout: int | None, place: Place) -> Wait | WaitForPrompt:
        pattern = self.tape.settings.wait_pattern
        if word := self.lexer.take(words.OPEN_PATTERN):
            with faults_at(self.lexer.place(word.start())):
                pattern = self._compiled(word[1])
        elif self.lexer.peek(words.QUOTE) and not self.lexer.is_at_line_end:
            raise self.lexer.error("Wait needs its text between slashes, as in Wait /text/")
        wait = Wait(pattern or compile_go(">$"), scope == "Screen", timeout, place)
        return wait if pattern else WaitForPrompt(wait)

    def _compiled(self, pattern: str) -> Pattern:
        try:
            return compile_go(pattern)
        except PatternError:  # whose message quotes the pattern, which may be hidden
            if self.is_hidden:
                raise ValueError("this is not a regular expression") from None
            raise

    def _type_in_tape(self, place: Place) -> Iterable[Step]:
        pause = self.pause()
        if not (variable := self.lexer.take(words.VARIABLE)):
            return _typed(self.text("Type"), pause, place)
        if (value := os.environ.get(variable[1])) is None:
            self.tape.unset_variables.setdefault(variable[1], place)
        if not self.is_hidden:
            raise fault_at(place, "a variable may hold a secret, so type it between Hide and Show")
        self.tape.typed_variables[place] = value or ""
        return (Press(Key(letter), pause, place) for letter in value or "")

    def _mask(self, place: Place) -> None:
        if not ((word := self.lexer.take(words.PATTERN)) and self.lexer.peek(words.QUOTED)):
            raise fault_at(place, 'Mask needs a pattern and a text, as in Mask /v[0-9.]+/ "vX"')
        text = self._string("Mask")
        try:  # neither is quoted, as the pattern may be the secret itself
            checked_masks([mask := (compile_go(word[1]), text)])
        except OptionError:
            cause = "this is not a regular expression, or its text names a group that it lacks"
            raise fault_at(place, cause) from None
        self.tape.masks.append(mask)

    def _ignore(self, place: Place) -> None:
        if not (word := self.lexer.take(words.PATTERN)):
            raise fault_at(place, "Ignore needs a pattern, as in Ignore /[0-9.]+ s/")
        with faults_at(self.lexer.place(word.start())):
            self.tape.ignores.append(self._compiled(word[1]))

    def _chord(self, names: list[str], place: Place) -> Iterable[Step]:
        """No pause follows a chord, and a modifier may be held for a whole word."""
        held = [name for name in names if name in _MODIFIERS]
        rest = [name for name in names if name not in _MODIFIERS]
        if not rest or find_key("+".join(names)):
            return self.press("+".join(names), place, pause=0)
        if "Ctrl" in held and any(len(name) > 1 for name in rest):
            raise self.unknown("+".join(names), place)
        keys = (find_key("+".join([*held, letter])) for letter in "".join(rest))
        return (Press(key, 0, place) for key in keys if key)

    def _output(self, place: Place) -> None:
        place, path = self.lexer.place(), self._string("Output")
        if not (Path(path).suffix or path.endswith("/")):
            raise fault_at(place, "an Output needs a suffix such as .gif, or a folder's last slash")
        settings = self._file_settings()
        if len(self._reading) == 1:  # those of a sourced tape are its own
            self.tape.outputs[path] = place
            self._name_file(path, settings, place)

    def _name_file(self, path: str, settings: dict[str, Stated], place: Place) -> None:
        """vhs lets a name come twice. With other settings, one of two pictures would be lost."""
        earlier = self._named.setdefault(os.path.normpath(path), settings)
        if _values(earlier) != _values(settings):
            raise fault_at(place, "this file is named above with other settings; rename it")
        self.tape.file_settings[path] = settings

    def _require(self, place: Place) -> None:
        wanted = self.tape.late_requires if self._is_set_up else self.tape.requires
        place = self.lexer.place()
        wanted.setdefault(self._string("Require"), place)

    def _env(self, place: Place) -> None:
        name = words.value_of(word) if (word := self.lexer.take(words.STRING)) else ""
        if not re.fullmatch("[^=\0]+", name):
            raise fault_at(place, 'Env needs a name and a value, as in Env EDITOR "vim"')
        self.tape.env[name] = self._string(f"Env {shortened(name, 40)}")

    def _copy(self, place: Place) -> None:
        self._clipboard = self.text("Copy")

    def _paste(self, place: Place) -> Iterable[Step]:
        if self._clipboard is None:
            self._warn(place, "no Copy comes before this Paste, and your clipboard is not read")
        return _typed(self._clipboard or "", 0, place)

    def _screenshot(self, place: Place) -> Iterable[TapeStep]:
        place, path = self.lexer.place(), self._string("Screenshot")
        if not Path(path).suffix:
            raise fault_at(place, "a Screenshot needs a suffix, such as .png")
        self._name_file(path, self._file_settings(), place)
        return [Screenshot(path, place)]

    def _source(self, place: Place) -> None:
        place, name = self.lexer.place(), self._string("Source")
        path = self.tape.cwd / name
        if path.suffix != ".tape":
            raise fault_at(place, "Source needs a file whose name ends in .tape")
        try:
            text = read_script(path)
        except CaptureError as error:
            is_beside = os.path.isfile(Path(place.source).parent / name)  # noqa: PTH113 (never raises)
            advice = "; it is beside the tape, so run that from its own folder" * is_beside
            raise fault_at(place, f"{error}{advice}") from None
        if path.resolve() in self._reading:
            raise fault_at(place, f"{name} is already being read, so Source goes round in a circle")
        self._sourced_bytes += len(text)
        if self._sourced_bytes > MAX_SCRIPT_BYTES or len(self.tape.sources) == MAX_SOURCES:
            raise fault_at(place, f"Source may bring {MAX_SOURCES} tapes, and 1 MB in all")
        self.tape.sources.append(path)
        self._reading.append(path.resolve())
        self.read(text, str(path))
        self._reading.pop()

    def _warn(self, place: Place, cause: str) -> None:
        self.tape.warnings.append(Fault(place, cause))


def _values(settings: dict[str, Stated]) -> dict[str, object]:
    return {keyword: stated.value for keyword, stated in settings.items()}


def _no_setting(name: str, place: Place) -> ScriptError:
    near = nearest(name[:40], SETTING_NAMES)
    advice = f"Did you mean {near}?" if near else f"They are {', '.join(SETTING_NAMES)}."
    if name in ("Prompt", "PS1"):
        advice = 'The prompt is a variable of the shell, as in Env PS1 "$ ".'
    return fault_at(place, f"{shortened(name, 40)!r} is not a setting. {advice}")


def _typed(text: str, pause: int, place: Place) -> Iterable[Step]:
    """As in vhs, an arrow stands for its key."""
    for letter in text:
        yield Press((letter in _ARROWS and find_key(_ARROWS[letter])) or Key(letter), pause, place)


def _as_in_vhs(step: TapeStep) -> TapeStep:
    """Its terminal drops the modifier of Shift+Enter. Ours does if no protocol was asked for."""
    if isinstance(step, Press) and step.key.chord:
        return step._replace(key=step.key._replace(may_drop_modifier=True))
    return step
