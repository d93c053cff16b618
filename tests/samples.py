"""Games and frames that several tests use."""

from functools import cache

from hypothesis import strategies as st

from tictactoe_cli import Canvas, Frame, Style
from tictactoe_cli.frames.style import INDEXED_COLOURS, UNDERLINE_STYLES
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.rules import CELL_NAMES, after_move, empty_board, free_cells

REFERENCE = "A1 B2 C3 C1 A3 A2 B3"
O_WINS = "A1 B2 B1 C1 A2 A3"
DRAW = "B2 A1 C3 A3 A2 C2 B1 B3 C1"
DOUBLE_LINE = "A1 B1 C1 C2 C3 B3 A3 A2 B2"
FRAME_CHARS = "╔═╦╗║╠╬╣╚╩╝"


def state_of(moves):
    return Game(tuple(moves.split())).states[-1]


@cache
def endings():
    """One game for each final board."""
    games, seen = [], set()

    def explore(state, moves):
        if state not in seen:
            seen.add(state)
            if state.game_over:
                games.append(Game(moves))
            for cell in free_cells(state):
                explore(after_move(state, cell), (*moves, CELL_NAMES[cell]))

    explore(empty_board(), ())
    return games


def inked(frame, colour=None):
    """The cells of a frame that are not spaces, by (x, y)."""
    return {
        (x, y): cell
        for y, row in enumerate(frame.rows)
        for x, cell in enumerate(row)
        if cell.char != " " and colour in (None, cell.style.fg)
    }


def length_ms(frames):
    return sum(frame.duration_ms for frame in frames)


def between(frames, first, last):
    """The frames from one marker up to another."""
    markers = [frame.marker for frame in frames]
    return frames[markers.index(first) : markers.index(last)]


def counter(durations):
    """Frames that all look different."""
    return [Frame.from_ansi(str(n), (4, 1), duration) for n, duration in enumerate(durations)]


def animations(texts, colours=None, size=(12, 3)):
    """A strategy: frames of pieces from `texts`, each drawn over the one before."""
    if colours is None:
        colours = st.sampled_from(INDEXED_COLOURS) | st.from_regex("#[0-9a-f]{6}", fullmatch=True)
    colours, lines = st.none() | colours, st.none() | st.sampled_from(UNDERLINE_STYLES)
    styles = st.builds(Style, colours, colours, *[st.booleans()] * 6, lines, colours, st.booleans())
    strokes = st.tuples(st.integers(-1, size[0]), st.integers(0, size[1] - 1), texts, styles)

    def draw(steps):
        canvas, frames = Canvas(size), []
        for step in steps:
            for stroke in step:
                canvas.write(*stroke)
            frames.append(canvas.frame(40))
        return frames

    return st.lists(st.lists(strokes, max_size=3), min_size=1, max_size=6).map(draw)
