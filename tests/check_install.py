"""Installs the wheel, the source archive and the repository, each into a clean environment.

python tests/check_install.py [PYTHON]...
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

CHECKOUT = Path(__file__).resolve().parents[1]
NEIGHBOURS = ["click==8.1.7", "pytest==6.2.5", "typer==0.12.5"]
USER_TESTS = """
import typer
from typer.testing import CliRunner

def test_unrelated():
    app = typer.Typer()

    @app.command()
    def greet(name: str, loud: bool = False):
        print(name)

    assert CliRunner().invoke(app, ["Ada"]).output == "Ada\\n"
    assert "--loud" in CliRunner().invoke(app, ["--help"]).output

def test_golden(golden_frames):
    from tictactoe_cli import Frame

    golden_frames([Frame.from_ansi("hello")])
"""


def run(*command, cwd):
    subprocess.run(list(map(str, command)), cwd=cwd, check=True)


def check_neighbours(tools, folder):
    """Installing us raised none of the old versions, and the user's program and tests still run."""
    frozen = subprocess.check_output([tools / "pip", "freeze"], text=True).split()
    assert set(NEIGHBOURS) <= set(frozen), frozen
    (folder / "test_user.py").write_text(USER_TESTS)
    run(tools / "pytest", "-q", "-k", "unrelated", cwd=folder)
    run(tools / "pytest", "-q", "--update-frames", cwd=folder)
    assert (folder / "golden" / "test_user" / "test_golden.frames").exists()
    run(tools / "pytest", "-q", cwd=folder)


def check(python, source, folder, neighbours):
    run(python, "-m", "venv", "venv", cwd=folder)
    tools = folder / "venv" / "bin"
    if neighbours:
        run(tools / "pip", "install", "--quiet", *NEIGHBOURS, cwd=folder)
    run(tools / "pip", "install", "--quiet", source, cwd=folder)
    if neighbours:
        check_neighbours(tools, folder)
    shutil.copy(CHECKOUT / "examples" / "moves.txt", folder)

    outputs = ["-o", "demo.gif", "-o", "demo.cast", "-o", "demo.svg", "-o", "demo.frames"]
    run(tools / "ttt", "render", "moves.txt", "--quiet", *outputs, cwd=folder)
    assert Image.open(folder / "demo.gif").n_frames > 100
    for name in ("demo.cast", "demo.svg"):
        assert (folder / name).read_bytes() == (CHECKOUT / "out" / name).read_bytes(), name

    run(tools / "ttt", "render", "demo.cast", "--quiet", "-o", "again.frames", cwd=folder)
    assert (folder / "again.frames").read_bytes() == (folder / "demo.frames").read_bytes()

    # An hour passes at once only if the clock's files were installed, and ✅ needs a fallback font.
    program = [tools / "python", "-c", "import time; time.sleep(3600); print('✅ awake')"]
    outputs = ["-o", "program.txt", "-o", "program.png", "--seconds", "4000"]
    run(tools / "ttt", "capture", "--virtual-time", "--quiet", *outputs, "--", *program, cwd=folder)
    assert (folder / "program.txt").read_text("utf-8").startswith("✅ awake")

    # The shell's start-up file is no Python, and tells of the command that fails.
    (folder / "a.tape").write_text('Output a.txt\nType@1ms "echo $((6 * 7)); false" Enter Wait')
    said = subprocess.run([tools / "ttt", "tape", "a.tape"], cwd=folder, capture_output=True)
    assert b"failed with status 1" in said.stderr, said
    assert "42" in (folder / "a.txt").read_text("utf-8")

    # A page needs a Markdown parser, and the player its script.
    tape = 'Output page.html Type@1ms "echo $((6 * 9))" Enter Wait'
    (folder / "page.md").write_text(f"# A page\n\n<!-- tape {tape} -->\n")
    run(tools / "ttt", "tape", "--quiet", "page.md", cwd=folder)
    assert all(part in (folder / "page.html").read_text("utf-8") for part in (">54<", "<script"))

    # The gallery and the report are made from files that are easy to leave out of a package.
    run(tools / "ttt", "render", "moves.txt", "--quiet", "--out-dir", "gallery", cwd=folder)
    run(tools / "ttt", "golden", "diff", *["demo.frames"] * 2, "--report", "a.html", cwd=folder)
    assert list(folder.glob("venv/lib/*/site-packages/tictactoe_cli/py.typed"))


def main(pythons):
    with TemporaryDirectory() as dist:
        run(sys.executable, "-m", "hatchling", "build", "--directory", dist, cwd=CHECKOUT)
        for python in pythons:
            for source in (*sorted(Path(dist).iterdir()), f"git+{CHECKOUT.as_uri()}"):
                with TemporaryDirectory() as folder:
                    check(python, source, Path(folder), neighbours=str(source).endswith(".whl"))
                print(f"{python}: {source} installs and runs")


if __name__ == "__main__":
    main(sys.argv[1:] or [sys.executable])
