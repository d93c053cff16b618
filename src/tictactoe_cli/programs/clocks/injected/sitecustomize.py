"""Starts the virtual clock or seeds chance, and then runs the user's own sitecustomize, if any.

Any Python at all may import this, so it keeps to the oldest syntax.
"""

import os
import sys

here = __file__.rpartition(os.sep)[0]
sys.path[:] = [path for path in sys.path if path != here]
paths = [path for path in os.environ.pop("PYTHONPATH", "").split(os.pathsep) if path != here]
if paths:
    os.environ["PYTHONPATH"] = os.pathsep.join(paths)

seed, clock_folder = os.environ.pop("TTT_SEED", ""), os.environ.pop("TTT_CLOCK", "")
if seed and sys.hexversion >= 0x030B0000:
    sys.path.insert(0, here)
    clock = __import__("_ttt_clock")
    sys.path.remove(here)
    clock.start(int(seed), clock_folder, here)

this = sys.modules.pop(__name__)
try:
    __import__(__name__)
except ImportError as error:
    sys.modules[__name__] = this
    if getattr(error, "name", __name__) != __name__:
        raise
