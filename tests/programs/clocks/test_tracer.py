"""Programs in any language on the virtual clock: their date, their signals and their limits."""

import os
import shutil
import signal
import socket
import stat
import subprocess
import sys
import tempfile
import time
from datetime import UTC, datetime
from pathlib import Path

import psutil
import pytest

from tictactoe_cli import capture, drive
from tictactoe_cli.errors import CaptureError, OptionError
from tictactoe_cli.programs.clocks.tracer import clock
from tictactoe_cli.programs.process.processor import CALL_NUMBERS

pytestmark = pytest.mark.usefixtures("traced")

PYTHON = f"'{sys.executable}'"
SQLITE = "import sqlite3; print(*sqlite3.connect('').execute('select datetime()').fetchone())"
BASH = ["bash", "--norc", "+o", "history"]
PROMPT = {"PS1": "> ", "TIMEFORMAT": "%R"}


def needs(program):
    return pytest.mark.skipif(not shutil.which(program), reason=f"it needs {program}")


@pytest.mark.parametrize(
    ("script", "words"),
    [
        ("timeout 100 sleep 500; echo $? $SECONDS", "124 100"),
        ("timeout 500 sleep 100; echo $? $SECONDS", "0 100"),
        ("read -t 300; echo $? $SECONDS", "142 300"),
        ("for n in 1 2 3 4 5; do (sleep 60; echo $n) & done; wait", "1 2 3 4 5"),
        ("trap 'echo caught $SECONDS' USR1; (sleep 70; kill -USR1 $$) & wait; wait", "caught 70"),
        ("sleep infinity & sleep 90; kill $!; wait; echo $SECONDS", "90"),
        (f"{PYTHON} -Ic 'import time; time.sleep(80)'; echo $SECONDS", "80"),
        (f"timeout 30 {PYTHON} -c 'import time; time.sleep(31)'; echo $?", "124"),
        (f"timeout 30 {PYTHON} -c 'import time; time.sleep(29)'; echo $?", "0"),
    ],
)
def test_timers_keep_their_order_and_take_no_real_time(shell, script, words):
    assert shell(script, seconds=3600) == (words, [])


def test_the_tracer_keeps_no_file_of_a_process_that_has_ended(shell):
    count = "ls /proc/$PPID/fd | wc -l"
    forks = "for i in $(seq 30); do x=$(sh -c 'sleep 1; exec sleep 1' | cat); done"
    before, after = shell(f"{count}; {forks}; {count}", seconds=99)[0].split()
    assert int(after) < int(before) + 10


def test_a_program_is_told_of_all_cores_unless_it_has_chosen_some(shell):
    cores = os.sched_getaffinity(0)
    assert shell(f"nproc; taskset -c {min(cores)} nproc")[0] == f"{len(cores)} 1"


@pytest.mark.exhaustive
def test_long_work_gets_all_cores(shell):
    work = f"{PYTHON} -Ic 'import time\nwhile time.process_time() < 1.5: sum(range(9999))'"
    allowed = "grep Cpus_allowed_list /proc/self/status"
    ours = " ".join(subprocess.check_output(allowed.split(), text=True).split())
    words, _ = shell(f"{work}; {allowed}; sleep 1; {allowed} | grep -c '[-,]'; true")
    assert words == f"{ours} 0"


def test_nothing_is_traced_on_the_real_clock(shell):
    assert shell("grep TracerPid /proc/self/status", real_time=True)[0] == "TracerPid: 0"


# The date


def test_python_has_its_date_even_in_c_and_others_have_the_real_one(shell):
    before = time.time()
    words, _ = shell(f'date +%s.%N; sleep 60; {PYTHON} -c "{SQLITE}"')
    seconds, python_date = words.split(" ", 1)
    assert before < float(seconds) == int(float(seconds)) <= time.time() + 2
    assert python_date == "2025-01-01 12:01:00"


@pytest.mark.parametrize(
    "date", ["2031-05-06T07:08", "2031-05-06 09:08+02:00", datetime(2031, 5, 6, 7, 8, tzinfo=UTC)]
)
def test_a_date_is_given_to_every_process(shell, date):
    python = f'{PYTHON} -c "import datetime; print(datetime.datetime.now()); {SQLITE}"'
    words, _ = shell(f"sleep 9; date '+%F %T'; {python}", date=date)
    assert words == " ".join(["2031-05-06 07:08:09"] * 3)


