"""What is printed in place of a character that an output cannot encode."""

import codecs

from .text import width

STAND_IN = "ttt-stand-in"
"""A value for the `errors` of any encoder. Columns stay in line, and a box is still a box."""

_LINES = {**dict.fromkeys("─━═", "-"), **dict.fromkeys("│┃║", "|")}


def encodable(text: str, encoding: str) -> str:
    """`text`, with a stand-in of the same width for each character that `encoding` lacks."""
    return text.encode(encoding, STAND_IN).decode(encoding)


def _stand_in(char: str) -> str:
    if "─" <= char <= "╿":
        return _LINES.get(char, "+")
    return "#" if "▀" <= char <= "▟" else "?" * width(char)


def _replace(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


codecs.register_error(STAND_IN, _replace)
