"""A `.frames` file as footage."""

from ..framefile.reader import read_frame_file
from ..frames.footage import Footage
from ..storage.reading import Input


def read_footage(input: Input) -> Footage:
    return Footage(read_frame_file(input).frames())
