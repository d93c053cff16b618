"""What commands say on standard error."""

import sys

from ..errors.messages import redacted
from ..frames.text import printable


def tell(message: str) -> None:
    """Print a message, with the user's masks applied. No text in it can steer the terminal."""
    print("\n".join(map(printable, redacted(message).split("\n"))), file=sys.stderr)
