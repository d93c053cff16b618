from itertools import product

from tictactoe_cli.game.positions import move_between, starters

ROWS = ["012", "345", "678", "036", "147", "258", "048", "246"]


def reachable(mark):
    found, positions = set(), {"." * 9}
    while positions:
        found |= positions
        won = {
            p for p in positions for a, b, c in ROWS if p[int(a)] == p[int(b)] == p[int(c)] != "."
        }
        free = ((p, cell) for p in positions - won for cell in range(9) if p[cell] == ".")
        positions = {p[:cell] + mark + p[cell + 1 :] for p, cell in free}
        mark = "O" if mark == "X" else "X"
    return found


def test_exactly_the_positions_of_real_games_can_be_reached():
    by_x, by_o = reachable("X"), reachable("O")
    assert len(by_x) == 5478
    for position in map("".join, product("XO.", repeat=9)):
        assert starters(position) == "X" * (position in by_x) + "O" * (position in by_o)


def test_only_a_legal_move_leads_on():
    assert move_between("X........", "X...O....") == 4
    assert move_between("X........", "X...X....") is None
    assert move_between("X........", ".X..O....") is None
    assert move_between("XXXOO....", "XXXOO...O") is None
