"""The words of live play, in each language."""

from typing import NamedTuple

KeyHelp = tuple[str, str]
"""A key, and what it does."""


class Words(NamedTuple):
    move: KeyHelp
    typed_move: KeyHelp
    undo: KeyHelp
    hint: KeyHelp
    rematch: KeyHelp
    quit: KeyHelp
    pause: KeyHelp
    resume: KeyHelp
    frame: KeyHelp
    marker: KeyHelp
    speed: KeyHelp
    skip: str
    advice: str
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
    score: str
    draws: str


WORDS = {
    "en": Words(
        move=("b2 / arrows+Enter / click", "move"),
        typed_move=("a1 to c3", "move"),
        undo=("u", "undo"),
        hint=("h", "hint"),
        rematch=("r", "rematch"),
        quit=("q", "quit"),
        pause=("space", "pause"),
        resume=("space", "play"),
        frame=("←→", "frame"),
        marker=("↑↓", "marker"),
        speed=("+-", "speed"),
        skip="any key skips",
        advice="Try {cell}",
        taken="{cell} is taken; pick a free cell",
        off_board="{cell} is off the board; cells are A1 to C3",
        wrong_key="{key} does nothing; type a cell, such as b2",
        no_move="{text} is no move; type a cell, such as b2",
        needs_row="{half}_ now the row: 1, 2 or 3",
        needs_column="{half}_ now the column: A, B or C",
        nothing_to_undo="There is no move to undo",
        still_playing="Finish this game first",
        over="The game is over",
        computers_play="The computers are playing",
        score="Score: X {x}, O {o}",
        draws="draws {count}",
    ),
    "uk": Words(
        move=("b2 / стрілки+Enter / клік", "хід"),
        typed_move=("від a1 до c3", "хід"),
        undo=("u", "назад"),
        hint=("h", "підказка"),
        rematch=("r", "реванш"),
        quit=("q", "вихід"),
        pause=("пробіл", "пауза"),
        resume=("пробіл", "далі"),
        frame=("←→", "кадр"),
        marker=("↑↓", "мітка"),
        speed=("+-", "темп"),
        skip="пробіл: далі",
        advice="Спробуйте {cell}",
        taken="{cell} зайнята; оберіть вільну клітинку",
        off_board="{cell} поза дошкою; є клітинки від A1 до C3",
        wrong_key="{key} не діє; введіть клітинку, як-от b2",
        no_move="{text} не є ходом; введіть клітинку, як-от b2",
        needs_row="{half}_ тепер рядок: 1, 2 чи 3",
        needs_column="{half}_ тепер стовпець: A, B чи C",
        nothing_to_undo="Немає ходу, який можна скасувати",
        still_playing="Спершу дограйте цю гру",
        over="Гру завершено",
        computers_play="Грають комп'ютери",
        score="Рахунок: X {x}, O {o}",
        draws="нічиїх {count}",
    ),
}
