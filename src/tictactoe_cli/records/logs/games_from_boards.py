"""Turns a run of boards into games: each board that adds one mark is a move."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, pairwise

from ...errors.wording import brief, counted
from ...game.name_matching import latin
from ...game.positions import move_between
from ...game.rules import CELL_NAMES, EMPTY, OPPONENT
from ..boards.cell_spellings import NUMBERS, Legend, legend_for
from ..entry import Attempt, BadRecordError, Entry, RawBoard, Written, entry_or_error
from .keys import game_columns, game_keys, matching, move_keys
from .metadata import apply_metadata, merged
from .moves import attempt_in, is_refused, player_of

_BOARDS_SAMPLED = 500
# By chance, a column of marks agrees with the mover half the time. One that a few retries or wrong
# rows have shifted still does far more often.
_LEAST_AGREEMENT = 0.7
_FEWEST_POSITIONS = 10  # fewer may be games with some boards missing
_ANSWER = r"(?:best|optimal|correct|perfect|minimax)(?:move|action|cell|value|score)?s?|solution"
_IF_GAMES = "If its rows do belong to games, add a column or a key called game that says to which."


def games_on_boards(
    written: Iterator[Written], first: str | None
) -> Iterator[Entry | BadRecordError]:
    """What is not a board passes through, in its place."""
    for item in written:
        if isinstance(item, RawBoard):
            yield from _games(chain([item], written), first)
        else:
            yield item


def _games(written: Iterator[Written], first: str | None) -> Iterator[Entry | BadRecordError]:
    sample = list(islice(written, _BOARDS_SAMPLED))
    legend, explanation = _legend([item for item in sample if isinstance(item, RawBoard)], first)
    runs = [run for run in _runs(sample, legend) if isinstance(run, _Chain)]
    answer = next((key for run in runs for key in matching(_ANSWER, (*run.boards[0].record,))), "")
    are_positions = _are_positions(runs, bool(answer))
    if are_positions and answer and any(run.cells for run in runs):
        cause = f"this is a table of positions, each with its {brief(answer)}, not a log of games"
        raise BadRecordError(cause, hint=_IF_GAMES)
    for run in _runs(chain(sample, written), legend, joins=not are_positions):
        yield entry_or_error(run.entry, legend, explanation) if isinstance(run, _Chain) else run


def _runs(
    written: Iterable[Written], legend: Legend, joins: bool = True
) -> Iterator["_Chain | Entry | BadRecordError"]:
    run = None
    for item in written:
        if run and not (joins and isinstance(item, RawBoard) and run.take(item, legend)):
            yield run
            run = None
        if not isinstance(item, RawBoard):
            yield item
        elif not run:
            run = _Chain(item, legend.position(item.signs) or "")
    if run:
        yield run


def _are_positions(runs: list["_Chain"], has_answers: bool) -> bool:
    """Whether boards that follow from each other do so only by chance, or by being sorted.

    In a log, a game begins at its beginning. In a list of positions, a run begins in the middle,
    and either ends there or branches off from the run before.
    """
    if any(game_columns(run.boards[0].record) for run in runs):
        return False
    loose = [
        run
        for before, run in pairwise(runs)
        if run.begins_late and (has_answers or not run.cells or run.branches_from(before))
    ]
    in_loose, in_all = (sum(len(run.boards) for run in some) for some in (loose, runs))
    if has_answers:
        return 4 * in_loose > in_all
    return len(loose) >= _FEWEST_POSITIONS and 2 * in_loose > in_all


class _Chain:
    """Boards that follow from each other."""

    def __init__(self, board: RawBoard, position: str) -> None:
        self.boards, self.positions = [board], [position]
        self.cells: list[int] = []
        """Where each board but the first adds its mark."""
        self.repeats = 0
        self.notices, self.skipped = board.notices, board.skipped
        self.with_stray = board if board.stray else None

    @property
    def begins_late(self) -> bool:
        return len(self.positions[0].replace(".", "")) > 1

    def branches_from(self, other: "_Chain") -> bool:
        """Whether it begins with another move in a position that `other` went through."""
        start, end = self.positions[0], other.positions[-1]
        return sum(now not in (".", then) for now, then in zip(start, end, strict=False)) == 1

    def take(self, board: RawBoard, legend: Legend) -> bool:
        """Add `board` if it belongs to this game, and say whether it does."""
        position = legend.position(board.signs)
        began, last = self.boards[0].record, self.boards[-1]
        ids = ((board.record[key], began.get(key)) for key in game_columns(board.record))
        if not position or any(
            now != "" and latin(str(now)) != latin(str(then)) for now, then in ids
        ):
            return False
        # Unless it is a retry, a first board that comes again begins a game of its own.
        may_repeat = self.cells or is_refused(last.record) or is_refused(board.record)
        if board.stray:
            if any(
                was not in (".", now)
                for was, now in zip(self.positions[-1], position, strict=False)
            ):
                return False
            self.with_stray = self.with_stray or board
        elif position == self.positions[-1] and may_repeat:
            self.repeats += 1
            older, newer = last.record, board.record
            record = {**older, **newer} if is_refused(older) else {**newer, **older}
            self.boards[-1] = last._replace(record=record)
        elif (cell := move_between(self.positions[-1], position)) is not None:
            self.boards.append(board)
            self.positions.append(position)
            self.cells.append(cell)
        else:
            return False
        self.notices += board.notices
        self.skipped += board.skipped
        return True

    def entry(self, legend: Legend, explanation: str | None) -> Entry:
        start = self.boards[0]._replace(signs=legend.read(self.with_stray or self.boards[0]))
        announced = self._announced_move()
        # A move stands with the board that it makes, or with the one that it is made on.
        is_ahead = announced is not None or (start.signs == EMPTY and _player_beside(start))
        marks = [
            position[cell] for cell, position in zip(self.cells, self.positions[1:], strict=True)
        ]
        steps = list(zip(self.cells, marks, self.boards[0 if is_ahead else 1 :], strict=False))
        if announced is not None:
            steps.append((announced, OPPONENT[marks[-1]], self.boards[-1]))
        names = {mark: _player_beside(board) for _, mark, board in steps}
        if start.signs.count(".") == 8:  # one mark has only one order
            steps.insert(0, (len(start.signs.rstrip(".")) - 1, start.signs.strip("."), start))
            names = {steps[0][1]: None if is_ahead else _player_beside(start)} | names
            start = start._replace(signs=EMPTY)
        to_move = _player_beside(start, "to_move") or _player_beside(start, "current")
        entry = Entry(
            tuple(Attempt("drawn", divmod(at, 3), CELL_NAMES[at], mark) for at, mark, _ in steps),
            lambda index: steps[index][2].place,
            x_name=_as_name(names.get("X")),
            o_name=_as_name(names.get("O")),
            start=start,
            to_move=to_move if to_move in OPPONENT else None,
            legend=explanation,
            notices=self.notices + self.skipped.notices("text"),
        )
        if self.repeats:
            repeats = f"{start.place}: {counted(self.repeats, 'repeated board')} skipped"
            entry = entry.noting("repeated boards skipped", repeats)
        return apply_metadata(entry, merged(b.record for b in self.boards), lambda: start.place)

    def _announced_move(self) -> int | None:
        """Where each board comes with the move that is made next, the last move is on no board."""
        if not self.cells or is_refused(self.boards[-1].record):
            return None
        attempts = []
        with suppress(BadRecordError):
            attempts = [attempt_in(board.record) for board in self.boards]
        for base in (0, 1):
            names = [move.cell(base) if move else "" for move in attempts]
            if names and names[-1] and names[:-1] == [CELL_NAMES[cell] for cell in self.cells]:
                cell = CELL_NAMES.index(names[-1])
                last = self.positions[-1]
                mark = OPPONENT[last[self.cells[-1]]]
                if move_between(last, last[:cell] + mark + last[cell + 1 :]) is not None:
                    return cell
        return None


def _player_beside(board: RawBoard, field: str = "player") -> str | None:
    keys = move_keys(tuple(board.record)).get(field)
    return player_of(board.record[keys[0]]) if keys else None


def _as_name(player: str | None) -> str | None:
    return player if player and player not in OPPONENT and player.strip("-.0123456789") else None


def _legend(boards: Sequence[RawBoard], first: str | None) -> tuple[Legend, str | None]:
    """Of two numbers, X is the one that some column calls X, or else the first to move."""
    legend, explanation = legend_for([board.signs for board in boards], first)
    if legend.x not in NUMBERS:
        return legend, explanation
    positions = [legend.position(board.signs) or "" for board in boards]
    movers = list(map(_last_mover, ["", *positions], positions))
    keys = tuple(dict.fromkeys(key for board in boards for key in board.record))
    about_game = {key for found in game_keys(keys).values() for key in found}
    known = move_keys(keys)
    for key in keys:
        marks = [player_of(board.record.get(key)) for board in boards]
        pairs = [pair for pair in zip(marks, movers, strict=True) if {*pair} <= {"X", "O"}]
        is_known = key in known.get("player", ()) or key in known.get("to_move", ())
        if key in about_game or len({mark for mark, _ in pairs}) < (1 if is_known else 2):
            continue
        agrees, count = Counter(mark == mover for mark, mover in pairs).most_common(1)[0]
        if is_known or count > _LEAST_AGREEMENT * len(pairs):
            # Beside an empty board, it can only be the player who is about to move.
            is_ahead = not {(EMPTY, "X"), (EMPTY, "O")}.isdisjoint(
                zip(positions, marks, strict=True)
            )
            if agrees == (is_ahead or key in known.get("to_move", ())):
                legend = legend.swapped()
            return legend, legend.explained(f"as {brief(key)} says")
    return legend, explanation


def _last_mover(before: str, position: str) -> str | None:
    if position and (cell := move_between(before, position)) is not None:
        return position[cell]
    return {1: "X", -1: "O"}.get(position.count("X") - position.count("O"))
