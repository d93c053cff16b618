"""What xterm sends for each key."""

from typing import NamedTuple

from .emulator.screen import CURSOR_KEYS, Screen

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


# Under either of these flags of kitty's protocol, a chord comes as an escape code.
_KITTY_DISAMBIGUATES = 0b1001


class Chord(NamedTuple):
    """A key with a modifier that plain xterm drops: Shift+Enter sends the same as Enter."""

    name: str
    character: str
    modifiers: int
    """As escape codes have them: 1 more than the sum of the bits."""


class Key(NamedTuple):
    sent: str
    in_cursor_mode: str | None = None
    """What is sent instead to a program that has asked for application cursor keys."""
    chord: Chord | None = None

    @property
    def is_signal(self) -> bool:
        """Whether it is Ctrl+C, Ctrl+Z or Ctrl+\\, which the terminal turns into a signal."""
        return self.sent in ("\x03", "\x1a", "\x1c") and not self.chord


def code_of(key: Key, screen: Screen) -> bytes:
    """What `key` sends in the modes of `screen`. `ValueError` rather than send another key."""
    if key.chord:
        return _chord_code(key.chord, screen).encode()
    code = (CURSOR_KEYS in screen.modes and key.in_cursor_mode) or key.sent
    return code.encode(errors="replace")


def _chord_code(chord: Chord, screen: Screen) -> str:
    _, character, modifiers = chord
    if screen.kitty_keys & _KITTY_DISAMBIGUATES:
        return f"\x1b[{ord(character)};{modifiers}u"
    # At its first level, xterm leaves alone the keys that have a well-known meaning with Ctrl.
    is_well_known = character.isalpha() or character in " \x7f\x1b"
    if screen.modify_other_keys > is_well_known:
        is_shifted = modifiers - 1 & _MODIFIERS["shift"] and character.isprintable()
        return f"\x1b[27;{modifiers};{ord(_shifted(character) if is_shifted else character)}~"
    raise ValueError(
        "has asked for neither kitty's keyboard protocol nor xterm's modifyOtherKeys, so a "
        "terminal would drop a modifier and send another key"
    )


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
        character = _PLAIN.get(name, name.lower())
        sent, is_exact = _character_code(character, modifiers)
        return Key(sent, chord=None if is_exact else Chord(chord, character[0], code))
    return None


def _character_code(character: str, modifiers: set[str]) -> tuple[str, bool]:
    """What plain xterm sends, and whether that tells of every modifier."""
    sent, is_exact = character, True
    if "shift" in modifiers:
        sent = _shifted(character)
        is_exact = sent != character or character in _WITH_SHIFT.values()
    if "ctrl" in modifiers:
        has_control_code = len(sent) == 1 and "@" <= sent < "~"
        plain, sent = (
            sent,
            chr(ord(sent) & 0x1F) if has_control_code else _WITH_CTRL.get(sent, sent),
        )
        is_exact &= sent != plain and not ("shift" in modifiers and character.isalpha())
    return "\x1b" * ("alt" in modifiers) + sent, is_exact


def _shifted(character: str) -> str:
    return _WITH_SHIFT.get(character, character.upper())
