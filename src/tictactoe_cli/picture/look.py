"""What decides how cells look in a picture."""

from pathlib import Path
from typing import NamedTuple

from .theme import Theme


class Look(NamedTuple):
    theme: Theme
    font: tuple[Path, ...]
    font_size: int
    padding: int
    window: bool
    title: str | None
