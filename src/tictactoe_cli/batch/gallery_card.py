"""One game in the gallery: a link with its board, and data attributes for the page's script."""

import json
from html import escape

from ..frames.text import shortened
from ..game.game import Game
from ..game.perfect_play import Blunder
from ..game.rules import CELL_NAMES, letter, marks_on, winning_cells
from ..scene import game_text

_LONGEST_ID, _LONGEST_CAPTION = 80, 300
_VERDICTS = {"X": "X wins", "O": "O wins", "draw": "Draw", "unfinished": "Unfinished"}


def card(
    game: Game, link: str, source: str, players: dict[str, str], blunders: list[Blunder]
) -> str:
    captions = {after: shortened(text, _LONGEST_CAPTION) for after, text in game.captions}
    note = game_text.reason(game, "en") or captions.pop(0, "")
    data = {
        "result": game.result,
        "x": players["X"],
        "o": players["O"],
        "first": game.mover(0),
        "moves": " ".join(game.moves),
        "id": shortened(game.id or "", _LONGEST_ID),
        "blunders": ",".join(f"{b.number} {b.player} {b.lost} {b.better}" for b in blunders),
        "captions": json.dumps(captions, ensure_ascii=False) if captions else "",
    }
    attributes = "".join(f' data-{key}="{escape(value)}"' for key, value in data.items() if value)
    is_puzzle = game.start and game.result == "unfinished"
    verdict = game_text.turn(game.states[-1], "en") if is_puzzle else _VERDICTS[game.result]
    names = "".join(
        f'<span class="player {mark}">{escape(name or mark)}</span>'
        for mark, name in players.items()
        if any(players.values())
    )
    remark = f'<span class="note">{escape(note)}</span>' if note else ""
    return (
        f'<a class="card" href="{link}"{attributes}>{_board(game, blunders)}'
        f'<span class="line"><b>{verdict}</b>'
        f"<small><span>{escape(source)}</span> #{game.index}</small></span>{names}{remark}</a>"
    )


def _board(game: Game, blunders: list[Blunder]) -> str:
    """The marks of the first position, then those of the moves in order, for the page to replay."""
    states = game.states
    marks, won = marks_on(states[-1]), winning_cells(states[-1])
    given = marks_on(states[0])
    blundered = {blunder.move for blunder in blunders}
    shapes = []
    for cell in (*given, *map(CELL_NAMES.index, game.moves)):
        mark = letter(marks[cell])
        x, y = 15 + 30 * (cell % 3), 15 + 30 * (cell // 3)
        if mark == "X":
            outline = f"M{x - 7} {y - 7}l14 14m0-14l-14 14"
        else:
            outline = f"M{x} {y - 8}a8 8 0 1 0 .01 0z"
        if CELL_NAMES[cell] in blundered:
            shapes.append(f'<circle cx="{x + 11}" cy="{y - 11}" r="1.8"/>')
        classes = mark + " won" * (cell in won) + " given" * (cell in given)
        shapes.append(f'<path class="{classes}" d="{outline}"/>')
    return f'<svg viewBox="0 0 90 90" role="img" aria-label="{game.board}">{"".join(shapes)}</svg>'
