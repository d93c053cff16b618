"""PNG and plain text."""

import numpy as np
from decoders import decoded, drawn_whole, encoded
from samples import REFERENCE

from tictactoe_cli import Frame, show
from tictactoe_cli.timeline.timing import distinct

FRAMES = list(distinct(show(REFERENCE, size=(30, 16))))


def test_a_still_shows_the_board_unless_told_otherwise():
    board = next(frame for frame in show(REFERENCE, size=(30, 16)) if frame.marker == "board")
    for at, frame in ((None, board), ("end", FRAMES[-1]), (0, FRAMES[0])):
        (picture,), _ = decoded(encoded(show(REFERENCE, size=(30, 16)), "png", at=at))
        assert np.array_equal(picture, drawn_whole(frame))


def test_plain_text():
    assert encoded([Frame.from_ansi("\x1b[31m a\n漢", (4, 3))], "txt").decode() == " a\n漢\n\n"
