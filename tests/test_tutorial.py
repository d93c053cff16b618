"""All of the tutorial is typed into a real shell, in a copy of the checkout."""

import os
import re
import shutil
import sys
from pathlib import Path

import pytest
from decoders import decoded

from tictactoe_cli import drive

CHECKOUT = Path(__file__).parents[1]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.M | re.S)
PROMPT = re.compile(r"status (\d+)> ")


def type_along(shell, command, shown):
    """`shown` is the output on the page, where `…` stands for any text in a line."""
    shell.type(command + "\n")
    if command == "ttt play":
        shell.wait_for("Your turn")
        shell.type("b2")
        shell.wait_for("█")
        shell.type("q")
    prompt = shell.wait_for(PROMPT, timeout=600, new=True)
    lines = (".*".join(map(re.escape, line.split("…"))) for line in shown.splitlines())
    assert re.search("(?s:.*)".join(f"^{line}$" for line in lines), prompt.before, re.M)
    assert (prompt[1] != "0") == ("failed" in shown or "became" in shown), prompt.before


def edit(path, language, text):
    if language == "diff":
        _, old, new = text.splitlines()
        text = path.read_text("utf-8")
        assert old[1:] in text
        text = text.replace(old[1:], new[1:])
    path.write_text(text, "utf-8")


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_newcomer_can_type_along(tmp_path):
    clone, folder = tmp_path / "clone", tmp_path / "ttt-tutorial"
    shutil.copytree(CHECKOUT / "src", clone / "src")
    for name in "pyproject.toml", "README.md", "LICENSE":
        shutil.copy(CHECKOUT / name, clone)
    path = os.pathsep.join([str(Path(sys.executable).resolve().parent), os.environ["PATH"]])
    env = {"PS1": "status $?> ", "PATH": path}

    with drive(["bash", "--norc", "+o", "history"], size=(100, 32), cwd=clone, env=env) as shell:
        for language, text in BLOCK.findall((CHECKOUT / "docs/tutorial.md").read_text("utf-8")):
            if language == "console":
                for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", text, re.M):
                    type_along(shell, command, shown)
            else:
                edit(folder / re.match(r"# (\S+)", text)[1], language, text)

    assert sum(decoded((folder / "bar.gif").read_bytes())[1]) == 3000
    assert all((folder / name).exists() for name in ("game.cast", "tumble.gif", "demo.gif"))
