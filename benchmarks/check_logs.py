"""Times `ttt check` on all 255,168 games. The aim is under 15 s and 100 MB.

    python benchmarks/check_logs.py

With TTT_CORPUS it also reads the tournament, and compares the last boards with UCI's endgames.
"""

import json
import os
from collections import Counter
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from timed_command import print_table, run_ttt

GAMES = 255_168


def measure(folder, corpus):
    every, tenth, checked = folder / "all.jsonl", folder / "tenth.jsonl", folder / "checked.jsonl"
    rows = [("simulate --all", GAMES, run_ttt("simulate", "--all", output=every))]
    with every.open() as lines, tenth.open("w") as part:
        part.writelines(islice(lines, GAMES // 10))
    rows += [
        ("check, a tenth", GAMES // 10, run_ttt("check", tenth)),
        ("check", GAMES, run_ttt("check", every)),
        ("check --json", GAMES, run_ttt("check", every, "--json", output=checked)),
    ]
    if corpus:
        tournament = Path(corpus, "llm-tournament.jsonl")
        rows.append(("check, the tournament", 2497, run_ttt("check", tournament)))
    print_table(rows)

    results, boards = Counter(), set()
    with checked.open() as lines:
        for game in map(json.loads, lines):
            results[game["result"]] += 1
            boards.add(game["board"])
    assert results == {"X": 131_184, "O": 77_904, "draw": 46_080}, results
    if corpus:
        endgames = Path(corpus, "uci-endgames.csv").read_text().upper().split()
        assert boards == {"".join(row.split(",")[:9]).replace("B", ".") for row in endgames}
    print(f"\n{dict(results)}, {len(boards)} last boards")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        measure(Path(folder), os.environ.get("TTT_CORPUS"))
