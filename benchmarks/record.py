"""How `ttt record` feels, and what it holds: from key to screen, and memory over an hour.

    python benchmarks/record.py            # about four minutes
    python benchmarks/record.py --paced    # the hour takes an hour

It drives the real command on a pseudo-terminal. The terminal's own time to paint is not included.
A minute of the session has 300 keys, 2,000 lines of output and 600 frames of an animation, and no
two minutes show the same text. Without --paced, each key follows the answer to the one before.
"""

import os
import select
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from timed_command import print_heading, print_row

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from pseudo_terminal import TTT, PseudoTerminal

KEYS = 400
TYPING_PAUSE = 0.02
SIZES = (80, 24), (200, 50)
BASH = "bash", "--noprofile", "--norc"
PAGER = "less", "lines.txt"
PROMPT = b"133;ended"
ANIMATION = r"""
import sys, time
minute, pause = sys.argv[1], float(sys.argv[2])
for frame in range(600):
    bar = f"\x1b[3{frame % 8}m{'#' * (frame // 10):60}\x1b[m"
    print(f"\r{bar} {minute}.{frame}", end="", flush=True)
    time.sleep(pause)
print()
"""


def answer(terminal, key, wanted=b""):
    """The milliseconds until `wanted`, or anything, comes back. Nothing parses the output."""
    start, received = time.perf_counter(), b""
    terminal.type(key)
    while not (received and wanted in received):
        if not select.select([terminal.master], [], [], 60)[0]:
            sys.exit(f"no answer to {key!r}")
        received = received[-len(PROMPT) :] + os.read(terminal.master, 1 << 16)
    return (time.perf_counter() - start) * 1000


def drain(terminal, seconds):
    while select.select([terminal.master], [], [], seconds)[0]:
        os.read(terminal.master, 1 << 16)


def key_times(command, keys, size, folder):
    with PseudoTerminal(*command, size=size, cwd=folder) as terminal:
        select.select([terminal.master], [], [], 60)
        drain(terminal, 1)
        times = []
        for key in keys:
            times.append(answer(terminal, key))
            drain(terminal, TYPING_PAUSE)
        return times


def print_latency(folder):
    line = ": the quick brown fox jumps over the lazy dog\r"
    programs = {
        "typing in bash": (BASH, [], (line * KEYS)[:KEYS]),
        "scrolling in less": (PAGER, ["--", *PAGER], "j" * KEYS),
    }
    columns = "Keys", "Size", "Alone, median", "Recorded, median", "99th percentile", "Worst"
    print_heading(f"From key to screen, in ms, for {KEYS} keys, with a tape and a GIF", *columns)
    for name, (alone, arguments, keys) in programs.items():
        for size in SIZES:
            recording = [*TTT, "record", "--force", "keys.tape", "--gif", "keys.gif", *arguments]
            bare, times = (key_times(each, keys, size, folder) for each in (alone, recording))
            tail = statistics.quantiles(times, n=100)[-1], max(times)
            figures = statistics.median(bare), statistics.median(times), *tail
            print_row(name, "{}x{}".format(*size), *(f"{ms:.2f}" for ms in figures))


def work_a_minute(terminal, minute, is_paced):
    def type_keys(keys):
        for key in keys:
            answer(terminal, key)
            drain(terminal, 0.1 if is_paced else 0)

    def run(command):
        type_keys(command)
        answer(terminal, "\r", PROMPT)
        drain(terminal, 0.02)

    start = time.monotonic()
    run(f"seq {minute:02}0001 {minute:02}2000")
    run(f"{Path(sys.executable).name} animation.py {minute:02} {0.04 if is_paced else 0.001:.3f}")
    run(f": minute {minute:02} " + "and then some more words " * 5)
    type_keys(f"less +{minute:02}00 lines.txt")
    answer(terminal, "\r", b"Line")
    drain(terminal, 0.05)
    type_keys("j" * 90)
    answer(terminal, "q", PROMPT)
    drain(terminal, max(start + 60 - time.monotonic(), 0) if is_paced else 0.02)


def megabytes(minutes, outputs, folder, is_paced):
    """The recorder's memory at the end of the session, and its peak, which is in the writing."""
    command = *TTT, "record", "--force", "work.tape", *outputs
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    with PseudoTerminal(*command, cwd=folder, env={"PATH": path}) as terminal:
        terminal.wait_for(">")
        drain(terminal, 0.5)
        for minute in range(1, minutes + 1):
            work_a_minute(terminal, minute, is_paced)
        recording = psutil.Process(terminal.process.pid).memory_info().rss
        terminal.type("\x04")
        _, status, usage = os.wait4(terminal.process.pid, 0)
        assert status == 0
    return recording / 1e6, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6


def print_memory(folder, is_paced):
    columns = "Outputs", "Recording, a minute", "An hour", "Peak, a minute", "An hour"
    print_heading("Memory of the recorder, in MB", *columns)
    for outputs in [["--gif", "work.gif"]] if is_paced else [[], ["--gif", "work.gif"]]:
        minute, hour = (megabytes(length, outputs, folder, is_paced) for length in (1, 60))
        figures = (f"{mb:.1f}" for pair in zip(minute, hour, strict=True) for mb in pair)
        print_row("a tape and a GIF" if outputs else "a tape", *figures)


def main(is_paced):
    with TemporaryDirectory() as folder:
        lines = (f"Line {number} {'of a long file ' * 4}\n" for number in range(10_000))
        Path(folder, "lines.txt").write_text("".join(lines))
        Path(folder, "animation.py").write_text(ANIMATION)
        print_latency(folder)
        print_memory(folder, is_paced)


if __name__ == "__main__":
    main(sys.argv[1:] == ["--paced"])
