from itertools import repeat
from types import SimpleNamespace

from tictactoe_cli.frames.emulator.emulator import PIECE_SIZE
from tictactoe_cli.programs.clocks import burst


def read(reads, monkeypatch):
    monkeypatch.setattr(burst, "_MAX_SECONDS", 60)
    return burst.read_burst(SimpleNamespace(read=iter(reads).__next__))


def test_a_little_output_is_given_without_waiting_for_more(monkeypatch):
    assert read([b"a", b"b", b"", b"later"], monkeypatch) == b"ab"


def test_a_flood_is_read_on_after_a_short_pause(monkeypatch):
    flood = b"x" * 20_000
    assert read([flood, b"", b"more", b"", b"", b"later"], monkeypatch) == flood + b"more"


def test_endless_output_is_given_in_pieces(monkeypatch):
    assert 100_000 < len(read(repeat(b"x" * 4095), monkeypatch)) <= PIECE_SIZE
