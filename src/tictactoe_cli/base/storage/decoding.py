"""Bytes as Unicode text. The first bytes settle the encoding, so damage further on cannot."""

import json
import re


def encoding_of(start: bytes) -> str:
    """UTF-16 or UTF-32, by a byte order mark or the zeros in ASCII characters. Else UTF-8.

    The rule is JSON's, except that a lone zero, or zeros alone, are damage.
    """
    is_damage = start[:4].count(0) in (1, 4) and start[0] < 0xEF  # and is no mark
    return "utf-8" if is_damage else json.detect_encoding(start)


class DamagedTextError(UnicodeDecodeError):
    @property
    def line(self) -> int:
        before = self.object[: self.start].decode(self.encoding, "replace")
        return len(re.split(r"\r\n?|\n", before))

    def __str__(self) -> str:
        return f"line {self.line} has a byte that is not UTF-8; correct it, or save it as UTF-8"


def decode(data: bytes) -> str:
    """The text of a file that must be exact, such as a tape. Else `DamagedTextError`."""
    try:
        return data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        raise DamagedTextError(*error.args) from None
