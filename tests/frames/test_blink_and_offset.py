from dataclasses import replace

from tictactoe_cli import Frame
from tictactoe_cli.frames.cursor import blinking, reversed_at
from tictactoe_cli.frames.frame import Cursor
from tictactoe_cli.timeline.timing import rotated


def screen(text, duration_ms, cursor_x, marker=None):
    frame = Frame.from_ansi(text, (4, 1), duration_ms, marker)
    rows = reversed_at(frame.rows, cursor_x, 0)
    return replace(frame, rows=rows, cursor=Cursor(cursor_x, 0, "block"))


def test_the_cursor_blinks_while_it_rests():
    frames = [screen("a", 700, 1), screen("b", 600, 1), screen("bc", 700, 2, "end")]
    assert [
        (
            frame.text.strip(),
            frame.duration_ms,
            any(c.style.reverse for c in frame.rows[0]),
            frame.marker,
        )
        for frame in blinking(frames)
    ] == [
        *(("a", 600, True, None), ("a", 100, False, None)),
        *(("b", 500, False, None), ("b", 100, True, None)),
        *(("bc", 600, True, "end"), ("bc", 100, False, None)),
    ]


def test_a_loop_starts_in_the_middle_of_a_frame(story):
    frames = [screen("a", 100, 1), screen("b", 200, 1), screen("c", 100, 1)]
    assert story(rotated(frames, 40)) == [(140, "b"), (100, "c"), (100, "a"), (60, "b")]
    assert story(rotated(frames, 25)) == [(200, "b"), (100, "c"), (100, "a")]
