import sys
from textwrap import dedent

import pytest

from tictactoe_cli import capture


@pytest.fixture
def python(tmp_path):
    """Captures Python code."""

    def run(code, keys="", executable=sys.executable, **options):
        (tmp_path / "program.py").write_text(dedent(code), "utf-8")
        return capture(
            [executable, tmp_path / "program.py"], keys=keys, **{"real_time": False, **options}
        )

    return run


@pytest.fixture
def story():
    """Frames as their durations and their text, with `|` between the lines."""

    def tell(frames):
        lines = (
            (frame.duration_ms, "|".join(map(str.rstrip, frame.text.split("\n"))).rstrip("|"))
            for frame in frames
        )
        return list(lines)

    return tell
