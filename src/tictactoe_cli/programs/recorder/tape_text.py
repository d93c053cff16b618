"""Writes actions as a tape that a person would have written."""

import math
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from ...frames.key_names import name_of
from .actions import (
    Action,
    NewCommand,
    Password,
    Pause,
    Press,
    Resize,
    Send,
    Type,
    WaitForPrompt,
    WaitForText,
)
from .passwords import Passwords, variable_for
from .session import Session

_SHORTEST_SLEEP = 0.4
_LONGEST_REPEAT = 0.75
"""A key that is pressed again within this time is written with a count."""
_SLOW_KEYS = 0.2
_LAST_SLEEP = 2
_DEFAULT_TIMEOUT, _SLOWER_MACHINE = 15, 5
_LONGEST_PATTERN = 40
_QUOTES = "\"'`"
_LONE_COMMAND = re.compile(rf"Type ([{_QUOTES}])([^;&|<>()`\n]*)\1\nEnter\nWait\S*")
_LONE_PASSWORD = re.compile(r"Hide\nType (\$\w+)\nShow\nEnter\nWait\S*")
_NUMBER_OR_SPINNER = "[0-9\u2800-\u28ff]+"
_ARROWS = "←↑→↓"
_TYPED = re.compile(rf"\x1b\[|[\x00-\x1f\x7f{_ARROWS}]|[^\x00-\x1f\x7f{_ARROWS}]+")


@dataclass
class _Step:
    action: Action
    pause: float
    """Before it."""
    gaps: list[float] = field(default_factory=list)
    """Between its keys."""
    count: int = 1

    @property
    def speed(self) -> str:
        mean = sum(self.gaps) / max(len(self.gaps), 1)
        return f"@{round(mean * 10) * 100}ms" if mean >= _SLOW_KEYS else ""


class TapeText(NamedTuple):
    text: str
    has_missing_command: bool
    """Whether it runs a command that the shell could not find."""


def tape_of(session: Session, output: str, shell: str = "bash", command: str = "") -> TapeText:
    """`command` is that of a session without a shell. Its tape types it."""
    is_plain = re.fullmatch(r"[a-z][-\w./]*", output, re.ASCII)
    start: list[Action] = [NewCommand(), Type(command), Press("Enter")] if command else []
    writer = _Writer(session.passwords, session.local_names)
    lines = [
        f"Output {output if is_plain else _quoted(output)}",
        "",
        *([f"Set Shell {shell}"] if shell != "bash" else []),
        f"Set Columns {session.size[0]}",
        f"Set Rows {session.size[1]}",
        *writer.lines(chain(start, session.actions)),
    ]
    return TapeText("\n".join(lines) + "\n", writer.has_missing_command)


class _Writer:
    def __init__(self, passwords: Passwords, local_names: Collection[str]) -> None:
        self._passwords, self._secret = passwords, passwords.pattern
        local = [rf"\b{re.escape(name)}\b" for name in local_names if name]
        self._varying = re.compile("|".join([self._secret.pattern, *local, _NUMBER_OR_SPINNER]))
        self._lines: list[str] = []
        self._command_start = 0
        self._has_left_out = self.has_missing_command = False

    def lines(self, actions: Iterable[Action]) -> list[str]:
        """The body of the tape: a paragraph for each command."""
        last: Action | None = None
        for step in _joined_text(_repeated(_with_pauses(actions))):
            is_first = not self._lines or self._has_left_out
            pause, self._has_left_out = 0 if is_first else step.pause, False
            if last == Press("Escape"):  # or a program may take the two keys for one
                pause = max(pause, _SHORTEST_SLEEP)
            if pause >= _SHORTEST_SLEEP:
                self._lines.append(f"Sleep {_rounded(pause)}")
            self._write(step)
            if isinstance(last, Password) and last.is_polled and step.action == Press("Enter"):
                self._put_show_last()
            last = step.action
        return self._lines

    def _write(self, step: _Step) -> None:
        lines, count = self._lines, step.count
        match step.action:
            case NewCommand():
                lines.append("")
                self._command_start = len(lines)
            case Type(text):
                lines += self._typed(text * count, step.speed)
            case Press(name):
                lines.append(f"{name}{step.speed} {count}" if count > 1 else name)
            case Send(sequence, replaces_click):
                if replaces_click and lines and lines[-1].startswith("Click"):
                    lines.pop()
                lines.append(" ".join(self._typed(sequence, "@0")))
            case Password(number):
                lines += ["Hide", f"Type ${variable_for(number)}", "Show"]
            case Resize(columns, rows):
                lines.append(f"Resize {columns}x{rows}")
            case WaitForPrompt(took, missing):
                lines.append(f"Wait{_timeout(took)}")
                if missing is not None:
                    self._note_missing(missing)
            case WaitForText(took, text, is_prompt):
                scope = "Line" if is_prompt else "Screen"
                lines.append(f"Wait+{scope}{_timeout(took)} /{self._pattern(text, is_prompt)}/")

    def _put_show_last(self) -> None:
        """`Show` waits until the hidden keys are read, and a line is not before its Enter."""
        back = self._lines[::-1].index("Show")
        self._lines.append(self._lines.pop(-1 - back))

    def _note_missing(self, name: str) -> None:
        """A command that is not found stops a tape. If nothing else ran, it is taken out."""
        paragraph = self._lines[self._command_start :]
        steps = "\n".join(line for line in paragraph if not line.startswith("Sleep"))
        if (typed := _LONE_COMMAND.fullmatch(steps)) and typed[2].split()[:1] == [name]:
            command = typed[2]
        elif typed := _LONE_PASSWORD.fullmatch(steps):  # once more, after its prompt had gone
            command = typed[1]
        else:
            self.has_missing_command = True
            return
        self._lines[self._command_start :] = [f"# Left out, as it was not found: {command}"]
        self._has_left_out = True

    def _typed(self, text: str, speed: str) -> Iterator[str]:
        for number, part in enumerate(self._secret.split(text)):
            if number % 2:
                variable = variable_for(self._passwords.texts.index(part))
                yield from ("Hide", f"Type ${variable}", "Show")
                continue
            for piece in _TYPED.findall(part.encode(errors="replace").decode()):
                if piece in _ARROWS:  # which Type would take for an arrow key
                    yield f"Shift+{piece}"
                elif name := name_of(piece):
                    yield name if "+" in name else name + speed
                else:
                    yield from (f"Type{speed} {_quoted(each)}" for each in _quotable(piece))

    def _pattern(self, text: str, is_prompt: bool) -> str:
        """What may differ in the next run matches anything."""
        parts, start = [], 0
        for found in self._varying.finditer(text):
            is_number = found[0].isdecimal() and not self._secret.search(found[0])
            parts += [*map(_escaped, text[start : found.start()]), r"\d+" if is_number else ".+"]
            start = found.end()
        parts += map(_escaped, text[start:])
        pattern = "".join(parts[-_LONGEST_PATTERN:])
        if len(parts) > _LONGEST_PATTERN:
            pattern = pattern.split(" ", 1)[-1]
        elif is_prompt and not any(map(str.isalpha, text)):  # as `>>>`, which may end any line
            pattern = f"^{pattern}"
        return pattern.lstrip().removeprefix(".+ ") + "$" * is_prompt


