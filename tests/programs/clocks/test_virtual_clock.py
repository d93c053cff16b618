"""Every way to wait and to tell the time, in this Python and in those that TTT_PYTHONS names."""

import shutil
import sys
import venv
from pathlib import Path

import pytest

from tictactoe_cli import capture


def test_a_frame_lasts_as_long_as_the_sleep_after_it(python, story):
    code = """
        import time
        for seconds in (0.25, 3600, 1 / 3, 1 / 3, 1 / 3):
            print(end=f"{seconds:.0f}", flush=True)
            time.sleep(seconds)
        print()
    """
    assert story(python(code)) == [
        (250, "0"),
        (3_600_000, "03600"),
        (333, "036000"),
        (334, "0360000"),
        (333, "03600000"),
        (3000, "03600000"),
    ]


def test_dates(lines):
    code = """
        import datetime, logging, pickle
        time.sleep(86_400 / 2 + 1.5)
        now = datetime.datetime.now()
        print(repr(pickle.loads(pickle.dumps(now))), datetime.date.today())
        print(datetime.datetime.now(datetime.UTC), time.time_ns())
        print(time.strftime("%F %T %Z"), time.ctime(), time.localtime().tm_mday)
        logging.basicConfig(format="%(asctime)s")
        logging.error("")
    """
    assert lines(code) == [
        "datetime.datetime(2025, 1, 2, 0, 0, 1, 500000) 2025-01-02",
        "2025-01-02 00:00:01.500000+00:00 1735776001500000000",
        "2025-01-02 00:00:01 UTC Thu Jan  2 00:00:01 2025 2",
        "2025-01-02 00:00:01,500",
    ]


def test_chance_follows_the_seed_and_secrets_do_not(python):
    code = """
        import random, secrets
        print(random.random(), random.Random().random(), hash("a"))
        print(secrets.token_hex())
    """
    first, again, other = (next(python(code, seed=seed)).text.split() for seed in (0, 0, 1))
    assert first[:3] == again[:3]
    assert first[0] == "0.8444218515250481"  # as after random.seed(0)
    assert not set(first) & set(other)
    assert first[3] != again[3]


def test_threads_timers_and_alarms(lines):
    code = """
        import queue, sched, signal, threading
        threading.Timer(60, say, ["after the main thread"]).start()
        threading.Thread(target=lambda: (threading.main_thread().join(), say("with it"))).start()
        threading.Thread(target=time.sleep, args=[999], daemon=True).start()
        planned = sched.scheduler()
        planned.enter(1, 0, say, ["sched"])
        planned.run()
        for waiting in queue.Queue(), queue.SimpleQueue():
            try:
                waiting.get(timeout=0.5)
            except queue.Empty:
                say("empty")
        signal.signal(signal.SIGALRM, lambda *_: say("alarm"))
        signal.alarm(1)
        signal.pause()
        sleeper = threading.Thread(target=time.sleep, args=[2])
        sleeper.start()
        sleeper.join(1)
        say(sleeper.is_alive())
        sleeper.join()
        say(sleeper.is_alive())
    """
    assert lines(code) == [
        *("1 sched", "1.5 empty", "2 empty", "3 alarm", "4 True", "5 False"),
        *("5 with it", "60 after the main thread"),
    ]


def test_a_loop_that_spins_on_the_clock_ends(lines):
    code = """
        import threading
        while time.monotonic() < begun + 0.0495: pass
        say()
        threading.Timer(0.05, (done := threading.Event()).set).start()
        while not done.is_set(): pass
        print(round(time.monotonic() - begun, 2))
    """
    assert lines(code) == ["0.05", "0.1"]


def test_asyncio(lines):
    code = """
        import asyncio
        async def nap(name):
            return await asyncio.sleep(0.1, name)
        async def main():
            await asyncio.gather(asyncio.to_thread(time.sleep, 1), asyncio.sleep(0.3))
            say(*[await each for each in asyncio.as_completed(list(map(nap, "abcdefg")))])
            done, _ = await asyncio.wait([asyncio.create_task(nap(name)) for name in "abc"])
            say(*[task.result() for task in done])
            cat = await asyncio.create_subprocess_exec("cat", stdin=-1, stdout=-1)
            say(await asyncio.wait_for(cat.communicate(b"hi"), 1))
            await asyncio.sleep(99)
        try:
            asyncio.run(main())
        except KeyboardInterrupt:
            say("interrupted")
    """
    ordered, in_a_set, *rest = lines(code, "Sleep 5 Ctrl+C")
    assert (ordered, sorted(in_a_set.split())) == ("1.1 a b c d e f g", ["1.2", "a", "b", "c"])
    assert rest == ["1.2 (b'hi', None)", "^C5 interrupted"]


