import gc
import os
import shutil
import sys
import warnings
from pathlib import Path

import psutil
import pytest

from tictactoe_cli import TttError, run_tape

pytestmark = pytest.mark.like_macos_too
SHELLS = [
    pytest.param(name, marks=pytest.mark.skipif(not shutil.which(name), reason=f"needs {name}"))
    for name in ("bash", "zsh", "fish")
]


@pytest.fixture
def tape(tmp_path):
    def run(text, real_time=False, **options):
        (tmp_path / "demo.tape").write_text(text, "utf-8")
        return run_tape(tmp_path / "demo.tape", real_time=real_time, cwd=tmp_path, **options)

    return run


def test_the_frames_are_as_long_as_the_tape_and_nothing_is_written(tape, story, tmp_path):
    frames = tape("""
        Output demo.gif
        Hide Type "cd /; clear" Enter Sleep 1 Show
        Sleep 1 Type "pwd" Enter Screenshot shot.png Sleep 2
        Hide Type "exit" Enter
    """)
    assert story(frames) == [
        *((1000, ">"), (50, "> p"), (50, "> pw"), (50, "> pwd"), (2050, "> pwd|/|>"))
    ]
    assert list(tmp_path.iterdir()) == [tmp_path / "demo.tape"]


def test_ctrl_c_does_not_wait_for_a_busy_program(tape, story):
    frames = list(tape('Type@0 "sleep 60" Enter Wait /^$/ Ctrl+C', real_time=True))
    assert sum(frame.duration_ms for frame in frames) < 10_000
    assert story(frames)[-1][1].startswith("> sleep 60")


def test_the_last_screen_stays_after_an_exit(tape, story):
    assert story(tape('Type@0 "exit 3" Enter Sleep 1'))[-1] == (1000, "> exit 3|exit")


@pytest.mark.parametrize(
    ("settings", "size"),
    [  # as `stty size` gave them in vhs 0.10.0
        ("", (75, 16)),
        ("Set FontSize 32", (52, 10)),
        ("Set FontSize 46 Set Padding 0", (41, 9)),
        ("Set FontSize 20 Set LineHeight 1.4 Set LetterSpacing 0", (95, 13)),
        (
            "Set FontSize 18 Set Width 1000 Set Padding 10 Set WindowBar Rings Set Margin 20",
            (83, 21),
        ),
    ],
)
@pytest.mark.native_only
def test_the_terminal_is_that_of_vhs(tape, settings, size):
    assert {frame.size for frame in tape(f"{settings} Sleep 1")} == {size}


