"""The whole result and exit 0, or else one line, a failing exit and the earlier file untouched."""

import errno
import io
import os
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from tictactoe_cli.cli.main import ttt as command
from tictactoe_cli.sinks.registry import BUILT_IN

resource = pytest.importorskip("resource")

GAME = ("--moves", "B2 A1", "--size", "20x9")
PRINTING = [
    "--help",
    "formats",
    "simulate",
    "check games/a.txt",
    "check games/a.txt --json",
    "replay games/a.txt",
    "play -O human",
    "render games/a.txt --size 20x9 --gif -",
    "golden update games --size 20x9",
]


@pytest.fixture(autouse=True)
def record(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("games").mkdir()
    Path("games/a.txt").write_text("B2 A1")


@contextmanager
def disk_full_after(size):
    """No file of this process or its children can grow past `size` bytes."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_fails_part_way(ttt, arguments, written):
    """Run once to learn the size of the file `written`, and again with room for half of it."""
    ttt(*arguments)
    (path,) = Path().glob(written)
    size = path.stat().st_size
    path.write_bytes(path.read_bytes()[:-1] + b"!")
    before = files()
    with disk_full_after(size // 2):
        result = ttt(*arguments)
    errors = [line for line in result.stderr.splitlines() if line.startswith("Error: ")]
    assert (result.exit_code, len(errors)) == (1, 1)
    assert errors[0].endswith("File too large")
    assert files() == before


@pytest.mark.parametrize("format", BUILT_IN)
def test_a_file_that_fails_part_way(ttt, format):
    assert_fails_part_way(ttt, ["render", *GAME, "-o", f"a.{format}"], f"a.{format}")


@pytest.mark.parametrize(
    ("arguments", "written"),
    [
        ("render games/a.txt --size 20x9 --out-dir out -j 1", "out/*.gif"),
        ("render games/a.txt --size 20x9 --out-dir out -j 1 --format txt", "out/index.html"),
        ("golden update games --size 20x9", "games/a.frames"),
        ("golden check games --size 20x9 --report report.html", "report.html"),
        ("capture --real-time --png a.png -- echo hello", "a.png"),
        ("play -X easy --seed 1 --size 20x9 --cast a.cast", "a.cast"),
    ],
)
def test_every_command_that_writes_a_file_that_fails_part_way(ttt, arguments, written):
    assert_fails_part_way(ttt, arguments.split(), written)


class Device(io.RawIOBase):
    """Takes a few bytes at a time, as an unbuffered stream may, until it is full."""

    def __init__(self, room=10**9, fault=errno.ENOSPC):
        self.taken, self.room, self.fault = b"", room, fault

    def writable(self):
        return True

    def write(self, data):
        if len(self.taken) >= self.room:
            raise OSError(self.fault, os.strerror(self.fault))
        self.taken += bytes(data[:7])
        return len(data[:7])


@pytest.fixture
def run(monkeypatch):
    """Runs the command with standard streams like those under PYTHONUNBUFFERED, or closed ones."""

    def run(arguments, stdout, stderr=True, encoding="utf-8"):
        stderr = Device() if stderr is True else stderr
        with monkeypatch.context() as patch:
            patch.setattr(sys, "stdin", io.StringIO("b2\nq\n"))
            for name, device in (("stdout", stdout), ("stderr", stderr)):
                stream = device and io.TextIOWrapper(device, encoding, write_through=True)
                patch.setattr(sys, name, stream)
            with pytest.raises(SystemExit) as exit:
                command.main(arguments.split(), "ttt")
        return exit.value.code, stderr and stderr.taken.decode(encoding)

    return run


@pytest.mark.parametrize("arguments", PRINTING)
def test_standard_output_is_whole_in_spite_of_short_writes(run, ttt, arguments):
    assert run(arguments, device := Device())[0] == 0
    Path("games/a.frames").unlink(missing_ok=True)
    assert device.taken == ttt(*arguments.split(), input="b2\nq\n").stdout_bytes


@pytest.mark.parametrize("arguments", PRINTING)
@pytest.mark.parametrize(("room", "cause"), [(10, "No space left on device"), (0, "it is closed")])
def test_a_standard_output_that_fills_or_is_closed_is_one_line(run, arguments, room, cause):
    message = f"Error: cannot write to standard output: {cause}\n"
    assert run(arguments, Device(room) if room else None) == (1, message)


@pytest.mark.parametrize(("platform", "fault"), [("linux", errno.EPIPE), ("win32", errno.EINVAL)])
def test_a_reader_that_has_left_is_not_complained_of(run, monkeypatch, platform, fault):
    assert run("simulate", Device())[0] == 0  # everything is imported for the true platform
    monkeypatch.setattr(sys, "platform", platform)
    assert run("simulate", Device(10, fault)) == (1, "")


@pytest.mark.parametrize("stderr", [None, Device(0)])
def test_streams_that_the_result_does_not_need_may_fail(run, stderr):
    assert run("render games/a.txt --size 20x9 -o a.txt", None, stderr)[0] == 0
    assert "X" in Path("a.txt").read_text()


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_what_the_output_cannot_encode_gets_a_stand_in_of_its_width(run, encoding):
    Path("games/a.txt").rename("games/гра漢.txt")
    assert run("golden update games --size 20x9", out := Device(), encoding=encoding)[0] == 0
    assert out.taken == b"created games/?????.frames\n"
    assert run("replay games/гра漢.txt", out := Device(), encoding=encoding)[0] == 0
    assert b"+===+" in out.taken
    assert run("golden check гра", Device(), encoding=encoding)[1].count(" ???: ") == 1


def test_a_real_short_write_without_a_buffer_is_an_error():
    program = "import tictactoe_cli as t; t.export(t.show('B2', size=(20, 9)), '-', format='gif')"
    with Path("a.gif").open("wb") as file, disk_full_after(100):
        result = subprocess.run(
            [sys.executable, "-uB", "-c", program], stdout=file, stderr=subprocess.PIPE
        )
    assert b"Error: cannot write to standard output: File too large" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_memory_that_runs_out_is_one_line(ttt_process):
    Path("a.png").write_text("earlier")
    result = ttt_process(
        *("render", "--moves=B2", "--size=60x20", "--font-size=128", "-o", "a.png"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (60_000_000,) * 2),
        env={"OPENBLAS_NUM_THREADS": "1"},  # those of an old NumPy retry for memory without end
    )
    assert (result.returncode, result.stderr) == (1, b"Error: there is not enough memory\n")
    assert Path("a.png").read_text() == "earlier"


def test_closed_streams_are_neither_in_the_way_nor_a_place_to_write(ttt_process):
    closed = {"preexec_fn": lambda: os.closerange(0, 3)}
    program = (sys.executable, "-c", "print('hello')")
    assert ttt_process("capture", "-o", "a.txt", "--", *program, **closed).returncode == 0
    assert Path("a.txt").read_text().startswith("hello")
    assert ttt_process("render", *GAME, "--cast", "/dev/stdout", **closed).returncode == 1
