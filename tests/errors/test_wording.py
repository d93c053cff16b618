"""Outside the command line no message names a flag, and no code reads a message's text."""

import ast
import re
from pathlib import Path

import click
import pytest

import tictactoe_cli
from tictactoe_cli.cli.main import ttt
from tictactoe_cli.errors.messages import in_command, option_name

PACKAGE = Path(tictactoe_cli.__file__).parent
WORDING_CALLS = ("option_name", "for_caller")
# Only the command reaches these, so their reader never uses Python.
COMMAND_ONLY = ("cli/", "errors/messages.py")


def all_flags(command):
    yield from (name for each in command.params for name in each.opts + each.secondary_opts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from all_flags(command.get_command(context, name))


@pytest.fixture(scope="module")
def flags():
    return {flag for flag in all_flags(ttt) if flag.startswith("--")}


@pytest.fixture(scope="module")
def modules():
    paths = sorted(PACKAGE.rglob("*.py"))
    return {p.relative_to(PACKAGE).as_posix(): ast.parse(p.read_text("utf-8")) for p in paths}


def calls(node, *names):
    found = (each for each in ast.walk(node) if isinstance(each, ast.Call))
    return [call for call in found if getattr(call.func, "id", "") in names]


def texts_for_python(node):
    """Each string but the docstrings, a flag's help, and what `for_caller` gives to the command."""
    if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "Flag":
        return
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    if not (is_docstring or (isinstance(node, ast.keyword) and node.arg == "command")):
        for child in ast.iter_child_nodes(node):
            yield from texts_for_python(child)


def test_no_message_for_python_names_a_flag(modules, flags):
    found = [
        f"{path}:{text.lineno}: {flag}"
        for path, module in modules.items()
        if not path.startswith(COMMAND_ONLY)
        for text in texts_for_python(module)
        if not re.search(r"\bttt [a-z]+", text.value)  # which shows a whole command
        for flag in flags.intersection(re.findall(r"--[a-z-]++(?!:)", text.value))  # not of CSS
    ]
    assert not found, "\n".join(found)


def test_each_option_that_a_message_names_is_a_flag(modules, flags):
    named = set()
    for call in (call for module in modules.values() for call in calls(module, "option_name")):
        if isinstance(call.args[0], ast.Constant):
            value = call.args[1:] and getattr(call.args[1], "value", None) is False
            with in_command():
                named.add(option_name(call.args[0].value, False if value else None))
    assert "--verify" in named
    assert sorted(named - flags) == []


def test_no_message_is_worded_on_import_before_its_reader_is_known(modules):
    found = [
        f"{path}:{node.lineno}"
        for path, module in modules.items()
        for node in module.body
        if isinstance(node, ast.Assign | ast.AnnAssign) and calls(node, *WORDING_CALLS)
        if not any(isinstance(each, ast.Lambda) for each in ast.walk(node))
    ]
    assert not found, "\n".join(found)


def test_no_code_branches_on_the_text_of_an_error():
    text = r"(str\(error\)|error\.(cause|message)|\bcause)"
    branch = re.compile(rf"\bin {text}(?![\w.(])|{text}\.(startswith|endswith|replace|removes)")
    found = [
        f"{path.relative_to(PACKAGE)}:{number}"
        for path in PACKAGE.rglob("*.py")
        for number, line in enumerate(path.read_text("utf-8").splitlines(), 1)
        if branch.search(line)
    ]
    assert not found, "\n".join(found)
