"""Compresses the pixels of a frame, with Pillow's coder."""

import os
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from typing import IO

from PIL import Image, ImageFile

from ..jobs import Job

_PIXELS_A_MICROSECOND = 150
_WORTH_A_THREAD = 200  # microseconds


class Compressor:
    """Only while it writes to a real file does the coder let other threads run.

    A full temporary folder is no reason to lose the picture, so memory is the way out.
    """

    def __init__(self, thread: Executor | None) -> None:
        self._thread = thread
        self._files: list[IO[bytes]] = []
        self._idle: list[IO[bytes]] = []

    def start(self, head: bytes, image: Image.Image, bits: int) -> Job[bytes]:
        """The job that gives `head` and then `image`, whose colours take `bits` to number."""
        head += bytes([bits])

        def in_memory() -> bytes:
            return head + image.tobytes("gif", "L", bits) + b"\0"

        def from_file(file: IO[bytes], saving: Future[None]) -> bytes:
            with suppress(OSError):
                saving.result()
                return head + self._emptied(file)
            return in_memory()

        microseconds = image.width * image.height // _PIXELS_A_MICROSECOND
        if self._thread and microseconds >= _WORTH_A_THREAD:
            with suppress(OSError):
                file = self._idle.pop() if self._idle else self._new_file()
                whole = ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))
                saving = self._thread.submit(ImageFile._save, image, file, [whole])
                return Job(partial(from_file, file, saving), saving, microseconds)
        return Job(in_memory)

    def close(self) -> None:
        if self._thread:
            self._thread.shutdown(cancel_futures=True)  # it may be writing to one
        for file in self._files:
            file.close()

    def _new_file(self) -> IO[bytes]:
        self._files.append(_scratch_file())
        return self._files[-1]

    def _emptied(self, file: IO[bytes]) -> bytes:
        file.write(b"\0")  # which fails if the coder's last write was cut short
        length = file.tell()
        file.seek(0)
        data = file.read(length)
        file.seek(0)
        self._idle.append(file)
        return data


def _scratch_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):  # which spares the disk, and 10 ms of imports
        return os.fdopen(os.memfd_create("lzw"), "w+b", buffering=0)
    from tempfile import TemporaryFile

    return TemporaryFile(buffering=0)
