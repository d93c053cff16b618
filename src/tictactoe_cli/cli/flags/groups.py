"""Groups of flags: each reaches its command as one value, and has a section in the help."""

from collections.abc import Callable, Collection, Mapping
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from ...base.flags import Command, Flag, read_size

Decorator = Callable[[Command], Command]


def option_group(
    name: str, build: Callable[..., object], options: Mapping[str, Decorator]
) -> Decorator:
    """Add `options` to a command, which gets `build(**given)` as its argument `name`.

    Options that were not given are left out, so each default stands once, in `build`.
    """

    def decorate(command: Command) -> Command:
        @wraps(command)
        def call(**arguments: Any) -> Any:
            values = {key: arguments.pop(key) for key in options}
            given = {key: value for key, value in values.items() if value not in (None, ())}
            return command(**{name: build(**given)}, **arguments)

        for option in reversed(list(options.values())):
            option(call)
        return call

    return decorate


def without(options: Mapping[str, Decorator], *names: str) -> dict[str, Decorator]:
    return {name: option for name, option in options.items() if name not in names}


def given_flags() -> dict[str, str]:
    """The name and the flag of each option that stands on the command line."""
    context = click.get_current_context()
    return {
        option.name: (option.secondary_opts or option.opts)[-1]
        for option in context.command.params
        if isinstance(option, click.Option)
        and option.name
        and context.get_parameter_source(option.name) is ParameterSource.COMMANDLINE
    }


SIZE = Flag("--size COLSxROWS", "The screen's columns and rows. [default: 80x30]", read=read_size)

_FLAG_COLUMNS = 24  # the same in every section


def sectioned(sections: Mapping[str, Collection[str]]) -> type[click.Command]:
    """A command that lists its options under headings. Those not named here come first."""
    heading_of = {name: heading for heading, names in sections.items() for name in names}

    class Sectioned(click.Command):
        def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
            rows: dict[str, list[tuple[str, str]]] = {name: [] for name in ("Options", *sections)}
            for option in self.get_params(ctx):
                if isinstance(option, click.Option) and (row := option.get_help_record(ctx)):
                    rows[heading_of.get(option.name or "", "Options")].append(row)
            for heading, listed in rows.items():
                with formatter.section(heading):
                    formatter.write_dl(
                        [(flag.ljust(_FLAG_COLUMNS), text) for flag, text in listed], _FLAG_COLUMNS
                    )

    return Sectioned
