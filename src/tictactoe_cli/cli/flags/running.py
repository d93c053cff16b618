"""The flags that `capture` and `tape` share."""

from .groups import Flag

CLOCK = Flag(
    "--real-time/--virtual-time",
    "The virtual clock skips waiting, and gives the same frames on every run. It can harm real "
    "data: Python programs see a fixed date, and `random` is seeded. [default: real]",
)
DATE = Flag("--date DATE", "With --virtual-time, the date that all programs see: 2025-06-01T09:30.")
SHOW_KEYS = Flag("--show-keys", "Show the pressed keys beneath the screen.")
