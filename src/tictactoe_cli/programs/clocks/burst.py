"""Reads a program's output in large pieces, since the emulator skips lines only within one."""

import time

from ...frames.emulator.emulator import PIECE_SIZE
from ..process.pseudo_terminal import PseudoTerminal

_FLOOD_BYTES = 16_000
"""After so many at once, more are likely to come."""
_PAUSE_SECONDS, _MAX_SECONDS = 0.0003, 0.04


def read_burst(terminal: PseudoTerminal) -> bytes:
    """All that comes without a pause, within limits. Linux gives only 4 KB at each read."""
    output, give_up = bytearray(), time.monotonic() + _MAX_SECONDS
    while True:
        more = terminal.read()
        if not more and len(output) >= _FLOOD_BYTES:
            time.sleep(_PAUSE_SECONDS)
            more = terminal.read()
        output += more
        if not more or len(output) >= PIECE_SIZE // 2 or time.monotonic() > give_up:
            return bytes(output)
