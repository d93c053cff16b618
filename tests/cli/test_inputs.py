"""How `render` and `replay` tell what a file is."""

from pathlib import Path

import pytest

TAPE = b'# A demo\nOutput demo.gif\n\nSet FontSize 20\nType "ls"\nEnter\n'
TERMINALIZER = b"# The settings\nconfig:\n  cols: 9\n\n# The frames\nrecords:\n  - delay: 5\n"
HELP = b"Usage: tool [OPTIONS]\n\nOptions:\n  --level N  How much to say about each of the files\n"


@pytest.mark.parametrize("command", [["render", "-o", "a.txt"], ["replay"]], ids=lambda c: c[0])
@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.tape", b"Sleep 1\n", "a.tape: this is a vhs tape; run it with `ttt tape FILE`"),
        ("-", TAPE, "this is a vhs tape"),
        ("-", b'Type "ls"\n', "this is a vhs tape"),
        ("a.yml", TERMINALIZER, "this is a Terminalizer recording; convert it to an asciicast"),
        ("-", HELP, "ttt capture --prompt --scrollback"),
        (
            "a.png",
            b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x1b[m",
            "this seems to be a binary file; render and replay read game records, recordings",
        ),
        ("tool.py", b"def f():\n    return 1\n", "tool.py: this is the source code of a program"),
        ("-", b'[{"day": 1, "winner": "O"}, {"day": 2}]', "this seems to be JSON without moves"),
        ("package.json", b'{"name": "a"}', "this seems to be JSON without moves"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_gets_the_command_that_fits(ttt, command, name, content, message):
    Path(name).write_bytes(content)
    result = ttt(*command, name, input=content)
    assert result.exit_code == 1
    assert message in result.stderr
    assert "B2" not in result.stderr


@pytest.mark.parametrize(
    "content",
    [
        "Compiling é\n\x1b[32mdone\x1b[0m\n".encode(),
        "Script started é\n\x1b[1m$\x1b[m env -0\r\n".encode()
        + b"a=b\r\n" * 60
        + b"a\0\0\rdone\r\n",
        "Compiling é\r\n\x1b[32mdone\x1b[0m\r\n".encode("utf-16"),
    ],
    ids=["log", "typescript", "PowerShell"],
)
def test_text_with_escapes_is_saved_output(ttt, content):
    Path("build.log").write_bytes(content)
    assert ttt("render", "build.log", "-o", "a.txt").exit_code == 0
    lines = Path("a.txt").read_text("utf-8").splitlines()
    assert (lines[0][-2:], lines[-1]) == (" é", "done")


def test_a_game_with_an_escape_in_a_name_is_still_a_game(ttt):
    result = ttt("render", "-", "-o", "a.txt", input="x-name: \x1b[31mAda\nB2 A1\n")
    assert "unfinished" in result.stderr


def test_a_wrong_move_is_still_a_matter_of_the_game(ttt):
    result = ttt("render", "-", "-o", "a.txt", input="B2 A1 D4\n")
    assert "D4 is off the board" in result.stderr
    assert "cast" not in result.stderr


def test_an_empty_file_is_called_empty(ttt):
    assert ttt("render", "-", "-o", "a.txt", input="").stderr.startswith("Error: -: it is empty")


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["game.txt", "my demo.gif"], "--gif 'my demo.gif'"),
        (["--moves", "B2", "a.webp"], "-o a.webp"),
        (["game.txt", "game.txt"], "--out-dir DIR"),
    ],
)
def test_an_output_without_its_flag_is_told_the_flag(ttt, arguments, advice):
    Path("game.txt").write_text("B2")
    result = ttt("render", *arguments)
    assert (result.exit_code, result.stderr.endswith(f"{advice}\n")) == (2, True)


def test_the_ending_is_an_input_too(ttt):
    Path("mine.py").write_text("def end(stage): ...")
    result = ttt("render", "--moves", "B2", "--ending", "mine.py:end", "--gif", "mine.py")
    assert "it is the input" in result.stderr


@pytest.mark.parametrize("output", [["-o", "a.txt"], ["--out-dir", "out"]])
@pytest.mark.parametrize(
    ("content", "noun"),
    [
        (b"\x1b[1mbuilt\x1b[m\n", "saved output"),
        (b'{"version": 2, "width": 9, "height": 1}\n[0, "o", "a"]\n', "a cast"),
        (b"\x00\xf1\x53\x65\0\0\0\0\2\0\0\0hi", "a ttyrec"),
    ],
    ids=["log", "cast", "ttyrec"],
)
def test_recordings_under_any_name_need_join(ttt, content, noun, output):
    for name in ("a.log", "b.log"):
        Path(name).write_bytes(content)
    result = ttt("render", "a.log", "b.log", *output)
    assert result.exit_code == 2
    assert f"{noun} is rendered alone; name one file, or play them in turn" in result.stderr
    assert ttt("render", "a.log", "b.log", "--join", "-o", "a.txt").exit_code == 0
    assert "name one file, or a log of script" in ttt("replay", "a.log", "b.log").stderr


def test_a_stray_recording_costs_a_batch_only_itself(ttt):
    Path("a.log").write_text("\x1b[1mbuilt\n")
    Path("b.log").write_text("B2")
    result = ttt("render", "a.log", "b.log", "--out-dir", "out", "--format", "txt", "--jobs", "1")
    assert "a.log: this is saved output, not a game record" in result.stderr
    assert len(list(Path("out").glob("b-*.txt"))) == 1
