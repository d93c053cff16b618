"""The HTML report: one file that plays expected, actual and their difference side by side."""

import json
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter
from pathlib import Path

from ..base.storage.writing import check_writable, write_files
from ..base.webpage import webpage
from ..errors import CaptureError, ExportError, FrameError
from ..framefile.lines import Line, row_of, style_name
from ..framefile.writer import FrameFile
from ..frames.sampler import padded
from ..frames.style import ATTRIBUTES, PLAIN, Style
from ..frames.text import printable
from ..picture.theme import THEMES, to_hex
from .compare import Comparison, Pairing, moved_rows
from .failure_message import Failure, Media, told_changes

_THEME = THEMES["dark"]
MAX_FRAMES_SHOWN = 2000


def check_report_path(path: Path) -> None:
    check_writable(path)
    # Leave out the option's value, and it takes the next argument: a test, or a golden.
    if path.is_file() and path.suffix.lower() in (".py", ".txt", ".frames"):
        raise ExportError(f"cannot write the report over {path}; name a file that ends in .html")


def case_of(failure: Failure) -> str:
    """One failure as the page's script takes it, in JSON, which also passes between processes."""
    name, message, comparison, media = failure
    case: dict[str, object] = {"name": name, "message": message, "media": [*map(_media, media)]}
    if comparison or media:
        case["headline"] = _after_name(name, message.partition("\n\n")[0])
    return _json(case | (_packed(comparison) if comparison else {}))


def case_of_error(name: str, error: BaseException) -> str:
    """An error, with what its program showed. There is no golden to hold that against."""
    case: dict[str, object] = {"name": printable(name), "message": str(error)}
    if isinstance(error, CaptureError) and (frames := error.frames):
        with suppress(FrameError):  # past the limits of a golden, the message is all there is
            shown = FrameFile.of(padded(frames[-MAX_FRAMES_SHOWN:]))
            steps = [Pairing(None, index, ()) for index in range(len(shown.stored))]
            case |= _packed(Comparison(FrameFile(shown.size, []), shown, steps))
            earlier = [*error.earlier_ms, *(f.duration_ms for f in frames[:-MAX_FRAMES_SHOWN])]
            skipped = len(earlier), sum(earlier)
            case |= {"alone": True, "headline": _after_name(name, error.cause), "skipped": skipped}
    return _json(case)


def with_source(case: str, source: str) -> str:
    """`case`, which now says what its file is made from, such as a tape."""
    return _json(json.loads(case) | {"source": printable(source)})


def write_report(cases: Sequence[str], path: Path) -> None:
    # Without "<", no text in a frame can close the element that holds the data.
    data = f"[{','.join(cases)}]".replace("<", "\\u003c")
    page = webpage(__package__, "report", cases=data)
    write_files({path: page.encode(errors="replace")})


def _after_name(name: str, text: str) -> str:
    return text.removeprefix(name) if text.startswith(name) else f": {text}"


def _json(case: Mapping[str, object]) -> str:
    return json.dumps(case, ensure_ascii=False, separators=(",", ":"))


def _media(media: Media) -> dict[str, object]:
    old, new = (
        data and f"data:{media.media_type};base64,{b64encode(data).decode()}"
        for data in (media.old, media.new)
    )
    return {"title": media.title, "old": old, "new": new, "changed": media.changed}


def _packed(comparison: Comparison) -> dict[str, object]:
    """A comparison for the script. Each distinct row and style is stored once, under a number."""
    lines = {Line(): 0}
    styles = {PLAIN: 0}

    def frames(file: FrameFile) -> Iterator[object]:
        for frame in file.stored:
            rows = [lines.setdefault(line, len(lines)) for line in frame.lines]
            yield rows, frame.duration_ms, frame.marker, frame.origin, frame.exit_status

    def runs(line: Line) -> Iterator[object]:
        for style, cells in groupby(row_of(line, comparison.size[0]), attrgetter("style")):
            chars = [cell.char for cell in cells]
            yield styles.setdefault(style, len(styles)), chars if line.shapes else "".join(chars)

    def details(step: Pairing) -> dict[str, object]:
        if step.expected is None or step.actual is None or not step.changes:
            return {}
        old, new = comparison.expected.stored[step.expected], comparison.actual.stored[step.actual]
        pictures = comparison.pictures(old, new) if "cursor" in step.changes else ()
        return {
            "cursors": [picture.cursor for picture in pictures],
            "moved": moved_rows(old, new),
            "told": told_changes(comparison, step),
        }

    return {
        "size": comparison.size,
        "steps": [(*step, details(step)) for step in comparison.steps],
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
