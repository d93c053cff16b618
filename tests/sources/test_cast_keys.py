"""`show_keys` for a cast that recorded its input."""

import json
import random
import re
from pathlib import Path

import pytest

from tictactoe_cli import export, read_cast

HEADER = {"version": 2, "width": 60, "height": 6}
SECRET = "Zq7wv9Kj"


def typed(text, answer, start=1.0, gap=0.2):
    """Each letter, and 5 ms later what `answer` gives for its index."""
    for index, letter in enumerate(text):
        yield [start + index * gap, "i", letter]
        yield [start + index * gap + 0.005, "o", answer(index)]


def page(number):
    return "\x1b[H\x1b[2J" + "\r\n".join(f"line {number + row}" for row in range(6))


@pytest.fixture
def keycaps(tmp_path):
    """All the labels that any frame shows, in their order."""

    def read(*events, **keywords):
        lines = map(json.dumps, [HEADER, *sorted(events, key=lambda event: event[0])])
        (tmp_path / "a.cast").write_text("\n".join(lines))
        frames = list(read_cast(tmp_path / "a.cast", show_keys=True, **keywords))
        assert {frame.size for frame in frames} == {(60, 10)}
        rows = (frame.text.split("\n")[-2] for frame in frames)
        return [*dict.fromkeys(cap for row in rows for cap in re.findall("│ (.+?) *│", row))]

    return read


@pytest.mark.parametrize(
    ("sent", "labels"),
    [
        ("\x12", ["Ctrl+R"]),
        ("\x1bOA\x1b[1;5C", ["↑", "Ctrl+→"]),
        ("\x1b", ["Esc"]),
        ("\x1b[1~\x1b[F", ["Home", "End"]),
        ("\x1bb\r\n", ["Alt+B", "Enter"]),
        ("\x1b[114;5u\x1b[114;5:3u\x1b[27u", ["Ctrl+R", "Esc"]),
        ("\x1b[27;5;112~", ["Ctrl+P"]),
        ("\x1b[13;5u\x1b[27;6;80~", ["Ctrl+Enter", "Ctrl+Shift+P"]),
        ("\x1b[<35;2;2M\x1b[<0;3;2M\x1b[<0;3;2m", ["Click"]),
        ("\x1b[1;2R\x1b[?62;4c\x1b]11;rgb:0/0/0\x1b\\\x1bP>|xterm\x1b\\\x1b[I\x1b[?1u\t", ["Tab"]),
    ],
)
def test_keys_are_named_and_the_terminals_replies_are_none(keycaps, sent, labels):
    assert keycaps([1, "i", sent], [1.1, "o", "done"]) == labels


def test_text_that_is_echoed_grows_in_one_keycap(keycaps):
    assert keycaps(*typed("ls é\r", "ls é\n".__getitem__)) == ["l", "ls", "ls é", "Enter"]


def test_pasted_text_is_shown_whole(keycaps):
    assert keycaps([1, "i", "\x1b[200~make all\x1b[201~"], [1.01, "o", "make all"]) == ["make all"]


def test_letters_that_are_commands_have_a_keycap_each(keycaps):
    assert keycaps([0, "o", page(50)], *typed("jjkq", page)) == ["j", "j ×2", "k", "q"]


def test_commands_may_lead_into_a_text(keycaps):
    answers = [page(1), "\x1b[H\x1b[2J$ ", *"make"]
    labels = keycaps([0, "o", page(0)], *typed("jqmake", answers.__getitem__))
    assert labels == ["j", "q", "m", "ma", "mak", "make"]


def test_a_key_keeps_its_place_when_a_pause_is_cut(tmp_path):
    events = [HEADER, [0, "o", "a"], [60, "i", "\t"], [60.001, "o", "b"]]
    (tmp_path / "a.cast").write_text("\n".join(map(json.dumps, events)))
    frames = read_cast(tmp_path / "a.cast", show_keys=True, idle=2)
    seen = [(frame.duration_ms, "ab" in frame.text, "Tab" in frame.text) for frame in frames]
    assert seen == [(2000, False, False), (1500, True, True), (1500, True, False)]


@pytest.mark.parametrize(
    "answer",
    [
        lambda index: "",
        lambda index: "*",
        lambda index: f"\x1b[H{'⬤' * (index + 1)}\r\nstrength {index}",
        lambda index: f"{page(index)} {'•' * (index + 1)}",
    ],
    ids=["no echo", "stars", "other signs and a meter", "a full redraw"],
)
@pytest.mark.parametrize("beat", [None, 0.03, 0.25, 1], ids="a redraw each {} s".format)
def test_a_password_stays_out(keycaps, answer, beat):
    rng = random.Random(1)
    for _ in range(3):
        keys = [*typed(f"{SECRET}\r", answer, rng.uniform(1, 2), rng.uniform(0.05, 0.9))]
        busy = [[n * beat, "o", page(n)] for n in range(int(keys[-1][0] / beat))] if beat else []
        assert keycaps([0, "o", "Password: "], *keys, *busy) == ["Enter"]


def test_a_password_stays_out_when_it_is_pasted_or_corrected(keycaps):
    assert keycaps([1, "i", f"{SECRET}\r"], [1.01, "o", f"Hello, {SECRET}"]) == ["Enter"]
    assert keycaps(*typed("Zq\x7f7\x7fw\r", lambda index: "")) == [
        "Backspace",
        "Backspace ×2",
        "Enter",
    ]


def test_a_cast_without_input_says_so(tmp_path):
    (tmp_path / "a.cast").write_text(f'{json.dumps(HEADER)}\n[0, "o", "a"]\n')
    with pytest.warns(UserWarning, match="did not record its input"):
        assert next(read_cast(tmp_path / "a.cast", show_keys=True)).size == (60, 6)


def test_what_a_later_mask_hides_is_in_no_keycap(ttt):
    text = f"token: {SECRET}"
    events = [HEADER, [0, "o", "token: "], *typed(f"{SECRET}\r", f"{SECRET}\n".__getitem__)]
    Path("a.cast").write_text("\n".join(map(json.dumps, events)))
    flags = "--show-keys", "--mask", text, "hidden"
    ttt("render", "--join", "a.cast", "a.cast", *flags, "-o", "command.frames")
    export(read_cast("a.cast", show_keys=True), "python.frames", mask={text: "hidden"})
    for name in ("command.frames", "python.frames"):
        shown = Path(name).read_text("utf-8")
        assert ("Enter" in shown, "hidden" in shown, SECRET[0] in shown) == (True, True, False)
