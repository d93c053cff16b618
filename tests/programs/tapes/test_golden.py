"""A tape's golden holds all that a viewer could read, and knows which outputs are out of date."""

import os
import random
import shutil
import sys
from pathlib import Path

import pytest

from tictactoe_cli import read_frames, render_tape
from tictactoe_cli.errors import StaleError
from tictactoe_cli.framefile.reader import read_frame_file
from tictactoe_cli.programs.tapes import golden_screens

VIRTUAL, REAL = "--virtual-time", "--real-time"
both_clocks = pytest.mark.parametrize("clock", [REAL, VIRTUAL])
HEADER = "Set Columns 40 Set Rows 10 Set TypingSpeed 1ms\n"

# Each of these shows the file that it is given.
PROGRAMS = {
    "printed": 'cat "$1"',
    "scrolled": 'seq 30; cat "$1"; seq 60',
    "menu": """cat "$1"; read -sn1; printf '\\e[%sA\\e[J' $(wc -l < "$1")""",
    "full": """printf '\\e[?1049h\\e[H'; cat "$1"; read -sn1; printf '\\e[?1049l'""",
    "ticking": 'while sleep 0.05; do :; done & bash full "$1"; kill $!',
    "spinner": """stty -echo -icanon; until read -sn1 -t 0.05; do printf '\\r%s' $((n++)); done
        stty sane; printf '\\r\\e[K'; cat "$1\"""",
}
READS_A_KEY = {"menu", "full", "ticking", "spinner"}


@pytest.fixture
def golden(ttt):
    """Runs a.tape with `--golden`. With `text`, it first writes that tape."""
    for name, script in PROGRAMS.items():
        Path(name).write_text(script)
    Path("state").write_text("all OK\n")

    def run(*flags, text=None):
        if text is not None:
            Path("a.tape").write_text(HEADER + text, "utf-8")
        return ttt("tape", "--golden", *flags, "a.tape")

    return run


def steps_for(program, file="state"):
    return f'Type "bash {program} {file}" Enter Sleep 300ms' + ' Type "q"' * (
        program in READS_A_KEY
    )


def change_state():
    Path("state").write_text("all FAILED\n")


def age_of(*names):
    return [Path(name).stat().st_mtime_ns for name in names]


@pytest.mark.parametrize("program", ["printed", "scrolled", "menu", "full", "ticking"])
def test_it_holds_on_the_other_clock_and_fails_with_the_word_and_the_line(golden, program):
    written = golden(VIRTUAL, "-q", text=f'{steps_for(program)}\nType "clear" Enter')
    assert (written.exit_code, written.stderr) == (0, "")
    assert golden(REAL, "--verify").exit_code == 0
    change_state()
    result = golden(VIRTUAL, "--verify", "--report", "r.html")
    assert (result.exit_code, "a.tape, line 2" in result.stderr) == (1, True)
    assert ("FAILED" in result.stderr, "FAILED" in Path("r.html").read_text("utf-8")) == (
        True,
        True,
    )


def test_both_clocks_write_the_same_golden(golden):
    text = "\n".join(map(steps_for, ["scrolled", "menu", "ticking"]))
    golden(VIRTUAL, text=f'{text} Marker "m" Hide Type "echo unseen; clear" Enter Show Wait')
    first = Path("a.frames").read_text("utf-8")
    assert golden(REAL, "--force").exit_code == 0
    assert (Path("a.frames").read_text("utf-8"), "unseen" in first) == (first, False)


def test_a_screen_that_comes_after_its_pause_is_taken_before_the_next_key(golden):
    golden(VIRTUAL, text='Type "sleep 1; bash menu state" Enter Sleep 100ms Type "q"')
    change_state()
    assert "FAILED" in golden(VIRTUAL, "--verify").stderr


def test_a_slow_key_is_a_pause(golden):
    golden(VIRTUAL, text='Type "bash menu state" Enter@1s Type "q"')
    change_state()
    assert "FAILED" in golden(VIRTUAL, "--verify").stderr


def test_a_stored_screen_is_waited_for_if_it_is_late(golden):
    late = """stty -echo -icanon; echo loading; sleep $(cat delay); echo ready; read -sn1"""
    Path("late").write_text(late + "; stty sane")
    Path("delay").write_text("0.1")
    golden(VIRTUAL, text='Type "bash late" Enter Sleep 1 Type "q"')
    Path("delay").write_text("2")
    assert golden(VIRTUAL, "--verify").exit_code == 0


