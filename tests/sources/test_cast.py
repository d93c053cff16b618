import json
from pathlib import Path

import pytest
from decoders import decoded
from samples import DRAW, REFERENCE, counter

from tictactoe_cli import Frame, export, read_cast, read_frames, show
from tictactoe_cli.errors import FrameError, OptionError
from tictactoe_cli.sources.events import _MAX_CACHED_BYTES

HEADER = {"version": 2, "width": 6, "height": 1}
THEME = {"fg": "#ffffff", "bg": "#102030", "palette": ":".join(["#aa0000"] * 8)}


def text_of(*events, header=HEADER, **more):
    return "".join(json.dumps(line) + "\n" for line in (header | more, *events))


@pytest.fixture
def cast(tmp_path):
    def write(content):
        path = tmp_path / "x.cast"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def seen(cast):
    """The text and the duration of each frame, with its marker if it has one."""

    def read(content, cursor=False, **keywords):
        return [
            (frame.text.rstrip(), frame.duration_ms, *filter(None, [frame.marker]))
            for frame in read_cast(cast(content), cursor=cursor, **keywords)
        ]

    return read


VERSION_2 = text_of([0.5, "o", "a"], [0.75, "i", "secret"], [1.5, "o", "é"])
VERSION_1 = {"stdout": [[0.5, "a"], [1, "é"]], **HEADER, "version": 1}
SPELLINGS = {
    "version 1": json.dumps(VERSION_1),
    "version 1 on many lines": json.dumps(VERSION_1, indent=2),
    "version 2": VERSION_2,
    "version 3": text_of(
        *([0.5, "o", "a"], [0.25, "i", "b"], [0.75, "o", "é"], [0, "x", "0"]),
        header={"version": 3, "term": {"cols": 6, "rows": 1}},
    ).replace("\n", "\n# a comment\n"),
    "CRLF and blank lines": VERSION_2.replace("\n", "\r\n\r\n"),
    "in a fence, under a comment": f"```json\n// a comment\n{VERSION_2}```\n",
    "no last newline": VERSION_2.rstrip(),
    "byte order mark": VERSION_2.encode("utf-8-sig"),
    "UTF-16": VERSION_2.encode("utf-16"),
    "unknown things": text_of(
        [0.5, "o", "a"], [1, "new", {}], [1.5, "o", "é"], theme={}, title=None, other=1
    ),
}


@pytest.mark.parametrize("content", SPELLINGS.values(), ids=SPELLINGS)
def test_every_spelling_reads_the_same_from_a_file_or_a_pipe(seen, ttt, content):
    assert seen(content) == [("", 500), ("a", 1000), ("aé", 3000)]
    assert ttt("render", "-", "-o", "a.txt", input=content).exit_code == 0
    assert Path("a.txt").read_text("utf-8") == "aé\n"


@pytest.mark.parametrize(("damage", "shown"), [(b"\xe9", "a\ufffd"), (b"\0", "a")])
def test_a_bad_byte_costs_only_its_own_character(seen, damage, shown):
    content = '{"version": 2, "width": 6, "height": 1}\n[0, "o", "a@"]\n[1, "o", "é"]\n'.encode()
    assert seen(content.replace(b"@", damage)) == [(shown, 1000), (f"{shown}é", 3000)]


def test_pauses_are_cut_whatever_keys_were_pressed_in_them(seen):
    events = [0, "o", "a"], [4, "i", "k"], [8, "i", "k"], [60, "o", "b"], [61, "o", "c"]
    assert seen(text_of(*events))[:2] == [("a", 5000), ("ab", 1000)]
    assert seen(text_of(*events, idle_time_limit=2))[0] == ("a", 2000)
    assert seen(text_of(*events, idle_time_limit=2), idle=100)[0] == ("a", 60_000)
    with pytest.raises(OptionError, match="idle"):
        seen(text_of(*events), idle=0)


def test_the_last_screen_lasts_until_the_last_event(seen):
    assert seen(text_of([0, "o", "a"], [2, "o", ""], [4.5, "x", "0"])) == [("a", 4500)]


def test_time_that_steps_back_stands_still(seen):
    events = [0, "o", "a"], [2, "o", "b"], [1, "o", "c"], [3, "o", "d"]
    assert seen(text_of(*events)) == [("a", 2000), ("abc", 1000), ("abcd", 3000)]


def test_every_marker_begins_a_frame(seen):
    events = [0, "m", "one"], [0, "o", "a"], [1, "m", "two"], [1, "m", "th\x1bree"]
    assert seen(text_of(*events)) == [("a", 1000, "one"), ("a", 0, "two"), ("a", 3000, "three")]


def test_no_frame_shows_half_of_a_synchronised_update(seen):
    begin, end = "\x1b[?2026h", "\x1b[?2026l"
    events = [0, "o", f"a{begin}b"], [1, "o", f"c{end}{begin}d"], [2, "o", "e"]
    assert seen(text_of(*events)) == [("a", 1000), ("abc", 1000), ("abcde", 3000)]


