"""Finds the boards among lines of text: on one line, or drawn on three with or without rules."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Any

from ...errors.wording import quoted
from ..entry import BadRecordError, FileLine, RawBoard, place_at
from .cell_spellings import FEWEST_SIGNS, LONGEST_BOARD, NUMBERS, is_board, signs_of

NOT_A_BOARD = r"[a-cA-C][1-3]|#"  # it has a move or a comment

_TALLEST = 13  # lines: labels, a frame, and three lines for each row with rules between
# Tall cells, line by line: m has the marks, | has nothing but bars, and - is a rule.
_TALL_DRAWINGS = ("|m|-|m|-|m|", "|m-|m-|m|")
_WORDS_OF_A_BOARD = 20  # nine cells, with a bar or a slash around each
_AS_ASCII = str.maketrans("│┃║¦─━═=—–", "||||------") | dict.fromkeys(
    map(ord, "┌┬┐├┼┤└┴┘┏┳┓┣╋┫┗┻┛╔╦╗╠╬╣╚╩╝╭╮╰╯"), "+"
)
_RULE = r"[+|: ]*+[-_][-+_|: ]*+"
_RUN_OF_BLANKS = r"([*?.·])(?: *\1)++"
_COLUMN_LABELS = ("a b c", "0 1 2", "1 2 3")
_ROW_LABELS = ("123", "012", "321", "abc", "ABC")
_MAY_BE_LABELLED = r"[\s|]*[013aA]\W.{3}"  # the first of any of those labels, and room for a row
# With spaces for blanks and no rules, only the even length of the rows tells where the cells are.
_BARE = r"(?i)(?:([XO ]{3})(?:\n|$)){3}|(?:[XO ] [XO ] [XO ] ?(?:\n|$)){3}"
_LABEL = r"(?i)^\s*(?:board\s*[:=]|(?:board|move|turn|step|state)\b[\w ]*:(?=.*[xo]))"
_FOREIGN = r"[^\sxoXO012.,;:/|+=_'\"()\[\]\-─-╿]"
# Three letters that are no marks and not all alike, or two words, as in "O to move".
_WORD = r"(?i)([a-np-wyz])(?!\1)[a-np-wyz]{2}|[a-z] [a-z]{2}"
_MAX_FOREIGN = 6  # three labels of rows, and as many strays


def with_boards(
    lines: Iterable[str], number: int = 1, *, strays: bool = False
) -> Iterator[FileLine | RawBoard]:
    """The lines, but a snapshot in place of those that draw a board.

    With `strays`, a board is found even if it holds a sign that is no mark.
    """
    lines = iter(lines)
    ahead = list(islice(lines, _TALLEST))
    while ahead:
        signs, height = _board_at(ahead) or ("", 1)
        indent = len(ahead[0]) - len(ahead[0].lstrip())
        place = place_at(number, indent + 1)
        part = RawBoard(signs, place) if signs else FileLine(number, ahead[0])
        if strays and not is_board(signs):
            part, height = _board_with_stray(ahead, number) or (part, height)
        yield part
        ahead = [*ahead[height:], *islice(lines, height)]
        number += height


def without_separators(lines: Iterable[str], head: Iterable[str]) -> Iterator[str]:
    """The lines, but an empty one for each such as `*********` that only parts the boards.

    It would pass for blank cells. It is that only if a line in `head` has as many, some of them
    marked, and spells a blank in the same way.
    """
    rows = [(line, signs_of(re.sub(_LABEL, "", line).strip()) or "") for line in head]
    marked = {(sign, len(signs)) for line, signs in rows if signs.strip(".") for sign in line}
    for line in lines:
        run = re.fullmatch(_RUN_OF_BLANKS, line.strip())
        yield "\n" if run and (run[1], line.count(run[1])) not in marked else line


def board_on_line(text: str) -> str | None:
    """The signs of a line that is one board. One of marks may have a wrong number of cells."""
    if re.search(NOT_A_BOARD, text) or _is_rule(text.strip()):
        return None
    signs = signs_of(text.strip())
    if not signs or _is_drawn(signs):
        return signs
    rows_at_once = "/" in text or not re.search(r"\s", text.strip())
    return signs if rows_at_once and len(signs) >= FEWEST_SIGNS and _is_marks(signs) else None


def board_header(text: str, start: int, place: str) -> tuple[dict[str, Any], int]:
    """The board may be drawn below, and moves may follow it. "Board: 3" is only a title."""
    words = list(islice(re.finditer(r"\S+", text[start:].partition("{")[0]), _WORDS_OF_A_BOARD))
    ends = [start + word.end() for word in reversed(words)]
    readings = [(signs_of(text[start:end].strip().rstrip(",;")) or "", end) for end in ends]
    whole = [(signs, end) for signs, end in readings if is_board(signs)]
    for signs, end in whole or readings:
        # After the word "board", most of its nine cells will do, or any two marks.
        if whole or 2 * len(signs) > 9 or (len(signs) > 1 and not signs.strip("XO.")):
            return {"start": RawBoard(signs, place)}, end
    if words and re.search("(?i)[-xo._/]{3}", words[0][0]):  # with a row's worth, it is no title
        raise BadRecordError(
            f"{quoted(words[0][0])} is not a board; a cell is X, O or a dot", place
        )
    return {}, 0 if words else start


def _board_at(lines: list[str]) -> tuple[str, int] | None:
    """The signs of the board with which `lines` begin, and how many lines it takes."""
    if (bare := re.fullmatch(_BARE, "".join(lines[:3]))) and bare[0].strip():
        step = 1 if bare[1] else 2  # the columns from one cell to the next
        return "".join(line[: 3 * step : step] for line in lines[:3]).upper().replace(" ", "."), 3
    # A sign alone on its line is a move or a player.
    if not 1 < len(lines[0].strip()) < LONGEST_BOARD or re.search(NOT_A_BOARD, lines[0]):
        return None
    if signs := board_on_line(re.sub(_LABEL, "", lines[0])):
        return signs, 1
    top = _signs(lines[0].rstrip("\n").translate(_AS_ASCII))
    if not (len(top) >= 3 or _is_marks(top) or re.match(_MAY_BE_LABELLED, lines[0])):
        return None
    drawing = [
        line.rstrip("\n")[:LONGEST_BOARD].translate(_AS_ASCII)
        for line in takewhile(str.strip, lines)
    ]
    if " ".join(drawing[0].lower().replace("|", " ").split()) in _COLUMN_LABELS and (
        found := _labelled(drawing[1:])
    ):
        return found[0], found[1] + 1
    for rows in _ways_to_pick_rows(drawing):
        if signs := _grid([drawing[row] for row in rows[:3]]):
            return signs, rows[-1] + 1
    return _labelled(drawing) or _misdrawn(drawing)


def _board_with_stray(lines: list[str], number: int) -> tuple[RawBoard, int] | None:
    """A board that would be one but for a sign such as Z, and how many lines it takes."""
    cells = (re.sub(_LABEL, lambda label: " " * len(label[0]), line) for line in lines)
    drawing = list(takewhile(lambda line: line.strip() and not re.search(_WORD, line), cells))
    foreign = "".join(dict.fromkeys(re.findall(_FOREIGN, "".join(drawing))))
    # Some may label the rows, so each is tried alone, and then all but the digits together.
    for strays in filter(None, [*foreign[:_MAX_FOREIGN], re.sub("[0-9]", "", foreign)]):
        for blank in ".0":
            blanked = [line.translate(dict.fromkeys(map(ord, strays), blank)) for line in drawing]
            signs, height = _board_at(blanked) or ("", 0)
            if is_board(signs) and (signs.strip(".0") or height > 1 or "/" in drawing[0]):
                for row, line in enumerate(drawing[:height]):
                    if stray := re.search(f"[{re.escape(strays)}]", line):
                        place = place_at(number + row, stray.end())
                        return RawBoard(signs, place, stray=stray[0]), height
    return None


def _ways_to_pick_rows(drawing: list[str]) -> Iterator[list[int]]:
    """The indexes of three rows, and perhaps of a last line below them."""
    bare = {index for index, line in enumerate(drawing) if set(line.strip()) == {"|", " "}}
    ruled = {index for index, line in enumerate(drawing) if _is_rule(line)}
    for tall in _TALL_DRAWINGS:
        if all(
            kind == "m" or at in (bare if kind == "|" else ruled) for at, kind in enumerate(tall)
        ):
            yield [*(at for at, kind in enumerate(tall) if kind == "m"), len(tall) - 1]
    # Dashes may be a rule, or a row of blanks.
    rows = [index for index in range(len(drawing)) if index not in ruled][:3]
    if rows[:1] == [0] and not any(re.search("_|-(?!1)", drawing[row]) for row in rows):
        yield rows
    rows = [index for index, line in enumerate(drawing) if len(_signs(line)) == 3][:3]
    dotted = any(re.search("[.0-9]", drawing[row]) for row in rows) and ruled.intersection(rows)
    if rows[:1] == [0] and not dotted and ruled.issuperset(set(range(rows[-1])).difference(rows)):
        yield rows


def _labelled(drawing: list[str]) -> tuple[str, int] | None:
    """A board with a number or a letter before each row."""
    rows = [index for index, line in enumerate(drawing) if not _is_rule(line)][:3]
    texts = [drawing[row].lstrip() for row in rows]
    if "".join(text[:1] for text in texts) in _ROW_LABELS:
        signs = _grid([re.sub(r"^.[ :]", "", text) for text in texts])
        if signs and not set(signs) & NUMBERS:
            return signs, rows[-1] + 1
    signs = _grid(texts)
    return (signs, rows[-1] + 1) if signs and rows[0] == 0 and _is_marks(signs) else None


def _misdrawn(drawing: list[str]) -> tuple[str, int] | None:
    """Rows of marks that are not three of three. Reading them says so."""
    if _is_rule(drawing[0]):
        return None
    lines = list(takewhile(lambda line: _is_rule(line) or len(_signs(line)) > 1, drawing))
    rows = [_signs(line) for line in lines if not _is_rule(line)]
    signs = "".join(rows)
    if len(rows) > 1 and _is_marks(signs):
        # Nine cells in uneven rows would pass for a board, so only the first row is given.
        return signs if len(signs) != 9 else rows[0], len(lines)
    return None


def _grid(rows: list[str]) -> str | None:
    signs = list(map(_signs, rows))
    return "".join(signs) if {*map(len, signs)} == {3} and _is_drawn("".join(signs)) else None


def _signs(line: str) -> str:
    return signs_of(line if "|" in line or len(line) == 3 else line.strip(", \t")) or ""


def _is_rule(line: str) -> bool:
    return re.fullmatch(_RULE, line) is not None


def _is_drawn(signs: str) -> bool:
    """Numbers with gaps between them are moves, as in "0,1,"."""
    return is_board(signs) and not ("." in signs and set(signs) & set("-12"))


def _is_marks(signs: str) -> bool:
    return not signs.strip("XO.") and bool(signs.strip("."))
