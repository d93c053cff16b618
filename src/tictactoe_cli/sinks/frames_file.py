"""The lossless `.frames` format, in which golden tests keep their animations."""

from collections.abc import Iterable
from typing import BinaryIO

from ..framefile.writer import FrameFile
from ..frames.frame import Frame
from .options import ExportOptions


def write_frames(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    stream.write(FrameFile.of(frames).encode())
