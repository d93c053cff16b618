"""The manual's examples run, its links lead somewhere, and its pictures are current."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from decoders import decoded

CHECKOUT = Path(__file__).parents[1]
PAGES = [CHECKOUT / "README.md", CHECKOUT / "CONTRIBUTING.md", *sorted(CHECKOUT.glob("docs/*.md"))]
TUTORIAL = CHECKOUT / "docs" / "tutorial.md"  # test_tutorial.py runs it


def run(command, folder):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    result = subprocess.run(
        command,
        cwd=folder,
        env={**os.environ, "PATH": path},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert result.returncode == 0, f"{command[-1]}\n{result.stdout}{result.stderr}"


def examples_in(page):
    """Blocks marked `console` are not run: they install, or need a terminal."""
    text = "" if page == TUTORIAL else page.read_text("utf-8")
    return re.findall(r"^```(python|sh)\n(.*?)^```", text, re.M | re.S)


@pytest.mark.exhaustive
@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, tmp_path):
    for folder in ("examples", "out"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    for language, code in examples_in(page):
        if named := re.match(r"# (\w+\.py)\n", code):
            (tmp_path / named[1]).write_text(code, "utf-8")
        else:
            run(
                [sys.executable, "-c", code] if language == "python" else ["sh", "-ec", code],
                tmp_path,
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall("^#+ (.*)", path.read_text("utf-8").lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("program", sorted(CHECKOUT.glob("examples/*.py")), ids=lambda p: p.name)
def test_an_example_program_writes_a_picture(program, tmp_path):
    run([sys.executable, str(program)], tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} & {".gif", ".svg"}


@pytest.mark.parametrize(
    ("name", "result"),
    [("moves", "X wins"), ("o-wins", "O wins"), ("draw", "draw"), ("double-line", "X wins")],
)
def test_an_example_record_has_its_result(ttt, name, result):
    assert result in ttt("render", CHECKOUT / "examples" / f"{name}.txt", "-o", "a.txt").stderr


def test_the_readme_shows_the_moves_of_its_game():
    moves = (CHECKOUT / "examples" / "moves.txt").read_text("utf-8").splitlines()[-1]
    assert f"`{moves}`" in PAGES[0].read_text("utf-8")


def test_the_showcase_is_current(ttt):
    hint = "run make demo gallery"
    moves, out = CHECKOUT / "examples" / "moves.txt", CHECKOUT / "out"
    ttt("render", moves, "--gif=demo.gif", "--cast=demo.cast", "--svg=demo.svg")
    for theme in (path.stem for path in (out / "themes").iterdir()):
        looks = [
            "--size=34x17",
            "--at=highlight",
            "--window",
            f"--theme={theme}",
            f"--title={theme}",
        ]
        ttt("render", moves, *looks, f"--svg=themes/{theme}.svg")
    for path in [Path("demo.cast"), *Path().rglob("*.svg")]:
        assert path.read_bytes() == (out / path).read_bytes(), hint

    (pictures, durations), kept = (decoded((at / "demo.gif").read_bytes()) for at in (Path(), out))
    assert durations == kept[1], hint
    # The edges of letters may differ with the FreeType in Pillow.
    assert all((a != b).mean() < 0.002 for a, b in zip(pictures, kept[0], strict=True)), hint
