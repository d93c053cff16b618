"""`ignore_text`: what matches may differ, also in length, and nothing else may."""

import re
from dataclasses import replace

import pytest

from tictactoe_cli import Frame, Terminal
from tictactoe_cli.errors import OptionError
from tictactoe_cli.testing import assert_frames
from tictactoe_cli.testing.ignoring import looks_the_same


def screen(output):
    terminal = Terminal((16, 4))
    terminal.write(output.replace("\n", "\r\n"))
    return terminal.frame()


def passes(path, old, new, patterns):
    assert_frames(old, path, update=True, ignore_text=patterns)
    try:
        assert_frames(new, path, ignore_text=patterns)
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("in 9s, ok", "in 1234s, ok", True),
        ("日本 9s 語", "日本 10s 語", True),
        ("\x1b[44m9s ok\x1b[K", "\x1b[44m100s ok\x1b[K", True),
        ("in 9s\x1b[7m ", "in 10s\x1b[7m ", True),
        ("at /tmp/a ok\nend", f"at /tmp/{'b' * 20} ok\nend", True),
        (f"/tmp/{'a' * 9} is very good", "/tmp/b is very good", True),
        ("at /tmp/a ok\nend", f"at /tmp/{'b' * 20} no\nend", False),
        (f"/tmp/{'a' * 11}\nok", f"/tmp/{'a' * 11}\nno", False),
        ("in 9s, ok", "in 10s, no", False),
        ("in 9s ok", "in 9s  ok", False),
        ("in 9s", "in", False),
        ("9s\n", "\n9s", False),
        ("in \x1b[32m9s", "in \x1b[31m10s", False),
        ("in 9s", "in 10\x1b[31ms", False),
    ],
)
def test_only_the_text_that_matches_may_differ(tmp_path, old, new, is_same):
    patterns, old, new = [r"\d+s", re.compile(r"/TMP/\w+", re.IGNORECASE)], screen(old), screen(new)
    assert passes(tmp_path / "a.frames", old, new, patterns) == is_same
    assert passes(tmp_path / "b.frames", new, old, patterns) == is_same
    assert looks_the_same(old, new, patterns) == is_same


def test_a_clock_that_ticks_makes_no_frames_and_stays_in_the_file(tmp_path):
    ticks = [Frame.from_ansi(f"up {n}s", (9, 1), 50) for n in (9, 10, 11)]
    assert passes(tmp_path / "x.frames", ticks, [Frame.from_ansi("up 1s", (9, 1), 150)], r"\d+")
    assert "|up 11s|" in (tmp_path / "x.frames").read_text()


def test_it_applies_to_scrolled_text(tmp_path):
    def after(*lines):
        return replace(screen("$"), scrolled_text=lines)

    path, old = tmp_path / "x.frames", after("ok in 1s", "ok in 2s")
    assert passes(path, old, after("ok in 2s", "ok in 100s"), r"\d+s")
    assert not passes(path, old, after("ok in 1s", "no in 2s"), r"\d+s")
    assert not passes(path, old, after("ok in 1s"), r"\d+s")


def test_only_cells_count_for_looking_the_same():
    other = replace(screen("a\x1b[31m \x1b[mb"), duration_ms=9, marker="m", exit_status=1)
    assert looks_the_same(screen("a b"), replace(other, scrolled_text=("x",)), ())


@pytest.mark.parametrize("pattern", ["(", 5, None, [b"a"]])
def test_a_wrong_pattern_is_refused(tmp_path, pattern):
    with pytest.raises(OptionError, match="ignore_text: "):
        assert_frames(screen("a"), tmp_path / "x.frames", update=True, ignore_text=pattern)
    assert not list(tmp_path.iterdir())
