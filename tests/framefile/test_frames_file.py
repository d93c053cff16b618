"""The .frames format: what is written is read back, and nothing damaged is."""

import itertools
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe_cli import Canvas, Frame, Style, export, read_frames
from tictactoe_cli.errors import FrameError
from tictactoe_cli.framefile import reader, writer
from tictactoe_cli.frames.style import INDEXED_COLOURS, UNDERLINE_STYLES, Cell

# Never edit these files: every later release has to read them as they are.
VERSION_1 = Path(__file__).parents[1] / "data" / "version-1.frames"
VERSION_2 = VERSION_1.with_name("version-2.frames")
VERSION_3 = VERSION_1.with_name("version-3.frames")
VERSION_4 = VERSION_1.with_name("version-4.frames")

AWKWARD = ' |;"\\<=-:1#日❤👩💻🇺🇦█й\xa0\u3000\u0301\u200d\ufe0f\U0001f3fd\u1100\u1161\u20e3'
texts = st.text(st.sampled_from(AWKWARD) | st.characters(), max_size=8)
colours = st.none() | st.sampled_from([*INDEXED_COLOURS[:20], "color(255)", "#00ff7f"])
lines = st.sampled_from([None, *UNDERLINE_STYLES])
styles = st.builds(Style, colours, colours, *[st.booleans()] * 6, lines, colours, st.booleans())
strokes = st.tuples(st.integers(-2, 11), st.integers(0, 2), texts, styles)
shots = st.tuples(st.lists(strokes, max_size=4), st.integers(0, 86_400_000), st.none() | texts)


@st.composite
def animations(draw):
    canvas = Canvas(draw(st.tuples(st.integers(1, 12), st.integers(1, 11))))
    frames = []
    for drawing, duration_ms, marker in draw(st.lists(shots, min_size=1, max_size=5)):
        for stroke in drawing:
            canvas.write(*stroke)
        frames.append(canvas.frame(duration_ms, marker))
    return frames


def version_1_frames():
    canvas = Canvas((12, 3))
    canvas.write(1, 0, "a|b", Style("red", bold=True))
    canvas.write(6, 0, "c", Style("color(200)", "#102030", False, True, True, True, True))
    canvas.write(0, 1, "日本 e\u0301x")
    canvas.write(2, 1, "本", Style(bg="bright_blue"))
    canvas.write(10, 1, "  ", Style(bg="bright_blue"))
    frames = [canvas.frame(700, 'say "hi" | twice'), canvas.frame(0)]
    canvas.write(0, 0, " " * 12)
    canvas.write(0, 2, "👩\u200d💻")
    canvas.write(2, 2, "👩\u200d")  # these two cells would fuse if their text were split anew
    canvas.write(4, 2, "💻")
    return [*frames, canvas.frame(50, "")]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "x.frames"


@given(frames=animations())
def test_any_frames_written_and_read_back_are_equal(path, frames):
    export(frames, path)
    assert read_frames(path) == frames
    assert all(line == line.rstrip() for line in path.read_text("utf-8").split("\n"))


def test_a_pile_of_marks_that_was_cut_short_comes_back(path):
    frames = [Frame.from_ansi("❤" + "\u0301" * 40 + "\ufe0f!", (4, 1))]
    export(frames, path)
    assert read_frames(path) == frames


def test_version_1_opens_for_ever():
    assert read_frames(VERSION_1) == version_1_frames()


def test_the_writer_spells_version_1(path):
    export(version_1_frames(), path)
    assert path.read_text("utf-8") == VERSION_1.read_text("utf-8")


def test_an_inserted_frame_changes_only_its_own_lines_and_the_count(path):
    frames = [Frame.from_ansi(f"title\n{word}", (20, 2)) for word in ("one", "two", "three")]
    export(frames, path)
    before = path.read_text()
    export([frames[0], Frame.from_ansi("title\nextra", (20, 2)), *frames[1:]], path)
    assert before.count("title") == 1
    after = path.read_text().replace("frame 50 ms\n2|extra|\n\n", "")
    assert after == before.replace("end 3", "end 4")


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: text.replace("\n", " \t\n").encode(),
        lambda text: text.replace("\n\n", "\n").rstrip().encode(),
        lambda text: text.replace("bold red 2-4", "bold red 4 2-3").encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
    ],
    ids=["crlf", "cr", "padded", "squeezed", "respelled", "bom", "utf-16"],
)
def test_a_file_as_people_save_it_is_the_same(path, saved):
    path.write_bytes(saved(VERSION_1.read_text("utf-8")))
    assert reader.read_frame_file(path) == writer.FrameFile.of(version_1_frames())


