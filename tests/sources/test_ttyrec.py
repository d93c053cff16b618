import gzip
import struct

import pytest

from tictactoe_cli import read_recording
from tictactoe_cli.errors import FrameError


def record(seconds, data):
    return (
        struct.pack("<III", 1_650_000_000 + int(seconds), int(seconds % 1 * 1e6), len(data)) + data
    )


A, B, C = record(7.5, b"a"), record(8.75, b"bbbb"), record(9.25, b"c")


def played(tmp_path, content, name="x.ttyrec", **options):
    (tmp_path / name).write_bytes(content)
    frames = read_recording(tmp_path / name, cursor=False, **options)
    return [(frame.text.strip(), frame.duration_ms) for frame in frames]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_it_starts_with_its_first_output_under_any_name(tmp_path, pack):
    expected = [("a", 1250), ("abbbb", 500), ("abbbbc", 3000)]
    assert played(tmp_path, pack(A + B + C), "ttyrecord") == expected


def test_it_comes_through_a_pipe(ttt_process, tmp_path):
    long = record(9, b"\x1b[m" * 30_000)
    ttt_process("render", "-", "-o", "a.txt", input=A + B + long + C)
    assert (tmp_path / "a.txt").read_text().strip() == "abbbbc"


def test_a_letter_may_be_split_and_the_clock_may_step_back(tmp_path):
    content = record(50, b"a\xc3") + record(2, b"\xa9") + record(3, b"b") + record(900, b"c")
    assert played(tmp_path, content, idle=2) == [("aé", 1000), ("aéb", 2000), ("aébc", 3000)]


@pytest.mark.parametrize(
    ("content", "text"),
    [
        (A + B[:-2], "abb"),
        (A + B[:5], "a"),
        (A + b"#" * 12 + B[12:] + C, "ac"),
        (A + B[:8] + b"\xff\xff\0\0" + B[12:] + C, "ac"),
        (A + bytes(5000) + B + C, "abbbbc"),
        (A[3:] + B + C, "bbbbc"),
    ],
    ids=["cut", "cut header", "header", "length", "zeros", "start"],
)
def test_damage_costs_only_its_own_record(tmp_path, content, text):
    with pytest.warns(UserWarning, match=r"the record at byte \d+ is"):
        assert played(tmp_path, content)[-1][0] == text


@pytest.mark.parametrize("content", [b"", b"only some text, and no record"])
def test_what_has_no_record_is_refused(tmp_path, content):
    with pytest.raises(FrameError, match="not a ttyrec"):
        played(tmp_path, content)


def test_the_size_is_the_one_it_asks_for_within_the_limit(tmp_path):
    path = tmp_path / "a.ttyrec"
    for first, size in [(b"a", (80, 24)), (b"\x1b[8;5;30t", (30, 5))]:
        path.write_bytes(record(0, first))
        assert next(read_recording(path)).size == size
    path.write_bytes(record(0, b"\x1b[8;5;501t"))
    with pytest.raises(FrameError, match="500x200"):
        read_recording(path)
    assert next(read_recording(path, size=(9, 2))).size == (9, 2)
