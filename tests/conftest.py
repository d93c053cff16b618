import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from hypothesis import HealthCheck, settings

BROWSERS = {
    "chromium": ("chromium", "chromium-browser", "google-chrome"),
    "firefox": ("firefox-esr", "firefox"),
}

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A background job or one under nohup ignores these, and so would all that the tests start.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGQUIT, signal.SIG_DFL)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a program."""
    return (os.cpu_count() or 1) + 1


def pytest_generate_tests(metafunc):
    if "browser" in metafunc.fixturenames and metafunc.definition.get_closest_marker("firefox_too"):
        metafunc.parametrize("browser", list(BROWSERS), indirect=True, scope="module")
    if metafunc.definition.get_closest_marker("like_macos_too"):
        systems = ["native", pytest.param("like_macos", marks=pytest.mark.exhaustive)]
        if not metafunc.definition.get_closest_marker("native_only"):
            metafunc.parametrize("system", systems, indirect=True)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker("exhaustive")


@pytest.fixture
def ttt(tmp_path, monkeypatch):
    """Runs the command in this process, in an empty folder. Returns click's result."""
    from click.testing import CliRunner

    from tictactoe_cli.cli.main import ttt

    monkeypatch.chdir(tmp_path)
    runner = CliRunner()
    runner.mix_stderr = False  # as click does by itself from 8.2
    return lambda *arguments, input=None: runner.invoke(
        ttt, list(map(str, arguments)), input=input, catch_exceptions=False, prog_name="ttt"
    )


@pytest.fixture
def ttt_process(tmp_path):
    """Runs the command as a process of its own, in an empty folder."""

    def run(*arguments, env=None, **options):
        command = [sys.executable, "-m", "tictactoe_cli", *map(str, arguments)]
        environment = {**os.environ, **(env or {})}
        return subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, timeout=120, **options
        )

    return run


@pytest.fixture(scope="session")
def corpus():
    """The folder of public game data."""
    if not os.environ.get("TTT_CORPUS"):
        pytest.skip("TTT_CORPUS does not name a folder of public game data")
    return Path(os.environ["TTT_CORPUS"])


# One for each module: playwright's event loop would get in the way of later tests that run theirs.
@pytest.fixture(scope="module")
def browser(request):
    """Chromium, or the system's Firefox, which playwright drives through WebDriver BiDi."""
    kind = getattr(request, "param", "chromium")
    path = next(filter(None, map(shutil.which, BROWSERS[kind])), None)
    if not path:
        pytest.skip(f"there is no {kind.title()} on PATH")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        channel = "moz-firefox" if kind == "firefox" else None
        launched = getattr(playwright, kind).launch(executable_path=path, channel=channel)
        yield launched
        launched.close()


@pytest.fixture
def new_phone(browser):
    """Opens a page with a touch screen of some size."""
    if browser.browser_type.name == "firefox":
        pytest.skip("playwright cannot give Firefox a touch screen")
    return lambda width, height: browser.new_page(
        viewport={"width": width, "height": height}, is_mobile=True, has_touch=True
    )


@pytest.fixture
def page(browser):
    page = browser.new_page()
    page.set_default_timeout(120_000)  # for a loaded machine
    yield page
    page.close()


@pytest.fixture
def python(tmp_path):
    """Captures Python code, on the virtual clock unless told otherwise."""
    from tictactoe_cli import capture

    def run(code, keys="", executable=sys.executable, **options):
        (tmp_path / "program.py").write_text(dedent(code), "utf-8")
        return capture(
            [executable, tmp_path / "program.py"], keys=keys, **{"real_time": False, **options}
        )

    return run


@pytest.fixture
def without_proc(monkeypatch):
    """As on macOS: psutil tells of the processes, and nothing is traced."""
    from tictactoe_cli.programs.clocks import tracing
    from tictactoe_cli.programs.process import processes, program

    monkeypatch.setattr(program, "process_tree", processes.ProcessTree)
    monkeypatch.setattr(tracing, "TRACING", None)


@pytest.fixture(autouse=True)
def system(request, tmp_path_factory):
    """A test that is marked `like_macos_too` runs a second time with what a Mac has."""
    name = getattr(request, "param", "native")
    if name == "like_macos":
        request.getfixturevalue("without_proc")
        if old_bash := os.environ.get("TTT_OLD_BASH"):
            folder = tmp_path_factory.mktemp("bin")
            (folder / "bash").symlink_to(Path(old_bash).resolve(strict=True))
            request.getfixturevalue("monkeypatch").setenv("PATH", str(folder), prepend=os.pathsep)
    return name


@pytest.fixture
def story():
    """Frames as their durations and their text, with `|` between the lines."""

    def tell(frames):
        lines = (
            (frame.duration_ms, "|".join(map(str.rstrip, frame.text.split("\n"))).rstrip("|"))
            for frame in frames
        )
        return list(lines)

    return tell


@pytest.fixture
def busy_cores():
    command = [
        sys.executable,
        "-c",
        "import os\nparent = os.getppid()\nwhile os.getppid() == parent: 0",
    ]
    spinners = [subprocess.Popen(command) for _ in range(2)]
    yield
    for spinner in spinners:
        spinner.kill()
        spinner.wait()
