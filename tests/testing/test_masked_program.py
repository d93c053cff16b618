"""The secret of a masked program is in nothing that a real pytest prints or writes."""

import random
import re
import sys
import textwrap
from xml.etree import ElementTree

import pytest

pytest_plugins = ["pytester"]
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

# The letters of a secret, and what finds a trace of them. Nothing else prints that.
ASCII = "QZJ", r"[QZJ]{2}|\b[QZJ]\b"
CYRILLIC = "ЖЩЮЯФЦЧШ", r"[ЖЩЮЯФЦЧШ]|u04[12]|xd0"
SUITE = r"""
import functools, logging, re, warnings
import pytest
from tictactoe_cli import drive, export

def program(pattern=r"key_\w+"):
    return drive(["cat", "../output", "-"], size=(30, 9), mask={pattern: "KEY"})

@pytest.fixture(scope="module", params=[r"key_\w+", r"\bkey_\w{58}"], ids=["open", "fixed"])
def app(request):
    with program(request.param) as app:
        app.wait_for("ready")
        yield app

def test_in(app):
    assert "x" in app.screen

def test_output(app):
    assert "x" in app.output

def test_not_in(app):
    assert "ready" not in app.output

def test_title(app):
    assert app.title == "other"

def test_diff(app):
    assert app.output == app.output.replace("ready", "done")

def test_lines(app):
    assert app.screen.lines == []

def test_frames(app):
    assert app.screen.region(10, 0, 3, 1) == app.screen.region(14, 1, 3, 1)

def test_match(app):
    match = app.wait_for(re.compile(r"key_(\w+)"))
    body, text = match[1], match.frame.text
    assert match is None

def test_within_a_wait(app):
    def check(screen):
        assert screen.text == ""
    app.wait_until(check)

def test_captured(app, record_property):
    text = app.wait_until(bool).text
    print(text)
    logging.warning(text)
    warnings.warn(app.title)
    record_property("screen", app.output)
    raise ValueError(app.output) from KeyError(text)

def test_golden(app, golden_frames):
    golden_frames(app.screen)

def test_skip(app):
    pytest.skip(app.title)

def test_xfail(app):
    pytest.xfail(app.title)

def test_the_test_reads_the_real_text(app):
    secret = open("../secret", encoding="utf-8").read()
    assert secret in app.screen and secret in app.output and app.title == f"as {secret}"
    assert app.wait_for(secret).text == secret
    assert app.wait_until(lambda screen: secret in screen).find(secret)
    export(app.screen, "screen.cast", title=app.title)

@functools.cache
def first_title():
    with program() as app:
        app.wait_for("ready")
        return app.title

class TestAfterItHasEnded:
    @pytest.fixture(scope="class")
    @staticmethod
    def output():
        with program() as app:
            app.wait_for("ready")
            return app.output

    def test_first(self, output):
        assert first_title()

    def test_second(self, output):
        assert "x" in output

def test_cached():
    pytest.fail(first_title())
"""
UNRELATED = """
def test_unrelated():
    assert "key_one" == "other"
"""


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # for speed
    monkeypatch.setenv("PYTHONUTF8", "1")
    monkeypatch.chdir(folder := pytester.mkdir("project"))
    (folder / "test_a.py").write_text(SUITE)
    (folder / "test_b.py").write_text(UNRELATED)

    def run(*flags, alphabet=ASCII):
        letters, trace = alphabet
        secret = "key_" + "".join(random.Random(1).choices(letters, k=58))
        output = f"\x1b]0;as {secret}\x07token: {secret}\n{textwrap.fill(secret, 30)}\nready\n"
        (pytester.path / "secret").write_text(secret, "utf-8")
        (pytester.path / "output").write_text(output, "utf-8")
        written = ["--junitxml=junit.xml", "--frames-report=report.html", "-ojunit_logging=all"]
        result = pytester.runpytest_subprocess("-p", "golden_frames", "-rA", *written, *flags)
        files = [path for path in folder.rglob("*.*") if path.is_file() and path.suffix != ".pyc"]
        text = "\n".join([*result.outlines, *result.errlines])
        text += "".join(path.read_text("utf-8", "replace") for path in files)
        assert re.findall(f".{{0,30}}(?:{trace}).{{0,30}}", text) == []
        return result

    return run


def test_no_failure_tells_the_secret_and_each_still_explains_itself(run):
    result = run("-vv", "--showlocals")
    result.assert_outcomes(failed=25, passed=3, skipped=2, xfailed=2)
    result.stdout.fnmatch_lines(["E*The frame shows, with its masks:", "E*|token: KEY"])
    result.stdout.fnmatch_lines(["E*assert 'as KEY' == 'other'", "E*assert 'key_one' == 'other'"])
    assert len(ElementTree.parse("junit.xml").findall(".//failure")) == 25


def test_a_golden_of_the_screen_is_masked_and_so_is_text_that_pytest_cuts(run, pytester):
    run("--update-frames", "--color=yes", "-k", "not fixed", alphabet=CYRILLIC)
    (golden,) = pytester.path.rglob("*.frames")
    assert "token: KEY" in golden.read_text("utf-8")


@pytest.mark.exhaustive
@pytest.mark.parametrize("alphabet", [ASCII, CYRILLIC], ids=["ASCII", "Cyrillic"])
@pytest.mark.parametrize(
    "flags",
    [
        "",
        "-v -l",
        "--tb=native",
        "--tb=line",
        "--tb=short -vvv --color=yes",
        "--full-trace -l",
        "--assert=plain -l",
        "-p xdist -n 2 -l",
    ],
)
def test_neither_does_any_other_style_of_report(run, flags, alphabet):
    run(*flags.split(), alphabet=alphabet).stdout.fnmatch_lines(["*25 failed*3 passed*"])
