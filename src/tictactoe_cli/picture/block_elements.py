"""Characters that fill parts of a grid over the cell: blocks, sextants and octants."""

import unicodedata

Rect = tuple[int, int, int, int]
"""Left, top, width and height, in pixels."""

_Edges = tuple[int, int, int, int]
"""Left, top, right and bottom, in steps of a grid."""

# In eighths of the cell.
_BARS = {
    "▀": (0, 0, 8, 4),
    "▐": (4, 0, 8, 8),
    "▔": (0, 0, 8, 1),
    "▕": (7, 0, 8, 8),
    **{char: (0, 7 - index, 8, 8) for index, char in enumerate("▁▂▃▄▅▆▇█")},
    **{char: (0, 0, 7 - index, 8) for index, char in enumerate("▉▊▋▌▍▎▏")},
    **{chr(0x1FB82 + n): (0, 0, 8, size) for n, size in enumerate((2, 3, 5, 6, 7))},
    **{chr(0x1FB87 + n): (8 - size, 0, 8, 8) for n, size in enumerate((2, 3, 5, 6, 7))},
    "\U0001cea8": (0, 0, 4, 2),
    "\U0001ceab": (4, 0, 8, 2),
    "\U0001cea3": (0, 6, 4, 8),
    "\U0001cea0": (4, 6, 8, 8),
    "\U0001fbe6": (0, 2, 4, 6),
    "\U0001fbe7": (4, 2, 8, 6),
}
_QUADRANTS = {
    "UPPER LEFT": (0, 0, 4, 4),
    "UPPER RIGHT": (4, 0, 8, 4),
    "LOWER LEFT": (0, 4, 4, 8),
    "LOWER RIGHT": (4, 4, 8, 8),
}

# A pattern has a bit for each part, in reading order. Unicode counts through the patterns, and
# leaves out those that it had as blocks already: any of quadrants, and ten of the bars above.
_SEXTANTS = [bits for bits in range(1, 63) if bits not in (0b010101, 0b101010)]
_OCTANTS = [
    bits
    for bits in range(256)
    if (bits ^ bits >> 2) & 0x33
    and bits not in (0x01, 0x02, 0x03, 0x14, 0x28, 0x3F, 0x40, 0x80, 0xC0, 0xFC)
]
_PATTERNS = ((0x1FB00, _SEXTANTS, 3), (0x1CD00, _OCTANTS, 4))


def mosaic(char: str, width: int, height: int) -> tuple[Rect, ...]:
    """The parts of the cell that `char` fills. There are none if it is no mosaic."""
    if char in _BARS:
        return (_on_grid(_BARS[char], 8, 8, width, height),)
    if "\u2596" <= char <= "\u259f":
        parts = [edges for part, edges in _QUADRANTS.items() if part in unicodedata.name(char)]
        return tuple(_on_grid(edges, 8, 8, width, height) for edges in parts)
    for first, patterns, rows in _PATTERNS:
        if 0 <= (index := ord(char) - first) < len(patterns):
            places = [divmod(bit, 2) for bit in range(2 * rows) if patterns[index] >> bit & 1]
            return tuple(_on_grid((x, y, x + 1, y + 1), 2, rows, width, height) for y, x in places)
    return ()


def _on_grid(edges: _Edges, columns: int, rows: int, width: int, height: int) -> Rect:
    left, right = ((2 * edge * width + columns) // (2 * columns) for edge in edges[::2])
    top, bottom = ((2 * edge * height + rows) // (2 * rows) for edge in edges[1::2])
    left, top = min(left, width - 1), min(top, height - 1)
    return left, top, max(right - left, 1), max(bottom - top, 1)
