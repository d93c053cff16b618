"""A match that a program breaks into rows by itself is masked in all of them."""

import io
import logging
import pickle
import random
import textwrap
from dataclasses import replace

import pytest
from rich import box
from rich.console import Console
from rich.logging import RichHandler
from rich.markdown import Markdown
from rich.padding import Padding
from rich.panel import Panel
from rich.table import Column, Table
from rich.tree import Tree

from tictactoe_cli import Frame, Terminal, mask
from tictactoe_cli.frames.sampler import padded
from tictactoe_cli.timeline.masks.text import masked_message

LETTERS = "QZJXVKY"  # which no other text here has
SECRET = "ghp_" + "".join(random.Random(1).choices(LETTERS, k=90))
OPEN, FIXED = r"ghp_\w+", r"ghp_\w{90}"


def table(text, *others, **options):
    made = Table("name", Column("value", overflow="fold"), *["note"] * len(others), **options)
    made.add_row("git hub", text, *others)
    return made


def tree(text):
    made = Tree("root")
    made.add(text)
    made.add("other")
    return made


def logged(console, text):
    record = logging.makeLogRecord({"msg": text, "pathname": "app.py", "levelname": "info"})
    RichHandler(console=console, show_time=False).emit(record)


LAYOUTS = {
    "plain": lambda c, text: c.print(text),
    "centred": lambda c, text: c.print(text, justify="center"),
    "indented": lambda c, text: c.print(Padding(text, (0, 4))),
    "panel": lambda c, text: c.print(Panel(text)),
    "narrow panel": lambda c, text: c.print(Panel(text, box.ASCII, width=28, padding=(0, 3))),
    "table": lambda c, text: c.print(table(text, "a note that is long, and wraps too")),
    "narrow table": lambda c, text: c.print(table(text, width=c.width - 6)),
    "table without borders": lambda c, text: c.print(table(text, box=None)),
    "tree": lambda c, text: c.print(tree(text)),
    "quotation": lambda c, text: c.print(Markdown(f"> {text}")),
    "log": logged,
    "textwrap": lambda c, text: c.out(textwrap.fill(text, c.width, subsequent_indent="  ")),
}


def printed(layout, text, columns):
    console = Console(file=io.StringIO(), width=columns, legacy_windows=False)
    LAYOUTS[layout](console, text)
    return console.file.getvalue()


def screen(output, size):
    terminal = Terminal(size)
    terminal.write(output.replace("\n", "\r\n"))
    return terminal.frame()


def masked(frame, pattern):
    (frame,) = mask([frame], {pattern: "*"})
    return "\n".join(frame.lines).rstrip()


def leaks(text, letters=LETTERS):
    return set(letters) & set(text)


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("pattern", [OPEN, FIXED, r"(?<=ghp_)\w+"])
def test_no_row_shows_a_piece_and_neither_does_a_message(layout, pattern):
    for columns in (40, 47, 80):
        output = printed(layout, f"it is {SECRET} (new)", columns)
        shown = masked(screen(output, (columns, 16)), pattern)
        assert not leaks(shown)
        assert (shown.count("*"), "(new)" in shown) == (1, True)
        assert not leaks(masked_message(((pattern, "*"),), f"it failed:\n{output}"))


@pytest.mark.parametrize("layout", ["plain", "panel", "table", "log", "textwrap"])
def test_a_match_may_also_be_broken_at_a_space(layout):
    for before in range(20, 42):
        output = printed(layout, f"{'.' * before} token: {SECRET[4:]}", 40)
        assert not leaks(masked(screen(output, (40, 16)), r"token: \w+"))


@pytest.mark.parametrize("layout", ["plain", "panel", "table"])
@pytest.mark.parametrize("columns", [30, 31])
def test_a_wide_character_may_leave_the_last_column_free(layout, columns):
    output = printed(layout, "鍵 ghp_" + "秘密" * 20, columns)
    shown = masked(screen(output, (columns, 16)), OPEN)
    assert leaks(shown + masked_message(((OPEN, "*"),), output), "鍵秘密") == {"鍵"}


def test_the_later_rows_are_blank_in_its_place():
    frame = screen(printed("panel", f"{SECRET[:20]} ok", 16), (16, 5))
    assert masked(frame, OPEN).split("\n")[1:3] == ["│ * │", "│          ok  │"]


