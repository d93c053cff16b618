"""Renders a cast to every format, and again at ten times its length: memory should not follow.

python benchmarks/scaling.py
"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory

from timed_command import print_heading, print_row, run_ttt

COLUMNS, ROWS = 80, 24
# The formats, any flags, and the frames of the shorter cast: fewer where each takes longer.
JOBS = [
    ("gif", "", 1000),
    ("apng", "", 200),
    ("webp", "", 150),
    ("mp4", "", 200),
    ("webm", "", 100),
    ("svg", "", 2000),
    ("cast", "", 1000),
    ("frames", "", 1000),
    ("png txt", "", 500),
    ("gif svg cast", "--crop", 400),
]


def write_dashboard(path, frames):
    """A cast of coloured meters with counters. An eighth of the rows change in each frame."""
    with path.open("w") as file:
        print(json.dumps({"version": 2, "width": COLUMNS, "height": ROWS}), file=file)
        for step in range(frames):
            output = ""
            for y in range(step % 8, ROWS, 8):
                output += f"\x1b[{y + 1}H"
                for x in range(COLUMNS // 20):
                    value = (step * (x + 3) + y * y) % 101
                    bar = f"\x1b[{31 + value % 6}m{'█' * (value // 8):13}\x1b[0m"
                    output += f"{bar}{step * (x + 1) + y:6} "
            print(json.dumps([step / 25, "o", output]), file=file)


def main(folder):
    columns = "Output", "Frames", "Seconds", "Output MB", "Peak MB"
    print_heading("Growth: a cast / one ten times as long", *columns)
    for formats, flags, frames in JOBS:
        outputs, runs = [folder / f"out.{format}" for format in formats.split()], []
        for count in (frames, 10 * frames):
            write_dashboard(cast := folder / "dashboard.cast", count)
            run = run_ttt("render", "-q", cast, *flags.split(), *(f"-o{path}" for path in outputs))
            size = sum(path.stat().st_size for path in outputs) / 1e6
            runs.append([f"{count:,}", f"{run.seconds:.1f}", f"{size:.1f}", f"{run.megabytes:.0f}"])
        name = " + ".join(formats.split()) + (flags and f", with `{flags}`")
        print_row(name, *map(" / ".join, zip(*runs, strict=True)))


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
