"""How much faster than real time the virtual clock makes a GIF, and that it is always the same.

A script that only starts processes has no waits to skip, and shows what tracing costs.

python benchmarks/virtual_clock.py
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from timed_command import run_ttt

RUNS = 5
BAR = "import time, rich.progress\nfor _ in rich.progress.track(range(50)): time.sleep(0.1)"
SESSION = """
    Type "seq 1000 | sort -r | head -3" Enter Sleep 2
    Type "seq 99 | less" Enter Sleep 2 Space Sleep 2 Type "q"
    Type "python bar.py" Enter Wait /100%/ Sleep 1 Hide Ctrl+D
"""
FORKS = ("/bin/true", "number=$(echo $i)")


def measure(name, folder, *arguments):
    gifs = [folder / f"{number}.gif" for number in range(RUNS)]
    common = ("capture", "-q", "--cwd", folder)
    runs = [run_ttt(*common, "--virtual-time", "--gif", gif, *arguments) for gif in gifs]
    seconds = median(run.seconds for run in runs)
    real = run_ttt(*common, "--gif", folder / "real.gif", *arguments).seconds
    different = len({gif.read_bytes() for gif in gifs})
    print(f"| {name} | {real:.1f} s | {seconds:.2f} s | {real / seconds:.0f} | {different} |")


def measure_forks(command, folder):
    """The clocks take turns, so that a change of load hits both."""
    script = f"for i in $(seq 2000); do {command}; done; echo done"
    arguments = ("-q", "--gif", folder / "forks.gif", "bash", "-c", script)
    clocks = ("--real-time", "--virtual-time")
    runs = [[run_ttt("capture", each, *arguments).seconds for each in clocks] for _ in range(RUNS)]
    real, virtual = map(median, zip(*runs, strict=True))
    print(f"| `{command}` | {real:.2f} s | {virtual:.2f} s | {virtual / real - 1:.0%} |")


def main(folder):
    (folder / "bar.py").write_text(BAR)
    variables = ("PS1=> ", "HISTFILE=", f"PATH={Path(sys.executable).parent}:/usr/bin:/bin")
    shell = [word for variable in variables for word in ("--env", variable)]
    print(f"| Program | Real clock | Virtual, median of {RUNS} | Times as fast | Different GIFs |")
    print("|---|--:|--:|--:|--:|")
    measure("`python -m rich.status`", folder, sys.executable, "-m", "rich.status")
    name = "bash: a pipeline, `less` and a progress bar"
    measure(name, folder, *shell, "--keys", SESSION, "bash", "--norc")
    print("\n| 2,000 times in bash | Real clock | Virtual clock | Longer by |")
    print("|---|--:|--:|--:|")
    for command in FORKS:
        measure_forks(command, folder)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
