"""What macOS and the BSDs do differently, as far as mocks can show it."""

import errno
import socket
import subprocess
import sys
from types import SimpleNamespace

import psutil
import pytest

from tictactoe_cli import capture
from tictactoe_cli.programs import pacing
from tictactoe_cli.programs.process import processes, program
from tictactoe_cli.programs.process.pseudo_terminal import PseudoTerminal


@pytest.mark.parametrize("real_time", [False, True])
def test_a_dialogue_and_a_clean_stop(python, without_proc, tmp_path, real_time):
    code = """
        with open("names", "w") as file:
            while True:
                file.write(input("Name: "))
    """
    keys = 'Type@1ms "Ada" Enter Wait /Ada\\nName/ Hide Sleep 9'
    *_, last = python(code, keys, real_time=real_time, seconds=3, cwd=tmp_path)
    assert (last.text.split(), (tmp_path / "names").read_text()) == (
        ["Name:", "Ada", "Name:"],
        "Ada",
    )


def test_python_still_skips_its_sleeps_and_others_run_at_real_speed(python, story, without_proc):
    code = """
        import subprocess, sys, time
        subprocess.run([sys.executable, "-c", "import time; time.sleep(500)"])
        print(time.monotonic() >= 1500)
        subprocess.run(["sh", "-c", "sleep 0.2; echo slept"])
    """
    assert story(python(code))[-1][1] == "True|slept"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("real_time", [False, pytest.param(True, marks=pytest.mark.exhaustive)])
def test_a_capture_ends_when_its_program_waits_for_another_line(
    without_proc, monkeypatch, real_time
):
    for name in "STILL_AT_THE_END", "SILENT_AT_THE_END", "GRACE":
        monkeypatch.setattr(pacing, name, 100_000)
    monkeypatch.setattr(pacing, "MAX_JOB", 10_000_000)
    *_, last = capture(["cat"], keys='Type@0 "a" Enter', real_time=real_time)
    assert last.text.split() == ["a", "a"]


@pytest.fixture
def machine(monkeypatch):
    """It counts the seconds that each process has `used` finely, and without ended children."""
    machine = SimpleNamespace(used={1: 0.1}, now=0.0, delivered_at=-1.0)
    tree = processes.ProcessTree(0, machine)
    monkeypatch.setattr(tree, "pids", lambda: list(machine.used))
    monkeypatch.setattr(processes, "time", SimpleNamespace(monotonic=lambda: machine.now))
    monkeypatch.setattr(
        psutil,
        "Process",
        lambda pid: SimpleNamespace(
            cpu_times=lambda: (machine.used[pid], 0, 0, 0), num_ctx_switches=tuple
        ),
    )

    def runs_after(seconds):
        machine.now += seconds
        return any(thread.is_running for thread in tree.snapshot())

    machine.runs_after = runs_after
    tree.snapshot()
    return machine


def test_a_parent_at_work_is_seen_after_a_busier_child_has_ended(machine):
    machine.used[2] = 5.0
    machine.runs_after(0)
    machine.used = {1: 0.2}
    assert [machine.runs_after(1), machine.runs_after(1)] == [True, False]


def test_a_short_timer_is_no_work(machine):
    machine.used[1] += 0.0001
    assert not machine.runs_after(1)


def test_a_program_that_has_got_input_runs_before_its_processor_time_shows_it(machine):
    machine.delivered_at = 1
    assert [machine.runs_after(1.01), machine.runs_after(1)] == [True, False]


def test_the_supervisor_is_waited_for_after_the_terminal_is_closed(monkeypatch):
    """A process cannot exit while its output is unread, and a closed socket refuses all."""
    events = []

    def spy(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: (events.append(name), real(*given))[1])

    def refuse(*arguments):
        raise OSError(errno.ENOTCONN, "not connected")

    spy(PseudoTerminal, "close")
    spy(subprocess.Popen, "wait")
    monkeypatch.setattr(socket.socket, "send", refuse)
    list(capture(["echo", "hello"]))
    assert events == ["close", "wait"]


@pytest.mark.skipif(sys.platform != "linux", reason="it makes a kqueue out of poll")
def test_kqueue_waits_on_the_virtual_clock(python, tmp_path):
    """A .pth file is run before the clock is loaded."""
    import venv

    venv.create(tmp_path / "env", symlinks=True)
    site = next((tmp_path / "env").glob("lib/*/site-packages"))
    (site / "fake.pth").write_text("import fake_kqueue")
    (site / "fake_kqueue.py").write_text(
        "import select\n"
        "select.KQ_FILTER_READ, select.KQ_EV_DELETE, real_poll = -1, 2, select.poll\n"
        "class kqueue:\n"
        "    def __init__(self): self.poll = real_poll()\n"
        "    def control(self, changes, count, timeout):\n"
        "        for change in changes: self.poll.register(change.ident, select.POLLIN)\n"
        "        return self.poll.poll(timeout * 1000)[:count]\n"
        "select.kqueue = kqueue"
    )
    code = """
        import select, time, types
        queue, keys = select.kqueue(), types.SimpleNamespace(ident=0, filter=-1, flags=1)
        for changes in [keys], []:
            print(len(queue.control(changes, 1, 400)), time.monotonic() - 1000)
    """
    *_, last = python(code, "Sleep 500 Enter", tmp_path / "env/bin/python")
    assert last.text.split() == ["0", "400.0", "1", "500.0"]


def test_the_supervisor_resets_only_signals_that_were_ignored():
    """FreeBSD refuses to reset a signal that its thread library keeps for itself."""
    code = (
        "import _signal, os, socket, sys\n"
        "real = _signal.signal\n"
        "def picky(number, handler):\n"
        "    if number == _signal.SIGUSR2: raise OSError(22, 'reserved')\n"
        "    return real(number, handler)\n"
        "_signal.signal = picky\n"
    ) + program._RUN_SUPERVISOR
    terminal, (ours, theirs) = PseudoTerminal((80, 24)), socket.socketpair()
    command = [sys.executable, "-c", code, program._SUPERVISOR_FOLDER, str(terminal.theirs), "true"]
    options = {"pass_fds": [terminal.theirs], "start_new_session": True}
    with ours, theirs, subprocess.Popen(command, stdin=theirs, **options):
        with ours.makefile("rb") as lines:
            _, report = lines.readline(), lines.readline()
        ours.send(b"k")
    terminal.close()
    assert report == b"exit 0\n"
