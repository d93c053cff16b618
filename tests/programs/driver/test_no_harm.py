"""By default a program prints, and leaves behind, what it does in a plain terminal."""

import os
import pty
import re
import select
import subprocess
import sys
import termios
import time
from pathlib import Path
from textwrap import dedent

import pyte
import pytest

from tictactoe_cli import capture, run_tape
from tictactoe_cli.programs import pacing

PROGRAMS = {
    "date and zone": """
        import datetime, os, time
        open("stamp", "w").close()
        print(abs(os.stat("stamp").st_mtime - time.time()) < 60, time.strftime("%Z"))
        print(datetime.datetime.now() > datetime.datetime(2026, 1, 1), os.environ["JUPYTER_PATH"])
    """,
    "nothing is loaded": """
        import os, sys, time
        print(time.sleep, [name for name in (*sys.modules, *os.environ) if "ttt_" in name.lower()])
        print(sys.flags.hash_randomization, os.environ.get("PYTHONHASHSEED"), len(sys.meta_path))
    """,
    "names by time": """
        import os, time
        for number in range(30):
            time.sleep(1e-6), os.makedirs(str(time.time_ns()), exist_ok=True)
        print(len(os.listdir()))
    """,
    "an open file": """
        import atexit
        atexit.register(lambda: open("farewell", "w").write("bye"))
        with open("list", "w") as file:
            try:
                while True:
                    print(input("item: "), file=file)
            except KeyboardInterrupt:
                pass
    """,
    "a late password": """
        import getpass, time
        print("dialling")
        time.sleep(0.5)
        print(getpass.getpass("Secret: ")[::-1].upper())
    """,
}


def in_a_plain_terminal(command, folder, answer):
    """The last screen, by pyte. The first prompt gets `answer`, and the second Ctrl+C."""
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    options = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "cwd": folder}
    env = {**os.environ, "TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1"}
    process = subprocess.Popen(command, preexec_fn=lambda: os.login_tty(0), env=env, **options)
    output, screens, replies = b"", [], [f"{answer}\r", "\x03"] if answer else []
    while process.poll() is None or select.select([ours], [], [], 0)[0]:
        if select.select([ours], [], [], 0.02)[0]:
            output += os.read(ours, 65536)
        elif replies and output.endswith((b"> ", b": ")) and output not in screens:
            screens.append(output)
            os.write(ours, replies.pop(0).encode())
    os.close(ours), os.close(theirs)
    # pyte has no alternate screen, whose contents go when it is left.
    output = re.sub(rb"(?s)\x1b\[\?1049h.*\x1b\[\?1049l", b"", [*screens[1:], output][0])
    pyte.ByteStream(screen := pyte.Screen(80, 24)).feed(output)
    return "\n".join(screen.display)


def in_a_capture(command, folder, answer, real_time=True):
    """`answer` is typed without waiting for any prompt."""
    keys = f'Type "{answer}" Enter' if real_time else f'Hide Type "{answer}" Enter Show'
    frames = capture(command, keys=keys if answer else "", cwd=folder, real_time=real_time)
    return list(frames)[-1].text


def outcome(run, script, folder, **options):
    """The words on the last screen, and the files, without what must differ between runs."""
    folder.mkdir()
    answer = "milk" if re.search(r"input\(|getpass\(", script.read_text()) else None
    screen = run([sys.executable, str(script), "note"], folder, answer, **options)
    varying = r"\[\d\d/\w+/\d{4} [\d:]+\]|\b[a-z]{12}\b|\d+ ticks"
    files = [path.read_text() if path.is_file() else "/" for path in folder.rglob("*")]
    return re.sub(varying, "", screen).split(), sorted(files)


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_capture_is_like_a_plain_terminal(tmp_path, monkeypatch, name):
    monkeypatch.setattr(pacing, "STILL_AT_THE_END", 1_100_000)
    monkeypatch.setenv("TZ", "XYZ-3")
    monkeypatch.setenv("JUPYTER_PATH", "notebooks")
    (script := tmp_path / "program.py").write_text(dedent(PROGRAMS[name]))
    captured = outcome(in_a_capture, script, tmp_path / "captured")
    assert captured == outcome(in_a_plain_terminal, script, tmp_path / "plain")


def programs_elsewhere():
    folder = os.environ.get("TTT_PROGRAMS")
    return sorted(Path(folder).glob("*.py")) if folder else []


@pytest.mark.exhaustive
@pytest.mark.parametrize("script", programs_elsewhere(), ids=lambda path: path.name)
def test_other_programs_do_the_same_in_a_terminal_and_on_both_clocks(tmp_path, script):
    plain = outcome(in_a_plain_terminal, script, tmp_path / "plain")
    assert outcome(in_a_capture, script, tmp_path / "real") == plain
    if "time_ns" not in script.read_text():  # work takes no time on the virtual clock
        assert outcome(in_a_capture, script, tmp_path / "virtual", real_time=False) == plain


def test_sleeps_take_their_time(python):
    began = time.monotonic()
    list(python("import time; time.sleep(0.4)", real_time=True, check=False))
    assert time.monotonic() - began >= 0.4


