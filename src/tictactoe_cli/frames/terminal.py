"""The emulator, as something that gives frames."""

from .emulator.emulator import Emulator
from .emulator.screen import Screen
from .frame import TICK_MS, Frame, Size, checked_size


class Terminal:
    """A terminal without a window: write a program's output to it, and take frames of it."""

    def __init__(self, size: Size = (80, 24)) -> None:
        self._emulator = Emulator(Screen(*checked_size(size)))

    def write(self, output: str | bytes) -> None:
        """Bytes are UTF-8. A write may end anywhere, even within a character or a sequence."""
        self._emulator.write(output)

    def frame(self, duration_ms: int = TICK_MS, marker: str | None = None) -> Frame:
        """The screen as it stands, without its cursor."""
        view = self._emulator.screen.view()
        return Frame(view.rows, duration_ms, marker, wraps=view.wraps, has_picture=view.has_picture)
