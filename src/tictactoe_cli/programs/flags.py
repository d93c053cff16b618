"""The flags that `capture` and `tape` share."""

from ..base.flags import Flag

CLOCK = Flag(
    "--real-time/--virtual-time",
    "The virtual clock skips waiting, and gives the same frames on every run. It can harm real "
    "data: Python programs see a fixed date, and `random` is seeded. [default: real]",
)
DATE = Flag(
    "--date DATE",
    "Give every program this date, as 2030-12-24 or 2030-12-24T18:30 (UTC). Needs --virtual-time.",
)
SHOW_KEYS = Flag("--show-keys", "Show the pressed keys beneath the screen.")