def test_version_3_stays_readable(path):
    text = "\x1b[1;4:3;58:5:1;32;44mab\x1b[0;21mc\x1b[4:4md\x1b[4:5;58;2;1;2;3me\x1b[0;53;9m日"
    frames = [Frame.from_ansi(text, (8, 1), 400)]
    assert read_frames(VERSION_3) == frames
    export(frames, path)
    assert path.read_bytes() == VERSION_3.read_bytes()


@pytest.mark.parametrize(
    ("codes", "version"),
    [("4", 1), ("58:5:1", 1), ("4:3;24", 1), ("4;9", 2), ("4:2", 3), ("4;58:5:1", 3), ("53", 3)],
)
def test_the_version_is_the_oldest_that_holds_what_shows(path, codes, version):
    first = Frame.from_ansi(f"\x1b[{codes}mcurly", (8, 1))
    export([first, Frame.from_ansi("\x1b[9mx" * (version > 1), (8, 1))], path)
    assert path.read_text().startswith(f"ttt frames {version}\n")


@pytest.mark.parametrize(
    "style", ["curly dotted underline", "underline_colour=pink", "underline_colour=", "red blue"]
)
def test_an_unknown_style_is_refused(path, style):
    path.write_text(f"ttt frames 3\nsize 2x1\nframe 1 ms\n1|ab| {style} 1\nend 1\n")
    with pytest.raises(FrameError, match=r":4: .* is not a style"):
        read_frames(path)


def test_version_2_stays_readable_and_is_written_only_for_strike(path):
    canvas = Canvas((12, 1))
    canvas.write(0, 0, "strike", Style("red"))
    plain = canvas.frame(400, "strike")
    canvas.write(7, 0, "日本", Style("red", underline=True, strike=True))
    frames = [plain, canvas.frame(600)]
    assert read_frames(VERSION_2) == frames
    export(frames, path)
    assert path.read_bytes() == VERSION_2.read_bytes()
    export([plain], path)
    assert path.read_text().startswith("ttt frames 1\n")


def test_cells_that_were_split_otherwise_when_they_were_stored_still_open(path):
    path.write_text("ttt frames 1\nsize 3x1\nframe 5 ms\n1|🇺🇦a\u200db| joined 3:3\nend 1\n")
    assert [cell.char for cell in read_frames(path)[0].rows[0]] == ["🇺", "🇦", "a\u200db"]
    path.write_text(
        "ttt frames 1\nsize 3x1\nframe 5 ms\n1|☰\ufe0ex| wide 1-2; joined 1:2\nend 1\n"
    )
    assert read_frames(path)[0].text == "☰\ufe0e x"


def test_a_file_cut_at_any_byte_is_refused(path):
    whole = VERSION_1.read_bytes().rstrip()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        cause = "cut short" if length >= len("ttt frames 1") else ""
        with pytest.raises(FrameError, match=rf"x\.frames:\d+: .*{cause}"):
            read_frames(path)


@pytest.mark.parametrize(
    ("line", "text", "message"),
    [
        (1, "ttt frames 5", "format version 5.*upgrade"),
        (1, "A1 B2 C3", "first line of a .frames file"),
        (1, "version https://git-lfs.github.com/spec/v1", "git lfs pull"),
        (2, "size 999999999x999999999", "to 500x200"),
        (2, "size 0x1", "from 1x1"),
        (3, "<<<<<<< HEAD", "merge conflict"),
        (4, "frame 86400001 ms", "at most"),
        (4, "frame -1 ms", "expected a frame"),
        (4, 'frame 5 ms "\x1b[2J"', "control character"),
        (5, "=======", "merge conflict"),
        (5, "4|a|", "rows 1-3"),
        (6, "1|a|", "out of order"),
        (5, "1|\x1b[2J|", r"column 1 holds '\\x1b'"),
        (5, "1|a\x9b| joined 1:2", "column 1 holds"),
        (5, "1|a\u202eb|", "column 2 holds"),
        (5, "1|\u0301|", "not a narrow character"),
        (5, "1|日|", "not a narrow character"),
        (5, "1|ab| joined 1:2", "not a narrow character"),
        (5, "1|a| wide 1-2", "not a wide character"),
        (5, "1|日| wide 1-3", "does not describe a cell"),
        (5, "1|日本| wide 1-2 2-3", "middle of a wide character"),
        (5, "1|日| wide 1-2; red 1", "halves"),
        (5, "1|thirteen long|", "longer than 12 columns"),
        (5, "1|a| purple 1", "not a style"),
        (5, '1|a| on #12"><b> 1', "not a style"),
        (5, "1|a| red blue 1", "not a style"),
        (5, "1|a| red", "not a note"),
        (5, "1|a| red 12-13", "columns 1-12"),
        (5, "1|a| red 1-2; blue 2", "two styles"),
        (14, "end 4", "counts 4 frames, but the file holds 3"),
        (15, "frame 5 ms", "more after the end"),
    ],
)
def test_damage_is_named_with_its_file_and_line(path, line, text, message):
    lines = VERSION_1.read_text("utf-8").split("\n")
    lines[line - 1] = text
    path.write_bytes("\r\n".join(lines).encode())
    with pytest.raises(FrameError, match=rf"x\.frames:{line}: .*{message}") as error:
        read_frames(path)
    assert str(error.value).isprintable()


