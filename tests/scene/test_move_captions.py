import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from samples import inked

from tictactoe_cli import show
from tictactoe_cli.frames.moment import frame_at
from tictactoe_cli.frames.text import width
from tictactoe_cli.frames.wrapping import balanced, wrapped
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.rules import CELL_NAMES
from tictactoe_cli.scene.move_captions import named_cells

LONG = " ".join(f"word{number}" for number in range(40))


def saying(caption, **facts):
    return Game(("B2", "A1"), captions=((1, caption),), **facts)


def resting(frames):
    """The frames at rest between the first move and the second."""
    markers = [frame.marker for frame in frames]
    return [f for f in frames[1 : markers.index("move 2: O A1")] if f.duration_ms > 1000]


def test_a_caption_stands_beneath_the_board_and_points_at_its_cells():
    frame = frame_at(
        show(saying("Now only a corner, as a1, holds."), size=(20, 12)), "after move 1"
    )
    assert [line.rstrip() for line in frame.text.split("\n")] == [
        "      A   B   C",
        "    ╔═══╦═══╦═══╗",
        "  1 ║>  ║   ║   ║",
        "    ╠═══╬═══╬═══╣",
        "  2 ║   ║ X ║   ║",
        "    ╠═══╬═══╬═══╣",
        "  3 ║   ║   ║   ║",
        "    ╚═══╩═══╩═══╝",
        "      O to move",
        "",
        " Now only a corner,",
        "    as a1, holds.",
    ]
    assert [cell.char for cell in inked(frame, "yellow").values()] == [">", "a", "1"]


@pytest.mark.parametrize(
    ("caption", "names"),
    [("A1-c3, then (B2).", "A1 C3 B2"), ("Хід В2 або с3", "B2 C3"), ("A4 D1 B22 DB2 C3PO", "")],
)
def test_the_cells_that_a_caption_names(caption, names):
    assert [CELL_NAMES[cell] for cell in named_cells(caption)] == names.split()


def test_a_caption_before_the_first_move_introduces_the_game():
    first, *rest = show(Game(("B2",), captions=((0, "Watch the centre"),)))
    assert (first.marker, "Watch the centre" in first.text) == ("start", True)
    assert not any("Watch" in frame.text for frame in rest)


@given(st.tuples(st.integers(16, 100), st.integers(1, 40)), st.none() | st.just("Left"))
@example((80, 30), None)
@example((16, 9), "Left")
@example((7, 3), None)
def test_every_word_is_shown_for_long_enough_on_any_screen(size, name):
    pages = resting(list(show(saying(LONG, x_name=name), size=size)))
    words = [[w.strip("…") for w in page.text.split() if "word" in w] for page in pages]
    assert [word for page in words for word in page] == LONG.split()
    assert all(p.duration_ms >= 1000 + 300 * len(w) for p, w in zip(pages, words, strict=True))
    assert all("…" in page.text for page in pages[:-1])
    assert all(("╚" in page.text) == (size[0] >= 16 and size[1] >= 9) for page in pages)


def test_the_board_shrinks_only_when_it_must_and_then_stays_put():
    def tops(caption):
        frames = show(saying(caption), size=(60, 30))
        return {(f.text.index("╔") // 61, f.text.index("╗") - f.text.index("╔")) for f in frames}

    assert tops("Short.") == {(1, 54)}
    assert tops(LONG) == {(2, 42)}


def test_in_ascii_a_caption_keeps_its_cells_and_its_punctuation():
    frame = frame_at(show(saying("«Хід» В1 — п’ять"), ascii=True), "after move 1")
    assert '"Khid" B1 - p\'iat' in frame.text


@pytest.mark.parametrize("size", [(80, 30), (40, 9)])
def test_neither_advice_nor_a_caption_hides_the_other(size):
    game = Game(("B2", "B1"), captions=((2, "An edge"),))
    texts = [f.text for f in show(game, size=size, annotate=True) if f.duration_ms > 2000]
    assert any("was A1" in text for text in texts)
    assert "An edge" in texts[-1]


@given(st.text("ab 漢\u0301\x1b\n", max_size=40), st.integers(2, 12))
def test_wrapping_loses_nothing_and_overflows_nothing(text, columns):
    lines = balanced(text, columns)
    assert len(lines) <= len(wrapped(text, columns))
    assert all(width(line) <= columns for line in lines)
    assert [c for c in "".join(lines) if c.isalpha()] == [c for c in text if c.isalpha()]


def test_no_word_is_left_alone_on_the_last_line():
    assert wrapped("one two three four", 14) == ["one two three", "four"]
    assert balanced("one two three four", 14) == ["one two", "three four"]


def test_without_an_ending_the_closing_caption_stays_while_the_line_is_lit():
    frames = list(show("A1 A2 B1 B2 C1 {The top row.}", ending="none"))
    lit = next(index for index, frame in enumerate(frames) if frame.marker == "highlight")
    assert all("The top row." in frame.text and "X wins!" in frame.text for frame in frames[lit:])
    assert any(cell.style.fg == "green" for row in frames[-1].rows for cell in row)
