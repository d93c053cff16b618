"""A verify that fails says what differs, and writes nothing."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest

from tictactoe_cli import Frame, Terminal, export, mask
from tictactoe_cli.errors import OptionError, StaleError
from tictactoe_cli.framefile.writer import FrameFile
from tictactoe_cli.sinks.encoding import encode_each
from tictactoe_cli.sinks.options import ExportOptions
from tictactoe_cli.sinks.verifying.stale import verify_files

PICTURES = ["gif", "webp", "apng", "mp4", "webm"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def story(*texts, size=(12, 2), last_ms=500):
    frames = [Frame.from_ansi(text, size, 500) for text in texts]
    return [*frames[:-1], replace(frames[-1], duration_ms=last_ms)]


def complaint(old, new, path, **keywords):
    export(old, path)
    before = Path(path).read_bytes()
    assert export(old, path, verify=True)[0].size == len(before)
    with pytest.raises(StaleError) as caught:
        export(new, path, verify=True, **keywords)
    assert Path(path).read_bytes() == before
    assert pickle.loads(pickle.dumps(caught.value)).paths == [Path(path)]
    return str(caught.value)


@pytest.mark.parametrize("format", [*PICTURES, "png", "svg"])
def test_a_picture_of_another_size(format):
    message = complaint(story("a"), story("a", size=(14, 2)), f"a.{format}")
    assert "its size is 140x60 pixels, and would now be 160x60" in message


@pytest.mark.parametrize("format", [*PICTURES, "svg"])
def test_a_picture_of_another_length(format):
    message = complaint(story("a", "b"), story("a", "b", last_ms=1500), f"a.{format}")
    assert "it lasts 1 s, and would now last 2 s" in message
    assert "first differs" not in message


@pytest.mark.parametrize("format", PICTURES)
def test_the_first_moment_at_which_a_picture_differs(format):
    message = complaint(story("a", "b", "c", "d"), story("a", "b", "c █", "d"), f"a.{format}")
    assert "it first differs at 1 s, in the pixels from x=30, y=10 to x=39, y=29" in message
    assert "lasts" not in message


def test_the_text_that_an_svg_loses_and_gains():
    message = complaint(story("ok", "cat"), story("ok", "R&D"), "a.svg")
    assert "lose the text 'cat'; it would gain the text 'R&D'" in message


@pytest.mark.parametrize("format", ["frames", "cast", "txt"])
def test_text_gets_the_message_of_a_golden_and_a_report(format):
    message = complaint(story("one", "cat"), story("one", "dog"), f"a.{format}", report="r.html")
    for part in ("text changed in 1 frame", "cat", "dog", "without verify=True", "r.html"):
        assert part in message
    assert "dog" in Path("r.html").read_text("utf-8")
    assert "real speed" not in message


def test_a_change_of_bytes_alone_is_named():
    assert "differs from line 1 on" in complaint(story("a"), story("a"), "a.cast", title="new")
    assert "looks the same" in complaint(story("a", "b"), story("a", "b"), "a.gif", loop=False)
    export(story("a"), "a.txt")
    Path("a.txt").write_bytes(Path("a.txt").read_bytes().replace(b"\n", b"\r\n"))
    with pytest.raises(StaleError, match="only its line endings differ"):
        export(story("a"), "a.txt", verify=True)


@pytest.mark.parametrize("format", ["gif", "png", "svg", "cast", "frames", "webp"])
@pytest.mark.parametrize("content", [b"", b"version https://git-lfs\n", b"GIF89a\xff"])
def test_a_damaged_file_is_stale(format, content):
    Path(f"a.{format}").write_bytes(content)
    with pytest.raises(StaleError, match="cannot be read"):
        export(story("a"), f"a.{format}", verify=True)


def test_the_real_clock_is_named_as_the_likely_cause():
    timed = [replace(frame, clock="real") for frame in story("a", "b", last_ms=600)]
    message = complaint(story("a", "b"), timed, "a.gif")
    assert "ran at real speed" in message
    assert "real_time=False" in message


@pytest.mark.parametrize("format", ["frames", "cast", "txt", "svg"])
@pytest.mark.parametrize("is_keyword", [True, False])
def test_a_secret_in_the_old_file_is_in_no_message_and_no_report(format, is_keyword):
    def wrapped(end):
        terminal = Terminal((12, 2))
        terminal.write(f"it is key-774711 {end}")
        return [terminal.frame(500)]

    masks, new = {r"key-\d{6}": "KEY"}, wrapped("b")
    new, keywords = (new, {"mask": masks}) if is_keyword else (mask(new, masks), {})
    message = complaint(wrapped("a"), new, f"a.{format}", report="r.html", **keywords)
    assert "4711" not in message + Path("r.html").read_text("utf-8")


def test_a_report_needs_verify_and_replaces_no_other_kind_of_file():
    with pytest.raises(OptionError, match="verify=True"):
        export(story("a"), "a.gif", report="r.html")
    with pytest.raises(OptionError, match=r"ends in \.html"):
        export(story("a"), "a.gif", verify=True, report="demo.tape")
    assert not list(Path().iterdir())


def test_the_clock_is_not_blamed_for_a_file_without_timing():
    changed = [replace(frame, clock="real") for frame in story("b")]
    assert "real speed" not in complaint(story("a"), changed, "a.txt")


def test_a_frames_file_is_up_to_date_whatever_its_line_endings():
    export(story("a", "b"), "a.frames")
    Path("a.frames").write_bytes(Path("a.frames").read_bytes().replace(b"\n", b"\r\n"))
    assert export(story("a", "b"), "a.frames", verify=True)[0].length_ms == 1000


@pytest.mark.parametrize("name", ["a.gif", "a.svg", "a.png"])
def test_with_a_mask_the_report_leaves_out_the_old_picture(name):
    export(story("hunter2"), name)
    with pytest.raises(StaleError) as caught:
        export(mask(story("hunter2"), {"hunter2": "***"}), name, verify=True)
    media = json.loads(caught.value.cases[0])["media"]
    assert {(each["old"], bool(each["new"])) for each in media} == {(None, True)}


def test_a_frames_file_is_verified_as_a_golden_is():
    def verify(text):
        frames = [replace(story(text)[0], origin="demo.tape, line 12")]
        file = encode_each(frames, ["frames"], ExportOptions())["frames"]
        golden = FrameFile.of(frames, {"a.gif": "new"})
        file = file._replace(frame_file=golden, ignore_text=r"\d+s")
        verify_files({Path("a.frames"): file}, report=None)

    Path("a.frames").write_bytes(FrameFile.of(story("9s ok"), {"a.gif": "old"}).encode())
    verify("10s\x1b[31m \x1b[mok")
    with pytest.raises(StaleError, match=r'demo\.tape, line 12: .*\n  row 1: "ok" became "no"'):
        verify("10s no")
