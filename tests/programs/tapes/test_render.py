"""`render_tape`, and that nothing is stopped, replaced or dropped in silence."""

import json
import re
import sys
from dataclasses import fields
from pathlib import Path

import imageio.v3 as iio
import pytest
from pseudo_terminal import PseudoTerminal

from tictactoe_cli import render_tape, run_tape
from tictactoe_cli.cli.commands.tape import command
from tictactoe_cli.errors import CaptureError, OptionError, StaleError
from tictactoe_cli.programs.tapes.options import RenderKeywords, TapeOptions
from tictactoe_cli.sinks.options import ExportKeywords

both_clocks = pytest.mark.parametrize("real_time", [True, False], ids=["real", "virtual"])


@pytest.fixture
def tape(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def write(text, name="a.tape"):
        Path(name).write_text(f"Set TypingSpeed 1ms\n{text}", "utf-8")
        return name

    return write


def last_lines(path, **keywords):
    *_, last = run_tape(path, **{"real_time": False, **keywords})
    return [line for line in last.lines if line]


def test_python_writes_what_the_command_writes(tape, ttt):
    tape('Output a.gif Output a.txt Set Theme Dracula Type "echo hi" Enter Screenshot b.png')
    files = render_tape("a.tape", real_time=False, font_size=12)
    assert [str(file.path) for file in files] == ["a.gif", "a.txt", "b.png"]
    assert ttt("tape", "--virtual-time", "--font-size=12", "--verify", "a.tape").exit_code == 0
    with pytest.raises(StaleError, match=r"a\.gif is out of date"):
        render_tape("a.tape", real_time=False, verify=True)
    with pytest.raises(OptionError, match="unknown keyword 'them'"):
        render_tape("a.tape", them="light")


def test_the_keywords_the_fields_and_the_flags_are_in_step():
    names = {field.name for field in fields(TapeOptions)}
    assert RenderKeywords.__annotations__.keys() - ExportKeywords.__annotations__.keys() == names
    assert names - {option.name for option in command.params} == {"cwd"}


@both_clocks
def test_a_bare_wait_is_for_the_shells_own_prompt(tape, real_time):
    tape("""Hide Type "PS1='my$ '; clear" Enter Show
        Type "printf '<b>'; sleep 0.2; echo x" Enter Wait""")
    assert last_lines("a.tape", real_time=real_time)[-2:] == ["<b>x", "my$"]


def test_a_bare_wait_also_takes_the_prompt_of_a_command_that_reads(tape):
    tape(f'Type "{Path(sys.executable)} -qi" Enter Wait Type "6*7" Enter Wait')
    assert last_lines("a.tape")[-2:] == ["42", ">>>"]


def test_a_wait_for_the_screen_sees_what_has_scrolled_away(tape):
    tape('Type "echo $((6*7))x; seq 40" Enter Wait Type "# more" Wait+Screen@1s /42x/')
    assert last_lines("a.tape")[-1] == "> # more"


@both_clocks
def test_the_last_hidden_command_is_waited_for(tape, real_time):
    tape('Sleep 10ms Hide Type "sleep 1.2; touch cleaned" Enter')
    last_lines("a.tape", real_time=real_time)
    assert Path("cleaned").exists()


def test_a_failing_command_is_a_warning_and_with_strict_an_error(tape, ttt):
    tape('Output a.txt Type "false" Enter Sleep 1')
    result = ttt("tape", "-q", "--virtual-time", "a.tape")
    assert (result.exit_code, result.stderr) == (
        *(0, "Warning: a.tape, line 2, column 14: `false` failed with status 1\n"),
    )
    Path("a.txt").write_text("earlier")
    assert ttt("tape", "--strict", "--virtual-time", "a.tape").exit_code == 1
    with pytest.raises(CaptureError, match="`false` failed") as raised:
        render_tape("a.tape", strict=True)
    assert (raised.value.option, Path("a.txt").read_text()) == ("strict", "earlier")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('Hide Type "no-such-tool" Enter Show Sleep 1', "a hidden command was not found"),
        ('Type "kill -9 $$" Enter Sleep 1', "bash was ended by signal 9"),
        ('Set Theme "Dark+" Sleep 1', "--theme FILE"),
        ("Set FontSize 5 Set Width 4000 Sleep 1", "to 500x200 cells"),
        ('Set Prompt "$" Sleep 1', "Env PS1"),
        (r'Type "echo \"a b\"" Enter', "backticks"),
        ('Mask /(/ "x" Sleep 1', "not a regular expression"),
    ],
)
def test_what_would_give_a_wrong_picture_is_an_error(tape, ttt, text, cause):
    result = ttt("tape", "-q", "--virtual-time", tape(f"Output a.png {text}"))
    assert (result.exit_code, Path("a.png").exists(), cause in result.stderr) == (1, False, True)


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ('Type "cat" Enter', ""),
        ('Type "less /etc/passwd" Enter', ""),
        ('Type "sleep 99" Enter', "`sleep 99` was still running"),
        ('Type "sleep 99 &" Enter', "left in the background was stopped"),
    ],
)
def test_what_is_stopped_gets_a_warning_unless_it_only_waits_for_keys(tape, ttt, keys, warning):
    result = ttt("tape", "-q", "--virtual-time", tape(f"{keys} Sleep 100ms"))
    assert warning in result.stderr
    assert bool(warning) == bool(result.stderr)


