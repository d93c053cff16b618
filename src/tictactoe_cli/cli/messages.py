"""What commands say on standard error."""

import click

from ..frames.text import printable


def tell(message: str) -> None:
    """Print a message. File names and names in it cannot steer the terminal."""
    click.echo("\n".join(map(printable, message.split("\n"))), err=True)
