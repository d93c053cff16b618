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
