"""Who is who, and how the match stands."""

from ..frames.style import PLAIN
from ..frames.text import shortened
from ..frames.text_writer import Scribe, width_of
from ..game.rules import MARKS
from ..scene.marks import style_of
from ..scene.stage import QUIET_STYLE, SEPARATOR, StyledText
from ..scene.story import LONGEST_NAME
from .match import Match
from .words import Words


def players(match: Match, longest: int = LONGEST_NAME) -> StyledText:
    """Such as "You X · minimax O"."""
    x, o = (
        [(f"{shortened(match.name(mark), longest)} ".lstrip(), PLAIN), (mark, style_of(mark))]
        for mark in MARKS
    )
    return [*x, SEPARATOR, *o]


def score_line(match: Match, words: Words) -> str:
    """Such as "You X  2 : 1  minimax O, draws 1"."""
    x, o = (f"{shortened(match.name(mark), LONGEST_NAME)} {mark}" for mark in MARKS)
    wins = f"{x}  {match.score['X']} : {match.score['O']}  {o}"
    return ", ".join(filter(None, [wins, _draws(match, words)]))


def draw_scoreboard(pen: Scribe, match: Match, words: Words) -> None:
    """The top row: the players between their wins, each on a tile of the mark's colour."""
    x, o = ((f" {match.score[mark]} ", style_of(mark)._replace(reverse=True)) for mark in MARKS)
    draws = _draws(match, words)
    after = [("   " + draws, QUIET_STYLE)] if draws else []
    for longest in range(LONGEST_NAME, -1, -1):
        line = [x, ("  ", PLAIN), *players(match, longest), ("  ", PLAIN), o]
        if (spare := pen.spare([*line, *after])) >= 0:
            break
    # The draws hang at the side, and leave the players in the middle where there is room.
    pen.centre(0, [(" " * min(width_of(after), max(spare, 0)), PLAIN), *line, *after])


def _draws(match: Match, words: Words) -> str:
    return words.draws.format(count=match.score["draw"]) if match.score["draw"] else ""
