"""What commands say on standard error."""

import sys

from ..frames.text import printable


def tell(message: str) -> None:
    """Print a message. File names and names in it cannot steer the terminal."""
    print("\n".join(map(printable, message.split("\n"))), file=sys.stderr)
