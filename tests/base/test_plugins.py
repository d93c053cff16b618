import subprocess
import sys
from pathlib import Path

import pytest
from samples import REFERENCE, counter

from tictactoe_cli import export, show
from tictactoe_cli.errors import PluginError

EXAMPLE = Path(__file__).parents[2] / "examples" / "plugin"


@pytest.mark.exhaustive
def test_the_example_installs_and_runs(tmp_path, ttt_process):
    install = ["install", "--no-deps", "--no-index", "--no-build-isolation", "--target", "site"]
    subprocess.run([sys.executable, "-m", "pip", *install, EXAMPLE], cwd=tmp_path, check=True)
    env = {"PYTHONPATH": str(tmp_path / "site")}

    result = ttt_process("render", "--moves", REFERENCE, "--ending=confetti", "-oa.md", env=env)
    assert result.returncode == 0, result.stderr
    headings = [line for line in (tmp_path / "a.md").read_text("utf-8").split("\n") if "##" in line]
    assert headings[-4:] == ["## board", "## highlight", "## confetti", "## banner"]
    listed = ttt_process("formats", env=env).stdout.decode()
    assert "md        from a plug-in" in listed
    assert "confetti  from a plug-in" in listed


@pytest.fixture
def broken(tmp_path, monkeypatch):
    (info := tmp_path / "faulty-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: faulty\nVersion: 1.0\n")
    entries = "absent = nowhere:run\nraises = faulty:raises\nsmall = faulty:small\n"
    (info / "entry_points.txt").write_text(f"[ttt.sinks]\n{entries}[ttt.effects]\n{entries}")
    (tmp_path / "faulty.py").write_text(
        "from tictactoe_cli import Frame\n"
        "def raises(first, *_): [*first] if hasattr(first, '__iter__') else None; 1 / 0\n"
        "def small(*_): yield Frame.from_ansi('', (1, 1))\n"
    )
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.usefixtures("broken")
@pytest.mark.parametrize(
    ("name", "cause"), [("absent", "'absent' from faulty .*nowhere"), ("raises", "'raises'.*Zero")]
)
def test_a_broken_plugin_is_named(tmp_path, name, cause):
    with pytest.raises(PluginError, match=cause):
        export(counter([50]), tmp_path / f"a.{name}")
    with pytest.raises(PluginError, match=cause):
        list(show(REFERENCE, ending=name))
    assert not (tmp_path / f"a.{name}").exists()


@pytest.mark.usefixtures("broken")
def test_an_ending_of_the_wrong_size_is_named():
    with pytest.raises(PluginError, match=r"'small'.*size"):
        list(show(REFERENCE, ending="small"))


@pytest.mark.usefixtures("broken")
def test_a_plugin_is_not_blamed_for_the_users_error(tmp_path):
    with pytest.raises(KeyError):
        export(({}[n] for n in range(2)), tmp_path / "a.raises")


@pytest.mark.usefixtures("broken")
def test_a_broken_plugin_harms_no_other_format(ttt):
    assert ttt("render", "--moves", "B2", "--gif", "a.gif").exit_code == 0
    listed = ttt("formats").stdout
    assert "absent    not usable: the plug-in 'absent' from faulty" in listed
    assert "gif       animated GIF" in listed


@pytest.mark.usefixtures("broken")
def test_a_failing_plugin_is_named_with_its_file_and_line(tmp_path):
    with pytest.raises(PluginError, match=r"faulty\.py, line 2"):
        export(counter([50]), tmp_path / "a.raises")
    with pytest.raises(PluginError, match=r"faulty\.py, line 2"):
        list(show(REFERENCE, ending="raises"))


def test_a_plugin_keeps_a_name_that_became_built_in_after_it(tmp_path, monkeypatch, ttt):
    (info := tmp_path / "older-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: older\nVersion: 1.0\n")
    names = ("burn", "random", "none", "fall")
    entries = "".join(f"{name} = older:ending\n" for name in names)
    (info / "entry_points.txt").write_text(f"[ttt.effects]\n{entries}")
    (tmp_path / "older.py").write_text(
        "from tictactoe_cli import Frame\n"
        "def ending(state, layout, rng): yield Frame.from_ansi('mine', layout.size)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    for name in names:
        texts = [frame.text for frame in show(REFERENCE, size=(4, 1), ending=name)]
        assert ("mine" in texts) == (name != "fall")
    assert "burn      from a plug-in" in ttt("formats").stdout
