"""A plug-in with an ending (`--ending confetti`) and a format (`-o game.md`)."""

from textwrap import indent

from tictactoe_cli import Style, draw_board

COLOURS = ("red", "yellow", "green", "cyan", "blue", "magenta")


def confetti(game_state, layout, rng):
    """An ending: confetti drifts down over the last board."""
    columns, rows = layout.size
    pieces = [
        (rng.randrange(columns), -rng.uniform(1, rows), rng.uniform(0.6, 1.2), rng.choice(COLOURS))
        for _ in range(2 * columns)
    ]
    for tick in range(50):
        canvas = draw_board(game_state, layout)
        for x, start, speed, colour in pieces:
            y = round(start + speed * tick * rows / 15)
            canvas.write(x, y, "▘▝▗▖"[(x + tick) % 4], Style(colour))
        yield canvas.frame(duration_ms=50)


def storyboard(frames, stream, options):
    """A sink: Markdown, with a section for each frame that has a marker."""
    for frame in frames:
        if frame.marker:
            stream.write(f"## {frame.marker}\n\n{indent(frame.text, '    ')}\n\n".encode())
