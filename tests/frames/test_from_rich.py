import os
import subprocess
import sys
import time

import pytest
from rich.panel import Panel
from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn, TimeRemainingColumn
from rich.progress_bar import ProgressBar
from rich.spinner import Spinner
from rich.status import Status

from tictactoe_cli import Frame
from tictactoe_cli.errors import OptionError


def test_a_spinner_spins_whether_it_is_new_used_or_nested():
    used = Spinner("line")
    used.render(12345.6)
    for make in (lambda: Spinner("line"), lambda: used, lambda: Panel(Status("", spinner="line"))):
        texts = [Frame.from_rich(make(), (9, 3), seconds=0.14 * n).text for n in (2, 0, 1, 3)]
        assert [text.strip("╭─╮│╰╯ \n") for text in texts] == ["|", "-", "\\", "/"]


def test_a_pulse_follows_seconds_and_not_the_clock(monkeypatch):
    def pulse(seconds):
        return Frame.from_rich(Panel(ProgressBar(total=None)), (30, 3), seconds=seconds)

    first = pulse(0)
    monkeypatch.setattr("rich.progress_bar.monotonic", lambda: time.monotonic() + 0.5)
    assert pulse(0) == first != pulse(0.2)


def test_a_progress_display_began_at_second_zero():
    progress = Progress(SpinnerColumn("line"), TimeElapsedColumn(), TimeRemainingColumn())
    task = progress.add_task("", total=100)
    progress.advance(task, 25)
    texts = [Frame.from_rich(progress, (20, 1), seconds=each).text.split() for each in (60, 2)]
    assert texts == [["\\", "0:01:00", "0:03:00"], ["/", "0:00:02", "0:00:06"]]


def test_strike_is_kept_and_hidden_text_is_blank():
    frame = Frame.from_rich("[strike]a[/][conceal on red]漢[/]b", (4, 1))
    assert frame.text == "a  b"
    assert (frame.rows[0][0].style.strike, frame.rows[0][2].style.bg) == (True, "red")


def test_the_environment_does_not_change_widths():
    code = (
        "import rich.cells, rich.panel, tictactoe_cli as ttt\n"
        "before = rich.cells.cell_len('✅')\n"
        "text = ttt.Frame.from_rich(rich.panel.Panel('✅ ok'), (10, 3)).text\n"
        "print(text.split('\\n')[1], before, rich.cells.cell_len('✅'))"
    )
    env = {**os.environ, "UNICODE_VERSION": "8.0.0", "PYTHONUTF8": "1"}
    assert (
        subprocess.check_output([sys.executable, "-c", code], env=env).decode()
        == "│ ✅ ok  │ 1 1\n"
    )


@pytest.mark.parametrize("seconds", [-1, float("nan"), float("inf"), "1"])
def test_seconds_must_be_a_moment(seconds):
    with pytest.raises(OptionError, match="seconds"):
        Frame.from_rich("a", seconds=seconds)


def test_a_progress_display_is_left_as_it_was():
    progress = Progress()
    progress.add_task("a", total=4, completed=1)
    before = dict(vars(progress.tasks[0]))
    assert "25%" in Frame.from_rich(progress, (60, 1), seconds=3).text
    assert (type(progress), vars(progress.tasks[0])) == (Progress, before)


def test_without_the_private_name_that_loads_widths_rich_keeps_its_own(monkeypatch):
    monkeypatch.delattr("rich.cells.load_cell_table")
    assert Frame.from_rich(Panel("ok"), (6, 3)).text.split("\n")[1] == "│ ok │"
