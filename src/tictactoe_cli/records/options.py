"""What a reader is told beside the record."""

from dataclasses import dataclass, fields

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
    """`--from` on the command line."""
    per_line: bool = False
    on_illegal: str = "error"

    def __post_init__(self) -> None:
        if self.first is not None:
            first = str(self.first).upper().replace("0", "O")
            if first not in ("X", "O"):
                raise OptionError.unknown("first player", self.first, ["X", "O"])
            object.__setattr__(self, "first", first)
        if not isinstance(self.seed, int | None):
            raise OptionError(f"a seed is a whole number, not {self.seed!r}")
        for name in (self.x_name, self.o_name):
            if not isinstance(name, str | None):
                raise OptionError(f"a player's name is text, not {name!r}")
        if self.base not in (None, 0, 1):
            raise OptionError.unknown("base", self.base, ["0", "1"])
        if self.on_illegal not in ON_ILLEGAL:
            raise OptionError.unknown("answer to illegal moves", self.on_illegal, ON_ILLEGAL)
        if self.layout is not None:
            if self.layout not in LAYOUTS:
                raise OptionError.unknown("layout", self.layout, LAYOUTS)
            if self.base not in (None, LAYOUTS[self.layout]):
                raise OptionError(f"{self.layout} does not count from {self.base}; drop the base")
            object.__setattr__(self, "base", LAYOUTS[self.layout])


READ_KEYWORDS = [field.name for field in fields(ReadOptions)]
