"""The terminal's answers about its modes and colours follow what the program has set."""

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.programs.driver.query_replies import answer_to


def answers_to(output):
    screen, answers = Screen(10, 4), []
    emulator = Emulator(screen, lambda c: answers.append(answer_to(c, screen, THEMES["dark"])))
    emulator.write(output)
    return "".join(answers)


@pytest.mark.parametrize(
    "mode",
    [
        "4",
        "20",
        "?1",
        "?6",
        "?7",
        "?9",
        "?25",
        "?47",
        "?69",
        "?1000",
        "?1002",
        "?1003",
        "?1006",
        "?1049",
        "?2004",
        "?2026",
    ],
)
def test_a_mode_is_reported_as_it_was_set(mode):
    question = f"\x1b[{mode}$p"
    answers = answers_to(f"\x1b[{mode}h{question}\x1b[{mode}l{question}")
    assert answers == f"\x1b[{mode};1$y\x1b[{mode};2$y"


def test_the_keyboard_protocols_are_reported_as_they_were_asked_for():
    assert answers_to("\x1b[?u\x1b[>5u\x1b[?u\x1b[<u\x1b[?u") == "\x1b[?0u\x1b[?5u\x1b[?0u"
    assert answers_to("\x1b[?4m\x1b[>4;2m\x1b[?4m") == "\x1b[>4;0m\x1b[>4;2m"


@pytest.mark.parametrize("mode", ["12", "?4", "?80", "?2027"])
def test_a_mode_that_we_lack_is_not_recognised(mode):
    assert answers_to(f"\x1b[{mode}h\x1b[{mode}$p") == f"\x1b[{mode};0$y"


@pytest.mark.parametrize(
    ("colour", "reset"),
    [("4;1", "104"), ("4;200", "104;200"), ("10", "110"), ("11", "111"), ("12", "112")],
)
def test_a_colour_is_reported_as_it_was_set_until_it_is_reset(colour, reset):
    question, change = f"\x1b]{colour};?\a", f"\x1b]{colour};#12ab00\a"
    assert answers_to(change + question) == f"\x1b]{colour};rgb:1212/abab/0000\a"
    assert answers_to(f"{change}\x1b]{reset}\a{question}") == answers_to(question) != ""


def test_one_command_can_set_a_colour_and_ask_about_it():
    assert answers_to("\x1b]4;1;#010203;1;?\x1b\\") == "\x1b]4;1;rgb:0101/0202/0303\x1b\\"


@pytest.mark.parametrize("codes", ["0", "0;4:3", "0;1;4;31;48;5;99", "0;38;2;1;2;3;4:2;58:5:1;8"])
def test_the_style_is_reported_as_it_was_set(codes):
    assert answers_to(f"\x1b[{codes}m\x1bP$qm\x1b\\") == f"\x1bP1$r{codes}m\x1b\\"


def test_the_terminal_claims_no_graphics():
    questions = "\x1b_Gi=1,a=q,s=1,v=1,f=24;AAAA\x1b\\\x1b[?2;1S\x1b]1337;ReportCellSize\a\x1b[c"
    assert answers_to(questions) == "\x1b[?62;22c"
