"""However an export is ended, it leaves no file and no process behind."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="these signals are Unix's")

ENDLESS = """
import itertools, sys
from tictactoe_cli import Frame, export
export((Frame.from_ansi(str(n), (9, 1)) for n in itertools.count()), "out/a.mp4")
"""
WITHOUT_PROC = """
import pathlib
exists = pathlib.Path.exists
pathlib.Path.exists = lambda path: not str(path).startswith("/proc/") and exists(path)
"""
RENDER = ["-m", "tictactoe_cli", "render", "--moves=B2 A1 C3", "--speed=0.05", "--font-size=40"]


def ffmpegs(process):
    """Those that encode. Another is first run only for its version."""
    with suppress(psutil.NoSuchProcess):
        children = psutil.Process(process.pid).children()
        return [child for child in children if "ivf" in child.cmdline()]


@pytest.mark.parametrize(
    ("arguments", "name", "status"),
    [
        ([*RENDER, "-o", "out/a.mp4"], "SIGHUP", 129),
        (["-c", WITHOUT_PROC + ENDLESS], "SIGHUP", 129),
        pytest.param([*RENDER, "-o", "out/a.mp4"], "SIGQUIT", 131, marks=pytest.mark.exhaustive),
        pytest.param(
            ["-c", ENDLESS],
            "SIGKILL",
            -9,
            marks=pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc"),
        ),
    ],
)
def test_a_signal_during_a_video_leaves_nothing(tmp_path, arguments, name, status):
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen([sys.executable, *arguments], cwd=tmp_path, env=environment) as process:
        while not (running := ffmpegs(process)):
            assert process.poll() is None
            time.sleep(0.02)
        process.send_signal(getattr(signal, name))
    assert process.returncode == status
    with suppress(psutil.NoSuchProcess):
        while running[0].status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.02)
    assert not list(tmp_path.iterdir())


def test_a_hang_up_while_files_are_put_in_place_leaves_the_earlier_ones(tmp_path):
    program = """
import pathlib, signal
from tictactoe_cli.base.storage.writing import write_files
def pieces():
    yield b"new"
    signal.raise_signal(signal.SIGHUP)
write_files({pathlib.Path("new/b"): b"new", pathlib.Path("a"): pieces()})
"""
    (earlier := tmp_path / "a").write_text("earlier")
    assert subprocess.run([sys.executable, "-c", program], cwd=tmp_path).returncode == 129
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(earlier, "earlier")]


def test_under_nohup_a_hang_up_stays_ignored(ttt_process, tmp_path):
    hook = tmp_path / "sitecustomize.py"
    hook.write_text(
        "import signal, sys\n"
        "sys.addaudithook(lambda event, _: event == 'os.rename' and signal.raise_signal(1))"
    )
    result = ttt_process(
        *("render", "--moves=B2", "-o", "a.txt"),
        env={"PYTHONPATH": str(tmp_path), "PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
    )
    assert (result.returncode, (tmp_path / "a.txt").exists()) == (0, True)
