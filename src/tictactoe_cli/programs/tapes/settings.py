"""What a tape can `Set`: vhs's settings, with its defaults, and the flags that change a file."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, fields, replace
from functools import partial
from pathlib import PurePath
from typing import Any, NamedTuple, Self

from ...base.flags import Flag
from ...base.patterns import Pattern
from ...errors import check_range
from ...frames.frame import MAX_SIZE
from ...picture.look import Reader, option
from ...sinks.flags import LOOK, RETIMING
from .go_patterns import compile_go
from .options import FILE_FLAGS, TERMINAL_FLAGS
from .shells import SHELLS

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


def _shell(name: str, text: str) -> str:
    if PurePath(text).name not in SHELLS:
        raise ValueError(f"the shell is one of {', '.join(SHELLS)}, or its path, not {text!r}")
    return text


@dataclass(frozen=True)
class Settings:
    """Lengths are in pixels."""

    shell: str = option("bash", _shell)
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
    keywords: dict[str, Any] = field(default_factory=dict)
    """The values of the settings that vhs lacks, as keywords of `render_tape`."""

    @property
    def shell_name(self) -> str:
        return PurePath(self.shell).name

    def with_value(self, keyword: str, value: Any) -> Self:
        if keyword not in _READERS:
            value = combined(keyword, self.keywords.get(keyword), value)
            return replace(self, keywords={**self.keywords, keyword: value})
        kept = {name: each for name, each in self.keywords.items() if name != _OURS.get(keyword)}
        return replace(self, keywords=kept, **{keyword: value})


_READERS: dict[str, Reader] = {f.name: f.metadata["read"] for f in fields(Settings) if f.metadata}
_OURS = {"playback_speed": "speed", "framerate": "fps"}
"""Where a flag does what a setting of vhs does under another name, the later one wins."""
_FLAGS = TERMINAL_FLAGS | FILE_FLAGS | RETIMING | LOOK
_OF_THE_RUN = {"shell", "wait_pattern", "columns", "rows", *TERMINAL_FLAGS}


def combined(keyword: str, earlier: Any, later: Any) -> Any:
    """A later value replaces an earlier one, unless the flag may be repeated."""
    is_list = keyword in _FLAGS and _FLAGS[keyword].is_repeatable
    return (*(earlier or ()), *later) if is_list else later


class Setting(NamedTuple):
    keyword: str
    read: Callable[[str], object]
    flag: Flag | None
    turns_on: bool = True
    """False for the second name of a switch, as `VirtualTime` is of `RealTime`."""

    @property
    def is_vhs(self) -> bool:
        return self.keyword in _READERS

    @property
    def may_differ_by_file(self) -> bool:
        return self.keyword not in _OF_THE_RUN


def _name(spelling: str) -> str:
    """`--dark-theme` is `DarkTheme`."""
    return re.sub("[-_]", "", spelling.title())


def _settings() -> Iterator[tuple[str, Setting]]:
    """A name that vhs has too keeps its meaning there."""
    for keyword, flag in _FLAGS.items():
        for number, spelling in enumerate(flag.spellings[-1].split("/")):
            yield _name(spelling), Setting(keyword, flag.value_of, flag, turns_on=not number)
    for keyword, read in _READERS.items():
        yield _name(keyword), Setting(keyword, partial(read, _name(keyword)), _FLAGS.get(keyword))


SETTINGS = dict(_settings())
"""By their names in a tape."""
