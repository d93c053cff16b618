from tictactoe_cli import Style
from tictactoe_cli.animations.endings.kit.sketch import Sketch
from tictactoe_cli.frames.style import Cell

RED, BLUE = Style("red"), Style("blue")


def test_pixels_and_dots_share_a_cell_and_what_is_outside_is_left_out():
    sketch = Sketch((4, 1), ascii=False)
    for place, style in ((0, RED), (1j, BLUE), (1, RED), (1 + 1j, RED), (-0.5, BLUE), (2j, RED)):
        sketch.pixel(place, style)
    for place in (1, 2, 2.5 + 1.5j, 4, -1, -1 + 2j, 3 - 1j):
        sketch.dot(place, BLUE)
    assert sketch.frame().rows == (
        (
            Cell("▀", Style("red", "blue")),
            Cell("⠁", Style("blue", "red")),
            Cell("⢁", BLUE),
            Cell(" "),
        ),
    )


def test_in_ascii_a_line_is_one_stroke_thick():
    sketch = Sketch((6, 3), ascii=True)
    sketch.line(0, 3 + 6j, RED)
    sketch.line(3 + 1j, 6 + 1j, RED)
    sketch.dot(5 + 5j, RED)
    assert sketch.frame().text.split("\n") == ["\\  ---", " \\    ", "  \\  ."]


def test_a_wide_letter_stays_whole():
    sketch = Sketch((4, 1), ascii=False)
    sketch.letter(0, Cell("漢"))
    sketch.letter(3, Cell("字"))
    sketch.dot(1, RED)
    assert [cell.char for cell in sketch.frame().rows[0]] == ["漢", "", " ", " "]
