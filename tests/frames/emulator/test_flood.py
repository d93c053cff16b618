"""Skipping the lines that scroll away gives what writing each of them gives."""

import pickle
import random
import re
import tracemalloc

import pytest

from tictactoe_cli.frames.emulator import dispatcher
from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.frames.frame import Frame
from tictactoe_cli.programs.driver.display import Display
from tictactoe_cli.programs.driver.transcript import TextSearch
from tictactoe_cli.sources.dos_art import DosScreen

LETTERS = ["a", "word ", "a few more words", "  ", "é─", "日", "本語", "🎉", "λ", "\u3000", "\xa0"]
STYLES = ["0m", "m", "1m", "22m", "31m", "39m", "44m", "49m", "4:3m", "38;5;8m", "48;2;1;2;3m", "K"]
STYLES = ["\x1b[" + style for style in STYLES] + ["\x1b]8;;file:///m\x1b\\", "\x1b]8;;\x07"]
MARKED = ["e\u0301", "❤\ufe0f", "1\ufe0f\u20e3", "👍🏽", "日\u3099", "कि", "a" + "\u0301" * 31]
ODD_LETTERS = ["\u0301", "\ufe0f", "👩\u200d💻", "🇩🇪", "🇩", "☰", "\u2028", "\ufeff"]
ODD_LETTERS += ["a" + "\u0301" * 32, "\t\u0301", "❤\x1b[1m\ufe0f", "\u200d"]
CONTROLS = [
    *["\x1bH", "\b", "\r", "\n", "\x85", "\x0e", "\x0f", "\x1b", "\x1b[", "\x1b]0;title", "\x07"],
    *["\x1b[8m", "\x1b[28m", "\x1b(0", "\x1b(B", "\x1b[4h", "\x1b[4l", "\x1b[20h", "\x1b[20l"],
    *["\x1b[?7l", "\x1b[?7h", "\x1b[?1049h", "\x1b[?1049l", "\x1b[?2026h", "\x1b[?2026l"],
    *["\x1b[2;3r", "\x1b[1;3r", "\x1b[r", "\x1b[?69h\x1b[2;5s", "\x1b[?69l", "\x1b[?6h", "\x1bc"],
    *["\x1b[H", "\x1b[2;4Hx", "\x1b[99H", "\x1b[2A", "\x1b[2J", "\x1b[1K", "\x1b[3b", "\x1b[3g"],
]
ACTIONS = [
    lambda display, chance: display.resize((chance.randint(1, 30), chance.randint(1, 8))),
    lambda display, chance: display.hide(),
    lambda display, chance: display.show(),
    lambda display, chance: display.note_input(),
    lambda display, chance: display.screen.scroll_back(chance.randint(1, 120)),
]


def random_output(chance):
    parts = chance.choice([LETTERS[:4], LETTERS]) + chance.choice([[], STYLES, STYLES[2:]])
    parts += chance.choice([[], MARKED, ["\t"] * 3, [*MARKED, "\t", "\t"]])
    end = chance.choice(["\r\n"] * 6 + ["\r\r\n", "\n"])
    lines = ["".join(chance.choices(parts, k=chance.randint(0, 5))) + end for _ in range(220)]
    for _ in range(chance.randint(0, 3)):
        at = chance.choice([0, 0, -1, chance.randrange(len(lines))])
        odd = chance.choice(chance.choice([CONTROLS, CONTROLS, ODD_LETTERS]))
        lines[at] = chance.choice([odd + lines[at], lines[at].replace(end, odd + end)])
    if chance.random() < 0.2:
        lines[chance.randrange(10)] = "no return\n"
    return "".join(lines).encode()


def played(seed):
    """All that can be asked of a display, after each of several floods."""
    chance = random.Random(seed)
    size = chance.randint(1, 30), chance.randint(1, 8)
    rows = chance.choice([60, 150, 1000])
    display = Display(
        size, clock="real", scrollback_rows=rows, lines_kept=None, keeps_transcript=True
    )
    screen = display.screen
    for _ in range(3):
        output = random_output(chance)
        cuts = sorted(chance.choices(range(len(output)), k=chance.choice([0, 0, 1, 2, 9])))
        for start, end in zip([0, *cuts], [*cuts, None], strict=True):
            display.write(output[start:end])
            yield screen.state(), screen.pen, screen.last, screen.held, screen.scrolled_off
            yield len(screen.scrollback), len(display.scrolled_lines)
        yield display.lines(chance.randint(0, 300)), screen.patches.copy(), [*screen.kept]
        yield screen.text(*sorted(chance.choices(range(screen.length + 1), k=2)))
        if chance.random() < 0.4:
            chance.choice(ACTIONS)(display, chance)
    yield [*screen.scrollback], display.lines(None), screen.text(0, screen.length)


