"""The goldens of our own show. After a change that is meant: pytest --update-frames."""

import re

import pytest
from samples import between

from tictactoe_cli import Style, show
from tictactoe_cli.animations import finale, physics
from tictactoe_cli.scene import marks
from tictactoe_cli.testing import assert_frames

X_WINS = "A1 B2 C3 C1 A3 A2 B3"
O_WINS = "A1 B2 B1 C1 C3 A3"
SHOWS = {
    "x-wins": {"moves": X_WINS},
    "o-wins": {"moves": O_WINS},
    "double-line": {"moves": "A1 B1 C1 A2 A3 C2 C3 B3 B2"},
    "draw": {"moves": "B2 A1 C3 A3 A2 C2 B1 B3 C1"},
    "unfinished": {"moves": "B2 A1"},
    "ukrainian": {"moves": O_WINS, "lang": "uk", "size": (60, 20)},
    "80x24": {"moves": X_WINS, "size": (80, 24)},
    "tiny": {"moves": X_WINS, "size": (20, 10)},
}


@pytest.mark.parametrize("name", SHOWS)
def test_show(golden_frames, name):
    golden_frames(show(**SHOWS[name]))


@pytest.mark.parametrize("name", ["tumble", "shatter", "fireworks", "burn", "sand", "vortex"])
def test_ending(golden_frames, name):
    golden_frames(between(list(show(X_WINS, size=(40, 16), ending=name)), name, "banner"))


@pytest.fixture
def failure(tmp_path):
    """Records the show as it is. The result gives the message with which it then fails."""
    path = tmp_path / "x-wins.frames"
    assert_frames(show(X_WINS), path, update=True)

    def message():
        with pytest.raises(AssertionError) as error:
            assert_frames(show(X_WINS), path)
        return str(error.value)

    return message


def test_a_change_of_gravity_shows_as_marks_elsewhere_in_the_fall(failure, monkeypatch):
    monkeypatch.setattr(physics, "GRAVITY", physics.GRAVITY * 0.95)
    assert re.search(r'after "falling": text.* changed\n(.*\n)+.*\|.*█.*\|', failure())


def test_a_change_of_colour_names_both_colours(failure, monkeypatch):
    monkeypatch.setitem(marks.MARK_STYLES, marks.Mark.NAUGHT, Style("magenta", bold=True))
    message = failure()
    assert 'marker "move 2: O B2": style changed' in message
    assert "expected bold blue, actual bold magenta" in message


def test_a_change_of_duration_names_both_durations(failure, monkeypatch):
    before = finale._LIT_MS
    monkeypatch.setattr(finale, "_LIT_MS", before + 10)
    message = failure()
    assert 'marker "highlight": timing changed' in message
    assert f"expected {before} ms, actual {before + 10} ms" in message