@pytest.mark.parametrize(
    "steps",
    [
        'Type "bash spinner state" Enter Sleep 1 Type "q"',
        'Type "bash spinner state" Enter Sleep 1 Screenshot s.txt\nSleep 1 Type "q"',
        'Type "bash spinner state" Enter Sleep 1 Hide Type "q"',
        'Type "while :; do echo $((n++)); sleep 0.3; done" Enter',
        'Type "cat state; sleep 2; clear" Enter Sleep 1 Wait',
        'Type "cat state; sleep 2; clear" Enter Wait',
        """Type "printf Loading; sleep 2; printf '\\r\\e[Kok'" Enter Wait""",
        """Type "for n in {1..40}; do printf '\\r%s' $n; sleep 0.05; done; clear" Enter Wait""",
        """Type "for n in {1..9}; do printf '\\r%s' $n; sleep 0.05; done; clear" Enter Wait""",
        'Type "tput smcup; cat state; sleep 2; tput rmcup" Enter Sleep 3',
    ],
)
def test_what_does_not_stand_still_is_left_out_with_one_warning(golden, steps):
    result = golden(VIRTUAL, "-q", text=f'Set WaitTimeout 3s Type "true" Enter\n{steps}')
    (warning,) = [line for line in result.stderr.splitlines() if "golden" in line]
    assert (result.exit_code, "a.tape, line 3" in warning, "Marker" in warning) == (0, True, True)
    Path("spinner").write_text(PROGRAMS["spinner"].replace("0.05", "0.07"))
    assert golden(VIRTUAL, "--verify").exit_code == 0


def test_text_that_comes_slowly_and_stays_gets_no_warning(golden):
    text = 'Type "for n in 1 2 3; do printf $n; sleep 1; seq 9; done" Enter Wait'
    assert golden(VIRTUAL, "-q", text=text).stderr == ""


def test_a_clear_after_a_command_that_printed_slowly_gets_no_warning(golden):
    lines = "for n in {1..20}; do echo $n; sleep 0.1; done", "sleep 0.05; clear"
    text = " ".join(f'Type "{line}" Enter Wait' for line in lines)
    assert golden(VIRTUAL, "-q", text=text).stderr == ""


@pytest.mark.parametrize("output", ["a.png At 0.1", 'a.gif Clip "..0.1"'])
def test_the_tape_goes_on_after_the_last_frame_that_its_output_needs(golden, output):
    steps = 'Type "seq 3" Enter Sleep 1 Type "seq 9" Enter Sleep 1 Type "cat state" Enter Wait'
    assert golden(VIRTUAL, text=f"Output {output}\n{steps} Screenshot s.txt").exit_code == 0
    assert "all OK" in Path("s.txt").read_text("utf-8")
    assert golden(VIRTUAL, "--verify").exit_code == 0


@pytest.mark.parametrize("still", ["Output a.svg", "Screenshot a.svg"])
def test_the_colours_of_scrolled_rows_count_where_a_still_shows_them(golden, still):
    Path("state").write_text("\x1b[32mOK\x1b[m 9 ms\n")
    golden(VIRTUAL, text=f"Ignore /[0-9]+ ms/ {steps_for('scrolled')} {still} Scrollback")
    Path("state").write_text("\x1b[32mOK\x1b[m 120 ms\n")
    assert golden(VIRTUAL, "--verify").exit_code == 0
    Path("state").write_text("\x1b[31mOK\x1b[m 9 ms\n")
    assert "a.svg is out of date: the colours" in golden(VIRTUAL, "--verify").stderr
    before = Path("a.svg").read_bytes()
    assert [golden(VIRTUAL).exit_code, golden(VIRTUAL, "--verify").exit_code] == [0, 0]
    assert Path("a.svg").read_bytes() != before


def test_a_marker_and_ignore_check_a_screen_that_moves(golden):
    Path("ask").write_text("cat state; bash spinner /dev/null; clear")
    text = 'Ignore /^[0-9]+/ Type "bash ask" Enter Sleep 1 Marker "m" Type "q"'
    golden(VIRTUAL, text=text)
    Path("spinner").write_text(PROGRAMS["spinner"].replace("0.05", "0.3"))
    assert golden(VIRTUAL, "--verify").exit_code == 0
    change_state()
    assert "FAILED" in golden(VIRTUAL, "--verify").stderr


