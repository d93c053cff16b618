"""Remembers which cells kitty's pictures cover, as a program can take a picture away again."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ...style import Cell
from ..screen import Screen
from .half_blocks import Halves, cell_of


class Placement(NamedTuple):
    image: int
    id: int
    z: int
    serial: int
    """Tells placements apart that have no id."""


class _Covered(NamedTuple):
    cell: Cell
    """Held here, so that its `id` is not given to another."""
    beneath: Cell
    placement: Placement


class Placements:
    """Cells are known by identity, so it does not matter where the screen has moved them."""

    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._covered: dict[int, _Covered] = {}

    def cover(self, placement: Placement, halves: Halves, cell: Cell) -> Cell:
        """The cell of a picture, or `cell` where that stays in front."""
        other = self._covered.get(id(cell))
        in_front = (
            other.placement.z > placement.z if other else placement.z < 0 and cell.char != " "
        )
        if in_front or not any(halves):
            return cell
        beneath = other.beneath if other else cell
        drawn = cell_of(halves, beneath)
        self._covered[id(drawn)] = _Covered(drawn, beneath, placement)
        return drawn

    def forget_unseen(self) -> None:
        """Bounds the memory. It does its work only now and then."""
        screen = self._screen
        if len(self._covered) > 4 * screen.columns * screen.height:
            seen = {id(cell) for grid in screen.grids for row in grid.rows for cell in row}
            self._covered = {key: self._covered[key] for key in seen & self._covered.keys()}

    def remove(self, is_meant: Callable[[Placement, int, int], bool]) -> None:
        """Take away each placement that `is_meant` at any of its cells, given column and row."""
        shown = list(self._shown())
        meant = {covered.placement for x, y, covered in shown if is_meant(covered.placement, x, y)}
        grid = self._screen.grid
        rows = {y: list(grid.rows[y]) for y in {y for _, y, one in shown if one.placement in meant}}
        for x, y, covered in shown:
            if covered.placement in meant:
                rows[y][x] = covered.beneath
        for y, row in rows.items():
            grid.put(0, y, tuple(row))

    def _shown(self) -> Iterator[tuple[int, int, _Covered]]:
        for y, row in enumerate(self._screen.grid.rows if self._covered else ()):
            for x, covered in enumerate(map(self._covered.get, map(id, row))):
                if covered:
                    yield x, y, covered
