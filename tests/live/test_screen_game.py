"""Moves, undo and the ending, in the live game."""

from itertools import takewhile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from table import X_WINS, Table

from tictactoe_cli import show
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.rules import CELL_NAMES
from tictactoe_cli.live.puzzle_match import PuzzleMatch
from tictactoe_cli.live.translations import WORDS
from tictactoe_cli.player.keys import ARROWS, Click
from tictactoe_cli.records.text.notation import to_record

WALLS = "╔═╦╗║╠╬╣╚╩╝"


def boards(frames, rows):
    """Those `rows` of the pictures, without the cursor or the walls' colour, each change once."""
    found = []
    for frame in frames:
        inked = [
            [
                (x, cell.char in WALLS or cell)
                for x, cell in enumerate(row)
                if cell.char not in " ┏┓┗┛━"
            ]
            for row in frame.rows[rows]
        ]
        if inked not in found[-1:]:
            found.append(inked)
    return found


@pytest.mark.parametrize(
    ("opponent", "rows", "lang"), [("random", 24, "en"), ("minimax", 30, "uk")]
)
def test_its_frames_are_those_of_its_record(opponent, rows, lang):
    table = Table(o=opponent, opening=Game(first="O", seed=4), size=(80, rows), lang=lang)
    seen = table.watch()
    while not table.match.state.game_over:
        table.press("h", "enter")
        seen += table.watch()
    made = show(to_record(table.match.game), size=(80, rows - 3), lang=lang)
    wanted = boards(takewhile(lambda frame: frame.marker != "banner", made), slice(-1))
    assert boards(seen, slice(1, -3))[: len(wanted)] == wanted


def test_waiting_for_a_key_needs_no_clock():
    table = Table(o="easy")
    table.press(*"b2")
    table.watch()
    assert table.game.deadline is None
    assert len(table.match.game.moves) == 2


def test_a_digit_that_no_column_follows_is_played_after_a_second():
    table = Table()
    table.watch()
    table.press("3")
    assert (table.moves, table.game.deadline) == ("", table.now + 1)
    table.watch()
    assert table.moves == "C1"


def test_a_move_typed_ahead_is_played_after_the_computers():
    patient, hasty = Table(o="minimax"), Table(o="minimax")
    patient.press(*"a1")
    patient.watch()
    patient.press(*"c3")
    hasty.press(*"a1c3")
    assert hasty.moves == patient.moves == "A1 B2 C3"


def test_a_move_typed_ahead_is_refused_if_the_computer_took_the_cell():
    table = Table(o="minimax")
    table.press(*"a1b2")
    assert table.moves == "A1 B2"
    assert table.notice.startswith("B2 is taken")


def test_undo_takes_back_the_answer_too_and_leaves_no_trace():
    table = Table(o="random")
    table.press(*"b2")
    table.watch()
    before = table.moves
    table.press("u")
    assert table.moves == ""
    table.press("enter")
    table.watch()
    assert table.moves == before


def test_a_computers_opening_cannot_be_undone():
    table = Table(x="random")
    table.watch()
    table.press("u")
    assert len(table.match.game.moves) == 1
    assert table.notice.startswith("There is no move to undo")


def test_undoing_a_win_takes_back_its_point():
    table = Table()
    table.press(*X_WINS, " ")
    assert table.scoreboard == "1 Player X · Player O 0"
    table.press("u", *"b1", *"c2", " ")
    assert table.scoreboard == "0 Player X · Player O 1"


@pytest.mark.parametrize(
    ("keys", "moves", "notice"),
    [
        (["b"], "", "B_ now the row"),
        (["2"], "", "2_ plays B1, unless you add a column"),
        (["2", "enter"], "B1", ""),
        (["2", " ", "c"], "C2", ""),
        (["5", "enter"], "B2", ""),
        (["1", "2", "3", "9"], "A1 B1 C1 C3", ""),
        (["1", "left", "down", "enter"], "A1 A2", ""),
        (["3", "q"], "C1", ""),
        (["3", "escape", "7"], "A3", ""),
        (["1", "1", "enter"], "A1", "A1 is taken"),
        (["0"], "", '"0" does nothing'),
        (["d", "4"], "", "D4 is off the board"),
        (["a", "b", "2"], "B2", ""),
        (["a", "backspace", "2", "c"], "C2", ""),
        (["a", "escape"], "", "Type a cell"),
        (["d", "2", "b", "3"], "B3", ""),
        (["b", "4"], "", "B4 is off the board"),
        (["9", "b", "2"], "C3 B2", ""),
        (["f5"], "", '"f5" does nothing'),
        (["b", "f5"], "", '"f5" does nothing'),
        (["r"], "", "Finish this game first"),
        (["v"], "", "Finish this game first"),
        (["s"], "", "Finish this game first"),
        (["d"], "", "No computer is playing"),
        (["2", "d"], "", "2D is off the board"),
        (["b", "?", "escape", "c", "1"], "C1", ""),
        (["?", "b", "2"], "B2", ""),
        (["?", "enter"], "", ""),
        ([Click(25, 3)], "A1", ""),
        ([Click(25, 2)], "", ""),
        (["h"], "", "Try B2"),
        (["left", "left", "up", "enter"], "A1", ""),
    ],
)
def test_keys(keys, moves, notice):
    table = Table()
    table.press(*keys)
    assert (table.moves, table.notice[: len(notice)]) == (moves, notice)


@pytest.mark.parametrize("late_key", ["enter", Click(40, 18)])
def test_what_follows_the_winning_move_by_habit_does_not_skip_the_ending(late_key):
    table = Table()
    table.press(*X_WINS, late_key)
    assert len(table.watch()) > 30


