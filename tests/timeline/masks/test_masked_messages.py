"""What is masked appears in no error, warning or summary."""

import sys
import traceback
from pathlib import Path

import pytest

from tictactoe_cli import Frame, capture, drive, export, mask, run_tape
from tictactoe_cli.base import patterns
from tictactoe_cli.errors import CaptureError, TttError, warn
from tictactoe_cli.errors.wording import quoted
from tictactoe_cli.timeline.masks.text import masked_message

SECRET = "tok" + "_" + "9f3a" * 6
MASKS = {r"tok_\w{24}": "TOKEN"}
needs_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


@pytest.fixture(params=["mask", "export"])
def consume(request, tmp_path):
    if request.param == "mask":
        return lambda frames: list(mask(frames, MASKS))
    return lambda frames: export(frames, tmp_path / "a.cast", tmp_path / "a.txt", mask=MASKS)


def test_warnings_errors_and_their_causes_are_masked(consume):
    def source():
        warn(f"saw {SECRET}")
        try:
            raise ValueError(SECRET)
        except ValueError as cause:
            error = CaptureError(f"{SECRET} failed", f"$ {SECRET}")
            error.frames = [Frame.from_ansi(SECRET)]
            raise error from cause
        yield

    with pytest.warns(UserWarning, match="^saw TOKEN$"), pytest.raises(TttError) as caught:
        consume(source())
    error = caught.value
    assert (error.screen, error.frames[0].lines[0]) == ("$ TOKEN", "TOKEN")
    assert "9f3a" not in repr(error) + "".join(traceback.format_exception(error))


@needs_a_terminal
@pytest.mark.parametrize("columns", [80, 20])
def test_the_last_screen_of_a_failing_program_is_masked(consume, columns):
    with pytest.raises(CaptureError) as caught:
        consume(capture(["sh", "-c", "echo key $K; exit 3"], env={"K": SECRET}, size=(columns, 5)))
    assert "key TOKEN" in str(caught.value)
    assert "9f3a" not in str(caught.value)


@needs_a_terminal
def test_a_last_screen_may_begin_with_the_end_of_a_secret():
    script = f"echo {SECRET} | fold -w 20; echo ready; cat"
    with drive(["sh", "-c", script], size=(20, 3), mask=MASKS) as app:
        app.wait_for("ready")
        assert app.screen.lines[0] == SECRET[20:]
        with pytest.raises(CaptureError, match="ready") as caught:
            app.wait_for("never", timeout=0)
    assert "9f3a" not in f"{caught.value} {caught.value!r}"


@needs_a_terminal
@pytest.mark.parametrize("source", ["capture", "tape"])
def test_so_may_that_of_a_script(consume, source, tmp_path):
    script, wait = "echo $K | fold -w 20; echo ready; cat", "Wait+Screen@50ms /never/"
    keys = f"Wait+Screen /ready\\n/ {wait}"
    if source == "tape":
        (tape := tmp_path / "a.tape").write_text(
            f'Env K "{SECRET}"\nType@0 "{script}" Enter {keys}'
        )
        frames = run_tape(tape, size=(20, 3))
    else:
        frames = capture(["sh", "-c", script], keys=keys, env={"K": SECRET}, size=(20, 3))
    with pytest.raises(CaptureError, match="ready") as caught:
        consume(frames)
    assert "9f3a" not in f"{caught.value} {caught.value!r}"


def test_the_callers_own_messages_are_left_alone():
    with pytest.warns(UserWarning, match=SECRET):  # noqa: PT031
        for _ in mask([Frame.from_ansi("a")], MASKS):
            warn(SECRET)


def test_a_command_masks_all_that_it_prints_and_the_next_command_does_not(ttt):
    arguments = ["render", f"{SECRET}.cast", "-o", "a.txt"]
    assert "TOKEN.cast" in ttt(*arguments, "--mask", *next(iter(MASKS.items()))).stderr
    assert SECRET in ttt(*arguments).stderr


@needs_a_terminal
def test_tapes_that_run_side_by_side_mask_their_messages(ttt_process, tmp_path):
    for name in "ab":
        Path(tmp_path, f"{name}.tape").write_text(
            f"Output {name}.cast\nSet TypingSpeed 0\nSet Width 500\n"
            f'Type "echo {SECRET}" Enter Sleep 100ms Wait+Screen@100ms /never/'
        )
    masks = next(iter(MASKS.items()))
    said = ttt_process("tape", "a.tape", "b.tape", "--jobs=2", "--mask", *masks, text=True).stderr
    assert said.count("echo TOKEN") == 2
    assert "9f3a" not in said


def test_a_secret_that_a_message_cut_short_is_left_out():
    message = masked_message(tuple(MASKS.items()), quoted(f"curl --header 'Bearer {SECRET}'"))
    assert message == '"curl --header \'Bearer …"'


def test_masking_twice_changes_nothing():
    masks = (("ada", "[ada]"),)
    assert masked_message(masks, masked_message(masks, "ada, ada")) == "[ada], [ada]"


def test_a_message_that_cannot_be_masked_in_time_is_withheld(monkeypatch):
    monkeypatch.setattr(patterns, "TIME_LIMIT_SECONDS", 0.02)
    message = masked_message(((r"(.|\s)*pass\d", ""),), f"{' ' * 80}pass {SECRET}")
    assert "took more than" in message
    assert SECRET not in message
