"""How long the 20 seconds of `python -m rich.status` take to become a GIF.

python benchmarks/capture_status.py
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from timed_command import run_ttt

RUNS = 5
PROGRAM_SECONDS = 20

with tempfile.TemporaryDirectory() as folder:
    gifs = [Path(folder, f"{number}.gif") for number in range(RUNS)]
    runs = [
        run_ttt(
            "capture",
            "--virtual-time",
            "-q",
            "--gif",
            gif,
            "--",
            sys.executable,
            "-m",
            "rich.status",
        )
        for gif in gifs
    ]
    different = {gif.read_bytes() for gif in gifs}

seconds, cpu_seconds, megabytes = map(median, zip(*runs, strict=True))
print(f"The median of {RUNS} runs, start-up included:")
print(f"{seconds:.2f} s, {PROGRAM_SECONDS / seconds:.0f} times as fast as the program runs")
print(f"{cpu_seconds:.2f} CPU seconds, {megabytes:.0f} MB at the peak")
if len(different) > 1:
    sys.exit("the GIFs differ")
print(f"{len(different.pop()) / 1000:.0f} KB, the same bytes each time")
