"""Checks a manual of 40 short tapes, in 8 pages, as CI would: with `--golden --verify`.

    python benchmarks/pages.py

Each page has a still, two commands of the shell, `less` and a Python program that asks a question.
A still counts with the length of its tape.
"""

import os
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from timed_command import print_heading, print_row, run

from tictactoe_cli import run_tape

PAGES, RUNS = 8, 5
SHARED = 'Set VirtualTime Set Size 72x14 Set Padding 20 Set Theme "github-dark" Set Window'
TAPES = [
    'Output img/{0}-help.svg Scrollback Crop\nType "ls --help" Enter Wait Sleep 1.5s',
    'Output img/{0}-echo.gif\nType "echo page {0}" Enter Sleep 2s',
    'Output img/{0}-dark.gif\nOutput img/{0}-light.gif Theme "github-light"\n'
    'Type "seq 5{0} | sort -r | head" Enter Sleep 2s',
    "Output img/{0}-less.gif\n"
    'Type "seq 9{0} | less" Enter Sleep 1s Down 5 Sleep 1s Type "q" Sleep 1s',
    "Output img/{0}-tea.svg\n"
    'Type "python3 tea.py" Enter Wait /tea\\?/ Type "sencha" Enter Wait Sleep 1s',
]


def write_manual():
    """The names of its pages, and how many seconds its tapes play for."""
    shutil.copy(Path(__file__).parents[1] / "examples" / "capture" / "tea.py", "tea.py")
    Path("shared.tape").write_text(SHARED)
    pages, played_ms = [f"page{number}.md" for number in range(PAGES)], 0
    for number, page in enumerate(pages):
        tapes = [f"Source shared.tape\n{tape.format(number)}" for tape in TAPES]
        prose = "Some *words* about the `tool`, as a manual has them.\n\n" * 10
        Path(page).write_text("".join(f"{prose}<!-- tape\n{tape}\n-->\n\n" for tape in tapes))
        for tape in tapes:
            Path("one.tape").write_text(tape)
            played_ms += sum(frame.duration_ms for frame in run_tape("one.tape"))
    return pages, played_ms / 1000


def main():
    # python3 is this one, and no version manager's script.
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    pages, played = write_manual()
    title = f"{PAGES * len(TAPES)} tapes in {PAGES} pages, which play for {played:.0f} s"
    print_heading(title, "Flags", "Seconds", "CPU seconds", "Share of the playing time")
    for flags, count in (("--force", 1), ("--verify", RUNS), ("--verify --jobs 2", RUNS)):
        command = [sys.executable, "-m", "tictactoe_cli", "tape", "--golden", *flags.split()]
        runs = [run([*command, *pages], quiet=True) for _ in range(count)]  # the bar gets a warning
        seconds, cpu = (median(each[column] for each in runs) for column in (0, 1))
        print_row(f"`--golden {flags}`", f"{seconds:.1f}", f"{cpu:.1f}", f"{seconds / played:.1%}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch, chdir(scratch):
        main()
