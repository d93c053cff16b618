"""`ttt play` line by line, and the files that it leaves."""

import subprocess
from datetime import UTC, datetime
from pathlib import Path

import pytest
from pseudo_terminal import TTT

from tictactoe_cli import read_games
from tictactoe_cli.animations.endings.registry import rematch_endings

X_WINS = "a1 b2 c3 c1 a3 a2 b3"
HUMANS = ("-O", "human")


@pytest.fixture
def recorded(tmp_path):
    return lambda name="game.txt": next(read_games(tmp_path / name))


@pytest.fixture(autouse=True)
def in_english(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


def test_without_a_terminal_it_reads_lines_and_prints_plain_boards(ttt_process, recorded):
    lines = b"a1\r\n\nA1\nd4\n\xff\x1b[2J\n2b c1\nundo\nc3, c1\nh\na3\na2\nb3\n"
    done = ttt_process(
        "play", *HUMANS, "--record", "game.txt", input=lines, env={"FORCE_COLOR": "1"}
    )
    printed = done.stdout.decode()
    assert done.returncode == 0
    assert "\x1b" not in printed
    for words in ("A1 is taken", "D4 is off the board", "is not a move", "Try A3"):
        assert words in printed
    assert " 3 ║ X ║ X ║ X ║\n   ╚═══╩═══╩═══╝\nX wins!\n" in printed
    assert recorded().moves == tuple(X_WINS.upper().split())


def test_a_closed_pipe_ends_the_game_quietly_and_saves_it(tmp_path, recorded):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*TTT, "play", "--record", "game.txt"], cwd=tmp_path, **pipes) as game:
        while b"New game" not in game.stdout.readline():
            assert game.poll() is None
        game.stdout.close()
        _, errors = game.communicate(b"b2\n", timeout=60)
    assert errors == b"Saved game.txt\n"
    assert recorded().moves == ("B2",)


def test_the_record_does_not_replace_the_input(ttt_process, tmp_path):
    (tmp_path / "game.txt").write_text("b2 # mine")
    with (tmp_path / "game.txt").open() as moves:
        assert b"it is the input" in ttt_process("play", "--record", "game.txt", stdin=moves).stderr


@pytest.mark.parametrize("reads", ["-X", "-O", "--ending"])
@pytest.mark.parametrize("writes", [("--record", "mine.py"), ("--cast", "link.cast")])
def test_no_output_replaces_a_bot_or_an_ending(ttt, tmp_path, reads, writes):
    (tmp_path / "mine.py").write_text(code := "def mine(*_):\n    pass\n")
    (tmp_path / "link.cast").symlink_to("mine.py")
    result = ttt("play", reads, "./mine.py:mine", *writes, input="b2")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "it is the input" in result.stderr
    assert (tmp_path / "mine.py").read_text() == code


def test_exports_are_those_of_render(ttt, tmp_path):
    look = ("--lang", "uk", "--calm", "--speed", 2, "--theme", "light")
    game = ("--first", "o", "--o-name", "Ліва", "--record", "game.txt")
    assert ttt("play", *HUMANS, *game, *look, "--cast", "played.cast", input=X_WINS).exit_code == 0
    ttt("render", "game.txt", *look, "--cast", "rendered.cast")
    assert (tmp_path / "played.cast").read_bytes() == (tmp_path / "rendered.cast").read_bytes()


def test_a_seed_repeats_a_game_and_without_one_each_game_draws_its_own(ttt):
    def record(*arguments):
        return ttt("play", "-X", "random", "-O", "random", "--record", "-", *arguments).stdout

    assert record("--seed", 5) == record("--seed", 5) != record("--seed", 6)
    assert record("--seed", 5).startswith("seed: 5\n")
    assert len({record().split("\n")[0] for _ in range(3)}) > 1


def test_a_rematch_replaces_no_file(ttt, tmp_path, recorded):
    earlier = [tmp_path / "game-2.txt", tmp_path / "game-3.cast"]
    for path in earlier:
        path.write_text("earlier")
    ttt("play", *HUMANS, "--record", "game.txt", "--cast", "game.cast", input=f"{X_WINS} r c2")
    assert [path.read_text() for path in earlier] == ["earlier"] * 2
    assert len(recorded("game-4.txt").moves) == 1
    assert (tmp_path / "game-4.cast").exists()


