"""`ttt capture`: a running program to the files that are named."""

from contextlib import closing
from pathlib import Path

import click

from ...driver.launch import checked_launch
from ...errors import OptionError
from ...frames.frame import Size
from ...sinks.export import check_outputs
from ...sinks.options import ExportOptions
from ...tapes.capture import Capture
from ...tapes.keys import read_keys, read_script
from ..flags.export import EXPORT_SECTIONS, with_export_options
from ..flags.groups import parse_size, sectioned
from ..flags.outputs import OUTPUTS, VERIFY, with_outputs
from ..flags.running import CLOCK, SHOW_KEYS
from ..inputs import CAST, check_scrollback
from ..writing import write_footage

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


_SECTIONS = {
    "Outputs": OUTPUTS,
    "The program": [
        "keys",
        "keys_file",
        "seconds",
        "real_time",
        "no_check",
        "size",
        "seed",
        "cwd",
        "env",
    ],
    "The screen": ["prompt", "scrollback", "show_keys", "idle", "cursor"],
    **EXPORT_SECTIONS,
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
@CLOCK
@click.option("--no-check", is_flag=True, help="Accept a failing exit status.")
@click.option(
    "--size", metavar="COLSxROWS", default="80x24", callback=parse_size, help="[default: 80x24]"
)
@click.option("--seed", type=int, metavar="N", help="Seed `random` in a Python program.")
@click.option("--cwd", type=click.Path(), metavar="DIR", help="Run the program in DIR.")
@click.option(
    "--env",
    metavar="NAME=VALUE",
    multiple=True,
    callback=_parse_variables,
    help="Set a variable for the program. May be repeated.",
)
@with_outputs
@VERIFY
@with_export_options
@click.option("--prompt", is_flag=True, help="Put `$ COMMAND` above the screen.")
@CAST["scrollback"]
@SHOW_KEYS
@click.option("--idle", type=float, metavar="SECONDS", help="Cut longer pauses to this.")
@CAST["cursor"]
def command(
    words: tuple[str, ...],
    quiet: bool,
    keys: str | None,
    keys_file: str | None,
    seconds: float | None,
    real_time: bool,
    no_check: bool,
    size: Size,
    seed: int | None,
    cwd: str | None,
    env: dict[str, str],
    outputs: dict[Path, str],
    verify: bool,
    export_options: ExportOptions,
    prompt: bool,
    scrollback: bool | None,
    show_keys: bool,
    idle: float | None,
    cursor: bool | None,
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
    steps = (
        read_keys(read_script(keys_file), keys_file)
        if keys_file
        else read_keys(keys or "", "--keys")
    )
    check_outputs(outputs, export_options, map(Path, filter(None, [keys_file])))
    capture = Capture(
        checked_launch(words, size, real_time, seed, cwd, env),
        steps,
        seconds=seconds,
        check=not no_check,
        theme=export_options.theme,
        cursor=cursor is None,
        idle=idle,
        prompt=prompt,
        scrollback=bool(scrollback),
        show_keys=show_keys,
        masks=export_options.timing.mask,
    )
    with closing(capture):
        write_footage(capture, outputs, export_options, quiet, capture.summary, verify)
