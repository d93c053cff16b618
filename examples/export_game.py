"""One game as a GIF, an SVG and a still."""

from tictactoe_cli import export, show

frames = list(show("B2 A1 C3 A3 A2 C2 B1 B3 C1", x_name="Minimax", o_name="Easy"))
export(frames, "draw.gif", speed=1.5)
export(frames, "draw.svg", theme="light", window=True, title="A draw")
export(frames, "draw.png", at="move 5")
