"""What a key sends, in the keyboard protocol that the program has asked for.

These are kitty's keyboard protocol, xterm's modifyOtherKeys, or neither. Shift, Alt and Ctrl come
only as modifiers of another key, and a key is released at once.
"""

import re

from .emulator.private_modes import CURSOR_KEYS
from .emulator.screen import Screen
from .keyboard import CTRL, FUNCTION_KEYS, SHIFT, Key, shifted, unshifted

# The flags of kitty's protocol. Those for shifted keys and text only add to the others' codes.
_DISAMBIGUATE, _RELEASES, _SHIFTED_KEYS, _ALL_KEYS, _TEXT = 1, 2, 4, 8, 16
_KITTY_FUNCTION_KEYS = {**FUNCTION_KEYS, "F3": (13, "~")}  # CSI R would be a cursor's position
_FOR_A_SHELL = ("\r", "\t", "\x7f")
"""These stay as they are, so that `reset` can be typed after a program has crashed."""
_HAS_NO_KEY = re.compile("[\0-\b\n-\f\x0e-\x1a\x1c-\x1f\x80-\x9f\ud800-\uf8ff]")
"""Control characters, and those whose numbers kitty gives to keys. They are sent as they are."""


def code_of(key: Key, screen: Screen) -> bytes:
    """What `key` sends in the modes of `screen`. `ValueError` rather than send another key."""
    if not (code := _protocol_code(key, screen)) and key.chord:
        raise ValueError(
            "has asked for neither kitty's keyboard protocol nor xterm's modifyOtherKeys, so a "
            "terminal would drop a modifier and send another key"
        )
    code = code or (CURSOR_KEYS in screen.modes and key.in_cursor_mode) or key.sent
    return code.encode(errors="replace")


def sends_signal(key: Key, screen: Screen) -> bool:
    """Under a protocol, Ctrl+C may be an escape code, which has to be read like any other key."""
    return key.is_signal and code_of(key, screen).startswith(key.sent.encode())


def _protocol_code(key: Key, screen: Screen) -> str | None:
    if key.is_raw or _HAS_NO_KEY.match(key.base):
        return None
    if screen.kitty_keys & (_DISAMBIGUATE | _RELEASES | _ALL_KEYS):
        return _kitty_code(key, screen.kitty_keys)
    if key.base in FUNCTION_KEYS or not screen.modify_other_keys:
        return None
    base, modifiers, *_ = key = _on_keyboard(key)
    character = shifted(base) if modifiers & SHIFT else base
    is_modified = _at_level_1 if screen.modify_other_keys == 1 else _at_level_2
    number = 8 if base == "\x7f" and modifiers & CTRL else ord(character)
    return f"\x1b[27;{modifiers + 1};{number}~" if is_modified(key, character) else None


def _on_keyboard(key: Key) -> Key:
    """`A` is typed with Shift and `a`. But a chord such as Ctrl++ gets no Shift."""
    if key.base in FUNCTION_KEYS or (key.modifiers and not key.modifiers & SHIFT):
        return key
    base = unshifted(key.base)
    return Key(base, key.modifiers | SHIFT * (base != key.base))


# kitty's protocol


def _kitty_code(key: Key, flags: int) -> str:
    key = _on_keyboard(key)
    if key.base in _FOR_A_SHELL and not (key.modifiers or flags & _ALL_KEYS):
        return key.base
    is_character = key.base not in FUNCTION_KEYS and key.base not in (*_FOR_A_SHELL, "\x1b")
    text = key.sent if is_character and not key.modifiers & ~SHIFT else ""
    has_plain_code = (is_character and key.is_exact) or key == Key("\x1b")
    if flags & _ALL_KEYS:
        press = _kitty_event(key, flags, text=text if flags & _TEXT else "")
    elif text or (has_plain_code and not flags & _DISAMBIGUATE):
        press = key.sent
    else:
        press = _kitty_event(key, flags)
    return press + _kitty_event(key, flags, kind=":3") if flags & _RELEASES else press


def _kitty_event(key: Key, flags: int, *, kind: str = "", text: str = "") -> str:
    number, last = _KITTY_FUNCTION_KEYS.get(key.base) or (ord(key.base), "u")
    has_shifted = last == "u" and key.modifiers & SHIFT and shifted(key.base) != key.base
    fields = [
        f"{number}:{ord(shifted(key.base))}" if has_shifted and flags & _SHIFTED_KEYS else number,
        f"{key.modifiers + 1}{kind}" if key.modifiers or kind else "",
        ord(text) if text else "",
    ]
    parameters = ";".join(map(str, fields)).rstrip(";")
    return f"\x1b[{'' if parameters == '1' else parameters}{last}"


# xterm's modifyOtherKeys: whether a key that gives `character` comes as an escape code


def _at_level_1(key: Key, character: str) -> bool:
    """Only if it would lose a modifier, and has no well-known meaning with Ctrl."""
    if character in "-?":  # other terminals gave these a meaning with Ctrl, and xterm has none
        return bool(key.modifiers & CTRL)
    return not (key.is_exact or "@" <= character <= "\x7f" or character in " \x1b")


def _at_level_2(key: Key, character: str) -> bool:
    if key.modifiers == SHIFT:  # letters, but not most signs, nor Tab
        return "@" <= character <= "\x7f" or character in " \r\x1b"
    return bool(key.modifiers) and (key.modifiers, character) != (CTRL, "\x7f")
