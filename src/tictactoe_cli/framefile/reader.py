"""Reads `.frames` files, which docs/frames-format.md specifies."""

import json
import os
import re
from collections.abc import Iterator

from ..base.storage.decoding import DamagedTextError, decode
from ..base.storage.reading import as_frame_error, open_input
from ..errors import FrameError, OptionError
from ..frames.frame import MAX_DURATION_MS, Frame, Size, checked_size
from ..frames.text import printable, shortened
from .lines import Line, Place, checked_line, row_of
from .writer import MAX_BYTES, SIGNATURE, VERSION, FrameFile, ScreenNotes, StoredFrame, past_limit

_NON_BLANK_LINE = re.compile(r"[^ \t\r\n][^\r\n]*")
_VERSION = re.compile(rf"{SIGNATURE} ([1-9][0-9]{{0,8}})")
_SIZE = re.compile(r"size ([0-9]{1,9})x([0-9]{1,9})")
_FRAME = re.compile(r'frame ([0-9]{1,12}) ms(?: "(.*)")?')
_ROW = re.compile(r"([0-9]{1,3})\|(.*)\| *([^|]*)")
_OUTPUT = re.compile(r'("(?:[^"\\]|\\.)*+") ("(?:[^"\\]|\\.)*+")')
_CURSOR = re.compile(r"cursor (?:none|([0-9]{1,3}:[0-9]{1,3}))")
_WRAPPED = re.compile(r"wrapped((?: [0-9]{1,3}:[0-9]{1,3}){1,200})")
_EXIT = re.compile(r"(exit|signal) ([1-9][0-9]{0,9})")
_END = re.compile(r"end ([0-9]{1,9})")
_CONFLICT = ("<<<<<<<", "|||||||", "=======", ">>>>>>>")

_CUT_SHORT = "the file is cut short: its last line is not 'end' and the number of frames"
_REMEDY = "restore the file or write it anew"


def read_frames(path: str | os.PathLike[str]) -> list[Frame]:
    """The frames in a `.frames` file. A fault anywhere in it is a `FrameError` with the line."""
    return list(read_frame_file(path).frames())


def read_frame_file(path: str | os.PathLike[str]) -> FrameFile:
    name = os.fspath(path)
    with as_frame_error(path), open_input(path) as input:
        data = input.stream().read(MAX_BYTES + 1)
    if excess := past_limit(size=len(data)):
        raise FrameError(f"{name}: {excess}, the limit of a .frames file")
    try:
        reader = _FileParser(decode(data))
    except DamagedTextError as error:
        fault = _CUT_SHORT if error.end == len(data) else "this is not UTF-8 text"
        raise FrameError(f"{name}:{error.line}: {fault}; {_REMEDY}") from None
    try:
        return reader.file()
    except (FrameError, OptionError) as error:
        raise FrameError(f"{name}:{reader.line_number}: {reader.diagnosis(str(error))}") from None


