"""For a ttt that itself runs on the virtual clock of another, as in a tape that shows ttt.

Whether a look finds its program still at work is chance, and each pause before the next look would
pass on the outer clock. So there it lets the program come to rest first, which takes no time.
"""

import sys


def let_program_rest() -> None:
    """Call this before each look at the program. Without an outer clock it does nothing."""
    injected = sys.modules.get("_ttt_clock")
    if injected and injected.scheduler.manages_current_thread():
        injected.scheduler.let_others_settle()
