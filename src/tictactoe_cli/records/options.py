"""What a reader is told beside the record."""

from dataclasses import dataclass
from typing import TypedDict

from ..errors import OptionError
from ..game.choices import LAYOUTS, ON_ILLEGAL


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """Whatever is not None here overrides the record."""

    first: str | None = None
    seed: int | None = None
    x_name: str | None = None
    o_name: str | None = None
    base: int | None = None
    layout: str | None = None
    """Whose numbering of the cells the moves use."""
    per_line: bool = False
    on_illegal: str = "error"

    def __post_init__(self) -> None:
        if self.first is not None:
            first = str(self.first).upper().replace("0", "O")
            if first not in ("X", "O"):
                raise OptionError.unknown("first player", self.first, ["X", "O"], "first")
            object.__setattr__(self, "first", first)
        if not isinstance(self.seed, int | None):
            raise OptionError(f"a seed is a whole number, not {self.seed!r}", option="seed")
        for option in ("x_name", "o_name"):
            if not isinstance(name := getattr(self, option), str | None):
                raise OptionError(f"a player's name is text, not {name!r}", option=option)
        if self.base not in (None, 0, 1):
            raise OptionError.unknown("base", self.base, ["0", "1"], "base")
        if self.on_illegal not in ON_ILLEGAL:
            raise OptionError.unknown(
                "answer to illegal moves", self.on_illegal, ON_ILLEGAL, "on_illegal"
            )
        if self.layout is not None:
            if self.layout not in LAYOUTS:
                raise OptionError.unknown("layout", self.layout, LAYOUTS, "layout")
            if self.base not in (None, LAYOUTS[self.layout]):
                raise OptionError(
                    f"{self.layout} does not count from {self.base}; drop the base", option="base"
                )
            object.__setattr__(self, "base", LAYOUTS[self.layout])


class ReadKeywords(TypedDict, total=False):
    """The fields of `ReadOptions`, as the keywords of `read_games`."""

    first: str | None
    seed: int | None
    x_name: str | None
    o_name: str | None
    base: int | None
    layout: str | None
    per_line: bool
    on_illegal: str


READ_KEYWORDS = list(ReadKeywords.__annotations__)
