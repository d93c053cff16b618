from itertools import groupby

from samples import DRAW, between, inked, length_ms

from tictactoe_cli import show


def test_each_cell_of_each_mark_thins_out_in_steps_and_the_frame_stays():
    frames = list(show(DRAW))
    board = between(frames, "board", "dissolve")[0]
    dissolve = between(frames, "dissolve", "fade")
    marks = inked(board, "red") | inked(board, "blue")
    for x, y in marks:
        cells = [frame.rows[y][x] for frame in dissolve]
        steps = [(cell.char, cell.style.dim) for cell, _ in groupby(cells)]
        assert steps[-5:] == [("▓", False), ("▒", False), ("░", False), ("░", True), (" ", False)]
    assert inked(dissolve[-1]) == {p: c for p, c in inked(board).items() if p not in marks}
    assert length_ms(dissolve) == 1500


def test_cells_do_not_all_go_at_once_and_the_seed_picks_the_order():
    one, other = (between(list(show(DRAW, seed=seed)), "dissolve", "fade") for seed in (1, 2))
    assert set("█▓▒░") <= set(one[len(one) // 2].text)
    assert one != other
