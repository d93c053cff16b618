"""Who is who, and how the match or the run of puzzles stands."""

from ..frames.style import PLAIN
from ..frames.text import shortened
from ..frames.text_writer import (
    NOTE_STYLE,
    QUIET_STYLE,
    STATUS_STYLE,
    StyledText,
    TextWriter,
    line_width,
)
from ..game.puzzles import TOP_LEVEL
from ..game.rules import MARKS
from ..scene.game_text import LONGEST_NAME
from ..scene.marks import WINNING_STYLE, style_of
from ..scene.stage import SEPARATOR
from .match import GameMatch
from .puzzle_match import PuzzleMatch


def players(match: GameMatch, longest: int = LONGEST_NAME) -> StyledText:
    """Such as "You X · minimax O"."""
    x, o = (
        [(f"{shortened(match.name(mark), longest)} ".lstrip(), PLAIN), (mark, style_of(mark))]
        for mark in MARKS
    )
    return [*x, SEPARATOR, *o]


def score_line(match: GameMatch) -> str:
    """Such as "You X  2 : 1  minimax O, draws 1"."""
    x, o = (f"{shortened(match.name(mark), LONGEST_NAME)} {mark}" for mark in MARKS)
    wins = f"{x}  {match.score['X']} : {match.score['O']}  {o}"
    return ", ".join(filter(None, [wins, _draws(match)]))


def draw_scoreboard(writer: TextWriter, y: int, match: GameMatch) -> None:
    """The players between their wins, each on a tile of the mark's colour, or else the streak."""
    if isinstance(match, PuzzleMatch):
        writer.centre(y, next(filter(writer.fits, puzzle_lines(match, writer.ascii)), []))
        return
    x, o = ((f" {match.score[mark]} ", style_of(mark)._replace(reverse=True)) for mark in MARKS)
    draws = _draws(match)
    after = [("   " + draws, QUIET_STYLE)] if draws else []
    for longest in range(LONGEST_NAME, -1, -1):
        line = [x, ("  ", PLAIN), *players(match, longest), ("  ", PLAIN), o]
        if writer.fits([*line, *after]):
            break
    # The draws hang at the side, and leave the players in the middle where there is room.
    balance = [(" " * line_width(after, writer.ascii), PLAIN)]
    writer.centre(y, balance * writer.fits([*balance, *line, *after]) + line + after)


def puzzle_lines(match: PuzzleMatch, ascii: bool) -> list[StyledText]:
    """Such as "Puzzle 5  ★★★☆  streak 1 · best 3", and then ever shorter."""
    words, level = match.words, match.puzzle.level
    title = words.puzzle.format(len(match.puzzles)) + "   ", STATUS_STYLE
    full, empty = "*." if ascii else "★☆"
    stars = (
        (f"{full} " * level, NOTE_STYLE),
        (f"{empty} " * (TOP_LEVEL - level) + "  ", QUIET_STYLE),
    )
    style = WINNING_STYLE._replace(reverse=True) if match.streak else PLAIN
    streak = f" {words.streak.format(match.streak)} ", style
    best = f"  {words.best_streak.format(match.best_streak)}", QUIET_STYLE
    records = [best] * (match.best_streak > match.streak)
    return [[title, *stars, streak, *records], [title, streak], [streak]]


def _draws(match: GameMatch) -> str:
    return match.words.draws.format(count=match.score["draw"]) if match.score["draw"] else ""
