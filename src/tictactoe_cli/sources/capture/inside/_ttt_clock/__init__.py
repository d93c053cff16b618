"""A virtual clock for an unchanged program.

One thread runs at a time, until it waits. When all are waiting, the clock jumps to the earliest
deadline, or to the next key. Work takes no time. `scheduler` does this, and the other modules
make the standard library wait there.
"""

from . import chance, children, dates, files, prompts, signals, threads
from .scheduler import scheduler


def start(channel: int, seed: int) -> None:
    if not scheduler.start(channel):
        return
    # Locks come first, so that whatever is imported later makes ours.
    threads.install()
    dates.install()
    files.install()
    prompts.install()
    signals.install()
    children.install()
    chance.install(seed)
