"""The virtual clock across processes, sockets and code in C."""

import os
import socket
import sys
import threading
import time
from contextlib import closing

import pytest

from tictactoe_cli import capture
from tictactoe_cli.programs.clocks import tracing
from tictactoe_cli.programs.clocks import virtual as virtual_clock
from tictactoe_cli.programs.process.pseudo_terminal import PseudoTerminal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere these take real time")

SECONDS = "import time; time.sleep({}); print(time.monotonic() - 1000)"


def test_every_python_behind_a_shell_is_on_the_clock(story):
    python = f"'{sys.executable}' -c"
    script = f"{python} '{SECONDS.format(70)}' & {python} '{SECONDS.format(30)}' | cat; wait"
    captured = capture(["sh", "-c", script], real_time=False)
    assert story(captured) == [(30_000, ""), (40_000, "30.0"), (3000, "30.0|70.0")]
    assert captured.summary == ["virtual clock"]


def test_children_forks_and_workers(lines):
    code = f"""
        import multiprocessing, os, subprocess, sys
        if __name__ == "__main__":
            child = [sys.executable, "-c", {SECONDS.format(100)!r}]
            say(subprocess.check_output(child, text=True).strip(), "TTT_CLOCK" in os.environ)
            say(subprocess.check_output(child, text=True, env={{}}).strip())
            for method in "fork", "spawn":
                with multiprocessing.get_context(method).Pool(2) as pool:
                    pool.map(time.sleep, [10] * 4, 1)
                say(method)
    """
    assert lines(code) == ["100 100.0 False", "200 200.0", "220 fork", "240 spawn"]


def test_a_program_that_becomes_another_stays_on_the_clock(lines):
    code = f"""
        import os, sys
        time.sleep(60)
        os.execv(sys.executable, [sys.executable, "-c", {SECONDS.format(100)!r}])
    """
    assert lines(code) == ["160.0"]


def test_each_process_has_chance_of_its_own_and_the_same_on_every_run(lines):
    code = """
        import os, random, subprocess, sys
        for _ in range(2):
            subprocess.run([sys.executable, "-c", "import random; print(random.random())"])
            if not os.fork():
                os._exit(print(random.random(), flush=True) or 0)
            os.wait()
        print(random.random())
    """
    assert len(set(first := lines(code))) == 5
    assert lines(code) == first


def test_a_child_is_running_until_it_ends_and_can_time_out(lines):
    code = """
        import subprocess, sys
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])
        say(child.poll())
        for timeout in 0, 5:
            try:
                child.wait(timeout)
            except subprocess.TimeoutExpired:
                say("timed out")
        while child.poll() is None:
            time.sleep(10)
        say(child.poll(), subprocess.Popen(["true"]).poll())
    """
    assert lines(code) == ["0 None", "0 timed out", "5 timed out", "65 0 0"]


def test_a_timer_that_is_not_pythons_runs_at_real_speed_without_a_tracer(
    python, story, monkeypatch
):
    monkeypatch.setattr(tracing, "TRACING", None)
    code = """
        import subprocess, time
        child = subprocess.Popen(["sleep", "99"])
        for tick in "abc":
            print(end=tick, flush=True)
            time.sleep(0.1)
        child.kill()
    """
    assert story(captured := python(code)) == [(100, "a"), (100, "ab"), (3000, "abc")]
    assert captured.summary == [
        "virtual clock for Python only (tracing needs Linux on x86-64 or arm64, without emulation)",
        "0.3 s of it at real speed (sleep is not traced)",
    ]


@pytest.mark.parametrize(
    "command",
    [
        ["bash", "-c", "read -t 0.2"],
        ["timeout", "--foreground", "0.2", "cat"],
        ["perl", "-e", "$SIG{ALRM} = sub { exit }; alarm 1; <STDIN>"],
        [sys.executable, "-c", "import curses; w = curses.initscr(); w.timeout(200); w.getch()"],
    ],
    ids=["select", "timer", "alarm", "curses"],
)
def test_a_wait_for_keys_that_will_time_out_is_not_skipped(command):
    [*_] = captured = capture(command, keys="Sleep 50", real_time=False, check=False)
    assert "stopped" not in captured.summary


