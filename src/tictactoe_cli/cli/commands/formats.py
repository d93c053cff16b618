"""`ttt formats`: what is installed."""

from collections.abc import Callable, Iterator
from textwrap import wrap

import click

from ...animations.endings import registry as endings
from ...base.plugins import ENDINGS, SINKS, plugin_names
from ...errors import TttError
from ...frames.text import printable
from ...picture.theme import THEMES
from ...sinks import registry
from ..streams import print_lines

_WIDTH = 78


@click.command("formats")
def command() -> None:
    """List the output formats, the endings of a game, and the colour themes.

    The lists include what installed plug-ins add.
    """
    formats = {name: format.summary for name, format in registry.BUILT_IN.items()}
    added = [name for name in plugin_names(SINKS) if name not in formats]
    print_lines(_listed("Formats", formats, added, registry.find_sink))
    added = [name for name in plugin_names(ENDINGS) if name not in endings.RESERVED]
    print_lines(_listed("Endings", endings.SUMMARIES, added, endings.find_ending))
    themes = wrap(", ".join(THEMES), _WIDTH, break_on_hyphens=False)
    print_lines(["Themes:", *(f"  {line}" for line in themes)])


def _listed(
    heading: str, built_in: dict[str, str], added: list[str], find: Callable[[str], object]
) -> Iterator[str]:
    yield f"{heading}:"
    for name, summary in (built_in | dict.fromkeys(added, "from a plug-in")).items():
        try:
            find(name)
        except TttError as error:
            yield printable(f"  {name:<9} not usable: {error}")
        else:
            yield printable(f"  {name:<9} {summary}")
    yield ""
