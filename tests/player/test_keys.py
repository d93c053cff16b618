import pytest
from prompt_toolkit.input.vt100_parser import Vt100Parser
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from tictactoe_cli.player.keys import Click, decode_keys


@pytest.mark.parametrize(
    ("sent", "keys"),
    [
        ("B2\r\n", ["b", "2", "enter"]),
        ("\n\r", ["enter", "enter"]),
        ("\x1b[A\x1bOD", ["up", "left"]),
        ("\x7f\x1b", ["backspace", "escape"]),
        ("и2Й", ["b", "2", "q"]),
        ("вдмі", ["b", "d", "v", "s"]),
        ("<", ["<"]),
        ("\x1b[<0;300;7M\x1b[<0;300;7m", [Click(299, 6)]),
        ("\x1b[M \udc90%", [Click(111, 4)]),
        ("\x1b[<2;3;7M\x1b[<64;3;7M", []),
        ("\x1b[1;99Ab", ["escape", "b"]),
    ],
)
def test_what_a_terminal_sends(sent, keys):
    presses = []
    Vt100Parser(presses.append).feed_and_flush(sent)
    assert list(decode_keys(presses)) == keys


def test_what_a_windows_console_reports_of_the_mouse():
    reports = ["LEFT;MOUSE_DOWN;12;3", "NONE;MOUSE_UP;12;3"]
    assert list(decode_keys(KeyPress(Keys.WindowsMouseEvent, r) for r in reports)) == [Click(12, 3)]
