"""Runs inside a real xterm. Writes each output in a JSON file, and saves what the screen shows.

It reads the screen by asking for the checksum of each cell, which is that cell's character.
"""

import json
import os
import re
import sys
import tty
from pathlib import Path

source, target = map(Path, sys.argv[1:])
tty.setraw(0)
columns, rows = os.get_terminal_size()
cells = "".join(
    f"\x1b[1;1;{y};{x};{y};{x}*y" for y in range(1, rows + 1) for x in range(1, columns + 1)
)
screens = []
for output in json.loads(source.read_text()):
    os.write(1, f"\x1bc{output}\x1b[6n\x1b[?6l{cells}\x1b[5n".encode())
    answer = ""
    while not answer.endswith("\x1b[0n"):
        answer += os.read(0, 65536).decode()
    sums = re.findall("!~([0-9A-F]{4})", answer)
    text = "".join(chr(-int(checksum, 16) % 256 or 32) for checksum in sums)
    lines = [text[start : start + columns] for start in range(0, len(text), columns)]
    screens.append([lines, re.search(r"\x1b\[\d+;\d+R", answer)[0]])
target.write_text(json.dumps(screens))