def test_a_record_that_cannot_be_written_is_in_the_error(ttt, tmp_path, recorded):
    (tmp_path / "game-2.txt").mkdir()
    result = ttt("play", *HUMANS, "--record", "game.txt", input=f"{X_WINS} r c2 r")
    assert result.exit_code == 1
    assert "cannot write game-2.txt" in result.stderr
    assert result.stderr.endswith("; C2\n")
    assert recorded().result == "X"


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["-O", "genius"], 2, "minimax"),
        (["--speed", "0"], 2, "speed"),
        (["--ending", "none-such"], 2, "unknown ending"),
        (["-o", "game.doc"], 2, "unknown format"),
        (["-O", "missing.py:play", "--record", "game.txt"], 2, "cannot read the bot"),
        (["--board", "XXX/.../..."], 2, "no game reaches"),
        (["--board", "XXX/OO./..."], 2, "already over"),
        (["--board", "X.O"], 2, "--board"),
        (["--puzzle", "--board", ".../.X./..."], 2, "is not a puzzle"),
        (["my game.txt"], 2, "use `ttt replay 'my game.txt'`"),
        (["hard"], 2, "use `ttt play -O hard`"),
        (["--puzzle", "-O", "easy"], 2, "-O does not apply"),
        (["--record", "."], 1, "it is a folder"),
        (["--record", "a.txt", "-o", "a.txt"], 2, "twice"),
    ],
)
def test_a_wrong_call_is_refused_before_the_game(ttt, arguments, code, words):
    result = ttt("play", *arguments)
    assert (result.exit_code, result.stdout) == (code, "")
    assert words in result.stderr


def test_it_says_who_is_who_and_obeys_the_keys_of_the_live_game(ttt, tmp_path):
    printed = ttt("play", "--size", "16x10", input="? d d a1 b1 a2 v s").stdout
    assert printed.startswith("You X · easy O\n")
    for words in ("h: show a best move", "minimax never loses", "O wins!\nYou lose\n"):
        assert words in printed
    assert printed.endswith(
        "Move 5: X A2 throws away a draw; better was A3\n"
        "This is where the game was lost\n"
        f"Saved tic-tac-toe.gif in {tmp_path}\n"
    )


def test_a_saved_gif_keeps_clear_of_the_outputs_that_are_yet_to_be_written(ttt, tmp_path):
    moves = f"{X_WINS} s r {X_WINS} s"
    ttt("play", *HUMANS, "--size", "1x1", "--gif", "tic-tac-toe.gif", input=moves)
    endings = {path.name.removeprefix("tic-tac-toe") for path in tmp_path.iterdir()}
    assert endings == {".gif", "-2.gif", "-saved.gif", "-saved-2.gif"}


def test_a_game_from_a_position_with_captions(ttt, recorded):
    lines = "board: X../.O./..X {Corners, #1}\nc1 {Bold} u b1 {An edge} # unsaid\nX../.../..."
    printed = ttt("play", *HUMANS, "--record", "game.txt", input=lines).stdout
    assert " 3 ║   ║   ║ X ║\n   ╚═══╩═══╩═══╝\nO to move\nCorners, #1\n" in printed
    assert printed.endswith("An edge\nA position can only be set before the first move\n")
    game = recorded()
    assert (game.start, game.moves) == ("X...O...X", ("B1",))
    assert game.captions == ((0, "Corners, #1"), (1, "An edge"))


@pytest.mark.parametrize("entry", ["XXX/.../...", "board: X.O", "{unclosed"])
def test_a_bad_position_or_caption_is_explained_and_passed_over(ttt, recorded, entry):
    result = ttt("play", *HUMANS, "--record", "game.txt", input=f"{entry}\nb2")
    explanation = result.stdout.split("New game! X to move\n")[1].split("\n")[0]
    assert explanation
    assert (result.exit_code, recorded().board, recorded().captions) == (0, "....X....", ())


@pytest.mark.parametrize("flags", [(), ("--seed", 1), ("--ending", "fall"), ("--calm",)])
def test_rematches_bring_the_other_endings_unless_told_otherwise(ttt, recorded, flags):
    count = len(rematch_endings())
    ttt("play", *HUMANS, *flags, "--record", "game.txt", input=" r ".join([X_WINS] * count))
    endings = [recorded(f"game-{number}.txt").ending for number in range(2, count + 1)]
    assert recorded().ending == (None if flags else "tumble")
    assert set(endings) == ({None} if flags else set(rematch_endings()) - {"tumble"})


