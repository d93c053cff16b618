"""A golden says how its program ended."""

import signal
from dataclasses import replace

import pytest

from tictactoe_cli import Frame, capture, clip, drive, export, join, mask, read_frames
from tictactoe_cli.testing import assert_frames

VIEWS = {
    "frames": lambda app: app.frames,
    "screen": lambda app: app.screen,
    "markers": lambda app: clip(app.frames, "markers"),
    "start": lambda app: clip(app.frames, end="asked"),
    "masked markers": lambda app: clip(mask(app.frames, {"Name": "N"}), "markers"),
    "region": lambda app: app.screen.region(0, 0, 4, 1),
    "joined": lambda app: join(app.frames, [Frame.from_ansi("The end")]),
}


def ended(ending):
    command = ["sh", "-c", f'ulimit -c 0; printf "Name: "; read a; read b; {ending}']
    with drive(command, size=(20, 4), real_time=False) as app:
        app.type("Ada\n")
        app.mark("asked")
        app.type("\n")
        app.wait()
    return app


@pytest.fixture(scope="module")
def runs():
    return {ending: ended(ending) for ending in ("exit 0", "exit 3", "kill -SEGV $$")}


@pytest.mark.parametrize("view", VIEWS.values(), ids=VIEWS)
@pytest.mark.parametrize(
    ("ending", "told"),
    [("exit 3", "failed with exit status 3"), ("kill -SEGV $$", "was ended by signal 11")],
)
def test_a_crash_never_matches_a_healthy_run(tmp_path, runs, view, ending, told):
    path, everything = tmp_path / "x.frames", {"timing", "style", "cursor"}
    assert_frames(view(runs["exit 0"]), path, update=True)
    assert path.read_text().startswith("ttt frames 1\n")
    with pytest.raises(AssertionError, match=f"The program {told}.*In the golden, it did not fail"):
        assert_frames(view(runs[ending]), path, ignore=everything)

    assert_frames(view(runs[ending]), path, update=True)
    assert_frames(view(runs[ending]), path)
    with pytest.raises(AssertionError, match=f"did not fail. In the golden, it {told}"):
        assert_frames(view(runs["exit 0"]), path)


@pytest.mark.parametrize(
    "options", [{}, {"scrollback": True}, {"show_keys": True, "prompt": True, "idle": 0.1}]
)
@pytest.mark.parametrize("real_time", [True, False])
def test_only_the_last_frame_of_a_capture_has_the_status(options, real_time):
    command = ["sh", "-c", "echo one; read a; printf '\\033[2J'; exit 3"]
    *others, last = capture(command, keys="Enter", check=False, real_time=real_time, **options)
    assert (last.exit_status, [frame for frame in others if frame.exit_status]) == (3, [])


@pytest.mark.parametrize(
    "end",
    [lambda app: app.press("Ctrl+C"), lambda app: app.signal(signal.SIGTERM), lambda app: None],
    ids=["key", "signal", "stopped"],
)
def test_a_signal_of_ours_is_no_failure(end):
    with drive(["cat"], real_time=False, check=False) as app:
        end(app)
    assert not any(frame.exit_status for frame in [*app.frames, app.screen])


@pytest.mark.parametrize("options", [{"fps": 1}, {"mask": {r"\d": "N"}}, {"hold": 1, "speed": 2}])
def test_the_status_outlasts_merging(tmp_path, options):
    frames = [Frame.from_ansi("1", (4, 1), 900), Frame.from_ansi("2", (4, 1), 10)]
    export([frames[0], replace(frames[1], exit_status=3)], tmp_path / "x.frames", **options)
    assert read_frames(tmp_path / "x.frames")[-1].exit_status == 3
