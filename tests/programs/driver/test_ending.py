"""Every way in which a capture ends, and that nothing is left running."""

import signal
import subprocess
import sys
import time
from contextlib import suppress
from textwrap import dedent

import psutil
import pytest

from tictactoe_cli import capture, drive
from tictactoe_cli.errors import CaptureError
from tictactoe_cli.programs import pacing
from tictactoe_cli.programs.clocks import virtual as virtual_clock
from tictactoe_cli.programs.driver import shutdown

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
def short_grace(monkeypatch):
    monkeypatch.setattr(pacing, "GRACE", 100_000)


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
    assert (
        sum(frame.duration_ms for frame in capture(["sleep", "99"], seconds=0.2, check=False))
        == 200
    )


def test_a_program_that_wants_more_keys_is_left(python, story):
    assert story(python("input('a'); input('b')", "Enter")) == [(50, "a"), (3000, "a|b")]
    restless = "import threading; threading.Thread(target=input).start()\n    " + TICKING.strip()
    with pytest.warns(UserWarning, match="not only waiting for a key"):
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
    assert ("exit status 3; check=False" in error.cause, error.screen) == (True, "oops")
    assert next(python(code, check=False)).text.strip() == "oops"
    assert "signal 9" in failure(capture(["sh", "-c", "kill -9 $$"])).cause


@pytest.mark.parametrize(
    ("code", "options", "when"),
    [
        ("print('no')", {}, "before the program ended"),
        ("input('no')", {}, "within 60 s"),
        ("input('no')", {"seconds": 1}, "before seconds= ran out"),
    ],
)
def test_a_wait_that_is_never_met(python, code, options, when):
    error = failure(python(code, "Sleep 0.1\n Wait /yes/", **options))
    assert error.cause.startswith(f"keys, line 2, column 2: Wait /yes/ was not met {when}")
    assert error.screen == "no"


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        (TICKING, "has not ended after 10 s"),
        ("import time; time.sleep(1e9)", "has not ended after a day"),
    ],
)
def test_an_endless_program_meets_a_limit_of_the_virtual_clock(python, monkeypatch, code, cause):
    monkeypatch.setattr(pacing, "MAX_VIRTUAL_JOB", 10_000_000)
    assert failure(python(code)).cause.endswith(f"{cause}; say when to stop with seconds=N")


@pytest.mark.parametrize(
    "code",
    [
        "import threading; threading.Event().wait()",
        "import time\nwhile True: time.sleep(1e-9)",
        "while True: print('y')",
    ],
)
def test_real_time_bounds_the_virtual_clock_too(python, monkeypatch, code):
    monkeypatch.setattr(pacing, "MAX_JOB", 300_000)
    monkeypatch.setattr(virtual_clock, "MAX_OUTPUT", 50_000)
    assert "has not ended after 0.3 s" in failure(python(code)).cause


def test_at_its_limit_a_real_job_is_stopped_and_its_picture_kept(python, monkeypatch, tmp_path):
    monkeypatch.setattr(pacing, "MAX_JOB", 300_000)
    code = """
        import time
        with open("log", "w") as log:
            log.write("kept")
            while True:
                print(end="\\rworking", flush=True)
                time.sleep(0.05)
    """
    with pytest.warns(UserWarning, match="is stopped; seconds=N gives it more time"):
        *_, last = captured = python(code, "Wait /working/", real_time=True, cwd=tmp_path)
    assert (last.text.strip(), (tmp_path / "log").read_text()) == ("working", "kept")
    assert captured.summary == ["real clock", "stopped"]


@pytest.mark.parametrize("real_time", [False, True])
@pytest.mark.parametrize("pause", [0.02, 0.3], ids=["drawing", "silent"])
def test_a_job_that_listens_for_keys_is_left_to_finish(python, monkeypatch, real_time, pause):
    monkeypatch.setattr(pacing, "STILL_AT_THE_END", 100_000)
    monkeypatch.setattr(pacing, "MOVING_AT_THE_END", 200_000)
    code = f"""
        import select, tty
        tty.setcbreak(0)
        for step in range(round(0.6 / {pause})):
            print(end=f"\\r{{step}}", flush=True)
            select.select([0], [], [], {pause})
        print(" done")
    """
    *_, last = captured = python(code, real_time=real_time)
    assert (last.text.split()[-1], "stopped" in captured.summary) == ("done", False)


