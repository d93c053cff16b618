"""`ttt replay`, on a real pseudo-terminal and without one."""

import pytest
from pseudo_terminal import DOWN, RIGHT, TTT, PseudoTerminal

from tictactoe_cli import Frame, export, show

X_WINS = "A1 B2 C3 C1 A3 A2 B3"
SIZE = (80, 24)
MARKERS = {2: "middle", 4: "late"}
FRAMES = [Frame.from_ansi(f"picture {n}", (12, 2), 1000, MARKERS.get(n)) for n in range(6)]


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