def test_an_output_cannot_replace_a_later_tape(tape, ttt):
    later = tape("Sleep 1", "later.txt")
    result = ttt("tape", "--virtual-time", tape("Output later.txt Sleep 1"), later)
    assert (result.exit_code, Path(later).read_text().split()[-1]) == (1, "1")


@pytest.mark.parametrize(
    ("settings", "keywords", "size"),
    [
        ("Set Columns 40 Set Rows 8", {}, "8 40"),
        ("Set Columns 40 Set Rows 8", {"show_keys": True}, "8 40"),
        ("Set Rows 30", {}, "30 75"),
        ("Set Columns 40 Set Width 500", {"size": (90, 5)}, "5 90"),
    ],
)
def test_the_size_in_cells(tape, settings, keywords, size):
    tape(f'{settings} Type "stty size" Enter Wait')
    assert last_lines("a.tape", **keywords)[1] == size


def test_the_picture_fits_the_cells_that_are_set(tape):
    render_tape(tape("Set Columns 10 Set Padding 0 Sleep 1"), "a.png", real_time=False)
    assert iio.imread("a.png").shape[:2] == (600, 140)


def test_arrows_are_keys_and_a_chord_keeps_the_meaning_that_it_has_in_vhs(tape):
    tape('Type "echo ac←b" Copy "→d" Paste Shift+Enter Wait')
    assert last_lines("a.tape")[1] == "abcd"


def test_a_protocol_gets_every_modifier_and_leaves_spelled_codes_alone(tape):
    Path("keys.py").write_text(
        "import sys, tty; tty.setraw(0); print(end='\\x1b[>8uready', flush=True); keys = ''\n"
        "while not keys.endswith('113u'): keys += sys.stdin.read(1)\n"
        "open('keys', 'w', newline='').write(keys); print(end='\\x1b[<u')"
    )
    tape(
        f'Type "{sys.executable} keys.py" Enter Wait+Screen /ready/ Shift+Enter Ctrl+C '
        'Alt+[ Type@0 "<64;3;4M" Escape Type "[a" '
        'Alt+[ Type@0 "200~A" Enter@0 Alt+[ Type@0 "201~" Alt+[ Up Type "q" Wait'
    )
    last_lines("a.tape")
    assert Path("keys").read_bytes().decode().split("\x1b[")[1:] == [
        *("13;2u", "99;5u", "<64;3;4M", "27u", "91u", "97u"),
        *("200~A\r", "201~", "91;3u", "A", "113u"),
    ]


def test_the_callers_prompt_is_used_unless_a_virtual_environment_set_it(tape, monkeypatch):
    monkeypatch.setenv("PS1", "(env) mine$ ")
    assert last_lines(tape("Sleep 1")) == ["(env) mine$"]
    monkeypatch.setenv("VIRTUAL_ENV_PROMPT", "(env) ")
    assert last_lines("a.tape") == [">"]


def test_a_tape_picks_its_theme_from_a_catalogue(tape):
    themes = [{"name": name, "background": colour, "foreground": "#808080"} for name, colour in
              (("First", "#000011"), ("Second One", "#ffeedd"))]  # fmt: skip
    Path("all.json").write_text(json.dumps(themes))
    render_tape(tape('Set Theme "Second One" Sleep 1'), "a.png", theme="all.json", real_time=False)
    assert list(iio.imread("a.png")[1, 1, :3]) == [0xFF, 0xEE, 0xDD]


def test_a_tape_may_come_on_standard_input(tape, ttt):
    assert ttt("tape", "--virtual-time", input='Output a.txt Type "hi"').exit_code == 0
    assert Path("a.txt").read_text("utf-8").startswith("> hi")


def test_to_line_stops_there_and_writes_only_what_is_named(tape):
    tape('Output a.gif\nType "echo one" Enter Screenshot b.png\nType "touch two" Enter')
    render_tape("a.tape", "c.txt", to_line=3, real_time=False)
    assert sorted(path.name for path in Path().iterdir()) == ["a.tape", "c.txt"]
    assert "\none\n" in Path("c.txt").read_text("utf-8")


def test_live_shows_the_tape_as_it_runs_but_no_secret(tape, tmp_path):
    tape("""Mask /key-\\d{4}/ "KEY" Hide Type "echo unseen; clear" Enter Show
        Type "echo key-1234" Enter Type "until test -e go; do sleep 0.05; done" Enter Wait""")
    arguments = sys.executable, "-m", "tictactoe_cli", "tape", "--live", "a.tape"
    with PseudoTerminal(*arguments, cwd=tmp_path) as terminal:
        terminal.wait_for("; done")
        assert "echo KEY" in terminal.text
        Path("go").touch()
        assert terminal.exit_code() == 0
        assert not re.search(b"unseen|key-1", terminal.output)


def test_a_prompt_command_of_the_tapes_own_does_not_end_the_checks(tape):
    tape("""Hide Type "PROMPT_COMMAND=true PS1='$ '; clear" Enter Show Type "false" Enter Wait""")
    with pytest.raises(CaptureError, match="`false` failed"):
        last_lines("a.tape", strict=True)


def test_verifying_nothing_is_an_error(tape):
    with pytest.raises(OptionError, match="no file to verify"):
        render_tape(tape("Output a.gif Sleep 1"), to_line=2, verify=True)
