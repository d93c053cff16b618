"""What `drive` says is true: of frames, of the screen, and of all that a program wrote."""

import random
import re
import signal
import sys
import time
from textwrap import dedent

import psutil
import pytest

from tictactoe_cli import clip, drive
from tictactoe_cli.errors import CaptureError, OptionError
from tictactoe_cli.programs.driver.display import Display
from tictactoe_cli.programs.driver.transcript import TextSearch

pytestmark = pytest.mark.like_macos_too
both_clocks = pytest.mark.parametrize("real_time", [True, False], ids=["real", "virtual"])

SHOW_READS = """
    import os, sys, tty
    tty.setraw(0)
    os.write(1, sys.argv[1].replace("E", "\\x1b").encode() + b"ready\\r\\n")
    while True:
        os.write(1, repr(os.read(0, 99))[2:-1].replace("\\\\x1b", "E").encode() + b"|")
"""


def python(code, *arguments, **options):
    return drive([sys.executable, "-c", dedent(code), *arguments], **options)


def sh(script, **options):
    return drive(["sh", "-c", script], **options)


@both_clocks
def test_frames_so_far_have_every_screen_and_mark(real_time):
    with sh("echo one; read x; echo two; read x", real_time=real_time) as app:
        app.wait_for("one")
        app.mark("first")
        app.press("Enter")
        app.wait_for("two")
        app.mark("second")
        inside = app.frames
    for frames in inside, app.frames:
        marked = [(frame.marker, frame.text.split()) for frame in clip(frames, "markers")]
        assert marked == [("first", ["one"]), ("second", ["one", "two"])]
    assert real_time or inside == app.frames


@both_clocks
def test_the_screen_is_never_one_that_is_gone(real_time):
    code = "import time; print(end='Saved', flush=True); time.sleep(0.05); input('\\rERROR')"
    with python(code, real_time=real_time) as app:
        app.wait_for("Saved")
        assert app.screen.lines[0] == "ERROR"


@both_clocks
@pytest.mark.parametrize(
    "answer",
    [
        "print(end='Saving', flush=True); time.sleep(0.02); print('\\rDone  ')",
        "print(end='Saving', flush=True); sum(range(10**6)); print('\\rDone  ')",
        "print('Saving\\rDone  ')",
        "print('\\x1b[?1049hSaving\\x1b[?1049lDone')",
        "print('Saving', *range(9000), 'Done', sep='\\n')",
        "print('Saving' + 'x' * 5000 + 'Done')",
    ],
    ids=["briefly", "at work", "overwritten", "other screen", "scrolled", "one long line"],
)
def test_all_that_was_written_since_the_key_is_seen_once_and_in_order(real_time, answer):
    with python(f"import time; input('go'); {answer}; input()", real_time=real_time) as app:
        app.wait_for("go")
        app.press("Enter")
        assert "Saving" not in app.screen
        assert app.wait_for("Saving").text == "Saving"
        app.wait_for("Done")
        with pytest.raises(CaptureError, match="'Saving' did not appear"):
            app.wait_for("Saving", 0.05)


@both_clocks
def test_waits_after_a_flood_go_on_from_the_text_on_the_screen(real_time):
    script = "echo first; seq 9000; echo last; printf 'flash\\r     '; read x"
    with sh(script, real_time=real_time) as app:
        app.wait_for("last")
        app.wait_for("flash", 0)
        with pytest.raises(CaptureError):
            app.wait_for("first", 0)
        assert app.wait_for("first", 0, new=True).y == 0


