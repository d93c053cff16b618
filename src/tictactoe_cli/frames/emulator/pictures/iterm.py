"""iTerm2's inline images (OSC 1337), in one piece or in several."""

from ..parser import MAX_PICTURE_LENGTH
from ..screen import CELL_PIXELS, Screen
from .decoding import Payload, PictureError, Pixels, Size, fields_of, image_from_file, number
from .half_blocks import Room, cell_of, draw, move_past, scaled


class ItermPictures:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._fields: dict[str, str] = {}
        self._payload = Payload()

    def run(self, control: str) -> None:
        command, _, text = control.removeprefix("\x1b]1337;").removesuffix("\x07").partition("=")
        if command in ("File", "MultipartFile"):
            header, _, text = text.partition(":")
            self._fields, self._payload = fields_of(header, ";"), Payload()
        if len(control) > MAX_PICTURE_LENGTH:
            self._payload.add_too_much()
        self._payload.add(text)
        if command in ("File", "FileEnd"):
            fields, payload = self._fields, self._payload
            self._fields, self._payload = {}, Payload()
            if fields.get("inline") == "1":  # anything else is a download
                self._show(fields, payload)

    def _show(self, fields: dict[str, str], payload: Payload) -> None:
        try:
            image: Pixels = image_from_file(payload.decoded())
        except PictureError as error:
            image = error
        screen, blank = self._screen, self._screen.pen.erased
        room = self._room(fields, image.size)
        moves = fields.get("doNotMoveCursor") != "1"
        draw(screen, image, room, lambda halves, _: cell_of(halves, blank), moves_cursor=moves)
        if moves:
            move_past(screen, room)

    def _room(self, fields: dict[str, str], size: Size | None) -> Room:
        screen = self._screen
        width = _pixels(fields.get("width", ""), CELL_PIXELS[0], screen.columns)
        height = _pixels(fields.get("height", ""), CELL_PIXELS[1], screen.height)
        if not size:
            return Room.for_pixels(width, height)
        if not (width or height):  # a picture of its own size shrinks to fit across
            width = min(size[0], CELL_PIXELS[0] * max(screen.columns - screen.x, 1))
        stretch = fields.get("preserveAspectRatio") == "0"
        filled = scaled(size, width, height, stretch=stretch)
        whole = Room.for_pixels(width or filled[0], height or filled[1])
        return Room(whole.cells, Room.for_pixels(*filled).filled)


def _pixels(length: str, per_cell: int, cells: int) -> float:
    """A width or a height such as `40`, `400px` or `50%`. It is 0 for `auto`."""
    if length.endswith("px"):
        return number(length[:-2])
    if length.endswith("%"):
        return number(length[:-1]) * cells * per_cell / 100
    return number(length) * per_cell
