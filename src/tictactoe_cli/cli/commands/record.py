"""`ttt record`: what a person does in a terminal, as a tape and as pictures."""

import os
import shlex
import shutil
import signal
from itertools import count
from pathlib import Path

import click

from ...base.storage.writing import check_writable, write_files
from ...errors import CaptureError, ExportError, OptionError
from ...errors.wording import counted, listed
from ...programs.recorder.passwords import variable_for
from ...programs.recorder.tape_text import TapeText, tape_of
from ...programs.tapes.shells import SHELLS
from ...sinks.options import ExportOptions
from ...sinks.request import ExportRequest
from ..flags.export import EXPORT_SECTIONS, with_export_options
from ..flags.groups import given_flags, sectioned
from ..flags.outputs import with_outputs
from ..messages import tell
from ..writing import write_outputs

_EXAMPLES = """\b
Examples:
  ttt record demo.tape
  ttt record demo.tape --shell fish --gif session.gif
  ttt record --cast vim.cast -- vim notes.txt
"""


class _Command(sectioned(EXPORT_SECTIONS)):  # type: ignore[misc]
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Only `--` tells a tape from a program, and click would drop it."""
        end = args.index("--") if "--" in args else len(args)
        rest: list[str] = super().parse_args(ctx, args[:end])
        ctx.params["words"] = args[end + 1 :]
        return rest

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [*super().collect_usage_pieces(ctx), "[-- COMMAND...]"]


@click.command("record", cls=_Command, epilog=_EXAMPLES)
@click.argument("tape", required=False, type=click.Path(readable=False, path_type=Path))
@click.option("--shell", type=click.Choice(list(SHELLS)), default="bash", help="[default: bash]")
@click.option("--force", is_flag=True, help="Replace TAPE if it exists.")
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@with_outputs
@with_export_options
def command(
    tape: Path | None,
    words: list[str],
    shell: str,
    force: bool,
    quiet: bool,
    outputs: dict[Path, str],
    export_options: ExportOptions,
) -> None:
    """Open a shell, and write what you do in it as a tape.

    A tape is a script of keys that `ttt tape` plays to make pictures. Type exit to finish. With
    an output such as --gif, the session itself is written too. With `-- COMMAND`, one program is
    recorded in place of a shell. What you type at a password prompt is never written.
    """
    _check_tape(tape, force, outputs)
    request = ExportRequest(outputs, export_options)
    if export_options.given and not outputs:
        flag = given_flags().get(min(export_options.given), "a look")
        raise OptionError(
            f"{flag} is for pictures of the session, and does not change the tape; "
            "add an output such as --gif, or give it to `ttt tape` later"
        )
    if not (os.isatty(0) and os.isatty(1)):
        raise OptionError("recording needs a terminal; in a script, use `ttt capture --keys`")
    if not hasattr(os, "openpty"):
        raise CaptureError("recording needs a pseudo-terminal, and there is none here; use WSL")
    if not shutil.which(program := words[0] if words else shell):
        raise CaptureError(f"cannot run {program}: there is no such program")
    from ...programs.recorder.relay import Relay  # which imports what only Unix has

    signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the files are finished without a terminal too
    relay = Relay(shell, words, keeps_output=bool(outputs))
    with relay.recorded():
        session = relay.session
        if session.is_empty:
            raise CaptureError("you typed no command, so nothing was written")
        if tape:
            made = tape_of(session, _picture_of(tape), shell, shlex.join(words))
            tape = _write_tape(tape, made.text, force)
            if not quiet:
                tell(_summary(tape, made, len(session.passwords.texts)))
    if relay.log:
        write_outputs(relay.log.animation(session), request, quiet)


def _check_tape(tape: Path | None, force: bool, outputs: dict[Path, str]) -> None:
    if not tape:
        if not outputs:
            raise OptionError("name a tape or an output, as in: ttt record demo.tape")
        return
    if tape.suffix != ".tape":
        raise OptionError(
            f"a tape's name ends in .tape, and {tape} does not; "
            "name a picture with -o, and a program after --"
        )
    check_writable(tape)
    if os.path.realpath(tape) in map(os.path.realpath, outputs):
        raise OptionError(f"{tape} is the tape; give the output another name")
    if tape.exists() and not force:
        raise OptionError(f"{tape} exists; choose another name, or replace it with --force")


def _picture_of(tape: Path) -> str:
    """The tape's `Output`. It names no folder that only this machine has."""
    picture = tape.with_suffix(".gif")
    return picture.name if picture.is_absolute() else picture.as_posix()


def _write_tape(path: Path, text: str, force: bool) -> Path:
    """A session cannot be had again, so its tape is not given up for what happened meanwhile."""
    if path.exists() and not force:
        names = (path.with_stem(f"{path.stem}-{number}") for number in count(2))
        taken, path = path, next(name for name in names if not name.exists())
        tell(f"Warning: {taken} was made while you recorded, so your tape is {path}")
    try:
        write_files({path: text.encode()})
    except ExportError:
        tell(text)
        raise
    return path


def _summary(path: Path, tape: TapeText, passwords: int) -> str:
    names = [variable_for(number) for number in range(passwords)]
    flags = ["--no-check"] * tape.has_missing_command
    play = " ".join(
        [*(f"{name}=..." for name in names), "ttt tape", *flags, shlex.quote(str(path))]
    )
    lines = [f"{path}: {counted(len(tape.text.splitlines()), 'line')}. Play it with: {play}"]
    if names:
        variables = listed([f"${name}" for name in names])
        lines.append(f"It holds no password. It types {variables} from the environment instead.")
    if flags:
        lines.append("It has a command that was not found, which is an error without --no-check.")
    return "\n".join(lines)
