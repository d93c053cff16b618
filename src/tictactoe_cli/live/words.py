"""The words of live play, in each language."""

from typing import NamedTuple

from ..player.prompt import KeyHelp


class CommandWords(NamedTuple):
    label: str
    """In the prompt."""
    help: str
    """On the help card."""


class Words(NamedTuple):
    move: KeyHelp
    typed_move: KeyHelp
    skip: KeyHelp
    step: KeyHelp
    back: KeyHelp
    help_title: str
    ways_to_move: tuple[KeyHelp, ...]
    commands: dict[str, CommandWords]
    you: str
    player: str
    your_turn: str
    thinking: str
    you_win: str
    you_lose: str
    draws: str
    strengths: dict[str, str]
    how_to_move: str
    advice: str
    saving: str
    saved: str
    numbered: str
    lost_here: str
    win_missed: str
    flawless: str
    taken: str
    off_board: str
    wrong_key: str
    no_move: str
    needs_row: str
    needs_column: str
    nothing_to_undo: str
    still_playing: str
    over: str
    computers_play: str
    no_computer: str
    already_begun: str


WORDS = {
    "en": Words(
        move=("b2", "move"),
        typed_move=("a1 to c3", "move"),
        skip=("any key", "skips"),
        step=("←→", "move"),
        back=("v", "back"),
        help_title="Three in a row wins",
        ways_to_move=(
            ("b2, click", "play that cell"),
            ("←↑↓→ Enter", "pick a cell, and play it"),
        ),
        commands={
            "undo": CommandWords("undo", "take back your move"),
            "hint": CommandWords("hint", "show a best move"),
            "strength": CommandWords("strength", "set the computer's strength"),
            "save": CommandWords("save GIF", "save the game as a GIF"),
            "review": CommandWords("review", "see where the game was lost"),
            "rematch": CommandWords("rematch", "play again"),
            "help": CommandWords("help", ""),
            "quit": CommandWords("quit", "quit"),
        },
        you="You",
        player="Player",
        your_turn="Your turn",
        thinking="{name} is thinking…",
        you_win="You win!",
        you_lose="You lose",
        draws="draws {count}",
        strengths={
            "random": "random plays any free cell",
            "easy": "easy takes a win and blocks a loss, but can be beaten",
            "minimax": "minimax never loses",
        },
        how_to_move="Type a cell such as b2, click it, or use the arrows and Enter",
        advice="Try {cell}",
        saving="Saving…",
        saved="Saved {name} in {folder}",
        numbered="Move {number}: {text}",
        lost_here="This is where the game was lost",
        win_missed="This is where the win slipped away",
        flawless="Neither side made a mistake",
        taken="{cell} is taken; pick a free cell",
        off_board="{cell} is off the board; cells are A1 to C3",
        wrong_key='"{key}" does nothing; type a cell, such as b2',
        no_move='"{text}" is no move; type a cell, such as b2',
        needs_row="{half}_ now the row: 1, 2 or 3",
        needs_column="{half}_ now the column: A, B or C",
        nothing_to_undo="There is no move to undo",
        still_playing="Finish this game first",
        over="The game is over",
        computers_play="The computers are playing",
        no_computer="No computer is playing",
        already_begun="A position comes before the first move",
    ),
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
