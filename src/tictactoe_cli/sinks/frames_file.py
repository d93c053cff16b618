"""The lossless `.frames` format, in which golden tests keep their animations."""

from collections.abc import Iterable
from typing import BinaryIO

from ..framefile.writer import file_pieces, stored_frames
from ..frames.frame import Frame, with_size
from .options import ExportOptions


def write_frames(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    size, frames = with_size(frames)
    stream.writelines(file_pieces(size, stored_frames(size, frames)))
