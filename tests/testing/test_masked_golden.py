"""What is masked appears in no message and no report, although an older golden holds it."""

from dataclasses import replace

import pytest

from tictactoe_cli import Frame, Terminal, mask
from tictactoe_cli.testing import assert_frames
from tictactoe_cli.testing.golden_file import check_golden

SECRET = "key_QZJXVWQZJXVW"
MASKS = {r"key_[A-Z]{12}": "KEY"}


def session(*writes, size=(30, 3)):
    terminal = Terminal(size)
    return [terminal.write(output) or terminal.frame() for output in writes]


def leaks(text):
    return [SECRET[n : n + 3] for n in range(4, len(SECRET) - 2) if SECRET[n : n + 3] in text]


@pytest.mark.parametrize(
    "writes",
    [
        [f"token {SECRET}"],
        ["token ", *SECRET],
        [f"{'.' * 20} {SECRET}"],
        [f"{'.' * 20} {SECRET}", "\r\n", "\r\n"],
        [f"│ {SECRET:26} │\r\n│ {'box':26} │"],
    ],
    ids=["whole", "typed", "wrapped", "half scrolled off", "in a box"],
)
@pytest.mark.parametrize("word", ["fine", "FAILED"])
def test_a_golden_from_before_the_mask_shows_no_secret(tmp_path, writes, word):
    golden, report = tmp_path / "x.frames", tmp_path / "report.html"
    assert_frames(session(*writes, "\x1b[3;25Hfine"), golden, update=True)
    frames = list(mask(session(*writes, f"\x1b[3;25H{word}"), MASKS))
    failure = check_golden(frames, golden, "update it", report=report)
    assert "holds text that a mask now hides" in failure.message
    assert ("FAILED" in report.read_text()) == (word == "FAILED")
    assert not leaks(failure.message + report.read_text())

    assert_frames(frames, golden, update=True)
    assert not leaks(golden.read_text())


def test_an_update_takes_a_secret_out_of_an_ignored_region(tmp_path):
    golden, everywhere = tmp_path / "x.frames", [(0, 0, 30, 1)]
    assert_frames(session(SECRET), golden, update=True)
    assert_frames(mask(session(SECRET), MASKS), golden, update=True, ignore_regions=everywhere)
    assert not leaks(golden.read_text())


def test_what_is_masked_already_is_not_masked_again(tmp_path):
    def frames(word):
        return mask([Frame.from_ansi(f"in /tmp\n{word}", (20, 2))], {"/tmp": "/tmp/x"})

    assert_frames(frames("one"), tmp_path / "x.frames", update=True)
    message = check_golden(frames("two"), tmp_path / "x.frames", "update it").message
    assert "3 cells in row 2" in message
    assert "a mask" not in message


def test_scrolled_text_is_masked_on_both_sides(tmp_path):
    def after(word):
        return [replace(Frame.from_ansi("$"), scrolled_text=(f"{SECRET} {word}", "end"))]

    golden, report = tmp_path / "x.frames", tmp_path / "report.html"
    assert_frames(after("fine"), golden, update=True)
    message = check_golden(mask(after("FAILED"), MASKS), golden, "update it", report=report).message
    assert '"fine" became "FAILED"' in message
    assert_frames(mask(after("fine"), MASKS), golden, update=True)
    assert not leaks(message + report.read_text() + golden.read_text())
