"""A list of any length in bounded memory, whose temporary file nobody else can read."""

import os
import pickle
from collections.abc import Iterator
from hashlib import shake_128
from typing import Generic, TypeVar

from ...base.storage.spool import Spool

T = TypeVar("T")

_LENGTH_BYTES = 4


class SealedList(Generic[T]):
    """Items that are appended, and then iterated over as often as needed.

    What a screen has shown can turn out later to be a password. So each item is encrypted, by
    SHAKE as a stream cipher, with a key that exists only in this process's memory.
    """

    def __init__(self) -> None:
        self._spool, self._key, self._count = Spool(), os.urandom(32), 0

    def append(self, item: T) -> None:
        data = self._crypt(pickle.dumps(item), self._spool.size)
        self._spool.write(len(data).to_bytes(_LENGTH_BYTES) + data)
        self._count += 1

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[T]:
        start = 0
        while start < self._spool.size:
            length = int.from_bytes(self._spool.read_at(start, _LENGTH_BYTES))
            data = self._spool.read_at(start + _LENGTH_BYTES, length)
            yield pickle.loads(self._crypt(data, start))
            start += _LENGTH_BYTES + length

    def _crypt(self, data: bytes, place: int) -> bytes:
        stream = shake_128(self._key + place.to_bytes(8)).digest(len(data))
        return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))