def test_the_picture_of_a_program_that_moves_is_the_same_with_a_golden(golden, ttt):
    golden(VIRTUAL, text='Output a.cast Type "bash spinner state" Enter Sleep 1 Sleep 2 Type "q"')
    assert ttt("tape", VIRTUAL, "--verify", "a.tape").exit_code == 0


def test_the_picture_skips_nothing_that_moves_while_the_golden_waits(golden):
    Path("count").write_text(
        "for n in 1 2 3 4 5 6; do echo -n $n; read -sn1 -t0.1; done; read -sn1"
    )
    golden(VIRTUAL, text='Output b.frames Type "bash count" Enter Sleep 200ms Sleep 1 Type "q"')
    assert {frame.lines[1] for frame in read_frames("b.frames")} > {"123", "1234", "12345"}


def test_ignore_lets_text_differ_and_leaves_the_picture_as_it_is(golden):
    Path("state").write_text("at 9:05 all OK\n")
    text = f"Output a.txt Ignore /\\d+:\\d\\d/ {steps_for('printed')} {steps_for('scrolled')}"
    golden(VIRTUAL, text=text)
    assert "at 9:05 all OK" in Path("a.txt").read_text("utf-8")
    before = age_of("a.txt", "a.frames")
    Path("state").write_text("at 10:45 all OK\n")
    assert (golden(VIRTUAL, "--verify").exit_code, golden(VIRTUAL).exit_code) == (0, 0)
    assert age_of("a.txt", "a.frames") == before
    Path("state").write_text("at 10:45 all FAILED\n")
    assert "FAILED" in golden(VIRTUAL, "--verify").stderr


def test_a_command_that_begins_to_fail_in_silence_is_noticed(golden):
    golden(VIRTUAL, text=steps_for("printed"))
    Path("printed").write_text(f"{PROGRAMS['printed']}; exit 3")
    result = golden(VIRTUAL, "--verify")
    assert (result.exit_code, "failed with exit status 3" in result.stderr) == (1, True)


def test_a_shown_command_that_fails_after_a_hidden_key_is_noticed(golden):
    golden(VIRTUAL, text='Type "bash menu state" Enter Sleep 1 Hide Type "q"')
    assert golden(REAL, "--verify").exit_code == 0
    Path("menu").write_text(PROGRAMS["menu"] + "; echo unseen; exit 3")
    result = golden(VIRTUAL, "--verify")
    assert (result.exit_code, "unseen" in result.stderr) == (1, False)
    assert [golden(VIRTUAL).exit_code, golden(REAL, "--verify").exit_code] == [0, 0]
    text = Path("a.frames").read_text("utf-8")
    assert ("exit 3" in text, "unseen" in text) == (True, False)


def test_a_secret_is_in_no_scrolled_text_wherever_the_screen_cuts_it(golden):
    """The token is broken at the margin. Each pause scrolls one more line away."""
    token = "ghp_" + "QZJX7KWV9" * 8
    Path("state").write_text(f"{token[:40]}\n{token[40:]}\n")
    steps = 'Mask /ghp_\\w{72}/ "TOKEN" Type "cat state" Enter Enter@300ms 12'
    assert golden(VIRTUAL, text=steps).exit_code == 0
    text = Path("a.frames").read_text("utf-8")
    assert ("^|TOKEN|" in text, "QZJ" in text, "KWV" in text) == (True, False, False)


def test_too_much_scrolled_text_stops_the_tape(golden, monkeypatch):
    monkeypatch.setattr(golden_screens, "MAX_SCROLLED_LINES", 1000)
    result = golden(REAL, text='Type "yes" Enter Wait@10m')
    assert (result.exit_code, Path("a.frames").exists()) == (1, False)
    assert "line 2, column 1: more than 1,000 lines have scrolled away" in result.stderr


# The outputs

OUTPUTS = ["a.gif", "a.cast", "a.txt", "s.png"]
TAPE = 'Output a.gif Output a.cast Output a.txt Type "cat state" Enter Sleep 100ms Screenshot s.png'


