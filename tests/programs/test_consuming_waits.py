"""Waits follow the order in which text was written, and those with `new=True` consume it."""

import random
import re
import sys
from textwrap import dedent

import pytest

from tictactoe_cli import drive
from tictactoe_cli.errors import CaptureError
from tictactoe_cli.programs.driver.display import Display
from tictactoe_cli.programs.driver.transcript import TextSearch

pytestmark = pytest.mark.like_macos_too
both_clocks = pytest.mark.parametrize("real_time", [True, False], ids=["real", "virtual"])


def python(code, **options):
    return drive([sys.executable, "-c", dedent(code)], **options)


def answering(*outputs, **options):
    """A program that writes the first output at once, and each other after an Enter."""
    script = 'stty -echo; for text; do printf %s "$text"; read x; done'
    return drive(["sh", "-c", script, "sh", *outputs], **options)


class Terminal:
    """The search without a program. A wait gives None if it would have to go on."""

    def __init__(self, output="", size=(20, 5)):
        self.display = Display(size, clock="real", keeps_transcript=True)
        self.transcript = self.display.transcript
        self.write(output)

    def write(self, output):
        self.display.write(output.encode())

    def after_a_key(self, output):
        self.display.note_input()
        self.write(output)
        return self

    def search(self, text, new=True):
        return TextSearch(self.transcript, text, self.display.snapshot, new=new)

    def wait(self, text, new=True):
        search = self.search(text, new)
        if search.look() or (not new and search.is_shown()):
            return search.conclude(lambda frame: frame)[0]
        return None


@both_clocks
def test_order_and_count_are_checked(real_time):
    with answering("", "tick\ntwo\none\n", real_time=real_time) as app:
        app.press("Enter")
        for text, is_there in ("tick", True), ("tick", False), ("one", True), ("two", False):
            if is_there:
                app.wait_for(text, new=True)
            else:
                with pytest.raises(CaptureError, match=f"'{text}' did not appear"):
                    app.wait_for(text, 0.05, new=True)


@both_clocks
def test_before_is_the_text_between_two_matches(real_time):
    with answering("$ ", "a\tb  \n\x1b[31mc\x1b]0;title\x07\n$ ", real_time=real_time) as app:
        app.wait_for("$ ", new=True)
        app.press("Enter")
        prompt = app.wait_for("$ ", new=True)
        assert (prompt.before, prompt.y, prompt.style.fg) == ("a\tb  \nc\n", 2, "red")
        with pytest.raises(AttributeError, match="new=True"):
            _ = app.wait_for("$ ").before


@both_clocks
@pytest.mark.parametrize("new", [True, False])
def test_a_pattern_spans_more_than_a_screen(real_time, new):
    with drive(["sh", "-c", "echo BEGIN; seq 50; echo END; read x"], real_time=real_time) as app:
        match = app.wait_for(re.compile(r"BEGIN\n(.*)END", re.DOTALL), new=new)
    assert match[1] == "".join(f"{number}\n" for number in range(1, 51))
    assert match.frame.lines[match.last[1]] == "END"


@both_clocks
def test_the_newest_text_is_given(real_time):
    with answering("\x1b[32m✓", "\n\x1b[31m✓", real_time=real_time) as app:
        assert app.wait_for("✓").style.fg == "green"
        app.press("Enter")
        assert [app.wait_for("✓").style.fg for _ in range(2)] == ["red", "red"]


@pytest.mark.parametrize(
    ("output", "place"),
    [
        ("ok\r\nok", (0, 1)),
        ("\r\nok\x1b[Hok", (0, 0)),
        ("     ok\rok", (0, 0)),
        ("\r\n\r\nok\x1b[2;1Hok\x1b[5;1H\n", (0, 0)),
        ("\r\nok\x1b[Hok\x1b[H\x1b[L", (0, 1)),
        ("     ok\rok\r\x1b[2@", (2, 0)),
        ("      ok\r  ok\r\x1b[P", (1, 0)),
        ("ok\x1b[?1049h\r\n\r\nok\x1b[?1049l\r\n ok", (1, 1)),
    ],
)
def test_the_newest_text_is_followed_as_it_moves(output, place):
    match = Terminal(output).after_a_key("").wait("ok", new=False)
    assert (match.x, match.y) == place


