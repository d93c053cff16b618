"""Masks cover every text of an output: markers, titles and captions too."""

import json
import pickle
import sys
from pathlib import Path

import pytest
from PIL import Image

from tictactoe_cli import Frame, capture, clip, drive, export, mask, read_frames, show
from tictactoe_cli.errors import OptionError, StaleError
from tictactoe_cli.game.game import Game
from tictactoe_cli.testing import assert_frames
from tictactoe_cli.testing.golden_file import check_golden

SECRET = "key_QZJXVW"
MASKS = {r"key_\w+": "KEY"}
FLAG = ["--mask", r"key_\w+", "KEY"]
needs_a_terminal = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


def marked(*names):
    return [Frame.from_ansi(str(n), (4, 1), 100, name) for n, name in enumerate(names)]


def markers(frames):
    return [frame.marker for frame in frames if frame.marker is not None]


def texts(*names):
    return "".join(Path(name).read_text("utf-8") for name in names)


def test_a_casts_marker_and_a_given_title_are_masked_in_every_format(ttt):
    events = [{"version": 2, "width": 30, "height": 1}, [0, "o", "hi"], [1, "m", f"got {SECRET}"]]
    Path("in.cast").write_text("\n".join(map(json.dumps, events)))
    outputs = [f"-oa.{suffix}" for suffix in ("cast", "frames", "svg", "png")]
    ttt("render", "in.cast", *FLAG, "--window", "--title", f"as {SECRET}", *outputs)
    header, *events = map(json.loads, texts("a.cast").splitlines())
    assert (header["title"], Image.open("a.png").info["Title"]) == ("as KEY", "as KEY")
    assert [1, "m", "got KEY"] in events
    assert markers(read_frames("a.frames")) == ["got KEY"]
    assert "QZ" not in texts("a.cast", "a.frames", "a.svg")


@pytest.mark.parametrize("more", [[], ["b.svg"]])
def test_frames_that_are_masked_already_mask_their_title(tmp_path, monkeypatch, more):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("tictactoe_cli.frames.replayable._CELLS_IN_MEMORY", 1)
    frames = list(mask(marked(None, None, None), MASKS))
    export(frames, "a.svg", *more, title=SECRET, description=f"of {SECRET}")
    assert "<title>KEY</title><desc>of KEY</desc>" in texts("a.svg")


def test_a_pickle_keeps_a_frames_masks_but_holds_no_pattern(tmp_path):
    frames = list(mask(marked(None), {SECRET: "KEY"}))
    data = pickle.dumps(frames)
    assert b"QZ" not in data
    export(pickle.loads(data), tmp_path / "a.svg", title=SECRET)
    assert "<title>KEY</title>" in texts(tmp_path / "a.svg")


@needs_a_terminal
def test_a_tests_screen_is_still_masked_after_a_spool(tmp_path):
    with drive(["echo", SECRET], mask=MASKS) as app:
        frames = pickle.loads(pickle.dumps([app.wait_for(SECRET).frame]))
    export(frames, tmp_path / "a.txt")
    assert texts(tmp_path / "a.txt").strip() == "KEY"


@needs_a_terminal
def test_a_long_capture_with_keys_keeps_its_clock():
    program = "import time\nfor n in range(600): print(n, end='\\r', flush=True); time.sleep(0.05)"
    frames = list(capture([sys.executable, "-c", program], show_keys=True, real_time=False))
    assert len(frames) >= 600
    assert {frame.clock for frame in frames} == {"virtual"}


@pytest.mark.parametrize("none", [None, {}, []])
def test_there_may_be_no_masks(tmp_path, none):
    export(marked(None), tmp_path / "a.svg", title=SECRET, mask=none)
    assert SECRET in texts(tmp_path / "a.svg")


def test_a_gallerys_title_is_masked(ttt):
    Path("games.txt").write_text("B2")
    ttt("render", "games.txt", "--out-dir", "out", "--format", "txt", "--title", SECRET, *FLAG)
    assert "<title>KEY" in texts("out/index.html")
    assert "QZ" not in texts("out/index.html")


