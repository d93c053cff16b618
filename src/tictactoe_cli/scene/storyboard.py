"""A whole game in one picture: a small board for each move, in rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from tic_tac_toe_3x3.logic.models import GameState

from ..errors import OptionError
from ..errors.messages import option_name
from ..frames.canvas import Canvas
from ..frames.frame import MAX_SIZE
from ..frames.style import PLAIN
from ..frames.text_writer import NOTE_STYLE, STATUS_STYLE, StyledText, TextWriter, line_width
from ..frames.wrapping import balanced
from ..game.game import Game
from . import game_text, move_captions
from .board import draw_coordinates, draw_frame
from .layout import LETTER_CELL, SMALL_CELL, BoardLayout, frame_size
from .marks import style_of
from .stage import SEPARATOR, Stage
from .translations import Messages

_LEAST_GAP, _WIDEST_GAP = 2, 5  # columns between boards


class _Panel(NamedTuple):
    heading: StyledText
    state: GameState
    pointed: list[int]
    lines: list[StyledText]


def storyboard(stage: Stage, remarks: Mapping[int, Sequence[str]]) -> Canvas:
    """At most as wide as the stage, but never narrower than a board, and as tall as it takes."""
    game, room = stage.game, stage.layout.size[0]
    cell = SMALL_CELL if room >= frame_size(SMALL_CELL)[0] else LETTER_CELL
    board_columns, board_rows = frame_size(cell)
    # The empty board is worth a panel only if something is said about it.
    begins_bare = game.moves and not game.start and 0 not in dict(game.captions)
    numbers = range(1 if begins_bare else 0, len(game.moves) + 1)

    across = _across(len(numbers), (room + _LEAST_GAP) // (board_columns + _LEAST_GAP))
    gap = (room - across * board_columns) // max(across - 1, 1)
    gap = min(max(gap, _LEAST_GAP), _WIDEST_GAP)
    # Where boards stand close, narrower captions keep clear of each other.
    text_columns = board_columns - (2 if across > 1 and gap < 4 else 0)
    panels = [_panel(stage, n, remarks.get(n, [""])[0], text_columns) for n in numbers]
    strips = [panels[start : start + across] for start in range(0, len(panels), across)]
    heights = [1 + board_rows + max(len(panel.lines) for panel in strip) + 1 for strip in strips]

    columns = across * (board_columns + gap) - gap
    players = stage.players(columns)
    top = 2 if players else 0
    rows = top + sum(heights) - 1
    if rows > MAX_SIZE[1]:
        raise OptionError(
            f"this storyboard would be {rows} rows tall, and {MAX_SIZE[1]} is the most; "
            f"make it wider with {option_name('size')}",
            option="size",
        )
    canvas = Canvas((columns, rows))
    TextWriter(canvas, stage.ascii).centre(0, players)
    for strip, height in zip(strips, heights, strict=True):
        for place, panel in enumerate(strip):
            layout = BoardLayout(canvas.size, cell, place * (board_columns + gap), top + 1)
            _draw(canvas, panel, replace(stage, layout=layout))
        top += height
    return canvas


def _across(count: int, most: int) -> int:
    """The fewest boards in a row that need no more rows: six go 3 and 3, not 5 and 1."""
    strips = -(-count // max(most, 1))
    return -(-count // strips)


def _panel(stage: Stage, number: int, remark: str, columns: int) -> _Panel:
    game = stage.game
    state, caption = game.states[number], dict(game.captions).get(number, "")
    heading, news = _heading(game, number, stage.words), _news(game, number, stage)
    reason = game_text.reason(game, stage.lang) if number == len(game.moves) else ""
    notes = [(remark, NOTE_STYLE), (reason, NOTE_STYLE)]
    if not heading:
        heading = news
    elif news and line_width(both := [*heading, SEPARATOR, *news], stage.ascii) <= columns:
        heading = both
    else:
        notes = [*news, *notes]

    lines = [
        move_captions.styled(line)
        for line in balanced(move_captions.spelled(caption, stage), columns)
    ]
    for note, style in notes:
        lines += [[(line, style)] for line in balanced(stage.spelled(note), columns)]
    return _Panel(heading, state, move_captions.named_cells(caption), lines)


def _heading(game: Game, number: int, words: Messages) -> StyledText:
    if not number:
        return [(words.start, STATUS_STYLE)] if game.moves else []
    player = game.mover(number - 1)
    return [(f"{number}. ", STATUS_STYLE), (f"{player} {game.moves[number - 1]}", style_of(player))]


def _news(game: Game, number: int, stage: Stage) -> StyledText:
    """The result, or whose turn it is where no move tells that or the values depend on it."""
    if number == len(game.moves) and game.result != "unfinished":
        return [(game_text.outcome(game, stage.lang), STATUS_STYLE)]
    if not number or "values" in stage.overlay:
        return [(game_text.turn(game.states[number], stage.lang), PLAIN)]
    return []


def _draw(canvas: Canvas, panel: _Panel, stage: Stage) -> None:
    layout, writer = stage.layout, TextWriter(canvas, stage.ascii)
    span = range(layout.left, layout.left + frame_size(layout.cell_size)[0])
    writer.centre(layout.top - 1, panel.heading, span)
    draw_frame(canvas, layout)
    draw_coordinates(canvas, layout, on_frame=True)
    stage.fill_cells(canvas, panel.state, lit=True, pointed=panel.pointed)
    for row, line in enumerate(panel.lines, layout.status_row):
        writer.centre(row, line, span)
