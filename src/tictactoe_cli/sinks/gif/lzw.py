"""Compresses the frames of a GIF, the large ones on other cores while the next are painted."""

import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from PIL import Image, ImageFile

# In pixels. Threads take some milliseconds to start, and each hand-over a part of one.
_WORTH_THREADS, _WORTH_HANDING_OVER = 2_000_000, 50_000
_MOST_WAITING = 8_000_000
_THREADS = 2


class Block(NamedTuple):
    """A frame that is ready but for its compression."""

    head: bytes
    image: Image.Image
    bits: int
    """How many it takes to number its colours."""

    @property
    def pixels(self) -> int:
        return self.image.width * self.image.height


def compressed(blocks: Iterable[Block]) -> Iterator[bytes]:
    """The bytes of each block, in order. They are the same on any number of cores."""
    blocks, pixels = iter(blocks), 0
    has_help = _has_a_core_to_spare()
    for block in blocks:
        yield _in_memory(block)
        pixels += block.pixels
        if has_help and pixels >= _WORTH_THREADS:
            yield from _on_threads(blocks)


def _on_threads(blocks: Iterable[Block]) -> Iterator[bytes]:
    from concurrent.futures import Future, ThreadPoolExecutor

    waiting: deque[tuple[int, Future[bytes]]] = deque()
    backlog = 0
    with ThreadPoolExecutor(_THREADS) as threads:
        for block in blocks:
            if block.pixels >= _WORTH_HANDING_OVER:
                result = threads.submit(_through_a_file, block)
            else:
                result = Future()
                result.set_result(_in_memory(block))
            waiting.append((block.pixels, result))
            backlog += block.pixels
            while waiting and (backlog > _MOST_WAITING or waiting[0][1].done()):
                pixels, result = waiting.popleft()
                backlog -= pixels
                yield result.result()
            if waiting:
                time.sleep(0)  # or a thread would wait 5 ms for the interpreter, at every step
        yield from (result.result() for _, result in waiting)


def _in_memory(block: Block) -> bytes:
    head, image, bits = block
    return b"".join([head, bytes([bits]), image.tobytes("gif", "L", bits), b"\0"])


def _through_a_file(block: Block) -> bytes:
    """Only while it writes to a real file does Pillow's coder let other threads run."""
    from tempfile import TemporaryFile

    head, image, bits = block
    whole = ImageFile._Tile("gif", (0, 0, *image.size), 0, ("L", bits))
    try:
        with TemporaryFile(buffering=0) as file:
            ImageFile._save(image, file, [whole])
            file.write(b"\0")  # which fails if the coder's last write was cut short
            file.seek(0)
            return head + bytes([bits]) + file.readall()
    except OSError:  # a full temporary folder is no reason to lose the picture
        return _in_memory(block)


def _has_a_core_to_spare() -> bool:
    """A worker, be it a process or a thread, has none: the other workers have them."""
    processes = sys.modules.get("multiprocessing")  # slow to import, and a worker has it already
    if processes and processes.parent_process():
        return False
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    return cores > 1 and threading.current_thread() is threading.main_thread()
