"""`drive`, on small programs of our own and on well-known ones."""

import os
import re
import shutil
import socket
import subprocess
import sys
import time
from textwrap import dedent

import psutil
import pytest

from tictactoe_cli import clip, drive
from tictactoe_cli.errors import CaptureError, OptionError

RUNS = int(os.environ.get("TTT_RUNS", 1))
both_clocks = pytest.mark.parametrize("real_time", [True, False], ids=["real", "virtual"])

GREET = "print('Hello', input('Name: '))"
ECHO = """
    import os, signal, sys, tty
    tty.setcbreak(0)
    signal.signal(signal.SIGWINCH, lambda *_: print(*os.get_terminal_size()))
    print(sys.argv[1].replace("E", "\\x1b") + "[ OK ]")
    while True:
        print(repr(os.read(0, 9999))[2:-1].replace("\\\\x1b", "E"))
"""


def python(code, *arguments, real_time=False, **options):
    return drive([sys.executable, "-c", dedent(code), *arguments], real_time=real_time, **options)


def wait_for_file(path):
    give_up = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < give_up, f"{path} never came"
        time.sleep(0.02)


def words(frame):
    return " ".join(frame.text.split())


@both_clocks
def test_a_dialogue(real_time):
    with python(GREET + "; raise SystemExit(3)", real_time=real_time) as app:
        app.wait_for("Name")
        app.mark("asked")
        app.type("Ada")
        assert words(app.screen) == "Name: Ada"
        app.press("Enter")
        assert app.wait() == 3
    assert words(app.screen) == "Name: Ada Hello Ada"
    assert [words(frame) for frame in clip(app.frames, "markers")] == ["Name:"]


def test_the_frames_are_those_of_the_same_keys_however_slow_the_test_is(story):
    with python(GREET, keys='Type "A"') as app:
        time.sleep(0.1)
        app.type("l")
        app.sleep(2)
        assert len(app.frames) == 3
        app.type("\n")
    assert story(app.frames) == [
        *((50, "Name:"), (50, "Name: A"), (2050, "Name: Al"), (3000, "Name: Al|Hello Al"))
    ]


def test_real_time_goes_on_while_the_test_is_elsewhere(tmp_path):
    code = """
        import sys, time, tty
        tty.setcbreak(0)
        print("one"), time.sleep(0.2), print("two" * 9999 + "\\x1b[5n"), sys.stdin.read(4)
        open("answered", "w")
    """
    with python(code, real_time=True, cwd=tmp_path) as app:
        wait_for_file(tmp_path / "answered")
        assert app.wait() == 0
    assert "twotwo" in app.frames[-1].text


@both_clocks
def test_a_slow_test_misses_no_text(tmp_path, real_time):
    script = "read key; sleep 0.2; echo Saved; sleep 0.2; printf '\\033[2J'; touch over; read key"
    with drive(["sh", "-c", script], cwd=tmp_path, real_time=real_time) as app:
        app.press("Enter")
        app.sleep(1)
        wait_for_file(tmp_path / "over")
        app.wait_for("Saved", 1)
        assert words(app.screen) == ""


def test_a_server_on_the_virtual_clock_answers_the_test():
    code = """
        import socket
        print((server := socket.create_server(("127.0.0.1", 0))).getsockname()[1], "up")
        server.accept()[0].send(b"hello")
    """
    with python(code) as app:
        app.wait_for("up")
        port = int(words(app.screen).split()[0])
        with socket.create_connection(("127.0.0.1", port), timeout=30) as connection:
            assert connection.recv(9) == b"hello"


@both_clocks
def test_the_screen_has_settled(real_time):
    code = """
        import time
        input()
        for part in "abc":
            print(end=part, flush=True)
            time.sleep(0.03)
        input("!")
    """
    with python(code, real_time=real_time) as app:
        app.press("Enter")
        assert words(app.screen) == "abc!"


def test_a_match_keeps_the_screen_that_showed_it():
    code = "import time\nfor n in range(99): print(end=f'\\r{n}%', flush=True); time.sleep(0.05)"
    with python(code) as app:
        assert words(app.wait_for("50%").frame) == "50%"
        app.wait()


@pytest.mark.parametrize("text", ["extraordinary", re.compile(r"^an \w{13}$"), re.compile("^> $")])
def test_waiting_sees_through_wrapped_rows_and_up_to_the_cursor(text):
    with python("input('an extraordinary\\n> ')", size=(10, 4)) as app:
        app.wait_for(text)
        assert app.screen.text.split() == ["an", "extraor", "dinary", ">"]


