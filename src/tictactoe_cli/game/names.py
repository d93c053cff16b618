"""When two spellings are one player."""

from unicodedata import normalize


def folded(name: str) -> str:
    """The same for names that differ only in case, or in how their accents are composed."""
    return normalize("NFKC", name).casefold()
