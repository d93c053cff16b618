"""Games that nobody recorded: those between computer players, and all that can be played."""

from collections.abc import Iterator, Mapping
from random import Random

from tic_tac_toe_3x3.logic.models import GameState

from ..errors import warn
from .bots import Bot, ForfeitError
from .game import ANYONE, Game
from .players import COMPUTERS, Computer
from .rules import CELL_NAMES, MARKS, after_move, empty_board, free_cells, letter, position_of

Players = Mapping[str, str | Bot]
"""For "X" and "O", a bot or a name in `COMPUTERS`."""


def played_games(x: str | Bot, o: str | Bot, count: int, seed: int, first: str) -> Iterator[Game]:
    """A longer run starts with the games of a shorter one."""
    players = {"X": x, "O": o}
    seated = _seated(players, Random(f"{seed}:simulate"))
    names = _names(players)
    for _ in range(count):
        state, moves = empty_board(first), []
        try:
            while not state.game_over:
                cell = seated[letter(state.current_mark)].choose(state)
                moves.append(CELL_NAMES[cell])
                state = after_move(state, cell)
        except ForfeitError as error:
            yield error.ended(Game(tuple(moves), first, *names))
        else:
            yield Game(tuple(moves), first, *names)


def every_game(players: Players, first: str = "X") -> Iterator[Game]:
    """Each game that can come about. A mark without a player tries every free cell."""
    seated = _seated(players, Random())
    names = _names(players)
    answers: dict[str, int] = {}
    varying: set[Bot] = set()

    def cells_to_try(state: GameState) -> list[int]:
        player = seated.get(letter(state.current_mark))
        if not isinstance(player, Bot):
            return player.liked_cells(state) if player else free_cells(state)
        cell, board = player.choose(state), position_of(state)
        if answers.setdefault(board, cell) != cell and player not in varying:
            varying.add(player)
            warn(
                f"{player.name} answers {board} in more than one way, so these are not all of "
                "its games: if it loses none of them, it may still be beatable"
            )
        return [cell]

    def continuations(state: GameState, moves: tuple[str, ...]) -> Iterator[Game]:
        if state.game_over:
            yield Game(moves, first, *names)
            return
        try:
            for cell in cells_to_try(state):
                yield from continuations(after_move(state, cell), (*moves, CELL_NAMES[cell]))
        except ForfeitError as error:
            yield error.ended(Game(moves, first, *names))

    return continuations(empty_board(first), ())


def _seated(players: Players, rng: Random) -> dict[str, Computer | Bot]:
    return {
        mark: COMPUTERS[player](MARKS[mark], rng) if isinstance(player, str) else player
        for mark, player in players.items()
    }


def _names(players: Players) -> tuple[str | None, str | None]:
    names = {mark: who if isinstance(who, str) else who.name for mark, who in players.items()}
    return (names.get("X", ANYONE), names.get("O", ANYONE)) if names else (None, None)
