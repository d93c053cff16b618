"""Replays of what other programs showed: long, large, and from a pipe."""

from pseudo_terminal import TTT, PseudoTerminal

from tictactoe_cli import Canvas
from tictactoe_cli.live.words import WORDS
from tictactoe_cli.player.replay import Replay


def test_thousands_of_frames_larger_than_the_screen():
    canvas, frames = Canvas((200, 60)), []
    for number in range(3000):
        canvas.write(0, 0, f"frame {number}")
        frames.append(canvas.frame(20))
    replay = Replay(lambda size: frames, (80, 24), WORDS["en"])
    replay.begin(0)
    replay.advance(1.01, (80, 24))
    replay.press("right", 1.01)
    replay.advance(2, (60, 10))
    first, *_, prompt = replay.picture().text.split("\n")
    assert first == "frame 51".ljust(60)
    assert prompt.strip().startswith("52/3000   cut from 200x60")
    replay.press("down", 2)
    assert replay.frame.rows == frames[-1].rows


def test_keys_come_from_a_terminal_that_was_opened_only_for_writing():
    command = "sh", "-c", 'echo B2 | "$@" replay - --speed 0.01 >/dev/tty', "sh", *TTT
    with PseudoTerminal(*command) as terminal:
        terminal.wait_for("q quit")
        terminal.type("q")
        assert terminal.exit_code() == 0
        assert terminal.leftovers() == []
