"""One game and how it is drawn: its layout, language and overlays."""

from collections.abc import Collection
from dataclasses import dataclass, field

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
from ..game.game import Game
from ..game.rules import winning_cells
from . import game_text
from .board import bare_board, draw_marks
from .layout import BoardLayout
from .marks import style_of
from .translations import LANGUAGES, Messages

SEPARATOR = (" · ", QUIET_STYLE)


@dataclass(frozen=True)
class Stage:
    layout: BoardLayout
    game: Game = field(default_factory=Game)
    lang: str = "en"
    ascii: bool = False
    overlay: Collection[str] = ()
    caption_row: int = 0
    """Where captions begin, in a game that has them."""

    @property
    def words(self) -> Messages:
        return LANGUAGES[self.lang]

    @property
    def has_names(self) -> bool:
        return bool(self.game.x_name or self.game.o_name)

    def board(
        self, state: GameState, *, lit: bool = False, note: str = "", pointed: Collection[int] = ()
    ) -> Canvas:
        """The whole screen: the board, its status line, and the players' names if known."""
        canvas = Canvas.over(bare_board(self.layout))
        self.fill_cells(canvas, state, lit=lit, pointed=pointed)
        self.write_status(canvas, game_text.status(state, self.lang), note)
        return canvas

    def fill_cells(
        self, canvas: Canvas, state: GameState, *, lit: bool = False, pointed: Collection[int] = ()
    ) -> None:
        """Draw the marks and the overlays. `lit` lights a winning line."""
        won = winning_cells(state) if lit else ()
        draw_marks(canvas, state, self.layout, won)
        if self.layout.has_board and (self.overlay or pointed):
            from .overlays import draw_overlays

            draw_overlays(canvas, self, state, won, pointed)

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
        versus = self.spelled(f"  {self.words.versus}  ")
        room = min((columns - width(versus)) // 2 - 2, game_text.LONGEST_NAME)
        if not self.has_names or room < 2:
            return []
        names = self.game.x_name, self.game.o_name
        x, o = (clipped(name or "", room, self.ascii).strip() for name in names)
        return [
            ("X", style_of("X")),
            (x and f" {x}", PLAIN),
            (versus, QUIET_STYLE),
            ("O", style_of("O")),
            (o and f" {o}", PLAIN),
        ]

    def spelled(self, text: str) -> str:
        return spelled(text, self.ascii)
