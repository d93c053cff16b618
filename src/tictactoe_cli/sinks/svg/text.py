"""Letters as <text>, held to their columns whatever font the viewer has."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter
from typing import NamedTuple

PlacedLetter = tuple[int, float, str]
"""Its x, its y, and the character."""

_ELEMENT_BYTES = len('<text x="" y="00"></text>')
_ROW_BYTES = len("00 ")
_LETTER_BYTES = len("00 00 a")
_number = lru_cache(4096)("{:g}".format)


class RowLetter(NamedTuple):
    x: int
    char: str
    columns: int
    attributes: str


UNSEEN = ' fill-opacity="0"'
"""For a character that lies over its shape, so that it can be found and copied."""


def escaped(text: str, quotes: bool = False) -> str:
    """As `html.escape`, whose module takes a hundredth of a short export to import."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text.replace('"', "&quot;").replace("'", "&#x27;") if quotes else text


def by_words(letters: list[PlacedLetter]) -> Iterator[str]:
    """For any viewer. Some know neither lists of positions nor `textLength`, as librsvg."""
    # Along a word, the column and the count go up together.
    for _, word in groupby(enumerate(letters), lambda item: (item[1][0] - item[0], item[1][1])):
        run = [letter for _, letter in word]
        yield _by_length(run) if len(run) > 1 else _by_position(run)


def by_lines(letters: list[PlacedLetter]) -> Iterator[str]:
    """For browsers: each line in the shortest way."""
    listed = []
    for _, group in groupby(letters, itemgetter(1)):
        line = list(group)
        length = len(whole := _by_length(line))
        if length < _LETTER_BYTES * len(line) and length < len(_by_position(line)):
            yield whole
        else:
            listed.append(line)
    # Short lines share an element with the longest, which comes last and so says its y once.
    shared: list[PlacedLetter] = []
    for number, line in enumerate(sorted(listed, key=len), 1):
        if number == len(listed) or len(line) * _ROW_BYTES < _ELEMENT_BYTES:
            shared += line
        else:
            yield _by_position(line)
    if shared:
        yield _by_position(shared)


def by_rows(rows: dict[int, list[RowLetter]], row_height: float, advance: float) -> str:
    """For a still: one element for each row, so that it is copied and found in reading order.

    Firefox copies the line breaks between them. A viewer that knows no lists of positions starts
    each word in its place, and is kept near the columns by the spacing.
    """
    lines = (
        f'<text y="{round(y * row_height, 3):g}" xml:space="preserve">'
        f"{_row(rows[y]) if y in rows else ' '}</text>\n"
        for y in range(min(rows), max(rows) + 1)
    )
    return (
        f'<g text-anchor="start" transform="translate({-advance / 2:.3f})" '
        f'letter-spacing="{1 - advance:.3f}" style="white-space:pre">{"".join(lines)}</g>'
    )


def _row(letters: list[RowLetter]) -> str:
    parts, end = [], 0
    # Along a word, the column and the count go up together. Browsers disagree on how many
    # positions anything but one UTF-16 unit takes, so that stands alone.
    for _, items in groupby(
        enumerate(letters),
        lambda item: (item[1].x - item[0], item[1].attributes, _is_unit(item[1].char) or [item[0]]),
    ):
        word = [letter for _, letter in items]
        first, last = word[0], word[-1]
        xs = " ".join(str(letter.x) for letter in word)
        text = escaped("".join(letter.char for letter in word))
        parts.append(f'{" " * (first.x - end)}<tspan x="{xs}"{first.attributes}>{text}</tspan>')
        end = last.x + last.columns
    return "".join(parts)


def _is_unit(char: str) -> bool:
    return len(char) == 1 and char <= "\uffff"


def _by_position(letters: list[PlacedLetter]) -> str:
    xs, ys, chars = zip(*letters, strict=True)
    x_list, y_list = " ".join(map(_number, xs)), " ".join(map(_number, ys[: ys.index(ys[-1]) + 1]))
    return f'<text x="{x_list}" y="{y_list}">{escaped("".join(chars))}</text>'


def _by_length(line: list[PlacedLetter]) -> str:
    (first, y, _), (last, _, _) = line[0], line[-1]
    chars = [" "] * (last - first + 1)
    for x, _, char in line:
        chars[x - first] = char
    text = escaped("".join(chars))
    return f'<text x="{(first + last) / 2:g}" y="{y:g}" textLength="{len(chars)}">{text}</text>'