@pytest.mark.parametrize("date", ["tomorrow", "24.12.2030", "1969-12-31", "2300-01-01", "", 5])
def test_a_date_that_cannot_be_used_is_refused(date):
    with pytest.raises(OptionError, match="from 1970 to 2200") as caught:
        capture(["date"], real_time=False, date=date)
    assert caught.value.option == "date"


def test_a_date_needs_the_virtual_clock():
    with pytest.raises(OptionError, match="add real_time=False"):
        capture(["date"], date="2030-01-01")


def test_the_date_of_new_programs_does_not_fall_behind(monkeypatch):
    real = 1_900_000_000_300_000_000
    monkeypatch.setattr(clock.time, "time_ns", lambda: real)
    ours, fixed = clock.TracerClock(None), clock.TracerClock(7)
    real += 5 * clock.SECOND
    ours.catch_up(), fixed.catch_up()
    assert (ours.epoch, fixed.epoch) == (1_900_000_007 * clock.SECOND, 7)


@needs("make")
@pytest.mark.exhaustive
def test_make_finds_no_file_from_the_future(shell, tmp_path):
    work = f"{PYTHON} -Ic 'while __import__(\"time\").process_time() < 3: sum(range(9999))'"
    (tmp_path / "Makefile").write_text(f"b: a ; @echo made\na: ; @{work}; touch a")
    assert shell("make", env={"MAKEFLAGS": None, "MAKELEVEL": None})[0] == "made"


def test_a_python_that_uses_the_network_has_the_real_date_in_c_for_tls(lines):
    code = f"""
        import socket
        server = socket.create_server(("127.0.0.1", 0))
        socket.create_connection(server.getsockname())
        print(time.gmtime().tm_year)
        {SQLITE}
    """
    year, in_c = lines(code)
    assert year == "2025"
    assert abs(datetime.fromisoformat(f"{in_c}Z").timestamp() - time.time()) < 60


# Connections


def test_after_connecting_to_the_outside_jumps_take_their_time(shell):
    with socket.create_server(("127.0.0.1", 0)) as server:
        port, began = server.getsockname()[1], time.monotonic()
        _, facts = shell(f"sleep 90; : > /dev/tcp/127.0.0.1/{port}; sleep 0.4; echo done")
    assert facts == [f"0.4 s of it at real speed (bash connected to port {port})"]
    assert time.monotonic() - began >= 0.4


def test_a_server_of_its_own_is_not_outside(shell):
    serve = (
        "import socket, time; server = socket.create_server(('127.0.0.1', 0));"
        "print(server.getsockname()[1], flush=True); client, _ = server.accept();"
        "time.sleep(50); client.send(b'slow')"
    )
    script = f'{PYTHON} -c "{serve}" | (read port; cat < /dev/tcp/127.0.0.1/$port); sleep 50'
    assert shell(script) == ("slow", [])


def test_a_server_answers_a_test_although_it_sleeps_first():
    serve = (
        "import socket, time; server = socket.create_server(('127.0.0.1', 0));"
        "print('port', server.getsockname()[1]); client, _ = server.accept();"
        "time.sleep(0.05); client.send(b'slow')"
    )
    with drive([sys.executable, "-Ic", serve], real_time=False) as app:
        app.wait_for("port")
        address = "127.0.0.1", int(app.screen.text.split()[1])
        with socket.create_connection(address, timeout=20) as client:
            assert client.recv(9) == b"slow"


def test_connections_of_other_processes_change_nothing():
    command = ["bash", "-c", "read -p ready; /bin/true; sleep 500; echo done"]
    with drive(command, real_time=False) as app, socket.create_server(("127.0.0.1", 0)) as server:
        app.wait_for("ready")
        app.press("Enter")
        with socket.create_connection(server.getsockname()):
            app.wait_for("done", timeout=501)
    assert {frame.clock for frame in app.frames} == {"virtual"}


# Signals


