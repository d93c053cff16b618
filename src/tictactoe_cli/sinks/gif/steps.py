"""From each picture to the next: the cells that change, and the palette to paint them in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from ...frames.changes import blank_rows, changed_cells
from ...frames.style import BLANK, Cell, Row
from ...picture.raster import Rasteriser
from ...picture.theme import Rgb
from .palette import ROOM, Palette
from .threads import Job

_MERGING_MICROSECONDS = 2000

Changed = dict[int, list[int]]
"""The columns that change in each row."""


class Step(NamedTuple):
    rows: Sequence[Row]
    delay: int
    changed: Changed
    palette: Palette


def steps(
    pictures: Iterable[tuple[Sequence[Row], int]],
    raster: Rasteriser,
    shared: Palette,
    backdrop: Sequence[Rgb],
) -> Iterator[Job[Step]]:
    """A step whose colours find no room in the `shared` palette gets one of its own.

    The first needs the colours of the `backdrop` as well.
    """
    shown: Sequence[Row] = ()
    for rows, delay in pictures:
        changed = dict(changed_cells(shown or blank_rows((len(rows[0]), len(rows))), rows))
        cells = Counter([rows[y][x] for y in changed for x in changed[y]])
        if shared.takes_in(cells, backdrop):
            microseconds, step = 0, partial(Step, rows, delay, changed, shared)
        else:
            colours = _by_importance(cells, raster, backdrop)
            microseconds = _MERGING_MICROSECONDS if len(colours) > ROOM else 0
            step = partial(_with_own_palette, rows, delay, changed, raster, colours)
        yield Job(microseconds, step, step)
        shown, backdrop = rows, ()


def _with_own_palette(
    rows: Sequence[Row], delay: int, changed: Changed, raster: Rasteriser, colours: list[Rgb]
) -> Step:
    return Step(rows, delay, changed, Palette.fitted(raster, colours))


def _by_importance(cells: Counter[Cell], raster: Rasteriser, backdrop: Sequence[Rgb]) -> list[Rgb]:
    """The paper, the window, the commonest cells' colours, and last the edges of letters."""
    ramps = [raster.tile(cell).colours for cell, _ in cells.most_common()]
    ends = chain.from_iterable([ramp[:1] + ramp[-1:] for ramp in ramps])
    flat = chain(raster.tile(BLANK).colours, raster.page.colours, ends)
    return list(dict.fromkeys(chain(flat, backdrop, *ramps)))