@pytest.mark.parametrize(
    ("output", "stream"),
    [
        ("a\r\nb\n\rc", "a\nb\nc"),
        ("x" * 50, "x" * 50),
        ("10%\r20%", "10%\n20%"),
        ("a\r\n\x1b[?2004l\rb", "a\nb"),
        ("a\x1b[2Cb\x1b[3;4Hc", "a  b\nc"),
        ("abc\rA\x1b[CC", "abc\nA\nC"),
        ("-\x1b[3b\x1b(0q\x1b(B", "----─"),
        ("\x1b[8mkey\x1b[m", "   "),
        ("漢e\u0301❤\ufe0f👨\u200d👩", "漢e\u0301❤\ufe0f👨\u200d👩"),
    ],
)
def test_what_the_stream_makes_of_controls(output, stream):
    assert Terminal(output + "|").wait("|").before == stream


def test_each_match_has_its_own_place_also_once_it_is_gone():
    rows = [f"{' ' * (n % 3)}\x1b[3{n % 2 + 1}mtick {n}\r\n" for n in range(9)]
    terminal = Terminal("".join(rows))
    ticks = [terminal.wait("tick") for _ in rows]
    assert terminal.wait("tick") is None
    for n, tick in reversed(list(enumerate(ticks))):
        assert (tick.x, tick.style.fg) == (n % 3, ["red", "green"][n % 2])
        assert tick.frame.lines[tick.y].strip() == f"tick {n}"
    assert [tick.y for tick in ticks[5:]] == [0, 1, 2, 3]


def test_matches_share_no_letter():
    terminal = Terminal("abc")
    assert terminal.wait("ab")
    assert not terminal.wait("bc")
    assert terminal.wait("c").before == ""


def test_a_plain_wait_consumes_nothing_and_a_key_passes_over_what_came_before():
    terminal = Terminal("one two")
    assert terminal.wait("two", new=False)
    assert terminal.wait("one")
    assert not terminal.after_a_key(" three").wait("two")
    assert terminal.wait("three").before == " two "


def test_text_that_the_last_key_completes_is_new():
    match = Terminal("$ hell").after_a_key("o").wait("hello")
    assert (match.before, match.x) == ("$ ", 2)


@pytest.mark.parametrize(
    "change",
    [
        *("\rERROR", "\b ", "\r\x1b[K", "\x1b[1K", "\x1b[2J", "\r\x1b[X", "\r\x1b[P", "\x1b[@"),
        *("\x1b[M", "\x1b[2L", "\x1b[S", "\x1b[2T", "\n\n", "\x1bM\x1bM", "\x1bc", "\x1b[?1049h"),
        *("\x1b#8", "\x1b[4hx", "\r漢", "\n\x1b[1J"),
    ],
)
def test_text_that_only_the_screen_had_is_found_after_any_change(change):
    terminal = Terminal("Sa_ed", size=(8, 2)).after_a_key("\x1b[3Gv" + change)
    assert "Saved" not in terminal.display.snapshot()
    assert terminal.wait("Saved", new=False)


def test_a_newline_must_have_been_written():
    terminal = Terminal("4")
    assert not terminal.wait(re.compile(r"\d+\n"))
    terminal.write("2\r\n")
    assert terminal.wait(re.compile(r"\d+\n")).text == "42\n"


@pytest.mark.parametrize("end", ["", "\x1b[2J", "\r\x1b[K", "\x1b[?1049l", "\r\n" * 9, "\x1bc"])
def test_text_of_which_only_the_change_was_drawn_is_new_once(end):
    terminal = Terminal("\x1b[?1049hcount 10 of 20").after_a_key(f"\x1b[1;8H1\b2{end}")
    assert not terminal.wait("of 20")
    assert not terminal.wait(re.compile(r"\b1\b"))
    assert [terminal.wait(re.compile(r"count \d+")).text for _ in "12"] == ["count 11", "count 12"]
    assert not terminal.wait("count 12")


