import pytest
from hypothesis import given
from hypothesis import strategies as st

from tictactoe_cli.frames.key_decoding import InputDecoder, Kind


def decoded(*reads):
    decoder = InputDecoder()
    inputs = [each for data in reads for each in decoder.feed(data)]
    return inputs + ([decoder.flush()] if decoder.unfinished else [])


def values(*reads):
    return [each.value for each in decoded(*reads) if each.kind is not Kind.REPORT]


@pytest.mark.parametrize(
    ("sent", "name"),
    [
        (b"\r", "Enter"),
        (b"\x7f", "Backspace"),
        (b"\x1b", "Escape"),
        (b"\x03", "Ctrl+C"),
        (b"\x00", "Ctrl+Space"),
        (b"\x1b[A", "Up"),
        (b"\x1bOA", "Up"),
        (b"\x1b[1;5D", "Ctrl+Left"),
        (b"\x1b[Z", "Shift+Tab"),
        (b"\x1b[1~", "Home"),
        (b"\x1b[15~", "F5"),
        (b"\x1bb", "Alt+b"),
        (b"\x1b[", "Alt+["),
        (b"\x1b[99;5u", "Ctrl+C"),
        (b"\x1b[27u", "Escape"),
        (b"\x1b[27;5;99~", "Ctrl+C"),
        (b"\x1b[<0;5;3M", "Click 4 2"),
        (b"\x1b[M \xa5#", "Click 132 2"),
    ],
)
def test_a_key_has_its_name(sent, name):
    assert [each.name for each in decoded(sent)] == [name]


@pytest.mark.parametrize(
    "report",
    [
        *(b"\x1b[12;40R", b"\x1b[?62;22c", b"\x1b[>1;10;0c", b"\x1b[?2026;2$y", b"\x1b[?0u"),
        *(b"\x1b[I", b"\x1b[8;24;80t", b"\x1b]11;rgb:00/00/00\x1b\\", b"\x1bP>|tmux 3.3\x1b\\"),
        *(b"\x1b[<35;5;3M", b"\x1b[97;1:3u", b"\x1b[1;1:3A", b"\x1b[57441;2u"),
    ],
)
def test_a_report_is_no_key_wherever_it_is_cut(report):
    for cut in range(4, len(report) + 1):
        assert values(b"a" + report[:cut], report[cut:] + b"b") == ["a", "b"]


def test_letters_in_a_longer_code_are_text():
    inputs = decoded(b"\x1b[97u\x1b[49:33;2u\x1b[27;2;65~")
    assert [each.value for each in inputs if each.is_text] == ["a", "!", "A"]


def test_escape_and_a_command_at_once():
    assert values(b"\x1b:q\r") == ["Escape", ":", "q", "Enter"]


def test_a_chord_that_a_tape_would_send_as_another_keeps_its_code():
    assert [(each.kind, each.value) for each in decoded(b"\x1b[13;2u")] == [
        (Kind.UNNAMED, "\x1b[13;2u")
    ]


def test_a_paste_is_one_input():
    assert values(b"\x1b[200~one\r", b"two\x1b[20", b"1~") == ["one\rtwo"]


def test_home_reaches_the_program_as_from_an_xterm():
    (home,) = decoded(b"\x1b[1~")
    assert (home.code(False), home.code(True)) == (b"\x1b[H", b"\x1bOH")


PIECES = [b"\x1b", b"[", b"]", b"O", b"M", b"<", b"0", b";", b"u", b"200~", b"\xff", "é".encode()]


@given(st.lists(st.lists(st.sampled_from(PIECES)).map(b"".join)))
def test_no_byte_is_lost_or_changed(reads):
    assert b"".join(each.code(False) for each in decoded(*reads)) == b"".join(reads)
