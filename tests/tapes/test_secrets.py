"""What a tape hides or masks is in no file and no message."""

import random
import shutil
import sys
from pathlib import Path

import pytest

from tictactoe_cli import capture, drive
from tictactoe_cli.errors import CaptureError

SECRET = "QZJX7KWV9"
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells who reads")
both_clocks = pytest.mark.parametrize("clock", ["--real-time", "--virtual-time"])

ASKERS = {
    "getpass": f"{sys.executable} -c 'import time, getpass; time.sleep(0.3); "
    'print("length", len(getpass.getpass("Code? ")))\'',
    "after polling": f"{sys.executable} -c 'import time, getpass; "
    '[time.sleep(0.02) for _ in range(15)]; print("length", len(getpass.getpass("Code? ")))\'',
    "read": "sleep 0.3; read -rs -p 'Password: ' p; echo length ${#p}",
}


@pytest.fixture
def tape(ttt):
    """Gives the result, and all text that was written or printed."""

    def run(text, *flags):
        header = "Output a.txt Output a.frames Output a.cast Set TypingSpeed 1ms Set Width 2000\n"
        Path("a.tape").write_text(header + text, "utf-8")
        result = ttt("tape", *flags, "a.tape")
        written = [path for path in Path().glob("*.*") if path.suffix != ".tape"]
        return result, result.output + result.stderr + "".join(
            p.read_text("utf-8") for p in written
        )

    return run


def leaks(text):
    """Any three letters of the secret in a row."""
    return [part for n in range(len(SECRET) - 2) if (part := SECRET[n : n + 3]) in text]


@both_clocks
@pytest.mark.parametrize("asker", ASKERS)
def test_a_hidden_password_waits_for_its_prompt(tape, clock, asker):
    Path("ask").write_text(ASKERS[asker])
    result, text = tape(f'Type "bash ask" Enter Hide Type "{SECRET}" Enter Show Wait', clock)
    assert (result.exit_code, leaks(text), "length 9" in text) == (0, [], True)


@both_clocks
@pytest.mark.parametrize("asker", ASKERS)
@pytest.mark.parametrize("rest", ["Sleep 1", "", 'Type "true" Enter Sleep 1'])
def test_a_shown_password_that_comes_early_fails_the_run(tape, clock, asker, rest):
    Path("ask").write_text(ASKERS[asker])
    result, text = tape(f'Type "bash ask" Enter Sleep 50ms\nType "{SECRET}" Enter {rest}', clock)
    assert (result.exit_code, leaks(text), Path("a.txt").exists()) == (1, [], False)
    assert "a.tape, line 3, column 1: these keys" in text
    assert "Put a Wait" in text


@both_clocks
def test_keys_that_come_early_for_the_shell_are_harmless(tape, clock):
    Path("ask").write_text(ASKERS["read"])
    result, text = tape(
        'Type "sleep 0.3; echo password: none" Enter Sleep 50ms Type "bash ask" Enter '
        f'Wait /Password/ Type "{SECRET}" Enter Wait',
        clock,
    )
    assert (result.exit_code, leaks(text), "length 9" in text) == (0, [], True)


def test_an_early_password_fails_a_virtual_capture_too(python):
    code = "import time, getpass; time.sleep(1); getpass.getpass()"
    with pytest.raises(CaptureError, match="line 1, column 1: these keys") as raised:
        list(python(code, f'Type "{SECRET}" Enter'))
    assert not leaks(str(raised.value))


@both_clocks
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("false && clear", "has ended before its clear"),
        ("sleep 9; clear", "has not ended"),
    ],
)
def test_a_hidden_line_that_was_not_cleared_is_not_shown(tape, clock, line, cause):
    result, text = tape(f'Set WaitTimeout 500ms Hide Type "A={SECRET}; {line}" Enter Show', clock)
    assert (result.exit_code, leaks(text), cause in text) == (1, [], True)


@pytest.mark.parametrize("command", ["sleep 99", "cat; clear", "less /etc/passwd; clear"])
def test_show_does_not_wait_for_a_hidden_server_or_a_program_that_reads(tape, command):
    result, _ = tape(f'Hide Type "{command}" Enter Show Sleep 1', "--virtual-time")
    assert result.exit_code == 0, result.stderr


def test_a_hidden_screenshot_is_of_the_next_screen_that_is_shown(tape):
    hidden = f'Hide Type "echo {SECRET}" Enter Screenshot b.txt Type "clear; echo next" Enter'
    result, text = tape(f"{hidden} Show Sleep 1", "--virtual-time")
    assert (leaks(text), Path("b.txt").read_text().split()) == ([], ["next", ">"])
    result, text = tape(f"Sleep 1 {hidden}", "--virtual-time")
    assert (result.exit_code, "this Screenshot is hidden" in text) == (1, True)


def test_a_capture_that_stays_hidden_shows_nothing_of_it():
    keys = f'Wait /name/ Hide Type "{SECRET}" Marker "late"'
    frames = capture(["sh", "-c", "echo name; cat"], keys=keys, real_time=False)
    assert {frame.text.strip() for frame in frames} == {"name"}


def test_a_variable_is_typed_only_while_hidden(tape, monkeypatch):
    steps = 'Type "read -s p; echo length ${#p}" Enter Hide Type $CODE Show Enter Wait'
    assert "the variable CODE, which is not set" in tape(steps)[1]
    monkeypatch.setenv("CODE", SECRET)
    result, text = tape(steps, "--virtual-time", "--show-keys")
    assert (result.exit_code, leaks(text), "length 9" in text) == (0, [], True)
    assert "between Hide and Show" in tape("Type $CODE")[1]


