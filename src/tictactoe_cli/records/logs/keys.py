"""What logs call their keys and columns."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from itertools import chain

from ...game.name_matching import simplified

# For each field its keys, the likeliest first, in lower case and without punctuation.
_NAME_KEYS = "{0}name {0} {0}model {0}player {0}agent player{0} model{0} agent{0} name{0} player{1}"
_GAME_KEYS = {
    "moves": "moves actions history movelist movehistory actionhistory",
    "x_name": _NAME_KEYS.format("x", 1),
    "o_name": _NAME_KEYS.format("o", 2),
    "players": "players agents",
    "id": "matchid gameid episodeid id uuid game match episode gamenumber gameno",
    "starts": "starts whostarts startplayer firstmover firstmark goesfirst",
    "first": "first firstplayer startingplayer startingmark starter",
    "seed": "seed",
    "label": "winner result outcome",
    "reason": "invalidreason reason",
    "ending": "ending",
    "captions": "captions",
    "forfeit": "forfeit",
    "start": "start startboard startposition startingboard initialboard initialstate",
    "board": "board boardstate state grid cells squares position finalboard observation",
    "side": "player1choice player1mark player1symbol",
}
_MOVE_KEYS = {
    "row": "row moverow",
    "column": "col column movecol movecolumn",
    "cell": "cell movecell action position pos square move",  # beside another, "move" only counts
    "counter": "turn ply step turnnumber movenumber turnno moveno",
    "player": "mark symbol movemark player moveplayer agent side",
    "to_move": "tomove toplay next nextplayer playertomove turn",
    "current": "currentplayer currentturn",  # beside a move's board, it may be who just moved
    "valid": "valid isvalid wasvalid validmove movevalid legal islegal legalmove accepted",
    "invalid": "invalid isinvalid invalidmove illegal isillegal illegalmove rejected",
    "error": "error errormessage errortype",
    "status": "status movestatus outcome moveoutcome result moveresult",
}
_NAMES_A_GAME = (
    r"(?:game|match|episode)(?:id|idx|index|key|name|no|nr|num|number)?"
    r"|(?!move|turn|step|event|request|player).*uuid"
)


def _finder(table: Mapping[str, str]) -> Callable[[tuple[str, ...]], dict[str, list[str]]]:
    # The records of one log have the same keys, so they are looked up once.
    @lru_cache(maxsize=16)
    def find(keys: tuple[str, ...]) -> dict[str, list[str]]:
        given = {simplified(str(key)): key for key in reversed(keys)}
        found = {
            field: [given[key] for key in usual.split() if key in given]
            for field, usual in table.items()
        }
        return {field: keys for field, keys in found.items() if keys}

    return find


game_keys = _finder(_GAME_KEYS)
move_keys = _finder(_MOVE_KEYS)


@lru_cache(maxsize=16)
def unknown_keys(keys: tuple[str, ...]) -> list[str]:
    known = {*chain(*game_keys(keys).values(), *move_keys(keys).values())}
    return [key for key in keys if key not in known]


def game_columns(keys: Iterable[str]) -> list[str]:
    """Those that together tell which game a move or a board belongs to."""
    return matching(_NAMES_A_GAME, tuple(keys))


@lru_cache(maxsize=16)
def matching(pattern: str, keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if re.fullmatch(pattern, simplified(key))]
