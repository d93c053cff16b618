"""A `.frames` file as footage."""

from ..framefile.reader import read_recording
from ..inputs import Input
from .footage import Footage


def read_footage(input: Input) -> Footage:
    return Footage(read_recording(input).frames())
