"""`ttt replay`, and its controls on a clock of the test's own."""

import pytest
from pseudo_terminal import DOWN, RIGHT, TTT, PseudoTerminal

from tictactoe_cli import Frame, export, show
from tictactoe_cli.live.words import WORDS
from tictactoe_cli.player.replay import Replay

X_WINS = "A1 B2 C3 C1 A3 A2 B3"
SIZE = (80, 24)
MARKERS = {2: "middle", 4: "late"}
FRAMES = [Frame.from_ansi(f"picture {n}", (12, 2), 1000, MARKERS.get(n)) for n in range(6)]


def started(frames_for=lambda size: FRAMES, **options):
    replay = Replay(frames_for, SIZE, WORDS["en"], **options)
    replay.begin(0)
    return replay


def index_at(replay, now):
    replay.advance(now, SIZE)
    return FRAMES.index(replay.frame)


@pytest.mark.parametrize(
    ("keys", "index"),
    [
        ([" "], 0),
        (["left"], 0),
        (["right", "right", "right", "left"], 2),
        (["down"], 2),
        (["down", "down", "down", "down", "right"], 5),
        (["down", "down", "right", "up"], 4),
        (["down", "down", "up", "up", "up"], 0),
    ],
)
def test_stepping_pauses(keys, index):
    replay = started()
    for key in keys:
        replay.press(key, 0.5)
    assert (index_at(replay, 99), replay.deadline, replay.done) == (index, None, False)
    assert f"{index + 1}/6" in replay.picture().text


def test_space_plays_on_from_where_it_stands_to_the_end():
    replay = started()
    replay.press("down", 0)
    replay.press(" ", 10)
    assert (index_at(replay, 11.5), replay.done) == (3, False)
    assert (index_at(replay, 14), replay.done) == (5, True)


def test_the_speed_changes_in_mid_frame():
    replay = started()
    replay.press("+", 0.5)
    replay.press("+", 0.5)
    assert replay.deadline == pytest.approx(0.75, abs=0.002)
    assert index_at(replay, 1.3) == 2
    assert "2x" in replay.picture().text
    for _ in range(20):
        replay.press("-", 1.3)
    assert "0.1x" in replay.picture().text


def test_a_loop_keeps_to_the_clock():
    replay = started(loop=True)
    assert (index_at(replay, 6.2), replay.deadline, replay.done) == (0, 7, False)


def test_a_resize_keeps_the_moment():
    replay = started(lambda size: list(show(X_WINS, size=size)))
    while replay.frame.marker != "falling":
        replay.press("down", 0)
    replay.advance(0, (40, 16))
    assert (replay.frame.marker, replay.picture().size) == ("falling", (40, 16))


def test_the_prompt_makes_way_for_frames_that_fill_the_screen():
    replay = started(lambda size: [Frame.from_ansi("\n" * 23 + "the last row", size)])
    assert "the last row" in replay.picture().text
    replay.press(" ", 0)
    assert "space play" in replay.picture().text


def test_a_record_from_a_pipe_is_still_steered_by_the_keyboard():
    command = "sh", "-c", f'echo {X_WINS} | "$@" replay - --speed 0.01', "sh", *TTT
    with PseudoTerminal(*command) as terminal:
        terminal.wait_for("space pause")
        terminal.type(DOWN * 8)
        board = next(frame for frame in show(X_WINS, size=SIZE) if frame.marker == "board")
        terminal.wait_for(lambda: terminal.rows[:-1] == board.text.split("\n")[:-1])
        terminal.type(RIGHT)
        terminal.wait_for("highlight")
        terminal.type("q")
        assert terminal.exit_code() == 0
        assert X_WINS in terminal.text
        assert terminal.leftovers() == []


def test_a_frames_file_plays_to_its_end_or_loops(tmp_path):
    export(FRAMES, file := tmp_path / "mine.frames")
    with PseudoTerminal(*TTT, "replay", file, "--speed", 20) as terminal:
        assert terminal.exit_code() == 0
        assert terminal.text.strip() == "picture 5"
    with PseudoTerminal(*TTT, "replay", file, "--speed", 20, "--loop") as terminal:
        terminal.wait_for(lambda: len(terminal.screen.updates) > 2 * len(FRAMES))
        terminal.type("\x03")
        assert terminal.exit_code() == 130
        assert terminal.leftovers() == []


def test_without_a_terminal_it_prints_each_board_at_once(ttt, tmp_path):
    (tmp_path / "log.jsonl").write_text('{"moves": ["A1"]}\n{"moves": ["B2", "C3"]}\n')
    result = ttt("replay", "log.jsonl", "--game", 2, "--loop", "--ascii", "--lang", "en")
    assert result.exit_code == 0
    assert result.stdout.count(" 2 |   | X |   |") == 2
    assert result.stdout.endswith(" 3 |   |   | O |\n   +===+===+===+\nUnfinished game\nB2 C3\n")


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["missing.txt"], 1, "missing.txt"),
        (["missing.frames"], 1, "missing.frames"),
        (["missing.cast"], 1, "missing.cast"),
        (["-", "--ending", "none-such"], 2, "unknown ending"),
    ],
)
def test_bad_input_is_refused(ttt, arguments, code, words):
    result = ttt("replay", *arguments, input=X_WINS)
    assert (result.exit_code, result.stdout) == (code, "")
    assert words in result.stderr