@both_clocks
def test_mouse_paste_and_resize(real_time):
    with python(ECHO, "E[?1000;1006;2004h", real_time=real_time, size=(40, 9)) as app:
        app.click("OK")
        app.wait_for("E[<0;3;1ME[<0;3;1m")
        app.scroll((5, 1), -2)
        app.wait_for("E[<64;6;2ME[<64;6;2M")
        app.paste("a\nb\x1b[201~")
        app.wait_for(r"E[200~a\rb[201~E[201~".replace(r"\r", r"\n"))
        app.resize((50, 10))
        app.wait_for("50 10")
    assert {frame.size for frame in app.frames} == {(50, 10)}


@pytest.mark.parametrize("shell", [["bash", "--norc"], ["zsh", "-f"]], ids=["bash", "zsh"])
def test_a_shell_shows_its_line_once_after_a_resize(shell):
    if not shutil.which(shell[0]):
        pytest.skip(f"{shell[0]} is not installed")
    line = "echo " + "abc " * 8 + "end"
    with drive(shell, env={"PS1": "$ ", "HISTFILE": "/dev/null"}, size=(30, 9)) as app:
        app.type(f"{line}\n{line}")
        for columns in 12, 50:
            app.resize((columns, 9))
            assert app.output.strip().split("\n") == [f"$ {line}", line[5:], f"$ {line}"]


def test_a_resize_loses_no_output():
    lines = [f"{number}: one two three four five six seven" for number in range(5)]
    with python(f"print(*{lines}, sep='\\n'); input()", size=(40, 4)) as app:
        before = app.wait_for(lines[-1]) and app.screen.text
        app.resize((20, 4))
        assert app.output.strip().split("\n") == lines
        app.resize((40, 4))
        assert (app.output.strip().split("\n"), app.screen.text) == (lines, before)


@both_clocks
def test_a_long_paste_arrives_whole(real_time):
    code = "import sys, tty; tty.setcbreak(0); print(sys.stdin.read(50_000).count('x'))"
    with python(code, real_time=real_time) as app:
        app.paste("x" * 50_000)
        assert (app.wait(), words(app.screen)) == (0, "50000")


def test_the_same_verbs_as_keys(python):
    code = ECHO.replace("sys.argv[1]", "'E[?1000;1006h'")
    frames = list(python(code, 'Click "OK" Resize 90x30 Wait+Still'))
    assert (words(frames[-1]), frames[0].size) == ("[ OK ] E[<0;3;1ME[<0;3;1m 90 30", (90, 30))


@pytest.mark.parametrize(
    ("act", "error", "message"),
    [
        (lambda app: app.wait_for("Bye", 2), CaptureError, "'Bye' did not appear within 2 s\n"),
        (lambda app: app.click("Cancel"), CaptureError, "on 'Cancel': it is not on the screen\n"),
        (lambda app: app.click("Name"), CaptureError, "has not asked for the mouse\n"),
        (lambda app: app.click((80, 0)), CaptureError, "of a screen of 80x24"),
        (lambda app: app.wait(1), CaptureError, "did not end within 1 s"),
        (
            lambda app: app.type("\nx"),
            CaptureError,
            "character 2 .* typed: python.* has ended",
        ),
        (lambda app: app.press("Entr"), OptionError, "Did you mean Enter"),
        (lambda app: app.press("Sleep 1"), OptionError, "press takes keys"),
        (lambda app: app.wait_for(b"x"), OptionError, "text or a compiled pattern"),
        (lambda app: app.click(3), OptionError, "text, or a column and a row"),
        (lambda app: app.resize((0, 5)), OptionError, "the size is"),
    ],
)
def test_a_mistake_is_named(act, error, message):
    with python(GREET) as app, pytest.raises(error, match=message):
        act(app)


def test_a_failing_status_that_nobody_asked_for_is_an_error():
    with pytest.raises(CaptureError, match="exit status 1"), python("input(); 1 / 0") as app:
        app.press("Enter")
    with pytest.raises(CaptureError, match="Tab cannot be pressed"):
        app.press("Tab")


@both_clocks
def test_no_process_outlives_its_with(real_time):
    def fail():
        with drive(
            ["sh", "-c", "sleep 99 | cat & echo $$ $! up; wait"], real_time=real_time
        ) as app:
            app.wait_for("up")
            raise KeyboardInterrupt(*map(int, app.screen.text.split()[:2]))

    with pytest.raises(KeyboardInterrupt) as raised:
        fail()
    assert not any(map(psutil.pid_exists, raised.value.args))


