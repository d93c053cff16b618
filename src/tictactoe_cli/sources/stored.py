"""A `.frames` file as footage."""

from ..framefile.reader import read_frame_file
from ..inputs import Input
from .footage import Footage


def read_footage(input: Input) -> Footage:
    return Footage(read_frame_file(input).frames())
