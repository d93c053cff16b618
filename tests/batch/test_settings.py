"""Whatever changes a game's picture changes its fingerprint."""

import shutil
from dataclasses import dataclass, fields, replace
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

from tictactoe_cli import ExportOptions, render_batch
from tictactoe_cli.animations.options import ShowOptions
from tictactoe_cli.batch import settings
from tictactoe_cli.batch.settings import RenderSettings
from tictactoe_cli.batch.worker import render_game
from tictactoe_cli.errors import ExportError
from tictactoe_cli.game.game import Game, Notice
from tictactoe_cli.picture.theme import Theme
from tictactoe_cli.timeline.timing import Timing

SIZE = (20, 9)
WON = "A1 A2 B1 B2 C1"
SHOW_OPTIONS, EXPORT_OPTIONS = ShowOptions(size=SIZE), ExportOptions()
ELSEWHERE = {"id": "7", "source": "a.txt", "index": 3, "base": 1, "legend": "1 is X"}
ELSEWHERE |= {"warnings": (Notice("a", "b"),), "shape": "a table"}
ENDING = """
from tictactoe_cli import Frame

def end(state, layout, rng):
    yield Frame.from_ansi({!r}, layout.size)
"""


def fingerprint(game=None, show_options=SHOW_OPTIONS, export_options=EXPORT_OPTIONS):
    return RenderSettings.of(show_options, export_options).fingerprint(game or Game())


def altered(original, name):
    """A copy in which one field has a value that no other has, without the checks on it."""
    copy = replace(original)
    object.__setattr__(copy, name, "another value")
    return copy


def names(kind, but=()):
    return [field.name for field in fields(kind) if field.name not in but]


@pytest.mark.parametrize("name", names(Game, but=ELSEWHERE))
def test_every_fact_of_a_game_counts(name):
    assert fingerprint(altered(Game(), name)) != fingerprint()


def test_where_a_game_was_written_changes_neither_its_fingerprint_nor_its_files():
    game = Game(tuple(WON.split()))
    moved = replace(game, **ELSEWHERE)
    ours = RenderSettings.of(SHOW_OPTIONS, EXPORT_OPTIONS)
    assert fingerprint(moved) == fingerprint(game)
    assert render_game(moved, ["cast"], ours) == render_game(game, ["cast"], ours)


def test_every_option_counts():
    plain = RenderSettings.of(SHOW_OPTIONS, EXPORT_OPTIONS)
    export_options = [
        *(altered(EXPORT_OPTIONS, name) for name in names(ExportOptions, ["given"])),
        *(replace(EXPORT_OPTIONS, timing=altered(Timing(), name)) for name in names(Timing)),
        *(
            replace(EXPORT_OPTIONS, theme=altered(EXPORT_OPTIONS.theme, n))
            for n in names(Theme, ["file"])
        ),
    ]
    variants = [
        plain,
        *(replace(plain, show_options=altered(SHOW_OPTIONS, name)) for name in names(ShowOptions)),
        *(replace(plain, export_options=options) for options in export_options),
    ]
    assert len({each.fingerprint(Game()) for each in variants}) == len(variants) > 25


def test_a_field_that_is_added_one_day_counts():
    @dataclass(frozen=True)
    class Later(Game):
        weather: str = "dry"

    assert fingerprint(Later()) != fingerprint(Later(weather="wet"))


def test_a_font_counts_by_its_contents(tmp_path):
    def with_font(name, contents):
        (tmp_path / name).write_bytes(contents)
        return fingerprint(export_options=ExportOptions(font=(tmp_path / name,)))

    assert with_font("a", b"1") == with_font("b", b"1") != with_font("a", b"2")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("__version__", "99"),
        ("installed_extras", lambda: ["other"]),
        ("entry_points", lambda group: [EntryPoint("new", "its:function", group)]),
    ],
)
def test_what_is_installed_counts(monkeypatch, name, value):
    before = fingerprint()
    monkeypatch.setattr(settings, name, value)
    assert fingerprint() != before


def test_a_worker_with_other_fonts_is_refused(monkeypatch):
    ours = RenderSettings.of(SHOW_OPTIONS, EXPORT_OPTIONS)
    monkeypatch.setattr(settings, "installed_extras", lambda: ["other"])
    with pytest.raises(ExportError, match=r"a worker has tictactoe-cli\[other\]"):
        render_game(Game(), ["txt"], ours)


@pytest.mark.parametrize("as_function", [False, True])
def test_an_ending_counts_by_its_contents(tmp_path, as_function):
    def run(word):
        (file := tmp_path / "mine.py").write_text(ENDING.format(word))
        exec(file.read_text(), defined := {})
        ending = defined["end"] if as_function else f"{file}:end"
        rendered, _, errors = render_batch([WON], tmp_path, "cast", size=SIZE, ending=ending)
        assert errors == []
        assert word in next(tmp_path.glob("*.cast")).read_text("utf-8")
        return rendered

    assert [run("first"), run("first"), run("second")] == [1, 0, 1]


def test_a_folder_of_the_first_release_is_brought_up_to_date(ttt):
    shutil.copytree(Path(__file__).parents[1] / "data" / "batch-0.1.0", "old")
    for folder in ("old", "new"):
        arguments = ["--moves", "B2 A1", "--size=20x9", "--format=txt", "-j1", "--out-dir", folder]
        assert "1 game rendered" in ttt("render", *arguments).stderr
    old, new = (
        {
            path.relative_to(top): path.read_bytes()
            for path in Path(top).rglob("*")
            if path.is_file()
        }
        for top in ("old", "new")
    )
    assert old == new