@pytest.mark.parametrize("real_time", [False, True])
def test_a_program_is_interrupted_then_hung_up_on_then_killed(
    python, tmp_path, short_grace, real_time
):
    code = """
        import signal, time
        def note(number, frame):
            print("unrecorded")
            time.sleep(0.01)
            with open("signals", "a") as file:
                print(signal.Signals(number).name, file=file)
        for number in signal.SIGINT, signal.SIGHUP:
            signal.signal(number, note)
        input("ready")
    """
    frames = python(code, "Wait /ready/ Hide Sleep 9", real_time=real_time, seconds=1, cwd=tmp_path)
    assert [frame.text.strip() for frame in frames][-1] == "ready"
    assert (tmp_path / "signals").read_text().split() == ["SIGINT", "SIGHUP"]


@pytest.mark.parametrize("real_time", [False, True])
def test_a_child_may_finish_after_the_program(tmp_path, real_time):
    script = "(sleep 0.2; echo saved | tee file) & echo started"
    *_, last = captured = capture(["sh", "-c", script], cwd=tmp_path, real_time=real_time)
    assert (last.text.split(), last.duration_ms) == (["started", "saved"], 3000)
    assert ((tmp_path / "file").read_text(), captured.summary[1:]) == ("saved\n", [])


def test_a_key_for_a_program_that_has_ended_gets_a_warning(python):
    with pytest.warns(UserWarning, match=r"keys, line 1, column 9: python.* had ended") as warned:
        list(python("print('bye')", 'Sleep 1 Type "abc" Marker "x"'))
    assert len(warned) == 1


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
def test_no_process_is_left(tmp_path, short_grace, way, real_time):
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
    ttt = subprocess.Popen([sys.executable, "-m", "tictactoe_cli", *options, "stay"], cwd=tmp_path)
    while not (tmp_path / "pids").exists() and ttt.poll() is None:
        time.sleep(0.02)
    ttt.send_signal(number)
    assert ttt.wait() == (130 if number == signal.SIGINT else -number)
    for _ in range(1000 if number == signal.SIGKILL else 0):  # nobody could wait for the supervisor
        if left_running(tmp_path):
            time.sleep(0.02)
    assert left_running(tmp_path) == []
    assert not (tmp_path / "a.png").exists()


def test_a_program_that_has_shown_nothing_yet_is_left_to_load(python, monkeypatch):
    monkeypatch.setattr(pacing, "STILL_AT_THE_END", 50_000)
    code = r"""
        import sys, time, tty
        tty.setcbreak(0)
        print(end="\x1b[?1049h", flush=True)
        time.sleep(0.5)
        print("loaded", sys.stdin.read(1), flush=True)
        sys.stdin.read(1)
    """
    assert list(python(code, 'Type "x"', real_time=True))[-1].text.strip() == "loaded x"


def test_no_grace_is_spent_on_a_job_that_got_no_signal(monkeypatch):
    monkeypatch.setattr(pacing, "GRACE", 10**9)
    monkeypatch.setattr(pacing, "MAX_GRACE", 10**9)
    start = time.monotonic()
    keys = 'Type@0 "sleep 40 & echo $((6*7)); sleep 40" Enter Wait /42/ Hide Sleep 9'
    list(capture(["bash", "--norc", "+o", "history"], keys=keys, seconds=1))
    assert time.monotonic() - start < 30


@pytest.mark.parametrize("real_time", [False, True])
def test_a_silent_job_that_polls_for_keys_is_left_to_finish(python, monkeypatch, real_time):
    monkeypatch.setattr(pacing, "STILL_AT_THE_END", 50_000)
    monkeypatch.setattr(pacing, "SILENT_AT_THE_END", 100_000)
    code = "import select, tty; tty.setcbreak(0); select.select([0], [], [], 1.3); print('done')"
    assert list(python(code, real_time=real_time))[-1].text.strip() == "done"


@only_linux
@pytest.mark.parametrize("real_time", [False, True])
@pytest.mark.parametrize(
    ("work", "warns"),
    [
        ("sys.stdin.read()", False),
        ("subprocess.Popen(['sleep', '99']), sys.stdin.read()", True),
        ("subprocess.Popen(SLEEPER), sys.stdin.read()", True),
        ("subprocess.Popen(SLEEPER, start_new_session=True), sys.stdin.read()", False),
        ("subprocess.Popen(['sleep', '99'], stdin=-1, stdout=-1), sys.stdin.read()", False),
        ("poll(lambda n: '')", False),
        ("poll(lambda n: f'\\x1b[H\\x1b[3{n % 2}mgo')", False),
        ("poll(lambda n: f'\\x1b[H{n}')", True),
        ("print('\\x1b[?1049lgo'), poll(lambda n: '')", True),
    ],
    ids=[
        *("reads", "child", "Python child", "server in a session", "server on pipes"),
        *("polls", "blinks", "counts", "polls beneath the prompt"),
    ],
)
def test_stopping_more_than_a_reader_of_keys_gets_a_warning(
    python, monkeypatch, recwarn, real_time, work, warns
):
    monkeypatch.setattr(pacing, "STILL_AT_THE_END", 100_000)
    monkeypatch.setattr(pacing, "MOVING_AT_THE_END", 200_000)
    monkeypatch.setattr(pacing, "LATE_ANSWER", 50_000)
    monkeypatch.setattr(pacing, "MAX_JOB", 500_000)
    code = f"""
        import select, subprocess, sys, tty
        SLEEPER = [sys.executable, "-c", "import time; time.sleep(99)"]
        def poll(text):
            for n in range(10**9):
                select.select([0], [], [], 0.03), print(end=text(n), flush=True)
        tty.setcbreak(0), input("\\x1b[?1049hgo")
        {work}
    """
    list(python(code, "Enter Sleep 200ms", real_time=real_time))
    assert any("stopped" in str(each.message) for each in recwarn) == warns


