"""A finished game, move by move, with what perfect play has to say."""

from dataclasses import replace

from ..animations.options import ShowOptions
from ..frames.canvas import Canvas
from ..frames.frame import Frame
from ..frames.style import PLAIN, Style
from ..frames.text_writer import NOTE_STYLE, QUIET_STYLE, STATUS_STYLE, StyledText, TextWriter
from ..game.choices import OVERLAYS
from ..game.game import Game
from ..game.rules import CELL_NAMES
from ..player.keys import Key
from ..scene import game_text
from ..scene.board import bare_board
from ..scene.layout import BoardLayout, frame_size
from ..scene.marks import style_of
from ..scene.overlays import draw_chosen_cell
from ..scene.stage import Stage
from .translations import WORDS

_STEP_SECONDS = 0.8
_STEPS = {"left": -1, "up": -1, "backspace": -1, "right": 1, "down": 1, " ": 1, "enter": 1}
_LIST_COLUMNS = len("  > 9 X B2 ?")


def turning_point(game: Game) -> int | None:
    """The number of the last blunder. All play after it was perfect, so it settled the result."""
    return max((blunder.number for blunder in game.blunders), default=None)


def conclusion(game: Game, lang: str) -> str:
    words = WORDS[lang]
    if game.forfeit:
        return game_text.reason(game, lang)
    if turning_point(game) is None:
        return words.flawless
    return words.win_missed if game.result == "draw" else words.lost_here


def findings(game: Game, lang: str) -> list[str]:
    """The review in words alone."""
    lines = [
        WORDS[lang].numbered.format(number=number, text=wordings[0])
        for number, wordings in game_text.remarks(game, lang).items()
    ]
    return [*lines, conclusion(game, lang)]


class Review:
    """Plays up to the turning point and stops there. From the first key on, the player steps."""

    def __init__(self, game: Game, lang: str, now: float, speed: float) -> None:
        self._game, self._lang = game, lang
        self._remarks = game_text.remarks(game, lang)
        self._stop = turning_point(game) or len(game.moves)
        self._pause = _STEP_SECONDS / speed
        self._number = 1
        self.deadline = now + self._pause if self._stop > 1 else None

    @property
    def news(self) -> str:
        return conclusion(self._game, self._lang) if self._number == self._stop else ""

    def advance(self, now: float) -> None:
        while self.deadline is not None and self.deadline <= now:
            self._number += 1
            self.deadline = self.deadline + self._pause if self._number < self._stop else None

    def press(self, key: Key) -> None:
        if isinstance(key, str) and key in _STEPS:
            self.deadline = None
            self._number = min(max(self._number + _STEPS[key], 1), len(self._game.moves))

    def picture(self, options: ShowOptions) -> Frame:
        game, number = self._game, self._number
        layout = BoardLayout.for_screen(*options.size)
        before, after = game.states[number - 1 : number + 1]
        played, canvas = CELL_NAMES.index(game.moves[number - 1]), Canvas.over(bare_board(layout))
        stage = Stage(layout, game, self._lang, options.ascii, OVERLAYS)
        if number in self._remarks:
            # What each cell was worth to the player who then chose this one.
            stage.fill_cells(canvas, before)
            draw_chosen_cell(canvas, stage, before, played)
        else:
            stage = replace(stage, overlay=("numbers", "threats"))
            stage.fill_cells(canvas, after, lit=True, pointed=[played])
        writer = TextWriter(canvas, options.ascii)
        self._draw_status(writer, layout.status_row)
        self._draw_list(writer, layout)
        return canvas.frame()

    def _draw_status(self, writer: TextWriter, row: int) -> None:
        """The longest wording that fits."""
        game, number = self._game, self._number
        move = f"{game.mover(number - 1)} {game.moves[number - 1]}"
        if number == len(game.moves):
            move += f" · {game_text.outcome(game, self._lang)}"
        wordings = self._remarks.get(number, [move])
        full = WORDS[self._lang].numbered.format(number=number, text=wordings[0])
        lines = [[(text, STATUS_STYLE)] for text in (full, *wordings)]
        writer.centre(row, next(filter(writer.fits, lines), lines[-1]))

    def _draw_list(self, writer: TextWriter, layout: BoardLayout) -> None:
        """The moves to the right of the board, if there is room, with a ? for each blunder."""
        columns, rows = frame_size(layout.cell_size)
        left, moves = layout.left + columns, self._game.moves
        if not layout.has_board or left + _LIST_COLUMNS > layout.size[0] or len(moves) > rows:
            return
        indent = min((layout.size[0] - left - _LIST_COLUMNS) // 2, 2)
        for number in range(1, len(moves) + 1):
            y = layout.top + (rows - len(moves)) // 2 + number - 1
            writer.write(left + indent, y, self._listed(number))

    def _listed(self, number: int) -> StyledText:
        mark, is_shown = self._game.mover(number - 1), number == self._number
        return [
            ("  > " if is_shown else "    ", NOTE_STYLE),
            (f"{number} ", QUIET_STYLE),
            (mark, style_of(mark)),
            (f" {self._game.moves[number - 1]}", STATUS_STYLE if is_shown else PLAIN),
            (" ?" * (number in self._remarks), Style("yellow", bold=True)),
        ]
