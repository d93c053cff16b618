"""Times a command as a whole process. Needs Unix."""

import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak of the largest process, workers included."""


def run_ttt(*arguments, output=os.devnull):
    return run([sys.executable, "-m", "tictactoe_cli", *arguments], output)


def run(command, output=os.devnull, quiet=False):
    command = list(map(str, command))
    started = time.perf_counter()
    with Path(output).open("wb") as stdout:
        process = subprocess.Popen(command, stdout=stdout, stderr=stdout if quiet else None)
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise subprocess.CalledProcessError(os.waitstatus_to_exitcode(status), command)
    unit = 1 if sys.platform == "darwin" else 1024
    seconds = time.perf_counter() - started
    return Run(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss * unit / 1e6)


def print_table(rows):
    """Each row is what was run, its number of games, and its `Run`."""
    print(f"| {'Run':<30} |   Games | Seconds | CPU seconds | Peak MB |")
    print(f"|{'-' * 32}|--------:|--------:|------------:|--------:|")
    for name, games, (seconds, cpu, megabytes) in rows:
        print(f"| {name:<30} | {games:7,} | {seconds:7.1f} | {cpu:11.1f} | {megabytes:7.0f} |")


def print_row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(title, *columns):
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---|" + "--:|" * (len(columns) - 1))