def test_the_help_leads_with_playing(ttt):
    text = ttt("play", "--help").stdout
    places = [text.index(words) for words in ("v review", "-O ", "--first", "--theme", "--svg")]
    assert places == sorted(places)
    assert "--margin" not in text
    assert "--seed" not in ttt("check", "--help").stdout


def test_digits_are_cells_and_hard_is_minimax(ttt, recorded):
    printed = ttt("play", "-O", "HARD", "--record", "game.txt", input="1 9").stdout
    assert printed.startswith("You X · minimax O\n")
    assert recorded().moves[:3] == ("A1", "B2", "C3")


@pytest.mark.parametrize(
    ("arguments", "players", "human_begins"),
    [
        ((), "minimax X · You O", True),
        (("-O", "human"), "Player X · Player O", True),
        (("-O", "minimax"), "You X · minimax O", False),
    ],
)
def test_a_position_is_the_humans_to_move_unless_told_otherwise(
    ttt, recorded, arguments, players, human_begins
):
    options = "--board", "x../.o./..x", "--seed", 0, "--record", "game.txt"
    printed = ttt("play", *options, *arguments, input="c1").stdout
    assert printed.startswith(players)
    assert recorded().start == "X...O...X"
    assert (recorded().moves[0] == "C1") == human_begins


def test_the_days_puzzle_is_that_of_the_date_as_a_seed(ttt, tmp_path):
    days = [f"{datetime.now(UTC):%Y%m%d}"]
    today = ttt("play", "--puzzle", input="").stdout
    days.append(f"{datetime.now(UTC):%Y%m%d}")  # midnight may have passed
    assert today in [ttt("play", "--puzzle", "--seed", day, input="").stdout for day in days]
    assert "win in two" in today
    assert list(tmp_path.iterdir()) == []


def test_puzzles_line_by_line(ttt):
    printed = ttt("play", "--puzzle", "--board", "XO./.X./..O", input="c1 b3 r a3 a2 n").stdout
    said = [
        "X to move: win in two",
        "C1 does not win: O answers A3, and draws",
        "Press r to try again",
        "X to move: win now",
        "Solved, but it does not count for the streak",
        "Puzzle 2",
    ]
    places = [printed.index(words) for words in said]
    assert places == sorted(places)


def test_ukrainian_goes_on_to_the_last_word(ttt):
    names = "--x-name", "Оля", "--o-name", "Тарас"
    options = "--lang", "uk", "--record", "game.txt", "--svg", "game.svg", "--size", "1x1"
    result = ttt("play", *HUMANS, *names, *options, input=X_WINS)
    assert "Ходить Тарас (O)" in result.stdout
    assert "Перемагає Оля!" in result.stdout
    assert result.stderr.startswith("Збережено game.txt\n")
    assert "<title>Оля — Тарас</title>" in Path("game.svg").read_text(encoding="utf-8")


def test_a_bot_that_fails_forfeits_and_the_match_goes_on(ttt_process, tmp_path):
    (tmp_path / "bot.py").write_text("def play(board, mark):\n    return 1 / 0\n")
    printed = ttt_process("play", "-X", "bot.py:play", *HUMANS, input=b"v d r").stdout.decode()
    assert printed.count("X forfeits: bot.py, line 2: ZeroDivisionError") == 2
    for words in (
        "no move to review",
        "strength of a bot cannot be changed",
        "play X  0 : 2  You O",
    ):
        assert words in printed


@pytest.mark.parametrize("body", ["return 'B2'", "return '\"] #\\n' * 400", "assert 0, '{x} \"]'"])
def test_the_record_of_a_forfeit_has_its_result(ttt_process, recorded, tmp_path, body):
    (tmp_path / "bot.py").write_text(f"def play(board, mark):\n    {body}\n")
    ttt_process("play", "-O", "bot.py:play", "--record", "game.txt", input=b"b2")
    game = recorded()
    assert (game.moves, game.result, game.forfeit.player) == (("B2",), "X", "O")
    assert game.reason.startswith("bot.py, line ")
