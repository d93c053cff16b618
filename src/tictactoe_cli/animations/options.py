"""The options of a game's show."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, fields

from ..errors import OptionError
from ..frames.frame import Size, checked_size
from ..game.choices import LANGUAGE_CODES, OVERLAYS
from .endings.contract import EndingFunction


@dataclass(frozen=True, kw_only=True)
class ShowOptions:
    """The keywords of `show` that are not facts about the game."""

    size: Size = (80, 30)
    lang: str = "en"
    ascii: bool = False
    calm: bool = False
    ending: str | EndingFunction | None = None
    annotate: bool = False
    overlay: Collection[str] = ()
    """Names, or one string of them with commas. Kept as a tuple in the order of `OVERLAYS`."""
    storyboard: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", checked_size(self.size))
        object.__setattr__(self, "overlay", _checked_overlay(self.overlay))
        if self.lang not in LANGUAGE_CODES:
            raise OptionError.unknown("language", self.lang, LANGUAGE_CODES, "lang")


SHOW_KEYWORDS = tuple(field.name for field in fields(ShowOptions))


def _checked_overlay(given: Collection[str]) -> tuple[str, ...]:
    texts = given if isinstance(given, Iterable) and not isinstance(given, str) else [given or ""]
    names = " ".join(map(str, texts)).replace(",", " ").lower().split()
    for name in names:
        if name not in OVERLAYS:
            raise OptionError.unknown("overlay", name, OVERLAYS, "overlay")
    return tuple(name for name in OVERLAYS if name in names)
