"""Flags as settings, settings for one file, and which of them wins."""

import os
import shutil
from pathlib import Path

import imageio.v3 as iio
import pytest
from decoders import decoded

from tictactoe_cli import export, render_tape, run_tape
from tictactoe_cli.cli.commands.tape import command
from tictactoe_cli.errors import OptionError, StaleError
from tictactoe_cli.programs.tapes.parser import SETTING_NAMES
from tictactoe_cli.programs.tapes.reader import read_tapes

SMALL = "Set Width 301 Set Height 120 Set Padding 10 Set FontSize 12 Set TypingSpeed 0\n"
DRACULA, WHITE = [40, 42, 54], [255, 255, 255]


@pytest.fixture
def tape(ttt):
    def run(text, *flags, name="a.tape"):
        Path(name).write_text(f"{SMALL}Set VirtualTime {text}", "utf-8")
        return ttt("tape", "-q", *flags, name)

    return run


def corner(path):
    return list(iio.imread(path)[1, 1, :3])


def length_ms(path):
    return sum(decoded(Path(path).read_bytes())[1])


def test_each_flag_that_changes_a_file_is_a_setting():
    others = {"files", "quiet", "jobs", "dry_run", "verify", "report", "golden", "force", "strict"}
    others |= {"check", "live", "to_line", "gif", "svg", "cast", "png", "frames", "output"}
    options = [each for each in command.params if each.name not in others]
    flags = [flag for each in options for flag in each.opts + each.secondary_opts]
    assert len(flags) > 30
    assert {flag.title().replace("-", "") for flag in flags} <= set(SETTING_NAMES)


@pytest.mark.parametrize(
    ("settings", "flags"),
    [
        (
            'Set Title "My tool" Set Shadow Set Window true Set Size 20x3 Set NoLoop Set Hold 2s',
            ["--title=My tool", "--shadow", "--window", "--size=20x3", "--no-loop", "--hold=2"],
        ),
        (
            "Set DarkTheme nord Set Crop Set At 500ms Set Date 2031-02-03T04:05",
            ["--dark-theme=nord", "--crop", "--at=0.5", "--date=2031-02-03T04:05"],
        ),
        (
            'Set Height 200 Set ShowKeys Set Clip 0.2..0.9 Set Speed 2 Set Mask /20../ "Y"',
            ["--height=200", "--show-keys", "--clip=0.2..0.9", "--speed=2", "--mask", "20..", "Y"],
        ),
    ],
)
def test_a_setting_gives_what_its_flag_gives(tape, settings, flags):
    keys = 'Type "date +%Y" Enter Wait Sleep 1'
    assert tape(f"{settings} Output set.svg {keys}").stderr == ""
    tape(f"Output flag.svg {keys}", *flags)
    export(run_tape("a.tape"), "plain.svg")
    Path("a.tape").write_text(f"{SMALL} Set VirtualTime {settings} {keys}")
    export(run_tape("a.tape"), "python.svg")
    made = [Path(f"{name}.svg").read_bytes() for name in ("set", "flag", "python", "plain")]
    assert made[0] == made[1] == made[2] != made[3]


def test_a_files_settings_hold_for_it_alone_and_the_tape_runs_once(tape):
    result = tape(
        """Set Theme Dracula Set Speed 2 Output dark.png Output light.png Theme "github-light"
        Output slow.gif PlaybackSpeed 0.5 Output fast.gif Output big.png FontSize 24
        Type "echo ran >> log" Enter Sleep 2 Screenshot shot.png Theme "github-light" Crop"""
    )
    assert (result.stderr, Path("log").read_text()) == ("", "ran\n")
    assert [corner(f"{name}.png") for name in ("dark", "light", "shot")] == [DRACULA, WHITE, WHITE]
    assert (length_ms("slow.gif"), length_ms("fast.gif")) == (4000, 1000)
    dark, light, big, shot = (
        iio.imread(f"{n}.png").shape for n in ("dark", "light", "big", "shot")
    )
    assert dark[:2] == light[:2] == (120, 301)
    assert big[1] > 450 > 200 > shot[1]


def test_a_flag_overrules_a_file_which_overrules_the_tape(tape):
    text = "Set Shadow Set Theme nord Output a.png Shadow false Theme Dracula Sleep 1ms"
    tape(text)
    assert corner("a.png") == DRACULA
    tape(text, "--theme=github-light")
    assert corner("a.png") == WHITE
    assert [next(run_tape("a.tape", real_time=real)).clock for real in (None, True)] == [
        *("virtual", "real")
    ]


