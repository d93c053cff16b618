"""Starts the virtual clock, leaves no trace for child processes, and makes way for its namesake.

Any Python at all may import this, so it keeps to the oldest syntax.
"""

import os
import sys

here = __file__.rpartition(os.sep)[0]
sys.path[:] = [path for path in sys.path if path != here]
paths = [path for path in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if path != here]
if paths:
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)

setting = os.environ.pop("TTT_CLOCK", "")
# The captured process leads its session. Any other is a child of some script.
if setting and os.getsid(0) == os.getpid() and sys.hexversion >= 0x030B0000:
    sys.path.insert(0, here)
    clock = __import__("_ttt_clock")
    sys.path.remove(here)
    clock.start(*map(int, setting.split()))

this = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError as error:
    sys.modules[__name__] = this
    if getattr(error, "name", __name__) != __name__:
        raise
