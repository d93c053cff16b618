"""The words of the show, in each language."""

from typing import NamedTuple


class Messages(NamedTuple):
    game: str
    position: str
    marks_on: str
    start: str
    new_game: str
    to_move: str
    wins: str
    draw: str
    unfinished: str
    versus: str
    forfeits: str
    bot_forfeits: str
    causes: dict[str, str]
    blunders: dict[str, str]
    short_blunder: str
    values: dict[str, str]


LANGUAGES = {
    "en": Messages(
        game="Tic-tac-toe",
        position="Tic-tac-toe position",
        marks_on="{player} on {cells}",
        start="Start",
        new_game="New game! {player} to move",
        to_move="{player} to move",
        wins="{player} wins!",
        draw="Draw!",
        unfinished="Unfinished game",
        versus="vs",
        forfeits="{player} forfeits: tried {attempt}, {cause}",
        bot_forfeits="{player} forfeits: {reason}",
        causes={
            "taken": "which is taken",
            "off the board": "which is off the board",
            "out of turn": "out of turn",
            "unreadable": "which is no move",
        },
        blunders={
            "win": "{player} {move} throws away a win; better was {better}",
            "draw": "{player} {move} throws away a draw; better was {better}",
        },
        short_blunder="{player} {move}? Better was {better}",
        values={"win": "win", "draw": "draw", "loss": "loss"},
    ),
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
