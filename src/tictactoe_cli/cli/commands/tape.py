"""`ttt tape`: runs vhs's tapes, and writes their pictures."""

import sys
from pathlib import Path
from textwrap import fill

import click

from ...base.flags import Flag, by_name
from ...errors import CaptureError, OptionError, collect_warnings
from ...errors.wording import listed
from ...frames.text import printable
from ...programs.script.words import Fault, ScriptError
from ...programs.tapes.checks import check_plans, find_clashes
from ...programs.tapes.options import FILE_FLAGS, TERMINAL_FLAGS, Looks, TapeOptions, looks_of
from ...programs.tapes.parser import SETTING_NAMES
from ...programs.tapes.plan import Plan, raise_faults
from ...programs.tapes.reader import read_tapes
from ...programs.tapes.selection import each_once, no_tape_in, plan_tapes
from ...programs.tapes.tape import Tape
from ...sinks.flags import LOOK
from ...sinks.request import ExportRequest
from ..flags.export import EXPORT_SECTIONS, TIMING
from ..flags.groups import option_group, sectioned
from ..flags.outputs import REPORT, VERIFY, with_outputs
from ..messages import tell
from ..tape_jobs import TapeJobs

_EPILOG = f"""\b
Verbs (docs/tapes.md explains them all):
  Type "text"  Enter  Tab  Space  Backspace  Escape  Up  Down  Left  Right
  Home  End  PageUp  PageDown  Insert  Delete  F1..F12  Ctrl+C  Shift+Tab
  Sleep 1s  Wait  Wait /regex/  Wait+Screen /regex/  Wait+Still  Hide  Show
  Output FILE  Screenshot FILE  Require PROGRAM  Source FILE  Env NAME "value"
  Copy "text"  Paste  ScrollUp  ScrollDown  Click "text"  Resize 100x30
  Marker "name"  Caption "text"  Mask /regex/ "text"  Ignore /regex/

\b
Settings, as in `Set FontSize 16` or `Output big.gif FontSize 32`:
{fill(", ".join(SETTING_NAMES), 78, initial_indent="  ", subsequent_indent="  ")}

\b
Examples:
  ttt tape demo.tape
  ttt tape demo.tape -o demo.svg --theme light
  ttt tape demo.tape --live --to-line 12
  ttt tape --golden docs/*.tape
  ttt tape --golden --verify --jobs 4 README.md docs/*.md
"""
_RUNNING = by_name(
    Flag(
        "--golden",
        "Also write NAME.frames: all that the tape shows, as text to commit. Files that are up to "
        "date are left alone. With --verify, fail if any is not.",
    ),
    Flag("--force", "With --golden, write all files again."),
    Flag("--strict", "Make it an error if a command fails."),
    Flag("--no-check", "Accept a command that is not found.", name="check", flag_value=False),
    Flag("--live", "Show the tape in this terminal as it runs."),
    Flag("--to-line N", "Stop after line N, and write only the outputs named here.", type=int),
    *TERMINAL_FLAGS.values(),
    *FILE_FLAGS.values(),
)


@click.command(
    "tape",
    cls=sectioned({"Running": [*_RUNNING, "jobs", "dry_run"], **EXPORT_SECTIONS}),
    epilog=_EPILOG,
)
@click.argument("files", metavar="FILE...", nargs=-1, type=click.Path(readable=False))
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@option_group("running", TapeOptions, _RUNNING)
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Run N tapes at once."
)
@click.option("--dry-run", is_flag=True, help="Run nothing. Say what each tape needs and writes.")
@with_outputs
@VERIFY
@REPORT
@option_group("looks", looks_of, TIMING | LOOK)
def command(
    files: tuple[str, ...],
    quiet: bool,
    running: TapeOptions,
    jobs: int,
    dry_run: bool,
    outputs: dict[Path, str],
    verify: bool,
    report: Path | None,
    looks: Looks,
) -> None:
    """Run tapes, and write their pictures. A tape is a script in the language of vhs.

    A tape runs commands as you, so read a stranger's tape first. Flags overrule its settings.
    Outputs that you name here take the place of its Outputs; its Screenshots are still written.
    A FILE may be a Markdown page, with tapes in comments that open with `<!-- tape`. Without a
    FILE, standard input is read.
    """
    if not files and sys.stdin.isatty():
        raise OptionError("name a tape, as in: ttt tape demo.tape. `ttt record` writes one")
    if running.live and jobs > 1:
        raise OptionError("--live shows one tape at a time, so leave out --jobs")
    tapes, unread = _read_all(each_once(files or ["-"]), running.to_line)
    plans = plan_tapes(tapes, running, looks, outputs)
    named = [path for plan in plans for path in (*plan.inputs, *plan.files)]
    request = ExportRequest(inputs=named, verify=verify, report=report)  # one report for all
    has_clash, count = find_clashes(plans), len(plans) + unread
    if dry_run:  # it may be meant for another machine
        for found in (plan.found for plan in plans):
            found.warnings += [Fault(at, f"it would not run: {why}") for at, why in found.missing]
            found.missing.clear()
    else:
        check_plans(plans, verify=verify, other_inputs=map(Path, files))
    plans = list(filter(_report, plans))
    failed = count - len(plans)
    if has_clash:
        tell("No tape was run.")
        sys.exit(1)
    if dry_run:
        for plan in () if quiet else plans:
            click.echo(printable(_description(plan)))
    else:
        failed += TapeJobs(quiet).run_all(plans, jobs, request.report)
    if failed:
        if count > 1:
            tell(f"{failed} of {count} tapes failed")
        sys.exit(1)


for _option in command.params:  # a tape's defaults are its settings, and not those of `render`
    if isinstance(_option, click.Option) and _option.name in LOOK.keys() - {"loop", "cast_version"}:
        _option.help = (_option.help or "").partition(" [default:")[0]


def _read_all(files: list[str], to_line: int | None) -> tuple[list[Tape], int]:
    """Their tapes, and the number of files that cannot be read."""
    tapes, unread = list[Tape](), 0
    for file in files:
        try:
            tapes += read_tapes(file, to_line=to_line)
        except CaptureError as error:
            tell(f"Error: {error}")
            unread += 1
    if not (tapes or unread):
        raise no_tape_in(files)
    return tapes, unread


def _report(plan: Plan) -> bool:
    """Tell of a tape's warnings and faults, and say whether it is fit to run."""
    faults: tuple[Fault, ...] = ()
    with collect_warnings() as warnings:
        try:
            raise_faults(plan)
        except ScriptError as error:
            faults = error.faults
    for message in [*(f"Warning: {each}" for each in warnings), *(f"Error: {f}" for f in faults)]:
        tell(message)
    return not faults


def _description(plan: Plan) -> str:
    tape = plan.tape
    required = listed([*(tape.requires | tape.late_requires)])
    written = listed([*map(str, plan.files)])
    return (
        f"{tape.name}: runs in {tape.settings.shell}"
        f"{required and f', requires {required}'}, and would write {written or 'nothing'}"
    )
