import json
import re
from itertools import accumulate

import pyte
import pytest
from decoders import encoded
from hypothesis import given
from hypothesis import strategies as st
from pyte.graphics import BG_AIXTERM, BG_ANSI, FG_AIXTERM, FG_ANSI, FG_BG_256
from samples import DRAW, REFERENCE, animations, counter, length_ms

from tictactoe_cli import Frame, show
from tictactoe_cli.frames.style import COLOUR_NUMBERS


def parsed(frames, **keywords):
    header, *events = map(json.loads, encoded(frames, "cast", **keywords).splitlines())
    return header, events


def pytes_name(colour, ansi, bright):
    number = COLOUR_NUMBERS.get(colour)
    if number is None:
        return colour[1:] if colour else "default"
    names = [names[code] for names in (ansi, bright) for code in sorted(names)[:8]]
    return names[number] if number < 16 else FG_BG_256[number]


def assert_plays(frames):
    header, events = parsed(frames)
    screen = pyte.Screen(header["width"], header["height"])
    stream = pyte.Stream(screen)
    starts = accumulate((frame.duration_ms for frame in frames), initial=0)
    for frame, start_ms in zip(frames, starts, strict=False):
        while round(events[0][0] * 1000) <= start_ms:
            _, code, data = events.pop(0)
            # pyte knows no colons. xterm.js judges the underlines that need them.
            stream.feed(re.sub(r"\x1b\[\d+:[\d:]*m", "", data) if code == "o" else "")
        for y, row in enumerate(frame.rows):
            for x, (char, style) in enumerate(row):
                seen = screen.buffer[y][x]
                assert (seen.data, seen.fg, seen.bg) == (
                    char,
                    pytes_name(style.fg, FG_ANSI, FG_AIXTERM),
                    pytes_name(style.bg, BG_ANSI, BG_AIXTERM),
                )
                attributes = (seen.bold, seen.italics, seen.underscore, seen.reverse)
                assert attributes == (style.bold, style.italic, style.underline, style.reverse)
    assert [event[0] for event in events] == [length_ms(frames) / 1000]


@pytest.mark.parametrize(("moves", "size"), [(REFERENCE, (80, 30)), (DRAW, (46, 21))])
def test_a_terminal_shows_our_frames_at_their_times(moves, size):
    assert_plays(list(show(moves, size=size)))


@given(animations(st.text('a█ "\\漢', max_size=5)))
def test_a_terminal_shows_any_frames(frames):
    assert_plays(frames)


def test_dim_is_written_though_pyte_cannot_see_it():
    assert "\x1b[0;2mx" in parsed([Frame.from_ansi("\x1b[2mx")])[1][0][2]


def test_version_2_has_markers_a_theme_and_no_timestamp():
    header, events = parsed(show("B2"), title="A game")
    assert header.keys() == {"version", "width", "height", "title", "theme"}
    assert (header["version"], len(header["theme"]["palette"].split(":"))) == (2, 16)
    markers = [(time, data) for time, code, data in events if code == "m"]
    assert markers == [(0, "start"), (0.7, "move 1: X B2"), (1.05, "board")]


def test_version_3_has_intervals_that_add_up():
    header, events = parsed(counter([50] * 100), cast_version=3, speed=3)
    assert (header["version"], header["term"]["cols"], header["term"]["rows"]) == (3, 4, 1)
    assert {event[0] for event in events} == {0, 0.016, 0.017}
    assert sum(event[0] for event in events) == pytest.approx(1.667)
