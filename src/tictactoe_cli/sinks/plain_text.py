"""A still in plain text."""

from collections.abc import Iterable
from typing import BinaryIO

from ..frames.frame import Frame
from .options import ExportOptions


def write_txt(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    (frame,) = frames
    stream.write("".join(line.rstrip(" ") + "\n" for line in frame.text.split("\n")).encode())
