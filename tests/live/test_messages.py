"""What the live game tells its player: the scoreboard, the verdict, the review and the rest."""

from string import Formatter

import pytest
from table import DRAW, LOST_TO_MINIMAX, X_WINS, Table

from tictactoe_cli import show
from tictactoe_cli.errors import ExportError
from tictactoe_cli.game.choices import LANGUAGE_CODES
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.rules import CELL_NAMES
from tictactoe_cli.live.match import GameMatch
from tictactoe_cli.live.panes import Panes
from tictactoe_cli.live.translations import WORDS
from tictactoe_cli.scene.marks import mark_picture
from tictactoe_cli.scene.translations import LANGUAGES


def finished(keys, **keywords):
    table = Table(**keywords)
    table.press(*keys)
    table.game.advance(now := table.now + 1.6, table.size)
    table.now = now
    table.press(" ")
    return table


def cell_text(table, name):
    panes = Panes.for_screen(table.size)
    (x, y), (columns, rows) = (
        panes.layout.cell_origin(CELL_NAMES.index(name)),
        panes.layout.cell_size,
    )
    lines = table.game.picture().text.split("\n")[panes.show_top + y :][:rows]
    return "".join(line[x : x + columns] for line in lines)


@pytest.mark.parametrize(
    ("keywords", "scoreboard", "status"),
    [
        ({"o": "minimax"}, "0 You X · minimax O 0", "Your turn"),
        ({"x": "easy"}, "0 easy X · You O 0", "easy is thinking…"),
        ({"o": "easy", "lang": "uk"}, "0 Ви X · easy O 0", "Ваш хід"),
        ({"opening": Game(x_name="Left\x1b")}, "0 Left X · Player O 0", "Left (X) to move"),
        ({"o": "minimax", "size": (24, 13)}, "0 You X · min… O 0", "Your turn"),
    ],
)
def test_who_is_who_and_whose_turn_it_is(keywords, scoreboard, status):
    table = Table(**keywords)
    assert table.scoreboard == scoreboard
    assert status in table.rows


def test_the_turn_passes_when_a_mark_is_drawn():
    table = Table(o="easy")
    table.press(*"b2")
    statuses = [picture.text.split("\n")[-3].strip() for picture in table.watch()]
    assert (statuses[0], statuses[-1]) == ("Your turn", "Your turn")
    assert set(statuses) == {"Your turn", "easy is thinking…"}


@pytest.mark.parametrize("lang", list(WORDS))
@pytest.mark.parametrize("ending", [None, "none"])
@pytest.mark.parametrize("size", [(80, 24), (80, 23), (40, 12)])
def test_one_human_is_told_of_a_win_or_a_loss(lang, ending, size):
    lost = finished(LOST_TO_MINIMAX, o="minimax", lang=lang, ending=ending, size=size)
    assert lost.game.picture().text.count(lost.words.you_lose) == 1
    opening = Game(start="XX.OO....")
    won = finished("c1", o="minimax", opening=opening, lang=lang, ending=ending, size=size)
    assert won.game.picture().text.count(won.words.you_win) == 1


@pytest.mark.parametrize("rows", range(9, 36))
def test_nothing_covers_the_banner(rows):
    table = finished(X_WINS, size=(80, rows))
    show_rows = Panes.for_screen(table.size).layout.size[1]
    *_, banner = show(X_WINS, size=(80, show_rows - (show_rows > 8)), ending="dissolve")
    assert banner.text in table.game.picture().text
    assert ("q quit" in table.game.picture().text) == (rows != 9)  # the board needs nine


def test_skipping_makes_none_of_the_frames_that_it_passes():
    made = []

    def endless(state, layout, rng):
        while True:
            made.append(blank := next(show("", size=layout.size)))
            yield blank

    assert "X wins!" in finished(X_WINS, ending=endless).rows
    assert len(made) < 5


def test_d_goes_round_the_strengths_and_the_next_move_has_the_new_one():
    table = Table(o="random")
    table.press("d", "d")
    assert table.scoreboard == "0 You X · medium O 0"
    table.press("d")
    assert (table.scoreboard, table.notice) == ("0 You X · minimax O 0", "minimax never loses")
    table.press(*"a1")
    table.watch()
    assert table.moves == "A1 B2"
    table.press("d")
    assert table.match.players["O"] == "random"


