"""A tape as it was read: its settings, its steps, the files that it names and its faults."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from ...base.patterns import Pattern
from ..script.steps import Place
from ..script.words import Fault
from ..time_units import SECOND
from .pages import is_page
from .settings import Settings
from .steps import EndOfCommand, TapeStep

_WAIT_TIMEOUT = 15 * SECOND


class Stated(NamedTuple):
    value: Any
    place: Place


@dataclass(eq=False, repr=False)
class Tape:
    path: Path
    """Its own file, or the page that it stands in."""
    start: Place
    cwd: Path
    """Where its shell starts. Its paths are relative to this."""
    settings: Settings = field(default_factory=Settings)
    places: dict[str, Place] = field(default_factory=dict)
    """Where each of the settings was set, by its keyword."""
    file_settings: dict[str, dict[str, Stated]] = field(default_factory=dict)
    """Those that stand after a file's name. The files are in the order of the tape."""
    wait_timeout: int = _WAIT_TIMEOUT
    steps: list[TapeStep] = field(default_factory=list)
    is_cut_short: bool = False
    """Whether only its first lines are to be run."""
    masks: list[tuple[Pattern, str]] = field(default_factory=list)
    ignores: list[Pattern] = field(default_factory=list)
    """Text that may differ from its golden."""
    typed_variables: dict[Place, str] = field(default_factory=dict)
    """Their values."""
    unset_variables: dict[str, Place] = field(default_factory=dict)
    """Those whose values it would type."""
    outputs: dict[str, Place] = field(default_factory=dict)
    requires: dict[str, Place] = field(default_factory=dict)
    late_requires: dict[str, Place] = field(default_factory=dict)
    """Those after the tape has begun, which vhs does not insist on."""
    env: dict[str, str] = field(default_factory=dict)
    sources: list[Path] = field(default_factory=list)
    warnings: list[Fault] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    def place_of(self, *settings: str) -> Place:
        """Where the first of these was set that was set at all, else the tape's start."""
        known = (self.places[name] for name in settings if name in self.places)
        return next(known, self.start)

    @property
    def name(self) -> str:
        """For messages."""
        return f"{self.path}, line {self.start.line}" if is_page(self.path) else str(self.path)

    @property
    def only_sets_things(self) -> bool:
        has_steps = not all(isinstance(step, EndOfCommand) for step in self.steps)
        return not (has_steps or self.file_settings or self.faults or self.is_cut_short)

    def with_settings(self, stated: Mapping[str, Stated]) -> Self:
        settings, places = self.settings, dict(self.places)
        for keyword, (value, place) in stated.items():
            settings, places[keyword] = settings.with_value(keyword, value), place
        return replace(self, settings=settings, places=places)