def test_another_encoding_is_named(path):
    path.write_bytes("ttt frames 1\nsize 3x1\nframe 5 ms\n1|Хід|\nend 1\n".encode("cp1251"))
    with pytest.raises(FrameError, match=":4: this is not UTF-8"):
        read_frames(path)


def test_a_file_without_frames_is_refused(path):
    path.write_text("ttt frames 1\nsize 3x1\nend 0\n")
    with pytest.raises(FrameError, match=":3: there are no frames"):
        read_frames(path)


def test_a_missing_file_is_an_error_of_ours(path):
    with pytest.raises(FrameError, match=r"cannot read .*x\.frames: No such file"):
        read_frames(path)


@pytest.mark.parametrize("cell", [Cell("\n"), Cell(""), Cell("ab"), Cell("a", Style("RED"))])
def test_the_writer_refuses_what_could_not_be_read_back(path, cell):
    with pytest.raises(FrameError, match="frame 1, row 1"):
        export([Frame(((cell,),))], path)
    assert not path.exists()


@pytest.mark.parametrize(
    ("limit", "message"), [("MAX_FRAMES", "frames,"), ("MAX_CELLS", "cells"), ("MAX_BYTES", "MB")]
)
def test_each_limit_stops_both_writer_and_reader(path, monkeypatch, limit, message):
    endless = (Frame.from_ansi(str(number), (4, 1)) for number in itertools.count())
    export(itertools.islice(endless, 60), path)
    monkeypatch.setattr(writer, limit, 50)
    with pytest.raises(FrameError, match=f"{message}.*clip=.*fps="):
        export(endless, path)
    with pytest.raises(FrameError, match=message.rstrip(",")):
        read_frames(path)


def test_version_4_holds_outputs_scrolled_text_the_cursor_and_the_ending():
    file = reader.read_frame_file(VERSION_4)
    assert file.outputs == {"demo.gif": "3f9a", 'a "b" 日.svg': "07c1"}
    assert [(f.scrolled_text, f.exit_status, f.cursor and f.cursor[:2]) for f in file.frames()] == [
        ((), None, None),
        (("one | two  ", ""), 3, (1, 1)),
        ((), -11, None),
    ]
    assert writer.FrameFile.of(file.frames(), file.outputs).encode() == VERSION_4.read_bytes()
    assert reader.read_frame_file(VERSION_3).outputs is None


@given(st.lists(texts, max_size=3), st.dictionaries(texts, texts, max_size=2))
def test_any_scrolled_text_and_outputs_come_back(tmp_path_factory, scrolled, outputs):
    frame = Frame(Frame.from_ansi("a", (2, 12)).rows, scrolled_text=tuple(scrolled))
    file, path = writer.FrameFile.of([frame], outputs), tmp_path_factory.getbasetemp() / "4.frames"
    path.write_bytes(file.encode())
    assert reader.read_frame_file(path) == file


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('"3f9a"', '"\\q"', ":4: expected a name and a fingerprint"),
        ("cursor 2:2", "cursor 4:2", ":16: row 4, column 2 is not on the screen"),
        ("wrapped 1:8", "wrapped 1:9", ":17: row 1, column 9 is not"),
        ("2|9|", "2|日| wide 1-2\ncursor 2:2\n", ":16: the cursor is in the middle"),
        ("^||", "^|\x1b|", ":13: the line holds a control character"),
        ("^||", "^|", ":13: expected a frame"),
        ("exit 3", "exit 0", ":18: expected a frame"),
    ],
)
def test_damage_to_what_version_4_adds_is_named(tmp_path, old, new, fault):
    (path := tmp_path / "x.frames").write_text(VERSION_4.read_text().replace(old, new))
    with pytest.raises(FrameError, match=fault):
        read_frames(path)


def test_scrolled_text_has_a_limit():
    frame = Frame(Frame.from_ansi("a").rows, scrolled_text=("",) * 500_001)
    with pytest.raises(FrameError, match=r"more than 500,000 lines scroll away.*print less"):
        writer.FrameFile.of([frame])
