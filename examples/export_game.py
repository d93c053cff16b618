"""One game as a GIF, an SVG and a still picture."""

from tictactoe_cli import export, show


def game():
    """An animation can be read only once, so each export gets a new one."""
    return show("B2 A1 C3 A3 A2 C2 B1 B3 C1", x_name="Minimax", o_name="Easy")


export(game(), "draw.gif", speed=1.5)
export(game(), "draw.svg", theme="light", window=True, title="A draw")
export(game(), "draw.png", at="move 5")
