"""Nothing that is typed at a password prompt is written, and other keys are not taken for one."""

import shutil
from pathlib import Path

import pytest
from pseudo_terminal import PseudoTerminal, python

from tictactoe_cli import read_frames

pytestmark = pytest.mark.like_macos_too
SECRET = "Zq7wXv9k"
HIDDEN = ["Hide", "Type $PASSWORD", "Show", "Enter"]
OUTPUTS = "--cast", "s.cast", "--frames", "s.frames", "--svg", "s.svg"

# `show` answers each key, and `noise` comes from elsewhere twenty times a second.
RAW_PROMPT = r"""
import itertools, os, select, tty
tty.setcbreak(0)
say = lambda text: os.write(1, text.encode())
say({start!r})
typed = ""
for n in itertools.count():
    say({noise})
    if select.select([0], [], [], 0.05)[0]:
        key = os.read(0, 1).decode()
        if key == "\n":
            break
        typed += key
        say({show})
say("\b*\x1b[?1049l\ngot " + typed + "\n")
"""
FULL_SCREEN, NO_CURSOR = "\x1b[?1049h\x1b[5;5H", "\x1b[?25l"
CLOCK = r'f"\x1b7\x1b[20H{n}\x1b8"'
LOG = r'"\x1b7" + "".join(f"\x1b[{y}Hlog {n + y}" for y in range(10, 20)) + "\x1b8"'


def raw(start, show='""', noise='""'):
    return python(RAW_PROMPT.format(start=start, show=show, noise=noise))


PROMPTS = {
    "getpass": python("import getpass; print('got', getpass.getpass('Word? '))"),
    "read -s": ("bash", "-c", "read -sp 'Word? ' x; echo got $x"),
    "raw": raw("Word? "),
    "stars": raw("Word? ", "'*'"),
    "dots in a dialog": raw(f"{FULL_SCREEN}{NO_CURSOR}Word?\n[        ]\x1b[9D", "'•'"),
    "crosses": raw("Word? ", "'x'"),
    "the last letter shows": raw("Word? ", r"'\b*' * (len(typed) > 1) + key"),
    "silent dialog": raw(f"{FULL_SCREEN}{NO_CURSOR}Word?\n"),
    "beside a clock": raw(f"{FULL_SCREEN}Word? ", noise=CLOCK),
    "stars beside a log": raw(f"{FULL_SCREEN}{NO_CURSOR}Word? ", "'*'", LOG),
    "silent beside a log": raw(f"{FULL_SCREEN}Word? Password: ", noise=LOG),
    "behind a spinner": raw("  Word? ", noise=r'f"\x1b7\r{chr(0x2801 + n % 9)}\x1b8"'),
    "questionary": python("import questionary as q; print('got', q.password('Word?').ask())"),
}
QUICK = "getpass", "stars"


def frames_text():
    return "\n".join(frame.text for frame in read_frames("s.frames"))


def assert_is_nowhere(secret):
    for path in Path().glob("[ds]*.*"):
        assert secret[:3] not in path.read_text()
        assert secret[-3:] not in path.read_text()


@pytest.mark.parametrize("how", ["press", "type"], ids=["key by key", "all at once"])
@pytest.mark.parametrize(
    "name", [pytest.param(n, marks=[] if n in QUICK else pytest.mark.exhaustive) for n in PROMPTS]
)
def test_a_password_is_written_nowhere(record, name, how):
    Path("ask").write_text(PROMPTS[name][2])
    person = record(*OUTPUTS, "--", PROMPTS[name][0], "ask")
    person.wait_for("Word?")
    getattr(person, how)(SECRET + "\r")
    steps = person.steps()
    assert f"got {SECRET}".encode() in person.output
    assert steps[3:] == [*HIDDEN, "Wait"]
    assert steps[2].startswith("Wait+")
    assert_is_nowhere(SECRET)
    assert "got ********" in frames_text()
    assert not set("ZqXvk") & set(frames_text())


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    "keys",
    [
        pytest.param(f"\x1b[200~{SECRET}\x1b[201~\r", id="pasted"),
        pytest.param(f"oops\x15{SECRET}!\x7f\r", id="corrected"),
        pytest.param(f"{SECRET[:4]}\x1b[D\x1b[C\x1b[15~{SECRET[4:]}\r", id="with other keys"),
    ],
)
def test_however_it_is_typed(record, keys):
    person = record(*OUTPUTS, "--", *raw("Word? ")[:2], raw("Word? ")[2].replace("+ typed", ""))
    person.wait_for("Word?")
    person.press(keys)
    assert person.steps()[-5:] == [*HIDDEN, "Wait"]
    assert_is_nowhere(SECRET)


