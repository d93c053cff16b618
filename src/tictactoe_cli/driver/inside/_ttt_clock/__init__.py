"""A virtual clock for an unchanged program.

One thread runs at a time, until it waits. When all are waiting, the clock jumps to the earliest
deadline, or to the next key. Work takes no time. `scheduler` does this, and the other modules
make the standard library wait there.
"""

from . import chance, children, dates, files, prompts, signals, threads
from .patching import mend_early_imports
from .scheduler import scheduler


def start(channel: int, seed: int) -> None:
    if not scheduler.start(channel):
        return
    try:
        for module in threads, dates, files, prompts, signals, children:
            module.install()
        chance.install(seed)
        mend_early_imports()
    except Exception:  # some later Python has changed what we lean on, and will say so
        scheduler.leave()
        raise
