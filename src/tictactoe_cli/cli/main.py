"""The `ttt` command: finds the subcommand, and turns errors into messages and exit codes."""

import sys
import warnings
from importlib import import_module
from typing import Any

import click

from .. import __version__
from ..base.signals import exiting_on_signals
from ..errors import OptionError, TttError, cause_of
from ..errors.messages import in_command
from ..errors.wording import listed, nearest
from .messages import tell
from .streams import safe_streams

# Each is the `command` of the module of its name, imported only when it runs.
COMMANDS = {
    "render": "Turn a game or a terminal recording into GIF, SVG and more.",
    "capture": "Run a program, and turn what it shows into a picture.",
    "tape": "Run vhs tapes (scripts of keys), and write their pictures.",
    "record": "Open a shell, and write what you do in it as a tape.",
    "play": "Play a game in the terminal.",
    "replay": "Watch a recorded game, a cast or a .frames file.",
    "check": "Read game logs, and report their results and errors.",
    "simulate": "Let computer players play, and write the games as a log.",
    "golden": "Test that games still render as they did.",
    "formats": "List the output formats, themes and endings.",
}
_EXAMPLES = """\b
Examples:
  ttt play
  ttt render moves.txt --gif demo.gif
  ttt render session.cast --svg session.svg
  ttt tape demo.tape
  ttt capture --gif status.gif -- python -m rich.status
"""


def _refuse_repeats(command: click.Command, arguments: list[str], parent: click.Context) -> None:
    """Refuse a flag that holds one value and is given twice. click would drop the first value."""
    context = click.Context(command, parent, resilient_parsing=True, **command.context_settings)
    _, rest, given = command.make_parser(context).parse_args(list(arguments))
    for option in command.params:
        is_switch = getattr(option, "is_flag", False) and not option.secondary_opts
        if given.count(option) > 1 and not (option.multiple or is_switch):
            flag = " or ".join([option.opts[-1], *option.secondary_opts])
            raise OptionError(
                f"{flag} is given twice; it applies to the whole command, so give it once"
            )
    if isinstance(command, click.Group) and rest and rest[0] in command.commands:
        _refuse_repeats(command.commands[rest[0]], rest[1:], context)


def _flags(command: click.Command | None) -> set[str]:
    options = command.params if command else ()
    return {flag for option in options for flag in (*option.opts, *option.secondary_opts)}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in COMMANDS:
            command: click.Command = import_module(f".commands.{cmd_name}", __package__).command
            return command
        if ctx.resilient_parsing:  # shell completion is only looking
            return None
        hint = f" Did you mean {near!r}?" if (near := nearest(cmd_name, COMMANDS)) else ""
        raise click.UsageError(f"No such command {cmd_name!r}.{hint}", ctx)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            _refuse_repeats(command, rest, ctx)
        return name, command, rest

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(COMMANDS.items()))

    def main(self, *arguments: Any, **keywords: Any) -> Any:
        with safe_streams(), in_command():
            try:
                try:
                    return super().main(*arguments, **keywords)
                except SystemExit as leaving:
                    if not leaving.code:  # no success until all is written
                        sys.stdout.flush()
                    raise
            except BrokenPipeError:  # the reader has had enough, as `head` has
                sys.exit(1)
            except (TttError, OSError, MemoryError, ImportError) as error:
                # The traceback holds on to whatever used up the memory.
                tell(f"Error: {cause_of(error.with_traceback(None))}")
                sys.exit(2 if isinstance(error, OptionError) else 1)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(130)
        except click.NoSuchOption as error:
            raise self._as_misplaced(error, ctx) or error from None

    def _as_misplaced(self, error: click.NoSuchOption, ctx: click.Context) -> Exception | None:
        """A flag of another command is no typing mistake, as click would take it to be."""
        flag = error.option_name
        commands = {name: self.get_command(ctx, name) for name in COMMANDS}
        owners = [f"`ttt {name}`" for name, each in commands.items() if flag in _flags(each)]
        if not (owners and flag.startswith("--") and error.ctx):
            return None
        message = f"No such option {flag!r}. It is an option of {listed(owners)}."
        if flag == "--golden" and {"--frames", "--verify"} <= _flags(error.ctx.command):
            message += " Here, write a golden with --frames FILE, and add --verify to check it."
        return click.UsageError(message, error.ctx)


@click.group(
    cls=_Commands,
    epilog=_EXAMPLES,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="ttt", message="%(prog)s %(version)s")
def ttt() -> None:
    """Make, export and test terminal animations, and play tic-tac-toe."""


def _show_warning(message: Warning | str, *where: object, **more: object) -> None:
    tell(f"Warning: {message}")


def main() -> None:
    warnings.showwarning = _show_warning
    with exiting_on_signals():
        ttt(prog_name="ttt")