def test_the_cursor_is_a_reversed_cell_where_the_program_shows_one(cast):
    path = cast(text_of([0, "o", "a"], [1, "o", "漢\b"], [2, "o", "\x1b[?25l"]))

    def reversed_columns(**keywords):
        rows = (frame.rows[0] for frame in read_cast(path, **keywords))
        return [[x for x, cell in enumerate(row) if cell.style.reverse] for row in rows]

    assert reversed_columns() == [[1], [1, 2], []]
    assert reversed_columns(cursor=False) == [[], []]


def test_a_resized_recording_gets_its_largest_size(cast):
    path = cast(text_of([0, "o", "a"], [1, "r", "9x1"], [2, "r", "3x2"], [3, "o", "bcde"]))
    frames = list(read_cast(path))
    assert {frame.size for frame in frames} == {(9, 2)}
    assert frames[-1].text.split() == ["abc", "de"]
    assert [frame.text for frame in read_cast(path, size=(5, 1))] == ["a    ", "abcde"]


def test_a_line_is_wrapped_anew_when_the_recording_is_resized(cast):
    events = [0, "o", "ab cd\r\n"], [1, "r", "3x2"], [2, "r", "5x2"]
    path = cast(text_of([0, "r", "5x2"], *events))
    assert [frame.text.split() for frame in read_cast(path)] == [["ab", "cd"], ["cd"], ["ab", "cd"]]
    (still,) = read_cast(cast(text_of([0, "r", "5x2"], *events[:2])), scrollback=True)
    assert [line.strip() for line in still.text.split("\n")][:2] == ["ab", "cd"]


def test_a_status_line_that_counts_a_trigram_as_one_column_stays_whole(seen):
    assert seen(text_of([0, "o", "☰ 1/9\x1b[3G2"]))[0][0] == "☰\ufe0e 2/9"


def test_a_space_that_fills_the_second_column_of_an_emoji_shifts_nothing(seen):
    redrawn = "\x1b[1;1H\x1b[1m❤\ufe0f\x1b[22m 2"
    assert seen(text_of([0, "o", redrawn], [1, "o", "\x1b[1;1H   "]))[-1][0] == ""
    assert seen(text_of([0, "o", "\x1b[1m❤\ufe0f\x1b[22m 2"]))[0][0] == "❤\ufe0f 2"


@pytest.mark.parametrize("cut", range(15))
def test_a_filler_is_dropped_wherever_an_event_ends(seen, cut):
    output = "\x1b[1;1H❤\ufe0f\x1b[0m  X"
    events = [0, "o", output[:cut]], [0, "o", output[cut:]]
    assert seen(text_of(*events))[-1][0] == "❤\ufe0f X"


def test_a_still_shows_the_last_screen_that_is_not_blank(ttt, cast):
    path = cast(text_of([0, "o", "\x1b[?1049hlist"], [2, "o", "\x1b[?1049l"]))
    ttt("render", path, "-o", "a.txt")
    ttt("render", path, "-o", "end.txt", "--at=end")
    assert (Path("a.txt").read_text(), Path("end.txt").read_text().strip()) == ("list\n", "")