@pytest.mark.parametrize("seed", range(30))
def test_what_is_seen_does_not_depend_on_where_reads_end(seed):
    chance = random.Random(seed)
    words = [f"w{number}é" for number in range(60)]
    between = ["\r\n", " ", "\r", "\x1b[H", "\x1b[2J", "\r\x1b[K", "\r\n" * 9, "\x1b[31m", "\x1b[A"]
    output = "".join(word + chance.choice(between) for word in words).encode()
    display = Display((12, 5), clock="real", keeps_transcript=True)
    cuts = sorted(chance.sample(range(len(output)), chance.choice([0, 9, 200])))
    for start, end in zip([0, *cuts], [*cuts, len(output)], strict=True):
        display.write(output[start:end])

    def is_next(word):
        return TextSearch(display.transcript, word, display.snapshot, new=False).end(False)

    assert [word for word in words if not is_next(word)] == []
    assert not any(map(is_next, words))


@both_clocks
def test_text_that_the_last_key_takes_away_does_not_count(real_time):
    code = """
        import os, time, tty
        tty.setcbreak(0)
        print(end="Saved", flush=True)
        os.read(0, 1), sum(range(10**6)), print(end="\\rERROR", flush=True), os.read(0, 1)
    """
    with python(code, real_time=real_time) as app:
        app.wait_for("Saved")
        app.press("x")
        with pytest.raises(CaptureError, match="Its last screen:\nERROR"):
            app.wait_for("Saved", 0.5)


@both_clocks
def test_new_waits_for_the_next_prompt(real_time):
    with drive(["bash", "--norc", "+o", "history"], env={"PS1": "> "}, real_time=real_time) as app:
        app.wait_for("> ")
        app.type("sleep 0.2; echo $((6*7))\n")
        assert app.wait_for(re.compile(r"^(\d)\d$"), new=True)[1] == "4"
        assert app.wait_for("> ", new=True).y == 2
        with pytest.raises(CaptureError):
            app.wait_for("sleep", 0.05, new=True)


@both_clocks
def test_waiting_for_text_to_go_and_for_any_condition(real_time):
    code = """
        import time
        for _ in range(10):
            print(end="\\r\\x1b[K", flush=True), print(end="Loading", flush=True), time.sleep(0.02)
        input("\\r\\x1b[K\\x1b[32mReady")
    """
    with python(code, real_time=real_time) as app:
        app.wait_for("Loading")
        app.wait_gone("Loading")
        assert app.wait_until(lambda screen: screen.find("Ready"), 0).find("R").style.fg == "green"
        with pytest.raises(CaptureError, match="'Ready' did not go away within"):
            app.wait_gone("Ready", 0.05)
        with pytest.raises(CaptureError, match="condition was not met"):
            app.wait_until(lambda screen: "Loading" in screen, 0.05)


def test_a_crash_shows_what_scrolled_away():
    code = "print('the cause', *range(30), sep='\\n'); raise SystemExit(1)"
    with python(code, check=False) as app, pytest.raises(CaptureError) as raised:
        app.wait_for("never")
    assert raised.value.screen.split("\n")[:2] == ["the cause", "0"]
    assert raised.value.frames[-1].lines[-2] == "29"


def test_a_mask_covers_the_errors_and_the_frames():
    with sh("echo token=abc123; read x", mask={r"abc\d+": "X"}) as app:
        with pytest.raises(CaptureError, match="token=X") as raised:
            app.wait_for("never", 0.3)
        assert "abc" not in "".join(frame.text for frame in (*app.frames, *raised.value.frames))


def test_a_pattern_that_would_take_for_ever_is_an_error():
    with sh(f"echo {'a' * 70}; read x") as app, pytest.raises(OptionError, match="took more than"):
        app.wait_for(re.compile(r"(a|aa)+\1[^a\s]"))


@both_clocks
def test_output_title_pid_signal_and_an_unset_variable(real_time, monkeypatch):
    monkeypatch.setenv("GONE", "here")
    code = """
        import os, signal
        signal.signal(signal.SIGUSR1, lambda *_: print("got it"))
        print("\\x1b]2;My title\\a" + "x" * 30, *range(9), os.environ.get("GONE"), sep="\\n")
        print(os.getpid())
        while True: signal.pause()
    """
    with python(code, size=(20, 4), env={"GONE": None}, real_time=real_time) as app:
        app.wait_for("None")
        assert app.output.split() == ["x" * 30, *"012345678", "None", str(app.pid)]
        assert app.title == "My title"
        app.signal(signal.SIGUSR1)
        app.wait_for("got it")
        app.signal(signal.SIGTERM)
        assert app.wait() == -signal.SIGTERM
    assert not psutil.pid_exists(app.pid)


