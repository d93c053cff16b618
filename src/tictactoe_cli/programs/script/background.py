"""Runs a generator ahead of whoever uses it."""

import threading
from collections.abc import Callable, Generator
from contextlib import closing
from contextvars import copy_context
from queue import SimpleQueue
from typing import TypeVar

T = TypeVar("T")


def in_background(items: Generator[T], cancel: Callable[[], None]) -> Generator[T]:
    """The same items and the same error, made in a thread. Closing this closes `items`.

    `cancel` must make the next item come soon.
    """
    results: SimpleQueue[tuple[T] | Exception | None] = SimpleQueue()
    is_abandoned = threading.Event()

    def run() -> None:
        try:
            with closing(items):
                for item in items:
                    results.put((item,))
                    if is_abandoned.is_set():
                        return
        except Exception as error:
            results.put(error)
        finally:
            results.put(None)

    thread = threading.Thread(target=copy_context().run, args=[run], daemon=True)
    try:
        thread.start()
        while (result := results.get()) is not None:
            if isinstance(result, Exception):
                raise result
            yield result[0]
    finally:
        is_abandoned.set()
        cancel()
        # The garbage collector may close this in any thread.
        if thread.is_alive() and thread is not threading.current_thread():
            thread.join()
