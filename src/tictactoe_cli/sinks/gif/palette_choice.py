"""From each picture to the next: the cells that change, and the palette to paint them in."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from typing import NamedTuple

from PIL import Image

from ...frames.changes import blank_rows, changed_cells
from ...frames.style import BLANK, Cell, Row
from ...picture.raster import Rasteriser, colours_of
from ...picture.theme import Rgb
from ..jobs import Job
from ..painting.palette import ROOM, Palette

_KEPT_EXACT = 48
_MERGING_MICROSECONDS = 2000


Changed = dict[int, list[int]]
"""The columns that change in each row."""


class Step(NamedTuple):
    delay: int
    changed: Changed
    palette: Palette
    tiles: list[bytes]
    """One for each cell that changes, row after row."""


def steps(
    pictures: Iterable[tuple[Sequence[Row], int]],
    raster: Rasteriser,
    shared: Palette,
    backdrop: Sequence[Rgb],
    thread: Executor | None,
) -> Iterator[Job[Step]]:
    """A step whose colours find no room in the `shared` palette gets one of its own.

    The first needs the colours of the `backdrop` as well.
    """
    shown: Sequence[Row] = ()
    for rows, delay in pictures:
        changed = dict(changed_cells(shown or blank_rows((len(rows[0]), len(rows))), rows))
        cells = [rows[y][x] for y in changed for x in changed[y]]
        if (tiles := shared.tiles(cells, backdrop)) is not None:
            yield Job(partial(Step, delay, changed, shared, tiles))
        else:
            own = _own_palette(raster, _by_importance(cells, raster, backdrop), thread)
            yield own.then(partial(_step, delay, changed, cells))
        shown, backdrop = rows, ()


def _step(delay: int, changed: Changed, cells: list[Cell], palette: Palette) -> Step:
    return Step(delay, changed, palette, list(map(palette.__getitem__, cells)))


def _own_palette(raster: Rasteriser, colours: list[Rgb], thread: Executor | None) -> Job[Palette]:
    """If `colours` are too many, the first stay exact and the rest merge."""
    if len(colours) <= ROOM:
        return Job(partial(Palette, raster, colours))
    exact, rest = colours[:_KEPT_EXACT], colours[_KEPT_EXACT:]
    swatches = Image.frombytes("RGB", (len(rest), 1), bytes(chain.from_iterable(rest)))
    merge = partial(swatches.quantize, ROOM - _KEPT_EXACT, Image.Quantize.MAXCOVERAGE)
    merging = thread.submit(merge) if thread else None

    def fitted() -> Palette:
        merged = merging.result() if merging else merge()
        palette = Palette(raster, exact + colours_of(merged))
        palette.stand_in(rest, merged)
        return palette

    return Job(fitted, merging, _MERGING_MICROSECONDS)


def _by_importance(cells: list[Cell], raster: Rasteriser, backdrop: Sequence[Rgb]) -> list[Rgb]:
    """The paper, the window, the commonest cells' colours, and last the edges of letters."""
    ramps = [raster.tile(cell).colours for cell, _ in Counter(cells).most_common()]
    ends = chain.from_iterable([ramp[:1] + ramp[-1:] for ramp in ramps])
    flat = chain(raster.tile(BLANK).colours, raster.page.colours, ends)
    return list(dict.fromkeys(chain(flat, backdrop, *ramps)))
