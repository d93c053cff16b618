"""The commands of kitty's graphics protocol. None is answered, as we claim no graphics."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import count

from ...style import PLAIN, Cell, Row
from ..parser import MAX_PICTURE_LENGTH
from ..screen import CELL_PIXELS, Screen
from .decoding import Payload, PictureError, fields_of, number
from .half_blocks import Room, cell_of, draw, halves_of, move_past, scaled
from .kitty_images import KittyImage, read_image
from .kitty_placements import Placement, Placements
from .placeholders import MARKS, placeholders_in

MAX_IMAGES = 256
"""The oldest image is forgotten. What it has drawn stays."""

Keys = dict[str, str]
_NEVER_SENT = "its data is not in the output"


class KittyPictures:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._images: dict[int, KittyImage] = {}
        self._placements = Placements(screen)
        self._serials = count(1)
        self._unfinished: tuple[Keys, Payload] | None = None
        self.resolved = lru_cache(maxsize=512)(self._resolve)
        """A row with the cells of pictures in place of its placeholders."""

    def run(self, control: str) -> None:
        header, _, data = control[3:].removesuffix("\x07").partition(";")
        keys = fields_of(header, ",")
        is_last = keys.get("m") != "1"
        if self._unfinished and keys.get("a", "t") not in ("d", "p", "q"):
            keys, payload = self._unfinished
        else:
            payload = Payload()
        payload.add_too_much() if len(control) > MAX_PICTURE_LENGTH else payload.add(data)
        self._unfinished = None if is_last else (keys, payload)
        if is_last:
            self._act(keys, payload)

    def _act(self, keys: Keys, payload: Payload) -> None:
        # An image has an id, or a number for which the terminal would choose an id.
        key = number(keys.get("i")) or -number(keys.get("I"))
        action = keys.get("a", "t")
        if action in ("t", "T"):
            if key > 0 and key in self._images:
                self._placements.remove(lambda placement, x, y: placement.image == key)
            self._keep(key, read_image(keys, payload))
        if action in ("T", "p"):
            if key not in self._images:
                self._keep(key, KittyImage(PictureError(_NEVER_SENT)))
            self._place(key, keys)
        elif action == "d":
            self._delete(key, keys)

    def _keep(self, key: int, image: KittyImage) -> None:
        self._images.pop(key, None)
        self._images[key] = image
        if len(self._images) > MAX_IMAGES:
            del self._images[next(iter(self._images))]
        self.resolved.cache_clear()

    def _place(self, key: int, keys: Keys) -> None:
        image, is_virtual = self._images[key].part(keys), keys.get("U") == "1"
        if number(keys.get("P")):
            self._screen.pictures.warn(PictureError("it is placed relative to another picture"))
        elif is_virtual:
            halves = halves_of(self._screen, image.pixels, _room(image, keys, True), len(MARKS))
            self._images[key].behind_placeholders = halves
            self.resolved.cache_clear()
        else:
            self._draw(key, image, _room(image, keys, False), keys)

    def _draw(self, key: int, image: KittyImage, room: Room, keys: Keys) -> None:
        new = Placement(key, number(keys.get("p")), _z_index(keys), next(self._serials))
        if key and new.id:
            self._placements.remove(lambda old, x, y: (old.image, old.id) == (key, new.id))
        screen, moves = self._screen, keys.get("C") != "1"
        draw(screen, image.pixels, room, partial(self._placements.cover, new), moves_cursor=moves)
        self._placements.forget_unseen()
        if moves:
            move_past(screen, room)
            if screen.x == screen.edge:
                screen.next_line()

    def _delete(self, key: int, keys: Keys) -> None:
        kind, cursor = keys.get("d", "a").lower(), (self._screen.x, self._screen.y)
        at_x, at_y, wanted = (number(keys.get(name)) for name in "xyp")
        z = _z_index(keys)
        tests: dict[str, Callable[[Placement, int, int], bool]] = {
            "a": lambda placement, x, y: True,
            "i": lambda placement, x, y: placement.image == key and wanted in (0, placement.id),
            "r": lambda placement, x, y: at_x <= placement.image <= at_y,
            "c": lambda placement, x, y: (x, y) == cursor,
            "p": lambda placement, x, y: (x + 1, y + 1) == (at_x, at_y),
            "q": lambda placement, x, y: (x + 1, y + 1, placement.z) == (at_x, at_y, z),
            "x": lambda placement, x, y: x + 1 == at_x,
            "y": lambda placement, x, y: y + 1 == at_y,
            "z": lambda placement, x, y: placement.z == z,
        }
        if test := tests.get("i" if kind == "n" else kind):
            self._placements.remove(test)
        for other, image in self._images.items():
            if at_x <= other <= at_y if kind == "r" else kind in ("i", "n") and other == key:
                image.behind_placeholders = []
                self.resolved.cache_clear()

    def _resolve(self, row: Row) -> Row:
        cells = list(row)
        for x, key, down, across in placeholders_in(row):
            if not (image := self._images.get(key)):
                self._screen.pictures.warn(PictureError(_NEVER_SENT))
            rows = image.behind_placeholders if image else []
            is_inside = down < len(rows) and across < len(rows[down])
            blank = Cell(" ", PLAIN._replace(bg=row[x].style.bg))
            cells[x] = cell_of(rows[down][across], blank) if is_inside else blank
            if x + 1 < len(row) and not row[x + 1].char:  # a mark has made it wide
                cells[x + 1] = blank
        return row if cells == list(row) else tuple(cells)


def _z_index(keys: Keys) -> int:
    text = keys.get("z", "")
    return -number(text[1:]) if text.startswith("-") else number(text)


def _room(image: KittyImage, keys: Keys, is_virtual: bool) -> Room:
    """A picture is stretched to its cells. Behind placeholders it is centred in them instead."""
    width = number(keys.get("c")) * CELL_PIXELS[0]
    height = number(keys.get("r")) * CELL_PIXELS[1]
    if not image.size:
        return Room.for_pixels(width, height)
    filled = scaled(image.size, width, height, stretch=not is_virtual)
    cells = Room.for_pixels(width or filled[0], height or filled[1]).cells
    across, down = Room.for_pixels(*filled).filled
    offset = ((cells[0] - across) // 2, (2 * cells[1] - down) // 2) if is_virtual else (0, 0)
    return Room(cells, (across, down), offset)
