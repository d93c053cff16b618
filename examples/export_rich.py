"""An animation of your own, from anything that rich can print."""

from rich.progress_bar import ProgressBar
from rich.table import Table

from tictactoe_cli import Frame, export


def downloads(step):
    table = Table("File", "Progress", "Done", title="Downloads")
    for name, rate in (("frames.tar", 5), ("fonts.zip", 3), ("themes.toml", 9)):
        done = min(step * rate, 100)
        table.add_row(name, ProgressBar(completed=done, width=24), f"[bold]{done:3}%")
    return table


frames = (Frame.from_rich(downloads(step), size=(50, 8), duration_ms=60) for step in range(35))
export(frames, "downloads.svg", window=True, hold=2)
