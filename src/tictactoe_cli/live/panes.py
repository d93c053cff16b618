"""How the screen is shared: the scoreboard on top, the show, then a notice and the prompt."""

from typing import NamedTuple, Self

from ..frames.canvas import Canvas
from ..frames.changes import blank_rows
from ..frames.frame import Frame, Size
from ..scene.layout import BoardLayout, frame_size

# Rows above and below the show, from the most generous.
_MARGINS = ((1, 2), (1, 1), (0, 1), (0, 0))
# Around a board: its letters and its status, each with a blank row beyond.
_ROWS_AROUND_BOARD = 4
_ROWS_FOR_BANNER = 21


class Panes(NamedTuple):
    """The show has rows of its own, so that nothing of ours covers it."""

    size: Size
    above: int
    below: int
    margin: int = 0
    """Blank rows at the top and at the bottom of a tall screen, which keep the rest together."""

    @classmethod
    def for_screen(cls, size: Size) -> Self:
        """The scoreboard and the prompt may shrink the board, but not push it off the screen."""
        choices = [cls(size, *rows) for rows in _MARGINS if sum(rows) < size[1]]
        choices = [panes for panes in choices if panes.layout.has_board] or choices
        # A notice can stand beside the prompt, so its row is not worth a smaller board.
        if choices[0].below == 2 and choices[0].layout.cell_size != choices[1].layout.cell_size:
            return choices[1]
        layout = choices[0].layout
        needed = max(frame_size(layout.cell_size)[1] + _ROWS_AROUND_BOARD, _ROWS_FOR_BANNER)
        return choices[0]._replace(margin=max(layout.size[1] - needed, 0) // 2)

    @property
    def show_top(self) -> int:
        return self.margin + self.above

    @property
    def prompt_row(self) -> int:
        return self.size[1] - 1 - self.margin

    @property
    def layout(self) -> BoardLayout:
        """That of the show, whose rows count from its own top."""
        columns, rows = self.size
        return BoardLayout.for_screen(columns, rows - self.above - self.below - 2 * self.margin)

    def around(self, show: Frame) -> Canvas:
        """The whole screen, with `show` in its place."""
        above, below = (
            blank_rows((self.size[0], self.margin + n)) for n in (self.above, self.below)
        )
        return Canvas.over(Frame((*above, *show.rows, *below)))
