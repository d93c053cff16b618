"""Every way in which a capture ends, and that nothing is left running."""

import signal
import subprocess
import sys
import time
from contextlib import suppress

import psutil
import pytest

from tictactoe_cli import capture
from tictactoe_cli.driver import stalls
from tictactoe_cli.errors import CaptureError
from tictactoe_cli.tapes import recorder

TICKING = """
    import itertools, time
    for tick in itertools.count():
        print(end=f"\\r{tick}", flush=True)
        time.sleep(0.4)
"""
# Starts a process that ignores signals, leaves the session and is orphaned, and writes down both.
ESCAPING = """
import os, signal, sys, time
for number in signal.SIGHUP, signal.SIGTERM, signal.SIGINT:
    signal.signal(number, signal.SIG_IGN)
program = os.getpid()
if not os.fork():
    os.setsid()
    if orphan := os.fork():
        open("pids.new", "w").write(f"{program} {orphan}")
        os.rename("pids.new", "pids")
    else:
        time.sleep(600)
    os._exit(0)
os.wait()
while sys.argv[1] == "stay":
    print(time.time())
    time.sleep(0.05)
sys.exit(int(sys.argv[1]))
"""


@pytest.fixture
def low_limits(monkeypatch):
    monkeypatch.setattr(stalls, "FLOOD", 50_000)
    monkeypatch.setattr(recorder, "FLOOD", 50_000)
    monkeypatch.setattr(stalls, "LONGEST_UNSEEN_WAIT", 0.3)
    monkeypatch.setitem(recorder.LONGEST_RUN, "virtual", 10_000_000)


def failure(frames):
    with pytest.raises(CaptureError) as raised:
        list(frames)
    return raised.value


def test_seconds_is_the_length(python, story):
    assert story(python(TICKING, 'Sleep 9 Marker "late"', seconds=1)) == [
        (400, "0"),
        (400, "1"),
        (200, "2"),
    ]
    assert sum(frame.duration_ms for frame in capture(["sleep", "99"], seconds=0.2)) == 200


def test_a_program_that_wants_more_keys_is_left(python, story):
    assert story(python("input('a'); input('b')", "Enter")) == [(50, "a"), (3000, "a|b")]
    restless = "import threading; threading.Thread(target=input).start()\n    " + TICKING.strip()
    assert story(python("    " + restless))[-1] == (3000, "12")


def test_a_program_that_is_not_listening_is_waited_for(python, story):
    code = "import time; input(); time.sleep(3600); print('done')"
    assert story(python(code, "Enter"))[-1] == (3000, "|done")


@pytest.mark.exhaustive
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells what a process is reading")
def test_on_the_real_clock_too_a_reader_is_left():
    *_, last = capture(["cat"], keys='Type "a" Enter Wait /a\\na/')
    assert last.text.split() == ["a", "a"]


def test_a_failing_status(python):
    code = "print('oops'); raise SystemExit(3)"
    error = failure(python(code))
    assert ("exit status 3; --no-check" in error.cause, error.screen) == (True, "oops")
    assert next(python(code, check=False)).text.strip() == "oops"
    assert "signal 9" in failure(capture(["sh", "-c", "kill -9 $$"])).cause


@pytest.mark.parametrize(
    ("code", "options", "when"),
    [
        ("print('no')", {}, "before the program ended"),
        ("input('no')", {}, "within 60 s"),
        ("input('no')", {"seconds": 1}, "before --seconds ran out"),
    ],
)
def test_a_wait_that_is_never_met(python, code, options, when):
    error = failure(python(code, "Sleep 0.1\n Wait /yes/", **options))
    assert error.cause.startswith(f"keys, line 2, column 2: Wait /yes/ was not met {when}")
    assert error.screen == "no"


@pytest.mark.parametrize(
    ("code", "cause", "flag"),
    [
        (TICKING, "has not ended after 10 s", "--seconds"),
        ("import time; time.sleep(1e9)", "has not ended after a day", "--seconds"),
        ("import threading; threading.Event().wait()", "waits for ever", "--seconds"),
        ("while True: print('y')", "floods", "--seconds"),
        ("import curses; curses.initscr().getch()", "cannot see", "--real-time"),
        ("import socket; pair = socket.socketpair(); pair[0].recv(1)", "cannot see", "--real-time"),
        ("import subprocess; subprocess.run(['sleep', '99'])", "cannot see", "--real-time"),
    ],
)
def test_a_program_that_would_hang_meets_a_limit(python, low_limits, code, cause, flag):
    error = failure(python(code))
    assert cause in error.cause
    assert flag in error.cause


@pytest.mark.exhaustive
def test_a_program_that_spins_meets_a_limit(python, monkeypatch):
    monkeypatch.setattr(stalls, "MOST_WORK", 0.3)
    assert "without waiting" in failure(python("while True: pass", seconds=1)).cause
    monkeypatch.undo()
    monkeypatch.setattr(recorder, "MOST_EFFORT", 0.3)
    restless = "import time\nwhile True: time.sleep(1e-9)"
    assert "has not ended after 0.3 s of processor time" in failure(python(restless)).cause
    assert "Wait /a/ was not met within 0.3 s" in failure(python(restless, "Wait /a/")).cause


def test_limits_of_the_real_clock(monkeypatch, low_limits):
    monkeypatch.setitem(recorder.LONGEST_RUN, "real", 200_000)
    assert "--seconds" in failure(capture(["sleep", "99"])).cause
    monkeypatch.setitem(recorder.LONGEST_RUN, "real", 60_000_000)
    assert "floods" in failure(capture(["yes"])).cause


def test_a_shorter_unseen_wait_gets_a_warning(python, monkeypatch, low_limits):
    monkeypatch.setattr(stalls, "NOTABLE_UNSEEN_WAIT", 0)
    with pytest.warns(UserWarning, match="--real-time would show it"):
        failure(python("import os; os.system('sleep 99')"))


def left_running(folder):
    left = []
    for pid in map(int, (folder / "pids").read_text().split()):
        with suppress(psutil.NoSuchProcess):
            left.append(psutil.Process(pid).cmdline())
    return left


only_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux hands over orphans")


@only_linux
@pytest.mark.parametrize("real_time", [False, True])
@pytest.mark.parametrize("way", ["success", "failure", "closed", "dropped"])
def test_no_process_is_left(tmp_path, way, real_time):
    argument = {"success": "0", "failure": "1"}.get(way, "stay")
    frames = capture([sys.executable, "-c", ESCAPING, argument], cwd=tmp_path, real_time=real_time)
    if argument == "stay":
        next(frame for frame in frames if frame.text.strip())
        assert len(left_running(tmp_path)) == 2
        if way == "closed":
            frames.close()
        else:
            del frames
    else:
        with suppress(CaptureError):
            list(frames)
    assert left_running(tmp_path) == []


@only_linux
@pytest.mark.exhaustive
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGKILL])
def test_no_process_is_left_after_a_signal(tmp_path, number):
    options = ["capture", "--real-time", "--png", "a.png", "--", sys.executable, "-c", ESCAPING]
    ttt = subprocess.Popen(
        [sys.executable, "-m", "tictactoe_cli", *options, "stay"],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while not (tmp_path / "pids").exists() and ttt.poll() is None:
        time.sleep(0.02)
    ttt.send_signal(number)
    assert ttt.wait() == (130 if number == signal.SIGINT else -number)
    for _ in range(1000 if number == signal.SIGKILL else 0):  # nobody could wait for the keeper
        if left_running(tmp_path):
            time.sleep(0.02)
    assert left_running(tmp_path) == []
    assert not (tmp_path / "a.png").exists()
