"""`ttt simulate`: games between computer players, as JSON Lines."""

import json

import click

from ...errors import OptionError
from ...game.game import Game
from ...game.players import COMPUTERS
from ...game.simulation import every_game, played_games
from ...records.options import ReadOptions
from ..printing import print_lines
from ..reading import GAME

_EXAMPLES = """\b
Examples:
  ttt simulate -X random -O minimax --games 100 --seed 7 > games.jsonl
  ttt simulate --all | ttt check -
"""
_PLAYER = click.Choice(list(COMPUTERS), case_sensitive=False)


@click.command("simulate", epilog=_EXAMPLES)
@click.option("-X", "x_player", type=_PLAYER, help="Who plays X. [default: random]")
@click.option("-O", "o_player", type=_PLAYER, help="Who plays O. [default: random]")
@click.option("--games", type=click.IntRange(min=1), metavar="N", help="How many. [default: 1]")
@click.option("--seed", type=int, metavar="N", help="Another seed, other games. [default: 0]")
@GAME["first"]
@click.option("--all", "every", is_flag=True, help="Each of the 255,168 possible games.")
def command(
    x_player: str | None,
    o_player: str | None,
    games: int | None,
    seed: int | None,
    first: str | None,
    every: bool,
) -> None:
    """Write games between computer players to standard output, as JSON Lines."""
    first = ReadOptions(first=first).first or "X"
    if not every:
        x_player, o_player = x_player or "random", o_player or "random"
        simulated = played_games(x_player, o_player, games or 1, seed or 0, first)
    elif (x_player, o_player, games, seed) == (None,) * 4:
        simulated = every_game(first)
    else:
        raise OptionError("--all writes every game, so it takes no -X, -O, --games or --seed")
    print_lines(map(_as_json, simulated))


def _as_json(game: Game) -> str:
    names = {"X": game.x_name, "O": game.o_name} if game.x_name else {}
    first = {"first": game.first} if game.first != "X" else {}
    return json.dumps({**names, **first, "moves": game.moves, "result": game.result})
