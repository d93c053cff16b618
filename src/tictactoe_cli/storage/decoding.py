"""Bytes as text, however an editor, a spreadsheet or a shell saved them."""

from contextlib import suppress

# Latin-1 has the five bytes that Windows-1252 lacks, so a stray one cannot make a file unreadable.
LEGACY_ENCODINGS = ("cp1252", "latin_1")
_WIDE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
# A wide encoding shows a zero within so many characters. One further on is a stray in UTF-8.
_START = 256


def decode(data: bytes, *, legacy: bool = True) -> str:
    """The text of a whole file, without a byte order mark. `UnicodeError` if it is not text."""
    return data.decode(encoding_of(data, legacy=legacy)).removeprefix("\ufeff")


def encoding_of(data: bytes, *, legacy: bool = True) -> str:
    """Formats that must be Unicode turn `legacy` off, or damage would pass for a code page."""
    # What we write ourselves must not depend on a guess, nor wait 30 ms for the import.
    with suppress(UnicodeError):
        if "\0" not in data.decode()[:_START]:
            return "utf_8"
    from charset_normalizer import from_bytes

    # Any two bytes can pass for Chinese, but a wide encoding has a zero in each digit and space.
    known = ["utf_8", *(LEGACY_ENCODINGS if legacy else ()), *(_WIDE if b"\0" in data else ())]
    # Boards and tables have so many signs that the usual threshold would take them for noise.
    if match := from_bytes(data, cp_isolation=known, threshold=10).best():
        return match.encoding
    if legacy:
        raise UnicodeError("this is not text; save it as UTF-8")
    return "utf_8"  # whose decoder finds the damage
