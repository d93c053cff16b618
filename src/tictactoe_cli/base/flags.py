"""The declaration of an option: a command's flag, a tape's setting and the name of a keyword."""

import re
from collections.abc import Callable
from typing import Any

Command = Callable[..., Any]


class Flag:
    """An option as its help shows it, such as "-j --jobs N". It is None unless it is given.

    One with neither a placeholder nor a type is a switch. `read` gives the value of a text, or
    raises a `ValueError`. `settings` are those of `click.option`.
    """

    def __init__(
        self,
        usage: str,
        help: str,
        name: str = "",
        read: Callable[[str], object] | None = None,
        **settings: Any,
    ) -> None:
        self.spellings = [word for word in usage.split() if word.startswith("-")]
        self.placeholder = usage.removeprefix(" ".join(self.spellings)).strip()
        self.is_switch = not (self.placeholder or "type" in settings)
        self.is_repeatable = bool(settings.get("multiple"))
        self.name = name or self.spellings[-1].partition("/")[0].lstrip("-").replace("-", "_")
        """Its keyword in Python."""
        self.help, self.settings, self._read = help, settings, read

    def __call__(self, command: Command) -> Command:
        """Add it to a command."""
        import click  # which a tape that is run from Python does not need

        settings = dict(self.settings)
        if self.is_switch:
            settings |= {"is_flag": True, "default": None}
        if self._read:
            settings["callback"] = self._read_argument
        metavar = self.placeholder or None
        option = click.option(
            *self.spellings, self.name, metavar=metavar, help=self.help, **settings
        )
        return option(command)

    def value_of(self, text: str) -> object:
        """The keyword's value for a text that does not come through click."""
        kind = self.settings.get("type")
        if kind not in (int, float):
            return self._read(text) if self._read else text
        try:
            return kind(text)
        except ValueError:
            raise ValueError(f"{text!r} is not a {'whole ' * (kind is int)}number") from None

    def _read_argument(self, context: object, option: object, text: str | None) -> object:
        import click

        try:
            return None if text is None else self.value_of(text)
        except ValueError as error:
            raise click.BadParameter(str(error)) from None


def by_name(*flags: Flag) -> dict[str, Flag]:
    return {flag.name: flag for flag in flags}


def read_size(text: str) -> tuple[int, int]:
    if not (size := re.fullmatch(r"\s*(-?\d{1,9})\s*[xX×хХ]\s*(-?\d{1,9})\s*", text)):
        raise ValueError(f"{text!r} is not COLSxROWS, such as 80x30")
    return int(size[1]), int(size[2])
