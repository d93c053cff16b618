"""Keys that a person types before the program reads them are kept back, and passed on later."""

import shutil
import time
from pathlib import Path

import pytest

from tictactoe_cli import read_frames, run_tape
from tictactoe_cli.programs import pacing

SECRET = "Zq7wXv9k"
HIDDEN = ["Hide", "Type $PASSWORD", "Show"]
HIDDEN_LINE = ["Hide", "Type $PASSWORD", "Enter", "Show"]
OUTPUTS = "--cast", "s.cast", "--frames", "s.frames"
IMPATIENT = "pacing.READER_TIMEOUT = 400_000; polling._COUNT_EVERY = 0.05"
exhaustive = pytest.mark.exhaustive
pytestmark = pytest.mark.like_macos_too

BUSY = "echo Soon; until [ -e go ]; do sleep .01; done"
PRINTING = "echo Soon; until [ -e go ]; do echo line; sleep .03; done"
GETPASS = (
    """python -c "import getpass; open('got', 'w').write(getpass.getpass('Word? ') + '\\n')" """
)
# bash 3.2 has no `read -t 0`.
HAS_KEYS = "perl -e 'vec($keys, 0, 1) = 1; exit !select($keys, undef, undef, 0)'"
READ = "read -sp 'Word? ' x; echo $x > got"


@pytest.fixture
def job(record):
    """Records a shell in which `script` has begun."""

    def start(script, *arguments, change=""):
        Path("job").write_text(script)
        person = record(*OUTPUTS, *arguments, change=change)
        person.type("bash job\r")
        person.wait_for(lambda: b"Soon" in person.output)
        return person

    return start


def go():
    Path("go").touch()


def idle(person, seconds):
    give_up = time.monotonic() + seconds
    person.wait_for(lambda: time.monotonic() > give_up)


def got(person):
    person.wait_for(lambda: Path("got").exists() and Path("got").read_text().endswith("\n"))
    return Path("got").read_text().removesuffix("\n")


def leave(person):
    person.wait_for(lambda: person.rows[person.screen.cursor.y].rstrip().endswith(">"))
    person.type("\x04")
    return person.steps()


def assert_is_secret(person):
    """Single letters count, as they might stand between the lines of a job."""
    shown = "".join(frame.text for frame in read_frames("s.frames"))
    assert not set("ZqX") & set(shown + person.text + Path("demo.tape").read_text())
    assert SECRET[:2] not in Path("s.cast").read_text()


def replayed(monkeypatch):
    """What the job gets from the tape."""
    monkeypatch.setenv("PASSWORD", SECRET)
    Path("got").unlink()
    list(run_tape("demo.tape"))
    return Path("got").read_text().removesuffix("\n")


def test_a_password_before_its_prompt_and_enter_after_it(job):
    person = job(f"{BUSY}; {READ}")
    person.type_ahead(SECRET)
    go()
    person.wait_for("Word?")
    person.type("\r")
    assert got(person) == SECRET
    assert leave(person)[2:] == [r"Wait+Line /Word\?$/", *HIDDEN, "Enter", "Wait"]
    assert_is_secret(person)


def test_a_password_before_its_prompt_and_ctrl_c_after_it(job):
    person = job(f"{BUSY}; {READ}")
    person.type_ahead(SECRET)
    go()
    person.wait_for("Word?")
    idle(person, 0.2)
    person.type("\x03")
    assert "Ctrl+C" in leave(person)
    assert_is_secret(person)


@pytest.mark.parametrize(
    "marks", [("", ""), pytest.param(("\x1b[200~", "\x1b[201~"), marks=exhaustive)], ids=str
)
def test_a_user_and_a_password_in_one_paste(job, marks):
    person = job(f"read -p 'Soon: ' u; {BUSY}; read -sp 'Word? ' x; echo $u $x > got")
    person.type_ahead(f"ada\r{SECRET}\r".join(marks))
    person.wait_for("ada")
    idle(person, 0.1)
    go()
    assert got(person) == f"ada {SECRET}"
    steps = [step for step in leave(person) if not step.startswith("Wait")]
    assert steps[2:] == ['Type "ada"', "Enter", *HIDDEN, "Enter"]
    assert_is_secret(person)


@pytest.mark.parametrize("modes", ["sane", pytest.param("-echo -icanon", marks=exhaustive)])
def test_a_password_while_a_job_prints_lines(job, modes):
    person = job(f"stty {modes}; {PRINTING}; read -s x; echo $x > got")
    for key in SECRET + "\r":
        person.type(key)
        idle(person, 0.04)
    go()
    assert got(person) == SECRET
    assert leave(person)[-5:] == [*HIDDEN, "Enter", "Wait"]
    assert "It types $PASSWORD" in person.text
    assert_is_secret(person)


