import json
import pickle
import re
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe_cli import Frame, Style, Terminal, capture, export, mask, read_cast, read_frames
from tictactoe_cli.errors import OptionError
from tictactoe_cli.framefile.writer import FrameFile
from tictactoe_cli.frames.text import width
from tictactoe_cli.testing import assert_frames


def masked(text, masks, columns=12):
    (frame,) = mask([Frame.from_ansi(text, (columns, 1))], masks)
    return frame


def write_cast(path, *outputs):
    events = [[second, "o", output] for second, output in enumerate(outputs)]
    header = {"version": 2, "width": 12, "height": 1}
    Path(path).write_text("\n".join(map(json.dumps, [header, *events])))
    return path


@pytest.mark.parametrize(
    ("text", "masks", "shown"),
    [
        ("a 123 b 4 c", {r"\d+": "N"}, "a N b N c"),
        ("a1 the end", {r"\d": "23456"}, "a23456 the e"),
        ("漢字 1 字", {"漢字": "x", r"\d": "🚀"}, "x 🚀 字"),
        ("0123456789ab", {"^0": "00", "ab": "漢"}, "00123456789"),
        ("ne\u0301e", {"ne": "N"}, "Ne"),
        ("1 or 2", {r"\d$": "N"}, "1 or N"),
        ("abc", {"x*": "-", re.compile("B", re.I): ""}, "ac"),
        ("v=12", {r"(\w)=\d+": r"\1=N", "N": "M"}, "v=M"),
        ("a", {"a": r"C:\tmp"}, r"C:\tmp"),
        ("a", {"a": r"\U\2024"}, r"\U\2024"),
        ("a", {"(?P<b>a)": r"\\n\\g<b>" + "\\"}, "\\\\n\\a\\"),
        ("a", {"a": "\x1b[2Jb\nc"}, "[2Jb c"),
    ],
)
def test_each_match_is_replaced_and_the_rest_moves_up(text, masks, shown):
    assert masked(text, masks).text.rstrip() == shown


def test_the_text_has_the_style_of_its_match_and_a_background_reaches_the_edge():
    row = masked("\x1b[44ma\x1b[1m1234\x1b[22mb\x1b[K", {r"\d+": "N"}).rows[0]
    blue = Style(bg="blue")
    assert row == (("a", blue), ("N", blue._replace(bold=True)), ("b", blue), *[(" ", blue)] * 9)


def test_frames_that_become_equal_merge_unless_a_marker_parts_them():
    frames = [Frame.from_ansi(f"{9 + n}s", (4, 1), 100) for n in range(4)]
    frames[3] = replace(frames[3], marker="done")
    merged = mask(frames, {r"\d+": "N"})
    assert [(frame.duration_ms, frame.marker) for frame in merged] == [(300, None), (100, "done")]


def test_the_cursor_moves_with_the_text_and_keeps_its_shapes(tmp_path):
    path = write_cast(tmp_path / "a.cast", "9 a\b", "\r1000 a\b\x1b[6 q", "\r")
    frames = list(mask(read_cast(path), {r"\d+": "NN"}))
    assert frames == list(read_cast(write_cast(path, "NN a\b", "", "\r")))
    assert frames[0].cursor == (3, 0, "block", ((1000, "bar"),))


@given(st.text("ab漢\u0301 ", max_size=9), st.text("x字", max_size=3), st.integers(1, 8))
def test_whatever_is_replaced_the_frame_is_valid(text, replacement, columns):
    frame = masked(text, {"[a漢\u0301]": replacement}, columns)
    assert list(FrameFile.of([frame]).frames()) == [frame]
    assert frame.size == (columns, 1)
    assert not {*"a漢"} & {*frame.text}


@pytest.mark.parametrize(
    ("masks", "message"),
    [
        ({"(a": "b"}, r"the mask '\(a' is not a regular expression: missing \)"),
        ({"a": r"\g<b>"}, "no such group"),
        ({"a": r"\2"}, "no such group"),
        ({"": "b"}, "a pattern and a text"),
        ({"a": 1}, "a pattern and a text"),
        ({re.compile(b"a"): "b"}, "a pattern and a text"),
        ("secret", "masks are a dict"),
        (["ab", "cd"], "masks are a dict"),
    ],
)
def test_a_broken_mask_is_refused_before_any_frame(tmp_path, masks, message):
    with pytest.raises(OptionError, match=message):
        mask(None, masks)
    with pytest.raises(OptionError, match=message):
        export(None, tmp_path / "a.txt", mask=masks)


@pytest.mark.parametrize(
    "source",
    [
        ["render", "a.cast"],
        ["render", "a.ansi"],
        ["render", "a.frames"],
        ["render", "--moves=B2", "--x-name=Oksana"],
        ["capture", "--", "echo", "Oksana"],
    ],
    ids=" ".join,
)
def test_the_flag_serves_every_source(ttt, source):
    export(read_cast(write_cast("a.cast", "Oksana")), "a.frames")
    Path("a.ansi").write_text("Oksana")
    ttt(source[0], "--mask", "Oks", "D", "--mask", "Da", "Do", "-o", "b.frames", *source[1:])
    text = "".join(frame.text for frame in read_frames("b.frames"))
    assert "Dona" in text
    assert "Oks" not in text


def test_the_flag_masks_a_replay_and_refuses_a_broken_pattern(ttt):
    write_cast("a.cast", "Oksana")
    assert ttt("replay", "a.cast", "--mask", "Oks", "D").stdout.strip() == "Dana"
    refused = ttt("render", "a.cast", "--mask", "[", "x", "-o", "a.txt")
    assert refused.exit_code == 2
    assert "'[' is not a regular expression" in refused.stderr


