"""Finds the tapes that stand in a Markdown page, in comments that open with `<!-- tape`.

A Markdown parser says only which of those are comments, and not examples in code. The text is
then taken from the page itself, so that each word keeps its line and its column.
"""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ...base.storage.decoding import DamagedTextError
from ...errors import CaptureError
from ..script.keys import read_script
from ..script.steps import Place
from ..script.words import Fault

_MAX_BYTES = 20 * 1024 * 1024
_SUFFIXES = ".md", ".markdown", ".mdx"
_OPENING = re.compile(r"(?i:<!--+\s*tape:?)(?=[ \t]*\n)|<!--\s*tape(?=\s|-->|\Z)")
"""Alone on its line, the word may be typed a little differently."""
_CLOSING = "-->"
_NUMBERED = "<!-- tape {};"
"""What the parser gets in the place of each opening."""
_NUMBER = re.compile(_NUMBERED.format(r"(\d+)"))
_OPAQUE = re.compile(
    r"<!--.*?(?:-->|\Z)|<(pre|code|script|style|textarea)\b.*?(?:</\1>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
"""The parts of HTML in which no further comment is run."""
_BOX = re.compile(r"^([ \t>]*)(?:!!!|\?\?\?\+?|===[!+]*) +\S.*", re.MULTILINE)
"""Opens a note or a tab of MkDocs. Its body is indented, as that of a list's item is."""
_QUOTE_MARKS = re.compile(r"(?<=\n)[ \t>]+")
_WHOLE_WORDS = re.compile(
    r"""(?:"[^"]*"|'[^']*'|`[^`]*`|\s/(?:\\.|[^\\/])*/|\s(?!/)|[^\s"'`#])*+"""
)
"""A line that does not end within a quote, a pattern or a comment."""


class TapeSource(NamedTuple):
    text: str
    start: Place
    """The text begins in the first column of this line."""
    fault: Fault | None = None


def is_page(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def tapes_in(source: str) -> Iterator[TapeSource]:
    page = re.sub("\r\n?", "\n", _read(source))
    if not (openings := [*_OPENING.finditer(page)]):
        return
    line_starts = [start.start() for start in re.finditer("(?m)^", page)]

    def place(offset: int) -> Place:
        line = bisect(line_starts, offset)
        return Place(source, line, offset - line_starts[line - 1] + 1)

    end = 0
    for number, is_comment in _outside_code(page):
        opening = openings[number]
        if opening.start() < end:
            continue
        start, end = place(opening.start()), page.find(_CLOSING, opening.end())
        if end < 0:
            yield TapeSource("", start, Fault(start, f"this comment is not closed by {_CLOSING}"))
            return
        indent = " " * (start.column - 1)
        text = _QUOTE_MARKS.sub(_blank, page[opening.end() : end])
        text, fault = indent + re.sub(".", " ", opening[0]) + text, None
        if not is_comment:
            cause = "Markdown shows this comment as text; let it begin its line"
            text, fault = "", Fault(start, cause)
        elif _ends_too_early(text, page[end : end + len(_CLOSING) + 1].removeprefix(_CLOSING)):
            cause = f'{_CLOSING} ends the comment here; write Type "--" Type ">", or /--[>]/'
            text, fault = "", Fault(place(end), cause)
        yield TapeSource(text, start, fault)


def _read(source: str) -> str:
    """A page without a tape need not be UTF-8."""
    try:
        return read_script(source, _MAX_BYTES)
    except CaptureError as error:
        if isinstance(damage := error.__context__, DamagedTextError):
            text = damage.object.decode(damage.encoding, "replace")
            if not _OPENING.search(text):
                return text
        raise


def _blank(marks: re.Match[str]) -> str:
    return " " * len(marks[0])


def _ends_too_early(text: str, following: str) -> bool:
    """A tape's quote may be closed by the end of its line, so half a text would be typed."""
    last_line = text.rpartition("\n")[2]
    rest = last_line[whole.end() :] if (whole := _WHOLE_WORDS.match(last_line)) else ""
    return bool(rest) and not (rest.startswith("#") and following in "\n")


def _outside_code(page: str) -> Iterator[tuple[int, bool]]:
    """The number of each opening that is no example, and whether Markdown hides it."""
    from markdown_it import MarkdownIt

    numbers = count()
    numbered = _OPENING.sub(lambda _: _NUMBERED.format(next(numbers)), page)
    numbered = _BOX.sub(r"\1-   # box", numbered)
    # An escaped `<` stays a token of its own, and so opens nothing.
    for block in MarkdownIt("commonmark").disable("text_join").parse(numbered):
        for token in block.children or [block]:
            if token.type in ("html_block", "html_inline"):
                parts = (_NUMBER.match(part[0]) for part in _OPAQUE.finditer(token.content))
                yield from ((int(part[1]), True) for part in parts if part)
            elif token.type == "text":
                yield from ((int(number), False) for number in _NUMBER.findall(token.content))
