"""The flags that `capture` and `tape` share."""

import click

CLOCK = click.option(
    "--real-time/--virtual-time",
    default=True,
    help="The virtual clock can harm real data: it fakes the date, sleeps and `random`. In return "
    "it skips waiting, and gives the same frames on every run. [default: real]",
)
SHOW_KEYS = click.option("--show-keys", is_flag=True, help="Show the keys beneath the screen.")
