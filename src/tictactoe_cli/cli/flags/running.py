"""The flags that `capture` and `tape` share."""

from .groups import Flag

CLOCK = Flag(
    "--real-time/--virtual-time",
    "The virtual clock can harm real data: it fakes the date, sleeps and `random`. In return it "
    "skips waiting, and gives the same frames on every run. [default: real]",
)
SHOW_KEYS = Flag("--show-keys", "Show the keys beneath the screen.")
