"""The defaults, then what the source says, then what the user gave."""

import json
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from decoders import decoded, encoded
from samples import counter

from tictactoe_cli import capture, clip, export, read_cast, show
from tictactoe_cli.cli.flags.export import TIMING
from tictactoe_cli.errors import OptionError
from tictactoe_cli.picture.look import Look
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.sinks.flags import LOOK
from tictactoe_cli.sinks.options import EXPORT_KEYWORDS, ExportKeywords, export_options
from tictactoe_cli.timeline.animation import Animation
from tictactoe_cli.timeline.timing import Timing

FAST = "import time\nfor n in range(50): print(n, end='\\r', flush=True); time.sleep(.02)"


@pytest.fixture
def cast(tmp_path):
    theme = {"fg": "#101010", "bg": "#ffeedd", "palette": ":".join(["#808080"] * 8)}
    header = {"version": 2, "width": 30, "height": 1, "title": "Tide", "theme": theme}
    events = [[n / 50, "o", f"\r{n}"] for n in range(50)]
    (path := tmp_path / "tide.cast").write_text("\n".join(map(json.dumps, [header, *events])))
    return path


@pytest.mark.parametrize("format", ["gif", "svg", "cast"])
@pytest.mark.parametrize("keywords", [{}, {"theme": "dark", "title": "", "fps": 50}])
def test_python_and_the_command_make_the_same_of_a_cast(ttt, cast, format, keywords):
    ttt("render", cast, "-o", f"a.{format}", *(f"--{k}={v}" for k, v in keywords.items()))
    export(read_cast(cast), f"b.{format}", **keywords)
    assert Path(f"a.{format}").read_bytes() == Path(f"b.{format}").read_bytes()


def test_a_casts_look_is_taken_even_from_a_clip_and_a_named_default_overrules_it(cast):
    pictures, _ = decoded(encoded(clip(read_cast(cast), 0), "gif"))
    assert (tuple(pictures[0][0, 0]), len(pictures)) == ((0xFF, 0xEE, 0xDD), 25)
    pictures, _ = decoded(encoded(read_cast(cast), "gif", theme="dark", fps=50))
    assert (tuple(pictures[0][0, 0]), len(pictures)) == (THEMES["dark"].background, 50)


def test_a_capture_is_capped_in_a_picture_and_whole_in_a_cast():
    def frames():
        return capture([sys.executable, "-c", FAST], size=(5, 1), real_time=False)

    assert len(decoded(encoded(frames(), "gif"))[0]) == 25
    assert encoded(frames(), "cast").count(b'"o"') > 50


def test_python_and_the_command_make_the_same_of_a_game(ttt):
    ttt("render", "--moves=B2 A1", "--x-name=Left", "--size=20x9", "--svg=a.svg")
    export(show("B2 A1", size=(20, 9), x_name="Left"), "b.svg")
    assert Path("a.svg").read_text() == Path("b.svg").read_text()
    assert "<title>Left" in Path("b.svg").read_text()


def test_each_option_is_merged_by_itself():
    source = Animation([], Look(padding=60, font_size=22), Timing(speed=2, hold=4))
    options = export_options(padding=10, speed=1, window=True).for_source(source)
    assert (options.padding, options.font_size, options.window) == (10, 22, True)
    assert options.timing == Timing(speed=1, hold=4)


@pytest.mark.parametrize(("poster", "shown"), [("board", "0"), ("best", "1"), (None, "2")])
def test_a_source_names_the_frame_of_its_still(poster, shown):
    markers = zip(counter([50] * 3), ["board", "best", None], strict=True)
    frames = [replace(frame, marker=marker) for frame, marker in markers]
    assert encoded(Animation(frames, timing=Timing(poster=poster)), "txt").decode().strip() == shown
    svg = encoded(Animation(frames, timing=Timing(poster=poster)), "svg").decode()
    assert svg.rpartition("</text>")[0].endswith(f">{shown}")


def test_what_only_a_source_states_is_no_keyword():
    with pytest.raises(OptionError, match="unknown keyword 'max_fps'"):
        export_options(max_fps=30)


def test_the_typed_keywords_the_flags_and_the_manual_are_in_step_with_the_options():
    page = (Path(__file__).parents[2] / "docs" / "api.md").read_text("utf-8")
    table = page.partition("### The keywords of export")[2].partition("\n## ")[0]
    documented = re.findall(r"`(\w+)`", " ".join(re.findall(r"^\| (`.*?) \|", table, re.M)))
    for names in (ExportKeywords.__annotations__, [*LOOK, *TIMING, "description"], documented):
        assert sorted(names) == sorted(EXPORT_KEYWORDS)
