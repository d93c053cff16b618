"""`ttt golden`."""

from pathlib import Path

import pytest

from tictactoe_cli import export, read_frames, show

SMALL = ("--size", "30x16")


@pytest.fixture
def games(ttt):
    folder = Path("games")
    folder.mkdir()
    (folder / "open.txt").write_text("B2 A1")
    (folder / "v1.2.txt").write_text("A1")
    assert ttt("golden", "update", folder, *SMALL).exit_code == 0
    return folder


def test_update_writes_what_check_accepts(ttt, games):
    assert read_frames(games / "open.frames") == list(show("B2 A1", size=(30, 16)))
    assert (games / "v1.2.frames").exists()
    result = ttt("golden", "check", games, *SMALL)
    assert (result.exit_code, result.stdout, result.stderr) == (0, "", "2 goldens: all equal\n")


def test_a_changed_record_fails_until_it_is_accepted(ttt, games):
    (games / "open.txt").write_text("B2 A3")
    result = ttt("golden", "check", games, *SMALL, "--report", "out/report.html")
    assert result.exit_code == 1
    assert 'marker: expected "move 2: O A1", actual "move 2: O A3"' in result.stdout
    assert "2 goldens: 1 failed" in result.stderr
    assert "move 2: O A3" in Path("out/report.html").read_text("utf-8")
    assert ttt("golden", "update", games, *SMALL).stdout == "updated games/open.frames\n"


@pytest.mark.parametrize("option", [("--lang", "uk"), ("--seed", "7"), ("--size", "31x16")])
def test_the_options_of_the_show_count(ttt, games, option):
    (games / "open.txt").write_text("A1 B2 C3 C1 A3 A2 B3")
    changed = option if "--size" in option else (*SMALL, *option)
    ttt("golden", "update", games, *changed)
    assert ttt("golden", "check", games, *changed).exit_code == 0
    assert ttt("golden", "check", games, *SMALL).exit_code == 1


def test_a_missing_golden_fails_and_is_not_written(ttt, games):
    (games / "open.frames").unlink()
    result = ttt("golden", "check", games, *SMALL)
    assert result.exit_code == 1
    assert "To create it, run `ttt golden update games`" in result.stdout
    assert not (games / "open.frames").exists()


def test_a_damaged_golden_fails_with_its_line(ttt, games):
    (games / "open.frames").write_text("ttt frames 9\n")
    result = ttt("golden", "check", games, *SMALL)
    assert result.exit_code == 1
    assert "games/open.frames:1: the file has format version 9" in result.stderr


@pytest.mark.parametrize("action", ["check", "update"])
def test_a_bad_record_fails_without_stopping_the_others_or_harming_its_golden(ttt, games, action):
    (games / "open.txt").write_text("B2 B2")
    before = (games / "open.frames").read_bytes()
    result = ttt("golden", action, games, *SMALL)
    assert result.exit_code == 1
    assert "Error: games/open.txt" in result.stderr
    assert "2 goldens: 1 failed" in result.stderr
    assert (games / "open.frames").read_bytes() == before


@pytest.mark.parametrize("action", ["check", "update"])
@pytest.mark.parametrize(("folder", "message"), [(".", "no records"), ("nowhere", "cannot read")])
def test_a_folder_without_records_fails(ttt, action, folder, message):
    result = ttt("golden", action, folder)
    assert result.exit_code == 1
    assert message in result.stderr


def test_a_golden_without_a_record_gets_a_warning(ttt_process, games):
    (games / "open.txt").unlink()
    result = ttt_process("golden", "check", games, *SMALL)
    assert result.returncode == 0
    assert b"Warning: games/open.frames has no record" in result.stderr


def test_diff_compares_two_files(ttt, games):
    frames = read_frames(games / "open.frames")
    export(frames[:3] + frames[4:], "short.frames")
    assert ttt("golden", "diff", "short.frames", "short.frames").exit_code == 0
    result = ttt("golden", "diff", "short.frames", games / "open.frames", "--report", "-")
    assert result.exit_code == 1
    assert result.stderr.startswith("short.frames against games/open.frames: 1 frame inserted")
    assert result.stdout.startswith("<!doctype html>")


def test_the_report_does_not_overwrite_an_input(ttt, games):
    result = ttt("golden", "check", games, "--report", games / "open.txt")
    assert result.exit_code == 2
    assert (games / "open.txt").read_text() == "B2 A1"


def test_a_report_is_refused_as_that_of_any_export_is(ttt, games):
    frames = games / "open.frames"
    result = ttt("golden", "diff", frames, frames, "--report", "r.md")
    other = ttt("render", frames, "-o", "a.txt", "--verify", "--report", "r.md")
    assert result.exit_code == other.exit_code == 2
    assert result.stderr.splitlines()[-1] == other.stderr.splitlines()[-1]
    assert "ends in .html" in result.stderr


def test_a_log_that_cannot_hold_box_characters_still_gets_the_message(ttt_process, games):
    result = ttt_process("golden", "check", games, env={"PYTHONIOENCODING": "cp1252"})
    assert result.returncode == 1
    assert b"size: expected 30x16, actual 80x30" in result.stdout


def test_any_golden_becomes_a_picture(ttt, games):
    assert ttt("render", games / "open.frames", "--gif", "golden.gif").exit_code == 0
    assert Path("golden.gif").read_bytes().startswith(b"GIF89a")