def test_a_password_that_is_typed_again_at_the_shell(record):
    person = record(*OUTPUTS)
    person.type("read -sp Word$'?' x\r")
    person.wait_for("Word?")
    person.type(SECRET + "\r")
    person.wait_for("Word?> ")
    person.press(SECRET + "\r")
    person.wait_for("not found")
    assert person.leave()[-2:] == ["Wait", "# Left out, as it was not found: $PASSWORD"]
    assert_is_nowhere(SECRET)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", [*QUICK, "raw"])
def test_half_a_password_when_the_terminal_is_closed(record, name):
    person = record(*OUTPUTS, "--", *PROMPTS[name])
    person.wait_for("Word?")
    person.press(SECRET[:3])
    person.hang_up()
    assert person.process.wait(60) == 0
    assert "Type $PASSWORD" in Path("demo.tape").read_text()
    assert_is_nowhere(SECRET)


MENU = "import questionary as q; q.checkbox('Ready', ['a', 'b', 'c']).ask()"
COMMAND_KEYS = {
    "vim": ("vim -u NONE -N lines", 'jjwwebxddyypugg"ayymaGo**bold** x\x1b', ":q!\r"),
    "vim with a status line": ("vim --clean lines", "5jdwcwnew\x1b~~.u0$", "ZQ"),
    "less": ("less lines", "jjjk  Gjj  gbd/9\rnN", "q"),
    "less in line": ("less -X lines", "jjk Gjj  ", "q"),
    "fzf": ("sh -c 'fzf < lines'", "line 12", "\r"),
    "a menu": (f'python -c "{MENU}"', "j j kai", "\r"),
    "yes or no": ("bash -c 'read -sn1 -p \"Ready to save the password? [y/N] \"'", "", "y"),
}


@pytest.mark.exhaustive
@pytest.mark.parametrize("how", ["press", "type"], ids=["key by key", "all at once"])
@pytest.mark.parametrize("name", COMMAND_KEYS)
def test_command_keys_are_no_password(record, name, how):
    command, keys, last = COMMAND_KEYS[name]
    if not shutil.which("fzf" if name == "fzf" else command.split()[0]):
        pytest.skip(f"{name} is not installed")
    Path("lines").write_text("".join(f"Ready line {n} * password: x\n" for n in range(99)))
    person = record("--", "sh", "-c", command)
    person.wait_for("Ready")
    while person.read(0.3):
        pass
    person.press(keys, patience=0.3) if how == "press" else person.type(keys)
    while person.read(0.3):
        pass
    getattr(person, how)(last)
    assert "Hide" not in person.steps()


# Keeps the temporary files of the command, which have no name otherwise.
KEEPING = """
import itertools, tempfile
from tictactoe_cli.__main__ import main
from tictactoe_cli.base.storage import spool
numbers = itertools.count()
tempfile.TemporaryFile = lambda **_: open(f"spool-{next(numbers)}.tmp", "w+b", 0)
spool._MAX_IN_MEMORY = 0
main()
"""


@pytest.mark.exhaustive
def test_no_temporary_file_holds_a_password(tmp_path):
    script = "read -sp 'Word? ' x; for n in $(seq 600); do echo $n $x; sleep .002; done"
    command = *python(KEEPING), "record", "demo.tape", *OUTPUTS, "--", "bash", "-c", script
    with PseudoTerminal(*command, cwd=tmp_path) as person:
        person.wait_for("Word?")
        person.type(SECRET + "\r")
        assert person.exit_code() == 0
    assert len(list(tmp_path.glob("*.tmp"))) >= 2
    assert not any(SECRET.encode() in path.read_bytes() for path in tmp_path.iterdir())