@pytest.fixture
def no_grace_runs_out(monkeypatch):
    monkeypatch.setattr(pacing, "GRACE", 20 * 10**6)
    monkeypatch.setattr(pacing, "MAX_GRACE", 20 * 10**6)
    graces, give_grace = [], shutdown.give_grace

    def noted(driver, *rest):
        before = driver.now
        yield from give_grace(driver, *rest)
        graces.append(driver.now - before)

    monkeypatch.setattr(shutdown, "give_grace", noted)
    yield
    assert max(graces, default=0) < pacing.GRACE


EDITOR = """
import atexit, select, signal, sys, time
def save():
    time.sleep(0.1)
    open("saved", "w").close()
atexit.register(save)
signal.signal(signal.SIGINT, {})
signal.signal(signal.SIGHUP, lambda *_: sys.exit())
print("ready")
while True:
    select.select([0], [], [], 4)
"""


@pytest.mark.parametrize("system", [pytest.param("", marks=only_linux), "without_proc"])
@pytest.mark.parametrize("handler", ["lambda *_: print('Type :q')", "signal.SIG_IGN"])
def test_one_that_goes_on_reading_keys_is_hung_up_on_at_once(
    request, tmp_path, no_grace_runs_out, system, handler
):
    if system:
        request.getfixturevalue(system)
    with drive([sys.executable, "-c", EDITOR.format(handler)], cwd=tmp_path) as app:
        app.wait_for("ready")
    assert (tmp_path / "saved").exists()


@pytest.mark.parametrize("real_time", [False, True])
@pytest.mark.parametrize("job", ["", "cat"])
def test_without_proc_a_shell_is_hung_up_on_at_once(
    without_proc, no_grace_runs_out, tmp_path, real_time, job
):
    with drive(["bash", "--norc", "+o", "history"], cwd=tmp_path, real_time=real_time) as app:
        app.type(f"trap ': >saved' EXIT; echo $((6*7)); {job}\n", typing_speed=0)
        app.wait_for("42")
    assert (tmp_path / "saved").exists()


CLEAN_UPS = {
    "beside a thread that reads": """
        signal.signal(signal.SIGHUP, lambda *_: sys.exit())
        threading.Thread(target=os.read, args=(0, 1), daemon=True).start()
        try:
            print("ready"), time.sleep(99)
        finally:
            time.sleep(0.3), open("saved", "w")
    """,
    "in a child": """
        signal.signal(signal.SIGHUP, lambda *_: sys.exit())
        signal.signal(signal.SIGINT, lambda *_: subprocess.Popen(["sh", "-c", "sleep .3; :>saved"]))
        print("ready"), os.read(0, 1)
    """,
    "in the loop that reads": """
        try:
            print("ready"), select.select([0], [], [], 99)
        finally:
            select.select([0], [], [], 0.3), open("saved", "w")
    """,
}


@only_linux
@pytest.mark.parametrize("way", CLEAN_UPS)
def test_a_clean_up_has_its_time_although_keys_are_read(tmp_path, way):
    code = "import os, select, signal, subprocess, sys, threading, time" + dedent(CLEAN_UPS[way])
    with drive([sys.executable, "-c", code], cwd=tmp_path) as app:
        app.wait_for("ready")
    assert (tmp_path / "saved").exists()


def test_a_failure_while_a_child_finishes_still_closes_the_program_once(monkeypatch):
    def fail(driver):
        raise CaptureError("the supervisor is gone")

    monkeypatch.setattr("tictactoe_cli.programs.driver.driver.give_grace", fail)
    assert list(capture(["echo", "kept"], real_time=False))[-1].text.strip() == "kept"
