"""On the virtual clock, a file that is written after a sleep is newer than one from before it."""

import os
import shutil
from itertools import combinations, pairwise
from subprocess import PIPE, Popen
from types import SimpleNamespace

import pytest

from tictactoe_cli.programs.process import file_clock, program

SHORT = file_clock.TICK / 1e6
NAMES = 12


@pytest.fixture(params=[1, file_clock.TICK * 1000], ids=["this kernel", "one that only ticks"])
def stamps(request, monkeypatch, tmp_path):
    """Gives those of the numbered files. They are as coarse for the tracer as for the test."""
    coarse = (
        "import os; fstat = os.fstat; os.fstat = lambda file: type('', (), "
        f"dict(st_mtime_ns=fstat(file).st_mtime_ns // {request.param}))\n"
    )
    monkeypatch.setattr(program, "_RUN_SUPERVISOR", coarse + program._RUN_SUPERVISOR)
    touch = file_clock.FileClock._touch
    monkeypatch.setattr(file_clock.FileClock, "_touch", lambda self: touch(self) // request.param)
    return lambda: [(tmp_path / str(n)).stat().st_mtime_ns // request.param for n in range(NAMES)]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_skips_no_change(traced, shell, tmp_path):
    (tmp_path / "Makefile").write_text("out: in ; @cat in; touch out")
    script = "for n in {1..9}; do echo $n > in; make -s; sleep 2; done"
    assert shell(script, env={"MAKEFLAGS": None, "MAKELEVEL": None})[0] == "1 2 3 4 5 6 7 8 9"


@pytest.mark.parametrize(
    ("before", "write"),
    [(":", ": > $n"), ("exec {files[n]}> $n", "echo >&${files[n]}")],
    ids=["by name", "open all along"],
)
def test_a_traced_program(traced, shell, stamps, before, write):
    each = f"for n in {{0..{NAMES - 1}}}"
    pause = f"read -t {SHORT}"  # which starts no process
    script = f"{each}; do {before}; done; {pause}; {pause}; {each}; do {write}; {pause}; done; id"
    assert shell(script)[1] == []
    assert all(a < b for a, b in pairwise(stamps()))


@pytest.mark.parametrize("change", ["open(str(n), 'w').close()", "os.utime(str(n))"])
@pytest.mark.parametrize("is_traced", [True, False])
def test_python(python, tmp_path, request, stamps, is_traced, change):
    request.getfixturevalue("traced" if is_traced else "without_proc")
    for number in range(NAMES):
        (tmp_path / str(number)).touch()
    code = f"import os, time\nfor n in reversed(range({NAMES})): {change}, time.sleep({SHORT})"
    list(python(code, cwd=tmp_path, check=False))
    assert all(a > b for a, b in pairwise(stamps()))


@pytest.fixture
def old_kernel(monkeypatch):
    """Its stamps change every 4 ms. `now` is the real time, which passes only by `sleep`."""
    real = SimpleNamespace(now=1.0)
    real.sleep = lambda seconds: setattr(real, "now", real.now + seconds)
    monkeypatch.setattr(file_clock, "time", real)
    monkeypatch.setattr(file_clock, "TICK", 4000)
    monkeypatch.setattr(file_clock.FileClock, "_touch", lambda self: int(real.now / 0.004))
    return real


@pytest.mark.parametrize("work", [0, 0.0003, 0.003])
def test_an_old_kernel_is_as_exact_as_on_the_real_clock_and_no_slower(tmp_path, old_kernel, work):
    clock, written = file_clock.FileClock(str(tmp_path)), []
    for now in range(0, 200_000, 1000):
        clock.move(now)
        written.append((now, clock._touch()))
        old_kernel.sleep(work)
        written.append((now, clock._touch()))
    clock.close()
    assert all(a < b for (then, a), (now, b) in combinations(written, 2) if now - then >= 4000)
    assert old_kernel.now - 1 - 200 * work <= 50 * 0.0042


@pytest.mark.parametrize(
    ("path", "mode", "ticks"),
    [("log", "a", 10), ("log", "r", 1), ("ours/time", "a", 1), (os.devnull, "a", 1)],
)
def test_an_old_kernel_is_waited_for_only_while_a_file_can_be_written(
    traced, tmp_path, old_kernel, path, mode, ticks
):
    from tictactoe_cli.programs.clocks.tracer.file_stamps import FileStamps

    (tmp_path / "ours").mkdir()
    (tmp_path / path).touch()
    with (
        (tmp_path / path).open(mode) as file,
        Popen(["cat"], bufsize=0, stdin=PIPE, stdout=PIPE, stderr=file) as cat,
    ):
        # While it starts, files come and go, and one that is gone counts as written.
        cat.stdin.write(b"\n")
        cat.stdout.readline()
        file_stamps = FileStamps(str(tmp_path / "ours"), {cat.pid: None})
        for jump in range(1, 11):
            file_stamps.before_jump(jump * 10_000)
    assert round((old_kernel.now - 1) / 0.004) == ticks