def test_chance_is_seeded_only_where_a_seed_is_given(python):
    def draw(**options):
        code = "import random, time; print(random.random(), hash('a'), time.time() > 1.75e9)"
        return list(python(code, real_time=True, **options))[-1].text.split()

    assert set(draw()) & set(draw()) == {"True"}
    assert draw(seed=0) == draw(seed=0)
    assert draw(seed=0)[::2] == ["0.8444218515250481", "True"]  # as after random.seed(0)


@pytest.mark.parametrize(
    ("given", "seen"),
    [
        ({"LANG": "de_DE.UTF-8", "LC_TIME": "uk_UA.UTF-8"}, "de_DE.UTF-8 uk_UA.UTF-8"),
        ({"LC_ALL": "C", "LC_TIME": "uk_UA.UTF-8"}, "C"),
    ],
)
def test_the_language_is_the_callers(monkeypatch, given, seen):
    for name in "LANG", "LC_ALL", "LC_CTYPE":
        monkeypatch.delenv(name, raising=False)
    for name, value in given.items():
        monkeypatch.setenv(name, value)
    *_, last = capture(["sh", "-c", "echo $LANG $LC_TIME $LC_ALL"])
    assert last.text.strip() == seen


linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who reads")


@linux_only
@pytest.mark.parametrize("real_time", [False, True])
def test_keys_wait_for_a_shell_that_is_slow_to_start(tmp_path, real_time):
    (tmp_path / "rc").write_text("sleep 0.4; PS1='$ '; unset HISTFILE")
    keys = 'Type@1ms "echo hello" Enter Wait /^hello/ Hide Ctrl+D'
    frames = list(capture(["bash", "--rcfile", tmp_path / "rc"], keys=keys, real_time=real_time))
    assert " ".join(frames[-1].text.split()) == "$ echo hello hello $"


@pytest.mark.parametrize("real_time", [False, True])
def test_hidden_keys_are_not_echoed_even_if_nobody_reads_them(python, monkeypatch, real_time):
    monkeypatch.setattr(pacing, "HIDDEN_READER_TIMEOUT", 500_000)
    code = "import time; print('busy'); time.sleep(0.8); print(len(input()))"
    keys = 'Hide Type@1ms "swordfish" Enter@1ms Show'
    with pytest.warns(UserWarning, match="read no key for 0.5 s"):
        frames = list(python(code, keys, real_time=real_time))
    # On the real clock, a moment of the first screen may be seen before it is hidden.
    assert [frame.text.split() for frame in frames] in ([["busy", "9"]], [["busy"], ["busy", "9"]])


POLLS = """
    import os, select, sys, time
    os.system("{before}")
    while not select.select([0], [], [], 0)[0]:
        time.sleep(0.05)
    print("got", input())
"""


def test_a_program_that_polls_gets_its_keys_late_and_without_echo(python, monkeypatch):
    monkeypatch.setattr(pacing, "READER_TIMEOUT", 300_000)
    with pytest.warns(UserWarning, match="line 1, column 1: the program read no key for 0.3 s"):
        frames = list(python(POLLS.format(before=""), 'Type@1ms "no" Enter', real_time=True))
    assert frames[-1].text.strip() == "got no"


def test_the_virtual_clock_sees_that_a_python_program_polls(python):
    frames = python(POLLS.format(before=""), 'Type "no" Enter')
    assert list(frames)[-1].text.split() == ["no", "got", "no"]


@pytest.mark.filterwarnings("error")
def test_a_program_that_polls_with_the_echo_off_gets_its_keys_at_once(python):
    frames = python(POLLS.format(before="stty -echo"), 'Type@1ms "no" Enter', real_time=True)
    assert list(frames)[-1].text.strip() == "got no"


@linux_only
def test_text_waits_for_a_spinner_to_end(python):
    code = """
        import time
        for _ in range(15):
            print(end=".", flush=True)
            time.sleep(0.03)
        input("\\rName: \\x1b[K")
    """
    frames = python(code, 'Type@1ms "Ada" Enter', real_time=True)
    assert list(frames)[-1].text.strip() == "Name: Ada"


def test_a_job_that_a_key_has_started_is_left_to_finish(python, monkeypatch):
    monkeypatch.setattr(pacing, "STILL_AT_THE_END", 100_000)
    code = "import os, time, tty; tty.setcbreak(0); os.read(0, 1); time.sleep(0.5); print('done')"
    assert list(python(code, 'Type "y"', real_time=True))[-1].text.strip() == "done"


def test_ctrl_c_never_waits(python):
    code = "import time; print('busy'); time.sleep(60)"
    frames = list(python(code, "Wait /busy/ Ctrl+C", real_time=True, check=False))
    assert "KeyboardInterrupt" in frames[-1].text
    assert sum(frame.duration_ms for frame in frames[:-1]) < pacing.READER_TIMEOUT / 1000


@linux_only
def test_the_hidden_keys_of_a_tape_are_not_echoed(tmp_path):
    (tmp_path / "a.tape").write_text(
        'Type@1ms "sleep 0.5; read -s word; echo ${#word}" Enter\n'
        'Hide Type@1ms "swordfish" Enter Show Wait+Screen /\\n9/'
    )
    frames = list(run_tape(tmp_path / "a.tape"))
    assert ("9" in frames[-1].text, any("sword" in frame.text for frame in frames)) == (True, False)
