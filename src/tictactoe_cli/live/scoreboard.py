"""Who is who, and how the match stands."""

from ..frames.style import PLAIN
from ..frames.text import shortened
from ..frames.text_writer import QUIET_STYLE, StyledText, TextWriter, line_width
from ..game.rules import MARKS
from ..scene.marks import style_of
from ..scene.stage import SEPARATOR
from ..scene.story import LONGEST_NAME
from .match import Match


def players(match: Match, longest: int = LONGEST_NAME) -> StyledText:
    """Such as "You X · minimax O"."""
    x, o = (
        [(f"{shortened(match.name(mark), longest)} ".lstrip(), PLAIN), (mark, style_of(mark))]
        for mark in MARKS
    )
    return [*x, SEPARATOR, *o]


def score_line(match: Match) -> str:
    """Such as "You X  2 : 1  minimax O, draws 1"."""
    x, o = (f"{shortened(match.name(mark), LONGEST_NAME)} {mark}" for mark in MARKS)
    wins = f"{x}  {match.score['X']} : {match.score['O']}  {o}"
    return ", ".join(filter(None, [wins, _draws(match)]))


def draw_scoreboard(writer: TextWriter, match: Match) -> None:
    """The top row: the players between their wins, each on a tile of the mark's colour."""
    x, o = ((f" {match.score[mark]} ", style_of(mark)._replace(reverse=True)) for mark in MARKS)
    draws = _draws(match)
    after = [("   " + draws, QUIET_STYLE)] if draws else []
    for longest in range(LONGEST_NAME, -1, -1):
        line = [x, ("  ", PLAIN), *players(match, longest), ("  ", PLAIN), o]
        if writer.fits([*line, *after]):
            break
    # The draws hang at the side, and leave the players in the middle where there is room.
    balance = [(" " * line_width(after, writer.ascii), PLAIN)]
    writer.centre(0, balance * writer.fits([*balance, *line, *after]) + line + after)


def _draws(match: Match) -> str:
    return match.words.draws.format(count=match.score["draw"]) if match.score["draw"] else ""
