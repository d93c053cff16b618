"""Braille patterns, which draw eight dots in a cell."""

FIRST = 0x2800
"""The code point of the empty pattern. Each dot adds its bit."""

DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))
"""The column and the row of the dot for each bit."""


def bits_of(char: str) -> int | None:
    """None if `char` is no pattern."""
    return ord(char) - FIRST if len(char) == 1 and "⠀" <= char <= "⣿" else None
