"""Each way of writing a golden that the manual shows passes its program, and fails a broken one."""

import sys
from pathlib import Path

import pytest

from tictactoe_cli import Frame, capture, clip, drive, mask, run_tape, show
from tictactoe_cli.testing import assert_frames

PROGRAM = r"""
import time
name = input("Name: ")
print("Working", end="", flush=True)
time.sleep(0.2)
print(f"\r\x1b[KResult for {name} in /tmp/abc: \x1b[32mok\x1b[m.")
input()
"""
BREAKS = {
    "result": ("mok", "mBROKEN"),
    "prompt": ("Name: ", "Name: ?"),
    "colour": ("[32m", "[31m"),
    "passing word": ("Working", "Wroking"),
    "delay": ("0.2", "0.3"),
}
EVERYTHING = set(BREAKS)
MARKED = {"result", "prompt", "colour"}
COMMAND = [sys.executable, "program.py"]
KEYS = 'Wait /Name/ Marker "asked" Type "Ada" Enter Wait /Result.*\\./ Marker "answered" Enter'


def driven(check, *, inside=False, real_time=False):
    with drive(COMMAND, real_time=real_time) as app:
        app.wait_for("Name:")
        app.mark("asked")
        app.type("Ada\n")
        app.wait_for(".")
        app.mark("answered")
        if inside:
            return check(app)
        app.press("Enter")
        assert app.wait() == 0
    return check(app)


def write_tape(end):
    start = f'Type "{" ".join(COMMAND)}" Enter\nWait /Name/\nType "Ada" Enter'
    Path("demo.tape").write_text(f"{start}\n{end}\n")


def taped(check):
    write_tape("Sleep 1")
    check(run_tape("demo.tape", real_time=False))


# Each way, and the breaks that it has to see.
WAYS = {
    "app.frames after the block": (lambda c: driven(lambda app: c(app.frames)), EVERYTHING),
    "app.frames in the block": (
        lambda c: driven(lambda app: c(app.frames), inside=True),
        EVERYTHING,
    ),
    "markers on the real clock": (
        lambda c: driven(lambda app: c(clip(app.frames, "markers")), inside=True, real_time=True),
        MARKED,
    ),
    "app.screen": (
        lambda c: driven(lambda app: c(app.screen), inside=True, real_time=True),
        MARKED,
    ),
    "a mask": (
        lambda c: driven(lambda app: c(mask(app.frames, {r"/tmp/\w+": "TMP"}))),
        EVERYTHING,
    ),
    "without timing": (
        lambda c: driven(lambda app: c(app.frames, ignore={"timing"})),
        EVERYTHING - {"delay"},
    ),
    "without the cursor and a region": (
        lambda c: driven(
            lambda app: c(app.frames, ignore={"cursor"}, ignore_regions=[(72, 0, 8, 1)])
        ),
        EVERYTHING,
    ),
    "capture": (lambda c: c(capture(COMMAND, keys=KEYS, real_time=False)), EVERYTHING),
    "run_tape": (taped, EVERYTHING),
}


def assert_passes_and_sees(run, breaks):
    """`run(update)` writes or checks the golden of program.py, and raises if it fails."""
    Path("program.py").write_text(PROGRAM)
    run(update=True)
    run(update=False)
    for name in sorted(breaks):
        Path("program.py").write_text(PROGRAM.replace(*BREAKS[name]))
        with pytest.raises(AssertionError, match="First difference"):
            run(update=False)


@pytest.fixture(params=["its result", pytest.param("each thing", marks=pytest.mark.exhaustive)])
def tried(request, tmp_path, monkeypatch):
    """What is broken."""
    monkeypatch.chdir(tmp_path)
    return {"result"} if request.param == "its result" else EVERYTHING


@pytest.mark.parametrize("way", WAYS)
def test_from_python(way, tried):
    write_test, breaks = WAYS[way]

    def run(update):
        write_test(lambda frames, **ignored: assert_frames(frames, "x.frames", update, **ignored))

    assert_passes_and_sees(run, breaks & tried)


@pytest.mark.parametrize(
    ("arguments", "breaks"),
    [(["--clip=markers"], MARKED), (["--virtual-time"], EVERYTHING)],
    ids=["markers", "virtual clock"],
)
def test_a_capture_that_is_verified(ttt, arguments, breaks, tried):
    def run(update):
        flags = [f"--keys={KEYS}", "--frames=x.frames", *arguments, *["--verify"] * (not update)]
        result = ttt("capture", *flags, "--", *COMMAND)
        assert result.exit_code == 0, result.stderr

    assert_passes_and_sees(run, breaks & tried)


@pytest.mark.exhaustive
def test_the_golden_of_a_tape(ttt, tried):
    def run(update):
        write_tape("Wait+Screen /Result/\nEnter\nWait")
        result = ttt("tape", "demo.tape", "--golden", *["--verify"] * (not update))
        assert result.exit_code == 0, result.stderr

    assert_passes_and_sees(run, MARKED & tried)


@pytest.mark.parametrize(
    ("right", "broken"),
    [
        (lambda: show("B2 A1", size=(40, 20)), lambda: show("B2 A2", size=(40, 20))),
        (lambda: map(Frame.from_ansi, "|/-\\"), lambda: map(Frame.from_ansi, "|/-|")),
    ],
    ids=["a game", "drawn frames"],
)
def test_frames_that_no_program_showed(tmp_path, right, broken):
    assert_frames(right(), tmp_path / "x.frames", update=True)
    assert_frames(right(), tmp_path / "x.frames")
    with pytest.raises(AssertionError, match="text"):
        assert_frames(broken(), tmp_path / "x.frames")
