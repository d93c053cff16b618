"""Compresses the pixels of a frame, with Pillow's coder."""

import os
from functools import partial
from typing import IO

from PIL import Image, ImageFile

from .threads import Job

_PIXELS_A_MICROSECOND = 150


def compressing(head: bytes, image: Image.Image, bits: int) -> Job[bytes]:
    """The job that gives `head` and then `image`, whose colours take `bits` to number."""
    return Job(
        image.width * image.height // _PIXELS_A_MICROSECOND,
        partial(_in_memory, head, image, bits),
        partial(_through_a_file, head, image, bits),
    )


def _in_memory(head: bytes, image: Image.Image, bits: int) -> bytes:
    return b"".join([head, bytes([bits]), image.tobytes("gif", "L", bits), b"\0"])


def _through_a_file(head: bytes, image: Image.Image, bits: int) -> bytes:
    """Only while it writes to a real file does the coder let other threads run."""
    whole = ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))
    try:
        with _scratch_file() as file:
            ImageFile._save(image, file, [whole])
            file.write(b"\0")  # which fails if the coder's last write was cut short
            file.seek(0)
            return head + bytes([bits]) + file.read()
    except OSError:  # a full temporary folder is no reason to lose the picture
        return _in_memory(head, image, bits)


def _scratch_file() -> IO[bytes]:
    if hasattr(os, "memfd_create"):  # which spares the disk, and 10 ms of imports
        return os.fdopen(os.memfd_create("lzw"), "w+b", buffering=0)
    from tempfile import TemporaryFile

    return TemporaryFile(buffering=0)
