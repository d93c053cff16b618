"""Everything that decides the bytes of a game's files, and a fingerprint of it."""

from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from hashlib import sha256
from importlib.metadata import entry_points

from .. import __version__
from ..animations.endings.user_endings import identity, portable
from ..animations.options import ShowOptions
from ..base.plugins import ENDINGS, SINKS
from ..errors import ExportError
from ..game.game import Game
from ..picture.font_packages import installed_extras
from ..sinks.options import ExportOptions


def installation() -> str:
    """This package and its extra fonts, as pip would name them. Workers need the same."""
    extras = ",".join(installed_extras())
    return f"tictactoe-cli{extras and f'[{extras}]'} {__version__}"


def _plugins() -> list[str]:
    entries = [*entry_points(group=ENDINGS), *entry_points(group=SINKS)]
    return sorted(f"{e.group} {e.name} {e.value} {e.dist and e.dist.version}" for e in entries)


@dataclass(frozen=True)
class RenderSettings:
    """All inputs but the game. Files are held as bytes, so a worker needs no shared disk."""

    show_options: ShowOptions
    export_options: ExportOptions
    fonts: tuple[bytes, ...]
    installation: str = field(default_factory=installation)
    plugins: list[str] = field(default_factory=_plugins)

    @classmethod
    def of(cls, show_options: ShowOptions, export_options: ExportOptions) -> "RenderSettings":
        fonts = []
        for path in export_options.font:
            try:
                fonts.append(path.read_bytes())
            except OSError as error:
                raise ExportError(f"cannot read the font {path}: {error.strerror}") from None
        show_options = replace(show_options, ending=portable(show_options.ending))
        return cls(show_options, replace(export_options, font=()), tuple(fonts))

    def fingerprint(self, game: Game) -> bytes:
        """A digest of these settings and `game`, but not of where the game was read."""
        return sha256(self._own_digest + _digest(game)).digest()

    @cached_property
    def _own_digest(self) -> bytes:
        return _digest(self)


def _digest(value: object) -> bytes:
    return sha256(ascii(_comparable(value)).encode()).digest()


def _comparable(value: object) -> object:
    """`value` as plain data. A dataclass gives each field that `==` compares, also future ones."""
    if callable(value):
        return identity(value)
    if is_dataclass(value):
        return {f.name: _comparable(getattr(value, f.name)) for f in fields(value) if f.compare}
    if isinstance(value, tuple):
        return list(map(_comparable, value))
    return sha256(value).digest() if isinstance(value, bytes) else value
