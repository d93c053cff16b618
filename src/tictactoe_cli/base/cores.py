"""How many CPU cores this process may use."""

import os
import sys
import threading


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def has_a_core_to_spare() -> bool:
    """Whether a second thread would help. In a worker it would not: its peers use the cores."""
    processes = sys.modules.get("multiprocessing")  # slow to import, and a worker has it already
    if processes and processes.parent_process():
        return False
    return core_count() > 1 and threading.current_thread() is threading.main_thread()
