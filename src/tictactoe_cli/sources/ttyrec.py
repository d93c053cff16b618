"""A ttyrec: pieces of output, each after its time and its length."""

import codecs
import re
import struct
from collections.abc import Iterator

from ..base.storage.reading import InputFile
from ..errors import FrameError
from ..frames.frame import Size
from .events import MAX_LINE_LENGTH, USUAL_SIZE, Event, EventFile

_HEADER = struct.Struct("<III")  # seconds, microseconds and length
# After damage: a date after 1970, about a million microseconds at most, and up to 64 KB. Output
# hardly ever has zeros in these places.
_LIKELY_HEADER = re.compile(rb"(?s)...[^\0]..[\0-\x0f]\0..\0\0")
_BLOCK = 4096
# The format has no size, so some recorders begin with xterm's request for one.
_SIZE_REQUEST = re.compile(r"\x1b\[8;([1-9]\d{0,8});([1-9]\d{0,8})t")


class Ttyrec(EventFile):
    def __init__(self, input: InputFile) -> None:
        super().__init__(input.path)
        self._input, self._end = input, input.size()
        if not (first := next(self._read_events(), None)):
            raise FrameError(f"{self.path}: there is no output in it, or it is not a ttyrec")
        self._size_request = _SIZE_REQUEST.search(first.data)

    @property
    def size(self) -> Size:
        if not (request := self._size_request):
            return USUAL_SIZE
        return self._checked_size(int(request[2]), int(request[1]), 1)

    def _read_events(self) -> Iterator[Event]:
        """As in ttyplay, the first comes at once, and a clock that steps back makes no pause."""
        decode = codecs.getincrementaldecoder("utf-8")("replace").decode
        now, before = 0, None
        for number, (microseconds, data) in enumerate(self._records(), 1):
            now += 0 if before is None else max(microseconds - before, 0)
            before = microseconds
            yield Event(now / 1e6, "o", decode(data), number)

    def _records(self) -> Iterator[tuple[int, bytes]]:
        position = 0
        while position < self._end:
            header = self._input.read_at(position, _HEADER.size).ljust(_HEADER.size, b"\0")
            seconds, microseconds, length = _HEADER.unpack(header)
            start = position + _HEADER.size
            is_header = microseconds <= 10**6 and length <= MAX_LINE_LENGTH and any(header)
            following = start + length
            if not is_header or following > self._end:
                following = self._next_header(position + 1)
                is_header = is_header and following == self._end  # and its output is cut off
                what = "is cut off" if is_header else "is damaged, so it is left out"
                self.damage = self.damage or f"{self.path}: the record at byte {position} {what}"
            if is_header and following > start:
                yield seconds * 10**6 + microseconds, self._input.read_at(start, following - start)
            position = following

    def _next_header(self, start: int) -> int:
        for position in range(start, self._end, _BLOCK):
            if found := _LIKELY_HEADER.search(self._input.read_at(position, _BLOCK + _HEADER.size)):
                return position + found.start()
        return self._end