def test_a_name_before_its_prompt_is_plain_text(job):
    person = job(f"""{BUSY}; python -c "print('Hello', input('Name: '))" """)
    person.type_ahead("Alice\r")
    go()
    person.wait_for("Hello Alice")
    assert leave(person)[2:] == ["Wait+Line /Name:$/", 'Type "Alice"', "Enter", "Wait"]
    assert "Name: Alice\nHello Alice" in "\n".join(map(str.rstrip, last_rows()))


def last_rows():
    *_, last = read_frames("s.frames")
    return last.text.splitlines()


def test_getpass_gets_an_early_password_and_the_tape_replays_if_it_is_typed_again(job, monkeypatch):
    person = job(f"{BUSY}; {GETPASS}")
    person.type_ahead(SECRET + "\r")
    go()
    person.wait_for("Word?")
    person.type(SECRET + "\r")
    person.wait_for("not found")
    assert leave(person).count("Type $PASSWORD") == 1
    assert got(person) == replayed(monkeypatch) == SECRET
    assert SECRET[:3] not in Path("s.cast").read_text()


FLUSH = "python -c 'import termios; termios.tcflush(0, termios.TCIFLUSH)'"
ASK_TERMINAL = r"stty -echo -icanon; printf '\e[6n'; read -d R _; stty echo icanon"


@exhaustive
@pytest.mark.parametrize("first", [f"stty -echo; {FLUSH}", ASK_TERMINAL], ids=["flush", "question"])
def test_a_program_that_throws_early_input_away_gets_all_of_the_password(job, first):
    person = job(f"{BUSY}; {first}; {READ}")
    person.type_ahead(SECRET + "\r")
    go()
    if first is ASK_TERMINAL:
        person.wait_for(lambda: b"[6n" in person.output)
        person.type("\x1b[3;1R")
    assert got(person) == SECRET


@exhaustive
@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_commands_and_their_passwords_at_once(record, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    Path("job").write_text(f"sleep $1; {GETPASS}; cat got >> all")
    person = record(*OUTPUTS, "--shell", shell)
    person.type("".join(f"bash job {delay}\r{SECRET}\r" for delay in (0, 1.2, 0)) + "echo E''nd\r")
    person.wait_for("End")
    assert leave(person).count("Type $PASSWORD") == 3
    assert Path("all").read_text().split() == [SECRET] * 3
    assert_is_secret(person)


@exhaustive
def test_a_reader_that_is_slow_to_turn_the_echo_on_again(job):
    person = job(f"stty -echo -icanon; read -p Soon _; sleep .3; stty sane; sleep .1; {GETPASS}")
    person.type(f"\r{SECRET}\r")
    assert got(person) == SECRET


@exhaustive
@pytest.mark.parametrize("then", ["", "; python -q", "; cat"], ids=["shell", "python", "cat"])
def test_other_early_lines_are_kept(job, then):
    person = job(BUSY + then)
    line = "print(6 * 7)" if "python" in then else "echo $((6 * 7))"
    person.type_ahead(line + "\r" + "\x04" * bool(then))
    go()
    person.wait_for(lambda: person.text.count(line) == 2 if "cat" in then else "42" in person.text)
    person.wait_for_prompt()
    steps = leave(person)
    assert f'Type "{line}"' in steps
    assert then or steps[2] == "Wait"


def test_ctrl_c_does_not_wait_and_throws_away_what_is_kept_back(job):
    # In a loop, bash takes no notice of a Ctrl+C that comes just as its child ends.
    person = job("echo Soon; exec sleep 60")
    person.type_ahead(SECRET + "\r")
    person.type("\x03")
    steps = [step for step in leave(person) if not step.startswith("Wait")]
    assert steps[2:] == ["Ctrl+C"]
    assert_is_secret(person)


@exhaustive
def test_ctrl_s_pauses_a_job_at_once_and_keeps_what_is_kept_back(job):
    person = job(f"{PRINTING}; {READ}")
    person.type_ahead(SECRET + "\r\x13")
    for _ in range(50):
        if not person.read(0.3):
            break
    else:
        pytest.fail("the output goes on")
    person.type("\x11")
    go()
    assert got(person) == SECRET


def test_the_terminals_answer_does_not_wait_behind_a_key(job):
    person = job(f"{BUSY}; {READ}")
    person.type_ahead(SECRET + "\x1b[3;1R")
    person.wait_for("^[[3;1R")
    assert SECRET not in person.text


POLLS = {
    "a line": ("stop\r", f"until {HAS_KEYS}; do sleep .02; done; read x; echo $x > got"),
    "a line, seldom": ("stop\r", f"until {HAS_KEYS}; do sleep .3; done; read x; echo $x > got"),
    "single keys": (
        "jjq",
        'python -c "import os, select, termios, time, tty\n'
        "modes, keys = termios.tcgetattr(0), ''\n"
        "while 'q' not in keys:\n"
        "    time.sleep(.03); tty.setcbreak(0, termios.TCSANOW)\n"
        "    if select.select([0], [], [], 0)[0]: keys += os.read(0, 1).decode()\n"
        "    termios.tcsetattr(0, termios.TCSANOW, modes)\n"
        "print(keys, file=open('got', 'w'))\"",
    ),
}


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if name == "a line" else exhaustive) for name in POLLS]
)
def test_a_program_that_only_polls_gets_its_keys_without_echo(job, name):
    keys, script = POLLS[name]
    change = IMPATIENT + "; pacing.READER_TIMEOUT *= 4" * ("seldom" in name)
    person = job(f"echo Soon; {script}", change=change)
    person.type(keys)
    assert got(person) == keys.strip()
    steps = leave(person)
    assert keys.strip() not in person.text + "".join(last_rows())
    if "line" in name:
        assert steps[-len(HIDDEN_LINE) - 1 :] == [*HIDDEN_LINE, "Wait"]
    else:  # on a busy machine a pause may come between two keys
        texts = [step.split('"')[1] for step in steps if step.startswith("Type")]
        assert ("".join(texts), steps[-1]) == (f"bash job{keys}", "Wait"), steps


