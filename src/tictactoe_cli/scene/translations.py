"""The words of the show, in each language."""

from collections.abc import Mapping
from typing import NamedTuple


class Messages(NamedTuple):
    """The defaults are English."""

    game: str = "Tic-tac-toe"
    position: str = "Tic-tac-toe position"
    marks_on: str = "{player} on {cells}"
    start: str = "Start"
    new_game: str = "New game! {player} to move"
    to_move: str = "{player} to move"
    wins: str = "{player} wins!"
    draw: str = "Draw!"
    unfinished: str = "Unfinished game"
    versus: str = "vs"
    pairing: str = "{x} vs {o}"
    forfeits: str = "{player} forfeits: tried {attempt}, {cause}"
    bot_forfeits: str = "{player} forfeits: {reason}"
    causes: Mapping[str, str] = {
        "taken": "which is taken",
        "off the board": "which is off the board",
        "out of turn": "out of turn",
        "unreadable": "which is no move",
    }
    blunders: Mapping[str, str] = {
        "win": "{player} {move} throws away a win; better was {better}",
        "draw": "{player} {move} throws away a draw; better was {better}",
    }
    short_blunder: str = "{player} {move}? Better was {better}"
    values: Mapping[str, str] = {"win": "win", "draw": "draw", "loss": "loss"}


LANGUAGES = {
    "en": Messages(),
    "uk": Messages(
        game="Хрестики-нулики",
        position="Позиція в хрестиках-нуликах",
        marks_on="{player} на {cells}",
        start="Початок",
        new_game="Нова гра! Хід {player}",
        to_move="Хід {player}",
        wins="Переміг {player}!",
        draw="Нічия!",
        unfinished="Незавершена гра",
        versus="проти",
        pairing="{x} — {o}",  # after "проти" a name would have to be declined
        forfeits="Технічна поразка {player}: спроба {attempt}, {cause}",
        bot_forfeits="Технічна поразка {player}: {reason}",
        causes={
            "taken": "клітинка зайнята",
            "off the board": "поза дошкою",
            "out of turn": "поза чергою",
            "unreadable": "це не хід",
        },
        blunders={
            "win": "{player} {move} втрачає перемогу; краще було {better}",
            "draw": "{player} {move} втрачає нічию; краще було {better}",
        },
        short_blunder="{player} {move}? Краще було {better}",
        values={"win": "виграш", "draw": "нічия", "loss": "поразка"},
    ),
}
