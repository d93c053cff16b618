"""How live play feels: key to screen, drift from the clock, each ending's frame rate, idle CPU.

Run `python benchmarks/live_latency.py`. It drives the real command on a pseudo-terminal, so it
needs a POSIX system. The terminal's own time to paint is not included.
"""

import os
import select
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from itertools import groupby
from pathlib import Path

import psutil

from tictactoe_cli import show
from tictactoe_cli.animations.endings.registry import BUILT_IN

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from pseudo_terminal import LEFT, RIGHT, TTT, PseudoTerminal
from table import X_WINS, Table

REFERENCE_GAME = "A1 B2 C3 C1 A3 A2 B3"
SIZE = (80, 30)
LARGE = (120, 40)
ROUNDS = 5
IDLE_SECONDS = 3
SLOW_LINES_BAUD = (115_200, 38_400)

END_OF_UPDATE = b"\x1b[?2026l"
END_OF_SHOW = b"\x1b[?1049l"


def read_until(terminal, wanted, bytes_a_second=None):
    """When `wanted` has arrived. Nothing parses the output, so the reader adds no delay."""
    received = b""
    while wanted not in received:
        if not select.select([terminal.master], [], [], 30)[0]:
            sys.exit(f"the program never wrote {wanted!r}")
        data = os.read(terminal.master, 64 if bytes_a_second else 1 << 16)
        received = received[-len(wanted) :] + data
        if bytes_a_second:
            time.sleep(len(data) / bytes_a_second)
    return time.perf_counter()


def settle(terminal):
    while terminal.read(timeout=0.3):
        pass


def answer_ms(terminal, keys, wanted=END_OF_UPDATE):
    start = time.perf_counter()
    terminal.type(keys)
    return (read_until(terminal, wanted) - start) * 1000


def key_times():
    """Each round is a new process, so what is slow only the first time counts in full."""
    times = defaultdict(list)
    steps = [
        *[("arrow", key) for key in (LEFT, RIGHT)],
        ("move", "b2"),
        ("undo", "u"),
        ("first hint", "h"),
        ("move", "\x1b[<0;20;6M"),
        *[("move", cell) for cell in ("b2", "c3", "c1", "a3", "a2")],
    ]
    for _ in range(ROUNDS):
        with PseudoTerminal(*TTT, "play", "-O", "human", size=SIZE) as terminal:
            terminal.wait_for("q quit")
            for name, keys in steps:
                settle(terminal)
                times[name].append(answer_ms(terminal, keys))
            terminal.type("b3")
            read_until(terminal, b"skips")
            times["skipping the ending"].append(answer_ms(terminal, " ", b"rematch"))
    return times


def drift_percent(bytes_a_second=None):
    planned = sum(frame.duration_ms for frame in show(REFERENCE_GAME, size=SIZE)) / 1000
    with tempfile.TemporaryDirectory() as folder:
        record = Path(folder, "game.txt")
        record.write_text(REFERENCE_GAME)
        with PseudoTerminal(*TTT, "replay", record, size=SIZE) as terminal:
            start = read_until(terminal, b"\x1b[?2026h")
            taken = read_until(terminal, END_OF_SHOW, bytes_a_second) - start
    return (taken / planned - 1) * 100


def cpu_seconds(terminal):
    return sum(psutil.Process(terminal.process.pid).cpu_times()[:2])


def ending_rate(name):
    """From the winning move to the banner: pictures drawn and due, CPU seconds, and bytes.

    A late picture is dropped, so the frame rate is kept if all that are due are drawn.
    """
    table = Table(size=LARGE, ending=name)
    table.press(*X_WINS)
    due = len(list(groupby(picture.rows for picture in table.watch())))

    command = *TTT, "play", "-O", "human", "--seed", 1, "--ending", name
    with PseudoTerminal(*command, size=LARGE, env={"COLORTERM": "truecolor"}) as terminal:
        terminal.wait_for("q quit")
        terminal.type(X_WINS[:-2])
        time.sleep(1)
        settle(terminal)
        received, before = bytearray(), cpu_seconds(terminal)
        terminal.type(X_WINS[-2:])
        while not (b"rematch" in received[-1000:] and received.endswith(END_OF_UPDATE)):
            received += os.read(terminal.master, 1 << 16)
        return received.count(END_OF_UPDATE), due, cpu_seconds(terminal) - before, len(received)


def idle_cpu_ms():
    with PseudoTerminal(*TTT, "play", size=SIZE) as terminal:
        terminal.wait_for("q quit")
        time.sleep(1)
        before = cpu_seconds(terminal)
        time.sleep(IDLE_SECONDS)
        return (cpu_seconds(terminal) - before) * 1000


def main():
    print(f"{'key to screen':<42}{'median':>10}{'worst':>10}")
    for name, times in key_times().items():
        print(f"  {name:<40}{statistics.median(times):>7.1f} ms{max(times):>7.1f} ms")
    print(f"{'drift over the reference show':<42}{drift_percent():>+8.2f} %")
    for baud in SLOW_LINES_BAUD:
        print(f"{f'  on a line of {baud:,} baud':<42}{drift_percent(baud / 10):>+8.2f} %")
    print(f"{f'CPU in {IDLE_SECONDS} s of waiting for a key':<42}{idle_cpu_ms():>7.1f} ms")
    print(f"{'endings at {}x{}'.format(*LARGE):<22}{'frames drawn':>14}{'CPU':>16}{'output':>16}")
    for name in BUILT_IN:
        drawn, due, seconds, size = ending_rate(name)
        cost = f"{seconds * 1000 / due:>5.1f} ms a frame{size / 1000 / drawn:>5.1f} KB a frame"
        print(f"  {name:<20}{f'{drawn} of {due}':>14}{cost}")


if __name__ == "__main__":
    main()
