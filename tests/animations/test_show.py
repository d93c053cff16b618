import random
import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from samples import DOUBLE_LINE, DRAW, O_WINS, REFERENCE, between, inked, length_ms

from tictactoe_cli import Animation, export, show
from tictactoe_cli.errors import ExportError, OptionError, RecordError
from tictactoe_cli.frames.text import width
from tictactoe_cli.game.game import Forfeit, Game


def markers(frames):
    return [frame.marker for frame in frames if frame.marker and "move" not in frame.marker]


@pytest.mark.parametrize(
    ("moves", "options", "expected"),
    [
        (REFERENCE, {}, "start board highlight falling fade banner"),
        (REFERENCE, {"calm": True}, "start board highlight dissolve fade banner"),
        (DRAW, {}, "start board dissolve fade banner"),
        (DRAW, {"ending": "fall"}, "start board falling fade banner"),
        (Game(("B2",), forfeit=Forfeit("O", "B2", "taken")), {}, "start board banner"),
        ("B2", {}, "start board"),
        ("", {}, "board"),
    ],
)
def test_the_running_order(moves, options, expected):
    assert markers(show(moves, **options)) == expected.split()


@given(
    st.tuples(st.integers(1, 90), st.integers(1, 36)),
    st.sampled_from([REFERENCE, O_WINS, DRAW, DOUBLE_LINE]),
    st.sampled_from(["en", "uk"]),
    st.none() | st.text(),
)
@example((1, 1), REFERENCE, "uk", "漢字")
@example((2, 60), DRAW, "en", "漢字")
@example((90, 1), O_WINS, "en", "漢字")
def test_any_screen_gets_the_whole_show(size, moves, lang, name):
    frames = list(show(moves, size=size, lang=lang, x_name=name))
    assert {frame.size for frame in frames} == {size}
    assert markers(frames)[-2:] == ["fade", "banner"]
    assert all(width(line) <= size[0] for line in frames[-1].text.split("\n"))
    assert frames[-1].text.strip()


@pytest.mark.parametrize(
    ("moves", "english", "ukrainian"),
    [
        ("", "New game! X to move", "Нова гра! Хід X"),
        ("B2", "O to move", "Хід O"),
        (REFERENCE, "X wins!", "Переміг X!"),
        (DRAW, "Draw!", "Нічия!"),
    ],
)
def test_the_status_line(moves, english, ukrainian):
    for lang, status in (("en", english), ("uk", ukrainian)):
        board = next(f for f in show(moves, size=(30, 1), lang=lang) if f.marker == "board")
        assert board.text.strip() == status


@pytest.mark.parametrize("size", [(80, 30), (80, 27)])
def test_names_stand_with_their_marks_clipped_and_clean(size):
    (frame,) = show("", size=size, x_name="Ea\x1b\x07sy", o_name="M" * 10_000)
    assert "X Easy  vs  O MMM" in frame.text
    assert "MMM…" in frame.text


def test_the_reason_for_an_early_end_is_shown():
    forfeit = list(show(Game(("B2",), forfeit=Forfeit("O", "B2", "taken"))))
    assert "O forfeits: tried B2, which is taken" in between(forfeit, "board", "banner")[0].text
    assert "X wins! · O forfeits" in forfeit[-1].text
    *_, abandoned = show(Game(("B2",), reason="O timed out"))
    assert "O to move · O timed out" in abandoned.text


def test_annotation_points_out_the_move_that_loses():
    texts = [frame.text for frame in show("B2 B1 A1", annotate=True) if inked(frame, "yellow")]
    assert len(texts) == 1
    assert "O B1 throws away a draw; better was A1" in texts[0]


@pytest.mark.parametrize("moves", [REFERENCE, DRAW])
def test_ascii_is_the_same_show_in_ascii(moves):
    plain = list(show(moves, ascii=True, lang="uk", x_name="Café 漢"))
    assert all(frame.text.isascii() for frame in plain)
    assert "X Cafe ?  proty  O" in plain[-1].text
    assert length_ms(plain) == length_ms(show(moves, lang="uk"))


def test_the_global_random_state_is_neither_used_nor_touched():
    random.seed(1)
    before = random.getstate()
    frames = list(show(REFERENCE))
    assert random.getstate() == before
    random.seed(2)
    assert list(show(REFERENCE, seed=0)) == frames


def test_mistakes_are_reported_before_the_first_frame():
    with pytest.raises(RecordError, match="taken"):
        show("B2 B2")
    with pytest.raises(OptionError, match="en, uk"):
        show("B2", lang="fr")
    with pytest.raises(OptionError, match=r"fall, .*dissolve"):
        show("B2", ending="explode")


def test_a_path_is_read_and_no_export_replaces_it(tmp_path):
    (path := tmp_path / "game.txt").write_text(record := "seed: 3\r\nB2 A1\r\n", "utf-16")
    assert list(show(path, x_name="Left")) == list(show(record, x_name="Left"))
    with pytest.raises(ExportError, match="it is the input"):
        export(show(path), path)


@pytest.mark.parametrize("name", ["moves.txt", "my games/B2.JSON", "C:\\log.jsonl"])
def test_a_file_name_as_a_string_is_explained(name):
    with pytest.raises(RecordError, match=re.escape(f"show(Path({name!r}))")):
        show(name)


@pytest.mark.parametrize("text", ["X../.O./.XO", "B2 # from old.txt", "B2 {see a.txt}"])
def test_a_record_is_not_taken_for_a_file_name(text):
    assert isinstance(show(text), Animation)
