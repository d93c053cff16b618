"""`ttt golden`: golden tests for people without pytest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from ...animations.options import ShowOptions
from ...animations.show import show_game
from ...base.storage.writing import STANDARD_OUTPUT
from ...batch.golden_folder import golden_paths
from ...errors import ExportError, FrameError, RecordError
from ...errors.wording import counted
from ...framefile.reader import read_frame_file
from ...frames.frame import Frame
from ...frames.text import printable
from ...records.options import ReadOptions
from ...records.reading import read_game
from ...sinks.request import ExportRequest
from ...testing.failure_message import Failure
from ...testing.golden_file import check_golden, difference, update_golden
from ...testing.html_report import case_of, write_report
from ..flags.games import GAME, NOTATION, SHOW
from ..flags.groups import option_group, without
from ..messages import tell
from ..record_messages import tell_warnings
from ..streams import print_lines

_EXAMPLES = """\b
Examples:
  ttt golden update games/ --size 80x24
  ttt golden check games/ --size 80x24 --report report.html
  ttt golden diff before.frames after.frames
"""
_PATH = click.Path(path_type=Path, readable=False)

_RECORD = without({**GAME, **NOTATION}, "per_line")
_with_record_options = option_group("read_options", ReadOptions, _RECORD)
_with_report = click.option(
    "--report",
    type=_PATH,
    metavar="FILE.html",
    help="Write an HTML page that shows the differences.",
)


@click.group("golden", epilog=_EXAMPLES)
def command() -> None:
    """Test that games still render as they did.

    A golden is a file of frames that are known to be right. Each game NAME.txt in a folder has
    its golden in NAME.frames.
    """


@command.command()
@click.argument("folder", metavar="DIR", type=_PATH)
@_with_record_options
@option_group("show_options", ShowOptions, SHOW)
def update(folder: Path, read_options: ReadOptions, show_options: ShowOptions) -> None:
    """Write a golden NAME.frames for each game NAME.txt in DIR."""
    tally: Counter[str] = Counter()
    for record, golden in golden_paths(folder).items():
        try:
            outcome = update_golden(_show(record, read_options, show_options), golden)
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
@_with_report
@_with_record_options
@option_group("show_options", ShowOptions, SHOW)
def check(
    folder: Path, read_options: ReadOptions, show_options: ShowOptions, report: Path | None
) -> None:
    """Render each game in DIR, and compare it with its golden.

    Give the same options that you gave to `update`. The exit status is 1 if a game differs or
    cannot be read, if a golden is missing or damaged, or if DIR has no games.
    """
    goldens = golden_paths(folder)
    remedy = f"run `ttt golden update {printable(str(folder))}` with the same options"

    def check_one(record: Path, golden: Path) -> Failure | None:
        try:
            return check_golden(_show(record, read_options, show_options), golden, remedy)
        except (RecordError, FrameError) as error:
            return Failure(printable(str(golden)), f"Error: {error}")

    results = map(check_one, goldens, goldens.values())
    _print_results(results, len(goldens), report, inputs=[*goldens, *goldens.values()])


@command.command()
@click.argument("expected", metavar="A.frames", type=_PATH)
@click.argument("actual", metavar="B.frames", type=_PATH)
@_with_report
def diff(expected: Path, actual: Path, report: Path | None) -> None:
    """Compare two .frames files.

    A is the expected one, and B the actual one. The exit status is 1 if they differ.
    """
    name = printable(f"{expected} against {actual}")
    result = difference(read_frame_file(expected), read_frame_file(actual), name)
    _print_results([result], 1, report, inputs=[expected, actual])


def _print_results(
    results: Iterable[Failure | None], total: int, report: Path | None, inputs: Sequence[Path]
) -> None:
    """Print each failure as it comes, then a summary. Write the report, and exit 1 on a failure."""
    report = ExportRequest(inputs=inputs, verify=True, report=report).report
    cases = []
    for failure in filter(None, results):
        cases.append(case_of(failure) if report else "")
        if failure.comparison and report != STANDARD_OUTPUT:
            print_lines([failure.message, ""])
        else:
            tell(f"{failure.message}\n")
    tell(f"{counted(total, 'golden')}: " + (f"{len(cases):,} failed" if cases else "all equal"))
    if report:
        write_report(cases, report)
        tell(f"Report: {report}")
    if cases:
        raise click.exceptions.Exit(1)


def _show(record: Path, read_options: ReadOptions, show_options: ShowOptions) -> Iterator[Frame]:
    game = read_game(record, read_options)
    tell_warnings(game)
    return show_game(game, show_options)