def test_a_dark_theme_is_for_the_files_that_can_follow_it(tape):
    assert tape("Set DarkTheme nord Set Theme Dracula Output a.png Sleep 1").stderr == ""
    assert corner("a.png") == DRACULA
    assert tape("Output a.png Padding 0 Output a.svg Sleep 1", "--dark-theme=nord").stderr == ""


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Output a.gif Rows 3", "column 30: the tape runs once, so Rows is the same for all files"),
        ("Output a.gif ShowKeys", "write Set ShowKeys"),
        ("Output a.gif TypingSpeed 1", "write Set TypingSpeed"),
        ("Output a.gif Them nord", "Did you mean Theme?"),
        ("Output a.gif Title", "Title needs a value"),
        ("Output a.gif DarkTheme nord", "only an SVG"),
        ("Output a.gif Width 40", "has no room"),
        ("Output a.gif Set Transparent", "gif cannot be transparent"),
        ("Set Speed fast", "column 27: 'fast' is not a number"),
        ("Set Speed 0", "column 27: speed is from"),
        ("Set Idle 0", "column 26: idle is from"),
        ("Set Size 80", "is not COLSxROWS"),
        ("Set Date soon", "column 26: --date is a date"),
        ("Set DarkTheme gone.toml", "column 31: cannot read"),
        ("Set Shell nu", "the shell is one of bash"),
        ('Wait+Screen "done"', "as in Wait /text/"),
        ('Overlay@2s "Look"', 'Caption "…"'),
    ],
)
def test_a_wrong_setting_or_verb_is_refused(tape, text, cause):
    result = tape(f'{text}\nType "touch ran" Enter')
    assert (result.exit_code, os.listdir()) == (1, ["a.tape"])  # noqa: PTH208
    assert cause in result.stderr


@pytest.mark.parametrize("text", ["Set Shell nu Sleep 1", "Set Height 9 Sleep 1"])
def test_a_dry_run_fails_where_no_machine_could_run_the_tape(tape, text):
    assert tape(text, "--dry-run").exit_code == 1


def test_the_names_of_new_settings_are_still_typed(tmp_path):
    (tmp_path / "a.tape").write_text("Type Date Title At Window")
    (tape,) = read_tapes(tmp_path / "a.tape")
    assert "".join(step.key.sent for step in tape.steps[:-1]) == "Date Title At Window"


def test_fonts_add_up_as_their_flag_does(tmp_path):
    (tmp_path / "a.tape").write_text(
        "Set Font a.ttf Set Font b.ttf Output a.gif Font c.ttf Font d.ttf"
    )
    (tape,) = read_tapes(tmp_path / "a.tape")
    settings = tape.with_settings(tape.file_settings["a.gif"]).settings
    assert settings.keywords == {"font": ("a.ttf", "b.ttf", "c.ttf", "d.ttf")}


def test_a_shell_may_be_named_by_its_path(tape):
    Path("bin").mkdir()
    Path("bin/bash").symlink_to(shutil.which("bash"))
    shell = Path("bin/bash").absolute()
    tape(f'Set Shell {shell} Set Size 200x4 Output a.txt Type "echo $0" Enter Wait')
    assert f"\n{shell}\n" in Path("a.txt").read_text("utf-8")


def test_a_script_is_no_tape(ttt):
    Path("demo").write_text("#!/bin/sh\necho hi\nls -l\n")
    (line,) = ttt("tape", "demo").stderr.splitlines()
    assert "ttt capture" in line


def test_windows_is_told_of_wsl_and_not_of_bash(tape, monkeypatch):
    monkeypatch.delattr(os, "openpty")
    monkeypatch.setenv("PATH", "")
    assert "use WSL" in tape("Sleep 1").stderr


@pytest.mark.skipif(not Path("/proc/self").exists(), reason="`sleep` would take real time")
def test_idle_shortens_waits_for_a_command_and_keeps_pauses_for_reading(tape):
    tape(
        """Set Idle 500ms Output a.gif Output whole.gif Idle 1m
        Type "sleep 9" Enter Wait Sleep 3 Type "sleep 7" Enter Sleep 9"""
    )
    assert length_ms("a.gif") == pytest.approx(500 + 3000 + 500 + 2000, abs=100)
    assert length_ms("whole.gif") == pytest.approx(21_000, abs=100)
    frames = run_tape("a.tape", idle=1)
    assert sum(frame.duration_ms for frame in frames) == pytest.approx(7000, abs=100)


