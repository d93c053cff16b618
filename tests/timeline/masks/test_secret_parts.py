"""A secret is masked from its first letter, and text that never becomes one is left alone."""

import random
from dataclasses import replace
from itertools import count, islice, pairwise

import pytest

from tictactoe_cli import Frame, Terminal, mask
from tictactoe_cli.frames.frame import Cursor
from tictactoe_cli.timeline.masks import mask_now, masked_frames, secret_parts

SECRET = "QZ7719WXJK4402"
MASKS = ((r"QZ[0-9A-Z]{12}", "key"),)
ERASE = "\b \b"


def screens(outputs, masks=MASKS, size=(40, 4)):
    """The masked text after each of the outputs."""
    terminal, frames = Terminal(size), []
    for output in outputs:
        terminal.write(output)
        frames.append(terminal.frame())
    return ["\n".join(frame.lines).rstrip() for frame in masked_frames(frames, masks)]


def redrawn(lines, masks=MASKS):
    return screens([f"\x1b[?25l\r\x1b[K{line}" for line in lines], masks)


def test_it_is_masked_while_it_is_typed_and_erased():
    shown = screens(["$ ", *SECRET, *[ERASE] * len(SECRET), "Q", "ED"])
    assert shown == ["$", *["$ key"] * (2 * len(SECRET) - 1), "$", "$ Q", "$ QED"]


def test_a_typing_mistake_gives_nothing_away():
    shown = screens([*"QZ77", *"x9WXJ", *[ERASE] * 5, *SECRET[4:], " ok"])
    assert set(shown) == {"key", "key ok"}


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("│ {:<16} │ 3 of 9", "│ key │ 3 of 9"),
        ('echo "{}" >out', 'echo "key" >out'),
        ("token {}█", "token key█"),
    ],
)
def test_it_is_masked_in_the_middle_of_a_line(line, shown):
    typed = [SECRET[:length] for length in range(1, len(SECRET) + 1)]
    erased_from_the_front = [SECRET[start:] for start in range(1, len(SECRET))]
    masked = redrawn([line.format(text) for text in typed + erased_from_the_front])
    assert {" ".join(text.split()) for text in masked} == {shown}


def test_it_is_masked_behind_a_spinner_and_before_a_suggestion_or_dots():
    pieces = [f"{spinner} got {SECRET[: 5 * n]}" for n, spinner in enumerate("⠋⠙⠹", 1)]
    assert redrawn(pieces) == ["⠋ got key", "⠙ got key", "⠹ got key"]
    assert redrawn(["[QZ77..........]", f"[{SECRET}]"]) == ["[key..........]", "[key]"]
    suggested, typed = (Frame.from_ansi(f"$ {text}", (20, 1)) for text in ("QZebra", SECRET))
    masked = mask([replace(suggested, cursor=Cursor(4, 0)), typed], MASKS)
    assert [frame.lines[0] for frame in masked] == ["$ keyebra", "$ key"]


def test_a_pattern_that_needs_what_follows_covers_the_start():
    assert set(screens("ada@host", ((r"\w+(?=@host)", "me"),))) == {
        "me" + "@host"[:length] for length in range(6)
    }


@pytest.mark.parametrize("seed", range(40))
def test_no_letter_shows_however_it_is_cut_wrapped_and_scrolled(seed):
    chance = random.Random(seed)
    text = "".join(
        chance.choice(["$ echo ", "", "a long line that wraps: "]) + SECRET + chance.choice(ends)
        for ends in [["\n", " and more\n", "\nout\n\nout\n"]] * 6
    )
    cuts = sorted(chance.sample(range(1, len(text)), chance.choice([20, 60, len(text) - 1])))
    pieces = [text[a:b].replace("\n", "\r\n") for a, b in pairwise([0, *cuts, None])]
    shown = "".join(screens(pieces, size=(chance.randint(12, 50), chance.randint(10, 14))))
    assert "key" in shown
    assert not set(SECRET) & set(shown)


