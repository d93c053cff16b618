"""How one game is drawn: its layout, language, players and overlays."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.canvas import Canvas
from ..frames.style import PLAIN
from ..frames.text import width
from ..frames.text_writer import (
    NOTE_STYLE,
    QUIET_STYLE,
    STATUS_STYLE,
    StyledText,
    TextWriter,
    clipped,
    spelled,
)
from . import story
from .board import draw_board
from .layout import BoardLayout
from .marks import style_of
from .messages import LANGUAGES

SEPARATOR = (" · ", QUIET_STYLE)


@dataclass(frozen=True)
class Stage:
    layout: BoardLayout
    lang: str = "en"
    ascii: bool = False
    x_name: str | None = None
    o_name: str | None = None
    overlay: Collection[str] = ()
    moves: Sequence[str] = ()
    """All of the game's, for the overlay of numbers."""
    caption_row: int = 0
    """Where captions begin, in a game that has them."""

    def board(
        self,
        state: GameState,
        *,
        lit: Collection[int] = (),
        note: str = "",
        pointed: Collection[int] = (),
    ) -> Canvas:
        """The board with its overlays and status line, and the players' names if known."""
        canvas = draw_board(state, self.layout, lit=lit)
        self.draw_overlays(canvas, state, lit=lit, pointed=pointed)
        self.write_status(canvas, story.status(state, self.lang), note)
        return canvas

    def draw_overlays(
        self,
        canvas: Canvas,
        state: GameState,
        *,
        lit: Collection[int] = (),
        pointed: Collection[int] = (),
    ) -> None:
        """Draw them on a board that is already on `canvas`, and point out some cells."""
        if self.layout.has_board and (self.overlay or pointed):
            from .overlays import draw_overlays

            draw_overlays(canvas, self, state, lit, pointed)

    def write_status(
        self, canvas: Canvas, status: str, note: str = "", row: int | None = None
    ) -> None:
        """Write the status line at `row`, and the players beneath it or, failing that, in it."""
        columns, rows = self.layout.size
        row = self.layout.status_row if row is None else row
        writer = TextWriter(canvas, self.ascii)
        line = [(status, STATUS_STYLE), (note, NOTE_STYLE)]
        if status and note:
            both = [line[0], SEPARATOR, line[1]]
            line = both if writer.fits(both) else [line[1]]
        if row + 1 < rows:
            writer.centre(row + 1, self.players(columns))
        elif not note and (players := self.players(columns - width(self.spelled(status)) - 3)):
            line += [SEPARATOR, *players]
        writer.centre(row, line)

    def players(self, columns: int) -> StyledText:
        versus = self.spelled(f"  {LANGUAGES[self.lang].versus}  ")
        room = min((columns - width(versus)) // 2 - 2, story.LONGEST_NAME)
        if not (self.x_name or self.o_name) or room < 2:
            return []
        x, o = (
            clipped(name or "", room, self.ascii).strip() for name in (self.x_name, self.o_name)
        )
        return [
            ("X", style_of("X")),
            (x and f" {x}", PLAIN),
            (versus, QUIET_STYLE),
            ("O", style_of("O")),
            (o and f" {o}", PLAIN),
        ]

    def spelled(self, text: str) -> str:
        return spelled(text, self.ascii)
