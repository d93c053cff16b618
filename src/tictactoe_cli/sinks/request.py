"""What an export is asked to do, and every check that can be made before its first frame."""

import re
from collections.abc import Callable, Collection, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import InitVar, dataclass, field
from pathlib import Path

from ..base.storage.writing import STANDARD_OUTPUT, check_writable
from ..errors import OptionError
from ..errors.messages import option_name
from .options import ExportOptions
from .registry import BUILT_IN, AnyFormat, check_format, is_still, traits

_Around = Callable[[Path | None], AbstractContextManager[object]]


@dataclass(frozen=True, eq=False, repr=False)
class ExportRequest:
    """Making one refuses what is sure to fail, or would overwrite an input."""

    outputs: Mapping[Path, AnyFormat | None] = field(default_factory=dict)
    """The format of each file. None if the caller makes it, as a tape does its transcript."""
    options: ExportOptions = field(default_factory=ExportOptions)
    inputs: Collection[Path] = ()
    verify: bool = False
    report: Path | None = None
    other_formats: Collection[AnyFormat] = ()
    """Those without a path: for a stream, or for each game of a batch."""
    around_check: InitVar[_Around] = nullcontext
    """Gets the output that a check is about, if any. By it, a tape collects all of its faults."""

    def __post_init__(self, around_check: _Around) -> None:
        protected = [*self.inputs, *self.options.files]
        for path, format in self.outputs.items():
            with around_check(path):
                if format:
                    check_format(format)
                _check_is_one_file(path)
                if not self.verify:
                    check_writable(path, protected)
        for other in self.other_formats:
            check_format(other)
        if self.outputs or self.other_formats:
            with around_check(None):
                _check_formats(self.formats, self.options)
        if self.report:
            _check_report(self.report, self.verify)
            check_writable(self.report, [*self.outputs, *protected])

    @property
    def formats(self) -> list[AnyFormat]:
        return [*filter(None, self.outputs.values()), *self.other_formats]


def _check_is_one_file(path: Path) -> None:
    """To ffmpeg and ImageMagick, such a name means a file for each frame."""
    if number := re.search(r"%(?:0\d+|\d)?d(?![a-z])", path.name):
        raise OptionError(
            f"{path}: an output is one file, so {number[0]} gets no number. "
            f"For a still of one moment, use {option_name('at')}"
        )


def _check_report(report: Path, verify: bool) -> None:
    if not verify:
        cause = f"{option_name('report')} shows what {option_name('verify', True)} finds; add that"
        raise OptionError(cause, option="report")
    if report != STANDARD_OUTPUT and report.suffix.lower() not in (".html", ".htm"):
        cause = f"the report is a web page, so its name ends in .html; {report} does not"
        raise OptionError(cause, option="report")


def _check_formats(formats: Collection[AnyFormat], options: ExportOptions) -> None:
    """An option that the outputs cannot follow is a mistake, not something to pass over."""
    if options.at is not None and not any(is_still(format, options) for format in formats):
        cause = f"{option_name('at')} picks the frame of a still, so it needs a png, svg or txt"
        raise OptionError(f"{cause} output", option="at")
    if options.dark_theme and not any(traits(format).dark_mode for format in formats):
        cause = "only an SVG or HTML can follow its reader's dark mode; add an svg or html output"
        raise OptionError(cause, option="dark_theme")
    for format in formats:
        if options.transparent and not (traits(format).transparent or callable(format)):
            able = ", ".join(name for name, row in BUILT_IN.items() if row.transparent)
            cause = f"{format} cannot be transparent; choose from {able}"
            raise OptionError(cause, option="transparent")
