"""Which ending a game gets, and endings of one's own."""

import pickle
import sys
from functools import partial

import pytest
from samples import DRAW, REFERENCE, between, inked

from tictactoe_cli import Canvas, show
from tictactoe_cli.animations.endings.registry import rematch_endings
from tictactoe_cli.animations.endings.user_endings import identity, portable
from tictactoe_cli.errors import OptionError, PluginError
from tictactoe_cli.game.game import Game

SMALL = (16, 9)
MINE = """\
from tictactoe_cli import Canvas

def greet(state, layout, rng, board):
    canvas = Canvas.over(board)
    canvas.write(0, 0, "hi")
    yield canvas.frame()

def fails(state, layout, rng):
    yield Canvas(layout.size).frame()
    helper(rng)

def helper(rng):
    rng.choice([])

def small(state, layout, rng):
    yield Canvas((1, 1)).frame()

def wants(state, layout, rng, weather): ...
"""


def after_the_board(game, **keywords):
    markers = [frame.marker for frame in show(game, size=SMALL, **keywords) if frame.marker]
    return " ".join(markers[markers.index("board") + 1 :])


def record(ending):
    return Game(tuple(REFERENCE.split()), ending=ending)


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (path := tmp_path / "mine.py").write_text(MINE)
    return path


def test_random_is_one_of_the_others_by_the_seed():
    def drawn(seed):
        frames = show(DRAW, seed, (1, 1), ending="random")
        return next(f.marker for f in frames if f.marker in ["falling", *rematch_endings()])

    names = list(map(drawn, range(16)))
    assert set(names) == {"falling", "shatter", "fireworks", "burn", "sand", "vortex"}
    seed = names.index("sand")
    assert list(show(DRAW, seed, SMALL, ending="random")) == list(
        show(DRAW, seed, SMALL, ending="sand")
    )


@pytest.mark.parametrize(("game", "lit"), [(REFERENCE, 3), (DRAW, 0)])
def test_none_stops_at_the_last_board(game, lit):
    *_, last = frames = list(show(game, size=SMALL, ending="none"))
    assert last.text == next(frame.text for frame in frames if frame.marker == "board")
    assert len(inked(last, "green")) == lit
    assert last.duration_ms >= 3000


@pytest.mark.parametrize(
    ("recorded", "keywords", "markers"),
    [
        ("sand", {}, "highlight sand banner"),
        ("none", {}, "highlight"),
        ("sand", {"ending": "burn"}, "highlight burn banner"),
        ("shatter", {"calm": True}, "highlight dissolve fade banner"),
        (None, {"calm": True, "ending": "random"}, "highlight dissolve fade banner"),
        (None, {"calm": True, "ending": "shatter"}, "highlight shatter banner"),
    ],
)
def test_the_viewers_choice_comes_before_the_records(recorded, keywords, markers):
    assert after_the_board(record(recorded), **keywords) == markers


@pytest.mark.parametrize("recorded", ["checkmate", "mine.py:greet"])
def test_a_record_runs_no_file_and_is_shown_whatever_it_names(mine, recorded):
    mine.write_text("open('ran', 'w').close()\n" + MINE)
    with pytest.warns(UserWarning, match=f"'{recorded}' is not installed"):
        assert after_the_board(record(recorded)) == "highlight falling fade banner"
    assert not mine.with_name("ran").exists()


def test_a_function_gets_what_it_asks_for_and_no_more():
    given = []

    def curious(state, layout, rng, last_move, calm="its own", *, board, ascii):
        given.extend([state.winner, layout.size, last_move, calm, ascii])
        return [board]

    frames = list(show(REFERENCE, size=SMALL, ending=curious, calm=True))
    assert given == ["X", SMALL, 7, "its own", False]
    (board,) = between(frames, "curious", "banner")
    assert board.rows == between(frames, "highlight", "curious")[-1].rows


@pytest.mark.parametrize("nothing", [lambda *_: iter(()), lambda *_: None])
def test_an_ending_may_yield_nothing(nothing):
    assert after_the_board(REFERENCE, ending=nothing) == "highlight banner"


def test_the_flag_takes_a_function_in_a_file_and_leaves_nothing_beside_it(mine, ttt):
    options = ["render", "--moves", REFERENCE, "--ending=mine.py:greet", "--at=greet", "-oa.txt"]
    for word in ("hi", "ho"):
        mine.write_text(MINE.replace('"hi"', repr(word)))
        assert ttt(*options).exit_code == 0
        assert mine.with_name("a.txt").read_text("utf-8").startswith(word)
    assert {path.name for path in mine.parent.iterdir()} == {"mine.py", "a.txt"}


@pytest.mark.parametrize(
    ("function", "message"),
    [
        ("fails", "'fails' failed at mine.py, line 13: IndexError"),
        ("small", "at mine.py, line 15: .*frame 1 is 1x1, but the layout's size is 16x9"),
        ("wants", "at mine.py, line 18: .*'weather'"),
    ],
)
@pytest.mark.usefixtures("mine")
def test_an_error_names_the_file_and_the_line(function, message):
    with pytest.raises(PluginError, match=message):
        list(show(REFERENCE, size=SMALL, ending=f"mine.py:{function}"))


@pytest.mark.parametrize(
    ("source", "choice", "error", "message"),
    [
        ("\ndef f(:", "mine.py:f", PluginError, "at mine.py, line 2: SyntaxError"),
        ("\n\nimport nowhere", "mine.py:f", PluginError, "at mine.py, line 3: ModuleNotFound"),
        (MINE, "mine.py:great", OptionError, "'great'; choose from greet, fails"),
        (MINE, "mine.py", OptionError, "mine.py:FUNCTION"),
        (MINE, "yours.py:greet", OptionError, "cannot read the ending yours.py"),
    ],
)
def test_a_bad_file_is_refused_before_the_first_frame(mine, source, choice, error, message):
    mine.write_text(source)
    with pytest.raises(error, match=message):
        show(REFERENCE, ending=choice)


def test_a_portable_ending_runs_where_its_file_is_not(mine):
    sent, before = pickle.dumps(portable("mine.py:greet")), identity("mine.py:greet")
    mine.unlink()
    assert after_the_board(DRAW, ending=pickle.loads(sent)) == "greet banner"
    assert identity(pickle.loads(sent)) == before


def test_identity_changes_with_all_that_changes_the_frames(mine):
    def writing(word):
        def ending(state, layout, rng, times=1):
            canvas = Canvas(layout.size)
            canvas.write(0, 0, word * times)
            yield canvas.frame()

        return ending

    def identities():
        functions = [writing("a"), writing("b"), partial(writing("a"), times=2)]
        return list(map(identity, [None, "sand", *functions, "mine.py:fails", "mine.py:greet"]))

    before = identities()
    assert len(set(before)) == len(before)
    mine.write_text(MINE.replace("hi", "ho"))
    assert identities()[:5] == before[:5]
    assert identities()[-1] != before[-1]


def test_an_ending_that_exits_is_no_success():
    with pytest.raises(PluginError, match="SystemExit"):
        list(show("A1 B1 A2 B2 A3", ending=lambda state, layout, rng: sys.exit()))
