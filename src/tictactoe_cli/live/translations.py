"""The words of live play, in each language."""

from collections.abc import Mapping
from typing import NamedTuple

from ..player.prompt import KeyHelp


class Words(NamedTuple):
    """The defaults are English."""

    move: KeyHelp = ("b2", "move")
    typed_move: KeyHelp = ("a1 to c3, or 1 to 9", "move")
    skip: KeyHelp = ("any key", "skips")
    steps: tuple[KeyHelp, ...] = (("←", "earlier"), ("→", "later"))
    back: KeyHelp = ("v", "back")
    help_title: str = "Three in a row wins"
    ways_to_move: tuple[KeyHelp, ...] = (
        ("b2, click", "play that cell"),
        ("1 to 9", "play a cell, counted by rows"),
        ("←↑↓→ Enter", "pick a cell, and play it"),
    )
    # Each as the prompt names it, and as the help card explains it.
    commands: Mapping[str, tuple[str, str]] = {
        "together": ("two players", "two players, no computer"),
        "computer": ("computer", "play against the computer"),
        "retry": ("try again", "try this puzzle again"),
        "next": ("next puzzle", "go on to the next puzzle"),
        "undo": ("undo", "take back your move"),
        "hint": ("hint", "show a best move"),
        "strength": ("strength", "set the computer's strength"),
        "save": ("save GIF", "save the game as a GIF"),
        "review": ("review", "see where the game was lost"),
        "rematch": ("rematch", "play again"),
        "help": ("help", ""),
        "quit": ("quit", "quit"),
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
        "medium": "medium also makes two threats at once, but can be trapped",
        "minimax": "minimax never loses",
    }
    how_to_move: str = "Type a cell such as b2 or 5, click it, or use the arrows and Enter"
    name_to_move: str = "{name} ({mark}) to move"
    name_wins: str = "{name} wins!"
    played: str = "{name} played {cell}"
    two_players: str = "Two players now take turns"
    computer_joins: str = "The computer is playing now"
    too_small: str = "Enlarge the window to {}x{}"
    hints: Mapping[str, str] = {
        "wins": "Try {cell}: it wins",
        "forks": "Try {cell}: it makes two threats, and only one can be stopped",
        "forces": "Try {cell}: it forces a win in three",
        "blocks": "Try {cell}: it blocks a line, and holds the draw",
        "only": "Try {cell}: it is the only move that draws",
        "draws": "Try {cell}: it keeps the draw, and no move forces a win",
        "lost": "Against perfect play every move loses; try {cell}",
    }
    puzzle: str = "Puzzle {}"
    streak: str = "streak {}"
    best_streak: str = "best {}"
    puzzle_help_title: str = "A hint or a wrong move ends the streak"
    tasks: tuple[str, ...] = (
        "{mark} to move: find the only move that draws",
        "{mark} to move: win now",
        "{mark} to move: win in two",
        "{mark} to move: win in three",
    )
    right_move: str = "Yes, {cell}"
    only_draw: str = "Yes, {cell} holds the draw"
    refutations: Mapping[str, str] = {
        "win": "{cell} is too slow: {mark} answers {reply}, and holds out longer",
        "draw": "{cell} does not win: {mark} answers {reply}, and draws",
        "loss": "{cell} loses: {mark} answers {reply}, and wins",
    }
    solved: str = "Solved!"
    in_a_row: str = "Solved! That is {} in a row"
    solved_with_help: str = "Solved, but it does not count for the streak"
    puzzle_summary: str = "Puzzles solved: {solved} of {count}, best streak {streak}"
    saved_files: str = "Saved {}"
    saving: str = "Saving…"
    saved: str = "Saved {name} in {folder}"
    numbered: str = "Move {number}: {text}"
    lost_here: str = "This is where the game was lost"
    win_missed: str = "This is where the win was missed"
    flawless: str = "Neither side made a mistake"
    taken: str = "{cell} is taken; pick a free cell"
    off_board: str = "{cell} is off the board; cells are A1 to C3"
    wrong_key: str = '"{key}" does nothing; type a cell, such as b2'
    no_move: str = '"{text}" is not a move; type a cell, such as b2'
    needs_row: str = "{half}_ now the row: 1, 2 or 3"
    digit_or_row: str = "{half}_ plays {cell}, unless you add a column: A, B or C"
    nothing_to_undo: str = "There is no move to undo"
    nothing_to_review: str = "There is no move to review"
    refusals: Mapping[str, str] = {
        "PLAYING": "Finish this game first",
        "OVER": "The game is over",
        "SOLVING": "Make your move first",
        "ANSWERED": "Press r to try again, or n for the next puzzle",
    }
    not_your_turn: str = "Wait for the computer's move"
    no_strength: str = "The strength of a bot cannot be changed"
    computers_play: str = "The computers are playing"
    no_computer: str = "No computer is playing"
    already_begun: str = "A position can only be set before the first move"


