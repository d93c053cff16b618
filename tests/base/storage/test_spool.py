import random
import tempfile
import tracemalloc
from itertools import pairwise

import pytest

from tictactoe_cli.base.storage import spool
from tictactoe_cli.base.storage.spool import Spool, SpooledList

DATA = random.Random(1).randbytes(5000)


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(spool, "_MAX_IN_MEMORY", 700)
    monkeypatch.setattr(spool, "_PIECE_BYTES", 300)


def assert_keeps_all():
    with Spool() as kept:
        for start, end in pairwise([0, 1, 1, 600, 900, 1000, 4000, 4900, 5000]):
            kept.write(DATA[start:end])
            assert (b"".join(kept.pieces()), kept.size) == (DATA[:end], end)


def test_what_is_written_is_read_back_at_any_time():
    assert_keeps_all()


def test_without_a_temporary_folder_it_stays_in_memory(monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", "/no/such/folder")
    assert_keeps_all()


def test_nothing_is_lost_when_the_disk_fills_part_way():
    resource = pytest.importorskip("resource")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1234, limits[1]))
    try:
        assert_keeps_all()
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("count", [0, 1, 7, 8, 500])
def test_a_list_gives_its_items_again_and_again(count):
    items = SpooledList(7, map(str, range(count)))
    assert len(items) == count
    assert list(zip(items, items, strict=True)) == [(str(n), str(n)) for n in range(count)]


def test_a_long_list_is_not_in_memory():
    SpooledList(1, [DATA] * 3)  # so that its imports are not counted
    tracemalloc.start()
    try:
        items = SpooledList(4, (DATA + bytes([n % 256]) for n in range(1000)))
        assert sum(map(len, items)) == 5_001_000
        assert tracemalloc.get_traced_memory()[1] < 500_000
    finally:
        tracemalloc.stop()
