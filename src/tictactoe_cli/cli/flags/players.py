"""The values of -X and -O."""

from typing import Any

import click

from ...game.players import COMPUTERS
from ...user_functions import names_a_file


class PlayerName(click.ParamType):  # type: ignore[type-arg]  # click 8.1 takes none
    """One of `others`, a computer player, or a bot as `FILE.py:FUNCTION`."""

    name = "player"

    def __init__(self, *others: str) -> None:
        self.choices = [*others, *COMPUTERS]

    def get_metavar(self, *_: Any, **__: Any) -> str:
        return "|".join([*self.choices, "FILE.py:FUNCTION"])

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if names_a_file(value):
            return value
        if value.lower() not in self.choices:
            self.fail(f"{value!r} is not {', '.join(self.choices)} or FILE.py:FUNCTION", param, ctx)
        return value.lower()
