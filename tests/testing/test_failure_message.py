"""What a failed comparison says."""

from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tictactoe_cli import Frame, Terminal
from tictactoe_cli.framefile.writer import FrameFile
from tictactoe_cli.testing.compare import compare
from tictactoe_cli.testing.failure_message import explain
from tictactoe_cli.testing.golden_file import difference


def frame(text, duration_ms=50, marker=None, size=(16, 5)):
    return Frame.from_ansi(text, size, duration_ms, marker)


def told(expected, actual):
    return explain(compare(FrameFile.of(expected), FrameFile.of(actual))).split("\n")


COUNTING = [frame(f"count {n}", marker=None if n % 50 else f"from {n}") for n in range(100)]


def test_changed_text_is_pointed_out():
    intro = frame("", 1200, "intro")
    assert told([intro, frame("\n日本 X wins")], [intro, frame("\n日木 Х wins")]) == [
        "text changed in 1 frame",
        "",
        'First difference: frame 2, at 1.20 s, after "intro": text changed',
        '  row 2: "日本 X" became "日木 Х"',
        "  2 cells in row 2, columns 3-6",
        '  first character: expected "本" U+672C, actual "木" U+6728',
        "",
        "  row 2    expected |日本 X wins     |",
        "             actual |日木 Х wins     |",
        "                       ^^ ^",
        "",
        "No other frame differs.",
    ]


def test_a_sprite_that_moved_is_shown_as_a_picture():
    sprite = "/\\\n##\n##\n\\/"
    assert told([frame(sprite, size=(8, 5))], [frame("\n" + sprite, size=(8, 5))])[6:12] == [
        "  row expected   actual     difference",
        r"    1 |/\      | |        | |^^      |",
        r"    2 |##      | |/\      | |^^      |",
        r"    3 |##      | |##      | |        |",
        r"    4 |\/      | |##      | |^^      |",
        r"    5 |        | |\/      | |^^      |",
    ]


def test_a_changed_style_is_named():
    lines = told([frame("\x1b[1;31mX\x1b[0m wins")] * 3, [frame("\x1b[1;35mX\x1b[0m wins")] * 3)
    assert lines[0] == "style changed in 3 frames"
    assert "  style of 1 cell: expected bold red, actual bold magenta" in lines
    assert lines[-1] == "2 other frames differ."


def test_a_changed_duration_is_named():
    actual = [*COUNTING[:50], replace(COUNTING[50], duration_ms=85), *COUNTING[51:]]
    assert told(COUNTING, actual) == [
        "timing changed in 1 frame",
        "",
        'First difference: frame 51, at 2.50 s, marker "from 50": timing changed',
        "  duration: expected 50 ms, actual 85 ms",
        "",
        "No other frame differs.",
        "Length: expected 100 frames in 5.00 s, actual 100 frames in 5.035 s.",
    ]


def test_a_changed_marker_is_named():
    assert '  marker: expected none, actual "go"' in told([frame("")], [frame("", marker="go")])


def test_a_changed_size_is_named():
    lines = told([frame("a")], [frame("a", size=(20, 2))])
    assert lines[0] == "size changed in 1 frame"
    assert "  size: expected 16x5, actual 20x2" in lines


@pytest.mark.parametrize("place", [0, 37, 100])
def test_one_extra_frame_is_one_insertion_or_removal(place):
    longer = [*COUNTING[:place], frame("extra"), *COUNTING[place:]]
    for kind, lines in ("inserted", told(COUNTING, longer)), ("removed", told(longer, COUNTING)):
        assert lines[0] == f"1 frame {kind}"
        assert lines[2].startswith(f"First difference: frame {place + 1},")
        assert any(line.endswith(f"{kind} |extra           |") for line in lines)
        assert "No other frame differs." in lines


def test_a_repeated_picture_is_an_insertion_whatever_its_duration():
    lines = told(COUNTING, [*COUNTING[:9], frame("count 8", 400), *COUNTING[9:]])
    assert lines[2].endswith("1 frame inserted, lasting 400 ms")
    assert lines[3] == "  it repeats the picture before it"


@pytest.mark.parametrize(("change", "escape", "ms"), [("timing", "", 25), ("style", "\x1b[2m", 50)])
def test_an_insertion_is_found_among_changes_to_every_frame(change, escape, ms):
    actual = [frame(escape + old.text.strip(), ms, old.marker) for old in COUNTING]
    actual.insert(20, frame("extra"))
    lines = told(COUNTING, actual)
    assert lines[0] == f"{change} changed in 100 frames; 1 frame inserted"
    assert '100 other frames differ, from "from 0" to "from 50".' in lines


def test_a_later_change_of_text_is_shown_after_a_first_one_of_timing():
    lines = told([frame("a"), frame("b")], [frame("a", 60), frame("c")])
    assert "First in text: frame 2, at 0.05 s: text changed" in lines


pictures = st.lists(st.text("ab 日", max_size=120), max_size=30).map("\n".join)
shots = st.tuples(st.sampled_from(["", "\x1b[31m"]), pictures, st.integers(49, 50))
animations = st.lists(shots, min_size=1, max_size=3)


