"""Groups of flags: each reaches its command as one value, and has a section in the help."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from ...frames.frame import Size

Command = Callable[..., Any]
Decorator = Callable[[Command], Command]


class Flag:
    """An option as its help shows it, such as "-j --jobs N". It is None unless it is given.

    One with neither a placeholder nor a type is a switch. `settings` are those of `click.option`.
    """

    def __init__(self, usage: str, help: str, name: str = "", **settings: Any) -> None:
        spellings = [word for word in usage.split() if word.startswith("-")]
        metavar = usage.removeprefix(" ".join(spellings)).strip() or None
        if not (metavar or "type" in settings):
            settings |= {"is_flag": True, "default": None}
        self.name = name or spellings[-1].partition("/")[0].lstrip("-").replace("-", "_")
        self._option = click.option(*spellings, self.name, metavar=metavar, help=help, **settings)

    def __call__(self, command: Command) -> Command:
        return self._option(command)


def by_name(*flags: Flag) -> dict[str, Decorator]:
    return {flag.name: flag for flag in flags}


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


def parse_size(ctx: click.Context, param: click.Parameter, text: str | None) -> Size | None:
    if text is None:
        return None
    if not (size := re.fullmatch(r"\s*(-?\d{1,9})\s*[xX×хХ]\s*(-?\d{1,9})\s*", text)):
        raise click.BadParameter(f"{text!r} is not COLSxROWS, such as 80x30")
    return int(size[1]), int(size[2])


SIZE = Flag(
    "--size COLSxROWS", "The screen's columns and rows. [default: 80x30]", callback=parse_size
)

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
