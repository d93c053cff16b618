import json
import pickle
from dataclasses import replace

import pytest

from tictactoe_cli import Frame, clip, read_cast
from tictactoe_cli.frames.cursor import split_cursor, with_shaped_cursor, without_cursor


@pytest.fixture
def played(tmp_path):
    """The frames of outputs that come a second apart."""

    def read(*outputs, **keywords):
        events = [[second, "o", output] for second, output in enumerate(outputs)]
        lines = map(json.dumps, [{"version": 2, "width": 4, "height": 1}, *events])
        (tmp_path / "a.cast").write_text("\n".join(lines))
        return list(read_cast(tmp_path / "a.cast", **keywords))

    return read


def painted(frames):
    cells = [(frame.rows[0][1], frame.duration_ms) for frame in with_shaped_cursor(frames)]
    return [(*split_cursor(char), style.reverse, ms) for (char, style), ms in cells]


def test_a_shape_changes_no_frame_but_reaches_the_painter(played):
    frames = played("a漢\b", "\x1b[6 q", "\x1b[3 q", "\x1b[ q")
    assert frames == played("a漢\b", "", "", "")
    block, bar, underline = ("漢", None, True), ("漢", "bar", False), ("漢", "underline", False)
    assert painted(frames) == [(*block, 1000), (*bar, 1000), (*underline, 1000)]
    assert painted(clip(frames, 1.5, 2.25)) == [(*bar, 500), (*underline, 250)]


def test_the_cursor_can_be_taken_out_of_a_frame(played):
    outputs = "\x1b[7ma漢\b", "\r", "\x1b[?25l"
    (bare,) = played(*outputs, cursor=False)
    assert [without_cursor(frame).rows for frame in played(*outputs)] == [bare.rows] * 3


def test_a_pickle_holds_the_notes(played):
    (frame,) = played("\n\x1b[5 qa")
    assert pickle.loads(pickle.dumps(frame)).scrolled_off == 1
    assert pickle.loads(pickle.dumps(frame)).cursor == frame.cursor == (1, 0, "bar", ())
    bare = replace(frame, cursor=None, scrolled_off=0, wraps=None)
    assert pickle.loads(pickle.dumps(bare)).cursor is None
    assert hash(bare) == hash(frame) == hash(Frame(frame.rows, 3000))
