"""Times `assert_frames` on long animations: python benchmarks/golden_compare.py

Each figure covers taking in the actual frames, reading the golden, comparing, and wording the
failure. Making the frames is left out. Time that grows linearly doubles from column to column.
"""

import tempfile
import time
from itertools import cycle, islice
from pathlib import Path
from random import Random

from tictactoe_cli import Frame
from tictactoe_cli.testing import assert_frames

COUNTS = (2_500, 5_000, 10_000)
SIZE = (80, 24)


def log_rows(count, random):
    texts = (
        f"\x1b[2m{number:6}\x1b[0m \x1b[{random.randint(31, 36)}m{random.randbytes(8).hex()}"
        f"\x1b[0m {random.randbytes(27).hex()}"
        for number in range(count)
    )
    return [Frame.from_ansi(text, (SIZE[0], 1)).rows[0] for text in texts]


def log(count, seed):
    """A coloured log that scrolls, so every row of every frame changes."""
    rows = log_rows(count + SIZE[1], Random(seed))
    return [Frame(tuple(rows[number : number + SIZE[1]])) for number in range(count)]


def noise(count, seed):
    """The worst case: every row changes, and none comes back while a cache still holds it."""
    rows = cycle(log_rows(5_000, Random(seed)))
    return [Frame(tuple(islice(rows, SIZE[1]))) for _ in range(count)]


def spinner(count, seed):
    """Four pictures in any order: no frame is unique, which is the hard case for a diff."""
    return Random(seed).choices([Frame.from_ansi(spoke, SIZE) for spoke in "|/-\\"], k=count)


def with_insertion(frames):
    middle = len(frames) // 2
    return [*frames[:middle], Frame.from_ansi("extra", SIZE), *frames[middle:]]


CASES = {
    "log, equal": (log, lambda count: log(count, 0)),
    "log, one frame inserted": (log, lambda count: with_insertion(log(count, 0))),
    "log, wholly different": (log, lambda count: log(count, 1)),
    "noise, equal": (noise, lambda count: noise(count, 0)),
    "noise, wholly different": (noise, lambda count: noise(count, 1)),
    "spinner, equal": (spinner, lambda count: spinner(count, 0)),
    "spinner, shuffled": (spinner, lambda count: spinner(count, 1)),
}


def seconds_to_compare(frames, golden, should_pass):
    start = time.perf_counter()
    try:
        assert_frames(frames, golden)
        passed = True
    except AssertionError:
        passed = False
    elapsed = time.perf_counter() - start
    if passed != should_pass:
        raise SystemExit(f"the comparison with {golden.name} gave the wrong verdict")
    return elapsed


def main():
    print(f"{'80x24 frames':<24}" + "".join(f"{count:>10,}" for count in COUNTS))
    with tempfile.TemporaryDirectory() as folder:
        for name, (expected, actual) in CASES.items():
            print(f"{name:<24}", end="")
            for count in COUNTS:
                golden = Path(folder, f"{expected.__name__}-{count}.frames")
                if not golden.exists():
                    assert_frames(expected(count, 0), golden, update=True)
                seconds = seconds_to_compare(actual(count), golden, name.endswith("equal"))
                print(f"{seconds:>8.2f} s", end="", flush=True)
            print()


if __name__ == "__main__":
    main()
