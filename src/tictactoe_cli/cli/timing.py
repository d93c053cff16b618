"""The flags that cut, mask and retime frames from any source: one for each field of `Timing`."""

import click

TIMING = {
    "clip": click.option(
        "--clip",
        metavar="START..END",
        help="Only this part, in seconds or markers. Or `markers`: the marked frames alone.",
    ),
    "mask": click.option(
        "--mask",
        nargs=2,
        multiple=True,
        metavar="PATTERN TEXT",
        help="Show TEXT for each match of a regular expression. May be repeated.",
    ),
    "speed": click.option("--speed", type=float, metavar="FACTOR", help="2 is twice as fast."),
    "fps": click.option("--fps", type=float, metavar="N", help="At most N frames a second."),
    "hold": click.option(
        "--hold", type=float, metavar="SECONDS", help="How long the last frame stays."
    ),
}
