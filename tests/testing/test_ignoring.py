"""`ignore` and `ignore_regions`, and the failures that name them."""

import re
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe_cli import Frame, read_frames
from tictactoe_cli.errors import OptionError
from tictactoe_cli.frames.cursor import reversed_at
from tictactoe_cli.frames.frame import Cursor
from tictactoe_cli.testing import assert_frames

RED, BLUE, REVERSE, OFF = "\x1b[31m", "\x1b[34m", "\x1b[7m", "\x1b[m"


def shown(text, cursor=None, ms=50, marker=None):
    """A frame of a running program, which knows where its cursor is."""
    frame = replace(Frame.from_ansi(text, (12, 2), ms, marker), clock="virtual")
    if cursor is None:
        return frame
    return replace(frame, rows=reversed_at(frame.rows, cursor, 0), cursor=Cursor(cursor, 0))


@pytest.fixture(scope="module")
def verdict(tmp_path_factory):
    """None if the new frames pass against a golden of the old ones, or else the message."""
    path = tmp_path_factory.mktemp("ignoring") / "x.frames"

    def verdict(old, new, *ignore, regions=()):
        path.unlink(missing_ok=True)
        assert_frames(old, path, update=True)
        try:
            assert_frames(new, path, ignore=set(ignore), ignore_regions=regions)
        except AssertionError as failure:
            return str(failure).partition(": ")[2]

    return verdict


CHANGES = {
    "timing": [shown(f"{RED}ab", 2, ms=80), shown("abc", 3)],
    "style": [shown(f"{BLUE}ab", 2), shown("abc", 3)],
    "cursor": [shown(f"{RED}ab", 0), shown("abc", 3)],
    "text": [shown(f"{RED}ax", 2), shown("abc", 3)],
    "marker": [shown(f"{RED}ab", 2, marker="here"), shown("abc", 3)],
    "order": [shown("abc", 3), shown(f"{RED}ab", 2)],
    "length": [shown(f"{RED}ab", 2)],
}


@pytest.mark.parametrize("change", CHANGES)
@pytest.mark.parametrize("ignore", ["timing", "style", "cursor", "timing style", "style cursor"])
def test_only_what_is_ignored_may_change(verdict, change, ignore):
    old = [shown(f"{RED}ab", 2), shown("abc", 3)]
    assert (verdict(old, CHANGES[change], *ignore.split()) is None) == (change in ignore.split())


def test_frames_that_differ_only_in_what_is_ignored_count_as_one(verdict):
    still = [shown("ab", 1, ms=150)]
    assert not verdict([shown("ab", 1), shown("ab"), shown("ab", 0)], still, "cursor")
    assert not verdict(still, [shown(c + "ab", 1) for c in (RED, BLUE, RED)], "style")
    assert "timing changed" in verdict([shown("ab", 1), shown("ab")], still, "cursor")


@pytest.mark.parametrize("cursor", [None, 5])
def test_a_highlight_is_no_cursor(verdict, cursor):
    first, second = shown(f"{REVERSE}X{OFF} O", cursor), shown(f"X {REVERSE}O", cursor)
    assert verdict([first], [second], "cursor")
    assert verdict([first], [shown("X O", cursor)], "cursor")
    assert verdict([shown("X O", cursor)], [first], "cursor")
    assert not verdict([first], [second], "style")


@pytest.mark.parametrize("highlight", [f"{REVERSE}X{OFF} O", f"X{REVERSE} {OFF}O"])
def test_a_highlight_does_not_pass_for_a_cursor_that_shows_elsewhere(verdict, highlight):
    assert verdict([shown(highlight)], [shown("X O", 5)], "cursor").startswith("style changed")
    assert verdict([shown("X O")], [shown(highlight, 5)], "cursor").startswith("style changed")
    assert verdict([shown(highlight)], [shown("X O")], "cursor")


def test_a_bar_that_loses_a_cell_is_no_cursor(tmp_path):
    path, ignore = tmp_path / "x.frames", {"cursor"}
    assert_frames([shown(f"{REVERSE}abc")], path, update=True, ignore=ignore)
    with pytest.raises(AssertionError, match="style changed"):
        assert_frames([shown(f"{REVERSE}ab{OFF}c", 5)], path, ignore=ignore)


def test_a_golden_notes_the_cursor_only_where_it_could_be_mistaken(tmp_path):
    path = tmp_path / "x.frames"
    assert_frames([shown("a", 0), shown(f"{REVERSE}bar", 5), shown("")], path, update=True)
    assert path.read_text().startswith("ttt frames 1")
    assert_frames([shown(f"{REVERSE}bar"), shown(f"{REVERSE}X", 3)], path, update=True)
    assert re.findall("cursor.*", path.read_text()) == ["cursor 1:4"]


def test_an_older_golden_with_a_highlight_passes_and_is_left_alone(tmp_path):
    older = "ttt frames 1\nsize 12x2\n\nframe 50 ms\n1|X O| reverse 1 6\n\nend 1\n"
    (path := tmp_path / "x.frames").write_text(older)
    for cursor, ignore in (5, ()), (5, {"style"}), (7, {"cursor"}):
        assert_frames([shown(f"{REVERSE}X{OFF} O", cursor)], path, ignore=ignore)
        assert_frames([shown(f"{REVERSE}X{OFF} O", cursor)], path, update=True, ignore=ignore)
    assert path.read_text() == older