def won_against_easy():
    table = Table(o="easy", opening=Game(start="XX.OO....", seed=1))
    table.press("3", "enter", " ")
    assert table.scoreboard == "1 You X · easy O 0"
    return table


@pytest.mark.parametrize("keys", ["rdd", "ddr"])
def test_a_change_of_strength_starts_the_score_anew(keys):
    table = won_against_easy()
    table.press(*keys)
    assert table.scoreboard == "0 You X · minimax O 0"
    table.press(*"c3")
    table.watch()
    assert table.scoreboard == "0 You X · minimax O 1"


def test_a_mistyped_d2_keeps_the_score():
    table = won_against_easy()
    table.press(*"rd2")
    assert table.scoreboard == "1 You X · easy O 0"


@pytest.mark.parametrize(("moves", "result", "score"), [("A1 B1", "X", 0), ("A1 B2", "draw", 1)])
def test_a_new_opponent_answers_only_for_a_game_that_was_still_open(moves, result, score):
    table = Table(o="medium", opening=Game(tuple(moves.split()), seed=1))
    table.press("d")
    while not table.match.is_over:
        table.press("h", "enter")
        table.watch()
    assert (table.match.game.result, table.match.score[result]) == (result, score)


@pytest.mark.parametrize(
    ("pause", "opponent", "notice"),
    [(0.2, "easy", "D2 is off the board"), (2, "medium", "2_ plays B1")],
)
def test_d2_is_a_slip_and_not_a_change_of_strength(pause, opponent, notice):
    table = Table(o="easy")
    table.press("d")
    table.now += pause
    table.press("2")
    assert (table.match.players["O"], table.notice[: len(notice)]) == (opponent, notice)


@pytest.mark.parametrize("lang", list(WORDS))
@pytest.mark.parametrize("size", [(80, 24), (40, 10)])
def test_the_help_shows_every_key_whole(lang, size):
    table = Table(lang=lang, size=size)
    before = table.rows
    table.press("?")
    for key, action in (*table.words.ways_to_move, *table.game.help_keys()):
        assert f"{key}  {action}" in table.game.picture().text
    table.press("?")
    assert table.rows == before


def test_the_review_runs_to_where_the_game_was_lost_and_shows_the_better_move():
    table = finished(LOST_TO_MINIMAX, o="minimax")
    table.press("v")
    statuses = [picture.text.split("\n")[-3].strip() for picture in table.watch()]
    assert statuses == [
        "Move 1: X A1",
        "Move 2: O B2",
        "Move 3: X B1",
        "Move 4: O C1",
        "Move 5: X A2 throws away a draw; better was A3",
    ]
    assert table.notice == "This is where the game was lost"
    assert "draw" in cell_text(table, "A3")
    assert "═ loss ═" in table.rows[14]
    assert "┏" in cell_text(table, "A2")

    table.press("right", "right")
    assert (table.status, table.notice) == ("Move 6: O A3 · O wins!", "")
    assert "green" in {cell.style.fg for cell in table.game.picture().rows[5] if cell.char == "█"}
    table.press("escape")
    assert "You lose" in table.rows


@pytest.mark.parametrize(
    ("keys", "lang", "status", "notice"),
    [
        (DRAW, "en", "Move 9: X C3 · Draw!", "Neither side made a mistake"),
        ("b2b1b3a1c1a3a2c2c3", "en", "Move 3: X B3", "This is where the win was missed"),
        ("b2b1b3a1c3c1", "en", "Move 5: X C3", "This is where the game was lost"),
        (X_WINS, "uk", "Хід 4: O C1 втрачає нічию", "Саме тут гру було програно"),
    ],
)
def test_the_review_stops_at_the_last_mistake(keys, lang, status, notice):
    table = finished(keys, lang=lang)
    table.press("v")
    table.watch()
    assert (table.status[: len(status)], table.notice) == (status, notice)


