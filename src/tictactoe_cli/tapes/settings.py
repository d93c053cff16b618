"""What a tape can `Set`, with vhs's defaults, and how each value is read."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from ..errors import check_range
from .patterns import Pattern, compile_go

_PROMPT = re.compile(">$")
_WINDOW_BARS = {
    "": None,
    "Colorful": "colorful",
    "ColorfulRight": "colorful-right",
    "Rings": "rings",
    "RingsRight": "rings-right",
}


@dataclass
class Settings:
    """Those that hold for the whole tape. Lengths are in pixels."""

    shell: str = "bash"
    wait_pattern: Pattern = _PROMPT
    width: int = 1200
    height: int = 600
    font_family: str = ""
    font_size: int = 22
    letter_spacing: float = 1
    line_height: float = 1
    theme: str | dict[str, Any] = ""
    padding: int = 60
    margin: int = 0
    margin_fill: str = "#171717"
    border_radius: int = 0
    window_bar: str | None = None
    window_bar_size: int = 30
    cursor_blink: bool = True
    framerate: float = 50
    playback_speed: float = 1
    loop_offset: float = 0
    """In per cent of the length."""


def field_of(name: str) -> str:
    """The field of `Settings` that `Set name` sets."""
    return re.sub("(?<=.)(?=[A-Z])", "_", name).lower()


def _number(low: float, high: float) -> Callable[[str, str], float]:
    def read(name: str, text: str) -> float:
        if not re.fullmatch(r"-?(?:[0-9]+\.?[0-9]*|\.[0-9]+)", text):
            raise ValueError(f"{name} needs a number, not {text!r}")
        check_range(name, number := float(text), low, high)
        return number

    return read


def _pixels(low: int, high: int) -> Callable[[str, str], int]:
    return lambda name, text: round(_number(low, high)(name, text))


def _choice(values: dict[str, Any]) -> Callable[[str, str], object]:
    def read(name: str, text: str) -> object:
        if text not in values:
            raise ValueError(f"{name} is one of {', '.join(filter(None, values))}, not {text!r}")
        return values[text]

    return read


def _text(name: str, text: str) -> str:
    return text


def _theme(name: str, text: str) -> object:
    try:
        return json.loads(text) if text.startswith("{") else text.strip()
    except (json.JSONDecodeError, RecursionError) as error:
        raise ValueError(f"this theme is not JSON: {getattr(error, 'msg', error)}") from None


def _fill(name: str, text: str) -> str:
    if text.startswith("#") and not re.fullmatch("#[0-9a-fA-F]{6}", text):
        raise ValueError(f'{name} is a colour such as "#674EFF" or a picture, not {text!r}')
    return text


READERS: dict[str, Callable[[str, str], object]] = {
    "Shell": _text,
    "WaitPattern": lambda name, text: compile_go(text),
    "Width": _pixels(1, 10_000),
    "Height": _pixels(1, 10_000),
    "FontFamily": _text,
    "FontSize": _pixels(5, 256),
    "LetterSpacing": _number(-50, 50),
    "LineHeight": _number(0.8, 5),
    "Theme": _theme,
    "Padding": _pixels(0, 1000),
    "Margin": _pixels(0, 1000),
    "MarginFill": _fill,
    "BorderRadius": _pixels(0, 1000),
    "WindowBar": _choice(_WINDOW_BARS),
    "WindowBarSize": _pixels(0, 1000),
    "CursorBlink": _choice({"true": True, "false": False}),
    "Framerate": _number(1, 1000),
    "PlaybackSpeed": _number(0.01, 100),
    "LoopOffset": _number(0, 10_000),
}
"""From a setting's name and its text to its value, or a `ValueError`."""