def test_a_thread_that_is_blocked_in_c_holds_up_no_other(lines):
    code = """
        import os, threading
        for blocked_in_main in True, False:
            reading, writing = os.pipe()
            jobs = [
                lambda: say(open(reading).readline().strip()),
                lambda: (time.sleep(30), os.write(writing, b"late\\n")),
            ]
            (thread := threading.Thread(target=jobs[blocked_in_main])).start()
            jobs[not blocked_in_main]()
            thread.join()
    """
    assert lines(code) == ["30 late", "60 late"]


def test_sockets_within_the_program(lines):
    code = """
        import asyncio, socket, threading
        server = socket.create_server(("127.0.0.1", 0))
        def serve():
            connection, _ = server.accept()
            time.sleep(40)
            connection.send(b"slow")
        threading.Thread(target=serve).start()
        client = socket.create_connection(server.getsockname(), timeout=30)
        try:
            client.recv(9)
        except TimeoutError:
            say("timed out")
        say(client.recv(9))

        async def main():
            async def answer(reader, writer):
                writer.write(await asyncio.sleep(20, b"async"))
                writer.close()
            server = await asyncio.start_server(answer, "127.0.0.1", 0)
            reader, writer = await asyncio.open_connection(*server.sockets[0].getsockname())
            say(await reader.read(9))
        asyncio.run(main())
    """
    assert lines(code) == ["30 timed out", "40 b'slow'", "60 b'async'"]


def test_after_connecting_to_the_outside_a_sleep_is_real_and_the_frames_exact(lines):
    arrivals = []

    def serve():
        for _ in range(2):
            with server.accept()[0] as connection:
                arrivals.append(time.monotonic())
                time.sleep(0.03)
                connection.send(b"ok")

    with socket.create_server(("127.0.0.1", 0)) as server:
        threading.Thread(target=serve, daemon=True).start()
        code = f"""
        import socket
        for _ in range(2):
            say(socket.create_connection({server.getsockname()}).recv(2))
            time.sleep(0.3)
        """
        assert lines(code) == ["0 b'ok'", "0.3 b'ok'"]
    assert arrivals[1] - arrivals[0] >= 0.3


