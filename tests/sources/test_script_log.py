import gzip
import json
from pathlib import Path

import pytest

from tictactoe_cli import read_frames, read_recording
from tictactoe_cli.errors import FrameError

START = "2025-03-04 09:30:00+01:00"
FIRST = f'Script started on {START} [COMMAND="sh" TERM="xterm" COLUMNS="30" LINES="4"]\n'
LAST = '\nScript done on 2025-03-04 09:30:09+01:00 [COMMAND_EXIT_CODE="0"]\n'
STEPS = [
    ("O", 0.25, "$ "),
    ("I", 0.5, "su"),
    ("O", 0.0, "su"),
    ("I", 0.25, "\r"),
    ("O", 0.25, "\r\nPassword: "),
    ("I", 1.0, "hunter2\r"),
    ("O", 0.5, "\r\ncafé"),
    ("O", 1.0, " end"),
]
TEXT = "$ su\nPassword:\ncafé end"


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_log(name, types, first=FIRST, last=LAST):
    text = "".join(data for type, _, data in STEPS if type in types)
    Path(name).write_bytes((first + text + last).encode())


def classic(timing="a.tm", log="a.log", **lines):
    write_log(log, "O", **lines)
    lines, waited = [], 0
    for type, delay, data in STEPS:
        waited += delay
        if type == "O":
            lines, waited = [*lines, f"{waited:f} {len(data.encode())}\n"], 0
    Path(timing).write_text("".join(lines))


def advanced(output="io.txt", input="io.txt"):
    for name in (output, input):
        write_log(name, "O" * (name == output) + "I" * (name == input))
    headers = {"START_TIME": START, "OUTPUT_LOG": f"/gone/{output}", "INPUT_LOG": input}
    lines = [f"H 0.000000 {name} {value}\n" for name, value in headers.items()]
    lines += [f"{type} {delay:f} {len(data.encode())}\n" for type, delay, data in STEPS]
    Path("times").write_text("".join(lines) + "H 0.000000 DURATION 9.000000\n")


def as_cast(**options):
    lines, now = [{"version": 2, "width": 30, "height": 4}], 0
    for type, delay, data in STEPS:
        lines.append([now := now + delay, type.lower(), data])
    Path("a.cast").write_text("\n".join(map(json.dumps, lines)))
    return list(read_recording("a.cast", **options))


def edit(name, old, new):
    content = Path(name).read_bytes()
    assert old.encode() in content
    Path(name).write_bytes(content.replace(old.encode(), new.encode()))


def screens(path, **options):
    frames = read_recording(path, **options)
    return ["\n".join(map(str.rstrip, frame.text.splitlines())).strip() for frame in frames]


@pytest.mark.parametrize(
    "files",
    [
        *("a.log a.tm", "a.tm a.log", "a.tm", "a.log", "typescript b.txt", "- a.log", "a.gz a.tm"),
        *("io.txt times", "times", "io.txt"),
    ],
)
def test_either_file_or_both_give_the_frames_of_a_cast(ttt, files):
    classic()
    classic("b.txt", "typescript")
    advanced()
    Path("a.gz").write_bytes(gzip.compress(Path("a.log").read_bytes()))
    result = ttt("render", *files.split(), "-qo", "a.frames", input=Path("a.tm").read_bytes())
    assert (result.exit_code, result.stderr) == (0, "")
    assert read_frames("a.frames") == as_cast()


def test_python_and_replay_take_both_files(ttt):
    classic("b.txt", "typescript")
    assert list(read_recording("typescript", timing="b.txt")) == as_cast()
    assert "café end" in ttt("replay", "b.txt", "typescript").stdout
    with pytest.raises(FrameError, match="typescript: this is not a timing file"):
        read_recording("typescript", timing="typescript")


@pytest.mark.parametrize("files", ["times", "in", "out", "in times", "in out times"])
def test_a_log_of_input_gives_only_keys(ttt, files):
    advanced("out", "in")
    assert ttt("render", *files.split(), "--show-keys", "-o", "a.frames").exit_code == 0
    assert read_frames("a.frames") == as_cast(show_keys=True)


