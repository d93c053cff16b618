"""Frames show themselves in Jupyter."""

import io
import itertools
import sys
from xml.etree import ElementTree

import pytest
from PIL import Image

from tictactoe_cli import Frame, capture, clip, show
from tictactoe_cli.errors import CaptureError
from tictactoe_cli.sinks import notebook

CELLS = [
    "Frame.from_ansi('\\x1b[48;2;255;0;0m <b>still</b> ', (14, 1))",
    "game = show('B2 A1', size=(34, 17)); game",
    "clip(read_cast('a.cast'), 0.5)",
    "read_cast('a.cast')",
    "capture(['printf', '\\\\033[48;2;0;0;255m run '], size=(8, 1))",
    "list(game) == list(show('B2 A1', size=(34, 17)))",
]
CAST = (
    '{"version": 2, "width": 6, "height": 1}\n'
    '[0, "o", "\\u001b[48;2;255;0;0m  a  "]\n[1, "o", "\\r\\u001b[48;2;0;255;0m  b  "]\n'
    '[2, "o", "\\r\\u001b[48;2;255;0;0m  c  "]\n'
)


def words_of(svg):
    return "".join(ElementTree.fromstring(svg).itertext())


def test_showing_takes_no_frame_away():
    frames = show("B2", size=(20, 9))
    first = next(frames)
    assert frames._repr_svg_() == frames._repr_svg_()
    assert iter(frames) is frames
    assert [first, *frames] == list(show("B2", size=(20, 9)))
    assert frames._repr_svg_() is None


def test_a_frame_shows_its_text_as_text():
    assert "<b>&" in words_of(Frame.from_ansi("<b>&", (4, 1))._repr_svg_())


def test_of_an_endless_animation_the_start_is_shown(monkeypatch):
    monkeypatch.setattr(notebook, "_MAX_FRAMES_SHOWN", 3)
    endless = clip(Frame.from_ansi(f"#{n}", (3, 1)) for n in itertools.count())
    assert "#" in words_of(endless._repr_svg_())
    assert [frame.text.strip() for frame in itertools.islice(endless, 5)][3:] == ["#3", "#4"]


def test_an_error_is_raised_again_for_whoever_reads_the_frames():
    frames = capture([sys.executable, "-c", "raise SystemExit(3)"])
    for use in (frames._repr_svg_, lambda: list(frames)):
        with pytest.raises(CaptureError, match="status 3"):
            use()


def test_a_real_notebook_in_a_browser(page, tmp_path, monkeypatch):
    import nbformat
    from nbclient import NotebookClient
    from nbconvert import HTMLExporter

    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR"):
        monkeypatch.setenv(name, str(tmp_path / name))
    (tmp_path / "a.cast").write_text(CAST)
    sources = ["from tictactoe_cli import *", *CELLS]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    resources = {"metadata": {"path": tmp_path}}
    NotebookClient(book, timeout=120, resources=resources).execute()
    assert book.cells[-1].outputs[0].data["text/plain"] == "True"

    page.route("**/*", lambda route: route.abort())  # the page's scripts are not needed
    page.set_content(HTMLExporter().from_notebook_node(book)[0])
    still, game, part, cast, run = page.locator(".jp-RenderedSVG > *").all()

    def colours(picture):
        image = Image.open(io.BytesIO(picture.screenshot())).convert("RGB")
        return {colour for _, colour in image.getcolors(10**6)}

    def comes_to_show(picture, colour):
        return any(colour in colours(picture) for _ in range(300))

    assert (255, 0, 0) in colours(still)
    assert comes_to_show(run, (0, 0, 255))
    assert game.bounding_box()["width"] == 34 * 10 + 20
    assert len(colours(game)) > 3
    for picture in (part, cast):
        assert comes_to_show(picture, (0, 255, 0))
        assert comes_to_show(picture, (255, 0, 0))
