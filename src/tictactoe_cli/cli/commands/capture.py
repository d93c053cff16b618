"""`ttt capture`: a running program to the files that are named."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import click

from ...errors import CaptureError, OptionError, cause_of
from ...frames.footage import Footage
from ...frames.frame import Frame
from ...sinks.export import check_outputs
from ...sinks.options import ExportOptions
from ...storage.decoding import decode
from ...tapes.capture import Capture, checked_launch
from ...tapes.keys import read_keys
from ...tapes.steps import Step
from ..looks import LOOK, with_export_options
from ..options import option_group, parse_size
from ..outputs import OUTPUTS, with_outputs
from ..sections import sectioned
from ..sources import CAST
from ..timing import TIMING
from ..writing import write_footage

_LARGEST_KEYS_FILE = 1024 * 1024
_EXAMPLES = """\b
Examples:
  ttt capture --gif demo.gif -- python -m rich.status
  ttt capture --keys 'Sleep 1 Type "Ada" Enter Wait /Hello/' --svg demo.svg -- mytool greet
  ttt capture --seconds 5 --size 100x30 -o top.gif -- top
"""


def _parse_variables(
    ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]
) -> dict[str, str]:
    for setting in settings:
        if "=" not in setting:
            raise click.BadParameter(f"{setting!r} is not NAME=VALUE")
    return dict(setting.split("=", 1) for setting in settings)


_LAUNCH = {
    "size": click.option(
        "--size", metavar="COLSxROWS", callback=parse_size, help="[default: 80x24]"
    ),
    "seed": click.option("--seed", type=int, metavar="N", help="For `random`. [default: 0]"),
    "cwd": click.option("--cwd", type=click.Path(), metavar="DIR", help="Run the program in DIR."),
    "env": click.option(
        "--env",
        metavar="NAME=VALUE",
        multiple=True,
        callback=_parse_variables,
        help="Set a variable for the program. May be repeated.",
    ),
}
_SECTIONS = {
    "Outputs": OUTPUTS,
    "The program": ["keys", "keys_file", "seconds", "real_time", "no_check", *_LAUNCH],
    "The timing": TIMING,
    "The look": [*LOOK, "cursor"],
}


@click.command(
    "capture",
    cls=sectioned(_SECTIONS),
    epilog=_EXAMPLES,
    # What follows the program's name is the program's, even without `--`.
    context_settings={"allow_interspersed_args": False},
)
@click.argument("words", metavar="-- COMMAND...", nargs=-1)
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@click.option("--keys", metavar="TEXT", help="What to press: 'Type \"hi\" Enter Wait /Done/'.")
@click.option("--keys-file", type=click.Path(readable=False), help="The keys, from a file.")
@click.option("--seconds", type=float, metavar="N", help="Stop the program after N seconds.")
@click.option(
    "--real-time/--virtual-time",
    default=True,
    help="The virtual clock fakes the date, sleeps and `random`, so it can harm real data.",
)
@click.option("--no-check", is_flag=True, help="Accept a failing exit status.")
@option_group("launching", dict, _LAUNCH)
@with_outputs
@with_export_options
@CAST["cursor"]
def command(
    words: tuple[str, ...],
    quiet: bool,
    keys: str | None,
    keys_file: str | None,
    seconds: float | None,
    real_time: bool,
    no_check: bool,
    launching: dict[str, Any],
    outputs: dict[Path, str],
    exporting: ExportOptions,
    cursor: bool | None,
) -> None:
    """Run a program, and turn what it shows into a picture.

    A Python program runs on a virtual clock: it does not wait, and gives the same frames every
    time. Any other runs on the real clock. COMMAND is not given to a shell.
    """
    if not (words and words[0]):
        raise OptionError("name the program after --, as in: --gif demo.gif -- python app.py")
    if not outputs:
        raise OptionError(
            "name an output before the program: --gif, --svg, --cast, --png, --frames or -o PATH"
        )
    if keys is not None and keys_file is not None:
        raise OptionError("give either --keys or --keys-file")
    steps = read_keys(keys or "", "--keys") if keys_file is None else _read_keys_file(keys_file)
    check_outputs(outputs, exporting, map(Path, filter(None, [keys_file])))
    capture = Capture(
        checked_launch(words, **launching),
        steps,
        seconds=seconds,
        real_time=real_time,
        check=not no_check,
        theme=exporting.theme,
        cursor=cursor is None,
    )
    facts: list[str] = []

    def frames() -> Iterator[Frame]:
        for frame in capture:
            facts[:] = [f"{capture.clock} clock"]
            yield frame

    with closing(capture):
        write_footage(Footage.like(capture, frames()), outputs, exporting, quiet, facts)


def _read_keys_file(path: str) -> list[Step]:
    try:
        with click.open_file(path, "rb") as file:
            data = file.read(_LARGEST_KEYS_FILE + 1)
        if len(data) > _LARGEST_KEYS_FILE:
            raise CaptureError(f"{path}: a file of keys may take 1 MB")
        return read_keys(decode(data), path)
    except OSError as error:
        raise CaptureError(f"cannot read the keys: {cause_of(error)}") from None
    except UnicodeError as error:
        raise CaptureError(f"{path}: {error}") from None