def test_keys_in_a_shared_log_are_as_private_as_in_a_cast():
    advanced()
    frames = list(read_recording("times", show_keys=True))
    assert frames == as_cast(show_keys=True)
    assert any("Enter" in frame.text for frame in frames)
    assert not any("hun" in frame.text for frame in frames)


def test_join_gives_each_timing_file_its_own_log(ttt):
    classic()
    classic("b.tm", "b.log")
    edit("b.log", " end", " two")
    ttt("render", "--join", "a.tm", "b.log", "a.log", "b.tm", "-o", "a.frames")
    ends = [frame.text.split()[-1] for frame in read_frames("a.frames") if "café " in frame.text]
    assert [end for end in ends if end != "café"] == ["end", "two"]


def test_resizes_and_sizes_count_within_the_limit():
    advanced()
    edit("times", "O 1.000000", "S 0.5 SIGWINCH ROWS=6 COLS=40\nS 0.25 SIGINT\nO 0.25")
    frames = list(read_recording("times"))
    assert (frames[0].size, sum(frame.duration_ms for frame in frames)) == ((40, 6), 6750)
    edit("times", "H 0.000000 OUT", "H 0.000000 COLUMNS 501\nH 0.000000 LINES 3\nH 0.000000 OUT")
    with pytest.raises(FrameError, match=r"times:2: .* 500x200"):
        read_recording("times")
    assert screens("times", size=(30, 4))[-1] == TEXT


@pytest.mark.parametrize(
    ("first", "last"),
    [
        ("Script started on Tue 04 Mar 2025\n", "\nScript done on Tue 04 Mar 2025\n"),
        (f"Skript gestartet am {START} [<kein Terminal>]\n", '\nEnde [COMMAND_EXIT_CODE="1"]\n'),
        (f'Script started on {START} [TERM="x" COLUMNS="-1" LINES="-1"]\n', ""),
        (f"{FIRST}an earlier session{LAST}Script started on {START} [<none>]\n", LAST),
        ("", ""),
    ],
    ids=["old", "translated", "not closed", "appended", "bare"],
)
def test_the_lines_that_script_adds_are_not_shown(ttt, first, last):
    classic(first=first, last=last)
    assert ttt("render", "a.log", "a.tm", "--no-cursor", "-qo", "a.frames").stderr == ""
    assert read_frames("a.frames") == as_cast(size=(80, 24), cursor=False)


@pytest.mark.parametrize(
    ("name", "old", "new", "warning", "text"),
    [
        ("a.tm", "0.500000 12", "0.5#", "a.tm:3: this line is damaged", TEXT),
        ("a.tm", "1.000000 4\n", "1.0", "a.tm:5: this line is damaged", TEXT),
        ("a.log", f"nd{LAST}", "", "a.log ends before a.tm", TEXT[:-2]),
        ("times", "I 1.000000 8", "I 1.0#", "times:9: .* left out", TEXT),
        ("times", "O 0.250000 2\n", "#O\n\0\n", "times:5: .* left out", TEXT[2:]),
        ("io.txt", f"nd{LAST}", "", "io.txt ends before times", TEXT[:-2]),
    ],
)
def test_damage_costs_only_its_own_part(name, old, new, warning, text):
    classic()
    advanced()
    edit(name, old, new)
    with pytest.warns(UserWarning, match=warning):
        assert screens(name)[-1] == text


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("log_is_closed", [True, False])
def test_no_broken_or_missing_line_shows_what_was_typed(log_is_closed):
    advanced()
    write_log("io.txt", "IO", last=LAST * log_is_closed)
    lines = Path("times").read_text().splitlines(keepends=True)
    for first in range(1, len(lines)):
        for last in range(first, len(lines) + 1):
            damaged = ["?\n" if at in (first, last) else line for at, line in enumerate(lines)]
            Path("times").write_text("".join(damaged if last < len(lines) else lines[:first]))
            if "O 0." not in Path("times").read_text():
                with pytest.raises(FrameError, match="no line for any output"):
                    read_recording("io.txt", timing="times")
                continue
            assert not {*"ht2"} & {*"".join(screens("io.txt", timing="times", size=(30, 4)))}


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("io.txt", "\n", "\r\n"),
        ("io.txt", "Password", "Pw"),
        ("io.txt", FIRST, ""),
        ("io.txt", "09:30:00", "11:30:00"),
        ("times", "I 0.500000 2\n", ""),
    ],
)
def test_a_shared_log_that_does_not_fit_is_refused(name, old, new):
    advanced()
    edit(name, old, new)
    with pytest.raises(FrameError, match=r"io\.txt does not fit times"):
        read_recording("io.txt", timing="times")


