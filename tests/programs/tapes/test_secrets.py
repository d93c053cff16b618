"""What a tape hides or masks is in no file and no message."""

import random
import shutil
import sys
from pathlib import Path

import pytest

from tictactoe_cli import capture, drive

SECRET = "QZJX7KWV9"
pytestmark = pytest.mark.like_macos_too
both_clocks = pytest.mark.parametrize("clock", ["--real-time", "--virtual-time"])

PYTHON = f"{sys.executable} -c 'import getpass, os, time, tty; "
ASKERS = {
    "getpass": PYTHON + 'time.sleep(0.3); print("length", len(getpass.getpass("Code? ")))\'',
    "after polling": PYTHON + "[time.sleep(0.02) for _ in range(15)]; "
    'print("length", len(getpass.getpass("API key: ")))\'',
    "read": "sleep 0.3; read -rs -p 'Passwort: ' p; echo length ${#p}",
    "no prompt": "sleep 0.3; read -s p; echo length ${#p}",
    "text first": "printf 'Connecting... '; sleep 0.3; read -s p; echo length ${#p}",
    # As node's inquirer and most other libraries for prompts do.
    "raw keys": PYTHON + "time.sleep(0.3); tty.setraw(0); "
    'print("length", len(list(iter(lambda: os.read(0, 1), b"\\r"))))\'; stty sane',
}
ALL_ASKERS = pytest.mark.parametrize("asker", ASKERS)


@pytest.fixture
def tape(ttt):
    """Gives the result, and all text that was written or printed."""

    def run(text, *flags):
        header = "Output a.txt Output all.frames Output a.cast Set TypingSpeed 1ms Set Width 2000\n"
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
@ALL_ASKERS
def test_a_password_waits_for_its_prompt(tape, clock, asker):
    """It is typed twice at once after its command: in plain sight, and hidden."""
    Path("ask").write_text(ASKERS[asker])
    asking, password = 'Type@0 "bash ask" Enter', f'Type@0 "{SECRET}" Enter'
    steps = f"{asking} {password} Wait {asking} Hide {password} Show Wait Screenshot b.txt"
    result, text = tape(steps, clock)
    assert (result.exit_code, "Warning" in text, leaks(text)) == (0, False, [])
    assert Path("b.txt").read_text().count("length 9") == 2


@pytest.mark.parametrize("real_time", [True, False])
@pytest.mark.parametrize("asker", ["getpass", "no prompt"])
def test_a_password_waits_in_a_capture(real_time, asker):
    keys = f'Type@1ms "{SECRET}" Enter'
    frames = list(capture(["bash", "-c", ASKERS[asker]], keys=keys, real_time=real_time))
    assert (leaks("".join(f.text for f in frames)), "length 9" in frames[-1]) == ([], True)


@pytest.mark.parametrize("real_time", [True, False])
@pytest.mark.parametrize("way", ["type", "paste", "send"])
def test_a_name_and_a_password_that_come_together_each_wait_in_a_test(real_time, way):
    command = ["bash", "-c", f"read -p 'Name: ' name; {ASKERS['after polling']}"]
    with drive(command, real_time=real_time) as app:
        lines = f"ada\n{SECRET}\n"
        getattr(app, way)(lines.encode() if way == "send" else lines)
        app.wait()
    assert not leaks("".join(frame.text for frame in app.frames))
    assert app.output.split() == ["Name:", "ada", "API", "key:", "length", "9"]


@both_clocks
@pytest.mark.native_only
def test_without_proc_a_hidden_key_is_not_echoed_even_to_a_reader(tape, clock, without_proc):
    steps = f'Type "read -p Name: p; echo length ${{#p}}" Enter Hide Type "{SECRET}" Enter Show'
    result, text = tape(f'{steps} Wait Type "echo still on" Sleep 100ms', clock)
    assert (result.exit_code, leaks(text)) == (0, [])
    assert "Name:\nlength 9\n> echo still on" in text


@pytest.mark.native_only
def test_a_password_that_nobody_reads_in_time_is_sent_without_echo(tape):
    steps = f'Type "sleep 20; read -s p; echo length ${{#p}}" Enter\nType "{SECRET}" Enter Wait'
    result, text = tape(steps, "--virtual-time", "--show-keys")
    assert (result.exit_code, leaks(text), "length 9" in text) == (0, [], True)
    assert result.stderr.count("line 3, column 1: the program read no key for 15 s") == 1


