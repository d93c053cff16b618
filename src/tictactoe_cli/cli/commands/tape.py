"""`ttt tape`: runs vhs's tapes, and writes their pictures."""

import sys
from pathlib import Path

import click

from ...errors import CaptureError, OptionError
from ...frames.text import printable
from ...script.words import Fault, in_order
from ...sinks.options import ExportOptions
from ...tapes.output_files import check_files
from ...tapes.plan import Plan, check_programs, plan_tape
from ...tapes.reader import read_tape
from ...wording import listed
from ..flags.export import EXPORT_SECTIONS, with_export_options
from ..flags.groups import sectioned
from ..flags.outputs import VERIFY, with_outputs
from ..flags.running import CLOCK, SHOW_KEYS
from ..messages import tell
from ..tape_jobs import TapeJobs

_EXAMPLES = """\b
Examples:
  ttt tape demo.tape
  ttt tape demo.tape -o demo.svg --theme light
  ttt tape --dry-run docs/*.tape
  ttt tape --virtual-time --verify --jobs 4 docs/*.tape
"""
_SECTIONS = {
    "Running": ["real_time", "no_check", "show_keys", "jobs", "dry_run"],
    **EXPORT_SECTIONS,
}


@click.command("tape", cls=sectioned(_SECTIONS), epilog=_EXAMPLES)
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(readable=False)
)
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@CLOCK
@click.option("--no-check", is_flag=True, help="Accept a command that the shell cannot find.")
@SHOW_KEYS
@click.option(
    "-j", "--jobs", type=click.IntRange(1, 256), default=1, metavar="N", help="Run N tapes at once."
)
@click.option("--dry-run", is_flag=True, help="Run nothing. Say what each tape needs and writes.")
@with_outputs
@VERIFY
@with_export_options
def command(
    files: tuple[str, ...],
    quiet: bool,
    real_time: bool | None,
    no_check: bool,
    show_keys: bool | None,
    jobs: int,
    dry_run: bool,
    outputs: dict[Path, str],
    verify: bool,
    export_options: ExportOptions,
) -> None:
    """Run vhs's tapes in a shell, and write their outputs and screenshots.

    A tape runs commands as you, so read a stranger's first. Flags overrule its settings, whose
    defaults are vhs's and not those below. Outputs that are named here take the place of its
    Outputs; its Screenshots are still written. A FILE of - is standard input.
    """
    if outputs and len(files) > 1:
        raise OptionError("every tape would write the same files; name one tape, or no outputs")
    files = tuple(dict.fromkeys(files))
    plans: list[Plan] = []
    writers: dict[str, Path] = {}
    for file in files:
        try:
            plan = plan_tape(read_tape(file), export_options, outputs, bool(show_keys))
        except CaptureError as error:
            tell(f"Error: {error}")
            continue
        if dry_run:  # only the tape's text counts, as for `vhs validate`
            plan.warnings += [Fault(at, f"it would not run: {cause}") for at, cause in plan.faults]
            plan.faults.clear()
        else:
            check_programs(plan)
            check_files(plan, writers)
        if _report(plan):
            plans.append(plan)
    failed = len(files) - len(plans)
    if dry_run:
        for plan in () if quiet else plans:
            click.echo(printable(_description(plan)))
    else:
        failed += TapeJobs(real_time is not False, not no_check, verify, quiet).run_all(plans, jobs)
    if failed:
        if len(files) > 1:
            tell(f"{failed} of {len(files)} tapes failed")
        sys.exit(1)


def _report(plan: Plan) -> bool:
    """Tell of a tape's warnings and faults, and say whether it is fit to run."""
    for warning in in_order(plan.warnings, once=True):
        tell(f"Warning: {warning}")
    for fault in (faults := in_order(plan.tape.faults + plan.faults)):
        tell(f"Error: {fault}")
    return not faults


def _description(plan: Plan) -> str:
    tape = plan.tape
    required = listed([*(tape.requires | tape.late_requires)])
    written = listed([*map(str, plan.outputs | plan.screenshots)])
    return (
        f"{tape.path}: runs in {tape.settings.shell}"
        f"{required and f', requires {required}'}, and would write {written or 'nothing'}"
    )
