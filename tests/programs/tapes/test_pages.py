"""Tapes in the comments of Markdown pages."""

import json
from pathlib import Path

import imageio.v3 as iio
import pytest

from tictactoe_cli import render_tape, run_tape
from tictactoe_cli.errors import OptionError, StaleError
from tictactoe_cli.programs.tapes.reader import read_tapes

TAPE = "<!-- tape\nOutput a.txt\n\nEnter\n-->"


def indented(text, prefix):
    return "\n".join(prefix + line for line in text.split("\n"))


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("docs").mkdir()

    def write(text, name="docs/a.md", encoding="utf-8"):
        Path(name).write_bytes(text.encode(encoding))
        return name

    return write


def comment(text):
    return f"<!-- tape Set VirtualTime Set Size 30x4 Set TypingSpeed 0 {text} -->\n"


@pytest.mark.parametrize(
    "text",
    [
        TAPE,
        f"Text\n{TAPE}\nmore",
        "\ufeff" + TAPE.replace("\n", "\r\n"),
        f"1. Step\n\n{indented(TAPE, '   ')}",
        f"- Step\n  - Inner\n\n{indented(TAPE, '    ')}",
        indented(TAPE, "> > "),
        f"!!! note\n\n    === 'Tab'\n{indented(TAPE, ' ' * 8)}",
        f"<details>\n<summary>More</summary>\n{TAPE}\n</details>",
        "![a](a.png) <!-- tape Output a.txt Enter --> and `code`",
        *(TAPE.replace(" tape", word) for word in (" Tape", " tape: ", "- tape")),
        "# Title <!--tape Output a.txt Enter-->",
        "<!-- tape Output a.txt Enter # done -->",
        f"````\n```\n````\n{TAPE}\n```\n{TAPE}\n```",
    ],
)
def test_a_comment_is_a_tape_wherever_markdown_has_it(page, text):
    (tape,) = read_tapes(page(text))
    assert (tape.faults, [*tape.outputs], tape.steps[0].key.sent) == ([], ["a.txt"], "\r")
    _, line, column = tape.outputs["a.txt"]
    assert text.lstrip("\ufeff").splitlines()[line - 1][column - 1 :].startswith("a.txt")


@pytest.mark.parametrize(
    "text",
    [
        f"```html\n{TAPE}\n```",
        f"~~~\n{TAPE}",
        f"Text\n\n{indented(TAPE, '    ')}",
        indented(f"```\n{TAPE}\n```", "> "),
        f"- Step\n\n{indented(f'~~~{chr(10)}{TAPE}{chr(10)}~~~', '  ')}",
        "Write `<!-- tape Enter -->` or \\<!-- tape Enter --> or &lt;!-- tape Enter -->",
        f"=== 'Tab'\n    ~~~\n{indented(TAPE, '    ')}\n    ~~~",
        f"<pre>\n{TAPE}\n</pre>",
        f"<!-- switched off\n{TAPE}",
        "<!-- tapes are below --> <!-- tape-recorder --> <!-- Tape is old -->",
    ],
)
def test_an_example_is_not(page, text):
    assert read_tapes(page(text)) == []


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("# Title\n\n> <!-- tape\n> Sleep soon\n> -->", "line 4, column 9: Sleep needs a time"),
        ('<!-- tape\nType "rm a --> b" Enter\n-->', "line 2, column 12: --> ends the comment"),
        ("<!-- tape\nWait /-->/\nEnter\n-->", "line 2, column 7: --> ends the comment"),
        ("<!-- tape\n# a --> b\nEnter\n-->", "line 2, column 5: --> ends the comment"),
        ("\n<!-- tape\nEnter", "line 2, column 1: this comment is not closed"),
        (f"Text {TAPE}", "line 1, column 6: Markdown shows this comment as text"),
    ],
)
def test_a_fault_has_the_pages_line(page, text, fault):
    (tape,) = read_tapes(page(text))
    (found,) = tape.faults
    assert str(found).startswith(f"docs/a.md, {fault}")


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.exhaustive)])
def test_one_command_writes_and_checks_the_pictures_of_all_pages(page, ttt, jobs):
    Path("docs/note").write_text("one\n")
    Path("docs/shared.tape").write_text('Set Theme "my.json"')
    Path("docs/my.json").write_text(json.dumps({"background": "#102030", "foreground": "#ffffff"}))
    first = comment('Output img/a.txt Type "cat note" Enter Wait')
    second = comment("Source shared.tape Sleep 1 Screenshot b.png")
    pages = page("No tape", "README.md"), page(first + second), "./docs/a.md"
    assert "docs/a.md, line 2: runs in bash" in ttt("tape", "--dry-run", *pages).stdout
    assert ttt("tape", "--golden", f"-j{jobs}", *pages).exit_code == 0
    assert Path("docs/a.md").read_text() == first + second
    assert "\none\n" in Path("docs/img/a.txt").read_text("utf-8")
    assert list(iio.imread("docs/b.png")[1, 1, :3]) == [16, 32, 48]
    assert sorted(map(str, Path().rglob("*.frames"))) == [
        *("docs/b.png.frames", "docs/img/a.txt.frames")
    ]

    page(f"Moved\n\n{second}{first}")
    assert ttt("tape", "--golden", "--verify", f"-j{jobs}", *pages).exit_code == 0
    Path("docs/note").write_text("two\n")
    result = ttt("tape", "--golden", "--verify", f"-j{jobs}", *pages)
    assert result.exit_code == 1
    assert "Error: docs/a.md, line 4: " in result.stderr
    assert "1 of 2 tapes failed" in result.stderr


def test_python_runs_a_page_and_reports_on_all_of_it(page, monkeypatch):
    page(comment("Output a.txt Enter") + comment('Output b.txt Type "b"'))
    assert [str(file.path) for file in render_tape("docs/a.md", golden=True)] == [
        *("docs/a.txt", "docs/a.txt.frames", "docs/b.txt", "docs/b.txt.frames")
    ]
    monkeypatch.chdir("docs")
    render_tape("a.md", golden=True, verify=True)
    for name in ("a.txt", "b.txt"):
        Path(name).unlink()
    with pytest.raises(StaleError, match=r"(?s)a.txt is missing.*b.txt is missing"):
        render_tape("a.md", golden=True, verify=True, report="report.html")
    assert all(f"{n}.txt is missing" in Path("report.html").read_text("utf-8") for n in "ab")
    with pytest.raises(OptionError, match="has 2 tapes"):
        run_tape("a.md")
    assert [*run_tape("a.md", to_line=2)][-1].lines[0] == "> b"


def test_pages_without_any_tape_are_an_error(page, ttt):
    result = ttt("tape", page(f"```\n{TAPE}\n```"), page("Café", "README.md", "latin-1"))
    assert (result.exit_code, "none of the 2 pages has a tape" in result.stderr) == (2, True)
    with pytest.raises(OptionError, match=r"README\.md has no tape"):
        render_tape("README.md")


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
@pytest.mark.parametrize(
    ("name", "text"),
    [("docs/b.md", "Output a.txt"), ("README.md", "Screenshot docs/../docs/a.txt"), ("", "")],
)
def test_two_tapes_with_one_output_are_refused_before_any_runs(page, ttt, name, text, flags):
    first = comment('Output a.txt Type "touch ran" Enter')
    others = [page(comment(f"{text} Enter"), name)] if name else []
    result = ttt("tape", *flags, page(first if name else first * 2), *others)
    assert (result.exit_code, Path("docs/ran").exists()) == (1, False)
    assert "a.txt is written by docs/a.md, line 1 too" in result.stderr
