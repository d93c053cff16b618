"""`ttt formats`: what is installed."""

from collections.abc import Callable, Iterable

import click

from ..animations.endings import registry as endings
from ..errors import TttError
from ..frames.text import printable
from ..picture.theme import THEMES
from ..plugins import ENDINGS, SINKS, plugin_names
from ..sinks import registry


@click.command("formats")
def command() -> None:
    """List the output formats, themes and endings, with those that plug-ins add."""
    formats = {name: format.summary for name, format in registry.BUILT_IN.items()}
    _list("Formats", formats, plugin_names(SINKS), registry.find_sink)
    _list("Endings", endings.SUMMARIES, plugin_names(ENDINGS), endings.find_ending)
    click.echo(f"Themes:\n  {', '.join(THEMES)}")


def _list(
    heading: str, built_in: dict[str, str], added: Iterable[str], find: Callable[[str], object]
) -> None:
    click.echo(f"{heading}:")
    for name in dict.fromkeys([*built_in, *added]):
        try:
            find(name)
            summary = built_in.get(name, "from a plug-in")
        except TttError as error:
            summary = f"not usable: {error}"
        click.echo(printable(f"  {name:<9} {summary}"))
    click.echo()
