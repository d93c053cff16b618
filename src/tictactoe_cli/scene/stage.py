"""The stage of one game: a layout, a language and the players. Effects draw on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.canvas import Canvas
from ..frames.style import PLAIN, Style
from ..frames.text import clip, width
from ..game.rules import MARKS
from . import story
from .ascii import ascii_text
from .board import draw_board
from .layout import BoardLayout
from .marks import MARK_STYLES
from .messages import LANGUAGES

STATUS_STYLE = Style(bold=True)
NOTE_STYLE = Style("yellow")
_QUIET = Style(dim=True)

StyledText = Sequence[tuple[str, Style]]


@dataclass(frozen=True)
class Stage:
    layout: BoardLayout
    lang: str = "en"
    ascii: bool = False
    x_name: str | None = None
    o_name: str | None = None

    def board(self, state: GameState, *, lit: Collection[int] = (), note: str = "") -> Canvas:
        """The board with its status line, and the players' names where they are known."""
        canvas = draw_board(state, self.layout, lit=lit)
        self.caption(canvas, story.status(state, self.lang), note)
        return canvas

    def caption(self, canvas: Canvas, status: str, note: str = "", row: int | None = None) -> None:
        """Write the status line at `row`, and the players beneath it or, failing that, in it."""
        columns, rows = self.layout.size
        row = self.layout.status_row if row is None else row
        line = [(status, STATUS_STYLE), (note, NOTE_STYLE)]
        if status and note:
            crowded = width(self._text(f"{status} · {note}")) > columns
            line = [line[1]] if crowded else [line[0], (" · ", _QUIET), line[1]]
        if row + 1 < rows:
            self._centre(canvas, row + 1, self._players(columns))
        elif not note and (players := self._players(columns - width(self._text(status)) - 3)):
            line += [(" · ", _QUIET), *players]
        self._centre(canvas, row, line)

    def _players(self, columns: int) -> StyledText:
        versus = self._text(f"  {LANGUAGES[self.lang].versus}  ")
        room = min((columns - width(versus)) // 2 - 2, story.LONGEST_NAME)
        if not (self.x_name or self.o_name) or room < 2:
            return []
        x, o = (self._clip(name or "", room).strip() for name in (self.x_name, self.o_name))
        return [
            ("X", MARK_STYLES[MARKS["X"]]),
            (x and f" {x}", PLAIN),
            (versus, _QUIET),
            ("O", MARK_STYLES[MARKS["O"]]),
            (o and f" {o}", PLAIN),
        ]

    def _centre(self, canvas: Canvas, row: int, line: StyledText) -> None:
        room = columns = self.layout.size[0]
        parts = []
        for text, style in line:
            parts.append((self._clip(text, room), style))
            room -= width(parts[-1][0])
        x = min((room + 1) // 2, columns - 1)
        for text, style in parts:
            canvas.write(x, row, text, style)
            x += width(text)

    def _clip(self, text: str, columns: int) -> str:
        return clip(self._text(clip(text, 500)), columns, "..." if self.ascii else "…")

    def _text(self, text: str) -> str:
        return ascii_text(text) if self.ascii else text
