import gzip
import json
from pathlib import Path

import pytest

from tictactoe_cli import Frame, export, read_frames
from tictactoe_cli.errors import ExportError, FrameError, OptionError
from tictactoe_cli.sources.recording import read_recording

CAST = f'{json.dumps({"version": 2, "width": 4, "height": 1, "title": "T"})}\n[0, "o", "hi"]\n'


@pytest.mark.parametrize("name", ["a.cast", "cast.gz", "a.log", "art.ans", "a.frames"])
def test_python_reads_what_the_command_does(ttt, name):
    Path("a.cast").write_text(CAST)
    Path("cast.gz").write_bytes(gzip.compress(CAST.encode()))
    Path("a.log").write_text("\x1b[31mhi\n")
    Path("art.ans").write_bytes(b"hi\xdb")
    export([Frame.from_ansi("hi", (4, 1))], "a.frames")
    assert next(read_recording(name)).text.startswith("hi")
    ttt("render", name, "--svg", "command.svg", "--frames", "command.frames")
    export(read_recording(name), "python.svg")
    assert Path("python.svg").read_text("utf-8") == Path("command.svg").read_text("utf-8")
    assert list(read_recording(name)) == read_frames("command.frames")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("game.txt", "B2 A1", "read_games reads a game record"),
        ("a.tape", "Enter", "this is a vhs tape"),
        ("a.cast", f"{CAST}oops\n{CAST}", "a.cast:3: "),
        ("missing.cast", None, "cannot read"),
    ],
)
def test_what_is_no_recording_raises_at_once(tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(FrameError, match=message):
        read_recording(tmp_path / name)


def test_a_keyword_that_does_nothing_is_refused(tmp_path):
    (tmp_path / "a.ansi").write_text("hi")
    with pytest.raises(OptionError, match="idle= does not apply to saved output") as error:
        read_recording(tmp_path / "a.ansi", idle=1)
    assert error.value.option == "idle"


def test_an_export_does_not_replace_its_recording(tmp_path):
    (path := tmp_path / "a.cast").write_text(CAST)
    with pytest.raises(ExportError, match="it is the input"):
        export(read_recording(path), path)
    assert path.read_text() == CAST
