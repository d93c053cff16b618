"""The result drops in as block letters. The last frame alone tells the game."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..frames.canvas import Canvas
from ..frames.frame import TICK_MS, Frame, Size
from ..frames.style import Style
from ..game.rules import MARKS
from ..scene import game_text
from ..scene.board import draw_frame
from ..scene.layout import LETTER_CELL, SMALL_CELL, BoardLayout, frame_size
from ..scene.lettering import Lettering, letterings
from ..scene.marks import style_of
from ..scene.stage import Stage

HOLD_MS = 3000

_DRAW_STYLE = Style("yellow", bold=True)
_DROP = (-4, -3, -1, 1, 0)  # rows from its place that a letter stands, tick by tick
_LANDED_MS = 200


class _Arrangement(NamedTuple):
    lettering: Lettering | None
    top: int
    status_row: int
    board: BoardLayout | None


def banner(stage: Stage, *, calm: bool, words: str = "", status: str = "") -> Iterator[Frame]:
    """With `calm` the letters do not drop. `words` take the place of the result.

    `status` is the line beneath the letters, if that is not to repeat them.
    """
    game, size = stage.game, stage.layout.size
    words = words or game_text.outcome(game, stage.lang)
    # In ASCII, shadows and small drawn marks are only clutter.
    plan = _arrange(
        letterings(words, shadows=not stage.ascii),
        [LETTER_CELL] if stage.ascii else [SMALL_CELL, LETTER_CELL],
        size,
        status_rows=2 if stage.has_names else 1,
    )
    style = style_of(game.result) if game.result in MARKS else _DRAW_STYLE
    drop = (0,) if calm else _DROP

    canvas = Canvas(size)
    marker: str | None = "banner"
    if plan.lettering:
        ticks = len(plan.lettering.letters) + len(drop) - 1
        for tick in range(ticks):
            canvas = Canvas(size)
            _draw_letters(canvas, plan.lettering, plan.top, style, drop, tick)
            yield canvas.frame(_LANDED_MS if tick == ticks - 1 else TICK_MS, marker)
            marker = None

    note = game_text.reason(game, stage.lang)
    status = status or words
    fits = len(status) + len(note) + 3 <= size[0]
    stage.write_status(canvas, status, note if fits else "", plan.status_row)
    if plan.board:
        draw_frame(canvas, plan.board)
        small = replace(stage, layout=plan.board, overlay={"numbers"}.intersection(stage.overlay))
        small.fill_cells(canvas, game.states[-1], lit=True)
    yield canvas.frame(HOLD_MS, marker)


def _draw_letters(
    canvas: Canvas, lettering: Lettering, top: int, style: Style, drop: tuple[int, ...], tick: int
) -> None:
    left = (canvas.size[0] - lettering.width + 1) // 2
    shadow = Style(style.fg, dim=True)
    for index, letter in enumerate(lettering.letters[: tick + 1]):
        y = top + drop[min(tick - index, len(drop) - 1)]
        canvas.stamp(left + letter.x, y, letter.shadow, shadow)
        canvas.stamp(left + letter.x, y, letter.face, style)


def _arrange(
    sizes: list[Lettering], board_cells: list[Size], size: Size, status_rows: int
) -> _Arrangement:
    """The largest letters and board that fit together. The board matters more than the letters."""
    columns, rows = size
    fitting = [lettering for lettering in sizes if lettering.width <= columns]
    for cells in (board_cells, [None]):
        for lettering in (*fitting, None):
            for cell in cells:
                letter_rows = lettering.height if lettering else 0
                board_columns, board_rows = frame_size(cell) if cell else (0, 0)
                spare = rows - letter_rows - status_rows - board_rows
                if spare < 0 or board_columns > columns:
                    continue
                gap = 1 if spare >= 4 else 0
                top = (spare - gap * (bool(lettering) + bool(cell))) // 2
                status_row = top + letter_rows + gap * bool(lettering)
                corner = (columns - board_columns + 1) // 2, status_row + status_rows + gap
                board = BoardLayout(size, cell, *corner) if cell else None
                return _Arrangement(lettering, top, status_row, board)
    return _Arrangement(None, 0, 0, None)