@pytest.mark.parametrize(
    "seeds", [range(25), pytest.param(range(25, 1000), marks=pytest.mark.exhaustive)]
)
def test_skipping_changes_nothing_wherever_the_writes_are_cut(seeds, monkeypatch):
    skips, skip = [], Screen.skip_lines
    monkeypatch.setattr(Screen, "skip_lines", lambda *args: (skips.append(args[1]), skip(*args)))
    for seed in seeds:
        fast = [*played(seed)]
        with monkeypatch.context() as patch:
            patch.setattr(Screen, "can_skip_lines", lambda screen: False)
            assert [*played(seed)] == fast, seed
    assert sum(map(bool, skips)) > len(seeds) / 2


@pytest.fixture
def printed(monkeypatch):
    """The texts that have become cells."""
    texts, print_text = [], dispatcher.print_text
    monkeypatch.setattr(dispatcher, "print_text", lambda *a: (texts.append(a[1]), print_text(*a)))
    return texts


@pytest.mark.parametrize(
    "line",
    [
        *["{}", "\x1b[31m\x1b[K{}\x1b[m", "long " * 40 + "{}", "日本語🎉" * 12 + "{}"],
        *["a\t❤\ufe0f{}", "\x1b]8;;file:///{0}\x1b\\{0}\x1b]8;;\x07"],
    ],
)
def test_lines_that_nobody_sees_do_not_become_cells(line, printed):
    lines = [line.format(number) for number in range(3000)]
    display = Display((80, 24), clock="real", lines_kept=None)
    display.write("\r\n".join(lines).encode())
    plain = [re.sub(r"\x1b.*?[mK\\\x07]", "", line).expandtabs() for line in lines]
    assert display.lines(None) == plain
    assert len(printed) < 120


def test_a_frame_makes_the_rows_above_it_later_as_they_were(printed):
    display = Display((9, 2), clock="real")
    display.write(b"".join(b"%d\r\n" % number for number in range(300)))
    frame = display.snapshot()
    display.write(b"later\r\n" * 2000 + b"\x1b[2J")
    assert len(printed) < 20
    for each in frame, pickle.loads(pickle.dumps(frame)):
        above = Frame(tuple(row for row, _ in each.wraps.above))
        assert above.lines == [*map(str, range(249, 299))]


def test_a_line_over_an_old_wrapped_row_still_goes_on_in_the_next():
    display = Display((4, 3), clock="real", lines_kept=None)
    display.write(b"\r\n\r\nabcde\x1b[T\x1b[2H\r\n" + b"x\r\n" * 200)
    assert display.lines(None)[3:5] == ["xbcdx", "x"]


def test_only_the_last_lines_are_kept_if_there_is_a_limit():
    display = Display((80, 2), clock="real", lines_kept=100)
    for start in range(0, 3000, 300):
        display.write(b"".join(b"%d\r\n" % number for number in range(start, start + 300)))
    assert display.lines(None) == [*map(str, range(2899, 3000)), ""]


def test_a_wait_sees_each_line_since_the_last_input_and_makes_no_cells_of_them(printed):
    display = Display((80, 24), clock="real", keeps_transcript=True)
    display.write(b"".join(b"old %d\r\n" % number for number in range(20_000)))
    display.note_input()
    display.write(b"".join(b"new %d\r\n" % number for number in range(20_000)))
    search = TextSearch(display.transcript, re.compile(r"\w+ 150$"), display.snapshot, new=False)
    assert search.look()
    assert search.conclude(lambda frame: frame)[0].text == "new 150"
    assert len(printed) < 200


def test_a_flood_is_kept_as_little_more_than_its_text_and_its_screens_can_be_made_again():
    display = Display((80, 24), clock="real", lines_kept=None, keeps_transcript=True)
    transcript = display.transcript
    output = b"".join(b"line %d of a long log of a build\r\n" % number for number in range(10_000))
    display.write(output)
    tracemalloc.start()
    for _ in range(10):
        display.write(bytes(bytearray(output)))
    used, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert used < 1.5 * 10 * len(output)
    text = transcript.screen.text(0, transcript.screen.length)
    state = transcript.state_after(text.index("line 5001 "))
    assert Frame(state.view.rows).lines[-2:] == ["line 5000 of a long log of a build", ""]


def test_in_dos_art_a_full_row_is_still_followed_by_an_empty_one():
    screen = DosScreen(4, 2)
    Emulator(screen).write("full\r\n" * 200)
    assert screen.scrolled_off == 399
