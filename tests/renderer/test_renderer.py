"""`RichRenderer`: what it prints, what it animates, and whole games on the library's engine."""

import io
from random import Random

import pytest
from pseudo_terminal import PseudoTerminal, python
from rich.console import Console
from tic_tac_toe_3x3.game.engine import TicTacToe
from tic_tac_toe_3x3.logic.models import GameState, Grid, Mark

from tictactoe_cli import show
from tictactoe_cli.errors import OptionError
from tictactoe_cli.game.players import COMPUTERS
from tictactoe_cli.renderer import board
from tictactoe_cli.renderer.board import RichRenderer
from tictactoe_cli.scene.marks import get_symbol

EMPTY, RUNNING, WON, DRAWN = " " * 9, "    X    ", "XXX00    ", "X0XX000XX"


def state(cells, first=Mark.CROSS):
    return GameState(Grid(cells), first)


def printed(cells, width=80, **options):
    console = Console(file=io.StringIO(), width=width, color_system=None)
    RichRenderer(console, **options).render(state(cells))
    return console.file.getvalue()


@pytest.mark.parametrize(
    ("cells", "lang", "status"),
    [
        (EMPTY, "en", "New game! X to move"),
        (EMPTY, "uk", "Нова гра! Хід X"),
        (RUNNING, "en", "O to move"),
        (RUNNING, "uk", "Хід O"),
        (WON, "en", "X wins!"),
        (WON, "uk", "Переміг X!"),
        (DRAWN, "en", "Draw!"),
        (DRAWN, "uk", "Нічия!"),
    ],
)
def test_off_a_terminal_it_prints_the_full_board_and_the_status(cells, lang, status):
    letters, *frame, last = printed(cells, lang=lang).splitlines()
    assert (letters.split(), last.strip()) == (["A", "B", "C"], status)
    assert frame[0].strip() == "╔" + "╦".join(["═" * 17] * 3) + "╗"
    for cell, sign in enumerate(cells):
        row, column = divmod(cell, 3)
        picture = [line.split("║")[column + 1] for line in frame[1 + 8 * row :][:7]]
        assert picture == (get_symbol(Mark(sign)) if sign != " " else [" " * 17] * 7)


def test_a_narrow_console_gets_a_small_board():
    assert printed(WON, width=16, lang="en").splitlines() == [
        "     A   B   C",
        "   ╔═══╦═══╦═══╗",
        " 1 ║ X ║ X ║ X ║",
        "   ╠═══╬═══╬═══╣",
        " 2 ║ O ║ O ║   ║",
        "   ╠═══╬═══╬═══╣",
        " 3 ║   ║   ║   ║",
        "   ╚═══╩═══╩═══╝",
        "     X wins!",
    ]


def test_without_arguments_it_uses_standard_output_and_the_locale(monkeypatch, capsys):
    monkeypatch.setenv("LC_ALL", "uk_UA.UTF-8")
    RichRenderer().render(state(RUNNING))
    assert "Хід O" in capsys.readouterr().out


def test_an_unknown_language_is_refused():
    with pytest.raises(OptionError, match="en, uk"):
        RichRenderer(lang="de")


def test_an_output_without_box_characters_gets_ascii():
    file = io.TextIOWrapper(io.BytesIO(), encoding="ascii")
    RichRenderer(Console(file=file), "uk").render(state(RUNNING))
    assert b"+=================+" in file.buffer.getvalue()
    assert b"Khid O" in file.buffer.getvalue()


def test_a_whole_game_on_the_engine():
    console = Console(file=io.StringIO(), color_system=None)
    players = (COMPUTERS["minimax"](mark, Random(1)) for mark in Mark)
    TicTacToe(*players, RichRenderer(console, "en")).play(Mark.NAUGHT)
    statuses = [line.strip() for line in console.file.getvalue().splitlines() if line[-1] in "e!"]
    assert statuses == ["New game! O to move", *["X to move", "O to move"] * 4, "Draw!"]


def test_without_colours_a_win_is_in_reverse_video():
    console = Console(file=io.StringIO(), width=16, force_terminal=True, no_color=True, _environ={})
    RichRenderer(console, "en").render(state(WON))
    assert console.file.getvalue().count("\x1b[1;7m X \x1b[0m") == 3


class Terminal(io.StringIO):
    def isatty(self):
        return True


@pytest.mark.parametrize(
    ("before", "after", "markers"),
    [
        (EMPTY, RUNNING, ["move 1: X B2", "board"]),
        (RUNNING, "0   X   X", ["move 2: O A1", "move 3: X C3", "board"]),
        ("X X00    ", WON, ["move 5: X B1", "board", "highlight", "falling", "fade", "banner"]),
        ("X0XX000X ", DRAWN, ["move 9: X C3", "board", "dissolve", "fade", "banner"]),
        (None, "XXX00 0X ", ["board", "highlight", "falling", "fade", "banner"]),
        (RUNNING, "X        ", ["board"]),
        (WON, EMPTY, ["board"]),
        (WON, WON, []),
        (RUNNING, RUNNING, []),
        (None, "XXX000X  ", []),  # valid to the library, though no game leads to it
    ],
)
def test_on_a_terminal_it_animates_what_changed(monkeypatch, before, after, markers):
    played = []
    monkeypatch.setattr(board, "animate", lambda frames, *_, **__: played.append(frames))
    console = Console(file=Terminal(), width=30, height=12, _environ={})
    renderer = RichRenderer(console, "en")
    for cells in filter(None, (before, after)):
        renderer.render(state(cells))
    frames = list(played[-1])
    assert [frame.marker for frame in frames if frame.marker] == markers
    assert "╔" in frames[0].text
    assert frames[-1].duration_ms == 0


def test_a_whole_game_on_a_terminal_with_a_player_who_types():
    program = """
from tic_tac_toe_3x3.game.engine import TicTacToe
from tic_tac_toe_3x3.game.players import Player
from tic_tac_toe_3x3.logic.models import Mark
from tictactoe_cli.renderer.board import RichRenderer

class Typist(Player):
    def get_move(self, state):
        return state.make_move_to(int(input("Which cell? ")))

print("old output")
TicTacToe(Typist(Mark.CROSS), Typist(Mark.NAUGHT), RichRenderer()).play()
"""
    with PseudoTerminal(*python(program), size=(40, 14)) as terminal:
        terminal.wait_for("Which cell?")
        assert "old output" not in terminal.text
        assert terminal.leftovers() == []
        status = next(y for y, row in enumerate(terminal.rows) if "New game!" in row)
        assert terminal.rows[status + 1].startswith("Which cell?")

        terminal.type("0\n0\n3\n1\n4\n2\n")
        terminal.wait_for("X wins!")
        terminal.resize(80, 30)
        assert terminal.exit_code() == 0
        *_, banner = show("A1 A2 B1 B2 C1")
        assert terminal.text == banner.text
        assert terminal.leftovers() == []
