"""SVG, animated by CSS alone. Each cell is written once, for as long as it stays the same."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain
from string import ascii_lowercase
from typing import BinaryIO, NamedTuple

from ...frames.changes import blank_rows, changed_cells
from ...frames.frame import Frame, Size
from ...frames.moment import POSTER_MARKER
from ...frames.style import BLANK
from ...picture.page import Page, page_for
from ...picture.theme import to_hex
from ..options import ExportOptions
from .shapes import Paint, Placed, Shapes, escaped

_FONTS = ("JetBrains Mono", "Menlo", "Consolas", "DejaVu Sans Mono")
# It weighs no more than a class does, and leaves alone a page that has the picture inline.
_ANIMATED = ":where(g)>[class]"


class _Life(NamedTuple):
    """Cells that appear together and go together."""

    start_ms: int
    end_ms: int
    in_still: bool
    cells: list[Placed]


def write_svg(frames: Iterable[Frame], stream: BinaryIO, options: ExportOptions) -> None:
    frames = iter(frames)
    first = next(frames)
    page = page_for(first.size, options.look)
    head = _head(page, options)
    shapes = Shapes(page, options.look)
    clock = _Clock()

    # Cells that show at the same time never overlap, so those of one paint can share a group.
    groups: dict[tuple[Paint, bool], list[str]] = defaultdict(list)
    for life in _lives(chain([first], frames), first.size, clock):
        classes = clock.classes(life)
        for paint, tag, rest in shapes.elements(life.cells):
            groups[paint, life.in_still].append(f"<{tag}{classes}{rest}")

    stream.write(f"{head}{clock.style(options.loop)}{_window(page, options)}".encode())
    stream.write(f'<g transform="translate({page.left} {page.top})">'.encode())
    for (paint, in_still), elements in sorted(groups.items()):
        # An attribute, not a style: a viewer without CSS then shows the still.
        hidden = "" if in_still else ' visibility="hidden"'
        stream.write(f"<g {paint.attributes}{hidden}>{''.join(elements)}</g>\n".encode())
    stream.write(b"</g></svg>\n")


class _Clock:
    """Gives each life two classes: one delays it to its start, and one shows it for its length."""

    def __init__(self) -> None:
        self.total_ms: int | None = None
        """Known by the time of the lives that last to the end."""
        self._names: dict[tuple[str, int], str] = {}

    def classes(self, life: _Life) -> str:
        length = ("stay" if life.end_ms == self.total_ms else "show", life.end_ms - life.start_ms)
        if length[0] == "stay" and not life.start_ms:
            return ""
        keys = (("wait", life.start_ms), length)
        for key in keys:
            if key not in self._names:
                self._names[key] = _name(len(self._names))
        return ' class="{} {}"'.format(*map(self._names.get, keys))

    def style(self, loop: bool) -> str:
        if not (self._names and self.total_ms):
            return ""
        digits = len(str(self.total_ms)) + 1
        animation = f"{self.total_ms}ms step-end{' infinite' * loop}"
        rules = [f"{_ANIMATED}{{visibility:hidden;animation:{animation}}}"]
        for (kind, ms), name in self._names.items():
            if kind == "wait":
                rules.append(f".{name}{{animation-delay:{ms}ms}}")
            elif kind == "stay" and not loop:
                rules.append(f".{name}{{animation-name:{name};animation-fill-mode:forwards}}")
                rules.append(f"@keyframes {name}{{0%,to{{visibility:visible}}}}")
            else:
                # Rounded down, so that a cell is gone at the very moment that the next one comes.
                share = (
                    f"{max(ms * 100 * 10**digits - 1, 0) // self.total_ms / 10**digits:.{digits}f}"
                )
                rules.append(f".{name}{{animation-name:{name}}}")
                rules.append(
                    f"@keyframes {name}{{0%{{visibility:visible}}{share}%{{visibility:hidden}}}}"
                )
        still = _ANIMATED + "{animation:none;visibility:inherit}"
        return f"<style>{''.join(rules)}@media(prefers-reduced-motion:reduce){{{still}}}</style>\n"


def _name(number: int) -> str:
    """Short, and no word of CSS: the longer ones end in digits."""
    rest, letter = divmod(number, len(ascii_lowercase))
    return ascii_lowercase[letter] + (str(rest - 1) if rest else "")


def _lives(frames: Iterable[Frame], size: Size, clock: _Clock) -> Iterator[_Life]:
    """Each group of cells as it goes. The still is the frame marked `board`, else the last."""
    shown = blank_rows(size)
    born = [[0] * size[0] for _ in shown]
    now_ms = 0
    still_ms = None
    for frame in chain(frames, [None]):
        if frame is None:
            clock.total_ms = now_ms
        rows = frame.rows if frame else blank_rows(size)
        leaving = defaultdict(list)
        for y, columns in changed_cells(shown, rows):
            old, since = shown[y], born[y]
            for x in columns:
                if old[x] != BLANK:
                    leaving[since[x]].append((x, y, old[x]))
                since[x] = now_ms
        for start_ms, cells in leaving.items():
            if start_ms < now_ms or not frame:
                in_still = not frame if still_ms is None else start_ms <= still_ms < now_ms
                yield _Life(start_ms, now_ms, in_still, cells)
        if frame:
            if frame.marker == POSTER_MARKER and frame.duration_ms and still_ms is None:
                still_ms = now_ms
            shown, now_ms = rows, now_ms + frame.duration_ms


def _head(page: Page, options: ExportOptions) -> str:
    families = ",".join(f"'{name}'" for name in _FONTS)
    description = f"<desc>{escaped(options.description)}</desc>" if options.description else ""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{page.width}" height="{page.height}" '
        f'viewBox="0 0 {page.width} {page.height}" role="img" fill="none" text-anchor="middle" '
        f'font-size="{options.font_size}" font-family="{families},monospace">\n'
        f"<title>{escaped(options.title or 'Terminal')}</title>{description}\n"
    )


def _window(page: Page, options: ExportOptions) -> str:
    parts = [f'<rect width="{page.width}" height="{page.height}" fill="{to_hex(page.colour)}"/>']
    parts *= not options.transparent
    parts += [
        f'<rect x="{left}" y="{top}" width="{width}" height="{height}" rx="{radius}" '
        f'fill="{to_hex(colour)}"/>'
        for left, top, width, height, radius, colour in page.panels
    ]
    if page.title:
        title = Shapes(page, options.look).elements((x, 0, c) for x, c in enumerate(page.title))
        drawn = (f"<{tag} {paint.attributes}{rest}" for paint, tag, rest in sorted(title))
        parts += ['<g transform="translate({} {})">'.format(*page.title_corner), *drawn, "</g>"]
    return "".join(parts) + "\n"