def _with_pauses(actions: Iterable[Action]) -> Iterator[_Step]:
    """The last step only carries the time in which the last screen can be read."""
    pause, last = 0.0, None
    for action in actions:
        if isinstance(action, Pause):
            pause += action.seconds
        elif not (isinstance(action, Type) and not action.text):
            is_resized_again = last and type(action) is type(last.action) is Resize
            if last and is_resized_again and pause < _SHORTEST_SLEEP:  # in one drag
                pause = last.pause
            elif last:
                yield last
            last, pause = _Step(action, pause), 0
    if last and isinstance(last.action, NewCommand):
        pause += last.pause
    elif last:
        yield last
    yield _Step(Pause(0), max(pause, _LAST_SLEEP))


def _repeated(steps: Iterable[_Step]) -> Iterator[_Step]:
    first: _Step | None = None
    for step in steps:
        key = _key_of(step.action)
        if first and key and key == _key_of(first.action) and step.pause < _LONGEST_REPEAT:
            first.gaps.append(step.pause)
            first.count += 1
            continue
        if first:
            yield first
        first = step
    if first:
        yield first


def _key_of(action: Action) -> str | None:
    """What makes two actions the same key, if it is one that may be written with a count."""
    match action:
        case Press(name) if name != "Escape" and not name.startswith("Click") and "+" not in name:
            return name
        case Type(text, is_shown=False) if len(text) == 1:
            return text
    return None


def _joined_text(steps: Iterable[_Step]) -> Iterator[_Step]:
    texts: list[_Step] = []
    for step in steps:
        is_text = isinstance(step.action, Type) and not step.speed
        is_shown = isinstance(step.action, Type) and step.action.is_shown
        if texts and not (is_text and (is_shown or step.pause < _SHORTEST_SLEEP)):
            yield _joined(texts)
            texts = []
        if is_text:
            texts.append(step)
        else:
            yield step


def _joined(steps: Sequence[_Step]) -> _Step:
    """Text has the tape's even speed. Commands keep theirs, so that one can follow them."""
    texts = [(step.action, step.count) for step in steps if isinstance(step.action, Type)]
    are_commands = len(steps) > 2 and not any(action.is_shown for action, _ in texts)
    gaps = [step.pause for step in steps[1:]] if are_commands else []
    return _Step(Type("".join(action.text * n for action, n in texts)), steps[0].pause, gaps)


def _quotable(text: str) -> Iterator[str]:
    """A tape has no escapes, so text with all three kinds of quotes is typed in pieces."""
    while all(quote in text for quote in _QUOTES):
        end = max(map(text.index, _QUOTES))
        yield text[:end]
        text = text[end:]
    yield text


def _quoted(text: str) -> str:
    quote = next((quote for quote in _QUOTES if quote not in text), '"')
    return quote + text + quote


def _escaped(char: str) -> str:
    return "\\" + char if char in r"\.+*?()|[]{}^$/" else char


def _rounded(seconds: float) -> str:
    return "500ms" if seconds < 0.75 else f"{round(seconds)}s"


def _timeout(took: float) -> str:
    allowed = took * _SLOWER_MACHINE
    return f"@{min(math.ceil(allowed / 60), 1440)}m" if allowed > _DEFAULT_TIMEOUT else ""
