"""What commands write to standard output."""

import sys
from collections.abc import Iterable
from itertools import islice

# Containers often set PYTHONUNBUFFERED, which makes each write a system call.
_LINES_AT_ONCE = 200


def print_lines(lines: Iterable[str]) -> None:
    lines = iter(lines)
    while some := list(islice(lines, _LINES_AT_ONCE)):
        sys.stdout.write("\n".join(some) + "\n")
    sys.stdout.flush()
