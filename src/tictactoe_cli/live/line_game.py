"""The game line by line, for a pipe or a terminal that cannot show frames."""

import re
from collections.abc import Iterable, Iterator

from ..errors import TttError
from ..game.rules import CELL_NAMES
from ..player.keys import in_latin
from ..records.notation import to_record
from ..records.options import ReadOptions
from ..records.reading import as_game
from .match import Match, RefusedError
from .printer import Printer
from .review import findings
from .saving import Keeper, saved
from .scoreboard import players, score_line
from .spelling import spelled_cell

_COMMANDS = {
    "undo": "u",
    "hint": "h",
    "quit": "q",
    "exit": "q",
    "rematch": "r",
    "review": "v",
    "save": "s",
    "strength": "d",
    "help": "?",
}
_AFTER_A_GAME = ("r", "u", "v", "s", "d", "?")
# A comment, or else a caption, a position with its label, or a word.
_ENTRY = re.compile(r"#.*|(\{[^}\r\n]*\}?|board:\s*[^\s,#{]+|[^\s,\ufeff#{]+)", re.IGNORECASE)
_POSITION = re.compile(r"board:.*|[xo0._-]{3}(/?[xo0._-]{3}){2}", re.IGNORECASE)


def play_lines(match: Match, lines: Iterable[str], printer: Printer, keep: Keeper) -> None:
    """Play until `lines` end or ask to quit, or until a game ends and they go on with moves."""
    words = printer.words
    if match.has_human:
        printer.line("".join(text for text, _ in players(match)))
        printer.keys(words.typed_move, words.undo, words.hint, words.help, words.quit)
    _print_turns(match, printer)
    for typed in _entries(lines):
        entry = _COMMANDS.get(in_latin(typed), in_latin(typed))
        is_welcome = entry in _AFTER_A_GAME or entry.startswith("{")
        if entry == "q" or (match.state.game_over and not is_welcome):
            return
        try:
            if not _answer(entry, typed, match, printer, keep):
                _change(entry, typed, match, printer)
                _print_turns(match, printer)
        except (RefusedError, TttError) as refusal:
            printer.line(str(refusal))


def _entries(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield from filter(None, _ENTRY.findall(line))


def _answer(entry: str, typed: str, match: Match, printer: Printer, keep: Keeper) -> bool:
    """Obey an entry that leaves the board as it is. Returns whether it was one."""
    words = printer.words
    if entry == "h":
        printer.line(words.advice.format(cell=CELL_NAMES[match.hint()]))
    elif entry == "d":
        printer.line(match.change_strength())
    elif entry == "?":
        for key in (words.typed_move, *words.commands):
            printer.keys(key)
    elif entry == "v":
        match.check_over()
        for finding in findings(match.game, printer.lang):
            printer.line(finding)
    elif entry == "s":
        match.check_over()
        printer.line(saved(match.game, keep, words))
    elif entry.startswith("{"):
        captioned = as_game(f"{to_record(match.game)} {typed}", ReadOptions())
        match.set_captions(captioned.captions)
        printer.caption(match.game)
    else:
        return False
    return True


def _change(entry: str, typed: str, match: Match, printer: Printer) -> None:
    if entry == "u":
        match.undo()
    elif entry == "r":
        match.rematch()
    elif _POSITION.fullmatch(typed):
        position = as_game(
            f"board: {typed.rpartition(':')[2]}", ReadOptions(first=match.game.first)
        )
        match.set_up(position.start)
    else:
        match.move(spelled_cell(entry if len(entry) == 2 else typed, printer.words))


def _print_turns(match: Match, printer: Printer) -> None:
    """The board as it stands, and after each move that the computers then make."""
    words = printer.words
    printer.turn(match.game)
    while match.computer_to_move:
        match.computer_move()
        printer.turn(match.game)
    if match.state.game_over:
        if match.verdict:
            printer.line(match.verdict)
        if len(match.games) > 1:
            printer.line(score_line(match, words))
        if match.has_human:
            printer.keys(words.rematch, words.review, words.save, words.quit)
