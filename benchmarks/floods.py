"""Times floods of lines through every way into ttt, beside the bare pseudo-terminal.

    python benchmarks/floods.py [KIND or WAY]...

Each run is a whole process, so ttt's imports count, and so does the program, which is `cat`.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timed_command import print_heading, print_row, run

LINES, RUNS = 200_000, 3
KINDS = {
    "plain": "line {0} of a build log, with some more words",
    "coloured": "\x1b[32mok\x1b[0m \x1b[1;3{1}mtest_{0}\x1b[0m passed in \x1b[2m{1} ms\x1b[0m",
    "wrapped": "line {0} " + "goes on and " * 7,
    "wide": "第{0}行 日本語のテキストと絵文字 🎉 done",
}
# A cast has an event for each read of the terminal. These come as quickly as `cat` writes them.
EVENT_LENGTH, EVENT_SECONDS = 4095, 0.0001

BARE = """
import os, pty, sys
pid, terminal = pty.fork()
if not pid:
    os.execvp("cat", ["cat", sys.argv[1]])
try:
    while os.read(terminal, 65536):
        pass
except OSError:
    pass
os.wait()
"""
DRIVE = """
import sys
from tictactoe_cli import drive
with drive(["cat", sys.argv[1]], real_time=sys.argv[2] == "real") as app:
    app.wait_for("the end", timeout=600)
    app.wait()
"""
TAPE = """Output out.txt
Type "cat flood.ansi"
Enter
Wait+Screen@10m /the end/
"""
TTT = [sys.executable, "-m", "tictactoe_cli"]
CAPTURE = [*TTT, "capture", "-q", "-o", "out.txt"]
WAYS = {
    "bare": [sys.executable, "-c", BARE, "flood.ansi"],
    "drive": [sys.executable, "-c", DRIVE, "flood.ansi", "virtual"],
    "drive-real": [sys.executable, "-c", DRIVE, "flood.ansi", "real"],
    "capture": [*CAPTURE, "--", "cat", "flood.ansi"],
    "capture-real": [*CAPTURE, "--real-time", "--", "cat", "flood.ansi"],
    "tape": [*TTT, "tape", "-q", "--golden", "--virtual-time", "flood.tape"],
    "tape-real": [*TTT, "tape", "-q", "--golden", "flood.tape"],
    "cast": [*TTT, "render", "-q", "flood.cast", "-o", "out.txt"],
    "saved": [*TTT, "render", "-q", "flood.ansi", "--size", "80x24", "-o", "out.txt"],
}
LIMITED = {"tape", "tape-real", "saved"}
"""These refuse ten times the flood: a golden takes 500,000 lines, and saved output 20 MB."""


def write_flood(kind, count):
    """As saved output, a cast and a tape. A child's peak memory begins at ours, so hold little."""
    with Path("flood.ansi").open("w", encoding="utf-8") as file:
        file.writelines(KINDS[kind].format(n, n % 7) + "\n" for n in range(count))
        file.write("the end\n")
    with Path("flood.ansi").open(encoding="utf-8") as file, Path("flood.cast").open("w") as cast:
        print(json.dumps({"version": 2, "width": 80, "height": 24}), file=cast)
        for n, text in enumerate(iter(lambda: file.read(EVENT_LENGTH), "")):
            print(json.dumps([n * EVENT_SECONDS, "o", text.replace("\n", "\r\n")]), file=cast)
    Path("flood.tape").write_text(TAPE)


def measure(way, runs):
    """The run that took the median of processor time."""
    timed = []
    for _ in range(runs):
        Path("flood.frames").unlink(missing_ok=True)
        try:
            timed.append(run(WAYS[way], quiet=True))
        except subprocess.CalledProcessError:
            sys.exit(f"the flood through {way} failed")
    return sorted(timed, key=lambda each: each.cpu_seconds)[runs // 2]


def main(chosen):
    kinds = [kind for kind in KINDS if kind in chosen] or KINDS
    ways = [way for way in WAYS if way in chosen and way != "bare"] or [*WAYS][1:]
    columns = "Lines", "Way", "Seconds", "CPU seconds", "Times the bare terminal's seconds"
    print_heading(f"Floods of {LINES:,} lines", *columns, "Peak MB", "With ten times the lines")
    for kind in kinds:
        write_flood(kind, LINES)
        results = {way: measure(way, RUNS) for way in ["bare", *ways]}
        write_flood(kind, 10 * LINES)
        for way, (seconds, cpu, megabytes) in results.items():
            longer = "–" if way in LIMITED else f"{measure(way, 1).megabytes:.0f}"
            times = f"{seconds / results['bare'].seconds:.1f}"
            print_row(kind, way, f"{seconds:.2f}", f"{cpu:.2f}", times, f"{megabytes:.0f}", longer)


if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - {*KINDS, *WAYS}:
        sys.exit(f"unknown {unknown.pop()!r}; choose from {', '.join([*KINDS, *WAYS])}")
    with TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(sys.argv[1:])
