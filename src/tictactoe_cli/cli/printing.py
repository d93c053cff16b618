"""What commands write to standard output."""

import os
import sys
from collections.abc import Iterable
from itertools import islice

from ..errors import ExportError

# Containers often set PYTHONUNBUFFERED, which makes each write a system call.
_LINES_AT_ONCE = 200


def print_lines(lines: Iterable[str]) -> None:
    """Print `lines` as they come. A full disk is an error like any other."""
    lines = iter(lines)
    try:
        while some := list(islice(lines, _LINES_AT_ONCE)):
            sys.stdout.write("\n".join(some) + "\n")
        sys.stdout.flush()
    except BrokenPipeError:  # click leaves quietly
        raise
    except OSError as error:
        # Python would try again on its way out, and fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise ExportError(f"cannot write to standard output: {error.strerror}") from None
