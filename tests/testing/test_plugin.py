"""The pytest plugin, driven through pytest itself."""

import re

import pytest

from tictactoe_cli import read_frames

pytest_plugins = ["pytester"]

HEADER = """
import pytest
from tictactoe_cli import Frame

def words(*texts):
    return (Frame.from_ansi(text, (12, 1)) for text in texts)
"""
SUITE = """
def test_one(golden_frames):
    golden_frames(words("one"))

class TestMore:
    @pytest.mark.parametrize("word", ["a", 1.5])
    def test_two(self, golden_frames, word):
        golden_frames(words(str(word)))
        golden_frames(words("small"), name="small")
"""
OTHER = """
def test_other(golden_frames):
    golden_frames(words("other"))
"""


class Project:
    def __init__(self, pytester):
        self.pytester = pytester
        self.path = pytester.path

    def write(self, **modules):
        self.pytester.makepyfile(**{name: HEADER + text for name, text in modules.items()})

    def run(self, *arguments):
        return self.pytester.runpytest("-p", "golden_frames", "--assert=plain", *arguments)

    def goldens(self):
        folder = self.path / "golden"
        return sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.frames"))

    def leave(self, name):
        path = self.path / "golden" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("left over")


@pytest.fixture
def project(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")  # for speed
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    return Project(pytester)


@pytest.fixture
def recorded(project):
    project.write(test_a=SUITE, test_b=OTHER)
    project.run("--update-frames").assert_outcomes(passed=4)
    return project


def unused(result):
    return re.findall(r"^  golden/(\S+)$", result.stdout.str(), re.MULTILINE)


def test_goldens_are_named_after_their_tests(recorded):
    assert recorded.goldens() == [
        "test_a/TestMore.test_two[1.5].frames",
        "test_a/TestMore.test_two[1.5].small.frames",
        "test_a/TestMore.test_two[a].frames",
        "test_a/TestMore.test_two[a].small.frames",
        "test_a/test_one.frames",
        "test_b/test_other.frames",
    ]
    result = recorded.run()
    result.assert_outcomes(passed=4)
    result.stdout.no_fnmatch_line("*= golden frames =*")


def test_a_missing_golden_fails_and_says_how_to_create_it(project):
    project.write(test_b=OTHER)
    result = project.run()
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["E * golden/test_b/test_other.frames: *", "*--update-frames*"])
    assert not (project.path / "golden").exists()


def test_a_change_fails_until_it_is_accepted(recorded):
    recorded.write(test_b=OTHER.replace('"other"', '"otter"'))
    result = recorded.run()
    result.assert_outcomes(passed=3, failed=1)
    result.stdout.fnmatch_lines(["*expected |other *", "*actual |otter *"])
    result.stdout.no_fnmatch_line("*plugin.py*")
    recorded.run("--update-frames").stdout.fnmatch_lines(["Updated: golden/test_b/test_other.*"])
    assert read_frames("golden/test_b/test_other.frames")[0].text.strip() == "otter"


def test_a_damaged_golden_fails_with_its_line_and_stays(recorded):
    recorded.leave("test_b/test_other.frames")
    result = recorded.run()
    result.assert_outcomes(passed=3, failed=1)
    result.stdout.fnmatch_lines(["E *golden/test_b/test_other.frames:1: *"])
    result.stdout.no_fnmatch_line("*stored.py*")
    assert (recorded.path / "golden/test_b/test_other.frames").read_text() == "left over"


def test_awkward_ids_and_names_get_portable_files_of_their_own(project):
    ids = ["a/b", "a\\b", "a_b", "A_B", "../../up", "a:b*?", "хід", "ХІД", "", "[x].y", "a::b"]
    ids += ["x" * 400, "x" * 401]
    project.write(
        test_a=f"""
@pytest.mark.parametrize("word", {ids!r})
def test_ids(golden_frames, word):
    golden_frames(words(word))
    golden_frames(words(word), name=word)
"""
    )
    project.run("--update-frames").assert_outcomes(passed=len(ids))
    goldens = project.goldens()
    assert len({name.casefold() for name in goldens}) == 2 * len(ids)
    assert all(re.fullmatch(r"test_a/[\w.~\[\]]{1,240}", name) for name in goldens)
    result = project.run()
    result.assert_outcomes(passed=len(ids))
    assert unused(result) == []


def test_one_name_cannot_serve_twice(project):
    project.write(test_a=OTHER + '    golden_frames(words("again"))')
    result = project.run("--update-frames")
    result.assert_outcomes(failed=1)
    result.stdout.fnmatch_lines(["*give each call its own name*"])
    assert read_frames("golden/test_a/test_other.frames")[0].text.strip() == "other"


def test_a_test_may_change_its_folder(recorded):
    recorded.write(
        test_b="""
def test_other(golden_frames, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    golden_frames(words("other"))
"""
    )
    recorded.run().assert_outcomes(passed=4)


def test_a_full_run_reports_unused_goldens_and_deletes_none(recorded):
    left = ["test_a/test_gone.frames", "test_a/test_one.old.frames", "test_gone/test_x.frames"]
    for name in [*left, "games/not_of_pytest.frames"]:
        recorded.leave(name)
    before = recorded.goldens()
    result = recorded.run("--update-frames")
    assert (result.ret, unused(result), recorded.goldens()) == (0, left, before)


