from pathlib import Path

import pytest

from tictactoe_cli.programs.script.steps import (
    Caption,
    Marker,
    Mouse,
    Press,
    Resize,
    Sleep,
    Wait,
    WaitStill,
)
from tictactoe_cli.programs.tapes.go_patterns import compile_go
from tictactoe_cli.programs.tapes.reader import read_tapes
from tictactoe_cli.programs.tapes.steps import WaitForPrompt


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def read(text, **others):
        for name, content in {"demo": text, **others}.items():
            Path(f"{name}.tape").write_text(content, "utf-8")
        return read_tapes("demo.tape")[0]

    return read


def typed(tape):
    assert not tape.faults
    return "".join(step.key.sent for step in tape.steps if isinstance(step, Press))


def steps_of(tape, *kinds):
    assert not tape.faults
    return [step for step in tape.steps if isinstance(step, kinds)]


@pytest.mark.parametrize(
    ("text", "sent"),
    [
        ("Type rm a.txt Enter", "rm a.txt\r"),
        ("Type \"a\" 'b'\n`c` # and a comment", "a b c"),
        ('Type "closed by the end of the line\nEnter', "closed by the end of the line\r"),
        (r'Type "a\n\" Enter', "a\\n\\\r"),
        ("Type cd Home Enter", "cd Home\r"),
        ('Type "cd" Home\nF1', "cd\x1b[H\x1bOP"),
        ("Up@100 ms 2 Enter @1 Tab 0.5", "\x1b[A\x1b[A\r\t"),
        ("Ctrl + a Ctrl+Alt+x Ctrl+[ Alt+. Shift+Tab", "\x01\x1b\x18\x1b\x1b.\x1b[Z"),
        ('Alt+bf Shift+"ab" Ctrl+x+e', "\x1bb\x1bfAB\x18\x05"),
        ("Copy one two Paste Paste", "one twoone two"),
    ],
)
def test_what_is_typed(read, text, sent):
    assert typed(read(text)) == sent


def test_pauses_are_those_of_vhs(read):
    tape = read('Type "a" Set TypingSpeed .1 Enter Ctrl+C Copy "b" Paste Type@2ms "c" Sleep .3s')
    pauses = [step.pause for step in steps_of(tape, Press, Sleep)]
    assert pauses == [50_000, 100_000, 0, 0, 2_000, 300_000]


def test_a_wait_looks_at_the_cursors_line_and_by_default_for_the_prompt(read):
    bare, *waits = steps_of(read("Wait Wait /a/ Wait + Screen @1m /b"), Wait, WaitForPrompt)
    waits.insert(0, bare.otherwise)
    assert [(wait.pattern.pattern, wait.whole_screen, wait.timeout) for wait in waits] == [
        *((">$", False, 15_000_000), ("a", False, 15_000_000), ("b", True, 60_000_000))
    ]
    [wait] = steps_of(read(r"Set WaitPattern /\$$/ Set WaitTimeout 2 Wait"), Wait)
    assert (wait.pattern.pattern, wait.timeout) == (r"\$$", 2_000_000)


@pytest.mark.parametrize(
    ("pattern", "matches", "misses"),
    [
        (r"^[[:digit:]]+[^[:alpha:]]\z", "12%", "12a"),
        (r"\p{L}\pN\p{Greek}", "ї1α", "ї1a"),
        (r"^\w+$", "abc", "абв"),
        (r"\Q1+1\E=\x{263A}[\x{41}]", "1+1=☺A", "11=☺A"),
        (r"(?U)a(?i)b(?P<c>c+)\/", "aBC/", "ABC/"),
        (r"\\z\\x{2}", r"\z\xx", "z"),
    ],
)
def test_patterns_are_gos(pattern, matches, misses):
    assert compile_go(pattern).search(matches)
    assert not compile_go(pattern).search(misses)


