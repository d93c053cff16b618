"""Tells text, JSON and tables apart, and picks the reader."""

from collections.abc import Callable, Iterator

from .entry import BadRecordError, Entry
from .notation import read_per_line
from .options import ReadOptions
from .source import Source

Reader = Callable[[], Iterator[Entry | BadRecordError]]


def reader_for(source: Source, suffix: str, options: ReadOptions) -> Reader | None:
    """What reads the entries of `source` from its start, or None for one game in text."""
    return (lambda: read_per_line(source.lines())) if options.per_line else None