@pytest.mark.parametrize(
    ("old", "new", "shows"),
    [
        *[("", code, False) for code in ("31", "1", "2", "3")],
        ("44;31", "44;32", False),
        ("7;41", "7;42", False),
        *[(f"{code};31", f"{code};32", True) for code in ("7", "4", "9", "53")],
        *[("", code, True) for code in ("41", "7", "4")],
    ],
)
def test_the_style_of_a_blank_counts_only_if_it_shows(verdict, old, new, shows):
    before, after = ([shown(f"a\x1b[{codes}m  {OFF}b")] for codes in (old, new))
    assert bool(verdict(before, after)) == shows


def test_a_frame_that_only_recolours_a_blank_is_no_new_frame(verdict):
    assert not verdict([shown("a", ms=100)], [shown("a"), shown(f"a{RED}  ")])


def test_a_golden_is_not_paired_with_a_screen_whose_highlight_is_elsewhere(verdict):
    first, second = f"{REVERSE}X{OFF} O", f"X {REVERSE}O"
    old, new = [shown(first), shown(second)], [shown(first, 2), shown(second, 0)]
    assert not verdict(old, new, "cursor")


@given(st.lists(st.tuples(st.booleans(), st.none() | st.integers(0, 6), st.integers(0, 6))))
def test_a_cursor_is_ignored_also_in_and_beside_a_reversed_bar(verdict, screens):
    texts = [f"{n}{REVERSE * has_bar}bar{OFF} x" for n, (has_bar, _, _) in enumerate(screens)]
    old = [shown(text, screen[1]) for text, screen in zip(texts, screens, strict=True)]
    new = [shown(text, screen[2]) for text, screen in zip(texts, screens, strict=True)]
    assert not verdict([shown(""), *old], [shown(""), *new], "cursor")


def test_in_drawn_frames_a_lone_reversed_cell_is_the_cursor_or_a_style(verdict):
    old, new = ([Frame.from_ansi(text, (9, 1))] for text in (f"a{REVERSE} ", f"{REVERSE}a"))
    assert not verdict(old, new, "cursor")
    assert not verdict(old, new, "style")


def test_anything_may_change_in_a_region_and_nothing_beside_it(verdict):
    old, clock = [shown("at 10:59 ok", ms=100)], [(3, 0, 5, 1)]
    assert not verdict(
        old, [shown(f"at {RED}漢:0{OFF}  ok", 5), shown("at 11:01 ok")], regions=clock
    )
    for text in ("at_10:59 ok", "at 10:59_ok", "at 10:59 ok\n    x"):
        assert "1 cell in row" in verdict(old, [shown(text, ms=100)], regions=clock)


def test_a_message_leaves_out_what_is_ignored(verdict):
    message = verdict([shown("ab", 2)], [shown(f"{RED}ac", 0, ms=70)], "timing", "style", "cursor")
    assert message.startswith("text changed in 1 frame\n")


def test_another_size_is_never_ignored(verdict):
    small = Frame.from_ansi(f"a{REVERSE} ", (4, 1))
    for old, new in ([shown("a", 11)], [small]), ([small], [shown("a", 11)]):
        assert "size" in verdict(old, new, "timing", "style", "cursor", regions=[(3, 0, 1, 1)])


def test_the_file_holds_everything_and_is_left_alone_while_it_passes(tmp_path):
    path, frames = tmp_path / "x.frames", [shown(f"{RED}ab", 2, ms=70)]
    ignored = {"ignore": {"timing", "style", "cursor"}, "ignore_regions": [(0, 0, 1, 1)]}
    assert_frames(frames, path, update=True, **ignored)
    assert_frames([shown("xb")], path, update=True, **ignored)
    assert read_frames(path) == frames


@pytest.mark.parametrize("update", [True, False])
@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"ignore": {"colour"}}, "'colour'; choose from timing, style, cursor"),
        ({"ignore": True}, "choose from"),
        ({"ignore_regions": (0, 0, 1, 1)}, "ignore_regions is a list"),
        ({"ignore_regions": [(0, 0, 13, 1)]}, "within the 12x2 cells"),
    ],
)
def test_a_wrong_option_is_refused(tmp_path, keywords, message, update):
    with pytest.raises(OptionError, match=message):
        assert_frames([shown("a")], tmp_path / "x.frames", update, **keywords)
    assert not list(tmp_path.iterdir())


def blinking(*durations):
    return [shown(f"go {BLUE * (n % 2)}_", ms=ms) for n, ms in enumerate(durations)]


@pytest.mark.parametrize(
    ("old", "new", "hint"),
    [
        ([shown("a")], [shown("a", ms=60)], 'ignore={"timing"}.'),
        ([shown("a", 1)], [shown("a", 4)], 'ignore={"cursor"}.'),
        ([shown("a", 1)], [shown("a", 1), shown("a")], 'ignore={"cursor", "timing"}.'),
        (blinking(50, 50), blinking(30, 30, 40), "\nignore_regions=[(3, 0, 1, 1)]."),
        (blinking(50, 50, 9), blinking(70), 'ignore={"timing"}, ignore_regions=[(3, 0, 1, 1)].'),
        ([shown("go _")], [shown("go")], "\nignore_regions=[(3, 0, 1, 1)]."),
    ],
)
def test_a_failure_names_the_option_that_would_end_it(verdict, old, new, hint):
    assert hint in verdict(old, new)


@pytest.mark.parametrize(
    "new",
    [[shown("1 ok", ms=60), shown("no")], [shown("2 ok"), shown("")], [shown(f"{RED}1 ok")] * 2],
    ids=["timing and text", "one digit", "a colour"],
)
def test_a_real_change_gets_no_such_hint(verdict, new):
    assert "ignore" not in verdict([shown("1 ok"), shown("")], new)