@pytest.mark.parametrize("key", ["x", "a", "u", " ", "enter", "left", Click(0, 0)])
def test_any_key_skips_the_ending(key):
    table = Table(size=(40, 12))
    table.press(*X_WINS)
    table.now += 2.5
    table.press(key)
    assert table.game.deadline is None
    assert "X wins!" in table.game.picture().text


def test_computers_play_on_whatever_is_typed():
    table = Table("minimax", "minimax", size=(40, 12))
    table.press(*"b2")
    assert (table.moves, table.notice[:13]) == ("", "The computers")
    table.watch()
    assert table.match.game.result == "draw"
    assert table.scoreboard.endswith("O 0 draws 1")


@pytest.mark.parametrize("lang", list(WORDS))
@pytest.mark.parametrize("keys", ["", "b2b2", "z", "d4", "a", "h", "u"])
def test_every_notice_leaves_room_for_the_way_out(lang, keys):
    table = Table(lang=lang, size=(80, 23))  # where the notice shares the prompt's row
    table.press(*keys)
    label, _ = WORDS[lang].commands["quit"]
    assert table.prompt.endswith(f"q {label}")


KEYS = [*"abc123uhrdvstn ?日", "enter", "escape", *ARROWS, Click(3, 3), Click(-1, 900)]
SIZES = st.tuples(st.integers(1, 70), st.integers(1, 30))


@pytest.mark.parametrize("is_puzzle", [False, True])
@given(events=st.lists(st.sampled_from(KEYS) | st.sampled_from(CELL_NAMES) | SIZES, max_size=25))
def test_any_keys_at_any_sizes_give_a_legal_game_that_fits_in_ascii(is_puzzle, events):
    match = PuzzleMatch(1, WORDS["uk"]) if is_puzzle else None
    table = Table(o="easy", match=match, lang="uk", ascii=True, size=(20, 10))
    for event in events:
        if event in KEYS:
            table.press(event)
        elif event in CELL_NAMES:
            table.press(*event.lower())
        else:
            table.size = event
        table.now += 0.3
        table.game.advance(table.now, table.size)
        picture = table.game.picture()
        assert picture.size == table.size
        assert picture.text.isascii()
    assert len(set(table.match.game.moves)) == len(table.match.game.moves)


def test_a_screen_too_small_for_a_board_says_so_and_plays_nothing():
    table = Table(size=(12, 5))
    table.press(*"b2", "enter")
    assert (table.moves, " ".join(table.rows).strip()) == ("", "Enlarge the window to 16x9")
    table.size = (16, 9)
    table.press(*"b2")
    assert table.moves == "B2"
    table.size = (15, 9)
    table.press("u", "q")
    assert (table.moves, table.game.done) == ("B2", True)


def test_t_lets_a_friend_take_over_and_then_brings_the_same_computer_back():
    table = Table(o="minimax")
    assert "t two players" in table.prompt
    table.press(*"b2t", *"b1")
    assert (table.moves, table.scoreboard) == ("B2 B1", "0 Player X · Player O 0")
    table.press(*"a1t")
    table.watch()
    assert (table.moves, table.scoreboard) == ("B2 B1 A1 C3", "0 You X · minimax O 0")


def test_t_after_a_game_starts_the_next_with_a_fresh_score():
    table = Table(o="minimax")
    table.press(*"a1b1a2")
    table.watch()
    assert table.scoreboard == "0 You X · minimax O 1"
    table.press("t")
    assert (table.moves, table.scoreboard) == ("", "0 Player X · Player O 0")
    assert table.match.games[0].result == "O"


@pytest.mark.parametrize("keywords", [{}, {"lang": "uk", "ascii": True}, {"size": (121, 50)}])
def test_the_keys_in_the_prompt_can_be_clicked(keywords):
    table = Table(**keywords)
    table.press(*"a1c3")
    table.click(" u ")
    assert table.moves == "A1 C3"  # the gap between two keys
    table.now += 1
    table.click("u nazad" if keywords.get("ascii") else "ndo")
    assert table.moves == "A1"


def test_a_review_can_be_stepped_by_mouse_and_a_double_click_presses_one_key():
    table = Table()
    table.press(*X_WINS, "v")
    table.click("later")
    table.click("later")
    assert table.status.startswith("Move 3")
    table.now += 1
    table.click("rematch")
    table.click("q quit")
    assert (table.moves, table.game.done) == ("", False)


@pytest.mark.parametrize("size", [(120, 40), (200, 61), (40, 70)])
def test_on_a_large_screen_the_score_and_the_prompt_stay_near_the_board(size):
    table = Table(size=size)
    score, top, bottom, prompt = (
        next(y for y, row in enumerate(table.rows) if sign in row)
        for sign in ("Player", "╔", "╚", "quit")
    )
    assert top - score <= 5
    assert prompt - bottom <= 8
    assert abs(score - (size[1] - 1 - prompt)) <= 1
    table.press(Click(table.game.picture().text.split("\n")[top].index("╔") + 1, top + 1))
    assert table.moves == "A1"


def test_the_computers_last_move_is_marked_until_it_is_answered():
    def blue_walls():
        rows = table.game.picture().rows
        return {
            (x, y)
            for y, row in enumerate(rows)
            for x, cell in enumerate(row)
            if cell.char in WALLS and cell.style.fg == "blue"
        }

    table = Table(o="minimax")
    table.press(*"a1")
    table.watch()
    assert (min(blue_walls()), max(blue_walls())) == ((33, 8), (47, 14))
    assert table.notice == "minimax played B2"
    table.press(*"c3")
    assert not blue_walls()