def test_bytes_double_clicks_and_drags():
    with python(SHOW_READS, "E[?1002;1006h", size=(200, 5)) as app:
        ready = app.wait_for("ready")
        app.send(b"\xff\x00")
        app.wait_for(r"\xff\x00|")
        app.click(ready, count=2)
        app.wait_for("|" + "E[<0;3;1ME[<0;3;1m" * 2)
        app.drag(re.compile("r(?=e)"), (1, 0))
        app.wait_for("|E[<0;1;1ME[<32;2;1ME[<0;2;1m|")


@pytest.mark.parametrize(
    ("asked", "chord", "sent"),
    [
        ("E[>1u", "Ctrl+Enter", "E[13;5u"),
        ("E[>1u", "Ctrl+Shift+P", "E[112;6u"),
        ("E[>1u", "Ctrl+I", "E[105;5u"),
        ("E[>1u", "Ctrl+C", "E[99;5u"),
        ("E[>4;2m", "Shift+Enter", "E[27;2;13~"),
        ("E[>4;2m", "Ctrl+Shift+P", "E[27;6;80~"),
        ("E[>4;1m", "Ctrl+Tab", "E[27;5;9~"),
        ("", "Shift+Tab", "E[Z"),
        ("", "Ctrl+Shift+-", r"\x1f"),
    ],
)
def test_a_chord_comes_in_the_form_that_was_asked_for(asked, chord, sent):
    with python(SHOW_READS, asked, real_time=False) as app:
        app.press(chord)
        assert app.screen.lines[1] == f"{sent}|"


@pytest.mark.parametrize(
    ("asked", "chord"),
    [("", "Shift+Enter"), ("", "Ctrl+1"), ("E[>1uE[<u", "Ctrl+Enter"), ("E[>4;1m", "Ctrl+Shift+P")],
)
def test_a_chord_is_never_sent_as_another_key(asked, chord):
    with python(SHOW_READS, asked, real_time=False) as app:
        with pytest.raises(CaptureError, match=f"{re.escape(chord)} cannot be pressed.*modifier"):
            app.press(chord)
        assert app.screen.lines[1] == ""


def test_each_key_comes_in_a_read_of_its_own_also_to_a_slow_reader():
    slow = SHOW_READS.replace("while True:", "while not __import__('time').sleep(0.07):")
    with python(slow, "") as app:
        app.type("ab")
        app.press("Escape", "c", "Up")
        app.wait_for("a|b|E|c|E[A|")


def test_the_echo_of_an_earlier_letter_is_not_new():
    with drive(["cat"]) as app:
        for _ in range(5):
            app.type("abc")
            with pytest.raises(CaptureError, match="did not appear"):
                app.wait_for("b", timeout=0.01, new=True)


def test_each_screen_that_was_waited_for_is_a_frame_although_no_time_is_spent_on_it():
    with drive(["cat"]) as app:
        for count in range(1, 31):
            app.type("x")
            app.wait_for("x" * count)
    assert {frame.text.count("x") for frame in app.frames} >= set(range(1, 31))


def test_the_pause_is_the_one_that_is_given(story):
    with python("input('>')", real_time=False, typing_speed=0.01) as app:
        app.type("a")
        app.type("b", typing_speed=0.3)
        app.press("c", typing_speed=0.02)
        app.press("Space@200ms", "d")
    assert [ms for ms, _ in story(app.frames)] == [10, 10, 300, 20, 200, 3000]


def test_escape_keeps_its_pause_on_the_real_clock():
    with python(SHOW_READS, "") as app:
        app.wait_for("ready")
        began = time.monotonic()
        app.press("Escape", "x")
        assert time.monotonic() - began >= 0.049