@pytest.mark.parametrize("more", ["", "1.0 99\n"])
def test_a_classic_timing_file_of_an_earlier_session_shows_nothing_that_was_typed(more):
    classic()
    write_log("a.log", "IO")
    edit("a.tm", "1.000000 4\n", "1.000000 4\n" + more)
    with pytest.raises(FrameError, match=r"a\.log does not fit a\.tm"):
        read_recording("a.log")


def test_the_rest_of_a_log_that_was_never_finished_is_shown_at_once():
    classic(last="")
    edit("a.tm", "1.000000 4\n", "")
    with pytest.warns(UserWarning, match="the rest is shown at once"):
        assert screens("a.tm")[-1] == TEXT


def test_a_renamed_pair_is_found_and_not_mixed_up_with_a_new_one():
    advanced()
    Path("io.txt").rename("take.log"), Path("times").rename("take.tm")
    assert list(read_recording("take.log")) == list(read_recording("take.tm")) == as_cast()
    advanced()
    with pytest.raises(FrameError, match=r"io\.txt and take\.log may each belong"):
        read_recording("take.tm")


def test_a_broken_header_may_have_named_the_input():
    advanced()
    Path("times").write_text("H 0.000000 OUTPUT_LOG io.txt\nH 0.0#\nO 0.250000 2\n")
    with pytest.warns(UserWarning, match="may be typed input"):
        assert "hunter2" not in screens("times")[-1]


def test_a_log_of_input_is_never_taken_for_output():
    advanced("out", "in")
    with pytest.raises(FrameError, match="does not fit"):
        read_recording(Path("in").rename("renamed"), timing="times")
    Path("times").write_text("H 0.000000 INPUT_LOG renamed\nI 0.500000 11\n")
    with pytest.raises(FrameError, match="no line for any output"):
        read_recording("renamed")


def test_only_a_log_in_the_same_folder_is_looked_for():
    advanced()
    Path("other").mkdir()
    edit("times", "/gone/", "../")
    with pytest.raises(FrameError, match=r"name its log 'io\.txt' too"):
        read_recording(Path("times").rename("other/times"))


def test_a_timing_file_may_lack_its_last_newline_but_not_be_empty(ttt):
    classic()
    edit("a.tm", " 4\n", " 4")
    assert list(read_recording("a.tm")) == as_cast()
    Path("a.tm").write_text("")
    assert "a.tm is empty" in ttt("render", "a.log", "a.tm", "-o", "a.txt").stderr


def test_two_timing_files_for_one_log_are_not_guessed_between():
    classic()
    classic("a.timing")
    with pytest.raises(FrameError, match=r"a\.timing and a\.tm may each belong"):
        read_recording("a.log")


def test_a_log_without_timing_is_refused_unless_it_is_named_as_saved_output():
    write_log("typescript", "O")
    with pytest.raises(FrameError, match=r"no timing file.*NAME\.ansi"):
        read_recording("typescript")
    (screen,) = screens(Path("typescript").rename("typescript.ansi"))
    assert TEXT in screen


def test_a_file_that_was_found_is_not_overwritten(ttt):
    advanced()
    assert "it is the input" in ttt("render", "times", "-o", "io.txt").stderr
