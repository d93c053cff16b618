"""Whatever makes a test fail, pytest shows the last screen of each of its programs."""

import json
import re
import sys

import pytest

pytest_plugins = ["pytester"]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

SUITE = r"""
import gc, weakref
import pytest
from tictactoe_cli import drive

def showing(word, then="read x", **options):
    return drive(["sh", "-c", f"echo {word}-$((6 * 7)); {then}"], **options)

@pytest.fixture(scope="module")
def shared():
    with showing("shared") as app:
        app.wait_for("42")
        yield app

@pytest.fixture
def bad_setup():
    with showing("setup") as app:
        app.wait_for("42")
    raise ValueError

@pytest.fixture
def bad_teardown():
    with showing("teardown") as app:
        yield app
        assert not app.screen

def test_shared(shared):
    assert False

def test_status():
    with showing("status", "exit 3") as app:
        assert app.wait() == 0

def test_two():
    with showing("key", mask={r"key-\d+": "KEY"}) as one, showing("key") as two:
        one.wait_for("42"), two.wait_for("42")
    raise KeyError

def test_before():
    with showing("key-$((1111 * 7))", mask={r"key-[-\d]+": "KEY"}) as app:
        app.wait_for("key-", new=True)
        assert app.wait_for("\n", new=True).before == ""

def test_hidden():
    with showing("shown", "read x; echo $x-42; read x", keys='Wait /42/ Hide Type "key" Enter'):
        pass
    assert False

def test_wait():
    with showing("wait") as app:
        app.wait_for("42")
        app.wait_for("never", 0)

def test_setup(bad_setup):
    pass

def test_teardown(bad_teardown):
    pass

@pytest.mark.xfail
def test_expected(shared):
    assert False

def test_no_program():
    assert False
"""
FORGETS = """
def test_passes():
    global session
    with showing("passes") as app:
        session = weakref.ref(app._session)

def test_no_frames_are_kept():
    gc.collect()
    assert session() is None
"""


@pytest.mark.parametrize(
    "flags", ["", pytest.param("-p xdist -n 2", marks=pytest.mark.exhaustive)], ids=["one", "xdist"]
)
def test_each_failure_shows_and_plays_its_own_programs(pytester, monkeypatch, flags):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # for speed
    pytester.makepyfile(test_it=SUITE + FORGETS * (not flags))
    arguments = ["-p", "golden_frames", "--frames-report=r.html", "--show-capture=no"]
    result = pytester.runpytest_subprocess(*arguments, *flags.split())
    result.assert_outcomes(failed=7, errors=2, xfailed=1, passed=1 if flags else 3)
    output, page = result.stdout.str(), (pytester.path / "r.html").read_text("utf-8")
    assert not re.search("key-42|7777-", output + page)

    failures, _ = output.split("short test summary info")  # in CI, that repeats whole messages
    _, *parts = re.split(r"(?m)^_+ (?:ERROR at \w+ of )?test_(\w+) _+$", failures)
    screen = r"(?:- Last screen of sh.*|Its last screen:)\n(?:E +)?(.*)"
    shown = {
        name: re.findall(screen, text) for name, text in zip(parts[::2], parts[1::2], strict=True)
    }
    shown["wait"] = shown["wait"][:1] * ("Last screen of" not in parts[parts.index("wait") + 1])
    assert shown == {
        **{name: [f"{name}-42"] for name in ("shared", "status", "wait", "setup", "teardown")},
        "two": ["KEY", "KEY"],
        "before": ["KEY"],
        "hidden": ["(It is blank, or hidden.)"],
        "no_program": [],
    }

    cases, _ = json.JSONDecoder().raw_decode(page, page.index('[{"name"'))
    played = [(re.search(r"::test_(\w+)", case["name"])[1], case) for case in cases]
    assert sorted(name for name, _ in played) == sorted(name for name in shown for _ in shown[name])
    assert "status-42" in str(dict(played)["status"]["rows"])
    assert "assert 3 == 0" in dict(played)["status"]["message"]
