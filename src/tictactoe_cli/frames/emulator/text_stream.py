"""A text that grows at its end, and of which any part can be read."""

from bisect import bisect_left, bisect_right
from io import StringIO


class TextStream:
    """A `StringIO` that has been read takes four bytes for each letter, so this keeps strings."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._starts = [0]
        """Of each part, and then of `_newest`."""
        self._newest = StringIO(newline="")
        self.write = self._newest.write
        """Adds a short text, and gives its length."""

    def share(self, text: str) -> int:
        """Like `write`, for a long text. It is not copied."""
        for part in filter(None, (self._newest.getvalue(), text)):
            self._parts.append(part)
            self._starts.append(self._starts[-1] + len(part))
        self._newest.seek(0)
        self._newest.truncate()
        return len(text)

    def read(self, start: int, end: int) -> str:
        self.share("")
        numbers = slice(bisect_right(self._starts, start) - 1, bisect_left(self._starts, end))
        parts = zip(self._parts[numbers], self._starts[numbers], strict=False)
        return "".join([part[max(start - at, 0) : end - at] for part, at in parts])
