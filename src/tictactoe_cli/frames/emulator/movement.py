"""Where a terminal's cursor is, and how margins and tab stops limit its moves."""

from .private_modes import ORIGIN

TAB = 8


class Movement:
    """The part of a screen that needs no cells."""

    def __init__(self, columns: int, height: int) -> None:
        self.columns, self.height = columns, height
        self.modes: set[int] = set()
        self.tab_stops = set(range(0, columns, TAB))
        self.x = self.y = 0
        """After a letter in the last column `x` is at `edge`, and the next letter wraps."""
        self.edge = columns
        """Where text wraps: just past the right margin, unless the cursor was moved beyond that."""
        self.top, self.bottom = 0, height - 1
        """The first and the last row that scroll."""
        self.left, self.right = 0, columns - 1
        """The first and the last column that scroll."""

    @property
    def row(self) -> int:
        """The cursor's row as programs count it, which in origin mode is from the top margin."""
        return self.y - self.top * (ORIGIN in self.modes)

    @property
    def column(self) -> int:
        """Likewise."""
        return min(self.x, self.edge - 1) - self.left * (ORIGIN in self.modes)

    @property
    def is_between_side_margins(self) -> bool:
        return self.x >= self.left and self.edge == self.right + 1

    def move_by(self, right: int, down: int) -> None:
        """The margins stop a cursor that comes to them from within."""
        x = self.x if self.x < self.edge else self.edge - 1
        if right:
            self._set_x(max(self.left if x >= self.left else 0, min(x + right, self.edge - 1)))
        else:
            self.x = x
        if down > 0:
            self.y = min(self.y + down, self.bottom if self.y <= self.bottom else self.height - 1)
        elif down:
            self.y = max(self.y + down, self.top if self.y >= self.top else 0)

    def move_to(self, x: int, y: int) -> None:
        self.to_column(x)
        if ORIGIN in self.modes:
            self.y = max(self.top, min(self.top + y, self.bottom))
        else:
            self.y = min(y, self.height - 1)

    def to_column(self, x: int) -> None:
        if ORIGIN in self.modes:
            self._set_x(max(self.left, min(self.left + x, self.right)))
        else:
            self._set_x(max(0, min(x, self.columns - 1)))

    def to_row(self, y: int) -> None:
        self.move_to(self.column, y)

    def to_line_start(self, down: int = 0) -> None:
        self.x = self.left if self.x >= self.left else 0
        self.edge = self.right + 1
        if down:
            self.move_by(0, down)

    def _set_x(self, x: int) -> None:
        self.x = x
        self.edge = self.right + 1 if x <= self.right else self.columns

    def tab(self, count: int = 1) -> None:
        """To the next stops, or with a negative `count` to those before."""
        if self.x < self.edge:
            stops = sorted(self.tab_stops, reverse=count < 0)
            ahead = [stop for stop in stops if (stop - self.x) * count > 0]
            end = self.columns if count > 0 else 0
            x = ahead[abs(count) - 1] if abs(count) <= len(ahead) else end
            first = self.left if ORIGIN in self.modes else 0
            self._set_x(min(x, self.right) if count > 0 else max(x, first))

    def set_tab_stop(self) -> None:
        self.tab_stops.add(self.x)

    def clear_tab_stops(self, which: int) -> None:
        if which == 0:
            self.tab_stops.discard(self.x)
        elif which == 3:
            self.tab_stops.clear()

    def set_margins(self, top: int, bottom: int) -> None:
        if top < (bottom := min(bottom, self.height - 1)):
            self.top, self.bottom = top, bottom
            self.move_to(0, 0)

    def set_side_margins(self, left: int, right: int) -> None:
        if left < (right := min(right, self.columns - 1)):
            self.left, self.right = left, right
            self.move_to(0, 0)

    def _clear_side_margins(self) -> None:
        if self.edge < self.columns:
            self.x = min(self.x, self.edge - 1)
        self.left, self.right, self.edge = 0, self.columns - 1, self.columns
