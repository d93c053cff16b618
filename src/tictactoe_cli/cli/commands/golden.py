"""`ttt golden`: golden tests for people without pytest."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import click

from ...animations.options import ShowOptions
from ...animations.show import show_game
from ...errors import ExportError, FrameError, RecordError
from ...framefile.reader import read_frame_file
from ...framefile.writer import FrameFile
from ...frames.text import printable
from ...records.options import ReadOptions
from ...records.reading import read_game
from ...storage.writing import STANDARD_OUTPUT
from ...testing.golden_file import Failure, check_golden, difference, update_golden
from ...testing.html_report import case_of, check_report_path, write_report
from ...wording import counted
from ..messages import tell
from ..notices import tell_warnings
from ..options import option_group
from ..printing import print_lines
from ..reading import GAME, NOTATION
from ..staging import with_show_options

_EXAMPLES = """\b
Examples:
  ttt golden update games/ --size 80x24
  ttt golden check games/ --size 80x24 --report report.html
  ttt golden diff before.frames after.frames
"""
_PATH = click.Path(path_type=Path, readable=False)

_with_record_options = option_group(
    "reading",
    ReadOptions,
    {**GAME, **{name: option for name, option in NOTATION.items() if name != "per_line"}},
)
_with_report = click.option(
    "--report", type=_PATH, metavar="PATH", help="Write an HTML page that plays the differences."
)


@click.group("golden", epilog=_EXAMPLES)
def command() -> None:
    """Guard shows with golden frames: each record NAME.txt in a folder has its NAME.frames."""


@command.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@_with_record_options
@with_show_options
def update(folder: Path, reading: ReadOptions, staging: ShowOptions) -> None:
    """Write the golden of each record in DIR."""
    tally: Counter[str] = Counter()
    for source, golden in _records(folder).items():
        try:
            outcome = update_golden(_show(source, reading, staging), golden)
        except (RecordError, FrameError, ExportError) as error:
            tell(f"Error: {error}")
            tally["failed"] += 1
        else:
            tally[outcome] += 1
            if outcome != "unchanged":
                print_lines([f"{outcome} {printable(str(golden))}"])
    counts = ", ".join(f"{count:,} {outcome}" for outcome, count in sorted(tally.items()))
    tell(f"{counted(tally.total(), 'golden')}: {counts}")
    if tally["failed"]:
        raise click.exceptions.Exit(1)


@command.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@_with_record_options
@with_show_options
@_with_report
def check(folder: Path, reading: ReadOptions, staging: ShowOptions, report: Path | None) -> None:
    """Compare the show of each record in DIR with its golden.

    Give the options that the goldens were written with. Exits 1 on a difference, on a missing or
    damaged golden, and on a folder with no records.
    """
    goldens = _records(folder)
    verdict = _Verdict(report, inputs=[*goldens, *goldens.values()])
    remedy = f"run `ttt golden update {printable(str(folder))}` with the same options"
    for source, golden in goldens.items():
        try:
            verdict.add(check_golden(_show(source, reading, staging), golden, remedy))
        except (RecordError, FrameError) as error:
            verdict.add(Failure(printable(str(golden)), f"Error: {error}"), is_error=True)
    failed = f"{verdict.failures:,} failed" if verdict.failures else "all equal"
    verdict.close(f"{counted(len(goldens), 'golden')}: {failed}")


@command.command()
@click.argument("expected", metavar="A.frames", type=_PATH)
@click.argument("actual", metavar="B.frames", type=_PATH)
@_with_report
def diff(expected: Path, actual: Path, report: Path | None) -> None:
    """Compare two files, A as the expected one. Exits 1 if they differ."""
    verdict = _Verdict(report, inputs=[expected, actual])
    name = printable(f"{expected} against {actual}")
    verdict.add(difference(read_frame_file(expected), read_frame_file(actual), name))
    verdict.close("" if verdict.failures else "The frames are equal.")


class _Verdict:
    """Prints failures as they come, and ends the command with the report and the exit code."""

    def __init__(self, report: Path | None, inputs: Sequence[Path]) -> None:
        if report:
            check_report_path(report, inputs)
        self._report = report
        self._cases: list[str] = []
        self.failures = 0

    def add(self, failure: Failure | None, is_error: bool = False) -> None:
        if not failure:
            return
        self.failures += 1
        if is_error or self._report == STANDARD_OUTPUT:
            tell(f"{failure.message}\n")
        else:
            print_lines([failure.message, ""])
        if self._report:
            self._cases.append(case_of(failure))

    def close(self, summary: str) -> None:
        if summary:
            tell(summary)
        if self._report:
            write_report(self._cases, self._report)
            tell(f"Report: {self._report}")
        if self.failures:
            raise click.exceptions.Exit(1)


def _records(folder: Path) -> dict[Path, Path]:
    """Each record in `folder` with the path of its golden. Warns of goldens that have none."""
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        records = [path for path in paths if path.suffix.lower() == ".txt" and not path.is_dir()]
    except OSError as error:
        raise RecordError(f"cannot read the folder {folder}: {error.strerror}") from None
    if not records:
        raise RecordError(f"{folder} holds no records; put each game in a file NAME.txt there")
    goldens = {path: path.with_suffix(".frames") for path in records}
    for unused in sorted(
        {path for path in paths if path.suffix == ".frames"} - {*goldens.values()}
    ):
        tell(f"Warning: {unused} has no record {unused.stem}.txt, so nothing checks it")
    return goldens


def _show(source: Path, reading: ReadOptions, staging: ShowOptions) -> FrameFile:
    game = read_game(source, reading)
    tell_warnings(game)
    return FrameFile.of(show_game(game, staging))