def test_ctrl_z_fg_and_ctrl_c():
    keys = """
        Set TypingSpeed 0ms
        Type "sleep 400" Enter Sleep 100 Ctrl+Z Sleep 100 Type "time fg" Enter Sleep 300
        Type "sleep 400" Enter Sleep 100 Ctrl+C Type "echo $?" Enter
    """
    *_, last = capture(BASH, keys=keys, real_time=False, env=PROMPT)
    assert " ".join(last.text.split()) == (
        "> sleep 400 ^Z [1]+ Stopped sleep 400 > time fg sleep 400 200.000 "
        "> sleep 400 ^C > echo $? 130 >"
    )


def test_a_program_that_suspends_itself_goes_on(shell):
    assert shell("kill -STOP $$; sleep 60; echo $SECONDS") == ("60", [])


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("victim", ["driver", "supervisor"])
def test_no_process_stays_if_we_are_killed(tmp_path, victim):
    script = (
        "set -m; setsid sleep 999 & sleep 999 & kill -STOP $!;"
        "trap 'sleep 0.1; touch cleaned; exit' INT; read -p ready;"
        "while :; do :; done"  # the terminal's hang-up may end the read before the signal comes
    )
    code = (
        "import sys, tictactoe_cli as ttt\n"
        "with ttt.drive(['bash', '-c', sys.argv[1]], real_time=False) as app:\n"
        "    app.wait_for('ready'), print(flush=True), sys.stdin.read()"
    )
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", code, script], cwd=tmp_path, **pipes) as driver:
        driver.stdout.readline()
        supervisor, *traced = psutil.Process(driver.pid).children(recursive=True)
        assert len(traced) == 3
        os.kill(driver.pid if victim == "driver" else supervisor.pid, signal.SIGKILL)
        give_up = time.monotonic() + 20
        while not all(map(is_gone, [supervisor, *traced])):
            assert time.monotonic() < give_up
            time.sleep(0.01)
    assert (tmp_path / "cleaned").exists() == (victim == "driver")


# Spinning and floods


@pytest.mark.exhaustive
def test_a_slow_loop_that_spins_on_the_clock_gets_on(shell):
    words, [fact] = shell("while ((SECONDS < 2)); do :; done; echo spun")
    assert (words, fact.endswith("(bash kept working)")) == ("spun", True)


def test_a_timer_ends_a_flood(shell, monkeypatch):
    monkeypatch.setattr("tictactoe_cli.programs.clocks.virtual.MAX_OUTPUT", 600_000)
    # The signal may come between a letter and its newline.
    assert shell("timeout 0.1 yes; echo $?")[0].endswith(("y 124", "y124"))


# What cannot be traced


def test_a_debugger_is_told_of_the_real_clock(python):
    with pytest.raises(
        CaptureError, match=r"cannot trace or debug .* use real_time=True"
    ) as caught:
        list(python("import ctypes; print(ctypes.CDLL(None).ptrace(0, 0, 0, 0))"))
    assert caught.value.option == "real_time"


@needs("su")
@needs("setpriv")
def test_a_program_that_needs_more_rights_is_told_of_the_real_clock(shell):
    if not Path(shutil.which("su")).stat().st_mode & stat.S_ISUID:
        pytest.skip("su has no rights to gain here")
    as_a_user = "" if os.geteuid() else "setpriv --reuid 65534"
    with pytest.raises(CaptureError, match=r"su cannot gain its rights .* the real clock"):
        shell(f"{as_a_user} sh -c 'su --version'", cwd="/")


RUN_AS_NOBODY = """
import sys, tictactoe_cli as ttt
for command in sys.argv[1:]:
    nobody = "setpriv --reuid 65534 --regid 65534 --groups 7".split()
    try:
        print(list(ttt.capture([*nobody, command, "ran"], real_time=False))[-1].text.strip())
    except ttt.TttError as error:
        print(str(error).partition(" on the")[0])
"""


