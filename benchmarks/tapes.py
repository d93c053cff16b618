"""Runs tapes with `ttt tape` on both clocks, and with vhs where it is on the PATH.

    python benchmarks/tapes.py [TAPE...]

Three tapes are of the shell and Python, and five of programs in other languages. Those need vim,
fzf, node, go, cargo, and Debian's golang-github-charmbracelet-bubbles-dev and
librust-indicatif-dev. A tape whose program is missing is left out. It all takes about four minutes,
most of them vhs's. Memory is that of all processes together.
"""

import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
from PIL import Image, ImageSequence

TAPES = {
    "echo": """
        Type "echo 'Welcome to a tape'" Sleep 500ms Enter
        Sleep 5s
    """,
    "less": """
        Type "ls -1 notes" Sleep 500ms Enter Sleep 2s
        Type "less -R notes/squares.txt" Sleep 500ms Enter Sleep 2s
        Down@100ms 20 Sleep 1s
        Type "/49" Enter Sleep 2s
        Type "q" Sleep 1s
        Type "grep -o '.$' notes/squares.txt | sort | uniq -c" Sleep 500ms Enter
        Sleep 4s
    """,
    "python": """
        Type "python3 tea.py" Sleep 500ms Enter
        Wait /tea\\?/ Sleep 1s
        Type "sencha" Enter
        Wait Sleep 3s
    """,
}
OTHER_LANGUAGES = {
    "vim": """
        Type "vim --clean -n notes/squares.txt" Enter Sleep 1s
        Type "Oa list of squares" Escape Sleep 1s
        Type ":%s/squared/times itself/" Enter Sleep 2s
    """,
    "fzf": """
        Type "seq 10000 | fzf" Enter Sleep 1s
        Type "365" Sleep 1s
        Up@100ms 8 Sleep 500ms Enter Sleep 2s
    """,
    "go": """
        Type "./download" Enter Sleep 3s
        Type "more" Sleep 2s Type "q" Sleep 1s
    """,
    "rust": """
        Type "./unpack" Enter Sleep 6s
    """,
    "node": """
        Type "node deploy.mjs" Enter Sleep 5s
    """,
}
PROGRAMS = Path(__file__).with_name("programs")
CRATE = """
    package = { name = "unpack", version = "1.0.0", edition = "2021" }
    bin = [{ name = "unpack", path = "unpack.rs" }]
    dependencies = { indicatif = "0.17" }
"""
VIRTUAL_RUNS = 5


class Run(NamedTuple):
    seconds: float
    megabytes: float
    gif: bytes
    gif_seconds: float


def memory_of(process):
    """Pages that processes share count once where the system can tell, which favours vhs."""
    total = 0
    with suppress(psutil.Error):
        for each in [process, *process.children(recursive=True)]:
            with suppress(psutil.Error):
                memory = each.memory_full_info()
                total += getattr(memory, "pss", memory.uss)
    return total


def run(command, folder, sample_seconds):
    gif = folder / "out.gif"
    gif.unlink(missing_ok=True)
    # python3 is this one, and no version manager's script.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    started, peak = time.perf_counter(), 0
    process = psutil.Popen(command, cwd=folder, env={**os.environ, "PATH": path})
    next_sample = started
    while process.poll() is None:
        if sample_seconds and time.perf_counter() >= next_sample:
            peak = max(peak, memory_of(process))
            next_sample = time.perf_counter() + sample_seconds
        time.sleep(0.002)
    seconds = time.perf_counter() - started
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    with Image.open(gif) as image:
        length_ms = sum(frame.info["duration"] for frame in ImageSequence.Iterator(image))
    return Run(seconds, peak / 1e6, gif.read_bytes(), length_ms / 1000)


def prepare(folder):
    (folder / "notes").mkdir(parents=True, exist_ok=True)
    squares = (f"\x1b[3{1 + n % 6}m{n:3}\x1b[0m squared is {n * n}\n" for n in range(1, 200))
    (folder / "notes" / "squares.txt").write_text("".join(squares))
    shutil.copy(Path(__file__).parents[1] / "examples" / "capture" / "tea.py", folder)
    shutil.copytree(PROGRAMS, folder, dirs_exist_ok=True)
    for name, tape in (TAPES | OTHER_LANGUAGES).items():
        (folder / f"{name}.tape").write_text(f"Output out.gif\n{tape}")


def build(name, folder):
    """Make the program of a tape ready, and say whether that could be done."""
    env = {**os.environ, "GO111MODULE": "off", "GOPATH": "/usr/share/gocode"}
    if name == "go":
        command = ["go", "build", "-o", "download", "download.go"]
    elif name == "rust":
        (folder / "Cargo.toml").write_text(CRATE)
        (folder / "unpack").symlink_to("target/release/unpack")
        command = ["cargo", "build", "--release", "--offline", "--target-dir", "target"]
        command += ["--config", "source.crates-io.replace-with='debian'"]
        command += ["--config", "source.debian.directory='/usr/share/cargo/registry'"]
    else:
        return name in TAPES or bool(shutil.which(name))
    is_there = shutil.which(command[0])
    return (
        is_there
        and not subprocess.run(command, cwd=folder, env=env, capture_output=True).returncode
    )


def main(scratch, names):
    folder = Path(scratch).absolute() / "tapes"
    prepare(folder)
    missing, ratios = [name for name in names if not build(name, folder)], {}
    print("| Tape | Run by | Seconds | Peak MB | GIF, KB | GIF, seconds | |")
    print("|---|---|--:|--:|--:|--:|---|")
    for name in (name for name in names if name not in missing):
        ours = [sys.executable, "-m", "tictactoe_cli", "tape", "--quiet", f"{name}.tape"]
        rows, vhs = [], None
        if shutil.which("vhs"):
            vhs = run(["vhs", "--quiet", f"{name}.tape"], folder, 0.5)
            rows.append(("vhs", vhs, ""))

        real = run(ours, folder, 0.02)
        rows.append(("ttt, real clock", real, f"{real.seconds - real.gif_seconds:.1f} s over"))

        # Looking at the memory would slow so short a run down, so that is a run of its own.
        sampled = run([*ours, "--virtual-time"], folder, 0.01)
        runs = sorted(run([*ours, "--virtual-time"], folder, 0) for _ in range(VIRTUAL_RUNS))
        virtual = runs[VIRTUAL_RUNS // 2]._replace(megabytes=sampled.megabytes)
        note = f"{sum(each.gif == sampled.gif for each in runs)} of {VIRTUAL_RUNS} the same bytes"
        if vhs:
            ratios[name] = vhs.seconds / virtual.seconds
            note += f", {ratios[name]:.0f} times as fast as vhs"
        rows.append(("ttt, virtual clock", virtual, note))

        for runner, (seconds, megabytes, gif, length), note in rows:
            figures = f"{seconds:.2f} | {megabytes:.0f} | {len(gif) / 1000:.0f} | {length:.1f}"
            print(f"| {name} | {runner} | {figures} | {note} |", flush=True)
    if others := [ratio for name, ratio in ratios.items() if name in OTHER_LANGUAGES]:
        print(f"\nMedian of {len(others)} in other languages: {median(others):.0f} times as fast.")
    if missing:
        print(f"Left out, as their programs are missing: {', '.join(missing)}.")
    if not shutil.which("vhs"):
        print("vhs is not on the PATH, so it was left out.")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(scratch, sys.argv[1:] or [*TAPES, *OTHER_LANGUAGES])
