"""A run of puzzles: judging each move, refuting a wrong one, and the streak. Nothing here draws."""

from itertools import groupby
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ..animations.endings.registry import NONE
from ..game.game import Game
from ..game.perfect_play import best_cells, values
from ..game.puzzles import TOP_LEVEL, Puzzle, best_cell, moves_to_win, next_puzzle
from ..game.rules import CELL_NAMES, OPPONENT, letter
from .match import HUMAN, GameMatch, Lineup, Phase
from .translations import Words

_SOLVED_PER_LEVEL = 2
_STREAK_FOR_FIREWORKS = 5


class PuzzleMatch(GameMatch):
    """Each game is a puzzle. The same `seed` and answers give the same ones, after any `first`."""

    MODES = Phase.PUZZLE

    def __init__(self, seed: int, words: Words, first: Puzzle | None = None) -> None:
        self.seed, self._first, self._rng = seed, first, Random(f"{seed}:puzzles")
        self.puzzles: list[Puzzle] = []
        self.results: list[bool] = []
        """For each puzzle that has been judged, whether it was solved at once and unaided."""
        self._refutation = ""
        self._stop_after: int | None = None
        """The number of moves, where the puzzle ends before its game does."""
        super().__init__({}, Game(), words)

    @property
    def puzzle(self) -> Puzzle:
        return self.puzzles[-1]

    @property
    def streak(self) -> int:
        return [*reversed(self.results), False].index(False)

    @property
    def best_streak(self) -> int:
        return max((sum(run) for _, run in groupby(self.results)), default=0)

    @property
    def is_refuting(self) -> bool:
        return bool(self._refutation)

    @property
    def is_over(self) -> bool:
        return super().is_over or len(self.game.moves) == self._stop_after

    @property
    def mode(self) -> Phase:
        return Phase.ANSWERED if self.is_over or self.is_refuting else Phase.SOLVING

    @property
    def computer_to_move(self) -> bool:
        """After a wrong move it plays both sides, to show where that leads."""
        return not self.is_over if self.is_refuting else super().computer_to_move

    @property
    def verdict(self) -> str:
        if self.is_refuting or not self.is_over:
            return self._refutation
        if not self.results[-1]:
            return self.words.solved_with_help
        return self.words.solved if self.streak < 2 else self.words.in_a_row.format(self.streak)

    def status(self, state: GameState) -> str:
        """The task, with the moves that are left for it."""
        if self.is_refuting or state.game_over:
            return ""
        if letter(state.current_mark) == self.puzzle.mark:
            return self.words.tasks[moves_to_win(state)].format(mark=self.puzzle.mark)
        right = self.words.right_move if self.puzzle.win_in else self.words.only_draw
        return right.format(cell=self.game.moves[-1 if state == self.state else -2])

    def move(self, cell: int) -> None:
        before = self.state
        super().move(cell)
        if cell not in best_cells(before):
            self._refute(cell, values(before)[cell])
            self._judge(solved=False)
        elif self.state.game_over or not self.puzzle.win_in:
            self._stop_after = len(self.game.moves)
            self._judge(solved=True)
            if self.streak and self.streak % _STREAK_FOR_FIREWORKS == 0:
                self.update(ending="fireworks")

    def computer_move(self) -> None:
        self._add(best_cell(self.state))

    def hint(self) -> tuple[int, str]:
        advice = super().hint()
        self._judge(solved=False)
        return advice

    def retry(self) -> None:
        self._refutation, self._stop_after = "", None
        self.update(moves=(), captions=(), ending=NONE)

    def rematch(self) -> None:
        """Go on to the next puzzle."""
        level = min(1 + sum(self.results) // _SOLVED_PER_LEVEL, TOP_LEVEL)
        puzzle, self._first = self._first or next_puzzle(level, self.puzzles, self._rng), None
        self.puzzles.append(puzzle)
        self.lineup = Lineup({puzzle.mark: HUMAN, OPPONENT[puzzle.mark]: "minimax"}, 0)
        self.games.append(Game(first=puzzle.first, start=puzzle.position, seed=self.seed))
        self.retry()

    def _refute(self, cell: int, value: str) -> None:
        state = self.state
        self._refutation = self.words.refutations[value].format(
            cell=CELL_NAMES[cell],
            mark=letter(state.current_mark),
            reply=CELL_NAMES[best_cell(state)],
        )
        if value == "win":  # played out, a slow win would look like a success
            self._stop_after = len(self.game.moves) + 1

    def _judge(self, *, solved: bool) -> None:
        """Only the first judgement of a puzzle counts."""
        if len(self.results) < len(self.puzzles):
            self.results.append(solved)
