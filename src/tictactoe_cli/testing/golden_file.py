"""Checks or updates one golden file. The fixture, the commands and `assert_frames` share this."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from ..base.storage.writing import check_writable, write_files
from ..errors import FrameError, warn
from ..errors.wording import counted
from ..framefile.reader import read_frame_file
from ..framefile.writer import FrameFile
from ..frames.frame import Frame
from ..frames.text import printable
from .actual_frames import Notes, with_notes
from .advice import about_the_clock, what_to_ignore
from .compare import compare
from .failure_message import Failure as Failure
from .failure_message import explain
from .ignoring import AnyPatterns, Ignored, checked_patterns, passes, without_ignored
from .masked_golden import masked_golden


def check_golden(
    frames: Iterable[Frame],
    path: Path,
    remedy: str,
    *,
    ignore: Iterable[str] = (),
    ignore_regions: Iterable[object] = (),
    ignore_text: AnyPatterns = (),
    report: Path | None = None,
    suggests_ignoring: bool = False,
) -> Failure | None:
    """Compare `frames` with a golden. `remedy` says how to write it: "pass update=True".

    `report` is written whether or not they differ. `suggests_ignoring` is for the callers whose
    own users can pass `ignore` and `ignore_regions`.
    """
    actual, notes = with_notes(frames)
    ignored = Ignored.checked(ignore, ignore_regions, ignore_text, actual.size)
    name = printable(str(path))
    failure: Failure | None
    if _is_missing(path):
        message = f"{name}: there is no such golden\nTo create it, {remedy}."
        failure = Failure(name, message, compare(FrameFile(actual.size, []), actual))
    elif passes(expected := read_frame_file(path), actual, ignored):
        failure = None
    else:
        failure = _failure(name, expected, actual, notes, ignored, remedy, suggests_ignoring)
    if report:
        from .html_report import case_of, write_report

        write_report([case_of(failure)] if failure else [], report)
    return failure


def difference(
    expected: FrameFile, actual: FrameFile, name: str, ignore_text: AnyPatterns = ()
) -> Failure | None:
    """How the frames of two files differ, by the rules of a golden test."""
    if passes(expected, actual, ignored := Ignored(text=checked_patterns(ignore_text))):
        return None
    comparison = compare(*without_ignored(expected, actual, ignored))
    return Failure(name, f"{name}: {explain(comparison)}", comparison)


def update_golden(
    frames: Iterable[Frame],
    path: Path,
    *,
    ignore: Iterable[str] = (),
    ignore_regions: Iterable[object] = (),
    ignore_text: AnyPatterns = (),
) -> Literal["created", "updated", "unchanged"]:
    """Write a golden, whole. One that would pass is left alone, so that git sees no change."""
    (actual, notes), is_new = with_notes(frames), _is_missing(path)
    ignored = Ignored.checked(ignore, ignore_regions, ignore_text, actual.size)
    with suppress(FrameError):
        stored = None if is_new else read_frame_file(path)
        is_right = stored and passes(stored, actual, ignored)
        if stored and is_right and masked_golden(stored, actual, notes.masks) is stored:
            return "unchanged"
    check_writable(path)
    write_files({path: actual.encode(for_ignoring=ignored.needs_terminal)})
    if notes.rows_never_shown:
        warn(
            f"{printable(str(path))} does not check {counted(notes.rows_never_shown, 'row')} of "
            "output that scrolled off the screen and is in no frame; give the terminal more rows"
        )
    return "created" if is_new else "updated"


def _failure(
    name: str,
    stored: FrameFile,
    actual: FrameFile,
    notes: Notes,
    ignored: Ignored,
    remedy: str,
    suggests_ignoring: bool,
) -> Failure:
    expected = masked_golden(stored, actual, notes.masks)
    unmasked = "holds text that a mask now hides"
    if passes(expected, actual, ignored):
        return Failure(name, f"{name}: the golden {unmasked}\nTo take that text out, {remedy}.")

    old, new = without_ignored(expected, actual, ignored)
    comparison = compare(old, new, with_timing="timing" not in ignored.aspects)
    hint = None
    if expected is not stored:
        hint = f"The golden also {unmasked}. It is shown here with the mask."
    elif suggests_ignoring:
        hint = what_to_ignore(comparison, ignored, lambda more: passes(stored, actual, more))
    advice = [about_the_clock(comparison, notes), hint, f"If the change is intended, {remedy}."]
    message = "\n".join([f"{name}: {explain(comparison)}", *filter(None, advice)])
    return Failure(name, message, comparison)


def _is_missing(path: Path) -> bool:
    try:
        path.stat()
    except (OSError, ValueError) as error:
        return isinstance(error, FileNotFoundError)  # reading reports any other cause
    return False
