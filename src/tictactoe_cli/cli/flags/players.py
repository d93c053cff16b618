"""The values of -X and -O."""

from typing import Any

import click

from ...base.user_functions import names_a_file
from ...game.players import COMPUTERS, OTHER_NAMES


class PlayerName(click.ParamType):  # type: ignore[type-arg]  # click 8.1 takes none
    """One of `others`, a computer player, or a bot as `FILE.py:FUNCTION`."""

    name = "player"

    def __init__(self, *others: str) -> None:
        self.choices = [*others, *COMPUTERS, *OTHER_NAMES]
        self.listed = f"{', '.join(self.choices)} or FILE.py:FUNCTION"

    def get_metavar(self, *_: Any, **__: Any) -> str:
        return "PLAYER"

    def convert(self, value: str, param: click.Parameter | None, ctx: click.Context | None) -> str:
        if names_a_file(value):
            return value
        if value.lower() not in self.choices:
            self.fail(f"{value!r} is not {self.listed}", param, ctx)
        return OTHER_NAMES.get(value.lower(), value.lower())
