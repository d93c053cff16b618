"""Compresses the pixels of a frame, with Pillow's coder."""

import os
from concurrent.futures import Executor, Future
from contextlib import suppress
from functools import partial
from typing import IO

from PIL import Image, ImageFile

from .threads import Job

_PIXELS_A_MICROSECOND = 150
_WORTH_A_THREAD = 200  # microseconds


def compressing(head: bytes, image: Image.Image, bits: int, thread: Executor | None) -> Job[bytes]:
    """The job that gives `head` and then `image`, whose colours take `bits` to number.

    Only while it writes to a real file does the coder let other threads run. A full temporary
    folder is no reason to lose the picture, though.
    """
    head += bytes([bits])

    def in_memory() -> bytes:
        return head + image.tobytes("gif", "L", bits) + b"\0"

    def from_file(file: IO[bytes], saving: Future[None]) -> bytes:
        with suppress(OSError), file:
            saving.result()
            file.write(b"\0")  # which fails if the coder's last write was cut short
            file.seek(0)
            return head + file.read()
        return in_memory()

    microseconds = image.width * image.height // _PIXELS_A_MICROSECOND
    if thread and microseconds >= _WORTH_A_THREAD:
        with suppress(OSError):
            file = _scratch_file()
            whole = ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))
            saving = thread.submit(ImageFile._save, image, file, [whole])
            return Job(partial(from_file, file, saving), saving, microseconds)
    return Job(in_memory)


def _scratch_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):  # which spares the disk, and 10 ms of imports
        return os.fdopen(os.memfd_create("lzw"), "w+b", buffering=0)
    from tempfile import TemporaryFile

    return TemporaryFile(buffering=0)
