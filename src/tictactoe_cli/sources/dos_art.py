"""ANSI art from DOS: code page 437, a fixed width, and a SAUCE record after its end."""

from ..base.storage.decoding import encoding_of
from ..frames.emulator.screen import Screen
from ..frames.frame import MAX_SIZE
from ..frames.style import Row
from ..picture.look import Look
from ..picture.theme import Theme, parse_hex

_END_OF_FILE = b"\x1a"
_SAUCE_LENGTH = 128
# DOS drew a picture for each control code that it did not obey.
_PICTURES = str.maketrans(
    "\x01\x02\x03\x04\x05\x06\x0b\x0c\x0e\x0f\x10\x11\x12\x13\x14\x15\x16\x17\x18\x19\x1c\x1d\x1e\x1f",
    "☺☻♥♦♣♠♂♀♫☼►◄↕‼¶§▬↨↑↓∟↔▲▼",
)
_VGA = (
    "000000 aa0000 00aa00 aa5500 0000aa aa00aa 00aaaa aaaaaa "
    "555555 ff5555 55ff55 ffff55 5555ff ff55ff 55ffff ffffff"
)
_PALETTE = tuple(map(parse_hex, _VGA.split()))
DOS_LOOK = Look(theme=Theme(_PALETTE[7], _PALETTE[0], _PALETTE), bold_is_bright=True)


class DosScreen(Screen):
    """A full row wraps at once, and clearing the screen sends the cursor home."""

    def write(self, cells: Row) -> None:
        super().write(cells)
        if self.x == self.columns:
            self.next_line()

    def can_skip_lines(self) -> bool:
        return False

    def erase_in_display(self, part: int) -> None:
        super().erase_in_display(part)
        if part == 2:
            self.move_to(0, 0)


def art_and_width(data: bytes, suffix: str) -> tuple[str, int] | None:
    """None if it is no DOS art, which has a SAUCE record, or is an .ans file in a code page."""
    sauce = record if (record := data[-_SAUCE_LENGTH:]).startswith(b"SAUCE00") else b""
    if not (sauce or (suffix == ".ans" and _is_code_page(data))):
        return None
    art = data[: len(data) - len(sauce)].partition(_END_OF_FILE)[0]
    # Data type 1 is text, whose first number is its width.
    width = int.from_bytes(sauce[96:98], "little") if sauce[94:95] == b"\x01" else 0
    # Some editors of today save UTF-8.
    text = art.decode("cp437" if _is_code_page(art) else "utf_8_sig", "replace")
    return text.translate(_PICTURES), min(width or 80, MAX_SIZE[0])


def _is_code_page(data: bytes) -> bool:
    """Read as Unicode, much of what is not ASCII in DOS art is bad. Damage is far rarer."""
    text = data.decode(encoding_of(data), "replace")
    return 4 * text.count("\ufffd") > len(text) - len(text.encode("ascii", "ignore"))
