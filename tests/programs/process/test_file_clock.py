"""On the virtual clock, a file that is written after a sleep is newer than one from before it."""

import platform
import re
import shutil
import sys
from itertools import combinations, pairwise
from types import SimpleNamespace

import pytest

from tictactoe_cli.programs.process import file_clock

KERNEL = tuple(map(int, re.findall("[0-9]+", platform.release())[:2]))
SHORT = 0.1 if sys.platform == "linux" and KERNEL < (6, 13) else 0.001


def stamps(folder):
    return [(folder / str(number)).stat().st_mtime_ns for number in range(12)]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_skips_no_change(traced, shell, tmp_path):
    (tmp_path / "Makefile").write_text("out: in ; @cat in; touch out")
    script = "for n in {1..9}; do echo $n > in; make -s; sleep 2; done"
    assert shell(script, env={"MAKEFLAGS": None, "MAKELEVEL": None})[0] == "1 2 3 4 5 6 7 8 9"


def test_a_traced_program(traced, shell, tmp_path):
    shell(f"mkfifo p; exec 3<>p; for n in {{0..11}}; do : > $n; read -t {SHORT} -u 3; done; id")
    assert all(a < b for a, b in pairwise(stamps(tmp_path)))


@pytest.mark.parametrize("is_traced", [True, False])
def test_python(python, tmp_path, request, is_traced):
    request.getfixturevalue("traced" if is_traced else "without_proc")
    code = f"import time\nfor n in range(12): open(str(n), 'w').close(), time.sleep({SHORT})"
    list(python(code, cwd=tmp_path, check=False))
    assert all(a < b for a, b in pairwise(stamps(tmp_path)))


@pytest.mark.parametrize("work", [0, 0.0003, 0.003])
def test_a_kernel_that_only_ticks_is_waited_for_once_in_a_tenth_of_a_second(
    tmp_path, monkeypatch, work
):
    real = SimpleNamespace(now=1.0)
    real.sleep = lambda seconds: setattr(real, "now", real.now + seconds)
    monkeypatch.setattr(file_clock, "time", real)
    monkeypatch.setattr(file_clock.FileClock, "_touch", lambda self: int(real.now / 0.004))
    clock, written = file_clock.FileClock(str(tmp_path)), []
    for now in range(0, 2_000_000, 10_000):
        clock.move(now)
        written.append((now, clock._touch()))
        real.sleep(work)
        written.append((now, clock._touch()))
    clock.close()
    assert all(a < b for (then, a), (now, b) in combinations(written, 2) if now - then >= 100_000)
    assert real.now - 1 - 200 * work <= 20 * 0.0042