@pytest.mark.parametrize("new", [True, False])
@pytest.mark.parametrize("kind", [str, re.compile])
@pytest.mark.parametrize("seed", [*range(8), 16, 88, 200, 232])
def test_what_is_found_does_not_depend_on_where_reads_end(seed, kind, new):
    chance = random.Random(seed)
    words = [f"w{number}é" for number in range(60)]
    between = ["\r\n", " ", "\r", "\x1b[H", "\x1b[2J", "\r\x1b[K", "\r\n" * 9, "\x1b[31m", "\x1b[A"]
    output = "".join(word + chance.choice(between) for word in words).encode()
    terminal, found = Terminal(size=(12, 5)), []
    cuts = sorted(chance.sample(range(len(output)), chance.choice([0, 9, 200])))
    for start, end in zip([0, *cuts], [*cuts, len(output)], strict=True):
        terminal.display.write(output[start:end])
        while words[len(found) :] and (match := terminal.wait(kind(words[len(found)]), new)):
            found.append(match)
    assert [match.text for match in found] == words
    assert {match.frame.rows[match.y][match.x].char for match in found} == {"w"}


@pytest.mark.parametrize("text", ["END", re.compile(r"^E\w+$"), re.compile(r"(?s)BEGIN.*END")])
def test_a_flood_is_not_searched_from_its_start_at_each_read(text, monkeypatch):
    terminal, read = Terminal("BEGIN", size=(200, 5)), []
    screen, search = terminal.transcript.screen, terminal.search(text)
    whole = screen.text
    monkeypatch.setattr(screen, "text", lambda *span: read.append(whole(*span)) or read[-1])
    for _ in range(300):
        terminal.write(f"{'.' * 198}\r\n" * 20)
        assert not search.look(lambda: True)
    terminal.write("END")
    assert search.look()
    assert sum(map(len, read)) < 6 * screen.length


@pytest.mark.parametrize("written", ["crème brûlée", "cre\u0300me bru\u0302lée"])
@pytest.mark.parametrize(
    "text", ["crème brûlée", "cre\u0300me bru\u0302le\u0301e", re.compile(r"[cé]rè+me\sbrûlée$")]
)
def test_text_is_found_in_either_unicode_form(written, text):
    terminal = Terminal(f"à {written}")
    for match in terminal.display.snapshot().find(text), terminal.wait(text):
        assert (match.text, match.x, match.last) == (written, 2, (13, 0))


def test_an_accent_that_is_written_apart_is_waited_for():
    with answering("cre\u0300me") as app:
        assert app.wait_for("crème").last == (4, 0)


@both_clocks
def test_the_answer_comes_after_a_line_that_is_drawn_again(real_time):
    code = """
        from prompt_toolkit import prompt
        prompt("say: ")
        input("something else\\n")
    """
    with python(code, real_time=real_time) as app:
        app.type("hello\n")
        app.wait_for("hello\n", new=True)
        with pytest.raises(CaptureError):
            app.wait_for("hello", 0.05, new=True)
        app.wait_for("something else", new=True)


@both_clocks
def test_text_that_is_drawn_again_and_again_is_not_gone(real_time):
    code = """
        import select
        while not select.select([0], [], [], 0.1)[0]:
            print(end="\\r\\x1b[K", flush=True), select.select([], [], [], 0.005)
            print(end="Loading", flush=True)
    """
    with python(code, real_time=real_time) as app:
        app.wait_for("Loading")
        with pytest.raises(CaptureError, match=r"did not go away within 0\.4 s"):
            app.wait_gone("Loading", 0.4)


