"""Times a tournament of 2,497 games rendered to GIF on two cores. The aim is under 5 minutes.

    TTT_CORPUS=FOLDER python benchmarks/tournament.py [GAMES]

A tenth of the games runs first, to show whether memory grows with the batch.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from timed_command import print_table, run_ttt


def measure(log, games, folder):
    def render(name, limit, out_dir):
        run = run_ttt("render", log, "--out-dir", out_dir, "--limit", limit, "--jobs", 2, "--quiet")
        assert len(list(out_dir.glob("*.gif"))) == limit
        return name, limit, run

    rows = [
        render("a tenth", max(games // 10, 1), folder / "tenth"),
        render("all", games, folder / "all"),
        render("all again, up to date", games, folder / "all"),
    ]
    print_table(rows)
    gifs = [hash(path.read_bytes()) for path in (folder / "all").glob("*.gif")]
    size = sum(path.stat().st_size for path in (folder / "all").glob("*.gif"))
    print(f"\n{size / 1e6:.0f} MB of GIF; {len(set(gifs)):,} differ, and the rest are copies")


if __name__ == "__main__":
    if not os.environ.get("TTT_CORPUS"):
        sys.exit("TTT_CORPUS must name the folder that holds llm-tournament.jsonl")
    with TemporaryDirectory() as folder:
        log = Path(os.environ["TTT_CORPUS"], "llm-tournament.jsonl")
        measure(log, int(sys.argv[1]) if sys.argv[1:] else 2497, Path(folder))
