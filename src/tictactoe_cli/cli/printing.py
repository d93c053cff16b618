"""What commands write to standard output."""

import os
import sys
from collections.abc import Iterable

from ..errors import ExportError


def print_lines(lines: Iterable[str]) -> None:
    """Print `lines` as they come. A full disk is an error like any other."""
    try:
        sys.stdout.writelines(f"{line}\n" for line in lines)
        sys.stdout.flush()
    except BrokenPipeError:  # click leaves quietly
        raise
    except OSError as error:
        # Python would try again on its way out, and fail aloud.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise ExportError(f"cannot write to standard output: {error.strerror}") from None
