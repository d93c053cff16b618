"""The pictures of one screen, in any of the three protocols."""

from ....errors import warn
from ...style import Row
from ..screen import Screen
from .decoding import PictureError
from .iterm import ItermPictures
from .kitty import KittyPictures


class InlinePictures:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._iterm = ItermPictures(screen)
        self._kitty = KittyPictures(screen)
        self._warned: set[str] = set()
        self.has_placeholders = False

    def run(self, control: str) -> None:
        if control.startswith("\x1b_"):
            self._kitty.run(control)
        elif control.startswith("\x1b]"):
            self._iterm.run(control)
        else:
            from .sixel import draw_sixel  # only this needs numpy

            draw_sixel(self._screen, control)

    def resolved(self, rows: list[Row]) -> list[Row]:
        """`rows` with the cells of pictures in place of kitty's placeholders."""
        return list(map(self._kitty.resolved, rows)) if self.has_placeholders else rows

    def warn(self, error: PictureError) -> None:
        """Once for each cause, as a program may send many pictures a second."""
        if (cause := str(error)) not in self._warned:
            self._warned.add(cause)
            warn(f"an inline picture is left blank, because {cause}")
