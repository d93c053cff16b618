"""What pytest knows of a test's program, and how to take its secrets out of pytest's text.

A test gets the program's real text, so that it can check a token or type it again. pytest then
quotes that text in many ways: escaped, cut in the middle, or compared line by line. A pattern does
not match such pieces. So they are known by the secrets themselves.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain
from typing import Any

from ..base.patterns import PatternError
from ..errors import CaptureError
from ..frames.frame import Frame
from ..timeline.masks import masked_later
from ..timeline.masks.rules import ELLIPSIS, Masks
from ..timeline.masks.text import masked_lines
from . import program_watchers

_MAX_UNREAD = 200
# So many characters of a secret are hidden: as a word, anywhere, and in the tests that come later.
_AS_A_WORD, _ANYWHERE, _LATER = 4, 8, 12
_COLOUR = r"(?:\x1b|\\x1b)\[[\d;]*m"
_ESCAPE = re.compile(rf"\\[nrt]|{_COLOUR}")
_SHORT_WORD = re.compile(rf"(?<![^\W_])[^\W_]{{1,{_AS_A_WORD - 1}}}(?![^\W_])")
# The rows of a frame would spell a secret, as `Cell(char='x', style=…)`. pytest may cut either end.
_QUOTE, _CHAR = rf"(?:{_COLOUR}|\\)*'(?:{_COLOUR})*", r"[^' \x1b]{1,32}?"
_CELL = re.compile(
    rf"(char={_QUOTE}){_CHAR}(?=['\x1b]|\.\.\.)"
    rf"|(\.\.\.\w*=?\\*'?){_CHAR}(?={_QUOTE}, style)"
)
_CUT = "..."


class WatchedProgram:
    """Notes what passes between a test and its program. Outside pytest, it keeps nothing."""

    def __init__(self, masks: Masks, columns: int, arguments: Iterable[str]) -> None:
        self.masks, self._columns = masks, columns
        self.is_running = False
        self.failure: Callable[[Masks], CaptureError] | None = None
        """Once it has started: gives its name, screen and frames as an error, with these masks."""
        self._is_watched = bool(masks and program_watchers)
        self._frames: list[Frame] = []
        self._texts = set(arguments if masks else ())
        self._secrets: set[str] = set()
        for watcher in program_watchers:
            watcher(self)

    def note_frame(self, frame: Frame) -> Frame:
        """Gives it with a note, by which it is masked before it is written anywhere."""
        if self._is_watched and not (self._frames and self._frames[-1].rows == frame.rows):
            self._frames.append(frame)
            self._columns = frame.size[0]
            self._read(more_than=_MAX_UNREAD)
        return masked_later(frame, self.masks)

    def note_text(self, text: str) -> str:
        if self._is_watched:
            self._texts.add(text)
            self._read(more_than=_MAX_UNREAD)
        return text

    def secrets(self) -> set[str]:
        """Each match, or what one row had of it, also as Python would quote it."""
        self._read()
        quoted = (
            (text, repr(text)[1:-1], ascii(text)[1:-1], repr(text.encode(errors="replace"))[2:-1])
            for text in self._secrets
        )
        return set(chain(*quoted))

    def lasting_pieces(self) -> set[str]:
        """What stays hidden after its test, which may have kept some of its text for another."""
        return _pieces(self.secrets(), _LATER)

    def _read(self, more_than: int = 0) -> None:
        if len(self._frames) + len(self._texts) > more_than:
            from ..timeline.masks.secret_texts import secrets_in

            frames, self._frames, texts, self._texts = self._frames, [], self._texts, set()
            with suppress(PatternError):  # of which `app.frames` tells
                self._secrets.update(secrets_in(frames, texts, self._columns, self.masks))


class ReportMasks:
    """Masks any text of one of pytest's reports."""

    def __init__(self, programs: Sequence[WatchedProgram], earlier_pieces: set[str]) -> None:
        self.masks = tuple(dict.fromkeys(mask for each in programs for mask in each.masks))
        self._secrets = {secret for each in programs for secret in each.secrets()}
        self._pieces, self._earlier_pieces = _pieces(self._secrets, _AS_A_WORD), earlier_pieces

    def apply_to(self, report: Any) -> None:
        """The failure, what was captured, and what the test has recorded for JUnit's XML."""
        report.longrepr = self._masked_repr(report.longrepr, seen=set())
        report.sections = [(title, self.masked(text)) for title, text in report.sections]
        properties = getattr(report, "user_properties", [])
        for number, (name, value) in enumerate(properties):
            if (masked := self.masked(str(value))) != str(value):
                properties[number] = name, masked
        if isinstance(reason := getattr(report, "wasxfail", None), str):
            report.wasxfail = self.masked(reason)

    def _masked_repr(self, value: Any, seen: set[int]) -> Any:
        """A failure is a tree of objects that can print themselves. Its texts are changed there."""
        if isinstance(value, str):
            return self.masked(value)
        if type(value) in (list, tuple):
            return type(value)(self._masked_repr(item, seen) for item in value)
        if hasattr(value, "toterminal") and id(value) not in seen:
            seen.add(id(value))
            for name in getattr(value, "__dict__", {}).keys() - {"path", "style"}:
                vars(value)[name] = self._masked_repr(vars(value)[name], seen)
        return value

    def masked(self, text: str) -> str:
        if self.masks:
            text = _CELL.sub(rf"\1\2{ELLIPSIS}", masked_lines(self.masks, text))
        words = _ESCAPE.sub(lambda escape: " " * len(escape[0]), text)
        hidden = [
            *_runs(text, self._earlier_pieces, _LATER),
            *(run for run in _runs(text, self._pieces, _AS_A_WORD) if _is_telling(words, *run)),
            *(word.span() for word in _SHORT_WORD.finditer(words) if self._is_an_end(word)),
        ]
        kept, at = [], 0
        for start, end in sorted(hidden):
            kept += [text[at:start], ELLIPSIS] if start >= at else []
            at = max(at, end)
        return "".join([*kept, text[at:]])

    def _is_an_end(self, word: re.Match[str]) -> bool:
        """Whether a short word is all that a row had of a secret, or that pytest left of one."""
        text, (start, end) = word.string, word.span()
        is_first, is_last = text.startswith(_CUT, end), text.endswith(_CUT, 0, start)
        return (
            (start > 0 and word[0] in self._secrets)  # "E" begins the lines of an error
            or (is_first and any(secret.startswith(word[0]) for secret in self._secrets))
            or (is_last and any(secret.endswith(word[0]) for secret in self._secrets))
        )


def _pieces(secrets: Iterable[str], length: int) -> set[str]:
    return {text[at : at + length] for text in secrets for at in range(len(text) - length + 1)}


def _runs(text: str, pieces: set[str], length: int) -> Iterator[tuple[int, int]]:
    """The ranges of `text` that are made of overlapping `pieces`."""
    start = end = 0
    for at in range(len(text) - length + 1) if pieces else ():
        if text[at : at + length] in pieces:
            if at >= end:
                yield from [(start, end)] if end else ()
                start = at
            end = at + length
    yield from [(start, end)] if end else ()


def _is_telling(words: str, start: int, end: int) -> bool:
    is_word = not (words[start - 1 : start].isalnum() or words[end : end + 1].isalnum())
    return is_word or end - start >= _ANYWHERE
