"""`ttt play`: whole games on a real pseudo-terminal."""

import signal
from contextlib import ExitStack

import psutil
import pytest
from imageio.v3 import imread
from pseudo_terminal import DOWN, LEFT, RIGHT, TTT, UP, PseudoTerminal, as_a_job, python

from tictactoe_cli import export, read_games, show
from tictactoe_cli.scene.layout import BoardLayout

X_WINS = "a1 b2 c3 c1 a3 a2 b3"
HUMANS = ("-O", "human")
NO_CURSOR = str.maketrans(dict.fromkeys("┏┓┗┛━[]", " "))


@pytest.fixture
def start(tmp_path):
    """Starts a game that is recorded in game.txt, and waits for its board."""
    with ExitStack() as terminals:

        def start(*arguments, wrap=lambda *command: command, first_words="q quit", **options):
            command = wrap(*TTT, "play", "--record", "game.txt", *arguments)
            terminal = terminals.enter_context(PseudoTerminal(*command, cwd=tmp_path, **options))
            terminal.wait_for(first_words)
            return terminal

        yield start


@pytest.fixture
def recorded(tmp_path):
    return lambda name="game.txt": next(read_games(tmp_path / name))


def wait_for_board(terminal, moves):
    """Until the board is that of the show after `moves`, the cursor aside."""
    size = terminal.screen.columns, terminal.screen.lines - 3
    board = next(frame for frame in show(moves, size=size) if frame.marker == "board")
    wanted = board.text.split("\n")[:-1]
    terminal.wait_for(lambda: [row.translate(NO_CURSOR) for row in terminal.rows[1:-3]] == wanted)


def test_each_way_of_moving_a_wrong_move_and_undo(start, recorded):
    terminal = start(*HUMANS, "--speed", 4)
    terminal.type("a1\r")
    wait_for_board(terminal, "A1")
    terminal.type("2B")
    wait_for_board(terminal, "A1 B2")

    terminal.type("a1\r")
    terminal.wait_for("A1 is taken")
    terminal.type("z")
    terminal.wait_for('"z" does nothing')

    terminal.type(DOWN + DOWN + DOWN + RIGHT + RIGHT + UP + DOWN + LEFT + RIGHT)
    x, y = BoardLayout.for_screen(80, 24).cell_origin(8)
    terminal.wait_for(lambda: terminal.rows[y][x] == "┏")
    terminal.type("\r")
    wait_for_board(terminal, "A1 B2 C3")

    terminal.click(0, 0)
    terminal.click(*BoardLayout.for_screen(80, 24).cell_origin(1))
    wait_for_board(terminal, "A1 B2 C3 B1")
    terminal.type("u")
    wait_for_board(terminal, "A1 B2 C3")

    terminal.type("c1a3a2b3")
    terminal.wait_for("r rematch")
    terminal.type("q")
    assert terminal.exit_code() == 0
    assert recorded().moves == tuple(X_WINS.upper().split())
    assert " 3 ║ X ║ X ║ X ║" in terminal.text
    assert "X wins!" in terminal.text
    assert terminal.leftovers() == []


def test_the_screen_shows_the_frames_that_render_makes_of_the_record(start, recorded):
    terminal = start("-X", "minimax", "-O", "random", "--speed", 5, "--seed", 3)
    terminal.wait_for("r rematch")
    seen = [tuple(rows[1:-2]) for rows in terminal.screen.updates]
    terminal.type("q")
    terminal.exit_code()
    made = [frame.text.split("\n") for frame in show(recorded(), size=(80, 21))]
    # The banner stands a row lower.
    made += [[" " * 80, *frame.text.split("\n")] for frame in show(recorded(), size=(80, 20))]
    made = list(map(tuple, made))
    assert set(seen) <= set(made)
    assert (seen[0], seen[-1]) == (made[0], made[-1])
    assert len(set(seen)) > 2


def test_a_key_skips_the_ending_and_each_rematch_gets_its_files(start, recorded, tmp_path):
    terminal = start(*HUMANS, "--speed", 0.01, "--cast", "game.cast")
    terminal.type(f"{X_WINS} ")
    terminal.wait_for(" 1   Player X · Player O   0 ")
    terminal.type("r")
    terminal.wait_for("New game!")
    terminal.type("a1 b1 a2 b2 c3 b3 ")
    terminal.wait_for(" 1   Player X · Player O   1 ")
    terminal.type("rq")
    assert terminal.exit_code() == 0
    assert [recorded(name).result for name in ("game.txt", "game-2.txt")] == ["X", "O"]
    assert {path.name for path in tmp_path.iterdir()} == {
        "game.txt",
        "game.cast",
        "game-2.txt",
        "game-2.cast",
    }