WORDS = {
    "en": Words(),
    "uk": Words(
        move=("b2", "хід"),
        typed_move=("від a1 до c3, або від 1 до 9", "хід"),
        skip=("пробіл", "далі"),
        steps=(("←", "раніше"), ("→", "пізніше")),
        back=("v", "закрити"),
        help_title="Перемагають три в ряд",
        ways_to_move=(
            ("b2, клік", "зробити хід у цю клітинку"),
            ("від 1 до 9", "хід за номером клітинки"),
            ("←↑↓→ Enter", "обрати клітинку і походити"),
        ),
        commands={
            "together": ("удвох", "грати удвох, без комп'ютера"),
            "computer": ("комп'ютер", "грати з комп'ютером"),
            "retry": ("ще раз", "спробувати цю задачу ще раз"),
            "next": ("наступна задача", "перейти до наступної задачі"),
            "undo": ("назад", "скасувати свій хід"),
            "hint": ("підказка", "показати найкращий хід"),
            "strength": ("рівень", "рівень комп'ютера (також д)"),
            "save": ("у GIF", "зберегти гру як GIF"),
            "review": ("розбір", "побачити, де гру програно"),
            "rematch": ("реванш", "зіграти ще раз"),
            "help": ("довідка", ""),
            "quit": ("вихід", "вийти"),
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
            "medium": "medium створює дві загрози водночас, але потрапляє в пастки",
            "minimax": "minimax ніколи не програє",
        },
        how_to_move="Введіть клітинку, як-от b2 чи 5, клікніть її або оберіть стрілками й Enter",
        name_to_move="Ходить {name} ({mark})",
        name_wins="Перемагає {name}!",
        played="Останній хід: {cell} ({name})",
        two_players="Тепер ви граєте удвох",
        computer_joins="Тепер грає комп'ютер",
        too_small="Збільште вікно до {}x{}",
        hints={
            "wins": "Спробуйте {cell}: це перемога",
            "forks": "Спробуйте {cell}: це дві загрози, а спинити можна лише одну",
            "forces": "Спробуйте {cell}: це перемога за три ходи",
            "blocks": "Спробуйте {cell}: це перекриває ряд і рятує нічию",
            "only": "Спробуйте {cell}: лише цей хід дає нічию",
            "draws": "Спробуйте {cell}: це нічия, а певного виграшу немає",
            "lost": "Проти бездоганної гри порятунку немає; спробуйте {cell}",
        },
        puzzle="Задача {}",
        streak="серія {}",
        best_streak="рекорд {}",
        puzzle_help_title="Підказка чи помилка перериває серію",
        tasks=(
            "Хід {mark}: знайдіть єдиний хід до нічиєї",
            "Хід {mark}: виграйте одразу",
            "Хід {mark}: виграйте за два ходи",
            "Хід {mark}: виграйте за три ходи",
        ),
        right_move="Так, {cell}",
        only_draw="Так, {cell} рятує нічию",
        refutations={
            "win": "{cell} лише відкладає перемогу: {mark} відповідає {reply}",
            "draw": "{cell} не виграє: {mark} відповідає {reply}, і буде нічия",
            "loss": "{cell} програє: {mark} відповідає {reply} і перемагає",
        },
        solved="Розв'язано!",
        in_a_row="Розв'язано! Уже {} поспіль",
        solved_with_help="Розв'язано, але поза серією",
        puzzle_summary="Розв'язано задач: {solved} з {count}, найдовша серія {streak}",
        saved_files="Збережено {}",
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
        digit_or_row="{half}_ це хід {cell}, якщо не додати стовпець: A, B чи C",
        nothing_to_undo="Немає ходу, який можна скасувати",
        nothing_to_review="Немає ходів для розбору",
        refusals={
            "PLAYING": "Спершу дограйте цю гру",
            "OVER": "Гру завершено",
            "SOLVING": "Спершу зробіть хід",
            "ANSWERED": "Натисніть r, щоб повторити, або n для наступної задачі",
        },
        not_your_turn="Зачекайте на його хід",
        no_strength="У бота немає рівнів",
        computers_play="Грають комп'ютери",
        no_computer="Комп'ютер не грає",
        already_begun="Позицію задають перед першим ходом",
    ),
}
