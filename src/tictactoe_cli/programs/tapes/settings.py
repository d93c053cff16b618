"""What a tape can `Set`, with vhs's defaults, and how each value is read."""

import json
import re
from dataclasses import dataclass, fields
from typing import Any

from ...base.patterns import Pattern
from ...errors import check_range
from ...frames.frame import MAX_SIZE
from ...picture.look import Reader, option
from .go_patterns import compile_go

_WINDOW_BARS = {
    "": None,
    "Colorful": "colorful",
    "ColorfulRight": "colorful-right",
    "Rings": "rings",
    "RingsRight": "rings-right",
}


def _text(name: str, text: str) -> str:
    return text


def _number(low: float, high: float, *, whole: bool = False) -> Reader:
    def read(name: str, text: str) -> float:
        if not re.fullmatch(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)%?", text):
            raise ValueError(f"{name} needs a number, not {text!r}")
        check_range(name, number := float(text.rstrip("%")), low, high)
        return round(number) if whole else number

    return read


def _choice(values: dict[str, Any]) -> Reader:
    def read(name: str, text: str) -> object:
        if text not in values:
            raise ValueError(f"{name} is one of {', '.join(filter(None, values))}, not {text!r}")
        return values[text]

    return read


def _theme(name: str, text: str) -> object:
    try:
        return json.loads(text) if text.startswith("{") else text.strip()
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"this theme is not JSON: {getattr(error, 'msg', error)}") from None


def _fill(name: str, text: str) -> str:
    if text.startswith("#") and not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(f'{name} is a colour such as "#674EFF" or a picture, not {text!r}')
    return text


@dataclass
class Settings:
    """Those that hold for the whole tape. Lengths are in pixels."""

    shell: str = option("bash", _text)
    wait_pattern: Pattern | None = option(None, lambda name, text: compile_go(text))
    width: int = option(1200, _number(1, 10_000, whole=True))
    height: int = option(600, _number(1, 10_000, whole=True))
    columns: int | None = option(None, _number(1, MAX_SIZE[0], whole=True))
    rows: int | None = option(None, _number(1, MAX_SIZE[1], whole=True))
    font_family: str = option("", _text)
    font_size: int = option(22, _number(5, 256, whole=True))
    letter_spacing: int = option(1, _number(-50, 50, whole=True))
    line_height: float = option(1, _number(0.8, 5))
    theme: str | dict[str, Any] = option("", _theme)
    padding: int = option(60, _number(0, 1000, whole=True))
    margin: int = option(0, _number(0, 1000, whole=True))
    margin_fill: str = option("#171717", _fill)
    border_radius: int = option(0, _number(0, 1000, whole=True))
    window_bar: str | None = option(None, _choice(_WINDOW_BARS))
    window_bar_size: int = option(30, _number(0, 1000, whole=True))
    cursor_blink: bool = option(True, _choice({"true": True, "false": False}))
    framerate: float = option(50, _number(1, 1000))
    playback_speed: float = option(1, _number(0.01, 100))
    loop_offset: float = option(0, _number(0, 10_000))
    """In per cent of the length."""


FIELDS = {each.name.title().replace("_", ""): each for each in fields(Settings)}
"""By their names in a tape."""