def test_a_failure_shows_the_screen_and_the_tests_own_line(tmp_path):
    (tmp_path / "test_it.py").write_text(
        "from tictactoe_cli import drive\n"
        "def test_it():\n"
        "    with drive(['echo', 'what it showed']) as app:\n"
        "        app.wait_for('something else')\n"
    )
    command = [sys.executable, "-m", "pytest", "-p", "no:xdist", "-p", "no:hypothesispytest"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert re.findall(r"(?m)^(\S+\.py:\d+):", report) == ["test_it.py:4"]
    assert re.search(r"Its last screen:\nE +what it showed", report)


def use_textual(folder, real_time):
    code = """
        from textual.app import App
        from textual.widgets import Button, Footer, Input, Label, OptionList

        class Greeter(App):
            CSS = "OptionList { height: 6 }"
            BINDINGS = [("f2", "quit", "Leave")]

            def compose(self):
                yield from (Label("Name"), Input(), Button("OK"), Label(id="answer"), Footer())
                yield OptionList(*(f"option {number}" for number in range(30)))

            def on_button_pressed(self):
                self.query_one("#answer").update(f"Hello {self.query_one(Input).value}")

        Greeter().run()
    """
    with python(code, real_time=real_time) as app:
        app.wait_for("Name")
        app.mark("start")
        app.type("Ada")
        app.click("OK")
        assert "Hello Ada" in app.screen.text
        app.scroll("option 1", 3)
        assert "option 0" not in app.screen.text
        app.click("Leave")
        assert app.wait() == 0
    assert "Leave" in next(frame for frame in app.frames if frame.marker).text
    return app.frames


def use_prompt_toolkit(folder, real_time):
    code = """
        from prompt_toolkit import prompt
        from prompt_toolkit.completion import WordCompleter
        print("Chose", prompt("Tea: ", completer=WordCompleter(["sencha", "shincha"])))
    """
    with python(code, real_time=real_time) as app:
        app.type("s")
        assert "shincha" in app.screen.text
        app.press("Tab 2", "Enter")
        assert (app.wait(), words(app.screen)) == (0, "Tea: shincha Chose shincha")
    return app.frames


def use_curses(folder, real_time):
    code = """
        import curses
        def main(window):
            curses.mousemask(curses.BUTTON1_PRESSED), curses.mouseinterval(0)
            window.addstr(3, 10, "Here")
            while (key := window.getkey()) != "q":
                where = curses.getmouse()[1:3] if key == "KEY_MOUSE" else window.getmaxyx()
                window.addstr(0, 0, f"{key} {where}  ")
        curses.wrapper(main)
    """
    with python(code, real_time=real_time) as app:
        app.press("Up")
        assert "KEY_UP" in app.screen.text
        app.resize((60, 20))
        assert "KEY_RESIZE (20, 60)" in app.screen.text
        app.press("q")
        assert app.wait() == 0
    return app.frames


def use_less(folder, real_time):
    (folder / "text").write_text("".join(f"line {number}.\n" for number in range(500)))
    env = {"LESS": "", "LESSHISTFILE": "-"}
    with drive(["less", "text"], cwd=folder, env=env, real_time=real_time) as app:
        app.type("/line 321\n")
        assert app.screen.text.startswith("line 321.")
        app.press("q")
        assert app.wait() == 0
    return app.frames


def use_vim(folder, real_time):
    command = ["vim", "-u", "DEFAULTS", "-i", "NONE", "-n", "note"]
    (folder / "note").write_text("one two\n")
    with drive(command, cwd=folder, real_time=real_time) as app:
        app.click("two")
        app.type("ciw2")
        app.press("Escape")
        assert not re.search(r"\^\[|INSERT", app.screen.text)
        app.type(":wq\n")
        assert app.wait() == 0
    assert (folder / "note").read_text() == "one 2\n"


@pytest.mark.exhaustive
@both_clocks
@pytest.mark.parametrize("use", [use_textual, use_prompt_toolkit, use_curses, use_less, use_vim])
def test_well_known_programs_on_a_busy_machine(tmp_path, busy_cores, use, real_time):
    if use in (use_less, use_vim) and not shutil.which(name := use.__name__[4:]):
        pytest.skip(f"there is no {name} on PATH")
    first, *others = (use(tmp_path, real_time) for _ in range(RUNS + (not real_time)))
    assert real_time or all(other == first for other in others)