@pytest.mark.parametrize("layout", ["plain", "panel", "table", "log"])
@pytest.mark.parametrize("pattern", [OPEN, FIXED])
def test_its_start_may_have_scrolled_away_before_any_frame_showed_it(layout, pattern):
    output = "early\n" * 80 + printed(layout, SECRET, 40)
    frames = [screen(output + "later\n" * count, (40, 4)) for count in range(3)]
    assert leaks(frames[0].text)
    for frame in frames:
        assert not leaks(masked(pickle.loads(pickle.dumps(frame)), pattern))
        assert not leaks(masked(frame.region(0, 1, 40, 3), pattern))
        assert not leaks(masked(next(mask([frame], {"later": "then"})), pattern))
        assert not leaks(repr(next(mask([frame], {pattern: "*"})).wraps))


@pytest.mark.parametrize("pattern", [OPEN, FIXED])
def test_it_is_followed_while_it_is_printed_and_scrolls(pattern):
    terminal, frames = Terminal((40, 5)), []
    for letter in (printed("panel", SECRET, 40) + "\n" * 5).replace("\n", "\r\n"):
        terminal.write(letter)
        frames.append(replace(terminal.frame(), wraps=None))  # as in a .frames file
    assert not leaks("".join(frame.text for frame in mask(frames, {pattern: "*"})))


@pytest.mark.parametrize("shown", [20, 41, 50])
def test_it_may_be_finished_and_far_above_the_screen_by_the_next_frame(shown):
    output = printed("plain", SECRET, 40)
    frames = [screen(text, (40, 4)) for text in (output[:shown], output + "later\n" * 20)]
    assert leaks(frames[0].text)
    assert not leaks(next(mask(frames, {FIXED: "*"})).text)


def test_the_margin_is_that_of_the_terminal_before_it_grew():
    frames = padded([screen("it is ghp_QZJ\nXV", (13, 3)), screen("", (40, 3))])
    assert masked(frames[0], OPEN) == "it is *"


def test_the_start_of_a_match_is_masked_before_an_ellipsis():
    cut = Table("name", "value")
    cut.add_row("Downloading…", SECRET)
    frame = Frame.from_rich(cut, (50, 5))
    assert "│ *… │" in masked(frame, FIXED)
    assert masked(frame, r"\w+@host").count("Downloading…") == 1


@pytest.mark.parametrize(
    ("text", "pattern"),
    [
        ("ghp_QZJXVKYQZJXVKYQZJXVKY\nAuthenticated as ada", OPEN),
        ("ghp_QZJXVKYQZJXVKYQZ\nghp_ZJXVKYQZJXVKYQZJ\ndone", OPEN),
        ("a full row that ends with ghp_QZ\nghp_JX is another", OPEN),
        ("a full row that ends with ghp_QZ\n$ ls", r"ghp_\S+"),
        ("a full row with ghp_QZ within it\nnext", OPEN),
        ("======= 1 passed in 0.1s =======\nnext", r"=+ .*"),
        ("rootdir: /tmp/nearly/to/the/end\ncollected 3 items", r"rootdir: .*"),
        ("a line that the terminal wraps, and that then ends with ghp_QZJX\nnext", OPEN),
        ("a.py::test_the_first_one\na.py::test_the_other_one\na.py::end", r"\S+\.py"),
        ("Password:\nWelcome", r"Password: \S+"),
        ("│ 1.25 │ 10 │\n│ 3.75 │ 20 │\n│ 4.50 │ 30 │", r"\d+(\.\d+)?"),
        ("│ ghp_QZJX     │\n│ ada          │", OPEN),
    ],
)
def test_rows_that_have_nothing_to_do_with_each_other_are_masked_one_by_one(text, pattern):
    alone = [masked(screen(row, (32, 2)), pattern) for row in text.split("\n")]
    assert masked(screen(text, (32, 3)), pattern) == "\n".join(alone)


def test_beneath_a_full_row_the_first_word_is_taken_for_the_rest():
    assert masked(screen("is ghp_QZJ\nnext one", (10, 2)), "ghp_.*") == "is *\n     one"


def test_the_widest_text_of_a_tables_column_reaches_its_margin():
    frame = screen("│ key  │ ghp_QZJX │\n│ user │ ada      │", (32, 2))
    assert "ada" not in masked(frame, OPEN)
    assert "ada" in masked(frame, r"ghp_\w{4}")


def test_masking_a_message_twice_changes_nothing():
    masks = ((OPEN, "ghp_x"),)
    once = masked_message(masks, printed("plain", f"{SECRET} ok\nnext", 40))
    assert once.split() == ["ghp_x", "…", "…", "ok", "next"]
    assert masked_message(masks, once) == once
