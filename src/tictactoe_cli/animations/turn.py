"""One turn: the move, then the board at rest for as long as it takes to read what is said."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.canvas import Canvas
from ..frames.frame import TICK_MS, Frame
from ..frames.moment import POSTER_MARKER
from ..frames.text import width
from ..frames.text_writer import NOTE_STYLE, TextWriter
from ..frames.wrapping import balanced
from ..game.rules import CELL_NAMES, letter
from ..scene import game_text, move_captions
from ..scene.board import bare_board
from ..scene.layout import BoardLayout
from ..scene.marks import MARK_STYLES, mark_picture
from ..scene.stage import Stage
from .banner import HOLD_MS

_MOVE_MS = 750
_START_MS = 700
_STUDY_MS = 1500  # for a position, or a board with threats or values on it
_READING_MS = 2200  # for a remark, or the reason for a forfeit
_LETTER_MS = 60  # of a caption: about 170 words a minute


def turn(stage: Stage, number: int, remark: Sequence[str]) -> Iterator[Frame]:
    """Move `number` and the rest after it. Turn 0 is the first board.

    `remark` is what perfect play says of the move, in ever shorter wordings, or nothing.
    """
    game, state = stage.game, stage.game.states[number]
    if number:
        yield from _typed_mark(stage, number)

    caption = dict(game.captions).get(number, "")
    pointed = move_captions.named_cells(caption)
    is_last = number == len(game.moves)
    reason = game_text.reason(game, stage.lang) if is_last else ""
    duration_ms = _READING_MS if remark else _pause_ms(stage, state, number)
    if remark:
        canvas = _with_remark(state, stage, remark, pointed, has_caption=bool(caption))
    if remark and reason:
        yield canvas.frame(duration_ms)

    if is_last and game.forfeit:
        canvas = Canvas.over(bare_board(stage.layout))
        stage.fill_cells(canvas, state, pointed=pointed)
        stage.write_status(canvas, "", reason)
        duration_ms = _READING_MS
    elif reason or not remark:
        canvas = stage.board(state, note=reason, pointed=pointed)
    marker = POSTER_MARKER if is_last else None if number else "start"
    rest = _captioned(canvas.frame(duration_ms, marker), caption, stage, bool(remark or reason))
    if is_last and game.result == "unfinished":
        rest[-1] = replace(rest[-1], duration_ms=max(rest[-1].duration_ms, HOLD_MS))
    yield from rest


def rest_ms(layout: BoardLayout) -> int:
    """What is left of a move's time once its mark has been typed."""
    return _MOVE_MS - TICK_MS * max(layout.cell_size[1], 1)


def _typed_mark(stage: Stage, number: int) -> Iterator[Frame]:
    """The mark of move `number` appears row by row, from the top."""
    before, move = stage.game.states[number - 1], stage.game.moves[number - 1]
    mark, canvas = before.current_mark, stage.board(before)
    x, top = stage.layout.cell_origin(CELL_NAMES.index(move))
    columns, rows = stage.layout.cell_size
    for y in range(top, top + rows) if stage.overlay else ():
        canvas.write(x, y, " " * columns)  # what an overlay said of the free cell
    for y, line in enumerate(mark_picture(mark, (columns, rows)) or [""], top):
        canvas.stamp(x, y, [line], MARK_STYLES[mark])
        yield canvas.frame(TICK_MS, f"move {number}: {letter(mark)} {move}" if y == top else None)


def _pause_ms(stage: Stage, state: GameState, number: int) -> int:
    is_position = stage.game.start and not number
    is_explained = {"threats", "values"}.intersection(stage.overlay)
    if is_position or (is_explained and not state.game_over):
        return _STUDY_MS
    return rest_ms(stage.layout) if number else _START_MS


def _with_remark(
    state: GameState, stage: Stage, wordings: Sequence[str], pointed: list[int], has_caption: bool
) -> Canvas:
    """The board with the fullest wording that fits in the rows beneath it."""
    columns, rows = stage.layout.size
    top = stage.layout.status_row
    room = max((stage.caption_row if has_caption else rows) - top, 1)
    for wording in map(stage.spelled, wordings):
        if width(wording) <= columns:
            return stage.board(state, note=wording, pointed=pointed)
        if len(lines := balanced(wording, columns)) <= room:
            break
    canvas = stage.board(state, pointed=pointed)
    TextWriter(canvas, stage.ascii).replace_rows(top, *([(line, NOTE_STYLE)] for line in lines))
    return canvas


def _captioned(board: Frame, caption: str, stage: Stage, has_note: bool) -> list[Frame]:
    """`board` with each page of `caption` in turn. A note in the status line is read first."""
    if not caption:
        return [board]
    frames = []
    for page in move_captions.pages(caption, stage):
        reading_ms = _STUDY_MS + _LETTER_MS * width(" ".join(page))
        frames.append(move_captions.with_page(Frame(board.rows, reading_ms), page, stage))
    if has_note and stage.caption_row == stage.layout.status_row:  # the caption would hide it
        return [replace(board, duration_ms=_READING_MS), *frames]
    first_ms = frames[0].duration_ms + (_READING_MS if has_note else 0)
    return [replace(frames[0], duration_ms=first_ms, marker=board.marker), *frames[1:]]
