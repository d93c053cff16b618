"""Breaks text into lines. `textwrap` counts characters, and a screen counts columns."""

from .text import graphemes


def wrapped(text: str, columns: int) -> list[str]:
    """Broken at spaces, and inside a word only if it is longer than a line."""
    rest, lines = graphemes(" ".join(text.split())), []
    while len(rest) > columns:
        spaces = (end for end in range(columns, 0, -1) if rest[end] == " ")
        end = next(spaces, columns)
        if not rest[end]:  # the second half of a wide grapheme
            end += 1 if end == 1 else -1
        lines.append("".join(rest[:end]))
        rest = rest[end + 1 :] if rest[end : end + 1] == [" "] else rest[end:]
    return [*lines, "".join(rest)] if rest else lines


def balanced(text: str, columns: int) -> list[str]:
    """As many lines as `wrapped` gives, but of even length, so that no word is left alone."""
    lines = wrapped(text, columns)
    longest_word = max((len(graphemes(word)) for word in text.split()), default=columns)
    for narrower in range(columns - 1, max(longest_word, 1) - 1, -1):
        if len(tighter := wrapped(text, narrower)) > len(lines):
            break
        lines = tighter
    return lines