@exhaustive
def test_the_tape_of_a_poller_replays(job, monkeypatch):
    person = job(f"echo Soon; {POLLS['a line'][1]}", change=IMPATIENT)
    person.type(SECRET + "\r")
    assert got(person) == SECRET
    leave(person)
    assert_is_secret(person)
    for name in "READER_TIMEOUT", "HIDDEN_READER_TIMEOUT":
        monkeypatch.setattr(pacing, name, 1_000_000)
    with pytest.warns(UserWarning, match="typed without echo"):
        assert replayed(monkeypatch) == SECRET


@exhaustive
def test_a_line_that_a_poller_shows_is_plain_text(job):
    person = job(
        f"echo Soon; until {HAS_KEYS}; do sleep .02; done; read x; echo $x", change=IMPATIENT
    )
    person.type("stop\r")
    person.wait_for("stop")
    assert leave(person)[-3:] == ['Type "stop"', "Enter", "Wait"]


@exhaustive
def test_a_line_that_a_poller_takes_after_a_lone_enter_is_still_a_password(job):
    poll = f"until {HAS_KEYS}; do printf .; sleep .02; done; read x"
    person = job(f"echo Soon; {poll}; {poll}; echo $x > got", change=IMPATIENT)
    person.type("\r7777\r")
    assert got(person) == "7777"
    assert leave(person)[-5:] == [*HIDDEN_LINE, "Wait"]


@exhaustive
def test_a_reader_that_cannot_be_seen_gets_its_line(job):
    blind = f"{IMPATIENT}; program.Program.has_reader = lambda *_: False"
    work = "for n in 1 2 3 4 5 6; do sleep .05; done"
    person = job(f"echo Soon; {work}; read x; read y; echo $x $y > got", change=blind)
    person.type("yes\rno\r")
    assert got(person) == "yes no"


@exhaustive
@pytest.mark.parametrize("enter", ["\r", ""], ids=["a line", "no Enter"])
def test_keys_that_a_long_job_leaves_are_taken_back(job, enter, monkeypatch):
    """The job ends as soon as that has happened."""
    tell = "T = program.PseudoTerminal; old = T.take_back"
    tell += "\nT.take_back = lambda *given: (old(*given), open('go', 'w').close())[0]"
    change = f"{IMPATIENT}; pacing.READER_TIMEOUT *= 3\n{tell}"
    person = job(f"old=$(stty -g); {BUSY}; [ $old = $(stty -g) ] && {GETPASS}", change=change)
    person.type(SECRET + enter)
    person.wait_for("Word?")
    person.type("" if enter else "\r")
    assert got(person) == SECRET
    assert leave(person)[2:] == [r"Wait+Line /Word\?$/", *HIDDEN, "Enter", "Wait"]
    assert_is_secret(person)
    assert replayed(monkeypatch) == SECRET
