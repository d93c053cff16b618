"""Unpacks gzip and Zstandard, in which long recordings and logs are kept."""

import errno
import sys
from typing import IO

SUFFIXES = (".gz", ".zst")
MAX_UNPACKED_BYTES = 200_000_000

_GZIP, _ZSTANDARD = b"\x1f\x8b\x08", b"\x28\xb5\x2f\xfd"
MAGIC_NUMBERS = (_GZIP, _ZSTANDARD)


def unpack(packed: IO[bytes], start: bytes, into: IO[bytes]) -> None:
    """`start` is the first bytes of `packed`. Damage, or too much of it, is an `OSError`."""
    import gzip
    import zlib

    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        import backports.zstd as zstd

    try:
        with gzip.open(packed) if start.startswith(_GZIP) else zstd.open(packed) as file:
            while block := file.read(2**20):
                into.write(block)
                if into.tell() > MAX_UNPACKED_BYTES:
                    limit = f"{MAX_UNPACKED_BYTES // 10**6} MB"
                    raise OSError(errno.EFBIG, f"it unpacks to more than {limit}; unpack it first")
    except (EOFError, gzip.BadGzipFile, zlib.error, zstd.ZstdError):
        raise OSError(errno.EIO, "it is compressed, and damaged or cut short") from None