def test_a_last_line_that_was_cut_off_is_a_warning(seen):
    with pytest.warns(UserWarning, match=r"x\.cast:5: the last line is cut off"):
        assert seen(VERSION_2.encode() + b'[2, "o", "\xc3')[-1] == ("aé", 3000)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", ":1: this is not an asciicast"),
        ("A1 B2\n", ":1: this is not an asciicast"),
        ('{"moves": []}\n', ":1: .*no version"),
        ('\n{"version": 2, "width\n', ":2: this is not valid JSON"),
        ('{\n"version": 1,\n"width" 3}', ":3: this is not valid JSON"),
        (text_of(version=4), ":1: the version is 4"),
        (text_of(version=1), ':1: there is no list "stdout"'),
        (text_of(width=501), ":1: .*500x200.*size="),
        (text_of(height=None), ":1: .*size="),
        (text_of([1, "r", "9999x9"]), ":2: .*500x200"),
        (text_of([1, "r", "\x1b[2J"]), ":2: .*not a size"),
        (text_of([1, "o", 5]), ":2: .*not an event"),
        (text_of(["1", "o", "a"]), ":2: .*not an event"),
        (text_of([float("nan"), "o", "a"]), ":2: .*not an event"),
        (text_of() + '[1, "o", "a\n[2, "o", "b"]\n', ":2: this is not valid JSON"),
        (text_of() + "[" * 10**5 + "]\n", ":2: this is not valid JSON"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_fault_raises_at_once_with_its_line(cast, content, message):
    with pytest.raises(FrameError, match=rf"x\.cast{message}") as error:
        read_cast(cast(content))
    assert str(error.value).isprintable()


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize(
    "make",
    [
        lambda: show(REFERENCE),
        lambda: show(DRAW, size=(40, 16), lang="uk", x_name="漢☰e\u0301", annotate=True),
        lambda: show("B2", size=(1, 1)),
        lambda: counter([60_000, 7, 9000]),
        # The space after this emoji is a column of its own, though it looks like ratatui's filler.
        lambda: [
            Frame.from_ansi(f"a\x1b[1m{text}", (8, 1), 3000)
            for text in ("bbbbb", "❤\ufe0f\x1b[m c")
        ],
    ],
)
def test_our_own_cast_reads_back_exactly(tmp_path, make, version):
    frames = list(make())
    export(frames, tmp_path / "a.cast", cast_version=version)
    assert list(read_cast(tmp_path / "a.cast")) == frames


def test_the_header_gives_theme_and_title_unless_flags_do(ttt, cast):
    path = cast(text_of([0, "o", "a"], theme=THEME, title="<Demo>"))
    ttt("render", path, "--svg=a.svg", "--gif=a.gif")
    assert "<title>&lt;Demo&gt;</title>" in Path("a.svg").read_text()
    assert [*decoded(Path("a.gif").read_bytes())[0][0][0, 0, :3]] == [0x10, 0x20, 0x30]
    ttt("render", path, "--cast=a.cast", "--theme=dark", "--title=Mine")
    header = json.loads(Path("a.cast").read_text().splitlines()[0])
    assert (header["title"], header["theme"]["bg"]) == ("Mine", "#11141c")


def test_only_pictures_are_capped_at_30_frames_a_second(ttt, cast):
    path = cast(text_of(*([n / 50, "o", f"\r{n}"] for n in range(101))))
    ttt("render", path, "--gif=a.gif", "--frames=a.frames")
    ttt("render", path, "--gif=b.gif", "--fps=50")
    counts = [len(decoded(Path(name).read_bytes())[1]) for name in ("a.gif", "b.gif")]
    assert (len(read_frames("a.frames")), counts[1]) == (101, 101)
    assert 50 <= counts[0] <= 61


def test_only_cells_get_through(ttt, cast):
    path = cast(text_of([0, "o", "\x1b]52;c;c2VjcmV0\x07\x1b[6nok"], [1, "i", "secret"]))
    assert ttt("render", path, "--cast=a.cast", "--svg=a.svg").exit_code == 0
    shown = Path("a.cast").read_text() + Path("a.svg").read_text() + ttt("replay", path).output
    assert not any(word in shown for word in ("secret", "c2VjcmV0", "[6n"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["x.cast", "--calm"], "--calm does not apply to a cast"),
        (["x.cast", "--lang=en"], "--lang does not apply to a cast"),
        (["x.cast", "x.cast"], "a cast is rendered alone"),
        (["x.frames", "--size=80x30"], "--size does not apply to a .frames file"),
        (["--moves=B2", "--no-cursor"], "--no-cursor does not apply to a game"),
    ],
)
def test_a_flag_that_would_do_nothing_is_refused(ttt, cast, arguments, message):
    export(read_cast(cast(VERSION_2)), "x.frames")
    result = ttt("render", *arguments, "--gif=a.gif")
    assert result.exit_code == 2
    assert message in result.stderr


def test_a_log_of_games_with_a_version_and_a_width_is_no_cast(ttt):
    log = json.dumps({"version": 2, "width": 3, "height": 3, "moves": [[1, 1], [0, 0]]}, indent=1)
    assert "unfinished" in ttt("render", "-", "-o", "a.txt", input=log).stderr


@pytest.mark.parametrize("count", [9, 11])
def test_a_cast_that_is_too_long_to_keep_loses_no_event(cast, count):
    title = f"\x1b]0;{'a' * (_MAX_CACHED_BYTES // 10)}\a"
    events = ([n, "o", f"{title}\r{n}"] for n in range(count))
    frames = read_cast(cast(text_of(*events)), cursor=False)
    assert [frame.text.strip() for frame in frames] == list(map(str, range(count)))


def test_a_damaged_byte_spoils_only_itself(seen):
    content = text_of().encode() + '[0, "o", "é?я"]\n'.encode().replace(b"?", b"\xff")
    assert seen(content) == [("é\ufffdя", 3000)]


@pytest.mark.parametrize(
    ("later", "corner"), [("b", (1, 2, 3)), ("\x1b]111\a", (0x11, 0x14, 0x1C))]
)
def test_a_background_that_is_set_for_good_fills_the_padding_too(ttt, cast, later, corner):
    ttt("render", cast(text_of([0, "o", "\x1b]11;#010203\aa"], [1, "o", later])), "--gif=a.gif")
    first, *_, last = decoded(Path("a.gif").read_bytes())[0]
    assert tuple(first[0, 0, :3]) == tuple(first[20, 65, :3]) == (1, 2, 3)
    assert tuple(last[0, 0, :3]) == corner
