"""The controls of a replay, on a clock of the test's own."""

import pytest
from pseudo_terminal import TTT, PseudoTerminal

from tictactoe_cli import Canvas, Frame, show
from tictactoe_cli.player.replay import Replay

X_WINS = "A1 B2 C3 C1 A3 A2 B3"
SIZE = (80, 24)
MARKERS = {2: "middle", 4: "late"}
FRAMES = [Frame.from_ansi(f"picture {n}", (12, 2), 1000, MARKERS.get(n)) for n in range(6)]


def started(frames_for=lambda size: FRAMES, **options):
    replay = Replay(frames_for, SIZE, **options)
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


def test_thousands_of_frames_larger_than_the_screen():
    canvas, frames = Canvas((200, 60)), []
    for number in range(3000):
        canvas.write(0, 0, f"frame {number}")
        frames.append(canvas.frame(20))
    replay = Replay(lambda size: frames, (80, 24))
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
