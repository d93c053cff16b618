"""What xterm sends for each key."""

from typing import NamedTuple

_PLAIN = {
    "Enter": "\r",
    "Tab": "\t",
    "Space": " ",
    "Backspace": "\x7f",
    "Escape": "\x1b",
    "Esc": "\x1b",
}
_CURSOR = dict(zip(["Up", "Down", "Right", "Left", "Home", "End"], "ABCDHF", strict=True))
_FUNCTION = dict(zip(["F1", "F2", "F3", "F4"], "PQRS", strict=True))
_NUMBERED = {
    "Insert": 2,
    "Delete": 3,
    "PageUp": 5,
    "PageDown": 6,
    **{f"F{key}": code for key, code in enumerate([15, 17, 18, 19, 20, 21, 23, 24], 5)},
}
_MODIFIERS = {"shift": 1, "alt": 2, "ctrl": 4}
# Signs are where a US keyboard has them.
_WITH_SHIFT = {
    **dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True)),
    "\t": "\x1b[Z",
}
_WITH_CTRL = {
    **dict(zip("2345678", "\0\x1b\x1c\x1d\x1e\x1f\x7f", strict=True)),
    " ": "\0",
    "-": "\x1f",
    "/": "\x1f",
    "?": "\x7f",
    "~": "\x1e",
    "\x7f": "\b",
}

KEY_NAMES = [*_PLAIN, *_CURSOR, *_FUNCTION, *_NUMBERED]
_BY_LOWER_CASE = {name.lower(): name for name in KEY_NAMES}


class Key(NamedTuple):
    sent: str
    in_cursor_mode: str | None = None
    """What is sent instead to a program that has asked for application cursor keys."""


def find_key(chord: str) -> Key | None:
    """The key of a name such as `Enter`, `Ctrl+C` or `Ctrl+Shift+Left`, in any case."""
    *held, name = [*chord[:-2].split("+"), "+"] if chord.endswith("++") else chord.split("+")
    modifiers = {modifier.lower() for modifier in held}
    if not modifiers <= _MODIFIERS.keys():
        return None
    name = _BY_LOWER_CASE.get(name.lower(), name)
    code = 1 + sum(_MODIFIERS[modifier] for modifier in modifiers)
    if name in _NUMBERED:
        return Key(f"\x1b[{_NUMBERED[name]}{f';{code}' if modifiers else ''}~")
    if letter := _CURSOR.get(name) or _FUNCTION.get(name):
        if modifiers:
            return Key(f"\x1b[1;{code}{letter}")
        return Key(f"\x1b[{letter}", f"\x1bO{letter}") if name in _CURSOR else Key(f"\x1bO{letter}")
    if name in _PLAIN or (modifiers and len(name) == 1):
        return _character_key(_PLAIN.get(name, name.lower()), modifiers)
    return None


def _character_key(sent: str, modifiers: set[str]) -> Key:
    if "shift" in modifiers:
        sent = _WITH_SHIFT.get(sent, sent.upper())
    if "ctrl" in modifiers:
        has_control_code = len(sent) == 1 and "@" <= sent < "~"
        sent = chr(ord(sent) & 0x1F) if has_control_code else _WITH_CTRL.get(sent, sent)
    return Key("\x1b" * ("alt" in modifiers) + sent)
