"""How a tape is run, beside how its pictures look."""

import os
from dataclasses import dataclass
from datetime import datetime
from typing import Any, NamedTuple

from ...errors import OptionError, check_range
from ...errors.messages import option_name
from ...frames.frame import Size, checked_size
from ...picture.theme_lookup import Catalogue, find_themes
from ...sinks.options import ExportKeywords, ExportOptions, export_options


class RenderKeywords(ExportKeywords, total=False):
    """The keywords of `render_tape`. docs/tapes.md says what each does."""

    real_time: bool
    date: str | datetime | None
    check: bool
    strict: bool
    cwd: str | os.PathLike[str] | None
    size: Size | None
    show_keys: bool
    to_line: int | None
    golden: bool
    force: bool
    live: bool


@dataclass(frozen=True, kw_only=True)
class TapeOptions:
    """A test holds these in step with the keywords and the flags."""

    real_time: bool = True
    date: str | datetime | None = None
    check: bool = True
    strict: bool = False
    cwd: str | os.PathLike[str] | None = None
    size: Size | None = None
    show_keys: bool = False
    to_line: int | None = None
    golden: bool = False
    force: bool = False
    live: bool = False

    def __post_init__(self) -> None:
        if self.size is not None:
            object.__setattr__(self, "size", checked_size(self.size))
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

    options: ExportOptions = ExportOptions()
    catalogue: Catalogue | None = None
    """A file of several themes, from which the tape's `Set Theme` picks."""


def looks_of(**keywords: Any) -> Looks:
    theme = find_themes(keywords.pop("theme")) if keywords.get("theme") else None
    if isinstance(theme, Catalogue):
        return Looks(export_options(**keywords), theme)
    return Looks(export_options(**keywords, **({"theme": theme} if theme else {})))
