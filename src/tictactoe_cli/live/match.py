"""A game and its rematches: who may move, undo, hints and the score. Nothing here draws."""

from collections import Counter
from collections.abc import Mapping
from concurrent.futures import wait
from dataclasses import replace
from enum import Flag, auto
from random import Random
from typing import Any, NamedTuple

from tic_tac_toe_3x3.logic.models import GameState

from ..animations.endings.registry import rematch_endings
from ..frames.text import shortened
from ..game.bots import ForfeitError
from ..game.game import Game
from ..game.perfect_play import best_cells, is_level, threats, values
from ..game.players import COMPUTERS
from ..game.puzzles import best_cell, moves_to_win
from ..game.rules import CELL_NAMES, free_cells, letter
from ..scene.game_text import LONGEST_NAME
from .background_bot import BackgroundBot
from .translations import Words

HUMAN = "human"
DEFAULT_PLAYERS = {"X": HUMAN, "O": "easy"}

_FRESH_SEEDS = 1_000_000


class RefusedError(Exception):
    """A player asked for what cannot be done now. The message tells them why."""


class Phase(Flag):
    """What the player is doing. Only a whole screen stays in an ending or a review."""

    PLAYING = auto()
    ENDING = auto()
    OVER = auto()
    REVIEW = auto()
    SOLVING = auto()
    ANSWERED = auto()
    AFTER_GAME = ENDING | OVER | REVIEW
    GAME = PLAYING | AFTER_GAME
    PUZZLE = SOLVING | ANSWERED


class Lineup(NamedTuple):
    """The kind of player for "X" and "O", and the index of the first game in their score."""

    players: dict[str, str]
    first_game: int


