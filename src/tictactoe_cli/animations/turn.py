"""One turn: the move, then the board at rest for as long as it takes to read what is said."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.canvas import Canvas
from ..frames.frame import Frame
from ..frames.moment import POSTER_MARKER
from ..frames.text import width
from ..frames.text_writer import NOTE_STYLE, TextWriter
from ..frames.wrapping import balanced
from ..game.game import Game
from ..game.rules import CELL_NAMES
from ..scene import captions, story
from ..scene.board import draw_board
from ..scene.stage import Stage
from .banner import HOLD_MS
from .placing import place, rest_ms

_START_MS = 700
_STUDY_MS = 1500  # for a position, or a board with threats or values on it
_READING_MS = 2200  # for a remark, or the reason for a forfeit
_LETTER_MS = 60  # of a caption: about 170 words a minute


def turn(game: Game, number: int, stage: Stage, remark: Sequence[str]) -> Iterator[Frame]:
    """Move `number` and the rest after it. Turn 0 is the first board.

    `remark` is what perfect play says of the move, in ever shorter wordings, or nothing.
    """
    states = game.states
    if number:
        cell = CELL_NAMES.index(game.moves[number - 1])
        yield from place(states[number - 1], cell, stage, number)

    caption = dict(game.captions).get(number, "")
    pointed = captions.named_cells(caption)
    is_last = number == len(game.moves)
    reason = story.reason(game, stage.lang) if is_last else ""
    duration_ms = _READING_MS if remark else _plain_ms(game, number, stage)
    if remark:
        canvas = _with_remark(states[number], stage, remark, pointed, has_caption=bool(caption))
    if remark and reason:
        yield canvas.frame(duration_ms)

    if is_last and game.forfeit:
        canvas = draw_board(states[number], stage.layout)
        stage.draw_overlays(canvas, states[number], pointed=pointed)
        stage.write_status(canvas, "", reason)
        duration_ms = _READING_MS
    elif reason or not remark:
        canvas = stage.board(states[number], note=reason, pointed=pointed)
    marker = POSTER_MARKER if is_last else None if number else "start"
    rest = _captioned(canvas.frame(duration_ms, marker), caption, stage, bool(remark or reason))
    if is_last and game.result == "unfinished":
        rest[-1] = replace(rest[-1], duration_ms=max(rest[-1].duration_ms, HOLD_MS))
    yield from rest


def _plain_ms(game: Game, number: int, stage: Stage) -> int:
    is_position = game.start and not number
    is_explained = {"threats", "values"}.intersection(stage.overlay)
    if is_position or (is_explained and not game.states[number].game_over):
        return _STUDY_MS
    return rest_ms(stage) if number else _START_MS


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
    frames: list[Frame] = []
    for lines in captions.pages(caption, stage):
        canvas = Canvas.over(board)
        TextWriter(canvas, stage.ascii).replace_rows(
            stage.caption_row, *map(captions.styled, lines)
        )
        frames.append(canvas.frame(_STUDY_MS + _LETTER_MS * width(" ".join(lines))))
    if has_note and stage.caption_row == stage.layout.status_row:  # the caption would hide it
        return [replace(board, duration_ms=_READING_MS), *frames]
    first_ms = frames[0].duration_ms + (_READING_MS if has_note else 0)
    return [replace(frames[0], duration_ms=first_ms, marker=board.marker), *frames[1:]]
