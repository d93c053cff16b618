"""Turns a run of boards into games: each board that adds one mark is a move."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice

from ...game.game import Notice
from ...game.positions import move_between
from ...game.rules import CELL_NAMES, EMPTY, OPPONENT
from ...wording import counted
from ..boards.signs import NUMBERS, Legend, legend_for
from ..entry import Attempt, BadRecordError, Entry, Snapshot, Written, entry_or_error, skipped_lines
from ..judging.numbering import cell_name
from ..text.tokens import plain
from .keys import game_columns, game_keys, move_keys
from .metadata import described, merged
from .moves import attempt_in, is_refused, player_of

_SAMPLED = 500


def games_on_boards(
    written: Iterator[Written], first: str | None
) -> Iterator[Entry | BadRecordError]:
    """What is not a board passes through, in its place."""
    sample = list(islice(written, _SAMPLED))
    legend, told = _legend([item for item in sample if isinstance(item, Snapshot)], first)
    run = None
    for item in chain(sample, written):
        if isinstance(item, Snapshot) and run and run.takes(item, legend.position(item.signs)):
            continue
        if run:
            yield entry_or_error(run.entry, legend, told)
        if isinstance(item, Snapshot):
            run = _Run([item], [legend.position(item.signs) or ""])
        else:
            run = None
            yield item
    if run:
        yield entry_or_error(run.entry, legend, told)


@dataclass
class _Run:
    """Boards that follow from each other."""

    boards: list[Snapshot]
    positions: list[str]
    cells: list[int] = field(default_factory=list)
    """Where each board but the first adds its mark."""
    repeats: int = 0
    lines_skipped: int = 0
    """Around the repeats."""
    spoilt_by: Snapshot | None = None
    """The first board that goes on with the game, but holds a sign that is no mark."""

    def takes(self, board: Snapshot, position: str | None) -> bool:
        began = self.boards[0].record
        ids = ((board.record[key], began.get(key)) for key in game_columns(board.record))
        if not position or any(
            now != "" and plain(str(now)) != plain(str(then)) for now, then in ids
        ):
            return False
        last = self.boards[-1]
        if board.stray or last.stray:
            goes_on = all(
                was in (".", now) for was, now in zip(self.positions[-1], position, strict=False)
            )
            if goes_on and board.stray:
                self.spoilt_by = self.spoilt_by or board
            return goes_on and bool(board.stray)
        if position == self.positions[-1] and (self.cells or self._is_retry(board)):
            self.repeats += 1
            self.lines_skipped += board.skipped[1] if board.skipped and last.skipped else 0
            older, newer = last.record, board.record
            record = {**older, **newer} if is_refused(older) else {**newer, **older}
            self.boards[-1] = last._replace(
                record=record,
                notices=last.notices or board.notices,
                skipped=last.skipped or board.skipped,
            )
            return True
        if (cell := move_between(self.positions[-1], position)) is None:
            return False
        self.boards.append(board)
        self.positions.append(position)
        self.cells.append(cell)
        return True

    def _is_retry(self, board: Snapshot) -> bool:
        """Otherwise a first board that comes again begins a game of its own."""
        return is_refused(self.boards[-1].record) or is_refused(board.record)

    def entry(self, legend: Legend, told: str | None) -> Entry:
        start = self.boards[0]._replace(signs=legend.read(self.boards[0]))
        if self.spoilt_by:
            legend.read(self.spoilt_by)
        announced = self._announced_move()
        # A move stands with the board that it makes, or with the one that it is made on.
        is_ahead = announced is not None or (start.signs == EMPTY and _called(start))
        marks = [
            position[cell] for cell, position in zip(self.cells, self.positions[1:], strict=True)
        ]
        steps = list(zip(self.cells, marks, self.boards[0 if is_ahead else 1 :], strict=False))
        if announced is not None:
            steps.append((announced, OPPONENT[marks[-1]], self.boards[-1]))
        names = {mark: _called(board) for _, mark, board in steps}
        if start.signs.count(".") == 8:  # one mark has only one order
            steps.insert(0, (len(start.signs.rstrip(".")) - 1, start.signs.strip("."), start))
            names = {steps[0][1]: None if is_ahead else _called(start)} | names
            start = start._replace(signs=EMPTY)
        moves = [
            Attempt("drawn", divmod(cell, 3), CELL_NAMES[cell], mark) for cell, mark, _ in steps
        ]
        entry = Entry(moves, lambda index: steps[index][2].place, start=start, legend=told)
        entry.x_name, entry.o_name = (_as_name(names.get(mark)) for mark in "XO")
        if (to_move := _called(start, "to_move") or _called(start, "current")) in OPPONENT:
            entry.to_move = to_move
        entry.notices += (notice for board in self.boards for notice in board.notices)
        if texts := [board.skipped for board in self.boards if board.skipped]:
            count = self.lines_skipped + sum(count for _, count in texts)
            entry.notices.append(skipped_lines(texts[0][0], count, "text"))
        if self.repeats:
            repeats = f"{counted(self.repeats, 'repeated board')} skipped"
            entry.notices.append(Notice("repeated boards skipped", f"{start.place}: {repeats}"))
        facts = merged(board.record for board in self.boards)
        return described(entry, facts, lambda: start.place)

    def _announced_move(self) -> int | None:
        """Where each board comes with the move that is made next, the last move is on no board."""
        if not self.cells or is_refused(self.boards[-1].record):
            return None
        attempts = []
        with suppress(BadRecordError):
            attempts = [attempt_in(board.record) for board in self.boards]
        for base in (0, 1):
            names = [
                cell_name(move.kind, move.values, base, None) if move else "" for move in attempts
            ]
            if names and names[-1] and names[:-1] == [CELL_NAMES[cell] for cell in self.cells]:
                cell = CELL_NAMES.index(names[-1])
                last = self.positions[-1]
                mark = OPPONENT[last[self.cells[-1]]]
                if move_between(last, last[:cell] + mark + last[cell + 1 :]) is not None:
                    return cell
        return None


def _called(board: Snapshot, field: str = "player") -> str | None:
    keys = move_keys(tuple(board.record)).get(field)
    return player_of(board.record[keys[0]]) if keys else None


def _as_name(player: str | None) -> str | None:
    return player if player and player not in OPPONENT and player.strip("-.0123456789") else None


def _legend(boards: Sequence[Snapshot], first: str | None) -> tuple[Legend, str | None]:
    """Of two numbers, X is the one that some column calls X, or else the first to move."""
    legend, told = legend_for([board.signs for board in boards], first)
    if legend.x not in NUMBERS:
        return legend, told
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
        if is_known or count > 0.7 * len(pairs):
            # Beside an empty board, it can only be the player who is about to move.
            is_ahead = not {(EMPTY, "X"), (EMPTY, "O")}.isdisjoint(
                zip(positions, marks, strict=True)
            )
            if agrees == (is_ahead or key in known.get("to_move", ())):
                legend = legend.swapped()
            return legend, legend.told(f"as {key[:40]} says")
    return legend, told


def _last_mover(before: str, position: str) -> str | None:
    if position and (cell := move_between(before, position)) is not None:
        return position[cell]
    return {1: "X", -1: "O"}.get(position.count("X") - position.count("O"))
