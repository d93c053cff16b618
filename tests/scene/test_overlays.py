"""Overlays are read back from the text alone, which shows that they do not rely on colour."""

from functools import cache

import pytest
from samples import REFERENCE, inked

from tictactoe_cli import show
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.moment import frame_at
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.perfect_play import threats, values
from tictactoe_cli.game.rules import letter
from tictactoe_cli.scene.layout import BoardLayout
from tictactoe_cli.scene.stage import Stage

SIZES = [(58, 27), (46, 21), (28, 15), (16, 9)]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]
OTHER = {"X": "O", "O": "X"}
FORK = "A1 B2 C3 C1 A3"


def plain_moves(board, player):
    """The board after each legal move."""
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return {}
    return {i: board[:i] + player + board[i + 1 :] for i in range(9) if board[i] == "."}


@cache
def plain_score(board, player):
    """For `player`, who is to move: 100 for a win, less 1 for each move that it takes."""
    if any(board[a] == board[b] == board[c] != "." for a, b, c in LINES):
        return -100
    scores = [-plain_score(after, OTHER[player]) for after in plain_moves(board, player).values()]
    best = max(scores, default=0)
    return best - (best > 0) + (best < 0)


def plain_values(board, player):
    """The value of each move, and whether it has a star."""
    moves = plain_moves(board, player)
    scores = {cell: -plain_score(after, OTHER[player]) for cell, after in moves.items()}
    best = max(scores.values(), default=0)
    starred = None if 0 > best == min(scores.values(), default=0) else best
    return {
        cell: ("win" if score > 0 else "loss" if score else "draw", score == starred)
        for cell, score in scores.items()
    }


def plain_threats(board):
    return {
        (player, line, cell)
        for player in "XO"
        for cell, after in plain_moves(board, player).items()
        for line in LINES
        if all(after[i] == player for i in line)
    }


def reachable(first):
    level, player = {"." * 9}, first
    while level:
        for board in sorted(level):
            yield board, player, Game(first=first, start=board).states[0]
        level = {after for board in level for after in plain_moves(board, player).values()}
        player = OTHER[player]


def cells_of(frame):
    """The text inside each of the nine cells."""
    layout, lines = BoardLayout.for_screen(*frame.size), frame.text.split("\n")
    columns, rows = layout.cell_size
    origins = map(layout.cell_origin, range(9))
    return ["\n".join(line[x : x + columns] for line in lines[y : y + rows]) for x, y in origins]


def still(moves, size, **options):
    return frame_at(show(moves, size=size, **options))


@pytest.mark.parametrize("first", "XO")
def test_values_and_threats_agree_with_a_plain_search_in_every_position(first):
    positions = list(reachable(first))
    assert len(positions) == 5478
    for board, player, state in positions:
        assert values(state) == {cell: v for cell, (v, _) in plain_values(board, player).items()}
        found = [(letter(mark), tuple(line), cell) for mark, line, cell in threats(state)]
        assert sorted(found) == sorted(plain_threats(board))


@pytest.mark.exhaustive
def test_every_position_is_drawn_as_the_plain_search_has_it():
    layout = BoardLayout.for_screen(28, 15)
    for board, player, state in reachable("X"):
        drawn = cells_of(Stage(layout, overlay=["values"]).board(state).frame())
        said = {i: text.replace("★", "").strip() for i, text in enumerate(drawn)}
        read = {i: (word, "★" in drawn[i]) for i, word in said.items() if word.isalpha()}
        assert read == plain_values(board, player)

        frame = Stage(layout, overlay=["threats"]).board(state).frame()
        tags = {(p, i) for i, text in enumerate(cells_of(frame)) for p in "XO" if p in text}
        assert tags == {(p, cell) for p, _, cell in plain_threats(board)}
        banded = {line for line in LINES if is_banded(frame, layout, line)}
        expected = {line for _, line, _ in plain_threats(board)}
        assert banded == expected


def is_banded(frame, layout, line):
    """Whether the frame is crossed both times on the way from one end of `line` to the other."""
    (ax, ay), (bx, by), (cx, cy) = map(layout.cell_middle, line)
    crossings = [((ax + bx) // 2, (ay + by) // 2), ((bx + cx) // 2, (by + cy) // 2)]
    return all(frame.rows[y][x].char not in "═║╬" for x, y in crossings)


@pytest.mark.parametrize("size", SIZES)
def test_a_fork_is_two_bands(size):
    frame, layout = still(FORK, size, overlay="threats"), BoardLayout.for_screen(*size)
    assert [line for line in LINES if is_banded(frame, layout, line)] == [(6, 7, 8), (0, 3, 6)]
    tag = "!" if size == (16, 9) else " X "
    assert [i for i in (1, 3, 5, 7) if tag in cells_of(frame)[i]] == [3, 7]


def test_threats_in_ascii():
    assert still("A1 C1 C3 A3", (16, 9), overlay="threats", ascii=True).text.split("\n")[1:8] == [
        r"   +===+===+===+",
        r" 1 | X |   | O |",
        r"   +===\===/===+",
        r" 2 |   | ! |   |",
        r"   +===/===\===+",
        r" 3 | O |   | X |",
        r"   +===+===+===+",
    ]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("options", "draw", "loss"),
    [
        ({}, "★ draw", "loss"),
        ({"lang": "uk"}, "★ нічия", "поразка"),
        ({"lang": "uk", "ascii": True}, "* nichyia", "porazka"),
    ],
)
def test_values_fit_every_cell_and_the_best_have_a_star(size, options, draw, loss):
    if size == (16, 9):
        draw, loss = "=*", "-"
    cells = cells_of(still("A1 B2 C3", size, overlay="values", **options))
    said = [
        " ".join(cells[i].replace("▄", "").replace("▀", "").split()) for i in (1, 2, 3, 5, 6, 7)
    ]
    assert said == [draw, loss, draw, draw, loss, draw]


def test_against_a_fork_no_move_has_a_star():
    text = still(FORK, (28, 15), overlay="values").text
    assert (text.count("loss"), text.count("★")) == (4, 0)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("at", ["board", "highlight"])
def test_numbers_give_the_order_of_the_moves(size, at):
    cells = cells_of(frame_at(show(REFERENCE, size=size, overlay="numbers"), at))
    assert ",".join("".join(filter(str.isdigit, cell)) for cell in cells) == "1,,4,6,2,,5,7,3"


def test_the_marks_of_a_position_have_no_numbers():
    cells = cells_of(still(Game(("C1", "A3"), start="X...O...X"), (28, 15), overlay="numbers"))
    assert ",".join("".join(filter(str.isdigit, cell)) for cell in cells) == ",,1,,,,2,,"


def test_a_new_mark_is_not_typed_over_the_value_of_its_cell():
    assert not any(map(str.isalpha, cells_of(frame_at(show("B2", overlay="values"), "move 1"))[4]))


def test_a_won_board_has_nothing_left_to_explain():
    explained = frame_at(show(REFERENCE, overlay="threats,values"), "highlight")
    assert explained == frame_at(show(REFERENCE), "highlight")
    assert inked(explained, "green")


def test_overlays_are_named_in_any_order_and_form():
    frames = list(show(FORK, overlay=["numbers", "threats"]))
    assert list(show(FORK, overlay="Threats, numbers,threats")) == frames
    assert list(show(FORK, overlay=None)) == list(show(FORK)) != frames
    for wrong in ("forks", True):
        with pytest.raises(OptionError, match="numbers, threats, values"):
            show(FORK, overlay=wrong)