class GameMatch:
    """`players` gives the kind of player for "X" and "O", and `opening` what all games share.

    With `vary_endings`, the games take turns with the endings. A player that is
    neither human nor one of our computers must be put in `bots`, by its mark, before it moves.
    """

    MODES = Phase.GAME

    def __init__(
        self, players: Mapping[str, str], opening: Game, words: Words, *, vary_endings: bool = False
    ) -> None:
        self.lineup, self._opening, self.words = Lineup(dict(players), 0), opening, words
        self.bots: dict[str, BackgroundBot] = {}
        self._players_with_computer = DEFAULT_PLAYERS
        self._vary_endings = vary_endings
        self.games: list[Game] = []
        self.rematch()

    @property
    def players(self) -> dict[str, str]:
        return self.lineup.players

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def state(self) -> GameState:
        return self.game.states[-1]

    @property
    def is_over(self) -> bool:
        return self.game.result != "unfinished"

    @property
    def mode(self) -> Phase:
        return Phase.OVER if self.is_over else Phase.PLAYING

    @property
    def has_human(self) -> bool:
        return HUMAN in self.players.values()

    @property
    def has_computer(self) -> bool:
        return set(self.players.values()) != {HUMAN}

    @property
    def human_has_moved(self) -> bool:
        return HUMAN in map(self.player_of, self.game.states[:-1])

    @property
    def adjustable_computer(self) -> str | None:
        """The mark of the computer whose strength can be changed: O, if both can."""
        return next((mark for mark in "OX" if self.players[mark] in COMPUTERS), None)

    @property
    def you(self) -> str | None:
        """The mark of the human, if there is just one."""
        humans = [mark for mark, player in self.players.items() if player == HUMAN]
        return humans[0] if len(humans) == 1 else None

    @property
    def headline(self) -> str:
        """The result as it concerns `you`. A draw needs no other words than the show's."""
        if not self.you or self.game.result not in self.players:
            return ""
        return self.words.you_win if self.game.result == self.you else self.words.you_lose

    @property
    def verdict(self) -> str:
        """The winner by name, or else the headline."""
        name = self.given_name(self.game.result)
        return self.words.name_wins.format(name=name) if name else self.headline

    @property
    def computer_to_move(self) -> bool:
        return not self.is_over and self.player_of(self.state) != HUMAN

    @property
    def played(self) -> list[Game]:
        """The games worth keeping: a rematch without a move is none."""
        return self.games[:1] + [game for game in self.games[1:] if game.moves or game.forfeit]

    @property
    def score(self) -> Counter[str]:
        """How many games between these players have each result."""
        return Counter(game.result for game in self.games[self.lineup.first_game :])

    def player_of(self, state: GameState) -> str:
        return self.players[letter(state.current_mark)]

    def given_name(self, mark: str) -> str:
        names = {"X": self.game.x_name, "O": self.game.o_name}
        return shortened(names.get(mark) or "", LONGEST_NAME)

    def name(self, mark: str) -> str:
        """The given name, or else a word for the player. A bot has that of its function."""
        human = self.words.you if self.you else self.words.player
        kind = self.players[mark].rpartition(":")[2]
        return self.given_name(mark) or (human if self.players[mark] == HUMAN else kind)

    def status(self, state: GameState) -> str:
        """Whose turn it is in `state`, where we can say more than the show's "X to move"."""
        mark = letter(state.current_mark)
        if state.game_over:
            return ""
        if self.players[mark] != HUMAN and (self.you or mark in self.bots):
            return self.words.thinking.format(name=self.name(mark))
        if name := self.given_name(mark):
            return self.words.name_to_move.format(name=name, mark=mark)
        return self.words.your_turn if self.you else ""

    def change_strength(self) -> str:
        """Give the computer the next strength, and say what that does."""
        if not (mark := self.adjustable_computer):
            raise RefusedError(
                self.words.no_strength if self.has_computer else self.words.no_computer
            )
        kinds = list(COMPUTERS)
        stronger = kinds[(kinds.index(self.players[mark]) + 1) % len(kinds)]
        self._change_players({**self.players, mark: stronger})
        return self.words.strengths[self.players[mark]]

    def switch_players(self) -> None:
        """From a computer to two humans, or back. They go on with this game, or start the next."""
        if self.is_over:
            self.rematch()
        if self.has_computer:
            self._players_with_computer = self.players
            self._change_players(dict.fromkeys("XO", HUMAN))
        else:
            self._change_players(self._players_with_computer)

    def move(self, cell: int) -> None:
        self._check_turn()
        if cell not in free_cells(self.state):
            raise RefusedError(self.words.taken.format(cell=CELL_NAMES[cell]))
        self._add(cell)

    def bot_is_thinking(self, wait_seconds: float = 0) -> bool:
        """Whether `computer_move` would have to wait. A bot that is to move begins to think."""
        bot = self.bots.get(letter(self.state.current_mark)) if self.computer_to_move else None
        return bool(bot and wait([bot.answer(self.game)], wait_seconds).not_done)

    def computer_move(self) -> None:
        game, state = self.game, self.state
        if computer := COMPUTERS.get(self.player_of(state)):
            # Seeded by the position, so that an undo leaves no trace on the rest of the game.
            rng = Random(f"{game.seed}:{' '.join(game.moves)}")
            self._add(computer(state.current_mark, rng).choose(state))
            return
        try:
            self._add(self.bots[letter(state.current_mark)].answer(game).result())
        except ForfeitError as error:
            self.games[-1] = error.ended(game)

    def hint(self) -> tuple[int, str]:
        """A best move, and what it achieves."""
        self._check_turn()
        state = self.state
        cell = best_cell(state)
        if win_in := moves_to_win(state):
            kind = {1: "wins", 2: "forks"}.get(win_in, "forces")
        elif values(state)[cell] == "loss":
            kind = "lost"
        elif threats(state):
            kind = "blocks"
        else:
            kind = "only" if len(best_cells(state)) == 1 < len(free_cells(state)) else "draws"
        return cell, self.words.hints[kind].format(cell=CELL_NAMES[cell])

    def undo(self) -> int:
        """Take back the last move of a human, with the answer to it. Returns its cell."""
        moves, states = self.game.moves, self.game.states
        for count in reversed(range(len(moves))):
            if self.player_of(states[count]) == HUMAN:
                self._go_back(count)
                return CELL_NAMES.index(moves[count])
        raise RefusedError(self.words.nothing_to_undo)

    def set_up(self, position: str | None) -> None:
        """Start this game and its rematches from `position`, in place of a computer's opening."""
        if self.human_has_moved:
            raise RefusedError(self.words.already_begun)
        self._opening = replace(self._opening, start=position)
        self._go_back(0)
        self.update(start=position)

    def rematch(self) -> None:
        given = self._opening.seed
        seed = Random().randrange(_FRESH_SEEDS) if given is None else given + len(self.games)
        self.games.append(replace(self._opening, seed=seed))

    def update(self, **facts: Any) -> None:
        self.games[-1] = replace(self.game, **facts)

    def _change_players(self, players: Mapping[str, str]) -> None:
        """The score starts anew. A game that others have already decided is not part of it."""
        is_decided = self.is_over or bool(self.game.moves and not is_level(self.state))
        self.lineup = Lineup(dict(players), len(self.games) if is_decided else len(self.games) - 1)

    def _add(self, cell: int) -> None:
        self.update(moves=(*self.game.moves, CELL_NAMES[cell]))
        if self._vary_endings and self.state.game_over:
            self.update(ending=self._next_ending())

    def _go_back(self, count: int) -> None:
        captions = tuple(said for said in self.game.captions if said[0] <= count)
        moves = self.game.moves[:count]
        self.update(moves=moves, captions=captions, ending=None, forfeit=None, reason=None)

    def _next_ending(self) -> str | None:
        """The first win gets the best one. A draw in the first game gets the usual one: None."""
        earlier = self.games[:-1]
        best, *others = rematch_endings()
        was_won = any(game.states[-1].winner for game in earlier)
        if self.state.winner and not was_won:
            return best
        if not earlier:
            return None
        Random(earlier[0].seed).shuffle(others)
        turns = [*others, best]
        return turns[(sum(game.ending is not None for game in earlier) - was_won) % len(turns)]

    def _check_turn(self) -> None:
        if self.is_over:
            raise RefusedError(self.words.refusals["OVER"])
        if self.computer_to_move:
            raise RefusedError(self.words.not_your_turn if self.you else self.words.computers_play)
