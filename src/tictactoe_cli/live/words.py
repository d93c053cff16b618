"""The words of live play, in each language."""

from collections.abc import Mapping
from typing import NamedTuple

from ..player.prompt import KeyHelp


class CommandWords(NamedTuple):
    label: str
    """In the prompt."""
    help: str
    """On the help card."""


class Words(NamedTuple):
    """The defaults are English."""

    move: KeyHelp = ("b2", "move")
    typed_move: KeyHelp = ("a1 to c3", "move")
    skip: KeyHelp = ("any key", "skips")
    step: KeyHelp = ("←→", "move")
    back: KeyHelp = ("v", "back")
    help_title: str = "Three in a row wins"
    ways_to_move: tuple[KeyHelp, ...] = (
        ("b2, click", "play that cell"),
        ("←↑↓→ Enter", "pick a cell, and play it"),
    )
    commands: Mapping[str, CommandWords] = {
        "undo": CommandWords("undo", "take back your move"),
        "hint": CommandWords("hint", "show a best move"),
        "strength": CommandWords("strength", "set the computer's strength"),
        "save": CommandWords("save GIF", "save the game as a GIF"),
        "review": CommandWords("review", "see where the game was lost"),
        "rematch": CommandWords("rematch", "play again"),
        "help": CommandWords("help", ""),
        "quit": CommandWords("quit", "quit"),
    }
    you: str = "You"
    player: str = "Player"
    your_turn: str = "Your turn"
    thinking: str = "{name} is thinking…"
    you_win: str = "You win!"
    you_lose: str = "You lose"
    draws: str = "draws {count}"
    strengths: Mapping[str, str] = {
        "random": "random plays any free cell",
        "easy": "easy takes a win and blocks a loss, but can be beaten",
        "minimax": "minimax never loses",
    }
    how_to_move: str = "Type a cell such as b2, click it, or use the arrows and Enter"
    advice: str = "Try {cell}"
    saving: str = "Saving…"
    saved: str = "Saved {name} in {folder}"
    numbered: str = "Move {number}: {text}"
    lost_here: str = "This is where the game was lost"
    win_missed: str = "This is where the win slipped away"
    flawless: str = "Neither side made a mistake"
    taken: str = "{cell} is taken; pick a free cell"
    off_board: str = "{cell} is off the board; cells are A1 to C3"
    wrong_key: str = '"{key}" does nothing; type a cell, such as b2'
    no_move: str = '"{text}" is no move; type a cell, such as b2'
    needs_row: str = "{half}_ now the row: 1, 2 or 3"
    needs_column: str = "{half}_ now the column: A, B or C"
    nothing_to_undo: str = "There is no move to undo"
    still_playing: str = "Finish this game first"
    over: str = "The game is over"
    computers_play: str = "The computers are playing"
    no_computer: str = "No computer is playing"
    already_begun: str = "A position comes before the first move"


WORDS = {
    "en": Words(),
    "uk": Words(
        move=("b2", "хід"),
        typed_move=("від a1 до c3", "хід"),
        skip=("пробіл", "далі"),
        step=("←→", "хід"),
        back=("v", "закрити"),
        help_title="Перемагають три в ряд",
        ways_to_move=(
            ("b2, клік", "зробити хід у цю клітинку"),
            ("←↑↓→ Enter", "обрати клітинку і походити"),
        ),
        commands={
            "undo": CommandWords("назад", "скасувати свій хід"),
            "hint": CommandWords("підказка", "показати найкращий хід"),
            "strength": CommandWords("рівень", "рівень комп'ютера (також д)"),
            "save": CommandWords("у GIF", "зберегти гру як GIF"),
            "review": CommandWords("розбір", "побачити, де гру програно"),
            "rematch": CommandWords("реванш", "зіграти ще раз"),
            "help": CommandWords("довідка", ""),
            "quit": CommandWords("вихід", "вийти"),
        },
        you="Ви",
        player="Гравець",
        your_turn="Ваш хід",
        thinking="{name} думає…",
        you_win="Перемога!",
        you_lose="Поразка",
        draws="нічиїх {count}",
        strengths={
            "random": "random ходить у будь-яку вільну клітинку",
            "easy": "easy бачить на один хід уперед, і його можна обіграти",
            "minimax": "minimax ніколи не програє",
        },
        how_to_move="Введіть клітинку, як-от b2, клікніть її або оберіть стрілками й Enter",
        advice="Спробуйте {cell}",
        saving="Зберігаю…",
        saved="Збережено {name} у {folder}",
        numbered="Хід {number}: {text}",
        lost_here="Саме тут гру було програно",
        win_missed="Саме тут перемогу було втрачено",
        flawless="Жодна сторона не помилилася",
        taken="{cell} зайнята; оберіть вільну клітинку",
        off_board="{cell} поза дошкою; є клітинки від A1 до C3",
        wrong_key='"{key}" не діє; введіть клітинку, як-от b2',
        no_move='"{text}" не є ходом; введіть клітинку, як-от b2',
        needs_row="{half}_ тепер рядок: 1, 2 чи 3",
        needs_column="{half}_ тепер стовпець: A, B чи C",
        nothing_to_undo="Немає ходу, який можна скасувати",
        still_playing="Спершу дограйте цю гру",
        over="Гру завершено",
        computers_play="Грають комп'ютери",
        no_computer="Комп'ютер не грає",
        already_begun="Позицію задають перед першим ходом",
    ),
}