@pytest.mark.parametrize("shell", SHELLS)
def test_a_shell_has_none_of_the_users_files(tape, story, shell, tmp_path, monkeypatch):
    home = tmp_path / "home"
    names = ".bashrc .bash_profile .bash_logout .profile .zshenv .zshrc .config/fish/config.fish"
    for name in names.split():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_text("echo mine\n")
    (home / ".inputrc").write_text('"e": "x"\n')
    monkeypatch.setenv("HOME", str(home))
    frames = tape(f'Set Shell {shell} Env WHO "a b" Type@0 "echo $WHO" Enter Wait')
    assert story(frames)[-1][1] == "> echo $WHO|a b|>"
    assert not any(b"$WHO" in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize("shell", SHELLS)
def test_failing_commands_are_named(tape, shell):
    frames = tape(
        f"""
        Set Shell {shell} Set TypingSpeed 0
        Hide Type "no-such-tool" Enter Wait Type "clear" Enter Show
        Type "ls /nowhere/a | grep x" Enter Wait Enter Wait
        Type "cat" Enter Sleep 100ms Ctrl+C Wait
        Type "sleep 99" Enter
    """,
        check=False,
    )
    with pytest.warns(UserWarning, match="demo.tape") as warned:
        list(frames)
    assert [str(each.message).split("demo.tape, ")[1] for each in warned] == [
        "line 3, column 14: a hidden command was not found",
        "line 4, column 9: `ls /nowhere/a | grep x` failed with status 1",
        "line 6, column 9: `sleep 99` was still running at the end of the tape, and was stopped",
    ]


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("command", ["no-such-tool -v | cat", "./no-such-tool"])
def test_a_shown_command_that_is_not_found_is_an_error(tape, shell, command):
    text = f'Set Shell {shell} Type@0 "{command}" Enter'
    with pytest.raises(TttError, match=r"no-such-tool` was not found; check=False"):
        list(tape(text))
    assert list(tape(text, check=False))


@pytest.mark.parametrize("shell", SHELLS)
@pytest.mark.parametrize("command", ["no-such-tool", "./no-such-tool", "/no/such/tool -v"])
def test_a_clear_hides_no_command_that_is_not_found(tape, shell, command):
    text = f'Set Shell {shell} Hide Type "{command}; clear" Enter Show Sleep 1'
    with pytest.raises(TttError, match="a hidden command was not found"):
        list(tape(text))
    with pytest.warns(UserWarning, match="a hidden command was not found") as warned:
        list(tape(text, check=False))
    assert len(warned) == 1


@pytest.mark.parametrize("shell", SHELLS[:2])
@pytest.mark.parametrize(
    "asking", ["./gone 2> /dev/null", "{ ./gone; } 2> /dev/null", "./gone || true", ". ./ask.sh"]
)
def test_a_line_may_ask_whether_a_path_is_there(tape, story, tmp_path, shell, asking):
    (tmp_path / "ask.sh").write_text("./gone\ntrue\n")
    frames = tape(f'Set Shell {shell} Type@0 "{asking}; echo done" Enter Wait')
    assert story(frames)[-1][1].endswith("|done|>")


@pytest.mark.parametrize("shell", SHELLS[:2])
def test_a_failed_command_keeps_its_status_and_its_last_word(tape, story, shell):
    frames = tape(f'Set Shell {shell} Type@0 "test a = b; echo $? $_" Enter Wait')
    assert story(frames)[-1][1].endswith("|1 b|>")


def test_a_failure_is_told_once_also_of_a_subshell(tape):
    frames = tape('Set TypingSpeed 0 Type "false" Enter 4 Type "(exit 3)" Enter 2 Wait')
    with pytest.warns(UserWarning, match="failed") as warned:
        list(frames)
    first, second = (str(each.message) for each in warned)
    assert first.endswith("`false` failed with status 1")
    assert second.endswith("failed with status 3")


def test_the_marks_of_bash_change_none_of_its_variables(tape):
    lines = ["echo a b", "echo $_ $?; env | grep -c PIPESTATUS; true", "false | true"]
    steps = " ".join(f'Type@0 "{line}" Enter' for line in lines)
    *_, last = tape(f'{steps} Type@0 "echo $BASH_VERSINFO ${{PIPESTATUS[@]}}" Enter Wait')
    *answers, statuses = (line for line in last.lines if line.strip() and line[0] != ">")
    version, *statuses = statuses.split()
    assert [line.strip() for line in answers] == ["a b", "b 0", "0"]
    assert statuses == ([] if version == "3" else ["1", "0"])


def test_a_tape_may_set_its_own_prompt_command(tape):
    steps = 'Type "PROMPT_COMMAND=:" Enter Wait Type "true" Enter Wait Type "false" Enter Wait'
    with pytest.warns(UserWarning, match="`false` failed"):
        list(tape(f"Set TypingSpeed 0 {steps}"))


def test_a_script_may_ask_in_silence_whether_a_command_is_there(tape, story):
    frames = tape('Type@0 "no-such-tool 2> /dev/null || echo no" Enter Wait')
    assert story(frames)[-1][1].endswith("|no|>")


def test_a_wait_for_what_a_missing_command_would_print_names_the_command(tape):
    with pytest.raises(TttError, match="`no-such-tool` was not found"):
        list(tape('Type@0 "no-such-tool" Enter Wait+Screen /Done/'))


def test_a_wait_does_not_match_the_old_prompt(tape, story):
    frames = tape("""Type@0 "read -p 'Name: '" Enter Wait /Name:$/ Type@0 Ada Enter Wait""")
    assert story(frames)[-1][1].endswith("Name: Ada|>")
    with pytest.raises(
        TttError, match=r"line 2, column 1: Wait for the prompt was not met within 2 s"
    ):
        list(tape('Type@0 "read" Enter\nWait@2s'))


def test_resize_and_markers(tape, story):
    frames = list(tape('Resize 20x4 Type@0 "stty size" Enter Wait+Still Marker "small"'))
    assert story(frame for frame in frames if frame.marker) == [(50, "> stty size|4 20|>")]


def test_what_keeps_a_tape_from_running_is_reported_at_once(tape):
    with pytest.raises(TttError) as raised:
        tape("Set Shell ksh\nRequire no-such-tool\nSet Height 100\nSleep soon")
    places = [line.split(", ", 1)[1][:17] for line in str(raised.value).split("\n")]
    assert places == [
        "line 1, column 11",
        "line 2, column 9:",
        "line 3, column 12",
        "line 4, column 7:",
    ]


def test_dropping_the_frames_ends_the_shell_and_its_jobs(tape, tmp_path):
    frames = tape('Type@0 "sleep 99 & echo $! > pid" Enter Wait Type "more" Sleep 60')
    while not next(frames).text.strip().endswith("mo"):
        pass
    pid = int(Path(tmp_path, "pid").read_text())
    assert psutil.pid_exists(pid)
    del frames
    gc.collect()
    assert not psutil.pid_exists(pid)


@pytest.mark.parametrize("real_time", [False, True])
def test_a_shell_that_was_launched_ends_although_no_frame_was_taken(tape, real_time):
    before, frames = set(psutil.Process().children()), tape("Sleep 60", real_time=real_time)
    frames.launch()
    [supervisor] = set(psutil.Process().children()) - before
    frames.close()
    assert not supervisor.is_running()


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["README.md", "examples/tapes/play.tape"])
@pytest.mark.native_only
def test_the_projects_own_tapes_run_to_a_win(name, monkeypatch):
    checkout = Path(__file__).parents[3]
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    run = run_tape(checkout / name, real_time=False, cwd=checkout)
    with warnings.catch_warnings(action="error"):
        *_, last = run
    assert "You win!" in last.text


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("key", ["Ctrl+C", "Ctrl+Z"])
def test_a_command_that_the_tape_interrupts_or_suspends_has_not_failed(tape, key):
    steps = f'Type "sleep 60" Enter {key} Wait Type "echo $?; kill -9 %1; wait; true" Enter Wait'
    *_, last = tape(steps, strict=True)
    assert {"130", "146", "148"} & set(last.lines)
