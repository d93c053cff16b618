import json
import re
from pathlib import Path

import pytest

CAST = '{"version": 2, "width": 10, "height": 2}\n[0, "o", "%s"]\n[1, "o", "!"]\n'


def stamps():
    return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in Path().iterdir()}


@pytest.mark.parametrize("source", [["a.cast"], ["--moves", "B2", "--size", "34x17"]])
def test_render_says_which_files_are_not_current_and_writes_nothing(ttt, source):
    Path("a.cast").write_text(CAST % "hello")
    render = ["render", *source, "-o", "a.gif", "-o", "a.svg", "-o", "a.txt"]
    ttt(*render)
    current = ttt(*render, "--verify")
    assert (current.exit_code, current.stderr.count("up to date")) == (0, 3)

    Path("a.svg").unlink()
    before = stamps()
    stale = ttt(*render, "--verify", "--theme", "light")
    assert stale.exit_code == 1
    assert "a.gif is out of date: it first differs at 0 s" in stale.stderr
    assert "a.svg is missing" in stale.stderr
    assert "run this again without --verify" in stale.stderr
    assert "a.txt" not in stale.stderr
    assert stamps() == before


def test_a_batch_is_not_verified(ttt):
    result = ttt("render", "--moves", "B2", "--out-dir", "games", "--verify")
    assert (result.exit_code, stamps()) == (2, {})


def report_cases():
    return json.loads(re.search(r'id="data"[^>]*>(.*)</script>', Path("r.html").read_text())[1])


def test_the_report_of_a_tape_names_it_and_has_both_pictures(ttt):
    tape = 'Output a.png\nSet Width 400\nSet Height 200\nType "%s"\n'
    Path("demo.tape").write_text(tape % "old")
    ttt("tape", "demo.tape", "--virtual-time", "-o", "a.gif")
    Path("demo.tape").write_text(tape % "new")
    ttt("tape", "demo.tape", "--virtual-time", "-o", "a.gif", "--verify", "--report", "r.html")
    (case,) = report_cases()
    assert (case["source"], case["name"]) == ("demo.tape", "a.gif")
    assert [media["old"][:14] for media in case["media"]] == ["data:image/png", "data:image/gif"]


@pytest.mark.parametrize("clock", [[], ["--virtual-time"]])
def test_a_wait_that_fails_gives_the_report_frames_without_secrets(ttt, clock):
    Path("demo.tape").write_text(
        'Output a.txt\nMask /ghp_\\w+/ "TOKEN"\nSet TypingSpeed 20ms\n'
        'Hide\nType "X=hunter2; clear"\nEnter\nShow\n'
        'Type "echo ghp_zq9 ok"\nEnter\nWait+Screen@100ms /Saved/\n'
    )
    assert ttt("tape", "demo.tape", *clock, "--verify", "--report", "r.html").exit_code == 1
    (case,) = report_cases()
    assert "Wait /Saved/ was not met" in case["headline"]
    assert len(case["actual"]) > 3
    assert "TOKEN ok" in str(case["rows"])
    assert not re.search("hunter|ghp_z", str(case))
