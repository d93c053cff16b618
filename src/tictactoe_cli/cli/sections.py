"""Help for a command with too many options for one list."""

from collections.abc import Collection, Mapping

import click

_FLAGS = 24  # columns, the same in every section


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
                        [(flag.ljust(_FLAGS), text) for flag, text in listed], _FLAGS
                    )

    return Sectioned
