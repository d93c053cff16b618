"""The screen of `Frame.from_ansi`, which crops what runs over its edges."""

from ..style import Row
from ..text import cut
from .screen import TAB, Screen


class CroppingScreen(Screen):
    """Nothing wraps or scrolls. The cursor runs on out of sight, and can come back."""

    def write(self, cells: Row) -> None:
        if self.x < self.columns:
            self._put(cut(cells, self.columns - self.x, cells[-1]))
        self.x += len(cells)

    def move_by(self, right: int, down: int) -> None:
        self.x = max(0, min(self.x + right, max(self.x, self.columns - 1)))
        self.y = max(0, min(self.y + down, max(self.y, self.height - 1)))

    def tab(self, count: int = 1) -> None:
        if count > 0 and self.x >= max(self.tab_stops, default=0):
            self.x = max(self.columns, (self.x // TAB + count) * TAB)
        else:
            super().tab(count)

    def line_feed(self) -> None:
        self.next_line()

    def index(self, down: int = 1) -> None:
        self.y = max(self.y + down, 0)

    def scroll(self, up: int) -> None:
        pass