def test_s_says_saving_first_and_no_key_after_it_loses_the_game():
    table = finished(X_WINS)
    table.press("s")
    assert (table.notice, table.kept) == ("Saving…", [])
    table.watch()
    assert table.notice == "Saved game.gif in album"
    table.press("s", "r")
    assert [game.result for game in table.kept] == ["X", "X"]


def test_a_gif_that_cannot_be_saved_does_not_end_the_match(monkeypatch):
    def refuse(table, game):
        raise ExportError("cannot write game.gif: No space left on device")

    monkeypatch.setattr(Table, "keep", refuse)
    table = finished(X_WINS)
    table.press("s")
    table.watch()
    assert table.notice.endswith("No space left on device")


def test_the_first_win_tumbles_even_after_draws():
    match = GameMatch({"X": "human", "O": "human"}, Game(), WORDS["en"], vary_endings=True)
    for keys in (DRAW, DRAW, X_WINS, X_WINS):
        for column, row in zip(keys[::2], keys[1::2], strict=True):
            match.move(CELL_NAMES.index(column.upper() + row))
        match.rematch()
    first_draw, second_draw, first_win, second_win = (game.ending for game in match.played)
    assert (first_draw, first_win) == (None, "tumble")
    assert len({None, second_draw, first_win, second_win}) == 4


def test_each_language_fills_the_same_blanks():
    def blanks(text):
        if isinstance(text, str):
            return {name for _, name, *_ in Formatter().parse(text) if name is not None}
        if isinstance(text, dict):
            return {key: blanks(value) for key, value in text.items()}
        return [blanks(part) for part in text]

    assert blanks(WORDS["uk"]) == blanks(WORDS["en"])


@pytest.mark.parametrize("table", [WORDS, LANGUAGES])
def test_nothing_is_left_in_english(table):
    assert [text for text in table["uk"] if text in table["en"]] == []


@pytest.mark.parametrize(
    ("lang", "turn", "verdict"),
    [("en", "Right (O) to move", "Left wins!"), ("uk", "Ходить Right (O)", "Перемагає Left!")],
)
@pytest.mark.parametrize("ending", [None, "none"])
def test_players_are_called_by_their_names(lang, turn, verdict, ending):
    table = Table(opening=Game(x_name="Left", o_name="Right"), lang=lang, ending=ending)
    table.press(*X_WINS[:2])
    table.watch()
    assert table.status == turn
    table.press(*X_WINS[2:], " ")
    assert table.game.picture().text.count(verdict) == 1


@pytest.mark.parametrize(
    ("board", "hint"),
    [
        ("XX.OO....", "Try C1: it wins"),
        ("XO..X...O", "Try A3: it makes two threats"),
        (".O..X....", "Try A1: it forces a win in three"),
        ("XX..O....", "Try C1: it blocks a line"),
        ("X........", "Try B2: it is the only move that draws"),
        ("....X....", "Try A1: it keeps the draw"),
        ("XO..X....", "Against perfect play every move loses; try C3"),
    ],
)
def test_a_hint_says_what_it_achieves(board, hint):
    table = Table(opening=Game(start=board))
    table.press("h")
    assert table.notice.startswith(hint)


@pytest.mark.parametrize("size", [(50, 18), (80, 24), (120, 40), (30, 12)])
@pytest.mark.parametrize(("keys", "cell"), [("b2a1c3c1b1a3b3", "A3"), ("b2b1b3a1c3c1", "C3")])
def test_the_review_leaves_the_mark_of_a_mistake_whole(size, keys, cell):
    table = finished(keys, size=size)
    table.press("v")
    table.watch()
    state = table.match.game.states[table.match.game.moves.index(cell) + 1]
    mark = state.grid.cells[CELL_NAMES.index(cell)]
    drawn = "".join(mark_picture(mark, Panes.for_screen(size).layout.cell_size))
    assert all(ink in (" ", seen) for ink, seen in zip(drawn, cell_text(table, cell), strict=True))


def test_every_language_that_can_be_chosen_has_words():
    assert set(LANGUAGE_CODES) == set(LANGUAGES) == set(WORDS)
