"""Programs made with well-known libraries give the same frames on every run."""

import os
from itertools import groupby

import pytest

RUNS = int(os.environ.get("TTT_RUNS", 2))

# The code, its keys, something that it shows on the way, and something that it shows last.
PROGRAMS = {
    "progress": (
        """
        import time, rich.progress
        for _ in rich.progress.track(range(10), "Copying"):
            time.sleep(0.1)
        """,
        *("", " 50% 0:00:01", "100% 0:00:01"),
    ),
    "status": (
        """
        import time, rich.console
        console = rich.console.Console()
        with console.status("Working"):
            time.sleep(1)
        console.log("Done")
        """,
        *("", "⠼ Working", "[12:00:01] Done"),
    ),
    "live": (
        """
        import time, rich.live, rich.table
        with rich.live.Live(table := rich.table.Table("Square")):
            for number in range(4):
                table.add_row(str(number**2))
                time.sleep(0.3)
        """,
        *("", "│ 1 ", "│ 9 "),
    ),
    "tqdm": (
        """
        import time, tqdm
        for _ in tqdm.trange(4):
            time.sleep(0.25)
        """,
        *("", "2/4 [00:00<00:00,  4.00it/s]", "4/4 [00:01<00:00,  4.00it/s]"),
    ),
    "yaspin": (
        """
        import time, yaspin
        with yaspin.yaspin(text="Loading", timer=True) as spinner:
            time.sleep(1)
            spinner.ok()
        """,
        *("", "⠹ Loading (0:00:00.16)", "OK Loading (0:00:01.00)"),
    ),
    "alive-progress": (
        """
        import time, alive_progress
        for _ in alive_progress.alive_it(range(10)):
            time.sleep(0.1)
        """,
        *("", "5/10 [50%]", "10/10 [100%] in 1.0s"),
    ),
    "questionary": (
        """
        import questionary
        print("Chose", questionary.select("Which?", ["tea", "coffee", "cocoa"]).ask())
        """,
        *("Wait /cocoa/ Down Wait /» coffee/ Down Wait /» cocoa/ Enter", "» coffee", "Chose cocoa"),
    ),
    "input": (
        "print('Hello', input('Name: '))",
        *('Wait /Name/ Type "Ada" Enter Wait /Hello/', "Name: Ad ", "Hello Ada"),
    ),
    "thread pool": (
        """
        import time
        from concurrent.futures import ThreadPoolExecutor, as_completed
        with ThreadPoolExecutor(2) as pool:
            jobs = {pool.submit(time.sleep, seconds): seconds for seconds in (0.9, 0.3, 0.3001)}
            for job in as_completed(jobs):
                print(end=f"{jobs[job]} ", flush=True)
        """,
        *("", "0.3  ", "0.3 0.3001 0.9"),
    ),
    "textual": (
        """
        from textual.app import App
        from textual.widgets import Header, Input, LoadingIndicator, ProgressBar

        class Demo(App):
            CSS = "LoadingIndicator { height: 3 }"

            def compose(self):
                yield from (Header(show_clock=True), ProgressBar(4), Input(), LoadingIndicator())

            def on_mount(self):
                self.set_interval(0.25, self.query_one(ProgressBar).advance)
                self.query_one(Input).styles.animate("opacity", 0.5, duration=0.5)

        Demo().run()
        """,
        *('Wait /50%/ Type "hi" Wait /100%/ Hide Ctrl+Q', "75%", "hi"),
    ),
    "ttt play": (
        """
        import sys
        from tictactoe_cli.cli.main import main
        sys.argv[1:] = ["play"]
        main()
        """,
        *('Wait /Your turn/ Type "b2" Wait /thinking/ Wait /Your turn/', "thinking", "Your turn"),
    ),
}
QUICK = ["status", "thread pool"]


def check_runs(python, name, runs):
    code, keys, on_the_way, at_last = PROGRAMS[name]
    first, *others = (list(python(code, keys)) for _ in range(runs))
    assert any(on_the_way in frame.text for frame in first[:-1])
    assert at_last in first[-1].text
    assert all(other == first for other in others)


@pytest.mark.parametrize("name", QUICK)
def test_two_runs_are_equal(python, name):
    check_runs(python, name, 2)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", PROGRAMS)
def test_runs_on_a_busy_machine_are_equal(python, name, busy_cores):
    check_runs(python, name, RUNS)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", ["live", "questionary", "input"])
def test_the_screens_are_those_of_real_time(python, name):
    code, keys, *_ = PROGRAMS[name]
    # A marker after each wait, and at the end, picks the screens that load cannot change.
    keys = " ".join(
        f'{word} Marker "here"' if word.endswith("/") else word for word in keys.split(" ")
    )
    virtual, real = (list(python(code, keys, real_time=real)) for real in (False, True))

    def settled(frames):
        return [rows for rows, _ in groupby(f.rows for f in frames if f.marker or f is frames[-1])]

    assert settled(real) == settled(virtual)