def stale(**keywords):
    try:
        render_tape("a.tape", golden=True, verify=True, real_time=False, **keywords)
    except StaleError as error:
        return sorted(str(path) for path in error.paths if str(path) in str(error))
    return []


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("Set Rows", 'Set Theme "Dracula" Set Rows', ["a.cast", "a.gif", "s.png"]),
        ("Set Rows", "Set FontSize 20 Set Rows", ["a.gif", "s.png"]),
        ("Set Rows", "Set PlaybackSpeed 2 Set Rows", ["a.cast", "a.gif"]),
        ("100ms", "200ms", ["a.cast", "a.gif"]),
        ("100ms", "0.1", []),
        ("Set Rows", "# a comment\n\nRequire cat Set WaitTimeout 1m Ignore /x/ Set Rows", []),
    ],
)
def test_a_change_of_the_tape_puts_just_the_files_that_it_changes_out_of_date(
    golden, old, new, changed
):
    golden(VIRTUAL, text=TAPE)
    before = age_of(*OUTPUTS)
    Path("a.tape").write_text(Path("a.tape").read_text().replace(old, new))
    assert stale() == changed
    golden(VIRTUAL)
    ages = zip(OUTPUTS, before, age_of(*OUTPUTS), strict=True)
    assert (sorted(name for name, was, now in ages if was != now), stale()) == (changed, [])


def test_a_flag_and_a_missing_file_are_noticed(golden):
    golden(VIRTUAL, text=TAPE)
    assert stale(shadow=True) == ["a.gif", "s.png"]
    Path("a.gif").unlink()
    assert (stale(), "a.gif is missing" in golden("--verify").stderr) == (["a.gif"], True)


def test_files_are_left_alone_until_the_screens_change_or_it_is_forced(golden):
    golden(REAL, text=TAPE)
    names = [*OUTPUTS, "a.frames"]
    first = age_of(*names)
    assert golden(REAL).stderr.count("left alone") == len(names)
    assert age_of(*names) == first
    golden(REAL, "--force")
    second = age_of(*names)
    change_state()
    golden(REAL)
    assert all(a < b < c for a, b, c in zip(first, second, age_of(*names), strict=True))


def test_a_file_that_was_not_written_with_new_screens_is_out_of_date(golden):
    golden(VIRTUAL, text=TAPE)
    golden(VIRTUAL, "-o", "other.svg")
    assert stale() == []
    change_state()
    golden(VIRTUAL, "-o", "other.svg")
    assert stale() == ["a.cast", "a.gif", "a.txt"]


def test_a_fingerprint_is_the_same_everywhere_and_tells_no_password(golden, monkeypatch):
    """The value is pinned: if it changes, every user's CI fails."""
    text = (
        'Output a.gif Set FontFamily "Not Here" Type "read -s p" Enter Hide Type $CODE Enter Show'
    )
    for code in "one", "another":
        monkeypatch.setenv("CODE", code)
        golden(VIRTUAL, "--force", "--mask", code, "X", text=f"{text} Wait")
        assert read_frame_file("a.frames").outputs["a.gif"] == "e08966ca3941"


def test_a_golden_of_0_4_opens_and_says_to_write_it_again(golden):
    shutil.copy(Path(__file__).parents[2] / "data" / "tape-0.4.0.frames", "a.frames")
    assert "old" in read_frames("a.frames")[-1]
    result = golden("--verify", text='Type "echo old" Enter Wait')
    assert (result.exit_code, "write it again" in result.stderr) == (1, True)
    assert (golden().exit_code, golden("--verify").exit_code) == (0, 0)


# Random tapes, and real programs

WORDS = ["amber", "birch", "cedar", "delta", "ember", "fjord", "grove", "heron", "inlet", "juniper"]