@given(animations, animations, st.sampled_from([(120, 30), (9, 30), (1, 1)]))
@example([("\x1b[31m", "a", 49), ("", "", 49)], [("", "a", 49), ("", "a\n" * 9, 49)], (120, 30))
def test_any_difference_fits_one_screen(old, new, size):
    expected = [frame(style + text, ms, size=(120, 30)) for style, text, ms in old]
    actual = [frame(style + text, ms, size=size) for style, text, ms in new]
    if expected != actual:
        lines = told(expected, actual)
        assert len(lines) <= 30
        assert all(len(line) + line.count("日") <= 80 for line in lines if "|" in line)


def test_a_cursor_that_moves_with_the_text_is_no_change_of_style():
    lines = told([frame("$ ls\x1b[7m ")], [frame("$ 日本 \x1b[7m ")])
    assert lines[0] == "text and cursor changed in 1 frame"
    assert lines[4] == "  cursor: expected row 1, column 5; actual row 1, column 8"
    assert not any("style" in line or "reverse" in line for line in lines)


@pytest.mark.parametrize(
    ("old", "new", "changed"),
    [
        ("ab\x1b[7m ", "ab", "cursor"),
        ("\x1b[7ma\x1b[0mb", "a\x1b[7mb", "cursor"),
        ("a\x1b[7m ", "\x1b[31ma\x1b[0m\n\x1b[7m ", "cursor and style"),
        ("ab", "a\x1b[7mb", "style"),
        ("\x1b[7mab\x1b[0m\ncd", "ab\n\x1b[7mcd", "style"),
    ],
)
def test_only_a_lone_reversed_cell_passes_for_the_cursor(old, new, changed):
    assert told([frame(old)], [frame(new)])[0] == f"{changed} changed in 1 frame"


LOG = [f"step {n} \x1b[3{n % 7 + 1}mok\x1b[m" for n in range(30)]


def log_screen(lines, *, keeps_scrolled=False):
    scrolled = tuple(frame(line).lines[0] for line in lines[:-15]) if keeps_scrolled else ()
    return replace(frame("\n".join(lines[-15:]), size=(20, 15)), scrolled_text=scrolled)


def changed_log(word_at, new_at):
    lines = [*LOG[:word_at], LOG[word_at].replace("ok", "FAILED"), *LOG[word_at + 1 :]]
    return [*lines[:new_at], "a warning", *lines[new_at:]]


@pytest.mark.parametrize("new_at", [24, 25, 26, 30])
def test_a_scrolling_screen_gains_one_line_and_one_word_changes(new_at):
    lines = told([log_screen(LOG)], [log_screen(changed_log(25, new_at))])
    assert lines[0] == "text changed in 1 frame"
    assert {*lines[3:6]} == {
        f'  row {new_at - 15} is new: "a warning"',
        f'  row {10 + (new_at <= 25)}: "ok" became "FAILED"',
        "  the text has moved up by 1 row",
    }
    assert lines[6].startswith("  6 cells in row ")


def test_a_difference_in_scrolled_text_names_the_line_and_the_word():
    old, new = (log_screen(lines, keeps_scrolled=True) for lines in (LOG, changed_log(3, 20)))
    assert told([old], [new])[3:6] == [
        '  scrolled line 4: "ok" became "FAILED", in "step 3 FAILED"',
        '  row 5 is new: "a warning"',
        "",
    ]


@pytest.mark.parametrize(
    ("old", "new", "sentence"),
    [
        ("a\nb\nc\nd", "a\nd", 'rows 2-3 of the golden are gone: "b", "c"'),
        ("│Save│Quit│", "│Store│Quit│", 'row 1: "Save" became "Store"'),
        ("a b c", "a c d", 'row 1: "b" is gone, "d" is new'),
        ("a b", "a  b", "row 1: only its spacing changed"),
        (
            "x" * 60 + "/old",
            "x" * 60 + "/new",
            f'row 1: "…{"x" * 11}/old" became "…{"x" * 11}/new"',
        ),
    ],
)
def test_words_and_rows_are_named(old, new, sentence):
    assert told([frame(old, size=(70, 9))], [frame(new, size=(70, 9))])[3] == f"  {sentence}"


@pytest.mark.parametrize(("word", "ignore_text"), [("passed", ()), ("passed", "it"), ("ok", ())])
def test_a_word_that_wraps_is_named_whole_and_once(word, ignore_text):
    old, new = Terminal((8, 4)), Terminal((8, 4))
    old.write(f"it {word}")
    new.write("it FAILED_ALL")
    expected, actual = (FrameFile.of([each.frame()], outputs={}) for each in (old, new))
    failure = difference(expected, actual, "x", ignore_text)
    lines = [line for line in failure.message.split("\n") if "became" in line or "is new" in line]
    assert lines == [f'  row 1: "{word}" became "FAILED_ALL"']


def test_a_frame_with_an_origin_has_no_time():
    old = [frame("a"), frame("b", marker="menu"), frame("c")]
    new = [replace(each, origin=f"demo.tape, line {n}") for n, each in enumerate(old, 11)]
    changed = [*new[:2], replace(new[2], rows=frame("x").rows)]
    assert told(old, changed)[2] == "First difference: frame 3, demo.tape, line 13: text changed"
    assert told(old, new[::2])[2].startswith('First difference: frame 2, marker "menu": 1 frame')
