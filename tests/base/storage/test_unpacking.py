import gzip
import sys
from pathlib import Path

import pytest

from tictactoe_cli import read_cast, read_games
from tictactoe_cli.base.storage import unpacking
from tictactoe_cli.errors import FrameError

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

CAST = b'{"version": 2, "width": 8, "height": 1}\n[0.5, "o", "packed"]\n'
pytestmark = pytest.mark.parametrize(
    ("suffix", "compress"), [("gz", gzip.compress), ("zst", zstd.compress)]
)


def test_a_compressed_file_reads_as_a_plain_one(ttt, suffix, compress):
    Path(f"a.cast.{suffix}").write_bytes(compress(CAST[:9]) + compress(CAST[9:]))
    assert [*read_cast(f"a.cast.{suffix}")][-1].text == "packed  "
    ttt("render", "-", "-o", "a.txt", input=compress(CAST))
    assert Path("a.txt").read_text() == "packed\n"
    Path("game").write_bytes(compress(b"B2 A1"))
    assert [game.moves for game in read_games("game")] == [("B2", "A1")]


def test_damage_is_named(ttt, suffix, compress):
    whole = compress(CAST)
    for damaged in (whole[:-3], whole[:4] + bytes(range(200, 240))):
        result = ttt("render", "-", "-o", "a.txt", input=damaged)
        assert result.exit_code == 1
        assert "cannot read -: it is compressed, and damaged or cut short" in result.stderr


def test_what_it_unpacks_to_has_a_limit(tmp_path, monkeypatch, suffix, compress):
    monkeypatch.setattr(unpacking, "MAX_UNPACKED_BYTES", 10**6)
    (tmp_path / "a").write_bytes(compress(CAST + b"\n" * 10**6))
    with pytest.raises(FrameError, match="unpacks to more than 1 MB"):
        read_cast(tmp_path / "a")
