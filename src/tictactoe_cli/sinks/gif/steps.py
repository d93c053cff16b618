"""From each picture to the next: the cells that change, and the palette to paint them in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from itertools import chain
from typing import NamedTuple

from PIL import Image

from ...frames.changes import blank_rows, changed_cells
from ...frames.style import BLANK, Cell, Row
from ...picture.raster import Rasteriser
from ...picture.theme import Rgb
from .palette import ROOM, Palette
from .threads import Job

_KEPT_EXACT = 48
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
    thread: Executor | None,
) -> Iterator[Job[Step]]:
    """A step whose colours find no room in the `shared` palette gets one of its own.

    The first needs the colours of the `backdrop` as well.
    """
    shown: Sequence[Row] = ()
    for rows, delay in pictures:
        changed = dict(changed_cells(shown or blank_rows((len(rows[0]), len(rows))), rows))
        cells = [rows[y][x] for y in changed for x in changed[y]]
        step = partial(Step, rows, delay, changed)
        if shared.takes_in(cells, backdrop):
            yield Job(partial(step, shared))
        else:
            yield _with_own_palette(step, raster, _by_importance(cells, raster, backdrop), thread)
        shown, backdrop = rows, ()


def _with_own_palette(
    step: Callable[[Palette], Step],
    raster: Rasteriser,
    colours: list[Rgb],
    thread: Executor | None,
) -> Job[Step]:
    """If `colours` are too many, the first stay exact and the rest merge."""
    if len(colours) <= ROOM:
        return Job(lambda: step(Palette.of(raster, colours)))
    exact, rest = colours[:_KEPT_EXACT], colours[_KEPT_EXACT:]
    swatches = Image.frombytes("RGB", (len(rest), 1), bytes(chain.from_iterable(rest)))
    merge = partial(swatches.quantize, ROOM - _KEPT_EXACT, Image.Quantize.MAXCOVERAGE)

    def fitted(merged: Callable[[], Image.Image]) -> Step:
        palette = Palette.of(raster, exact)
        palette.stand_in(rest, merged())
        return step(palette)

    if thread is None:
        return Job(partial(fitted, merge))
    merging = thread.submit(merge)
    return Job(partial(fitted, merging.result), merging, _MERGING_MICROSECONDS)


def _by_importance(cells: list[Cell], raster: Rasteriser, backdrop: Sequence[Rgb]) -> list[Rgb]:
    """The paper, the window, the commonest cells' colours, and last the edges of letters."""
    ramps = [raster.tile(cell).colours for cell, _ in Counter(cells).most_common()]
    ends = chain.from_iterable([ramp[:1] + ramp[-1:] for ramp in ramps])
    flat = chain(raster.tile(BLANK).colours, raster.page.colours, ends)
    return list(dict.fromkeys(chain(flat, backdrop, *ramps)))
