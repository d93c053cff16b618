import gc
import io
import os
import signal
import sys
import threading
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from decoders import encoded
from samples import REFERENCE, counter

from tictactoe_cli import Frame, export
from tictactoe_cli.base.storage import spool
from tictactoe_cli.base.storage.writing import write_files
from tictactoe_cli.cli.writing import write_outputs
from tictactoe_cli.errors import ExportError, FrameError, OptionError
from tictactoe_cli.frames import replayable
from tictactoe_cli.sinks import jobs
from tictactoe_cli.sinks.encoding import encode_each
from tictactoe_cli.sinks.options import export_options
from tictactoe_cli.sinks.registry import BUILT_IN
from tictactoe_cli.sinks.request import ExportRequest

FRAMES = counter([50, 50])


def failing(error):
    yield from FRAMES
    raise error


@pytest.mark.parametrize("format", BUILT_IN)
@pytest.mark.parametrize("error", [OSError("mine"), ValueError("mine"), KeyboardInterrupt()])
def test_the_users_own_error_passes_through_and_harms_nothing(tmp_path, format, error):
    (path := tmp_path / f"a.{format}").write_text("earlier")
    with pytest.raises(type(error)) as caught:
        export(failing(error), path)
    assert caught.value is error
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "earlier")]


@pytest.mark.parametrize("format", BUILT_IN)
@pytest.mark.parametrize(
    ("frames", "cause"),
    [
        ([], "no frames"),
        ([*FRAMES, Frame.from_ansi("", (2, 2))], "frame 3 is 2x2, but those before it are 4x1"),
        (["text"], "item 1 is a str"),
    ],
)
def test_what_is_no_animation_leaves_no_file_or_folder(tmp_path, format, frames, cause):
    with pytest.raises(FrameError, match=cause):
        export(frames, tmp_path / "new" / f"a.{format}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("format", BUILT_IN)
def test_frames_without_any_duration_still_give_a_file(tmp_path, format):
    export(counter([0, 0]), tmp_path / "deep" / "er" / f"a.{format.upper()}")
    assert (tmp_path / "deep" / "er" / f"a.{format.upper()}").stat().st_size


@pytest.mark.parametrize(
    ("name", "keywords", "cause"),
    [
        ("a.bmp", {}, "unknown format 'bmp'; choose from gif, webp"),
        ("a", {}, "no suffix"),
        ("a.gif", {"at": "end"}, "needs a png"),
        ("a.gif", {"colour": 1}, "unknown keyword 'colour'"),
        ("a.gif", {"font_size": 0}, "font size"),
        ("a.gif", {"padding": 1.5}, "whole pixels"),
        ("a.gif", {"speed": 0}, "speed"),
        ("a.cast", {"cast_version": 1}, "choose from 2, 3"),
    ],
)
def test_bad_options_are_refused_before_any_frame_is_made(tmp_path, name, keywords, cause):
    with pytest.raises(OptionError, match=cause):
        export(failing(AssertionError()), tmp_path / name, **keywords)


@pytest.mark.parametrize(
    "name", ["folder.gif", "file/a.gif", "nul\0.gif", "x" * 300 + ".gif"], ids=range(4)
)
def test_a_target_that_cannot_be_written(tmp_path, name):
    (tmp_path / "folder.gif").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(ExportError, match="cannot write"):
        export(FRAMES, tmp_path / name)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_link_is_written_through_and_permissions_stay(tmp_path):
    (real := tmp_path / "real").touch(0o640)
    (link := tmp_path / "link.txt").symlink_to(real)
    export(FRAMES, link)
    assert (link.is_symlink(), real.read_text(), real.stat().st_mode & 0o777) == (
        True,
        "1\n",
        0o640,
    )


def test_a_pipe_is_written_through(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    writer = threading.Thread(target=export, args=(FRAMES, pipe), kwargs={"format": "txt"})
    writer.start()
    assert pipe.read_text() == "1\n"
    writer.join()
    assert pipe.is_fifo()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no /dev/full")
def test_if_one_output_fails_none_is_replaced(tmp_path):
    (earlier := tmp_path / "a").write_text("earlier")
    with pytest.raises(ExportError, match="No space"):
        write_files({earlier: b"new", tmp_path / "new" / "b": b"new", Path("/dev/full"): b"new"})
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(earlier, "earlier")]


@pytest.mark.parametrize("format", BUILT_IN)
def test_a_stream_gets_the_bytes_of_the_file_and_stays_open(tmp_path, format):
    export(FRAMES, path := tmp_path / f"a.{format}", title="T")
    (stream := io.BytesIO()).write(b"before")
    export(FRAMES, stream, format=format, title="T")
    assert stream.getvalue() == b"before" + path.read_bytes()


def test_a_stream_needs_only_a_write_method_and_gets_nothing_after_an_error():
    pieces = []
    with pytest.raises(KeyError):
        export(failing(KeyError()), SimpleNamespace(write=pieces.append), format="cast")
    export(FRAMES, SimpleNamespace(write=pieces.append), format="txt")
    assert pieces == [b"1\n"]


@pytest.mark.parametrize(
    ("stream", "keywords", "cause"),
    [
        (io.BytesIO(), {}, "no suffix"),
        (io.BytesIO(), {"format": "bmp"}, "unknown format"),
        (io.BytesIO(), {"format": "gif", "transparent": True}, "cannot be transparent"),
        (io.BytesIO(), {"format": "gif", "dark_theme": "nord"}, "only an SVG"),
        (io.StringIO(), {"format": "svg"}, "takes text"),
        (io.BufferedReader(io.BytesIO()), {"format": "gif"}, "only for reading"),
        (None, {"format": "gif"}, "not NoneType"),
    ],
)
def test_a_wrong_stream_is_refused_before_any_frame_is_made(stream, keywords, cause):
    with pytest.raises((OptionError, ExportError), match=cause):
        export(failing(AssertionError()), stream, **keywords)


@pytest.mark.parametrize("crop", [False, True])
def test_outputs_that_pass_through_temporary_files_are_the_same(tmp_path, monkeypatch, crop):
    frames = [Frame.from_ansi(f"\n \x1b[3{n % 7}m{n * 7919}", (12, 3)) for n in range(40)]
    formats = ["gif", "apng", "webp", "svg", "cast", "frames", "txt"]
    alone = [encoded(frames, format, crop=crop) for format in formats]
    monkeypatch.setattr(spool, "_MAX_IN_MEMORY", 100)
    monkeypatch.setattr(replayable, "_CELLS_IN_MEMORY", 100)
    outputs = {tmp_path / f"a.{format}": format for format in formats}
    write_outputs(iter(frames), ExportRequest(outputs, export_options(crop=crop)), quiet=True)
    assert [path.read_bytes() for path in outputs] == alone


def test_an_encoded_file_tells_whether_a_path_has_it(tmp_path):
    file, path = encode_each(FRAMES, ["txt"], export_options())["txt"], tmp_path / "a"
    assert not file.matches(path)
    assert not file.matches(tmp_path)
    for content in (b"", b"2\n", b"1\n\n", b"1\n"):
        path.write_bytes(content)
        assert file.matches(path) == (content == b"1\n")


def state_of_the_process():
    process = psutil.Process()
    return (
        sys.getswitchinterval(),
        threading.enumerate(),
        [signal.getsignal(number) for number in signal.valid_signals()],
        (gc.isenabled(), gc.get_threshold()),
        dict(os.environ),
        process.children(),
        process.num_fds(),
    )


@pytest.mark.parametrize("format", BUILT_IN)
@pytest.mark.parametrize("ending", [[], ["no frame"]])
def test_an_export_leaves_the_process_as_it_found_it(tmp_path, monkeypatch, format, ending):
    monkeypatch.setattr(jobs, "has_a_core_to_spare", lambda: True)
    frames = [Frame.from_ansi(f"{n}\x1b[12;29H{n}", (30, 12)) for n in range(4)]
    gc.collect()
    before = state_of_the_process()
    with pytest.raises(FrameError) if ending else nullcontext():
        export(frames + ending, tmp_path / f"a.{format}")
    assert state_of_the_process() == before


def test_the_bytes_do_not_depend_on_the_environment(ttt_process, tmp_path):
    usual = {"PYTHONHASHSEED": "1", "LC_ALL": "C", "TZ": "UTC", "TERM": "xterm", "FORCE_COLOR": "1"}
    odd = {"PYTHONHASHSEED": "2", "LC_ALL": "uk_UA.UTF-8", "TZ": "Asia/Tokyo", "TERM": "dumb"}
    odd |= {"NO_COLOR": "1", "COLUMNS": "20", "UNICODE_VERSION": "4.1.0"}
    formats = ("gif", "cast", "svg", "png", "frames")
    for name, env in (("usual", usual), ("odd", odd)):
        outputs = [f"--{format}={name}.{format}" for format in formats]
        result = ttt_process("render", "--moves", REFERENCE, "--x-name=⚡", *outputs, env=env)
        assert result.returncode == 0, result.stderr
    for format in formats:
        assert (tmp_path / f"usual.{format}").read_bytes() == (
            tmp_path / f"odd.{format}"
        ).read_bytes()
