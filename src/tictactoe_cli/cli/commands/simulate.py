"""`ttt simulate`: games between computer players or bots, as JSON Lines."""

import json
from contextlib import ExitStack

import click

from ...errors import OptionError
from ...game.bots import Bot, is_bot
from ...game.game import Game
from ...game.simulation import every_game, played_games
from ...records.options import ReadOptions
from ..flags.games import GAME
from ..flags.players import PlayerName
from ..streams import print_lines

_EXAMPLES = """\b
Examples:
  ttt simulate -X random -O minimax --games 100 --seed 7 > games.jsonl
  ttt simulate -O bot.py:move --all | ttt check - --annotate
"""
_PLAYER = PlayerName()
_X_HELP = f"X's player: {_PLAYER.listed}. [default: random]"


@click.command("simulate", epilog=_EXAMPLES)
@click.option("-X", "x_player", type=_PLAYER, help=_X_HELP)
@click.option("-O", "o_player", type=_PLAYER, help="O's player, as for -X. [default: random]")
@click.option(
    "--games", type=click.IntRange(min=1), metavar="N", help="How many games to play. [default: 1]"
)
@click.option(
    "--seed", type=int, metavar="N", help="The same seed gives the same games. [default: 0]"
)
@GAME["first"]
@click.option(
    "--all",
    "every",
    is_flag=True,
    help="Write every possible game. A side without -X or -O tries every legal move.",
)
def command(
    x_player: str | None,
    o_player: str | None,
    games: int | None,
    seed: int | None,
    first: str | None,
    every: bool,
) -> None:
    """Write games between computer players to standard output, as JSON Lines.

    A player can be your own bot, given as FILE.py:FUNCTION. The function gets the board, such as
    "X...O....", and its mark, and returns a cell, such as "B2". If it raises an error or makes an
    illegal move, it loses that game.
    """
    first = ReadOptions(first=first).first or "X"
    if every and (games, seed) != (None, None):
        raise OptionError("--all writes every game, so it takes no --games or --seed")
    with ExitStack() as bots:
        players: dict[str, str | Bot] = {}
        for mark, name in (("X", x_player), ("O", o_player)):
            if name and is_bot(name):
                players[mark] = bots.enter_context(
                    Bot(name, None if seed is None else f"{seed}:{mark}")
                )
            elif name or not every:
                players[mark] = name or "random"
        simulated = (
            every_game(players, first)
            if every
            else played_games(players["X"], players["O"], games or 1, seed or 0, first)
        )
        print_lines(map(_as_json, simulated))


def _as_json(game: Game) -> str:
    names = {"X": game.x_name, "O": game.o_name} if game.x_name else {}
    first = {"first": game.first} if game.first != "X" else {}
    forfeit = {"forfeit": str(game.forfeit), "reason": game.reason} if game.forfeit else {}
    return json.dumps({**names, **first, "moves": game.moves, "result": game.result, **forfeit})
