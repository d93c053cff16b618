"""Options that several commands share. Each group reaches its command as one value."""

import re
from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

import click

from ..animations.options import ShowOptions
from ..frames.frame import Size
from ..scene.messages import LANGUAGES
from ..sinks.options import export_options

Command = Callable[..., Any]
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
            given = {key: value for key, value in values.items() if value is not None}
            return command(**{name: build(**given)}, **arguments)

        for option in reversed(list(options.values())):
            option(call)
        return call

    return decorate


def _parse_size(ctx: click.Context, param: click.Parameter, text: str | None) -> Size | None:
    if text is None:
        return None
    if not (size := re.fullmatch(r"\s*(-?\d{1,9})\s*[xX×хХ]\s*(-?\d{1,9})\s*", text)):
        raise click.BadParameter(f"{text!r} is not COLSxROWS, such as 80x30")
    return int(size[1]), int(size[2])


SHOW = {
    "size": click.option(
        "--size", metavar="COLSxROWS", callback=_parse_size, help="The canvas. [default: 80x30]"
    ),
    "lang": click.option("--lang", type=click.Choice(list(LANGUAGES)), help="The show's language."),
    "ascii": click.option("--ascii", is_flag=True, help="Draw with ASCII characters only."),
    "calm": click.option("--calm", is_flag=True, help="No blinking and no falling."),
    "ending": click.option("--ending", metavar="NAME", help="The effect after the last move."),
    "annotate": click.option(
        "--annotate", is_flag=True, help="Point out moves that throw away a win or a draw."
    ),
}
TIMING = {
    "speed": click.option("--speed", type=float, metavar="FACTOR", help="2 is twice as fast."),
    "fps": click.option("--fps", type=float, metavar="N", help="At most N frames a second."),
    "hold": click.option(
        "--hold", type=float, metavar="SECONDS", help="How long the last frame stays."
    ),
}
LOOK = {
    "theme": click.option(
        "--theme", metavar="NAME|FILE", help="Colours: see `ttt formats`. [default: dark]"
    ),
    "window": click.option("--window", is_flag=True, help="Add a title bar and a rounded frame."),
    "title": click.option("--title", metavar="TEXT", help="The title of the window and the file."),
    "padding": click.option("--padding", type=int, metavar="PIXELS", help="[default: 10]"),
    "font_size": click.option("--font-size", type=int, metavar="PIXELS", help="[default: 16]"),
    "font": click.option(
        "--font",
        type=click.Path(),
        multiple=True,
        help="A font for characters that the embedded one lacks. May be repeated.",
    ),
    "loop": click.option("--loop/--no-loop", default=True, help="Play for ever, or once."),
    "at": click.option(
        "--at", metavar="SECONDS|MARKER|end", help="The moment that a PNG, SVG or text still shows."
    ),
    "cast_version": click.option("--cast-version", type=int, metavar="2|3", help="[default: 2]"),
}

with_show_options = option_group("staging", ShowOptions, SHOW)
with_export_options = option_group("look", export_options, {**TIMING, **LOOK})
