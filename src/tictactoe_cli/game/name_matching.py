"""When two spellings are the same name: of a player, a key or a cell."""

import re
from unicodedata import normalize

# One character for one, so that columns stay right: full-width forms, Cyrillic twins and dashes.
_LOOK_ALIKES = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans(
    "АВСХОавсхо‐‑‒–—−", "ABCXOabcxo------"
)


def folded(name: str) -> str:
    """The same for names that differ only in case, or in how their accents are composed."""
    return normalize("NFKC", name).casefold()


def simplified(key: str) -> str:
    """The same for keys that differ only in case or punctuation, as xModel and x_model do."""
    return re.sub(r"[\W_]+", "", key.lower())


def latin(text: str) -> str:
    """`text`, with look-alikes replaced by the ASCII characters that they stand for."""
    return text if text.isascii() else text.translate(_LOOK_ALIKES)