def test_settings(read):
    tape = read("""
        Set Shell zsh
        Set FontSize "30" # a comment
        Set Theme { "background":
                    "#101010" }
        Set MarginFill #674EFF
        Set LoopOffset 20.5%
        Set WindowBar RingsRight
        Set CursorBlink false
        Env GREETING "hello there"
        Output late.gif
    """)
    assert not tape.faults
    assert vars(tape.settings).items() >= {
        "shell": "zsh",
        "font_size": 30,
        "theme": {"background": "#101010"},
        "margin_fill": "#674EFF",
        "loop_offset": 20.5,
        "window_bar": "rings-right",
        "cursor_blink": False,
        "width": 1200,
    }.items()  # fmt: skip
    assert (tape.env, list(tape.outputs)) == ({"GREETING": "hello there"}, ["late.gif"])


def test_a_late_setting_is_ignored_with_a_warning_unless_all_before_it_is_hidden(read):
    tape = read("Hide Enter Set Width 500 Show\nSet Height 300 Set Shell fish")
    assert (tape.settings.width, tape.settings.height, tape.settings.shell) == (500, 600, "fish")
    assert list(map(str, tape.warnings)) == [
        "demo.tape, line 2, column 1: Set Height is ignored here, as in vhs; move it to the top"
    ]


def test_a_misspelt_verb_after_type_is_typed_with_a_warning(read):
    tape = read('Type "ls"\nEntr')
    assert typed(tape) == "ls Entr"
    assert "line 2, column 1: 'Entr' is not a verb" in str(tape.warnings[0])


def test_our_own_verbs(read):
    tape = read(
        'Type go\nCaption "Hi" Marker here\nClick "OK" Click 4 0 Resize 90x20 Wait+Still 2s'
    )
    assert typed(tape) == "go"
    steps = steps_of(tape, Caption, Marker, Mouse, Resize, WaitStill)
    assert [step.targets[0] if isinstance(step, Mouse) else step[0] for step in steps] == [
        "Hi",
        "here",
        "OK",
        (4, 0),
        (90, 20),
        2_000_000,
    ]


def test_a_source_brings_its_settings_and_keys_but_not_its_outputs(read):
    tape = read(
        "Source a.tape Set Height 300 Source b.tape Source b.tape",
        a="Output a.gif Set Width 500",
        b="Type b",
    )
    assert (typed(tape), tape.outputs) == ("bb", {})
    assert (tape.settings.width, tape.settings.height) == (500, 300)


def test_all_faults_are_found_at_once(read):
    tape = read(
        "Set Fontsize 3\nSet Width wide\nSleep\n  enter\nWait /(/\nOutput demo\n"
        'Source gone.tape\nSource a.tape\nSet Theme {"a"}\nResize 0x0\nSet WindowBar Round',
        a="Enter\nSource demo.tape",
    )
    found = [(*fault.place, fault.cause) for fault in tape.faults]
    expected = [
        ("demo.tape", 1, 5, "Did you mean FontSize?"),
        ("demo.tape", 2, 11, "Width needs a number"),
        ("demo.tape", 3, 6, "Sleep needs a time"),
        ("demo.tape", 4, 3, "Did you mean Enter?"),
        ("demo.tape", 5, 6, "not a regular expression"),
        ("demo.tape", 6, 8, "needs a suffix"),
        ("demo.tape", 7, 8, "cannot read gone.tape"),
        ("a.tape", 2, 8, "in a circle"),
        ("demo.tape", 9, 11, "not JSON"),
        ("demo.tape", 10, 8, "the size is from 1x1"),
        ("demo.tape", 11, 15, "one of Colorful"),
    ]
    assert [fault[:3] for fault in found] == [fault[:3] for fault in expected]
    assert all(want[3] in got[3] for got, want in zip(found, expected, strict=True))


def test_sources_that_multiply_are_refused_early(read):
    tapes = {f"t{number}": f"Source t{number + 1}.tape\n" * 9 for number in range(15)}
    tape = read("Source t0.tape", **tapes, t15="# nothing")
    assert "Source may bring 100 tapes" in tape.faults[0].cause
