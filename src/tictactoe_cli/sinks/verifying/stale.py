"""Compares the files of an export with those on disk, and raises the error that says what differs.

A file is up to date if its bytes are equal, and a .frames file also if its frames are, as in a
golden test. Other files are decoded only to explain a failure.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ...base.storage.writing import STANDARD_OUTPUT, write_files
from ...errors import FrameError, OptionError, StaleError, TttError, cause_of
from ...errors.messages import for_caller, option_name, redacted
from ...errors.wording import file_size
from ...framefile.reader import read_frame_file
from ...testing.failure_message import Failure
from ...testing.html_report import case_of, write_report
from ...timeline.masks import masking, masks_in_force
from .pictures import PICTURE_FORMATS, picture_difference, svg_difference
from .screens import SCREEN_READERS, screen_difference

if TYPE_CHECKING:
    from ..encoding import Encoded


def verify_files(files: Mapping[Path, Encoded], report: Path | None = None) -> None:
    if STANDARD_OUTPUT in files:
        raise OptionError("standard output cannot be verified; name a file", option="verify")
    stale = {path: file for path, file in files.items() if not _is_up_to_date(path, file)}
    frames = [file.last_frame for file in files.values() if file.last_frame]
    with masking(masks_in_force(*frames)):  # an old file may hold what is masked now
        failures = [_failure(path, file) for path, file in stale.items()]
        failures = [Failure(redacted(name), redacted(text), rest) for name, text, rest in failures]
    cases = [case_of(failure) for failure in failures]
    if report:
        write_report(cases, report)
    if stale:
        timed = [file for path, file in stale.items() if file.length_ms and path.exists()]
        clocks = {file.last_frame.clock for file in timed if file.last_frame}
        advice = _advice(clocks, report)
        raise StaleError("\n".join([*(f.message for f in failures), *advice]), [*stale], cases)


def _is_up_to_date(path: Path, file: Encoded) -> bool:
    if file.matches(path):
        return True
    if file.format != "frames":
        return False
    with _as_file(file, path.suffix) as new, suppress(FrameError):
        return read_frame_file(path) == read_frame_file(new)
    return False


def _failure(path: Path, file: Encoded) -> Failure:
    if not path.is_file():
        return Failure(str(path), f"{path} is missing")
    with _as_file(file, path.suffix) as new:
        try:
            found = _difference(path, new, str(file.format))
        except (TttError, OSError) as error:
            found = f"it cannot be read to say how ({cause_of(error)})"
        if isinstance(found, Failure):
            return found
        return Failure(str(path), f"{path} is out of date: {found or _byte_difference(path, new)}")


@contextmanager
def _as_file(file: Encoded, suffix: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        write_files({(path := Path(folder, f"new{suffix}")): file.content.pieces()})
        yield path


def _difference(old: Path, new: Path, format: str) -> Failure | str | None:
    if format in SCREEN_READERS:
        same = "it shows the same screens, but"
        return screen_difference(old, new, format) or f"{same} {_byte_difference(old, new)}"
    if format in PICTURE_FORMATS:
        return picture_difference(old, new, format)
    return svg_difference(old, new) if format == "svg" else None


def _byte_difference(old: Path, new: Path) -> str:
    before, after = old.read_bytes(), new.read_bytes()
    if before.replace(b"\r\n", b"\n") == after:
        return "only its line endings differ; mark it `-text` in .gitattributes"
    pairs = enumerate(zip(before, after, strict=False))
    offset = next((at for at, (a, b) in pairs if a != b), min(len(before), len(after)))
    line = before.count(b"\n", 0, offset) + 1
    place = f"byte {offset + 1:,}" if b"\0" in after else f"line {line:,}"
    return f"it differs from {place} on ({file_size(len(before))}, now {file_size(len(after))})"


def _advice(clocks: set[str | None], report: Path | None) -> Iterator[str]:
    if clocks - {None, "virtual"}:
        yield "The likely cause: the program ran at real speed, so its timing differs on every run."
        yield f"For a tape, {option_name('golden', True)} compares only its screens."
    if "real" in clocks:
        yield (
            f"{option_name('real_time', False)} gives the same files every time. The program then "
            "sees a fixed date, so give it only data that you can throw away."
        )
    again = for_caller(command="run this again without", python="call this again without")
    yield f"If the change is intended, {again} {option_name('verify', True)}."
    if report:
        yield f"The report is in {report}."
