import pytest
from samples import DRAW, O_WINS, REFERENCE, inked

from tictactoe_cli import show
from tictactoe_cli.scene.lettering import letterings


def banner_frames(moves, **options):
    frames = list(show(moves, **options))
    return frames[[frame.marker for frame in frames].index("banner") :]


@pytest.mark.parametrize("size", [(80, 30), (80, 24)])
@pytest.mark.parametrize(
    ("moves", "lang", "words", "colour"),
    [
        (REFERENCE, "en", "X wins!", "red"),
        (O_WINS, "en", "O wins!", "blue"),
        (DRAW, "en", "Draw!", "yellow"),
        (REFERENCE, "uk", "Переміг X!", "red"),
        (O_WINS, "uk", "Переміг O!", "blue"),
        (DRAW, "uk", "Нічия!", "yellow"),
    ],
)
def test_large_letters_come_in_and_are_held_over_the_words(moves, lang, words, colour, size):
    first, *_, landed, last = banner_frames(moves, lang=lang, size=size)
    assert len(inked(first)) < len(inked(landed)) / 3
    assert inked(landed) == inked(landed, colour)
    assert inked(landed).items() <= inked(last).items()
    assert len(letterings(words)[0].letters) == len(words.replace(" ", ""))
    assert max(x for x, _ in inked(landed)) - min(x for x, _ in inked(landed)) > 5 * len(words)
    assert words in last.text
    assert last.duration_ms == 3000


def test_the_last_frame_alone_tells_the_game():
    last = banner_frames(REFERENCE, size=(26, 11))[-1]
    assert [line.rstrip() for line in last.text.split("\n")] == [
        " █ █   █   █ █ █▄ █ ▄▀▀ █",
        " ▄▀▄   █ █ █ █ █ ▀█  ▀▄ ▀",
        " ▀ ▀    ▀ ▀  ▀ ▀  ▀ ▀▀  ▀",
        "          X wins!",
        "       ╔═══╦═══╦═══╗",
        "       ║ X ║   ║ O ║",
        "       ╠═══╬═══╬═══╣",
        "       ║ O ║ O ║   ║",
        "       ╠═══╬═══╬═══╣",
        "       ║ X ║ X ║ X ║",
        "       ╚═══╩═══╩═══╝",
    ]
    assert len(inked(last, "green")) == 3


def test_calm_letters_do_not_move():
    *arriving, last = banner_frames(REFERENCE, calm=True)
    assert all(inked(frame).items() <= inked(last).items() for frame in arriving)
