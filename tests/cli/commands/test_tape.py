import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import imageio.v3 as iio
import psutil
import pytest
from decoders import decoded

from tictactoe_cli import export, run_tape

SMALL = "Set Width 301 Set Height 120 Set Padding 10 Set FontSize 12\n"
RULE = "─" * 80 + "\n"


@pytest.fixture
def tape(ttt):
    """Writes each tape under its keyword's name, and runs them all on the virtual clock."""

    def run(*flags, **tapes):
        for name, text in tapes.items():
            Path(f"{name}.tape").write_text(SMALL + text, "utf-8")
        return ttt("tape", "--virtual-time", *flags, *(f"{name}.tape" for name in tapes))

    return run


def files():
    return sorted(path.name for path in Path().iterdir() if path.suffix != ".tape")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere psutil finds the processes")
def test_a_short_tape_imports_little_and_starts_its_shell_before_the_sink(tmp_path):
    (tmp_path / "a.tape").write_text(f"{SMALL} Output a.gif Sleep 1")
    command = [sys.executable, "-Ximporttime", "-m", "tictactoe_cli", "tape", "--virtual-time"]
    result = subprocess.run([*command, "a.tape"], cwd=tmp_path, capture_output=True, text=True)
    modules = re.findall(r"\| +(\S+)$", result.stderr, re.MULTILINE)
    assert not {"difflib", "queue", "rich", "uharfbuzz", "regex"} & set(modules)
    assert modules.index("tictactoe_cli.programs.driver.driver") < modules.index("PIL")


def test_a_tape_writes_its_outputs_and_screenshots(tape):
    result = tape(
        demo="""
        Output out/demo.gif Output demo.ascii
        Set Theme { "background": "#102030" } Set Margin 8 Set MarginFill "#ff0000"
        Type@100ms "echo v1" Enter Screenshot shot.png
        Hide Type "#" Show Sleep 2050ms
        """
    )
    assert result.exit_code == 0, result.stderr
    pictures, durations = decoded(Path("out/demo.gif").read_bytes())
    assert sum(durations) == 2800
    assert durations[-4:] == [600, 600, 600, 250]  # the cursor blinks
    for picture in (pictures[-1], iio.imread("shot.png")):
        assert picture.shape[:2] == (120, 301)
        assert (list(picture[2, 2, :3]), list(picture[105, 280, :3])) == ([255, 0, 0], [16, 32, 48])
    screens = [screen.strip() for screen in Path("demo.ascii").read_text("utf-8").split(RULE)]
    assert screens == ["> echo v1", *["> echo v1\nv1\n>"] * 2, *["> echo v1\nv1\n> #"] * 2, ""]


def test_a_margin_from_a_flag_is_a_shade_of_the_theme_unless_the_tape_fills_it(tape):
    tape(
        "--margin",
        8,
        "--theme",
        "light",
        a="Output a.png Sleep 1",
        b='Output b.png Set MarginFill "#ff0000" Sleep 1',
    )
    assert min(iio.imread("a.png")[2, 2, :3]) > 180
    assert list(iio.imread("b.png")[2, 2, :3]) == [255, 0, 0]


@pytest.mark.parametrize("flags", [[], ["--show-keys"]])
def test_a_mask_covers_a_secret_that_wraps_as_it_is_typed(tape, flags):
    steps = f'Set Height 200 Output a.frames Type "echo key-{"Q" * 60}" Enter Enter 9 Sleep 1'
    assert tape("--mask", r"key-\w+", "KEY", *flags, demo=steps).exit_code == 0
    frames = Path("a.frames").read_text("utf-8")
    assert "echo KEY" in frames
    assert "Q" not in frames


def test_exporting_run_tape_gives_the_commands_picture(tape):
    tape(demo="Output a.gif Set PlaybackSpeed 2 Set LoopOffset 25% Type@1s ab Sleep 2")
    export(run_tape("demo.tape", real_time=False), "b.gif")
    assert Path("a.gif").read_bytes() == Path("b.gif").read_bytes()
    assert sum(decoded(Path("a.gif").read_bytes())[1]) == 2000


def test_flags_overrule_the_tape(tape):
    flags = "-o", "b.png", "-o", "b.txt", "--theme=light", "--font-size=24", "--mask", r"v\d", "vN"
    tape(*flags, demo='Output a.gif Set Theme Dracula Type@0 "echo v1" Enter Screenshot c.txt')
    assert files() == ["b.png", "b.txt", "c.txt"]
    picture = iio.imread("b.png")
    assert picture.shape[:2] == (120, 301)
    assert picture[0, 0].min() > 200
    assert Path("b.txt").read_text("utf-8").endswith(f"{RULE}vN\n>\n{RULE}")
    assert Path("c.txt").read_text().split() == ["vN", ">"]


def test_the_view_scrolls_until_a_key_is_pressed(tape):
    result = tape(
        demo="""Output end.png Type "seq 20" Enter Screenshot a.txt ScrollUp 3 Screenshot b.txt
        ScrollUp@1ms 99 Screenshot c.txt ScrollDown 2 Screenshot d.txt Space Screenshot e.txt"""
    )
    assert "Warning" not in result.stderr
    a, b, c, d, e = (Path(f"{name}.txt").read_text().split("\n")[0].strip() for name in "abcde")
    assert (b, c, d, e) == (str(int(a) - 3), "> seq 20", "2", a)


def test_a_wrapped_line_is_masked_in_a_view_that_is_scrolled_back(tape):
    steps = """Output a.txt Type "printf 'key=%099d\\n' 0 | tr 0 Z; seq 3" Enter"""
    result = tape("--mask", r"key=\w+", "hidden", demo=steps + " ScrollUp" * 8)
    assert result.exit_code == 0, result.stderr
    assert "ZZ" not in Path("a.txt").read_text("utf-8")
    assert Path("a.txt").read_text("utf-8").split(RULE)[-2].startswith("> printf")