def random_tape(chance):
    """A tape that is careful with its secret, whatever else goes wrong in it."""
    commands = [
        "true",
        "sleep 0.2",
        "false",
        "seq 40",
        "echo $A",
        "no-such-tool",
        "sleep 0.1; false",
    ]
    speed = chance.choice(["@0", "@1ms", ""])
    shell = chance.choice([name for name in ("bash", "bash", "zsh") if shutil.which(name)])
    secret_line = f'Type{speed} "A={SECRET}; {chance.choice(commands)}'
    before = f'Type "{chance.choice(commands[:4])}" Enter{chance.choice(["", "@0", " Wait"])}'
    extras = ["", "", "Screenshot s.txt", "Wait", 'Marker "m"', f"Wait+Screen@300ms /{SECRET}x/"]
    extras += [f'Click "{SECRET}"', f"{SECRET}", "Sleep 100ms"]
    after = chance.choice(["Sleep 300ms", "Wait", "ScrollUp 9 Sleep 50ms", "Wait@200ms /never/"])
    if chance.random() < 0.6:
        clear = chance.choice(['; clear"', ' && clear"', '" Enter Type "clear"'])
        middle = f"Hide {secret_line}{clear} Enter\n{chance.choice(extras)}\nShow"
        return f"Set Shell {shell} {before}\n{middle} {after}", []
    middle = f'{secret_line[:-9]}" Screenshot t.txt Type "{secret_line[-9:]}" Enter'
    middle = middle if chance.random() < 0.5 else f'{secret_line}" Enter'
    text = f"Set Shell {shell} {before} Wait\n{middle}\n{chance.choice(extras)}\n{after}"
    if chance.random() < 0.5:
        return f'Mask /Q[A-Z0-9]{{8}}/ "X" {text}', []
    return text, ["--mask", "Q[A-Z0-9]{8}", "X"]


@pytest.mark.parametrize(
    "seed",
    [*range(16), *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(16, 120))],
)
def test_a_secret_gets_out_of_no_random_tape(tape, seed):
    chance = random.Random(seed)
    text, flags = random_tape(chance)
    flags += chance.sample(["--show-keys", "--strict", "--no-check", "-q"], 2)
    _, written = tape(text, "--real-time" if seed % 2 else "--virtual-time", *flags)
    assert written.strip()
    assert not leaks(written), text


@pytest.mark.parametrize("flags", [[], ["--golden"]])
@pytest.mark.parametrize(
    "command", [ASKERS["after polling"].replace("15", "40"), "sleep 0.3; read -s p"]
)
def test_no_way_of_running_lets_an_early_password_out(tape, command, flags):
    _, text = tape(f'Type `{command}` Enter Sleep 50ms Type "{SECRET}" Enter Wait@1s /no/', *flags)
    assert not leaks(text)


def test_a_password_that_a_polling_program_missed_fails_a_test():
    with drive(["sh", "-c", ASKERS["after polling"].replace("15", "40")]) as app:
        app.type(f"{SECRET}\n")
        with pytest.raises(CaptureError, match="wait_for in a test") as raised:
            app.wait_for("length", 1.5)
    assert (leaks(str(raised.value)), raised.value.frames) == ([], ())


@both_clocks
def test_an_early_name_is_harmless_if_the_password_is_waited_for(tape, clock):
    Path("ask").write_text(f"sleep 0.3; read name; {ASKERS['read']}")
    keys = f'Type "ada" Enter Wait /Password/ Hide Type "{SECRET}" Enter Show Wait'
    result, text = tape(f'Type "bash ask" Enter Sleep 50ms {keys}', clock)
    assert (result.exit_code, leaks(text), "length 9" in text) == (0, [], True)


@both_clocks
def test_show_waits_for_a_clear_in_the_middle_of_a_line(tape, clock):
    line = f"A={SECRET}; sleep 0.3 && clear && echo up && sleep 99"
    result, text = tape(f'Hide Type "{line}" Enter Show Wait+Screen /up/', clock)
    assert (result.exit_code, leaks(text)) == (0, [])


def test_a_word_that_is_no_command_is_not_taken_for_clear(tape):
    assert (
        tape('Hide Type "echo cache clear" Enter Show Sleep 1', "--virtual-time")[0].exit_code == 0
    )


@pytest.mark.skipif(not shutil.which("fish"), reason="needs fish")
@both_clocks
def test_fish_suggests_shown_commands_and_no_hidden_one(tape, clock):
    hidden = f'Hide Type "echo {SECRET}; clear" Enter Show'
    keys = 'Type "true shown" Enter Wait Type "ec" Sleep 200ms Ctrl+U Type "tr" Wait /true shown/'
    result, text = tape(f"Set Shell fish {hidden} {keys}", clock)
    assert (result.exit_code, leaks(text)) == (0, [])


@pytest.mark.parametrize("shell", [*filter(shutil.which, ["bash", "zsh", "fish"])])
def test_the_notice_of_a_hidden_jobs_end_does_not_name_it(tape, shell):
    hidden = f'Hide Type "env A={SECRET} sleep 1 &" Enter Type "clear" Enter Show'
    result, text = tape(f"Set Shell {shell} {hidden} Sleep 2 Enter Wait", "--virtual-time")
    assert (result.exit_code, leaks(text), "…" in text) == (0, [], True)