def test_help_strength_review_and_saving(start, recorded, tmp_path):
    (tmp_path / "tic-tac-toe.gif").write_text("somebody's")
    terminal = start("--seed", 1, "--speed", 10, "--size", "30x12")
    terminal.wait_for("You X · easy O")
    assert "Your turn" in terminal.text
    terminal.type("?")
    terminal.wait_for("see where the game was lost")
    terminal.type("dd")
    terminal.wait_for("You X · minimax O")
    assert "see where" not in terminal.text

    terminal.type("a1b1a2")
    terminal.wait_for("r rematch")
    assert "You lose" in terminal.text
    assert " 0   You X · minimax O   1 " in terminal.rows[0]
    terminal.type("v")
    terminal.wait_for("This is where the game was lost")
    assert "Move 5: X A2 throws away a draw; better was A3" in terminal.text
    terminal.type(LEFT)
    terminal.wait_for("Move 4: O C1")
    terminal.type("vs")
    terminal.wait_for("Saved tic-tac-toe-2.gif in /")
    terminal.type("sq")
    assert terminal.exit_code() == 0
    assert terminal.leftovers() == []

    assert f"Saved {tmp_path / 'tic-tac-toe-2.gif'}".encode() in terminal.output
    assert (tmp_path / "tic-tac-toe.gif").read_text() == "somebody's"
    assert len(list(tmp_path.glob("*.gif"))) == 2
    export(show(recorded(), size=(30, 12)), tmp_path / "rendered.gif", speed=10)
    saved, rendered = (
        imread(tmp_path / name, mode="RGB") for name in ("tic-tac-toe-2.gif", "rendered.gif")
    )
    assert (saved == rendered).all()


def test_a_theme_colours_the_whole_screen_only_where_it_is_given(start):
    def colours(*arguments):
        terminal = start(*arguments, env={"COLORTERM": "truecolor"})
        cells = [terminal.screen.buffer[y][x] for y in range(24) for x in range(80)]
        terminal.type("q")
        assert (terminal.exit_code(), terminal.leftovers()) == (0, [])
        return next(cell.fg for cell in cells if cell.data == "X"), {cell.bg for cell in cells}

    assert colours() == ("red", {"default"})
    assert colours("--theme", "dark") == ("ff5c74", {"11141c", "ff5c74", "52a8ff"})


def test_a_win_is_visible_under_no_color(start):
    terminal = start(*HUMANS, "--ending", "none", env={"NO_COLOR": "1", "FORCE_COLOR": ""})
    terminal.type(f"{X_WINS} ")
    terminal.wait_for("r rematch")
    corners = map(BoardLayout.for_screen(80, 24).cell_origin, range(9))
    reversed_cells = [terminal.screen.buffer[y][x].reverse for x, y in corners]
    assert reversed_cells == [False] * 6 + [True] * 3


def test_ctrl_c_exports_only_finished_games(start, tmp_path):
    terminal = start(*HUMANS, "--cast", "game.cast", "--size", "30x12")
    terminal.type(f"{X_WINS} r b2\x03")
    assert terminal.exit_code() == 130
    assert "X wins" in (tmp_path / "game.cast").read_text()
    assert not (tmp_path / "game-2.cast").exists()


def test_resizing_redraws_to_fit_also_in_mid_fall(start):
    terminal = start(*HUMANS, env={"COLUMNS": "80", "LINES": "24"})
    terminal.type("a1b2")
    for size in [(120, 32), (1, 1), (30, 12), (80, 24)]:
        terminal.resize(*size)
        if size == (1, 1):
            terminal.wait_for(lambda: terminal.rows == ["E"])
        else:
            wait_for_board(terminal, "A1 B2")
    terminal.type("c3c1a3a2b3")
    terminal.wait_for(lambda: "●".encode() in terminal.output)
    updates = len(terminal.screen.updates)
    terminal.resize(1, 1)
    terminal.wait_for(lambda: len(terminal.screen.updates) > updates)
    terminal.resize(100, 32)
    terminal.type(" ")
    terminal.wait_for("r rematch")
    *_, banner = show(X_WINS, size=(100, 28))
    terminal.wait_for(lambda: terminal.rows[2:-2] == banner.text.split("\n"))


def test_clicks_land_on_a_terminal_larger_than_any_frame(start, recorded):
    terminal = start(*HUMANS, size=(600, 24))
    y = next(y for y, row in enumerate(terminal.rows) if "╔" in row)
    terminal.click(terminal.rows[y].index("╔") + 1, y + 1)
    terminal.type("q")
    assert terminal.exit_code() == 0
    assert recorded().moves == ("A1",)


@pytest.mark.parametrize(
    ("way_out", "code"),
    [
        ("q", 0),
        ("\x04", 0),
        ("\x03", 130),
        (signal.SIGINT, 130),
        (signal.SIGTERM, 143),
        (signal.SIGHUP, 129),
    ],
)
def test_every_way_out_saves_the_moves_and_restores_the_terminal(start, recorded, way_out, code):
    terminal = start(*HUMANS, "--speed", 10)
    assert {"settings", "hidden cursor", "alternate screen", "mouse"} <= set(terminal.leftovers())
    terminal.type("b2a1")
    wait_for_board(terminal, "B2 A1")
    if isinstance(way_out, str):
        terminal.type(way_out)
    else:
        terminal.process.send_signal(way_out)
    assert terminal.exit_code() == code
    assert terminal.leftovers() == []
    assert recorded().moves == ("B2", "A1")
    assert "Unfinished game" in terminal.text
    assert b"Traceback" not in terminal.output