@pytest.mark.parametrize(
    "seed",
    [*range(6), *(pytest.param(seed, marks=pytest.mark.exhaustive) for seed in range(6, 100))],
)
def test_one_changed_word_anywhere_fails_the_check_and_is_named(golden, seed):
    chance = random.Random(seed)
    programs = chance.choices(
        [name for name in PROGRAMS if name != "spinner"], k=chance.randint(1, 4)
    )
    files = [[chance.choices(WORDS, k=4) for _ in range(chance.randint(1, 5))] for _ in programs]

    def write_files():
        for number, lines in enumerate(files):
            Path(str(number)).write_text("".join(" ".join(line) + "\n" for line in lines))

    extras = ["", "Wait", 'Type "clear" Enter', 'Hide Type "clear" Enter Show', 'Caption "c"']
    steps = [
        f"{steps_for(name, n)} Wait {chance.choice(extras)}" for n, name in enumerate(programs)
    ]
    clocks = chance.choices([VIRTUAL, VIRTUAL, VIRTUAL, REAL], k=3)
    write_files()
    assert golden(clocks[0], "-q", text="\n".join(steps)).stderr == ""
    assert golden(clocks[1], "--verify", "-q").stderr == ""
    chance.choice(chance.choice(files))[chance.randrange(4)] = "quartz"
    write_files()
    result = golden(clocks[2], "--verify")
    assert (result.exit_code, "'quartz'" in result.stderr.replace('"', "'")) == (1, True), steps


@pytest.mark.parametrize(
    "command",
    [
        "echo menu; read -sn1; sleep 0.5; clear",
        "tput smcup; echo menu; read -sn1; tput civis; sleep 0.5; tput rmcup",
    ],
)
def test_a_screen_of_the_golden_may_stay_a_moment_after_its_key(golden, command):
    result = golden(VIRTUAL, "-q", text=f'Type "{command}" Enter Sleep 1 Type "q" Wait')
    assert (result.exit_code, result.stderr) == (0, "")


TEXTUAL = """
from textual.app import App
from textual.widgets import Footer, Input, OptionList
class Demo(App):
    BINDINGS = [("ctrl+x", "quit", "Leave")]
    def compose(self):
        yield from (OptionList("tea", "coffee"), Input(), Footer())
Demo().run()
"""
MENU = "import questionary; print(questionary.select('Which?', ['tea', 'coffee']).ask())"
SPINNER = """
import time, rich.console
with rich.console.Console().status("working"):
    time.sleep(2)
print("done")
"""
SERVER = """
import http.server as s
server = s.HTTPServer(("127.0.0.1", 0), s.SimpleHTTPRequestHandler)
print("Serving on port", server.server_port)
try:
    server.serve_forever()
except KeyboardInterrupt:
    print(" stopped")
"""
DEMOS = {
    "spinner": (SPINNER, 'Type "python app.py" Enter Sleep 500ms Wait Sleep 300ms'),
    "server": (
        SERVER,
        'Ignore /port \\d+/ Type "python app.py" Enter Wait+Screen /Serving/ '
        "Sleep 500ms Ctrl+C Wait",
    ),
    "menu": (MENU, 'Type "python app.py" Enter Sleep 1 Down Sleep 500ms Enter Sleep 500ms'),
    "vim": (
        "",
        'Type "vim --clean -n state" Enter Sleep 1 Type "Onew" Sleep 300ms Escape Sleep 1 '
        'Type ":q!" Enter Sleep 300ms',
    ),
    "fzf": (
        "",
        'Type "seq 1000 | fzf" Enter Sleep 1 Type "36" Sleep 500ms Up Sleep 300ms Enter Wait',
    ),
    "textual": (
        TEXTUAL,
        'Type "python app.py" Enter Wait+Screen /Leave/ Sleep 1 Down Sleep 500ms Tab Type "hi" '
        "Sleep 1 Ctrl+Q Wait",
    ),
}


@pytest.mark.exhaustive
@both_clocks
@pytest.mark.parametrize("name", DEMOS)
def test_a_real_program_passes_unchanged_on_a_busy_machine(
    golden, clock, name, busy_cores, monkeypatch
):
    code, steps = DEMOS[name]
    if not (code or shutil.which(name)):
        pytest.skip(f"needs {name}")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    Path("app.py").write_text(code)
    Path("a.tape").write_text(f"Output a.gif Set Columns 60 Set Rows 14 Set WaitTimeout 1m {steps}")
    written = golden(REAL if clock == VIRTUAL else VIRTUAL, "-q")
    assert written.exit_code == 0
    warns = ["not in the golden" in line for line in written.stderr.splitlines()]
    assert warns == [True] * (name == "spinner"), written.stderr
    for _ in range(int(os.environ.get("TTT_RUNS", 2))):
        result = golden(clock, "--verify")
        assert result.exit_code == 0, result.stderr
