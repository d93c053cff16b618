"""What keys send under each protocol. test_keys_beside_terminals.py compares with terminals."""

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.frames.key_encoding import code_of, sends_signal
from tictactoe_cli.frames.keyboard import Key, find_key


def screen_after(*sequences):
    screen = Screen(9, 2)
    Emulator(screen).write("".join(f"\x1b[{sequence}" for sequence in sequences))
    return screen


def sent(asked, keys):
    """With `^` for ESC."""
    screen = screen_after(*asked.split())
    codes = [code_of(find_key(key) or Key(key), screen).decode() for key in keys.split(" ")]
    return " ".join(codes).replace("\x1b", "^")


@pytest.mark.parametrize(
    ("asked", "keys", "codes"),
    [
        (">1u", "Ctrl+I Ctrl+M Ctrl+[ Escape", "^[105;5u ^[109;5u ^[91;5u ^[27u"),
        (">1u", "Tab Enter Backspace a A ! Shift+a é", "\t \r \x7f a A ! A é"),
        (">1u", "Shift+Tab Alt+a Ctrl++ Ctrl+Shift+!", "^[9;2u ^[97;3u ^[43;5u ^[49;6u"),
        (">1u ?1h", "Up F1 F3 Ctrl+F3 Alt+Delete", "^[A ^[P ^[13~ ^[13;5~ ^[3;3~"),
        (">2u", "Escape Ctrl+A Ctrl+1", "^^[27;1:3u \x01^[97;5:3u ^[49;5u^[49;5:3u"),
        (">3u", "a Enter Up", "a^[97;1:3u \r ^[A^[1;1:3A"),
        (">5u", "Ctrl+Shift+A Ctrl+A Shift+Enter", "^[97:65;6u ^[97;5u ^[13;2u"),
        (">8u", "a A ! Space Enter \r", "^[97u ^[97;2u ^[49;2u ^[32u ^[13u ^[13u"),
        (">8u", "É ß 漢 \x01 \ue0a0", "^[233;2u ^[223u ^[28450u \x01 \ue0a0"),
        (">24u", "a A Ctrl+A Tab", "^[97;;97u ^[97;2;65u ^[97;5u ^[9u"),
        (">31u", "A Enter", "^[97:65;2;65u^[97:65;2:3u ^[13u^[13;1:3u"),
        (">20u ?1h", "A Ctrl+I Up", "A \t ^OA"),
        (">1u ?1049h", "Escape Ctrl+F3", "^ ^[1;5R"),
        (">4;2m >1u", "Ctrl+I", "^[105;5u"),
        (">4;2m", "Ctrl+I Ctrl+M Ctrl+[", "^[27;5;105~ ^[27;5;109~ ^[27;5;91~"),
        (">4;2m", "a A ! Escape Shift+Tab Ctrl+F3", "a ^[27;2;65~ ! ^ ^[Z ^[1;5R"),
        (">4;1m", "A Ctrl+I Alt+a Ctrl+1 Ctrl+-", "A \t ^a ^[27;5;49~ ^[27;5;45~"),
    ],
)
def test_codes(asked, keys, codes):
    assert sent(asked, keys) == codes


@pytest.mark.parametrize(
    ("asked", "is_signal"),
    [("m", True), (">2u", True), (">4;1m", True), (">1u", False), (">4;2m", False)],
)
def test_ctrl_c_is_a_signal_only_while_it_is_a_control_character(asked, is_signal):
    assert sends_signal(find_key("Ctrl+C"), screen_after(asked)) == is_signal


def test_a_modifier_that_may_be_dropped_is_kept_under_a_protocol():
    key = find_key("Shift+Enter")._replace(may_drop_modifier=True)
    assert [code_of(key, screen_after(asked)) for asked in ("m", ">1u")] == [b"\r", b"\x1b[13;2u"]
