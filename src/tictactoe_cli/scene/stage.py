"""The stage of one game: a layout, a language and the players. Effects draw on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from tic_tac_toe_3x3.logic.models import GameState

from ..frames.ascii import ascii_text
from ..frames.canvas import Canvas
from ..frames.style import PLAIN, Style
from ..frames.text import shortened, width
from . import story
from .board import draw_board
from .layout import BoardLayout
from .marks import style_of
from .messages import LANGUAGES

STATUS_STYLE = Style(bold=True)
NOTE_STYLE = Style("yellow")
QUIET_STYLE = Style(dim=True)
SEPARATOR = (" · ", QUIET_STYLE)

StyledText = Sequence[tuple[str, Style]]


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
        self.explain(canvas, state, lit=lit, pointed=pointed)
        self.write_status(canvas, story.status(state, self.lang), note)
        return canvas

    def explain(
        self,
        canvas: Canvas,
        state: GameState,
        *,
        lit: Collection[int] = (),
        pointed: Collection[int] = (),
    ) -> None:
        """Draw the overlays on a board that is already on `canvas`, and point out some cells."""
        if self.layout.has_board and (self.overlay or pointed):
            from .overlays import draw_overlays

            draw_overlays(
                canvas,
                self.layout,
                state,
                self.overlay,
                moves=self.moves,
                lit=lit,
                pointed=pointed,
                lang=self.lang,
                ascii=self.ascii,
            )

    def write_status(
        self, canvas: Canvas, status: str, note: str = "", row: int | None = None
    ) -> None:
        """Write the status line at `row`, and the players beneath it or, failing that, in it."""
        columns, rows = self.layout.size
        row = self.layout.status_row if row is None else row
        line = [(status, STATUS_STYLE), (note, NOTE_STYLE)]
        if status and note:
            both = [line[0], SEPARATOR, line[1]]
            line = both if self.fits(both, columns) else [line[1]]
        if row + 1 < rows:
            self.centre(canvas, row + 1, self.players(columns))
        elif not note and (players := self.players(columns - width(self.spelled(status)) - 3)):
            line += [SEPARATOR, *players]
        self.centre(canvas, row, line)

    def write_lines(self, canvas: Canvas, row: int, lines: Sequence[StyledText]) -> None:
        """Write `lines` from `row` down, in place of whatever stands in their rows."""
        for y, line in enumerate(lines, row):
            canvas.write(0, y, " " * self.layout.size[0])
            self.centre(canvas, y, line)

    def players(self, columns: int) -> StyledText:
        versus = self.spelled(f"  {LANGUAGES[self.lang].versus}  ")
        room = min((columns - width(versus)) // 2 - 2, story.LONGEST_NAME)
        if not (self.x_name or self.o_name) or room < 2:
            return []
        x, o = (self._clip(name or "", room).strip() for name in (self.x_name, self.o_name))
        return [
            ("X", style_of("X")),
            (x and f" {x}", PLAIN),
            (versus, QUIET_STYLE),
            ("O", style_of("O")),
            (o and f" {o}", PLAIN),
        ]

    def centre(self, canvas: Canvas, row: int, line: StyledText, span: range | None = None) -> None:
        """Write `line` in the middle of the columns of `span`, or of the screen, clipped to fit."""
        span = span or range(self.layout.size[0])
        room = len(span)
        parts = []
        for text, style in line:
            parts.append((self._clip(text, room), style))
            room -= width(parts[-1][0])
        x = min(span.start + (room + 1) // 2, span[-1])
        for text, style in parts:
            canvas.write(x, row, text, style)
            x += width(text)

    def fits(self, line: StyledText, columns: int) -> bool:
        return width(self.spelled("".join(text for text, _ in line))) <= columns

    def spelled(self, text: str) -> str:
        return ascii_text(text) if self.ascii else text

    @property
    def ellipsis(self) -> str:
        return "..." if self.ascii else "…"

    def _clip(self, text: str, columns: int) -> str:
        return shortened(self.spelled(shortened(text, 500)), columns, self.ellipsis)