def test_a_sleep_is_real_after_a_child_has_connected_too(lines):
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""
        import subprocess
        subprocess.run(["bash", "-c", ": > /dev/tcp/127.0.0.1/{server.getsockname()[1]}"])
        time.sleep(1)
        say()
        """
        began = time.monotonic()
        assert lines(code) == ["1"]
    assert time.monotonic() - began >= 1


def test_an_alarm_outlasts_exec(lines):
    code = """
        import os, signal, subprocess
        def limit(): signal.setitimer(signal.ITIMER_REAL, 0.1)
        print(subprocess.run(["sleep", "9"], preexec_fn=limit).returncode)
        if not os.fork():
            limit(), os.execvp("sleep", ["sleep", "9"])
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """
    assert lines(code) == ["-14", "-14"]


def test_queues_managers_and_futures(lines):
    code = """
        import concurrent.futures, multiprocessing, queue
        if __name__ == "__main__":
            try:
                multiprocessing.Queue().get(timeout=30)
            except queue.Empty:
                say("empty")
            with multiprocessing.get_context("spawn").Manager() as manager:
                say(manager.dict(b=2))
            future = concurrent.futures.ThreadPoolExecutor().submit(time.sleep, 0.01)
            while not future.done(): pass
            print("done")
    """
    assert lines(code) == ["30 empty", "30 {'b': 2}", "done"]


def test_a_thread_that_never_waits_is_left_behind(lines, monkeypatch):
    monkeypatch.setattr(virtual_clock, "MAX_CPU_SECONDS", 0.1)
    code = """
        import threading
        flags = []
        threading.Timer(0.05, flags.append, ["set"]).start()
        while not flags: pass
        print(*flags)
    """
    assert lines(code) == ["set"]


def test_the_standard_library_is_as_it_was(lines):
    code = """
        import asyncio, os, resource, select, threading
        resource.setrlimit(resource.RLIMIT_NOFILE, (2000, 2000))
        files = [open(os.devnull) for _ in range(1100)]
        async def main():
            if factory := getattr(asyncio, "eager_task_factory", None):
                asyncio.get_running_loop().set_task_factory(factory)
            await (task := asyncio.create_task(asyncio.sleep(5)))
            say(isinstance(task, asyncio.Task), isinstance(select.epoll(), select.epoll))
        asyncio.run(main())
        say(time.process_time())
        (thread := threading.Timer(5, say, ["thread"])).start()
        try:
            os.execv("/no/such/program", ["x"])
        except OSError:
            thread.join()
    """
    assert lines(code) == ["5 True True", "5 0.0", "10 thread"]


def test_time_machine_travels_and_comes_back(python):
    code = """
        import datetime, time_machine
        with time_machine.travel(86_400, tick=False):
            print(datetime.date.today())
        print(datetime.date.today())
    """
    assert list(python(code))[-1].text.split() == ["1970-01-02", "2025-01-01"]


def test_keys_for_readline_take_no_real_time(python):
    [*_, last] = captured = python("import readline; print(len(input()))", "Space 40 Enter")
    assert (last.text.strip(), captured.summary) == ("40", ["virtual clock"])


def test_the_clock_stands_still_while_a_shell_reaps_its_child(story):
    # Each entry of /proc that was looked up makes the reaping, in which bash seems asleep, longer.
    child = """if True:
        import os
        for file in map(os.dup, [0] * 1000):
            for folder in "self/fd", "self/fdinfo", "thread-self/fd", "thread-self/fdinfo":
                os.lstat(f"/proc/{folder}/{file}")
        os._exit(os.write(1, b"child "))
    """
    script = 'while read -s; do "$0" -S -c "$1"; echo shell; done'
    command = ["bash", "-c", script, sys.executable, child]
    frames = story(capture(command, keys="Enter 20", real_time=False))
    assert [text for _, text in frames] == ["|".join(["child shell"] * n) for n in range(21)]


def test_a_key_is_echoed_by_the_time_it_is_sent():
    with closing(PseudoTerminal((80, 24))) as terminal:
        for _ in range(30_000):  # since Linux is seldom caught midway
            terminal.send(b"\r")
            assert (terminal.read(), os.read(terminal.theirs, 9)) == (b"\r\n", b"\n")


@pytest.mark.exhaustive
def test_a_shell_session_is_the_same_on_every_run(tmp_path, busy_cores, story):
    (tmp_path / "bar.py").write_text(
        "import time, rich.progress\nfor _ in rich.progress.track(range(20)): time.sleep(0.1)"
    )
    keys = f"""
        Type "seq 50 | sort -r | head -3" Enter Sleep 1
        Type "seq 99 | less" Enter Sleep 1 Space Sleep 1 Type "q"
        Type "{sys.executable} bar.py" Enter Wait /100%/
    """
    options = {"real_time": False, "cwd": tmp_path, "env": {"PS1": "> ", "HISTFILE": ""}}
    first, *others = (list(capture(["bash", "--norc"], keys=keys, **options)) for _ in range(20))
    texts = [" ".join(frame.text.split()) for frame in first]
    assert all(any(part in text for text in texts) for part in ("9 8 7 >", "45 46 :", " 50%"))
    for other in others:
        assert story(other) == story(first)  # which tells more of a difference than frames do
        assert other == first


def test_a_subinterpreter_shows_the_same_time(lines, traced):
    code = """
        import concurrent.futures as futures
        with getattr(futures, "InterpreterPoolExecutor", futures.ThreadPoolExecutor)() as pool:
            pool.submit(time.sleep, 60).result()
            say(round(pool.submit(time.time).result() - time.time(), 3))
    """
    assert lines(code) == ["60 0.0"]


@pytest.mark.exhaustive
def test_a_ttt_under_a_ttt_takes_the_same_time_on_each_run(traced, lines):
    """After a second of work they get all cores, and the inner one races with its program."""
    code = """
        import subprocess, sys
        from tictactoe_cli import capture
        work = "import time\\nwhile time.process_time() < 1.2: sum(range(9999))"
        subprocess.run([sys.executable, "-Ic", work])
        keys = 'Type "ls / | sort | cat" Enter Type "ls | wc; exit" Enter'
        for _ in range(3):
            begun = time.monotonic()
            list(capture(["bash", "--norc", "+o", "history"], keys=keys, real_time=False))
            say()
    """
    assert lines(code) == ["0"] * 3
