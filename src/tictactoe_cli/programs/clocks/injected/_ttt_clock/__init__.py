"""A virtual clock for an unchanged program.

One thread runs at a time, until it waits. When all are waiting, the driver is told, and it moves
the clock. `scheduler` does this, and the other modules make the standard library wait there.
"""

from . import chance, children, dates, files, prompts, signals, sockets, threads
from .link import Link
from .patching import patch_early_imports
from .scheduler import scheduler


def start(seed: int, clock_folder: str, injected_folder: str) -> None:
    """Without a `clock_folder`, only seed chance."""
    if not clock_folder:
        chance.seed_generators(seed)
        return
    variables = {"TTT_CLOCK": clock_folder, "TTT_SEED": str(seed)}
    if not signals.can_be_handled():
        # A subinterpreter. It runs in a thread of the main one, to which it is like code in C.
        chance.seed_generators(seed)
        children.pass_on(variables, injected_folder)
        return
    try:
        link = Link(clock_folder)
    except OSError:  # the capture is over, or out of reach, as from a container
        return
    scheduler.start(link)
    # Later Pythons get other numbers, or two runs of one program would choose the same names.
    earlier = link.count_in()
    chance.seed_generators(f"{seed} {earlier}" if earlier else seed)
    for module in threads, dates, files, sockets, prompts, signals, children, chance:
        module.install()
    children.pass_on(variables, injected_folder)
    patch_early_imports()