def test_closing_the_window_saves_the_moves(start, recorded):
    terminal = start(*HUMANS)
    terminal.type("b2a1")
    wait_for_board(terminal, "B2 A1")
    terminal.hang_up()
    assert terminal.process.wait(60) == 129
    assert recorded().moves == ("B2", "A1")


def test_a_crash_saves_the_moves_and_restores_the_terminal(start, recorded):
    program = (
        "from tictactoe_cli.cli.main import main\n"
        "from tictactoe_cli.live.match import GameMatch\n"
        "GameMatch.hint = lambda match: 1 / 0\n"
        "main()"
    )
    terminal = start(*HUMANS, wrap=lambda *command: (*python(program), *command[len(TTT) :]))
    terminal.type("b2h")
    assert terminal.exit_code() == 1
    assert "ZeroDivisionError" in terminal.text
    assert terminal.leftovers() == []
    assert recorded().moves == ("B2",)


def test_ctrl_z_and_fg(start, recorded):
    terminal = start(*HUMANS, wrap=as_a_job)
    terminal.type("b2\x1a")
    terminal.wait_for("it stopped")
    assert terminal.leftovers() == []
    terminal.resize(100, 32)
    terminal.type("\n")
    wait_for_board(terminal, "B2")
    assert "mouse" in terminal.leftovers()
    terminal.type("a1q")
    assert terminal.exit_code() == 0
    assert terminal.leftovers() == []
    assert recorded().moves == ("B2", "A1")


@pytest.mark.parametrize(
    ("env", "row"),
    [
        ({"TERM": "dumb"}, " 2 ║   ║ X ║   ║"),
        ({"PYTHONIOENCODING": "ascii"}, " 2 |   | X |   |"),
    ],
)
def test_a_poor_terminal_gets_a_plain_game(start, env, row):
    terminal = start(*HUMANS, env=env, first_words="New game!")
    terminal.type("b2\n\x04")
    assert terminal.exit_code() == 0
    assert row in terminal.text
    assert b"\x1b" not in terminal.output


def test_the_language_follows_the_locale_but_an_export_does_not(start, tmp_path):
    env = {"LANG": "uk_UA.UTF-8", "PYTHONIOENCODING": "utf-8"}
    terminal = start("-o", "board.txt", env=env, first_words="Ваш хід")
    terminal.type("й")
    assert terminal.exit_code() == 0
    assert "New game!" in (tmp_path / "board.txt").read_text(encoding="utf-8")


def test_a_puzzle_by_mouse_and_what_it_leaves(start, tmp_path):
    terminal = start("--puzzle", "--board", "XO./.X./..O", "--seed", 5, "--speed", 10)
    terminal.wait_for("X to move: win in two")
    terminal.type("c1")
    terminal.wait_for("Draw!")
    terminal.click(terminal.rows[-1].index("try again"), 23)
    terminal.wait_for("X to move: win in two")
    terminal.type("q")
    assert (terminal.exit_code(), terminal.leftovers()) == (0, [])
    assert "Puzzles solved: 0 of 1, best streak 0" in terminal.text
    assert "ttt play --puzzle --seed 5" in terminal.text
    assert [path.name for path in tmp_path.iterdir()] == ["game.txt"]


BOT = """\
import time

def play(board, mark):
    print("some noise")
    if board[0] == "X":
        time.sleep(600)
    return "B2"
"""


def test_a_bot_plays_and_forfeits_and_its_prints_stay_off_the_screen(start, tmp_path):
    (tmp_path / "bot.py").write_text(BOT)
    terminal = start("-O", "bot.py:play", "--speed", 10)
    terminal.type("c3")
    terminal.wait_for("play played B2")
    terminal.type("c1")
    terminal.wait_for("r rematch")
    assert "You win!" in terminal.text
    assert "O forfeits: bot.py, line" in terminal.text
    terminal.type("u")
    terminal.wait_for(" 0   You X · play O   0 ")
    terminal.type("q")
    assert terminal.exit_code() == 0
    assert b"some noise" not in terminal.output


@pytest.mark.parametrize(("key", "code"), [("q", 0), ("\x03", 130)])
def test_a_bot_that_thinks_for_ever_holds_up_no_key(start, tmp_path, key, code):
    (tmp_path / "bot.py").write_text(BOT)
    terminal = start("-O", "bot.py:play", "--speed", 10)
    terminal.type("a1c3")
    terminal.wait_for("Wait for the computer's move")
    (bot,) = psutil.Process(terminal.process.pid).children()
    terminal.type(key)
    assert (terminal.exit_code(), terminal.leftovers()) == (code, [])
    assert not bot.is_running()