class _FileParser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._start = self._end = 0
        self._line = ""
        self._next = ""
        """The line that is to be parsed next. It is `_line`, or empty at the end of the file."""
        self._lines = self._non_blank_lines()

    @property
    def line_number(self) -> int:
        return 1 + max(self._text.count(newline, 0, self._start) for newline in "\r\n")

    def file(self) -> FrameFile:
        self._check_version()
        size = self._size()
        self._advance()
        outputs = self._outputs()
        frames = list(self._stored_frames(size))
        if not (end := _END.fullmatch(self._line)):
            raise self._unexpected("a frame, a row or the end")
        if not frames:
            raise FrameError("there are no frames")
        if int(end[1]) != len(frames):
            raise FrameError(f"the end counts {end[1]} frames, but the file holds {len(frames)}")
        if next(self._lines, None):
            raise FrameError("there is more after the end")
        return FrameFile(size, frames, outputs)

    def diagnosis(self, fault: str) -> str:
        """The likeliest cause of a `fault` on the current line, and the remedy."""
        if self._line.startswith(_CONFLICT):
            return "there is a merge conflict here; take either side whole, or write the file anew"
        if self._line.startswith("version https://git-lfs"):
            return "this is a Git LFS pointer; fetch the file with `git lfs pull`"
        if (version := _VERSION.fullmatch(self._line)) and int(version[1]) > VERSION:
            return f"{fault}; upgrade tictactoe-cli"
        is_last = _NON_BLANK_LINE.search(self._text, self._end) is None
        if is_last and self._start and not re.search(r"[\r\n]end [0-9]", self._text):
            fault = _CUT_SHORT
        return f"{fault}; {_REMEDY}"

    def _non_blank_lines(self) -> Iterator[str]:
        for line in _NON_BLANK_LINE.finditer(self._text):
            self._start, self._end = line.span()
            self._line = line[0].rstrip(" \t")
            yield self._line

    def _unexpected(self, wanted: str) -> FrameError:
        return FrameError(f"expected {wanted}, not {shortened(self._line, 30)!r}")

    def _check_version(self) -> None:
        if not (line := next(self._lines, "")):
            raise FrameError("the file is empty")
        if not (version := _VERSION.fullmatch(line)):
            raise self._unexpected(f"'{SIGNATURE} 1', the first line of a .frames file")
        if int(version[1]) > VERSION:
            raise FrameError(
                f"the file has format version {version[1]}, and this release reads up to {VERSION}"
            )

    def _size(self) -> Size:
        if not (line := next(self._lines, "")):
            raise FrameError(_CUT_SHORT)
        if not (size := _SIZE.fullmatch(line)):
            raise self._unexpected("a size such as 'size 80x24'")
        return checked_size((int(size[1]), int(size[2])))

    def _advance(self) -> None:
        self._next = next(self._lines, "")

    def _take(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """The next line, if it matches. It is the current line while the caller checks it."""
        if found := pattern.fullmatch(self._next):
            yield found
            self._advance()

    def _outputs(self) -> dict[str, str] | None:
        if self._next != "outputs":
            return None
        outputs = {}
        self._advance()
        while output := _OUTPUT.fullmatch(self._next):
            try:
                outputs[json.loads(output[1])] = json.loads(output[2])
            except ValueError:
                raise self._unexpected("a name and a fingerprint, as JSON strings") from None
            self._advance()
        return outputs

    def _stored_frames(self, size: Size) -> Iterator[StoredFrame]:
        """Reads up to the first line that is no part of a frame."""
        columns, rows = size
        screen = [Line()] * rows
        count = cells = scrolled = 0
        while heading := _FRAME.fullmatch(self._next):
            duration_ms, marker = int(heading[1]), heading[2]
            if duration_ms > MAX_DURATION_MS:
                raise FrameError(f"a frame lasts at most {MAX_DURATION_MS} ms")
            if marker and marker != printable(marker):
                raise FrameError("the marker holds a control character")
            scrolled_text, above = self._scrolled_text(), 0
            while row := _ROW.fullmatch(self._next):
                if not above < (y := int(row[1])) <= rows:
                    raise FrameError(f"row {y} is out of order, or not within rows 1-{rows}")
                screen[y - 1], above = checked_line(row[2], row[3], columns), y
                cells += columns
                self._advance()
            terminal, status = self._terminal(screen, size), None
            for ending in self._take(_EXIT):
                status = int(ending[2]) if ending[1] == "exit" else -int(ending[2])
            scrolled += len(scrolled_text)
            if excess := past_limit(count := count + 1, cells, scrolled=scrolled):
                raise FrameError(excess)
            yield StoredFrame(tuple(screen), duration_ms, marker, scrolled_text, status, terminal)

    def _scrolled_text(self) -> tuple[str, ...]:
        """The lines after the current one that start with `^`."""
        texts, self._next = [], ""
        for line in self._lines:
            if not (line.startswith("^|") and line.endswith("|", 2)):
                self._next = line
                break
            if (text := line[2:-1]) != printable(text):
                raise FrameError("the line holds a control character")
            texts.append(text)
        return tuple(texts)

    def _terminal(self, screen: list[Line], size: Size) -> ScreenNotes | None:
        terminal = None
        for found in self._take(_CURSOR):
            terminal = ScreenNotes(_place(found[1], size) if found[1] else None)
            if (at := terminal.cursor) and not row_of(screen[at[1]], size[0])[at[0]].char:
                raise FrameError("the cursor is in the middle of a wide character")
        if terminal:
            for found in self._take(_WRAPPED):
                ends = (_place(place, size) for place in found[1].split())
                terminal = terminal._replace(wraps=tuple([(x + 1, y) for x, y in ends]))
        return terminal


def _place(text: str, size: Size) -> Place:
    row, column = map(int, text.split(":"))
    if not (0 < column <= size[0] and 0 < row <= size[1]):
        raise FrameError(f"row {row}, column {column} is not on the screen")
    return column - 1, row - 1
