"""How a game is staged."""

from dataclasses import dataclass

from ..errors import OptionError
from ..frames.frame import Size, checked_size
from ..scene.messages import LANGUAGES


@dataclass(frozen=True, kw_only=True)
class ShowOptions:
    """The keywords of `show` that are not facts about the game."""

    size: Size = (80, 30)
    lang: str = "en"
    ascii: bool = False
    calm: bool = False
    ending: str | None = None
    annotate: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "size", checked_size(self.size))
        if self.lang not in LANGUAGES:
            raise OptionError.unknown("language", self.lang, LANGUAGES)