@pytest.mark.parametrize("ending", ["", 'Hide Type "echo secret; seq 99" Enter'])
def test_scrollback_gives_all_that_a_command_prints_and_nothing_hidden(tape, ending):
    result = tape(
        f"""Output a.txt Scrollback Mask /^17/ "masked"
        Hide Type "seq 500 600; clear" Enter Show Type "seq 1500" Enter Wait
        Screenshot b.txt Scrollback {ending}"""
    )
    lines = [
        "> seq 1500",
        *(str(n).replace("17", "masked", str(n)[:2] == "17") for n in range(1, 1501)),
    ]
    assert result.stderr == ""
    assert Path("a.txt").read_text().splitlines() == Path("b.txt").read_text().splitlines() == lines


def test_the_warning_for_a_late_setting_names_env(tape):
    assert "move it to the top, above Env" in tape('Env A "b" Set Shadow').stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Set Shadow yes", "Shadow takes one value: true or false"),
        ("Set FontSize 16px", "FontSize takes one value: a bare number"),
        ("Output a.png Title My build", 'Title takes one value: a bare number, or "text"'),
        ("Output a.png\nOutput a.png Theme light", "named above with other settings"),
        ("Output a.png\nOutput ./a.png Theme light", "named above with other settings"),
        ("Screenshot a.png Crop Screenshot a.png", "named above with other settings"),
        ('Type "echo $((6*7))" Enter Wait@1 /42/', "Wait+Screen would find it"),
    ],
)
def test_a_likely_mistake_is_named(tape, text, message):
    result = tape(text)
    assert (result.exit_code != 0, message in result.stderr) == (True, True), result.stderr


def test_a_wait_says_that_the_command_has_exited(tape):
    stderr = tape('\nType "(exit 3)" Enter Wait@1 /never/').stderr
    assert "the command of line 3 has exited with status 3" in stderr
    assert "longer" not in stderr
    assert "longer" in tape('Type "true" Enter Wait Type "cat" Enter Wait@1 /never/').stderr


@pytest.mark.exhaustive
def test_a_light_file_of_a_program_that_asked_a_dark_terminal_gets_a_warning(tape):
    keys = r"""Type "printf '\e]11;?\a'; read -sn9" Enter Wait"""
    stderr = tape(f"Output a.png Theme nord Output b.png Theme light {keys}").stderr
    assert "hard to read in b.png" in stderr
    assert "a.png" not in stderr


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        (("a.gif", "a.gif Shadow"), ["a.gif"]),
        (("Theme nord", "Theme light"), ["b.svg"]),
        (("Theme nord", "Theme nord Scrollback"), ["b.svg"]),
        (("Output a", "Set Idle 1 Output a"), ["a.gif", "b.svg"]),
        (("Output a", "Set Date 2030-01-01 Output a"), ["a.gif", "b.svg"]),
    ],
)
def test_a_golden_sees_the_new_settings(tape, change, stale):
    text = "Output a.gif Output b.svg Theme nord Sleep 1"
    tape(text, "--golden")
    tape(text.replace(*change), "--dry-run")
    with pytest.raises(StaleError) as raised:
        render_tape("a.tape", golden=True, verify=True)
    assert list(map(str, raised.value.paths)) == stale


@pytest.mark.exhaustive
@pytest.mark.parametrize("flags", [[], ["--golden"]])
def test_a_failed_check_names_the_date_unless_there_is_one(tape, flags):
    text = 'Output a.txt Type "cat note" Enter Wait'
    Path("note").write_text("one\n")
    tape(text, *flags)
    Path("note").write_text("two\n")
    assert "--date DATE" in tape(text, "--verify", *flags).stderr
    result = tape(f"Set Date 2030-01-01 {text}", "--verify", *flags)
    assert (result.exit_code, "--date" in result.stderr) == (1, False)


def test_a_tape_of_settings_is_passed_over_beside_others(tape, ttt):
    Path("shared.tape").write_text('Set Theme Dracula\nEnv A "b"\nRequire bash')
    assert tape("Source shared.tape Output a.png Sleep 1", "--golden", "shared.tape").stderr == ""
    assert (corner("a.png"), Path("shared.frames").exists()) == (DRACULA, False)
    with pytest.raises(OptionError, match="no file to verify"):
        render_tape("shared.tape", verify=True)
