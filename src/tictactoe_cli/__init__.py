"""Tic-tac-toe as a terminal show, on a toolkit for anybody's terminal animation.

This is the public API. Each name is imported on first use, because the command line and the
pytest plugin load this module on every start. PYTEST_DONT_REWRITE: it has no assertions, and may
be imported before pytest is.
"""

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from .animations.show import show as show
    from .batch.api import render_batch as render_batch
    from .errors import TttError as TttError
    from .framefile.reader import read_frames as read_frames
    from .frames.canvas import Canvas as Canvas
    from .frames.frame import Frame as Frame
    from .frames.style import Style as Style
    from .frames.terminal import Terminal as Terminal
    from .game.perfect_play import best_moves as best_moves
    from .programs.capture import capture as capture
    from .programs.drive import drive as drive
    from .programs.tapes.render import render_tape as render_tape
    from .programs.tapes.run import run_tape as run_tape
    from .records.reading import read_games as read_games
    from .scene.board import draw_board as draw_board
    from .sinks.export import export as export
    from .sinks.options import ExportOptions as ExportOptions
    from .sinks.terminal.play import play as play
    from .sources.cast import read_cast as read_cast
    from .sources.recording import read_recording as read_recording
    from .timeline.animation import Animation as Animation
    from .timeline.clip import clip as clip
    from .timeline.join import join as join
    from .timeline.masks import mask as mask

__version__ = "0.5.0"

_HOMES = {
    "Animation": "timeline.animation",
    "Canvas": "frames.canvas",
    "ExportOptions": "sinks.options",
    "Frame": "frames.frame",
    "Style": "frames.style",
    "Terminal": "frames.terminal",
    "TttError": "errors",
    "best_moves": "game.perfect_play",
    "capture": "programs.capture",
    "clip": "timeline.clip",
    "drive": "programs.drive",
    "draw_board": "scene.board",
    "export": "sinks.export",
    "join": "timeline.join",
    "mask": "timeline.masks",
    "play": "sinks.terminal.play",
    "read_cast": "sources.cast",
    "read_frames": "framefile.reader",
    "read_games": "records.reading",
    "read_recording": "sources.recording",
    "render_batch": "batch.api",
    "render_tape": "programs.tapes.render",
    "run_tape": "programs.tapes.run",
    "show": "animations.show",
}
__all__ = list(_HOMES)


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_HOMES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__


def _draw_svg(shown: object) -> object:
    """For base/notebook.py."""
    return import_module(".sinks.notebook", __name__).svg_of(shown)
