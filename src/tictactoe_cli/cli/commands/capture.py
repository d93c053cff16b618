"""`ttt capture`: a running program to the files that are named."""

from contextlib import closing
from pathlib import Path

import click

from ...base.flags import Flag, by_name, read_size
from ...errors import OptionError
from ...programs.capture import Capture, CaptureOptions
from ...programs.flags import CLOCK, DATE, SHOW_KEYS
from ...programs.script.keys import read_keys, read_script
from ...sinks.options import ExportOptions
from ...sinks.request import ExportRequest
from ..flags.export import EXPORT_SECTIONS, with_export_options
from ..flags.groups import option_group, sectioned
from ..flags.outputs import REPORT, VERIFY, with_outputs
from ..inputs import CAST, check_scrollback
from ..writing import write_outputs

_EXAMPLES = """\b
Examples:
  ttt capture --gif demo.gif -- python -m rich.status
  ttt capture --keys 'Sleep 1 Type "Ada" Enter Wait /Hello/' --svg demo.svg -- mytool greet
  ttt capture --prompt --scrollback --crop --svg help.svg -- pip install --help
  ttt capture --seconds 5 --size 100x30 -o top.gif -- top
"""


def _parse_variables(
    ctx: click.Context, param: click.Parameter, settings: tuple[str, ...]
) -> dict[str, str]:
    for setting in settings:
        if "=" not in setting:
            raise click.BadParameter(f"{setting!r} is not NAME=VALUE")
    return dict(setting.split("=", 1) for setting in settings)


_PROGRAM = by_name(
    Flag("--seconds N", "Stop the program after N seconds.", type=float),
    CLOCK,
    DATE,
    Flag(
        "--no-check",
        "Accept a failing exit status, or a blank screen.",
        name="check",
        flag_value=False,
    ),
    Flag("--size COLSxROWS", "The terminal's size. [default: 80x24]", read=read_size),
    Flag("--seed N", "Seed `random` in a Python program.", type=int),
    Flag("--cwd DIR", "Run the program in DIR.", type=click.Path()),
    Flag(
        "--env NAME=VALUE",
        "Set a variable for the program. May be repeated.",
        multiple=True,
        callback=_parse_variables,
    ),
)
_SCREEN = CAST | by_name(
    Flag("--idle SECONDS", "Cut longer pauses to this.", type=float),
    Flag("--prompt", "Put `$ COMMAND` above the screen."),
    SHOW_KEYS,
)
_SECTIONS = {"The program": ["keys", "keys_file", *_PROGRAM], "The screen": _SCREEN}


@click.command(
    "capture",
    cls=sectioned({**_SECTIONS, **EXPORT_SECTIONS}),
    epilog=_EXAMPLES,
    # What follows the program's name is the program's, even without `--`.
    context_settings={"allow_interspersed_args": False},
)
@click.argument("words", metavar="-- COMMAND...", nargs=-1)
@click.option("-q", "--quiet", is_flag=True, help="Print only warnings and errors.")
@click.option("--keys", metavar="TEXT", help="What to press: 'Type \"hi\" Enter Wait /Done/'.")
@click.option("--keys-file", type=click.Path(readable=False), help="The keys, from a file.")
@option_group("options", CaptureOptions, _PROGRAM | _SCREEN)
@with_outputs
@VERIFY
@REPORT
@with_export_options
def command(
    words: tuple[str, ...],
    quiet: bool,
    keys: str | None,
    keys_file: str | None,
    options: CaptureOptions,
    outputs: dict[Path, str],
    verify: bool,
    report: Path | None,
    export_options: ExportOptions,
) -> None:
    """Run a program, and turn what it shows into a picture.

    The program runs as it would in any terminal. If it still waits for keys at the end, it is
    stopped as by Ctrl+C. COMMAND is not given to a shell.
    """
    if not (words and words[0]):
        raise OptionError("name the program after --, as in: --gif demo.gif -- python app.py")
    if not outputs:
        raise OptionError(
            "name an output before the program: --gif, --svg, --cast, --png, --frames or -o PATH"
        )
    if keys is not None and keys_file is not None:
        raise OptionError("give either --keys or --keys-file")
    check_scrollback()
    steps = read_keys(read_script(keys_file) if keys_file else keys or "", keys_file or "--keys")
    capture = Capture(words, steps, options, export_options.theme)
    with closing(capture):
        inputs = [*capture.inputs, *map(Path, filter(None, [keys_file]))]
        request = ExportRequest(outputs, export_options, inputs, verify, report)
        write_outputs(capture, request, quiet, capture.summary)