@both_clocks
def test_a_command_that_is_typed_ahead_waits_for_the_prompt(tape, clock):
    steps = 'Type "sleep 0.3; echo one" Enter Type "echo two" Enter Wait Screenshot b.txt'
    assert tape(steps, clock)[0].exit_code == 0
    screen = ["> sleep 0.3; echo one", "one", "> echo two", "two", ">"]
    assert Path("b.txt").read_text().strip().splitlines() == screen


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


@pytest.mark.parametrize("reader", ["true", "read -t 1 -p skip?"])
def test_a_variables_value_is_masked_where_it_comes_to_show(tape, monkeypatch, reader, system):
    monkeypatch.setenv("CODE", SECRET)
    steps = f'Type "{reader}" Enter Hide Type $CODE Show Enter Wait'
    for flags in [], ["--no-check"]:
        _, text = tape(steps, "--virtual-time", *flags)
        assert leaks(text) == []
        # Without the tracer, it is chance whether `read` gets the keys before its second is over.
        if reader == "true" or (system, sys.platform) == ("native", "linux"):
            assert "…" in text


PROMPTS = ["", "Password: ", "API key: ", "Passwort: ", "Пароль: ", "密码：", "Mot de passe ? "]


def early_password(chance):
    """Steps that type the secret in plain sight, before a program has asked for it."""
    prompt, speed = chance.choice(PROMPTS), chance.choice(["@0", "@1ms", "@20ms"])
    before = chance.choice(["", "printf 'Wait... '; ", f"printf '{prompt}'; ", "seq 30; "])
    delay = chance.choice(
        ["", "sleep 0.2; ", "for n in 1 2 3 4 5 6; do echo $n; sleep 0.03; done; "]
    )
    reader = chance.choice(
        [
            f"read -s -p '{prompt}' p; echo length ${{#p}}",
            f"stty -echo; printf '{prompt}'; read p; stty echo; echo length ${{#p}}",
            PYTHON + f'print("length", len(getpass.getpass("{prompt}")))\'',
            ASKERS["raw keys"],
        ]
    )
    name = chance.choice(["", "read name; "])
    Path("ask").write_text(f"{name}{before}{delay}{reader}", "utf-8")
    steps = f'Type{speed} "bash ask" Enter{speed} {chance.choice(["", "Sleep 50ms"])}'
    steps += f' Type{speed} "ada" Enter{speed}' * bool(name)
    secret = chance.choice([f'Type{speed} "{SECRET}"', f'Copy "{SECRET}" Paste'])
    return f"{steps} {secret} Enter Wait+Screen /length 9/ Wait"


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
    start = f"Set Shell {shell}"
    secret_line = f'Type{speed} "A={SECRET}; {chance.choice(commands)}'
    before = f'Type "{chance.choice(commands[:4])}" Enter{chance.choice(["", "@0", " Wait"])}'
    extras = ["", "", "Screenshot s.txt", "Wait", 'Marker "m"', f"Wait+Screen@300ms /{SECRET}x/"]
    extras += [f'Click "{SECRET}"', f"{SECRET}", "Sleep 100ms"]
    after = chance.choice(["Sleep 300ms", "Wait", "ScrollUp 9 Sleep 50ms", "Wait@200ms /never/"])
    if chance.random() < 0.6:
        clear = chance.choice(['; clear"', ' && clear"', '" Enter Type "clear"'])
        middle = f"Hide {secret_line}{clear} Enter\n{chance.choice(extras)}\nShow"
        return f"{start} {before}\n{middle} {after}", []
    middle = f'{secret_line[:-9]}" Screenshot t.txt Type "{secret_line[-9:]}" Enter'
    middle = middle if chance.random() < 0.5 else f'{secret_line}" Enter'
    text = f"{start} {before} Wait\n{middle}\n{chance.choice(extras)}\n{after}"
    if chance.random() < 0.5:
        return f'Mask /Q[A-Z0-9]{{8}}/ "X" {text}', []
    return text, ["--mask", "Q[A-Z0-9]{8}", "X"]


@pytest.mark.parametrize(
    "seed",
    [*range(10), *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(10, 120))],
)
@pytest.mark.native_only
def test_a_secret_gets_out_of_no_random_tape(tape, seed, request):
    chance = random.Random(seed)
    if seed % 20 >= 9:
        request.getfixturevalue("without_proc")
    clock = "--real-time" if seed % 2 else "--virtual-time"
    # The rest of a random tape may fail and write nothing, or mask the secret. This part does not.
    text, flags = early_password(chance), chance.sample(["--show-keys", "--golden", "-q"], 1)
    result, written = tape(text, clock, *flags)
    assert (result.exit_code, "Warning" in written, leaks(written)) == (0, False, []), text
    text, flags = random_tape(chance)
    flags += chance.sample(["--show-keys", "--strict", "--no-check", "-q"], 2)
    _, written = tape(text, clock, *flags)
    assert not leaks(written), text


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


