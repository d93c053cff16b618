"""Compares the files of an export with those on disk, and raises the error that says what differs.

A file is up to date if its bytes are equal, and a .frames file also if its frames are, as in a
golden test. Other files are decoded only to explain a failure.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from ...base.patterns import PatternError
from ...base.storage.writing import STANDARD_OUTPUT, write_files
from ...errors import OptionError, StaleError, TttError, cause_of
from ...errors.messages import for_caller, option_name, redacted
from ...errors.wording import file_size
from ...framefile.reader import read_frame_file
from ...testing.failure_message import Failure
from ...testing.html_report import case_of, write_report
from ...timeline.masks import masking, masks_in_force
from .pictures import PICTURE_FORMATS, picture_difference, svg_difference, with_whole_files
from .screens import SCREEN_READERS, frames_difference, screen_difference

if TYPE_CHECKING:
    from ..encoding import Encoded


def verify_files(
    files: Mapping[Path, Encoded],
    report: Path | None = None,
    causes: Mapping[Path, str] | None = None,
) -> None:
    """`causes` are those of other files, which the caller has found to be out of date."""
    if STANDARD_OUTPUT in files:
        raise OptionError("standard output cannot be verified; name a file", option="verify")
    frames = [file.last_frame for file in files.values() if file.last_frame]
    with masking(masks_in_force(*frames)):  # an old file may hold what is masked now
        found = {path: failure for path, file in files.items() if (failure := _failure(path, file))}
        found |= {path: Failure(str(path), f"{path} {why}") for path, why in (causes or {}).items()}
        failures = [
            each._replace(name=redacted(each.name), message=redacted(each.message))
            for each in found.values()
        ]
    cases = [case_of(failure) for failure in failures]
    if report:
        write_report(cases, report)
    if found:
        changed = [file for path, file in files.items() if path in found and path.exists()]
        clocks = {file.last_frame.clock for file in changed if file.length_ms and file.last_frame}
        advice = [*{file.advice_if_stale for file in changed} - {""}, *_advice(clocks, report)]
        raise StaleError("\n".join([*(f.message for f in failures), *advice]), [*found], cases)


def _failure(path: Path, file: Encoded) -> Failure | None:
    if file.matches(path):
        return None
    if not path.is_file():
        return Failure(str(path), f"{path} is missing")
    with _as_file(file, path.suffix) as new:
        try:
            found = _difference(path, new, file)
        except PatternError:
            raise
        except (TttError, OSError) as error:
            found = f"it cannot be read to say how ({cause_of(error)})"
    return _out_of_date(path, found) if isinstance(found, str) else found


@contextmanager
def _as_file(file: Encoded, suffix: str) -> Iterator[Path]:
    with TemporaryDirectory() as folder:
        write_files({(path := Path(folder, f"new{suffix}")): file.content.pieces()})
        yield path


def _difference(old: Path, new: Path, file: Encoded) -> Failure | str | None:
    """How two files with different bytes differ. Only a `.frames` file can still pass."""
    if (format := str(file.format)) == "frames":
        actual = file.frame_file or read_frame_file(new)
        return frames_difference(read_frame_file(old), actual, str(old), file.ignore_text)
    if format in SCREEN_READERS:
        same = "it shows the same screens, but"
        return screen_difference(old, new, format) or f"{same} {_byte_difference(old, new)}"
    if format in PICTURE_FORMATS:
        words, stills = picture_difference(old, new, format)
    elif format in ("svg", "html"):
        words, stills = svg_difference(old, new) or _byte_difference(old, new), []
    else:
        return _byte_difference(old, new)
    return _out_of_date(old, words)._replace(media=with_whole_files(stills, old, new, format))


def _out_of_date(path: Path, how: str) -> Failure:
    return Failure(str(path), f"{path} is out of date: {how}")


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
