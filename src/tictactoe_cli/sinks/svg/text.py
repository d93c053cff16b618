"""Letters as <text>, held to their columns whatever font the viewer has."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from operator import itemgetter

PlacedLetter = tuple[int, float, str]
"""Its x, its y, and the character."""

_ELEMENT_BYTES = len('<text x="" y="00"></text>')
_ROW_BYTES = len("00 ")
_LETTER_BYTES = len("00 00 a")
_number = lru_cache(4096)("{:g}".format)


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


def unseen(letters: list[PlacedLetter]) -> str:
    """Invisible lines to lay over outlines, so that the text can still be found and copied."""
    lines = (_by_length(list(line)) for _, line in groupby(letters, itemgetter(1)))
    return f'<g fill-opacity="0" xml:space="preserve">{"".join(lines)}</g>'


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
