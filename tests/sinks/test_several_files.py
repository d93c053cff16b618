"""One export, several files."""

import io
import subprocess
import sys
import zipfile
from pathlib import Path

import imageio.v3 as iio
import pytest

from tictactoe_cli import Animation, Frame, errors, export, read_frames
from tictactoe_cli.errors import ExportError, OptionError, StaleError
from tictactoe_cli.errors.messages import note
from tictactoe_cli.picture.look import Look


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def letters(text="abc"):
    return (Frame.from_ansi(letter, (4, 1), 100) for letter in text)


def test_each_file_is_as_if_written_alone_and_has_the_sources_look():
    def source():
        return Animation(letters(), Look(theme="light", width=300, height=90))

    files = export(source(), "a.gif", "a.svg", Path("a.txt"))
    assert [(str(file.path), file.length_ms) for file in files] == [
        ("a.gif", 300),
        ("a.svg", 300),
        ("a.txt", None),
    ]
    for file in files:
        export(source(), alone := f"b{file.path.suffix}")
        assert file.path.read_bytes() == Path(alone).read_bytes()
    assert iio.imread("a.gif", index=0).shape[:2] == (90, 300)


def test_no_file_is_written_if_one_fails():
    def failing(frames, stream, options):
        raise KeyError("mine")

    with pytest.raises(OptionError, match="unknown format"):
        export(letters(), "a.gif", "a.nonsense")
    with pytest.raises(OptionError, match="no room"):
        export(letters(), "a.txt", "a.png", width=10)
    with pytest.raises(KeyError, match="mine"):
        export(letters(), "a", format=failing)
    assert not list(Path().iterdir())


def test_width_and_height_are_exact(ttt):
    export(letters(), "a.png", "a.frames", width=201, height=77)
    ttt("render", "a.frames", "--width=201", "--height=77", "--png=b.png")
    assert iio.imread("a.png").shape[:2] == (77, 201)
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()


def test_a_function_is_a_format():
    def zipped(frames, stream, options):
        with zipfile.ZipFile(stream, "w") as archive:
            for number, frame in enumerate(frames):
                archive.writestr(f"{options.title}{number}", str(frame.duration_ms))

    export(letters(), "out", format=zipped, speed=2, title="f")
    export(letters(), stream := io.BytesIO(), format=zipped, speed=2, title="f")
    assert zipfile.ZipFile("out").read("f2") == zipfile.ZipFile(stream).read("f2") == b"50"


def test_map_keeps_what_the_source_states():
    source = Animation(letters(), Look(width=200, height=50))
    upper = source.map(lambda frame: Frame.from_ansi(frame.text.upper(), frame.size))
    export(upper, "a.png", "a.frames")
    assert iio.imread("a.png").shape[:2] == (50, 200)
    assert [frame.text[0] for frame in read_frames("a.frames")] == [*"ABC"]


def test_a_file_that_only_begins_alike_is_stale():
    export(letters(), "a.txt")
    Path("a.txt").write_text("c\nmore\n")
    with pytest.raises(StaleError):
        export(letters(), "a.txt", verify=True)


def test_an_input_of_the_source_is_not_replaced():
    Path("notes.txt").write_text("mine")
    source = Animation(letters())
    source.inputs.append(Path("notes.txt"))
    with pytest.raises(ExportError, match="it is the input"):
        export(source.map(lambda frame: frame), "notes.txt")


def test_a_dark_theme_warns_if_the_program_asked_for_the_background():
    source = Animation(letters())
    source.depends_on_background = lambda: True
    with pytest.warns(UserWarning, match="hard to read with dark_theme="):
        export(source, "a.svg", dark_theme="dark")


@pytest.mark.parametrize("paths", [["a.txt"], ["a.txt", "a.cast"]])
def test_a_note_of_the_source_is_given_with_each_file(paths):
    def noting():
        note("coarse")
        yield from letters()

    assert {file.notes for file in export(noting(), *paths)} == {("coarse",)}


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("a.txt,b.cast", ["a.txt", "b.cast"]),
        ("a.txt, b.cast,c.txt", ["a.txt", "b.cast", "c.txt"]),
        ("one,two.txt", ["one,two.txt"]),
        ("v1.2,final.txt", ["v1.2,final.txt"]),
    ],
)
def test_commas_separate_outputs_as_in_vhs(ttt, given, names):
    ttt("render", "--moves=B2", "--size=20x9", "-o", given)
    assert sorted(map(str, Path().iterdir())) == names


@pytest.mark.skipif(sys.platform == "win32", reason="has no /dev/stdout")
@pytest.mark.parametrize("mode", ["ab", "wb"])
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "link"])
def test_a_name_for_standard_output_adds_to_what_is_there(mode, name):
    Path("link").symlink_to("/dev/stdout")
    script = (
        "from tictactoe_cli import Frame, export\n"
        f"export([Frame.from_ansi('new', (3, 1))], {name!r}, format='txt')"
    )
    with Path("log").open(mode, buffering=0) as log:
        log.write(b"before\n")
        subprocess.run([sys.executable, "-c", script], stdout=log, check=True)
        log.write(b"after\n")
    assert Path("log").read_text() == "before\nnew\nafter\n"


def test_the_advice_for_an_extra_fits_the_installer(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "prefix", str(tmp_path / "ttt"))
    monkeypatch.setattr(sys, "executable", "/my tools/python")
    assert errors.install_command("x") == "'/my tools/python' -m pip install x"
    monkeypatch.setattr("importlib.util.find_spec", lambda name: None)
    assert errors.install_command("x") == "uv pip install --python '/my tools/python' x"
    Path("ttt").mkdir()
    Path("ttt/pipx_metadata.json").touch()
    assert errors.install_command("x") == "pipx inject ttt x"
