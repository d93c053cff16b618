import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from tictactoe_cli import capture

OTHERS = os.environ.get("TTT_PYTHONS", "").split()


@pytest.fixture(params=[sys.executable, *OTHERS], ids=["this", *OTHERS])
def lines(request, python):
    """The lines that a program leaves. It has `time`, and `say`, which begins with the time."""

    def run(code, keys="", **options):
        preamble = """
        import time
        begun = time.monotonic()
        def say(*words): print(f"{time.monotonic() - begun:g}", *words)
        """
        *_, last = captured = python(
            preamble + code, keys, request.param, size=(100, 30), **options
        )
        assert captured.clock == "virtual"
        return [line.rstrip() for line in last.text.split("\n") if line.strip()]

    return run


@pytest.fixture(scope="session")
def compiled(tmp_path_factory):
    """Gives the path of one of clocks/programs/, which it compiles once, if tests/arm has not."""

    @cache
    def compile_program(name, *flags):
        if (folder := os.environ.get("TTT_COMPILED")) and Path(folder, *flags).exists():
            return Path(folder, *flags, name)
        path = tmp_path_factory.mktemp("compiled") / name
        [source] = (Path(__file__).with_name("clocks") / "programs").glob(f"{name}.[cg]*")
        compiler = ["go", "build"] if source.suffix == ".go" else ["gcc", "-w", "-pthread"]
        command = [*compiler, *flags, "-o", path, source]
        if not shutil.which(command[0]) or subprocess.run(command, check=not flags).returncode:
            pytest.skip(f"it needs {' '.join([command[0], *flags])}")
        return path

    return compile_program


@pytest.fixture(scope="session")
def traced():
    """For tests of the tracer. A run that is only about those must not pass by skipping them."""
    list(captured := capture(["echo", "hello"], real_time=False))
    if captured.summary != ["virtual clock"]:
        (pytest.fail if os.environ.get("TTT_MUST_TRACE") else pytest.skip)(captured.summary[0])


@pytest.fixture
def shell(tmp_path):
    """Runs a script on the virtual clock. Gives the words that it leaves, and the summary."""

    def run(script, **options):
        options = {"real_time": False, "cwd": tmp_path, **options}
        *_, last = captured = capture(["bash", "-c", script], **options)
        return " ".join(last.text.split()), captured.summary[1:]

    return run
