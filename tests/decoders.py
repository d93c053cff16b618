"""Reads our pictures back with other people's code."""

import io
from bisect import bisect_right
from itertools import accumulate

import imageio.v3 as iio
import numpy as np

from tictactoe_cli import Frame
from tictactoe_cli.frames.text import width
from tictactoe_cli.sinks.encoding import encode_each
from tictactoe_cli.sinks.options import export_options


def encoded(frames, format, **keywords):
    return encode_each(frames, [format], export_options(**keywords))[format].data


def decoded(data):
    """The pictures of an animation, and their durations in milliseconds."""
    pictures, durations = [], []
    with iio.imopen(io.BytesIO(data), "r", plugin="pillow") as file:
        for index, picture in enumerate(file.iter(mode="RGB")):
            pictures.append(picture)
            durations.append(file.metadata(index=index).get("duration"))
    return pictures, durations


def drawn_whole(frame, **keywords):
    """One frame's pixels, drawn with nothing before it."""
    return iio.imread(encoded([frame], "png", **keywords), mode="RGB")


def at_time(items, durations, time_ms):
    return items[bisect_right(list(accumulate(durations)), time_ms)]


def colours_in(pixels):
    return set(map(tuple, np.unique(pixels.reshape(-1, 3), axis=0).tolist()))


def difference(one, other):
    """For each pixel, how far its furthest channel is off."""
    return np.abs(np.asarray(one, int) - np.asarray(other)).max(axis=2)


def ink_of(text, size=None, **keywords):
    """How much ink each pixel has, from 0 to 1."""
    frame = Frame.from_ansi(f"\x1b[38;2;255;255;255;48;2;0;0;0m{text}", size or (width(text), 1))
    return drawn_whole(frame, padding=0, **keywords).max(axis=2) / 255


def likeness(one, other):
    """1 for the same shape in the same place, and 0 for shapes that do not meet."""
    return (one * other).sum() / np.sqrt((one * one).sum() * (other * other).sum())