@pytest.mark.parametrize(
    ("name", "shown"), [("step 2", "1"), ("step 3", "2"), ("step N", "0"), ("after step 2", "1")]
)
def test_a_marker_is_found_by_either_name(tmp_path, name, shown):
    frames = mask(marked("step 1", "step 2", "step 3: go"), {"go": "on"})
    frames = pickle.loads(pickle.dumps(list(mask(frames, {r"(?<=step )\d": "N"}))))
    assert markers(frames) == ["step N", "step N", "step N: on"]
    export(frames, tmp_path / "a.txt", at=name)
    assert texts(tmp_path / "a.txt").strip() == shown
    assert next(clip(frames, name.removeprefix("after "))).lines == [shown]


def test_neither_a_pickle_nor_an_error_has_the_former_name():
    frames = list(mask(marked(SECRET), MASKS))
    assert b"QZ" not in pickle.dumps(frames)
    with pytest.raises(OptionError, match="choose from 'KEY'"):
        list(clip(frames, "other"))


def test_a_mask_leaves_the_default_still_of_a_game_as_it_is(tmp_path):
    export(show(Game(("A1", "B1", "A2", "B2", "A3"))), plain := tmp_path / "a.txt")
    export(show(Game(("A1", "B1", "A2", "B2", "A3"))), tmp_path / "b.txt", mask={"oar": ""})
    assert texts(tmp_path / "b.txt") == texts(plain)


@pytest.mark.parametrize("other", ["same", "changed"])
def test_an_older_golden_does_not_tell_its_marker(tmp_path, other):
    golden, report = tmp_path / "a.frames", tmp_path / "a.html"
    assert_frames(marked(SECRET, "same"), golden, update=True)
    frames = list(mask(marked(SECRET, other), MASKS))
    message = check_golden(frames, golden, "update it", report=report).message
    assert "holds text that a mask now hides" in message
    assert "QZ" not in message + texts(report)
    assert_frames(frames, golden, update=True)
    assert markers(read_frames(golden)) == ["KEY", other]


def test_a_report_masks_the_names_of_its_files(tmp_path):
    report = tmp_path / "a.html"
    with pytest.raises(StaleError):
        export(marked(None), tmp_path / f"{SECRET}.txt", verify=True, report=report, mask=MASKS)
    assert "KEY.txt" in texts(report)
    assert "QZ" not in texts(report)


@needs_a_terminal
def test_a_tapes_mask_covers_its_markers_and_the_title(ttt):
    Path("a.tape").write_text(
        f'Output a.cast\nMask /key_\\w+/ "KEY"\nSleep 1\nMarker "got {SECRET}"\nScreenshot a.svg\n'
        "Sleep 1\n"
    )
    ttt("tape", "a.tape", "--virtual-time", "--golden", "--title", SECRET)
    assert "got KEY" in markers(read_frames("a.frames"))
    assert texts("a.cast", "a.svg").count("KEY") >= 3
    assert "QZ" not in texts("a.cast", "a.frames", "a.svg")


@needs_a_terminal
def test_a_tests_marker_is_masked():
    with drive(["cat"], mask=MASKS) as app:
        app.mark(SECRET)
        assert markers(clip(app.frames, SECRET)) == ["KEY"]


@needs_a_terminal
@pytest.mark.parametrize(
    ("caption", "pattern", "shown"),
    [
        (
            "we log in as Quentin Zed and go on again",
            "Quentin Zed",
            "we log in as NAME and go on again",
        ),
        (f"it is {'Q' * 200}Z", "Q+Z", "it is NAME"),
    ],
    ids=["broken", "cut short"],
)
def test_a_caption_is_masked_however_it_is_laid_out(caption, pattern, shown):
    frames = capture(["echo", "hi"], keys=f'Caption "{caption}" Sleep 10ms', size=(30, 2))
    *_, last = mask(frames, {pattern: "NAME"})
    assert " ".join(" ".join(last.lines[3:]).split()) == shown


def test_a_games_caption_is_masked_where_it_is_broken():
    game = Game(("B2",), captions=((1, "and here we see that Quentin Zed has taken the centre"),))
    frames = list(show(game, size=(50, 24)))
    assert any(line.endswith("Quentin") for frame in frames for line in frame.lines)
    assert not any({*"QZ"} & {*frame.text} for frame in mask(frames, {"Quentin Zed": "NAME"}))
