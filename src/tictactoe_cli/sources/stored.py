"""A `.frames` file as footage."""

from ..framefile.reader import read_frame_file
from ..storage.reading import Input
from .footage import Footage


def read_footage(input: Input) -> Footage:
    return Footage(read_frame_file(input).frames())
