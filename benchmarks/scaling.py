"""Shows that time follows the work, and memory the output, at ten times the frames or cells.

Also that a cast ten times as long is read in ten times the time, and in the same memory.

python benchmarks/scaling.py
"""

import json
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timed_command import run, run_ttt

# Frames, columns and rows: the base, ten times its frames, and ten times its cells.
JOBS = ((1000, 80, 24), (10_000, 80, 24), (1000, 240, 80))
CAST_EVENTS = (2000, 20_000)
ROUNDS = 3


def dashboard(count, columns, rows):
    """Rows of coloured meters. An eighth of them move in each frame, at any size."""
    from tictactoe_cli import Frame

    lines = [""] * rows
    for step in range(count):
        for y in range(step % 8, rows, 8):
            values = ((step * (x + 3) + y * y) % 101 for x in range(columns // 20))
            lines[y] = "".join(
                f"\x1b[{31 + value % 6}m{'█' * (value // 7):15}\x1b[0m{value:3}% "
                for value in values
            )
        yield Frame.from_ansi("\n".join(lines), (columns, rows), duration_ms=40)


def time_exports(folder):
    print("| Format | Frames | Cells | Seconds | Times the base | Peak MB | Output MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for format in ("gif", "svg", "cast"):
        path, base = folder / f"out.{format}", None
        for job in JOBS:
            runs = [run([sys.executable, __file__, path, *job]) for _ in range(ROUNDS)]
            seconds = median(one.seconds for one in runs)
            base = base or seconds
            print(
                f"| {format} | {job[0]:,} | {job[1]}x{job[2]} | {seconds:.2f} "
                f"| {seconds / base:.1f} | {runs[0].megabytes:.0f} "
                f"| {path.stat().st_size / 1e6:.1f} |",
                flush=True,
            )


def write_log(path, events):
    """A cast of a build: a bar that redraws, and after every tenth step a line that scrolls."""
    with path.open("w") as file:
        print(json.dumps({"version": 2, "width": 80, "height": 24}), file=file)
        for step in range(events):
            bar = f"\r\x1b[K\x1b[36m{'━' * (step % 10 * 5)}\x1b[0m {step}"
            line = f"\r\x1b[K\x1b[1;32mBuilt\x1b[0m part {step * 7919 % 100_000}\r\n"
            print(json.dumps([step / 25, "o", bar if step % 10 else line]), file=file)


def time_casts(folder):
    cast = folder / "log.cast"
    read = "import sys, tictactoe_cli\nfor frame in tictactoe_cli.read_cast(sys.argv[1]): pass"
    jobs = {
        "read_cast": lambda: run([sys.executable, "-c", read, cast]),
        "to GIF": lambda: run_ttt("render", "--quiet", cast, "-o", folder / "log.gif"),
    }
    print("\n| A cast | Events | Seconds | Times the base | Peak MB |")
    print("|---|--:|--:|--:|--:|")
    for name, job in jobs.items():
        base = None
        for events in CAST_EVENTS:
            write_log(cast, events)
            runs = [job() for _ in range(ROUNDS)]
            seconds = median(one.seconds for one in runs)
            base = base or seconds
            figures = f"{seconds:.2f} | {seconds / base:.1f} | {runs[0].megabytes:.0f}"
            print(f"| {name} | {events:,} | {figures} |", flush=True)


if __name__ == "__main__":
    if sys.argv[1:]:
        from tictactoe_cli import export

        export(dashboard(*map(int, sys.argv[2:])), sys.argv[1])
    else:
        with TemporaryDirectory() as folder:
            time_exports(Path(folder))
            time_casts(Path(folder))
