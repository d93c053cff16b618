"""Times each feature through the command and through Python, on a small and a large input.

    TTT_CORPUS=FOLDER python benchmarks/features.py [WORD...]

It looks for a feature that is far slower than the first row of its table, so each runs only once.
The casts are two that no other benchmark uses. With words, only features that have one are timed.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timed_command import print_heading, print_row, run

GAME = Path(__file__).resolve().parents[1] / "examples" / "moves.txt"
CASTS = "telegram-tui", "zellij"
SIZES = (80, 30), (200, 60)
SUFFIXES = "gif", "svg", "html", "apng", "webp", "mp4", "png", "txt", "cast", "frames"
ENDINGS = "tumble", "shatter", "fireworks", "burn", "sand", "vortex", "dissolve"

# A feature is a suffix, the keywords of its source, and those of `export`.
OF_CASTS = [
    *((suffix, {}, {}) for suffix in SUFFIXES),
    *((suffix, {}, {"verify": True}) for suffix in ("gif", "svg", "frames")),
    ("gif", {}, {"mask": {r"\b[0-9a-f]{7,}\b|\d\d:\d\d": "…"}}),
    ("gif", {}, {"crop": True}),
    ("gif", {}, {"clip": "1..3"}),
    ("gif", {}, {"speed": 4}),
    ("gif", {}, {"font_size": 32}),
    ("gif", {}, {"window": True, "shadow": True, "margin": 30, "margin_fill": "#6b50ff"}),
    ("gif", {"show_keys": True}, {}),
    ("svg", {}, {"dark_theme": "dracula", "theme": "light"}),
    ("apng", {}, {"transparent": True}),
    ("png", {"scrollback": True}, {}),
]
OF_GAMES = [
    ("gif", {}, {}),
    ("svg", {}, {}),
    *((suffix, {"ending": ending}, {}) for ending in ENDINGS for suffix in ("gif", "svg")),
    ("gif", {"overlay": "values", "annotate": True}, {}),
    ("gif", {"ascii": True}, {}),
    ("png", {"storyboard": True}, {}),
]


def flags_of(keywords):
    for name, value in keywords.items():
        yield "--" + name.replace("_", "-")
        if isinstance(value, dict):
            yield from next(iter(value.items()))
        elif value is not True:
            yield "x".join(map(str, value)) if isinstance(value, tuple) else str(value)


def timed(function, path, suffix, reading, writing):
    """The seconds of the command, and of the same call in a new Python."""
    output = f"{path.stem}.out.{suffix}"
    command = [sys.executable, "-m", "tictactoe_cli", "render", "-q", path, "-o", output]
    source = f"ttt.{function}(Path({str(path)!r}), **{reading})"
    code = "import tictactoe_cli as ttt; from pathlib import Path\n"
    code += f"ttt.export({source}, {output!r}, **{writing})"
    if "verify" in writing:
        run(command, quiet=True)
    ways = [*command, *flags_of(reading | writing)], [sys.executable, "-c", code]
    return " / ".join(f"{run(way, quiet=True).seconds:.2f}" for way in ways)


def table(title, function, inputs, features, words):
    print_heading(f"{title}: seconds of the command / of Python", "Feature", *inputs)
    for suffix, reading, writing in features:
        name = " ".join([suffix, *flags_of(reading | writing)]).replace("|", r"\|")
        if not words or any(word in name for word in words):
            calls = ((path, suffix, reading | more, writing) for path, more in inputs.values())
            print_row(name, *(timed(function, *call) for call in calls))


def main(corpus, words):
    games = {f"{columns}x{rows}": (GAME, {"size": (columns, rows)}) for columns, rows in SIZES}
    table("A game", "show", games, OF_GAMES, words)
    if corpus:
        casts = {name: (Path(corpus, "casts", f"{name}.cast"), {}) for name in CASTS}
        table("Casts", "read_recording", casts, OF_CASTS, words)


if __name__ == "__main__":
    folder = os.environ.get("TTT_CORPUS")
    with TemporaryDirectory() as scratch:
        corpus = folder and Path(folder).resolve()
        os.chdir(scratch)
        main(corpus, sys.argv[1:])