@needs("setpriv")
@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")
@pytest.mark.parametrize(
    ("prefix", "cases"),
    [
        ("", {"0:0 2755": False, "0:7 2755": True, "65534:0 4755": True, "65534:0 6755": False}),
        # Without this capability, as for any user, Linux hides which file a process runs.
        ("setpriv --bounding-set -sys_ptrace", {"0:0 4111": False, "0:0 111": True}),
    ],
)
def test_each_way_to_gain_rights_is_refused(prefix, cases):
    with tempfile.TemporaryDirectory() as folder:
        if os.statvfs(folder).f_flag & os.ST_NOSUID:
            pytest.skip("no file grants rights here")
        Path(folder).chmod(0o755)
        for number, case in enumerate(cases):
            path, (owner, mode) = Path(folder, str(number), "echo"), case.split()
            path.parent.mkdir(), shutil.copy(shutil.which("echo"), path)
            os.chown(path, *map(int, owner.split(":"))), path.chmod(int(mode, 8))
        paths = (f"{folder}/{number}/echo" for number in range(len(cases)))
        command = [*prefix.split(), sys.executable, "-c", RUN_AS_NOBODY, *paths]
        lines = subprocess.check_output(command, text=True).splitlines()
    assert lines == ["ran" if runs else "echo cannot gain its rights" for runs in cases.values()]


UNTRACED = """
import sys, tictactoe_cli as ttt
script = "timeout 60 sleep 0.1; echo $?; $0 -c 'import time; time.sleep(99); print(time.time())'"
*_, last = captured = ttt.capture(["sh", "-c", script, sys.executable], real_time=False)
status, date = last.text.split()
print(status, int(float(date)) // 10, captured.summary[0])
"""


@pytest.mark.parametrize(
    "refusal", ["ptrace fail", "ptrace kill", "seccomp fail", "pidfd_getfd kill"]
)
def test_where_tracing_is_forbidden_python_still_has_its_clock(compiled, refusal):
    call, how = refusal.split()
    command = [compiled("refuse"), str(CALL_NUMBERS[call]), how, sys.executable, "-c", UNTRACED]
    assert subprocess.check_output(command, text=True) == (
        "0 173573289 virtual clock for Python only (this system forbids tracing)\n"
    )


def test_under_an_outer_virtual_clock_too(python):
    *_, last = python(UNTRACED, size=(100, 9))
    assert last.text.strip() == (
        "0 173573289 virtual clock for Python only (ttt is itself being traced)"
    )


@pytest.mark.parametrize("shell_name", ["bash", "zsh", "fish"])
def test_without_a_tracer_a_shell_at_its_prompt_is_not_waited_for(monkeypatch, shell_name):
    if not shutil.which(shell_name):
        pytest.skip(f"it needs {shell_name}")
    monkeypatch.setattr("tictactoe_cli.programs.clocks.tracing.TRACING", None)
    command = {"bash": BASH, "zsh": ["zsh", "-f"], "fish": ["fish", "-NP"]}[shell_name]
    began = time.monotonic()
    list(capture(command, keys="Sleep 50", real_time=False))
    assert time.monotonic() - began < 40


# The same frames on every run

SPINNER = "let n = 0; setInterval(() => process.stdout.write(`\\r${n++} ${Date.now()}`), 80)"
SESSIONS = [
    pytest.param("timeout 1 sleep 5; echo $?", "Sleep 2", "124", id="timeout"),
    pytest.param("vim --clean -n", 'Type "ihi" Escape Sleep 5', "hi", marks=needs("vim"), id="vim"),
    pytest.param("seq 999 | fzf", 'Type "42" Up 3', "/999", marks=needs("fzf"), id="fzf"),
    pytest.param("fish -NP", 'Type "echo (seq 2)" Enter', "1 2", marks=needs("fish"), id="fish"),
    pytest.param(f"node -e '{SPINNER}'", "Sleep 2", "20 18", marks=needs("node"), id="node"),
    pytest.param("./ticker", 'Sleep 2 Type "ab" Enter', "70ms 1.", id="go"),
]


@pytest.mark.exhaustive
@pytest.mark.parametrize(("command", "keys", "text"), SESSIONS)
def test_every_run_is_the_same_on_a_busy_machine(
    tmp_path, busy_cores, story, compiled, command, keys, text
):
    if command == "./ticker":
        shutil.copy(compiled("ticker"), tmp_path)
    (tmp_path / "run").write_text(command)
    options = {"real_time": False, "cwd": tmp_path, "env": PROMPT, "date": "2030-01-01"}
    keys = f'Type ". run" Enter Sleep 1 {keys} Sleep 1 Hide Sleep 9'
    first, *others = (story(capture(BASH, keys=keys, seconds=9, **options)) for _ in range(20))
    assert any(text in screen for _, screen in first)
    assert others == [first] * 19