def test_text_can_be_gone_from_a_screen_that_keeps_moving():
    code = """
        import select
        for n in range(999):
            print(end=f"\\r\\x1b[K{n} {'Loading' * (n < 5)}", flush=True)
            select.select([0], [], [], 0.05)
    """
    with python(code, real_time=False) as app:
        app.wait_for("Loading")
        app.wait_gone("Loading", 0.5)
        assert "Loading" not in app.frames[-1]


@pytest.mark.parametrize("send", ["paste", "type"])
@pytest.mark.skipif(sys.platform != "linux", reason="the limit is that of Linux")
def test_a_line_that_the_terminal_would_cut_is_an_error(send):
    with drive(["sh", "-c", 'while read x; do echo "<${#x}>"; done']) as app:
        app.paste("x" * 4095 + "\n" + "y" * 4095)
        app.type("\x7fy\n")
        assert [app.wait_for(re.compile(r"<\d+>")).text, app.output.count("<4095>")] == [
            *("<4095>", 2)
        ]
        app.paste("z" * 4090)
        with pytest.raises(CaptureError, match="keeps only 4,095 bytes of a line"):
            getattr(app, send)("z" * 6)


def test_a_time_out_says_that_the_timers_of_another_program_stood_still():
    server = python("import select; select.select([0], [], [], 5)", real_time=False)
    with answering("client", real_time=False) as client:
        with server, pytest.raises(CaptureError, match=r"timers of python.* stood still"):
            client.wait_for("answer", 1)
        with pytest.raises(CaptureError, match="within 1 s\n"):
            client.wait_for("answer", 1)


def test_a_newline_alone_is_found_only_where_a_line_feed_was_written():
    terminal = Terminal("$ go hi").after_a_key("\b\b13 \r\nout\r\n$ ")
    assert terminal.wait("\n")
    assert terminal.wait("$ ").before == "out\n"


@pytest.mark.parametrize("start", ["", "\x1b[?1049h"], ids=["main", "alternate"])
def test_no_key_is_lost_to_a_program_that_drops_input_between_keys(start):
    """It leaves raw mode only for a moment, and not for the first keys, so no look could tell."""
    code = f"""
        import os, termios, tty
        print(end={start!r}, flush=True)
        lines, got = termios.tcgetattr(0), b""
        while not got.endswith(b"."):
            tty.setcbreak(0, termios.TCSAFLUSH)
            got += os.read(0, 9)
            if len(got) > 8:
                sum(range(10**5))
                termios.tcsetattr(0, termios.TCSADRAIN, lines)
        print(got)
    """
    with python(code) as app:
        app.type("abcdefghijkl")
        app.press("Up 2")
        app.type(".")
        app.wait_for(r"b'abcdefghijkl\x1b[A\x1b[A.'", 5)


def test_each_letter_of_a_long_text_comes_in_a_read_of_its_own():
    code = """
        import os, tty
        tty.setcbreak(0), print(end="\\x1b[?2004h", flush=True)
        print(set(iter(lambda: os.read(0, 99).decode(), ".")) == set("aé日 "))
    """
    with python(code) as app:
        app.type("aé日 " * 100 + ".")
        assert app.wait_for(re.compile("True|False")).text == "True"


@pytest.mark.native_only
def test_no_letter_overtakes_the_answer_to_a_question():
    code = """
        import os, tty
        tty.setcbreak(0)
        print({(os.read(0, 9), os.write(1, b"\\x1b[6n"), os.read(0, 9)) for _ in range(20)})
    """
    with python(code) as app:
        app.type("z" * 20)
        app.wait_for(r"{(b'z', 4, b'\x1b[1;1R')}", 5)


def test_a_secret_that_is_half_typed_is_in_no_error():
    script = ["bash", "-c", "read -n9"]
    with drive(script, mask={"correct-horse": "PW"}) as app, pytest.raises(CaptureError) as raised:
        app.type("a correct-horse" + " " * 99, typing_speed=0.02)
    assert ("a …" in str(raised.value), "corr" in raised.value.frames[-1].text) == (True, False)