def test_too_many_keys_hide_no_other_fault(tape):
    result = tape(demo="Sleep x\nEnter 999999999\nEnter\nWait /(/")
    faults = [line for line in result.stderr.split("\n") if line.startswith("Error")]
    causes = "needs a time", "100,000 keys", "not a regular expression"
    assert all(cause in fault for cause, fault in zip(causes, faults, strict=True))


def test_numbers_may_stand_in_quotes(tape):
    result = tape(demo='Output a.gif Set TypingSpeed "0.2" Set LoopOffset "50%" Type "ab"')
    assert result.exit_code == 0, result.stderr
    assert sum(decoded(Path("a.gif").read_bytes())[1]) == 400


def test_what_cannot_be_honoured_gets_one_warning(tape):
    result = tape(
        demo="""Output a.png Output frames/ Set FontFamily "Not Here, Nor This"
        Paste Require no-such-tool"""
    )
    assert (result.exit_code, files()) == (0, ["a.png"])
    warnings = [line for line in result.stderr.split("\n") if line.startswith("Warning: demo.tape")]
    causes = "folder", "Not Here", "clipboard", "no-such-tool"
    assert all(cause in warning for cause, warning in zip(causes, warnings, strict=True))


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_failing_tape_keeps_its_files_and_the_others_still_run(ttt_process, tmp_path, jobs):
    tapes = {
        "faulty.tape": 'Output a.txt Type "touch ran" Enter Sleep',
        "missing.tape": "Output b.txt Screenshot b.png Type@0 no-such-tool Enter",
        "good.tape": 'Output c.txt Type@0 "false" Enter',
    }
    for name, text in {**tapes, "b.txt": "earlier"}.items():
        (tmp_path / name).write_text(text)
    result = ttt_process("tape", "--virtual-time", "--jobs", jobs, *tapes, "gone.tape", text=True)
    assert result.returncode == 1
    assert sorted({path.name for path in tmp_path.iterdir()} - set(tapes)) == ["b.txt", "c.txt"]
    assert (tmp_path / "b.txt").read_text() == "earlier"
    for message in (
        "Error: faulty.tape, line 1, column 42: Sleep needs a time",
        "Error: cannot read gone.tape",
        "Error: missing.tape, line 1, column 31: `no-such-tool` was not found",
        "`false` failed with status 1",
        "3 of 4 tapes failed",
    ):
        assert message in result.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "this tape shows nothing"),
        ('Hide Type "secret" Sleep 1', "this tape shows nothing"),
        ("Sleep 1000m Sleep 1000m", "shorter than a day"),
        ("Output a.xyz Enter", "column 23: unknown format 'xyz'"),
        ("Screenshot a.png", "a.png is an Output too"),
        ("Resize 200x50", "has no room for 200x50 cells"),
    ],
)
def test_a_tape_that_can_give_no_true_picture_is_refused(tape, text, cause):
    result = tape(demo=f'Output "a.png" {text}')
    assert (result.exit_code, files()) == (1, [])
    assert cause in result.stderr


def test_verify_says_which_files_would_differ(tape):
    text = 'Output a.gif Screenshot before.png Type@0 "cat note" Enter Screenshot after.png'
    Path("note").write_text("one\n")
    assert "a.gif is missing" in tape("--verify", demo=text).stderr
    assert files() == ["note"]
    tape(demo=text)
    assert tape("--verify", demo=text).exit_code == 0
    Path("note").write_text("two\n")
    earlier, result = Path("a.gif").read_bytes(), tape("--verify", demo=text)
    assert (result.exit_code, Path("a.gif").read_bytes()) == (1, earlier)
    assert re.findall(r"(\S+) is out of date", result.stderr) == ["a.gif", "after.png"]


def test_a_capture_is_verified_too(ttt):
    def capture(word, *flags):
        return ttt("capture", "--virtual-time", "-o", "a.svg", *flags, "--", "echo", word).exit_code

    assert [capture("a"), capture("b", "--verify"), capture("a", "--verify")] == [0, 1, 0]


def test_a_dry_run_runs_nothing_and_needs_nothing_installed(tape):
    result = tape(
        "--dry-run",
        demo='Output a.webm Set Shell zsh Require no-such-tool Type "> ran" Enter Screenshot b.png',
    )
    assert (result.exit_code, files()) == (0, [])
    assert result.stdout == (
        "demo.tape: runs in zsh, requires no-such-tool, and would write a.webm and b.png\n"
    )
    assert tape("--dry-run", demo="Set Foo 1").exit_code == 1


@pytest.mark.exhaustive
@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_file_and_no_process(tmp_path, jobs, number):
    for name in "abc":
        keys = f'Type@0 "sleep 99 & echo $! > {name}.pid; wait" Enter Sleep 90'
        (tmp_path / f"{name}.tape").write_text(f"Output {name}.gif {keys}")
    command = [
        sys.executable,
        "-m",
        "tictactoe_cli",
        "tape",
        f"-j{jobs}",
        "a.tape",
        "b.tape",
        "c.tape",
    ]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE) as process:
        pids = []
        while len(pids) < jobs and process.poll() is None:
            time.sleep(0.1)
            pids = "".join(path.read_text() for path in tmp_path.glob("*.pid")).split()
        process.send_signal(number)
        assert (process.communicate(timeout=60)[1], process.returncode) == (b"", 128 + number)
    assert not any(psutil.pid_exists(int(pid)) for pid in pids)
    assert not [*tmp_path.glob("*.gif"), *tmp_path.glob("c.pid")]
