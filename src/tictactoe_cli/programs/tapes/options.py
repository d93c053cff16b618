"""How a tape is run, beside how its pictures look."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from ...base.flags import Flag, by_name, read_size
from ...errors import OptionError, check_range
from ...errors.messages import option_name
from ...frames.frame import Size, checked_size
from ...frames.sampler import check_idle
from ...picture.theme_lookup import Catalogue, find_themes
from ...sinks.options import ExportKeywords, export_options
from ..flags import CLOCK, DATE, SHOW_KEYS

TERMINAL_FLAGS = by_name(
    CLOCK,
    DATE,
    Flag("--size COLSxROWS", "The terminal's size. The picture fits it.", read=read_size),
    SHOW_KEYS,
)
"""These change what the tape runs in, and so all of its files."""
FILE_FLAGS = by_name(
    Flag(
        "--idle SECONDS",
        "Shorten each wait for a command to this. A Sleep stays while the program waits for a key.",
        type=float,
    ),
    Flag("--scrollback", "Still pictures: the last screen and the rows that scrolled off it."),
)


class RenderKeywords(ExportKeywords, total=False):
    """The keywords of `render_tape`. docs/tapes.md says what each does."""

    real_time: bool
    date: str | datetime | None
    check: bool
    strict: bool
    cwd: str | os.PathLike[str] | None
    size: Size | None
    show_keys: bool
    idle: float | None
    scrollback: bool
    to_line: int | None
    golden: bool
    force: bool
    live: bool


@dataclass(frozen=True, kw_only=True)
class TapeOptions:
    """A test holds these in step with the keywords and the flags.

    Those that a tape can set are None unless they are given.
    """

    real_time: bool | None = None
    date: str | datetime | None = None
    check: bool = True
    strict: bool = False
    cwd: str | os.PathLike[str] | None = None
    size: Size | None = None
    show_keys: bool | None = None
    idle: float | None = None
    scrollback: bool | None = None
    to_line: int | None = None
    golden: bool = False
    force: bool = False
    live: bool = False

    def __post_init__(self) -> None:
        if self.size is not None:
            object.__setattr__(self, "size", checked_size(self.size))
        check_idle(self.idle)
        if self.force and not self.golden:
            cause = f"without {option_name('golden', True)}, all files are written in any case"
            raise OptionError(f"{cause}; leave out {option_name('force')}", option="force")
        if self.to_line is not None:
            check_range("to line", self.to_line, 1, 999_999)
            if self.golden:
                cause = f"a golden is of the whole tape, so leave out {option_name('to_line')}"
                raise OptionError(cause, option="to_line")


class Looks(NamedTuple):
    """The user's options for the pictures."""

    keywords: Mapping[str, Any] = {}
    """Those of `export`. A theme or a font has been read, so each tape need not do that again."""
    catalogue: Catalogue | None = None
    """A file of several themes, from which the tape's `Set Theme` picks."""


def looks_of(**keywords: Any) -> Looks:
    theme = find_themes(keywords.pop("theme")) if keywords.get("theme") else None
    catalogue = theme if isinstance(theme, Catalogue) else None
    options = export_options(**keywords, **({"theme": theme} if theme and not catalogue else {}))
    values = vars(options) | vars(options.timing)
    names = (name for name in {*keywords, *(options.given & {"theme"})} if values[name] is not None)
    return Looks({name: values[name] for name in names}, catalogue)
