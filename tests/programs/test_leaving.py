"""What `drive` tells of how a program ended, and of the terminal that it left."""

import sys
import warnings
from contextlib import ExitStack
from pathlib import Path
from textwrap import dedent

import pytest

from tictactoe_cli import drive
from tictactoe_cli.errors import CaptureError
from tictactoe_cli.programs import pacing
from tictactoe_cli.programs.clocks import virtual
from tictactoe_cli.programs.driver.modes import MODES

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
both_clocks = pytest.mark.parametrize("real_time", [True, False], ids=["real", "virtual"])


def python(code, **options):
    return drive([sys.executable, "-c", dedent(code)], **options)


def sh(script, **options):
    return drive(["sh", "-c", script], **options)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(pacing, "WORK_AFTER_A_TEST", 100_000)
    monkeypatch.setattr(virtual, "_LONG_MOMENT_SECONDS", 0.02)


@both_clocks
@pytest.mark.parametrize("crash", ["kill -ABRT $$", "kill -SEGV $$", "exit 134"])
def test_a_crash_while_it_is_stopped_is_an_error(real_time, crash):
    script = f"ulimit -c 0; trap '{crash}' INT; echo ready; read x"
    message = r"crashed with signal .* being stopped.*\n.*\nready"
    with pytest.raises(CaptureError, match=message), sh(script, real_time=real_time) as app:
        app.wait_for("ready")
    with sh(script, real_time=real_time, check=False) as app:
        app.wait_for("ready")


@both_clocks
@pytest.mark.parametrize(
    "code",
    [
        "input('ready')",
        "try: input('ready')\nexcept KeyboardInterrupt: raise SystemExit(1)",
        "import signal; signal.signal(signal.SIGINT, signal.SIG_IGN); input('ready')",
        "import select; print('ready')\nwhile True: select.select([0], [], [], 0.05)",
    ],
)
def test_one_that_waits_for_a_key_is_stopped_in_silence(real_time, code):
    with warnings.catch_warnings(record=True) as caught, python(code, real_time=real_time) as app:
        app.wait_for("ready")
    assert not caught


@both_clocks
@pytest.mark.parametrize("ask", ["", "read x;"], ids=["at once", "after a key"])
@pytest.mark.parametrize("work", ["while :; do :; done", "sleep 999"])
def test_one_that_is_still_busy_gets_a_warning(impatient, real_time, ask, work, monkeypatch):
    monkeypatch.setattr(virtual, "MAX_CPU_SECONDS", 9999)  # which no call may wait for
    with ExitStack() as block:
        app = block.enter_context(sh(f"{ask} echo Saved; {work}", real_time=real_time))
        if ask:
            app.type("\n")
        app.wait_for("Saved")
        with pytest.warns(UserWarning, match="sh was stopped, although it was not only waiting"):
            block.close()
    assert "Saved" in app.frames[-1]


def test_what_it_leaves_running_gets_a_warning():
    app = sh("sleep 999 &", real_time=False)
    with pytest.warns(UserWarning, match="what it left running was stopped"), app:
        app.wait()


def test_the_frames_are_the_same_if_a_call_does_not_wait_for_long_work(monkeypatch, story):
    code = """
        import tty, os
        tty.setcbreak(0)
        for word in "one", "two", "three":
            print(word), sum(range(4 * 10**6)), print("done", word), os.read(0, 1)
    """
    stories = []
    for seconds in 99, 0:
        monkeypatch.setattr(virtual, "_LONG_MOMENT_SECONDS", seconds)
        with python(code, real_time=False) as app:
            app.wait_for("one")
            app.type("a")
            app.wait_for("two", new=True)
            app.mark("here")
            app.type("bc")
        stories.append(story(app.frames))
    assert stories[0] == stories[1]
    assert len(stories[0]) > 2


SWITCHES = {
    "alternate screen": ("printf '\\033[?1049h'", "printf '\\033[?1049l'"),
    "hidden cursor": ("printf '\\033[?25l'", "printf '\\033[?25h'"),
    "cursor shape": ("printf '\\033[5 q'", "printf '\\033[0 q'"),
    "text style": ("printf '\\033[31m'", "printf '\\033[m'"),
    "line drawing": ("printf '\\033(0'", "printf '\\033(B'"),
    "insert": ("printf '\\033[4h'", "printf '\\033[4l'"),
    "newline": ("printf '\\033[20h'", "printf '\\033[20l'"),
    "reverse video": ("printf '\\033[?5h'", "printf '\\033[?5l'"),
    "no wrap": ("printf '\\033[?7l'", "printf '\\033[?7h'"),
    "scroll region": ("printf '\\033[2;5r'", "printf '\\033[r'"),
    "synchronized output": ("printf '\\033[?2026h'", "printf '\\033[?2026l'"),
    "mouse": ("printf '\\033[?1002;1006h'", "printf '\\033[?1002l'"),
    "focus events": ("printf '\\033[?1004h'", "printf '\\033[?1004l'"),
    "bracketed paste": ("printf '\\033[?2004h'", "printf '\\033[?2004l'"),
    "application cursor keys": ("printf '\\033[?1h'", "printf '\\033[?1l'"),
    "kitty keyboard": ("printf '\\033[>1u'", "printf '\\033[<u'"),
    "modify other keys": ("printf '\\033[>4;2m'", "printf '\\033[>4m'"),
    "raw input": ("stty -icanon", "stty icanon"),
    "raw output": ("stty -opost", "stty opost"),
    "no echo": ("stty -echo", "stty echo"),
    "no signal keys": ("stty -isig", "stty isig"),
    "other settings": ("stty -icrnl", "stty icrnl"),
}


def test_each_mode_is_named_while_it_is_on_and_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "testing-a-program.md").read_text("utf-8")
    assert [name for name in MODES if f"`{name}`" not in manual] == []
    script = "".join(f"{on}; read x; {off}; " for on, off in map(SWITCHES.get, MODES))
    with sh(script, real_time=False) as app:
        for name in MODES:
            assert app.modes == {name}
            app.send(b"\n")
        app.wait()
        assert app.modes == set()


@both_clocks
@pytest.mark.parametrize("ends", [True, False])
def test_modes_can_be_read_after_the_end(real_time, ends):
    with sh("stty -echo; printf '\\033[?25l'; read x", real_time=real_time) as app:
        if ends:
            app.press("Enter")
            app.wait()
        assert app.modes == {"no echo", "hidden cursor"}
    assert app.modes == {"no echo", "hidden cursor"}