def test_a_golden_of_pytest_needs_three_masks(tmp_path):
    masks = {r"/\S+/run-\w+": "DIR", r"\d+(\.\d+){2}\w*": "VERSION", r"=+ (.*) in .*": r"\1"}
    last_screens = []
    for number, name in enumerate(["run-a", "run-elsewhere"]):
        (folder := tmp_path / name).mkdir()
        (folder / "test_it.py").write_text(
            "import os, time\n"
            "def test_slow(): time.sleep(float(os.environ['PAUSE']))\n"
            "def test_file(tmp_path): (tmp_path / 'missing').stat()\n"
        )
        command = [sys.executable, "-m", "pytest", "--tb=line", "-rN", "--basetemp=temp"]
        env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PAUSE": str(number / 5)}
        *_, last = capture(command, size=(300, 20), cwd=folder, env=env, check=False)
        last_screens.append(replace(last, duration_ms=1000))
    assert last_screens[0] != last_screens[1]
    assert_frames(mask(last_screens[:1], masks), tmp_path / "golden.frames", update=True)
    assert_frames(mask(last_screens[1:], masks), tmp_path / "golden.frames")
    (golden,) = read_frames(tmp_path / "golden.frames")
    for part in ("pytest-VERSION", "rootdir: DIR", "'DIR/temp/test_file0/", "1 failed, 1 passed"):
        assert part in golden.text


TOKEN = {r"key-\w+": "KEY"}


def test_a_group_of_a_broken_match_is_masked_by_the_other_masks():
    frame = Frame.from_ansi("id key-1 abcdefghijk\nlm! and more", size=(20, 3))
    (masked,) = mask([frame], {**TOKEN, r"id (\S+) \w+!": r"\1"})
    assert ("key-1" in masked.text, "KEY" in masked.text) == (False, True)


def test_a_ruled_line_does_not_go_on_from_the_row_above():
    rows = ["=" * 17 + " BAD " + "=" * 18, "a long line of an error's", "=" * 18 + " ok in 1s ="]
    (masked,) = mask([Frame.from_ansi("\n".join(rows), size=(40, 3))], {r"=+ (.*) in .*": r"\1"})
    assert rows_of(masked) == [*rows[:2], "ok"]


def rows_of(frame):
    return [row.rstrip() for row in frame.text.split("\n")]


@pytest.mark.parametrize(
    ("output", "rows"),
    [
        ("a key-0123456789 is it\r\nend", ["a KEY is i", "t", "", "end"]),
        ("12345678 key-99 完了", ["12345678 K", "EY 完了", "", ""]),
        ("key-1 1234完了了了了了", ["KEY 1234完", "了了了了了", "", ""]),
        ("key-12345\r\nnext", ["KEY", "next", "", ""]),
        ("key-" + "9" * 20 + "\r\n1\r\n2", ["", "", "1", "2"]),  # its start has scrolled off
        ("key-" + "9" * 50 + "\x1b[H\x1b[Jnew", ["new", "", "", ""]),
    ],
)
def test_a_line_is_matched_whole_wherever_it_wraps(output, rows):
    terminal = Terminal((10, 4))
    terminal.write(output)
    (frame,) = mask([pickle.loads(pickle.dumps(terminal.frame()))], TOKEN)
    assert rows_of(frame) == rows


@given(st.text("ab完 \n", max_size=60), st.text("x完", max_size=4), st.integers(2, 7))
def test_whatever_wraps_the_frame_is_valid(text, replacement, columns):
    terminal = Terminal((columns, 3))
    terminal.write(text)
    (frame,) = mask([terminal.frame()], {"a+": replacement})
    assert "a" not in frame.text
    assert all(width("".join(cell.char for cell in row)) == columns for row in frame.rows)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("options", [{}, {"prompt": True}, {"prompt": True, "scrollback": True}])
def test_no_frame_of_a_program_shows_the_end_of_a_wrapped_secret(options):
    script = "echo key-" + "9" * 30 + "; echo one"
    frames = list(mask(capture(["sh", "-c", script], size=(12, 4), **options), TOKEN))
    assert "one" in rows_of(frames[-1])
    assert not any("9" in frame.text for frame in frames)


def test_the_cursor_follows_a_wrapped_line_and_the_title_is_masked(tmp_path):
    header = {"version": 2, "width": 10, "height": 3, "title": "at key-77"}
    path = tmp_path / "a.cast"
    path.write_text(f'{json.dumps(header)}\n[0, "o", "$ key-0123456789"]\n')
    (frame,) = mask(read_cast(path), TOKEN)
    assert (rows_of(frame), frame.cursor[:2]) == (["$ KEY", "", ""], (5, 0))
    export(mask(read_cast(path), TOKEN), tmp_path / "a.svg")
    assert "<title>at KEY<" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_the_flag_masks_a_casts_title(ttt):
    header = '{"version": 2, "width": 20, "height": 2, "title": "ada@host"}'
    Path("a.cast").write_text(f'{header}\n[0, "o", "hello"]\n')
    ttt("render", "a.cast", "--mask", "ada@", "me@", "--window", "-o", "a.svg", "-o", "b.cast")
    for text in (Path(name).read_text("utf-8") for name in ("a.svg", "b.cast")):
        assert ("me@host" in text, "ada@" in text) == (True, False)