each_shell = pytest.mark.parametrize("shell", [*filter(shutil.which, ["bash", "zsh", "fish"])])


@each_shell
@both_clocks
def test_a_hidden_line_is_in_no_history(tape, shell, clock):
    start = 'Type "set -o history" Enter' * (shell == "bash")
    hidden = f'Hide Type "export A={SECRET}" Enter Type "export B={SECRET}; clear" Enter Show'
    recall = 'Up Enter Wait Type "history | cat" Enter Wait Screenshot b.txt Ctrl+R Type "exp"'
    steps = f'Set Shell {shell} {start} Type "echo shown" Enter {hidden} {recall} Sleep 200ms'
    result, text = tape(steps, clock)
    assert (result.exit_code, leaks(text)) == (0, [])
    assert Path("b.txt").read_text().split("\n")[:2] == ["> echo shown", "shown"]


def test_a_hidden_line_can_fill_the_history_of_bash(tape):
    hidden = 'Hide Type "set -o history" Enter Type "history -s echo seeded" Enter Ctrl+L Show'
    assert "> echo seeded\nseeded" in tape(f"{hidden} Up Enter Wait", "--virtual-time")[1]


@each_shell
def test_the_notice_of_a_hidden_jobs_end_does_not_name_it(tape, shell):
    hidden = f'Hide Type "env A={SECRET} sleep 1 &" Enter Type "clear" Enter Show'
    result, text = tape(f"Set Shell {shell} {hidden} Sleep 2 Enter Wait", "--virtual-time")
    assert (result.exit_code, leaks(text), "…" in text) == (0, [], True)


@each_shell
@pytest.mark.parametrize(
    "job",
    [
        f'"A={SECRET} sleep 30 &" Enter',
        f'"sleep 30 |  A={SECRET}   cat >/dev/null 2>&1 &" Enter',
        f'"cd / && env A={SECRET} sleep 30 &" Enter',
        f'"env A={SECRET} \\" Enter Type "sleep 30 &" Enter',
        f'"A={SECRET} sleep 30" Enter Sleep 1 Ctrl+Z',
        f'"while true; do A={SECRET} sleep 30; done &" Enter',
    ],
)
def test_a_hidden_line_is_in_no_list_of_jobs(tape, shell, job):
    if shell == "fish" and "while" in job:
        job = job.replace("while true; do", "if true;").replace("; done &", " & end")
    shown = ["jobs", "jobs -l", "bg", "fg"]
    shown = " ".join(f'Type "{command}" Enter Sleep 200ms' for command in shown)
    steps = f'Hide Type {job} Type "clear" Enter Show {shown} Ctrl+Z Type "exit" Enter Sleep 1'
    result, text = tape(f"Set Shell {shell} {steps}", "--virtual-time", "--no-check")
    assert (result.exit_code, leaks(text), "…" in text) == (0, [], True)


@each_shell
def test_the_notice_of_a_crash_does_not_name_a_hidden_line(tape, shell):
    hidden = f"Hide Type `clear; A={SECRET} sh -c 'sleep 1; kill -SEGV $$'` Enter Show"
    result, text = tape(f"Set Shell {shell} {hidden} Wait", "--virtual-time")
    assert (result.exit_code, leaks(text), "egmentation" in text or "SEGV" in text) == (0, [], True)


def test_a_hidden_job_of_several_lines_is_in_no_list(tape):
    lines = ["for n in 1; do", f"sleep 20 && : {SECRET}", "done &", "clear"]
    hidden = " ".join(f'Type "{line}" Enter' for line in lines)
    _, text = tape(f'Hide {hidden} Show Type "jobs" Enter Wait', "--virtual-time")
    assert (leaks(text), "Running" in text) == ([], True)


def test_what_a_hidden_job_prints_and_a_shown_job_that_is_suspended_stay(tape):
    hidden = 'Hide Type "(sleep 1; echo server up) &" Enter Type "clear" Enter Show'
    assert "server up\n" in tape(f"{hidden} Sleep 2", "--virtual-time")[1]
    steps = 'Hide Type "clear" Enter Show Type "sleep 9" Enter Ctrl+Z Sleep 1'
    assert "Stopped                 sleep 9" in tape(steps, "--virtual-time")[1]