@pytest.mark.parametrize(
    ("lines", "masks", "expected"),
    [
        (["Q", "QZ", "QZ77", "QZ77 no"], MASKS, None),
        (["took 1 minute", "took 1.5s"], [(r"\d\.\ds", "N")], ["took 1 minute", "took N"]),
        (["?it/s", "5it/s", "?it/s"], [(r"\dit/s", "N")], ["?it/s", "N", "?it/s"]),
        (["2s 2 files", "2 files"], [(r"\ds", "N")], ["N 2 files", "2 files"]),
        (["0.1 0.25 0.3", "0.1 0.3 0.4"], [(r"\d\.\d+", "N")], ["N N N"] * 2),
        (["1234", "12345"], [(r"\b\d{4}\b", "N")], ["N", "12345"]),
    ],
)
def test_other_text_stays(lines, masks, expected):
    assert redrawn(lines, tuple(masks)) == (expected or lines)


def test_an_older_line_that_begins_alike_stays():
    shown = screens(["$ QZ\r\n", "$ ", *SECRET, "\r\n$ ", *"QZ7"])
    assert all(screen.startswith("$ QZ\n") for screen in shown[1:])
    assert shown[-1] == "$ QZ\n$ key\n$ QZ7"


def test_an_endless_animation_is_masked_as_it_comes(monkeypatch):
    monkeypatch.setattr(secret_parts, "MAX_FRAMES_AHEAD", 20)
    frames = (Frame.from_ansi(f"{n} {SECRET}", (20, 1)) for n in count())
    assert [frame.lines[0] for frame in islice(mask(frames, MASKS), 2)] == ["0 key", "1 key"]


def test_an_error_comes_after_the_frames_before_it():
    def failing():
        yield from (Frame.from_ansi(text, (1, 1)) for text in "ab")
        raise KeyError

    frames = mask(failing(), MASKS)
    assert next(frames).text == "a"
    with pytest.raises(KeyError):
        list(frames)


@pytest.mark.parametrize(
    ("text", "shown"), [("a Q", "a key"), ("a QZ77", "a key"), (SECRET, "key"), ("QZ7 a", "QZ7 a")]
)
def test_a_live_view_masks_what_could_still_become_a_secret(text, shown):
    frame = replace(Frame.from_ansi(text, (20, 1)), cursor=Cursor(len(text), 0))
    assert mask_now(frame, MASKS).lines[0] == shown


def test_a_second_copy_that_scrolls_to_the_row_of_the_first_is_followed_too():
    shown = screens([f"{SECRET}\r\n{SECRET[:9]}", f"{SECRET[9:]}\r\n"], size=(20, 2))
    assert shown == ["key\nkey", "key"]


@pytest.mark.parametrize("rows", [3, 2])
def test_a_line_may_be_finished_and_scroll_off_between_two_frames(rows):
    outputs = ["$ QZ\r\n$ Q", "Z77", f"{SECRET[4:]}\r\n" + "out\r\n" * 5]
    assert [s.split("\n")[-2:] for s in screens(outputs, size=(20, rows))[:2]] == [
        ["$ QZ", "$ key"]
    ] * 2


@pytest.mark.parametrize("seed", range(40))
def test_no_letter_shows_among_copies_that_scroll_past_a_low_screen(seed):
    chance = random.Random(seed)
    size = chance.randint(8, 30), chance.randint(2, 5)
    lines = [chance.choice(["$ echo ", "", "a long line: "]) + SECRET + " ok" for _ in range(6)]
    if seed % 2:  # the program breaks them itself
        lines = [line[x : x + size[0]] for line in lines for x in range(0, len(line), size[0])]
    text = "\n".join(lines)
    cuts = sorted(chance.sample(range(1, len(text)), chance.choice([8, 20, 60])))
    pieces = [text[a:b].replace("\n", "\r\n") for a, b in pairwise([0, *cuts, None])]
    assert not set(SECRET) & set("".join(screens(pieces, size=size)))


@pytest.mark.parametrize(("rows", "shown"), [(1, "$ key"), (3, "$ key"), (4, "$ QZ77")])
def test_a_line_that_is_pushed_down_a_little_is_still_the_same_line(rows, shown):
    frames = [Frame.from_ansi(text, (20, 5)) for text in ("$ QZ77", "log\n" * rows + f"$ {SECRET}")]
    assert next(mask(frames, MASKS)).lines[0] == shown


def test_a_short_line_that_is_like_a_secrets_end_by_chance_is_left_alone():
    outputs = [f"\n\n\n\n{SECRET}\n", "1\n2\n3\n4\n"]
    assert (
        screens([text.replace("\n", "\r\n") for text in outputs], size=(40, 5))[-1] == "1\n2\n3\n4"
    )
