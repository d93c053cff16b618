"""Counts, sizes, lists and long names in plain English."""

from collections.abc import Iterable, Sequence

_LONGEST_QUOTE = 40


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def file_size(size: int) -> str:
    if size < 1000:
        return f"{size} bytes"
    return f"{size / 1e3:.0f} KB" if size < 999_500 else f"{size / 1e6:.1f} MB"


def abridged(name: str, longest: int) -> str:
    """Shorten `name` in the middle, because long names tend to differ at their ends."""
    half = longest // 2
    return name if len(name) <= longest else f"{name[: half - 1]}…{name[-half:]}"


def brief(text: str) -> str:
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"


def quoted(text: str) -> str:
    """Somebody's text, short and harmless enough for a message."""
    return repr(brief(text))


def nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """The known word that may have been meant, or nothing."""
    from difflib import get_close_matches

    return "".join(get_close_matches(word, known, 1, cutoff))


def how_it_failed(status: int) -> str:
    """To follow a program's name. A negative `status` is the number of a signal."""
    import signal

    if status > 0:
        return f"failed with exit status {status}"
    if -status not in signal.valid_signals():  # a golden may come from another system
        return f"was ended by signal {-status}"
    return f"was ended by signal {-status} ({signal.strsignal(-status)})"
