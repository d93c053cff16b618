"""The HTML report: one file that plays expected, actual and their difference side by side."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from ..base.storage.writing import check_writable, write_files
from ..base.webpage import webpage
from ..errors import ExportError, FrameError
from ..framefile.lines import Line, row_of, style_name
from ..framefile.writer import FrameFile
from ..frames.sampler import padded
from ..frames.style import ATTRIBUTES, PLAIN, Style
from ..frames.text import printable
from ..picture.theme import THEMES, to_hex
from .compare import Comparison, Pairing
from .failure_message import Failure

_THEME = THEMES["dark"]
_MAX_FRAMES_SHOWN = 2000


def check_report_path(path: Path) -> None:
    check_writable(path)
    # Leave out the option's value, and it takes the next argument: a test, or a golden.
    if path.is_file() and path.suffix.lower() in (".py", ".txt", ".frames"):
        raise ExportError(f"cannot write the report over {path}; name a file that ends in .html")


def case_of(failure: Failure) -> str:
    """One failure as the page's script takes it, in JSON, which also passes between processes."""
    case = {"name": failure.name, "message": failure.message}
    packed = _packed(failure.comparison) if failure.comparison else {}
    return _json(case | packed)


def case_of_error(name: str, error: BaseException) -> str:
    """An error, with what its program showed. There is no golden to hold that against."""
    case: dict[str, object] = {"name": printable(name), "message": str(error)}
    if frames := getattr(error, "frames", None):
        with suppress(FrameError):  # past the limits of a golden, the message is all there is
            shown = FrameFile.of(padded(frames[-_MAX_FRAMES_SHOWN:]))
            steps = [Pairing(None, index, ()) for index in range(len(shown.stored))]
            case |= _packed(Comparison(FrameFile(shown.size, []), shown, steps)) | {"alone": True}
    return _json(case)


def write_report(cases: Sequence[str], path: Path) -> None:
    # Without "<", no text in a frame can close the element that holds the data.
    data = f"[{','.join(cases)}]".replace("<", "\\u003c")
    page = webpage(__package__, "report", cases=data)
    write_files({path: page.encode(errors="replace")})


def _json(case: Mapping[str, object]) -> str:
    return json.dumps(case, ensure_ascii=False, separators=(",", ":"))


def _packed(comparison: Comparison) -> dict[str, object]:
    """A comparison for the script. Each distinct row and style is stored once, under a number."""
    lines = {Line(): 0}
    styles = {PLAIN: 0}

    def frames(file: FrameFile) -> Iterator[object]:
        for frame in file.stored:
            rows = [lines.setdefault(line, len(lines)) for line in frame.lines]
            yield rows, frame.duration_ms, frame.marker

    def runs(line: Line) -> Iterator[object]:
        for style, cells in groupby(row_of(line, comparison.size[0]), attrgetter("style")):
            chars = [cell.char for cell in cells]
            yield styles.setdefault(style, len(styles)), chars if line.shapes else "".join(chars)

    def cursors(step: Pairing) -> list[object]:
        if "cursor" not in step.changes:
            return []
        old = comparison.expected.stored[step.expected or 0]
        new = comparison.actual.stored[step.actual or 0]
        return [picture.cursor for picture in comparison.pictures(old, new)]

    return {
        "size": comparison.size,
        "steps": [(*step, cursors(step)) for step in comparison.steps],
        "expected": list(frames(comparison.expected)),
        "actual": list(frames(comparison.actual)),
        "rows": [list(runs(line)) for line in lines],
        "styles": list(map(_css_style, styles)),
    }


def _css_style(style: Style) -> dict[str, object]:
    ink, paper = map(to_hex, _THEME.colours(style))
    classes = [name for name in (*ATTRIBUTES, "overline") if getattr(style, name)]
    css: dict[str, object] = {"name": style_name(style) or "plain", "ink": ink, "paper": paper}
    if style.underline_style or style.underline_colour:
        classes += ["special", style.underline_style or "single"]
    if style.underline_colour:
        css["underline"] = to_hex(_THEME.colours(Style(style.underline_colour))[0])
    return css | {"classes": " ".join(classes)}