def test_every_way_to_read(lines):
    code = """
        import getpass, os, select, sys
        say(input("name: "))
        say(getpass.getpass())
        say(sys.stdin.readline().strip(), select.select([0], [], [], 0.01)[0])
        say(os.read(0, 9))
        say(repr(sys.stdin.read()))
    """
    keys = 'Sleep 1 Type "Aé" Backspace Enter Type "pw" Enter Type "b" Enter Enter Ctrl+D'
    assert lines(code, keys) == [
        *("name: A", "1.15 A", "Password:", "1.3 pw", "b", "1.41 b []"),
        *("1.45 b'\\n'", "1.5 ''"),
    ]


def test_readline_edits_and_can_be_interrupted(lines):
    code = """
        import readline
        try:
            input("first")
        except KeyboardInterrupt:
            print()
        say(input("name: "))
    """
    assert lines(code, 'Sleep 1 Ctrl+C Type "l" Ctrl+A Type "A" Enter')[-2:] == [
        "name: Al",
        "1.2 Al",
    ]


def test_a_traceback_does_not_show_the_clock(python):
    *_, last = python("import time; time.sleep(9)", "Sleep 1 Ctrl+C", check=False, size=(300, 9))
    assert (last.text.count("File"), last.text.split()[-1]) == (1, "KeyboardInterrupt")


def test_a_key_waits_for_its_reader_and_the_wait_is_in_the_frames(python, story):
    frames = python("import time; time.sleep(1); input()", 'Sleep 0.1 Type "ab" Enter')
    assert story(frames) == [(1000, ""), (50, "a"), (50, "ab"), (3000, "ab")]


def test_a_wait_that_times_out_is_in_no_frame(python, story):
    code = """
        import time
        for second in range(17):
            print(end=f"\\r{second}", flush=True)
            time.sleep(1)
        print(" got", input())
    """
    with pytest.warns(UserWarning, match="read no key for 15 s"):
        frames = list(python(code, 'Sleep 0.5 Marker "m" Type "a" Enter'))
    expected = [(500, "0"), (50, "0"), (450, "15"), (1000, "16"), (3000, "16 got a")]
    assert (story(frames), frames[1].marker) == (expected, "m")


def test_a_console_script_of_an_environment_without_us(tmp_path, story):
    venv.create(tmp_path / "env", symlinks=True)
    site = next((tmp_path / "env").glob("lib/*/site-packages"))
    (tmp_path / "own").mkdir()
    (tmp_path / "own/sitecustomize.py").write_text("print('theirs')")
    (site / "tool.py").write_text(
        "import importlib.util, os, time; time.sleep(500)\n"
        "print(importlib.util.find_spec('tictactoe_cli'), os.environ['PYTHONPATH'])"
    )
    for flag in ("", " -E"):  # the second is how pipx writes it
        script = tmp_path / "env/bin/tool"
        script.write_text(f"#!{tmp_path}/env/bin/python{flag}\nimport tool")
        script.chmod(0o755)
        env = {"PATH": str(script.parent), "PYTHONPATH": "own"}
        frames = capture(["tool"], real_time=False, env=env, cwd=tmp_path)
        assert story(frames) == [(500_000, "theirs"), (3000, "theirs|None own")]


def test_the_example_fails_when_a_colour_or_a_sleep_changes(tmp_path, monkeypatch):
    from tictactoe_cli.testing import assert_frames

    example = Path(__file__).parents[3] / "examples/capture"
    golden = shutil.copy(example / "golden/test_tea/test_brewing.frames", tmp_path)

    def check(old="", new=""):
        code = (example / "tea.py").read_text("utf-8").replace(old, new)
        keys = 'Sleep 1 Type "sencha" Enter Wait /ready/'
        assert_frames(
            capture([sys.executable, "-c", code], keys=keys, size=(32, 3), real_time=False), golden
        )

    check()
    with pytest.raises(AssertionError, match=r"(?s)green.*yellow"):
        check("[32m", "[33m")
    with pytest.raises(AssertionError, match=r"(?s)200 ms.*210 ms"):
        check("sleep(0.2)", "sleep(0.21)")


def test_a_lock_is_as_strict_as_the_real_one(lines):
    code = """
        import _thread, threading
        print(isinstance(lock := threading.Lock(), _thread.LockType))
        for arguments in (False, 1), (True, -2), (True, 1e99):
            try:
                lock.acquire(*arguments)
            except (ValueError, OverflowError) as error:
                print(type(error).__name__, lock.locked())
    """
    assert lines(code) == ["True", "ValueError False", "ValueError False", "OverflowError False"]
