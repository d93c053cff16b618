"""Turns the tokens of one game into moves: drops move numbers, and finds marks and pairs."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby

from ...errors.wording import quoted
from ...game.game import Notice
from ...game.name_matching import latin
from ...game.rules import letter
from ..entry import Attempt, BadRecordError, Entry, NoRecordError
from .tokens import Token, tokens_of, without_brackets

LONGEST_CAPTION = 280
LONGEST_FIELD = 100  # a longer one is talk, and neither a move nor a verdict

_REFUSALS = ("invalid", "illegal", "rejected")
_MOVES = ("name", "number", "pair", "unreadable")
_VARIATION = (
    "the moves in these brackets seem to be a variation, and a record holds one line of play; "
    "remove it, or put it in a caption, as in {A1 was better}"
)
_IN_BRACES = (
    "these braces could hold a move or a caption; "
    "remove them for a move, or add a word or a sign for a caption, as in {C3!}"
)


def read_movetext(tokens: list[Token]) -> Entry:
    kinds = {token.kind for token in tokens}
    captions = [token for token in tokens if token.kind == "caption"]
    brackets = [token for token in tokens if token.kind == "bracket"]
    tokens = [token for token in tokens if token.kind not in ("caption", "bracket")]
    if "unreadable" in kinds:
        _refuse_prose(tokens)
    tokens, label = _without_result(tokens, "name" in kinds)
    notices: list[Notice] = []
    as_pair = None
    if "number" in kinds:
        tokens = _with_zeros_as_marks(tokens)
        notices += _doubts_about_counting(tokens)
        tokens = _without_move_numbers(tokens, bool(kinds & {"name", "pair"}), notices)
        tokens, as_pair = _with_pairs(tokens, notices)

    moves: list[Attempt] = []
    starts: list[Token] = []
    mark = None
    for token in tokens:
        if token.kind == "mark":
            if mark:
                break
            mark = token
        elif token.kind == "result":
            raise BadRecordError(f"moves follow the result {quoted(token.text)}", token.place)
        elif not mark and moves and moves[-1].player and _is_verdict(token, starts[-1]):
            moves[-1] = moves[-1]._replace(refused=True)
        else:
            moves.append(token.move(mark and _player(mark)))
            starts.append(token)
            mark = None
    if mark:
        raise BadRecordError(f"no move follows the mark {mark.text}", mark.place)
    _refuse_variations(brackets, starts)
    return Entry(
        tuple(moves),
        lambda index: starts[index].place,
        label=label,
        captions=_placed_captions(captions, starts),
        as_pair=as_pair and as_pair.move(moves[0].player),
        notices=tuple(notices),
    )


def read_move(text: str) -> Attempt:
    """The one move in a field of a log, such as "B2", "4", "1,1" or "x(1,1)"."""
    return _read_move(text) if len(text) < LONGEST_FIELD else Attempt("unreadable", (), text)


@lru_cache(maxsize=1024)
def _read_move(text: str) -> Attempt:
    tokens = _with_zeros_as_marks(without_brackets(tokens_of(text)))
    player = _player(tokens.pop(0)) if tokens[1:] and tokens[0].kind == "mark" else None
    kinds = [token.kind for token in tokens]
    if kinds == ["number", "number"]:
        first, second = tokens
        if second.gap != ".":
            return _pair(first, second).move(player)
        if second.values == (0,):  # a column of whole numbers with gaps, as pandas saves it
            return first.move(player)
    elif len(kinds) == 1 and kinds[0] in _MOVES:
        return tokens[0].move(player)
    return Attempt("unreadable", (), text.strip(), player)


def are_pairs(couples: Sequence[Sequence[int]]) -> bool:
    """Whether numbers that come in twos are rows and columns, and not two moves each."""
    numbers = [number for couple in couples for number in couple]
    if set(numbers) <= {0, 1, 2} or set(numbers) <= {1, 2, 3}:
        return True
    # An attempt off the board does not turn the pairs around it into an illegal run of cells.
    fitting = [(row, column) for row, column in couples if _fits(row, column)]
    return any(row == column for row, column in fitting) or (
        2 * len(fitting) > len(couples) and len(set(numbers)) < len(numbers)
    )


def _placed_captions(
    captions: Sequence[Token], moves: Sequence[Token]
) -> tuple[tuple[int, str], ...]:
    """Each caption on one line, with how many of `moves` precede it. Neighbours are joined."""
    starts = [move.start for move in moves]
    texts: dict[int, str] = {}
    for caption in captions:
        if not caption.text.endswith("}"):
            cause = "this brace is never closed; a caption ends with }, and holds no other brace"
            raise BadRecordError(cause, caption.place)
        after = bisect(starts, caption.start)
        text = texts[after] = " ".join([*texts.get(after, "").split(), *caption.text[1:-1].split()])
        if len(text) > LONGEST_CAPTION:
            cause = f"a caption may have {LONGEST_CAPTION} characters, but this has {len(text):,}"
            raise BadRecordError(cause, caption.place)
    return tuple((after, text) for after, text in texts.items() if text)


def _refuse_prose(tokens: list[Token]) -> None:
    """A word among moves may be an illegal attempt, but moves among words are not a record.

    Prose opens with a word and has no fewer words than cells, or has over two words for each cell.
    """
    said = [next(same) for _, same in groupby(tokens, lambda token: token.text)]  # not retries
    words = [token for token in said if token.kind == "unreadable"]
    cells = [token for token in said if token.kind in ("name", "pair")]
    cells = cells or [token for token in said if token.kind == "number"]
    opens_with_word = not cells or words[0].start < cells[0].start
    if len(words) >= (max(2, len(cells)) if opens_with_word else 2 * len(cells) + 2):
        seems = f"{quoted(words[0].text)} is not a move, and this seems to be prose"
        raise NoRecordError(seems, words[0].place)


def _refuse_variations(brackets: list[Token], moves: list[Token]) -> None:
    """Moves may all stand in brackets. Those that stand deeper than others were not played."""
    opened: list[Token] = []
    around: list[tuple[int, Token | None]] = []
    # A pair such as (1,1) begins at its own bracket, and is sorted before it.
    for token in sorted([*moves, *brackets], key=lambda token: token.start):
        if token.kind == "bracket":
            if token.text in "([{":
                opened.append(token)
            elif opened and opened[-1].text + token.text in ("()", "[]", "{}"):
                opened.pop()
        elif token.kind != "unreadable":
            around.append((len(opened), opened[-1] if opened else None))
    main_line = min((depth for depth, _ in around), default=0)
    for depth, bracket in around:
        if bracket and depth > main_line:
            raise BadRecordError(_IN_BRACES if bracket.text == "{" else _VARIATION, bracket.place)


def _is_verdict(word: Token, move: Token) -> bool:
    """As in "O: A1 (invalid)". Where moves have no marks, the word may be the next attempt."""
    return word.line == move.line and word.text.lower() in _REFUSALS


def _player(mark: Token) -> str:
    return letter(latin(mark.text).upper())


def _fits(*numbers: int) -> bool:
    return all(0 <= number <= 3 for number in numbers)


def _pair(row: Token, column: Token) -> Token:
    text = row.text + column.gap + column.text
    return row._replace(kind="pair", values=row.values + column.values, text=text)


def _without_result(tokens: list[Token], lettered: bool) -> tuple[list[Token], str | None]:
    label = None
    if tokens and tokens[-1].kind == "result":
        tokens, label = tokens[:-1], tokens[-1].text
    if lettered and len(tokens) > 2 and tokens[-1].kind == tokens[-2].kind == "number":
        score = latin(_pair(*tokens[-2:]).text).replace(" ", "").replace(":", "-")
        if score in ("1-0", "0-1"):
            return tokens[:-2], score
    return tokens, label


def _with_zeros_as_marks(tokens: list[Token]) -> list[Token]:
    """The digit 0 is the naught where it stands as one: "0-A1", "0(1,1)", "X:4 0:8"."""
    marked = list(tokens)
    for index, token in enumerate(tokens[:-1]):
        if token.kind == "number" and token.values == (0,):
            after = tokens[index + 1]
            like_x = index > 1 and marked[index - 2].kind == "mark" and after.gap.strip() != ""
            like_x = like_x and after.gap == tokens[index - 1].gap and after.gap[0] in ":-="
            before_cell = after.kind in ("name", "pair") and after.gap[:1] not in (".", ")", "\n")
            counts_on = index == 0 and tokens[2:3] and tokens[2].values == (1,)  # "0: B2 1: A1"
            if like_x or (before_cell and not counts_on):
                marked[index] = token._replace(kind="mark")
    return marked


def _doubts_about_counting(tokens: list[Token]) -> list[Notice]:
    """Numbers in twos, where the first of each counts up, can be meant in two ways."""
    if len(tokens) < 4 or len(tokens) % 2 or any(token.kind != "number" for token in tokens):
        return []
    counts, seconds = [token.values[0] for token in tokens[::2]], tokens[1::2]
    if counts[0] not in (0, 1) or counts != list(range(counts[0], counts[0] + len(counts))):
        return []
    within, between = {token.gap for token in seconds}, {token.gap for token in tokens[2::2]}
    fit = _fits(*counts, *(token.values[0] for token in seconds))
    if fit and within == {"."}:
        doubt = "are read as move numbers; write a row and a column as 1,1"
    elif not fit and within.isdisjoint(between) and not any(map(str.strip, within)):
        doubt = "are read as cells; write move numbers as 1. and 2."
    else:
        return []
    message = f"{tokens[0].place}: the numbers that count up from {counts[0]} {doubt}"
    return [Notice("numbers that count up", message)]


def _without_move_numbers(tokens: list[Token], named: bool, notices: list[Notice]) -> list[Token]:
    """Among `named` cells any number may count moves; among numbers, only "1." and "1)" do."""
    kept: list[Token] = []
    last: int | None = None
    moves = 0
    for token, after in zip(tokens, [*tokens[1:], None], strict=True):
        if token.kind == "number" and after:
            number = token.values[0]
            dotted = after.gap.startswith((".", ")", ":")) and not token.gap.endswith("(")
            if last is None:
                in_order = number in (0, 1) and not kept
            else:
                in_order = number in (last + 1, moves + 1) or (named and number == last)
            if in_order and (dotted or (named and after.kind != "number")):
                last = number
                continue
            if dotted and (named or last is not None):
                cause = f"move number {number} is out of order"
                if not named:
                    raise BadRecordError(cause, token.place)
                notices.append(Notice("move numbers out of order", f"{token.place}: {cause}"))
                last = number
                continue
        if token.kind == "number" and named:
            if kept and kept[-1].kind == "unreadable" and kept[-1].line == token.line:
                words = quoted(f"{kept[-1].text} {token.text}")
                seems = f"{words} is not a move, and seems to be a heading or prose"
                raise NoRecordError(seems, kept[-1].place)
            raise BadRecordError(
                f"{token.text} is neither a move number nor a cell like the others", token.place
            )
        kept.append(token)
        moves += token.kind != "mark"
    return kept


def _with_pairs(tokens: list[Token], notices: list[Notice]) -> tuple[list[Token], Token | None]:
    """Join the numbers into pairs, if what parts a pair's halves never parts two pairs.

    Just two numbers stay apart, and their pair is given beside them.
    """
    at = [index for index, token in enumerate(tokens) if token.kind == "number"]
    rows, columns = at[::2], at[1::2]
    if not at or [index + 1 for index in rows] != columns:
        return tokens, None
    within = {tokens[index].gap for index in columns}
    between = {tokens[index].gap for index in rows[1:] if _follows_number(tokens, index)}
    is_parted = within & between or any(set(gap) & set("\n()[]>") for gap in within)
    if is_parted or not all(_follows_number(tokens, index) for index in columns):
        return tokens, None

    pairs = {index: _pair(tokens[index], tokens[index + 1]) for index in rows}
    couples = [pair.values for pair in pairs.values()]
    if not are_pairs(couples):
        if len(couples) > 1 and any("," in gap for gap in within) and _fits(*couples[0]):
            message = "the numbers come in twos, but do not all fit a row and a column"
            notices.append(Notice("pairs read as cells", f"{message}; each is taken as a cell"))
        return tokens, None
    if len(couples) == 1 and len(set(couples[0])) == 2:
        return tokens, pairs[rows[0]]
    return [pairs.get(at, token) for at, token in enumerate(tokens) if at - 1 not in pairs], None


def _follows_number(tokens: list[Token], index: int) -> bool:
    """Whether nothing but a gap, not even a move number, parts a token from a number before it."""
    before, token = tokens[index - 1], tokens[index]
    touches = before.column + len(before.text) + len(token.gap) == token.column
    return before.kind == "number" and (touches or "\n" in token.gap)
