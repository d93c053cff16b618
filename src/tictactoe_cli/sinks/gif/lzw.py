"""Compresses the pixels of a frame, with Pillow's LZW encoder."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import IO

from PIL import Image, ImageFile

from ..jobs import BackgroundThreads, Job

_PIXELS_PER_MICROSECOND = 150


class Compressor:
    """Compresses large frames in the background, and the rest with `Image.tobytes`.

    The encoder lets other threads run only while it writes to a real file, and Pillow has no public
    call for that which takes the size of the codes. If the private one fails in any way, as in
    another version or on a full disk, `tobytes` gives the same bytes.
    """

    def __init__(self) -> None:
        self._files: list[IO[bytes]] = []
        self._idle_files: list[IO[bytes]] = []

    def start(
        self, head: bytes, image: Image.Image, bits: int, thread: BackgroundThreads
    ) -> Job[bytes]:
        """The job that gives `head` and then `image`, whose indices have `bits` bits."""
        head += bytes([bits])

        def in_memory() -> bytes:
            if "lzw" not in image.info:  # a patch that comes again has the same image
                image.info["lzw"] = image.tobytes("gif", "L", bits)
            return b"".join([head, image.info["lzw"], b"\0"])

        def from_file(file: IO[bytes], wait: Callable[[], None]) -> bytes:
            with suppress(Exception):
                wait()
                return head + self._read_back(file)
            file.close()
            return in_memory()

        microseconds = image.width * image.height // _PIXELS_PER_MICROSECOND
        if executor := thread.executor_for(microseconds):
            with suppress(Exception):
                whole = ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))
                save = partial(ImageFile._save, image, tile=[whole])
                file = self._idle_files.pop() if self._idle_files else self._new_file()
                saving = executor.submit(save, file)
                return Job(partial(from_file, file, saving.result), saving, microseconds)
        return Job(in_memory)

    def close(self) -> None:
        """Call it once the thread has ended, which may be writing to one of the files."""
        for file in self._files:
            file.close()

    def _new_file(self) -> IO[bytes]:
        self._files.append(_scratch_file())
        return self._files[-1]

    def _read_back(self, file: IO[bytes]) -> bytes:
        file.write(b"\0")  # which fails if the encoder's last write was cut short
        length = file.tell()
        file.seek(0)
        data = file.read(length)
        file.seek(0)
        self._idle_files.append(file)
        return data


def _scratch_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):  # which spares the disk, and 10 ms of imports
        return os.fdopen(os.memfd_create("lzw"), "w+b", buffering=0)
    from tempfile import TemporaryFile

    return TemporaryFile(buffering=0)
