"""Holds an output or a list of any length in bounded memory, with a nameless temporary file."""

import io
import sys
from collections.abc import Iterable, Iterator
from typing import IO, Any, Generic, TypeVar

T = TypeVar("T")

_MAX_IN_MEMORY = 2_000_000
_PIECE_BYTES = 1 << 18


class Spool(io.RawIOBase):
    """Bytes that are appended, and then read back as often as needed.

    `tempfile.SpooledTemporaryFile` would cost every render 10 ms of imports, and fail where the
    temporary folder is full. This one then keeps the rest in memory.
    """

    def __init__(self) -> None:
        self.size = 0
        self._file: IO[bytes] | None = None
        self._tail = bytearray()
        """The last bytes, which are not in the file."""
        self._max_tail = _MAX_IN_MEMORY

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._tail += data
        self.size += len(data)
        if len(self._tail) > self._max_tail:
            self._move_tail_to_file()
        return len(data)

    def read_at(self, start: int, length: int) -> bytes:
        in_file, data = self.size - len(self._tail), b""
        if self._file and start < in_file:
            self._file.seek(start)
            data = self._file.read(length)
        return data + self._tail[max(start - in_file, 0) : max(start + length - in_file, 0)]

    def pieces(self) -> Iterator[bytes]:
        return (self.read_at(start, _PIECE_BYTES) for start in range(0, self.size, _PIECE_BYTES))

    def close(self) -> None:
        if self._file:
            self._file.close()
        super().close()

    def _move_tail_to_file(self) -> None:
        from tempfile import TemporaryFile

        try:
            self._file = self._file or TemporaryFile(buffering=0)  # noqa: SIM115
            self._file.seek(0, io.SEEK_END)
            del self._tail[: self._file.write(self._tail)]
        except OSError:
            self._max_tail = sys.maxsize


class SpooledList(Generic[T]):
    """Items that are appended, and then iterated over as often as needed.

    Each `batch_size` of them are pickled together, so what they share is stored once.
    """

    def __init__(self, batch_size: int, items: Iterable[T] = ()) -> None:
        self._batch_size = batch_size
        self._spool = Spool()
        self._stored: list[tuple[int, int]] = []
        """The start and length of each full batch."""
        self._batch: list[T] = []
        for item in items:
            self.append(item)

    def append(self, item: T) -> None:
        if len(self._batch) == self._batch_size:
            import pickle

            self._stored.append((self._spool.size, self._spool.write(pickle.dumps(self._batch))))
            self._batch = []
        self._batch.append(item)

    def __len__(self) -> int:
        return len(self._stored) * self._batch_size + len(self._batch)

    def __iter__(self) -> Iterator[T]:
        for start, length in self._stored:
            import pickle

            yield from pickle.loads(self._spool.read_at(start, length))
        yield from self._batch
