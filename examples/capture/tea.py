"""An ordinary program, which knows nothing of ttt. It takes four seconds."""

import itertools
import time

GREEN, GREY, PLAIN = "\x1b[32m", "\x1b[90m", "\x1b[0m"

tea = input("Which tea? ")
started = time.monotonic()
for step, spoke in zip(range(20), itertools.cycle("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")):
    bar = f"{GREEN}{'━' * step}{GREY}{'━' * (20 - step)}{PLAIN}"
    print(f"\r{spoke} {bar} {time.monotonic() - started:.1f} s", end="", flush=True)
    time.sleep(0.2)
print(f"\r\x1b[K{GREEN}✓{PLAIN} Your {tea} is ready.")
