"""What users may build on. data/public-api.txt only ever grows."""

import inspect
import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import click
import pytest

import tictactoe_cli
from tictactoe_cli.cli.main import ttt
from tictactoe_cli.records.options import READ_KEYWORDS
from tictactoe_cli.sinks.options import EXPORT_KEYWORDS, STATED_BY_SOURCES

TESTS = Path(__file__).parent
METHODS = {
    "Animation": "map like",
    "Frame": "from_ansi from_rich find find_all region",
    "Terminal": "write frame",
    "Canvas": "over write stamp frame",
    "BoardLayout": "for_screen cell_origin",
    "PhysicsEngine": "step",
    "FallingSymbolsAnimation": "run",
    "RichRenderer": "render",
}


def documented():
    """The (module, name) pairs in the manual's table, which is the one list of them."""
    page = (TESTS.parent / "docs" / "api.md").read_text("utf-8")
    for module, names in re.findall(r"^\| `(tictactoe_cli[\w.]*)` \| (.*?) \|", page, re.M):
        yield from ((module, name) for name in re.findall(r"\w+", names))


def signature(name, value):
    if not callable(value) or (inspect.isclass(value) and issubclass(value, Exception)):
        return name
    full = inspect.signature(value)
    bare = [parameter.replace(annotation=parameter.empty) for parameter in full.parameters.values()]
    if value is tictactoe_cli.ExportOptions:
        bare = [each for each in bare if each.name not in {*STATED_BY_SOURCES, "given"}]
    shown = str(full.replace(parameters=bare, return_annotation=full.empty))
    return name + re.sub(r"=(Theme|\(\(Shape)\(.*\)(?=, (dark_theme|lane)=)", "=...", shown)


def flags(path, command):
    context = click.Context(command)
    names = (name for option in command.params for name in option.opts + option.secondary_opts)
    yield from (f"{path} {name}" for name in sorted(names) if name.startswith("-"))
    for name in command.list_commands(context) if isinstance(command, click.Group) else ():
        yield from flags(f"{path} {name}", command.get_command(context, name))


def surface():
    for module, name in documented():
        value = getattr(import_module(module), name)
        yield signature(f"{module}.{name}", value)
        for method in METHODS.get(name, "").split():
            yield signature(f"{module}.{name}.{method}", getattr(value, method))
    yield f"export: {' '.join(EXPORT_KEYWORDS)}"
    yield f"read_games: {' '.join(READ_KEYWORDS)}"
    yield from flags("ttt", ttt)


def test_the_public_surface_is_as_pinned():
    assert list(surface()) == (TESTS / "data" / "public-api.txt").read_text().splitlines()


def test_the_package_exports_what_the_manual_lists():
    listed = [name for module, name in documented() if module == "tictactoe_cli"]
    assert sorted(listed) == sorted(tictactoe_cli.__all__)


@pytest.mark.parametrize(
    ("arguments", "unneeded"),
    [
        (["--help"], {"PIL", "rich", "tic_tac_toe_3x3", "dataclasses"}),
        (["render", "--moves=B2", "--svg=a.svg"], {"PIL", "rich", "importlib.metadata"}),
        (["render", "--moves=B2", "--gif=a.gif"], {"rich", "imageio", "asyncio"}),
        (
            ["render", TESTS.parent / "out" / "demo.cast", "--gif=a.gif"],
            {"tic_tac_toe_3x3", "rich", "tictactoe_cli.records", "tictactoe_cli.animations"},
        ),
    ],
)
def test_a_command_imports_only_what_it_needs(tmp_path, arguments, unneeded):
    command = [sys.executable, "-X", "importtime", "-m", "tictactoe_cli", *arguments]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr
    imported = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert "click" in imported
    assert not imported & unneeded