@pytest.mark.parametrize(
    "selection",
    [
        ["-k", "one"],
        ["test_a.py::test_one"],
        ["test_b.py"],
        ["--ignore=test_a.py", "test_b.py"],
        ["--deselect", "test_a.py::TestMore"],
        ["--last-failed"],
        ["--collect-only"],
    ],
    ids=" ".join,
)
def test_a_partial_run_neither_reports_nor_deletes(recorded, selection):
    recorded.leave("test_a/test_gone.frames")
    recorded.leave("test_gone/test_x.frames")
    before = recorded.goldens()
    result = recorded.run("--update-frames", *selection)
    assert (result.ret, unused(result), recorded.goldens()) == (0, [], before)


@pytest.mark.parametrize(
    "text",
    [
        "@pytest.mark.skip" + OTHER,
        "def test_other(golden_frames): assert False",
        "pytest.importorskip('no_such_module')" + OTHER,
    ],
    ids=["skipped", "failed", "module skipped"],
)
def test_a_test_that_did_not_come_to_its_golden_still_owns_it(recorded, text):
    recorded.write(test_b=text)
    recorded.leave("test_a/test_gone.frames")
    assert unused(recorded.run()) == ["test_a/test_gone.frames"]


def test_workers_of_xdist_pool_their_accounts(recorded):
    recorded.write(test_b=OTHER.replace('"other"', '"otter"'))
    recorded.leave("test_a/test_gone.frames")
    result = recorded.run("-p", "xdist", "-n2", "--frames-report=out/report.html")
    result.assert_outcomes(passed=3, failed=1)
    assert unused(result) == ["test_a/test_gone.frames"]
    assert "otter" in (recorded.path / "out/report.html").read_text("utf-8")


def test_the_report_does_not_overwrite_a_test(recorded):
    result = recorded.run("--frames-report", "test_a.py")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert "def test_one" in (recorded.path / "test_a.py").read_text()


def test_it_installs_itself_and_costs_an_unrelated_run_four_small_modules(pytester):
    pytester.makepyfile(
        """
        import sys

        def test_unrelated():
            heavy = ("tictactoe_cli", "rich", "PIL", "click")
            assert sorted(name for name in sys.modules if name.split(".")[0] in heavy) == [
                "tictactoe_cli",
                "tictactoe_cli.testing",
                "tictactoe_cli.testing.plugin",
                "tictactoe_cli.testing.run_tracker",
            ]
        """
    )
    result = pytester.runpytest_subprocess("-W", "error", "-p", "no:cacheprovider")
    result.assert_outcomes(passed=1)


@pytest.mark.parametrize(
    "repeating",
    [
        "-p pytest_repeat --count 2",
        "-p pytest_flakefinder --flake-finder --flake-runs 2",
    ],
)
def test_repeats_share_one_golden(recorded, repeating):
    goldens = recorded.goldens()
    recorded.leave("test_b/test_gone.frames")
    result = recorded.run(*repeating.split())
    result.assert_outcomes(passed=8)
    assert unused(result) == ["test_b/test_gone.frames"]

    for golden in recorded.path.rglob("*.frames"):
        golden.unlink()
    recorded.run(*repeating.split(), "--update-frames").assert_outcomes(passed=8)
    assert recorded.goldens() == goldens


def test_the_fixture_ignores_what_it_is_told_to(project):
    test = "def test_it(golden_frames): golden_frames([Frame.from_ansi({!r}, (9, 1), {})]{})"
    project.write(test_a=test.format("12 ok", 50, ""))
    project.run("--update-frames").assert_outcomes(passed=1)
    project.write(test_a=test.format("12 ok", 60, ""))
    project.run().stdout.fnmatch_lines(['*ignore={"timing"}.'])
    ignoring = ", ignore={'timing'}, ignore_regions=[(0, 0, 2, 1)]"
    project.write(test_a=test.format("34 ok", 60, ignoring))
    project.run().assert_outcomes(passed=1)
    project.write(test_a=test.format("34 no", 60, ignoring))
    project.run().assert_outcomes(failed=1)


FAILING_PROGRAM = """
from tictactoe_cli.errors import CaptureError

def fail(word):
    error = CaptureError(f"{word} did not appear")
    error.frames = tuple(words("one", f"showed {word}"))
    raise error

@pytest.fixture
def app():
    fail("setup")

def test_call(): fail("call")
def test_setup(app): pass
def test_stream(golden_frames): golden_frames(map(fail, ["lazy"]))
def test_wrapped():
    try:
        fail("cause")
    except CaptureError as error:
        raise RuntimeError from error

@pytest.mark.xfail
def test_known(): fail("known")
def test_meant():
    with pytest.raises(CaptureError):
        fail("meant")
"""


def test_a_program_that_failed_is_in_the_report_once_with_what_it_showed(project):
    project.write(test_a=FAILING_PROGRAM)
    project.run("--frames-report=report.html")
    page = (project.path / "report.html").read_text()
    assert sorted(re.findall(r"showed (\w+)", page)) == ["call", "cause", "lazy", "setup"]
    assert '"name":"test_a.py::test_call","message":"call did not appear"' in page


def test_a_failed_in_shows_the_frame(project):
    project.write(test_a="def test_it(): assert 'Saved' in next(words('Saving'))")
    result = project.run("--assert=rewrite")
    result.stdout.fnmatch_lines(["*The frame shows:", "*|Saving"])


def test_a_wait_that_timed_out_is_in_the_report_with_its_screens_masked(project):
    project.write(
        test_a="""
from tictactoe_cli import drive

def test_it():
    with drive(["sh", "-c", "echo key_$((6 * 7)) saving; read x"], mask={"key_..": "KEY"}) as app:
        app.wait_for("saving")
        app.wait_for("saved", timeout=0.05)
"""
    )
    result = project.run("--frames-report=report.html")
    page = (project.path / "report.html").read_text()
    assert re.search(r'"rows":.*KEY saving.*"alone":true', page)
    assert "key_42" not in page + result.stdout.str()
