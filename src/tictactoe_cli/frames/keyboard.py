"""The keys, and what plain xterm sends for each. key_encoding.py has the other protocols."""

from typing import NamedTuple

_CHARACTERS = {
    "Enter": "\r",
    "Tab": "\t",
    "Space": " ",
    "Backspace": "\x7f",
    "Escape": "\x1b",
    "Esc": "\x1b",
}
FUNCTION_KEYS = {
    "Up": (1, "A"),
    "Down": (1, "B"),
    "Right": (1, "C"),
    "Left": (1, "D"),
    "Home": (1, "H"),
    "End": (1, "F"),
    **{f"F{key}": (1, letter) for key, letter in enumerate("PQRS", 1)},
    "Insert": (2, "~"),
    "Delete": (3, "~"),
    "PageUp": (5, "~"),
    "PageDown": (6, "~"),
    **{f"F{key}": (code, "~") for key, code in enumerate([15, 17, 18, 19, 20, 21, 23, 24], 5)},
}
"""The keys that have no character, each with the number and the last letter of its escape code."""

SHIFT, ALT, CTRL = 1, 2, 4
_MODIFIERS = {"ctrl": CTRL, "alt": ALT, "shift": SHIFT}
# Signs are where a US keyboard has them.
_WITH_SHIFT = dict(zip("`1234567890-=[]\\;',./", '~!@#$%^&*()_+{}|:"<>?', strict=True))
_WITHOUT_SHIFT = {upper: lower for lower, upper in _WITH_SHIFT.items()}
_WITH_CTRL = {
    **dict(zip("2345678", "\0\x1b\x1c\x1d\x1e\x1f\x7f", strict=True)),
    " ": "\0",
    "-": "\x1f",
    "/": "\x1f",
    "?": "\x7f",
    "~": "\x1e",
    "\x7f": "\b",
}

KEY_NAMES = [*_CHARACTERS, *FUNCTION_KEYS]
_BY_LOWER_CASE = {name.lower(): name for name in KEY_NAMES}
_BY_CHARACTER = {character: name for name, character in reversed(_CHARACTERS.items())}


class Chord(NamedTuple):
    """A key with a modifier that plain xterm drops: Shift+Enter sends the same as Enter."""

    name: str
    character: str
    modifiers: int
    """As escape codes have them: 1 more than the sum of the bits."""


class Key(NamedTuple):
    """A key with its modifiers. Without any, a character stands for whatever keys type it."""

    base: str
    """A character, or the name of one of `FUNCTION_KEYS`."""
    modifiers: int = 0
    may_drop_modifier: bool = False
    """Whether a program that has asked for no protocol may get Enter for Shift+Enter."""
    is_raw: bool = False
    """Whether it only stands for its bytes, which no protocol changes."""

    @property
    def sent(self) -> str:
        """What plain xterm sends, which is also what the key means to a shell."""
        if self.base not in FUNCTION_KEYS:
            return _character_code(self.base, self.modifiers)[0]
        number, last = FUNCTION_KEYS[self.base]
        if self.modifiers:
            return f"\x1b[{number};{self.modifiers + 1}{last}"
        return f"\x1b[{number}~" if last == "~" else f"\x1b{'O' if last in 'PQRS' else '['}{last}"

    @property
    def in_cursor_mode(self) -> str | None:
        """What is sent instead to a program that has asked for application cursor keys."""
        number, last = FUNCTION_KEYS.get(self.base, (0, ""))
        return f"\x1bO{last}" if number == 1 and not self.modifiers else None

    @property
    def is_exact(self) -> bool:
        """Whether `sent` tells of every modifier."""
        return self.base in FUNCTION_KEYS or _character_code(self.base, self.modifiers)[1]

    @property
    def chord(self) -> Chord | None:
        """Set if the key cannot be pressed for a program that has asked for no protocol."""
        if self.is_exact or self.may_drop_modifier:
            return None
        held = [name.capitalize() for name, bit in _MODIFIERS.items() if self.modifiers & bit]
        name = "+".join([*held, _BY_CHARACTER.get(self.base) or self.base.upper()])
        return Chord(name, self.base, self.modifiers + 1)

    @property
    def is_signal(self) -> bool:
        """Whether it is Ctrl+C, Ctrl+Z or Ctrl+\\, which a plain terminal turns into a signal."""
        return self.sent in ("\x03", "\x1a", "\x1c") and not self.chord


def find_key(chord: str) -> Key | None:
    """The key of a name such as `Enter`, `Ctrl+C` or `Ctrl+Shift+Left`, in any case."""
    *held, name = [*chord[:-2].split("+"), "+"] if chord.endswith("++") else chord.split("+")
    names = {modifier.lower() for modifier in held}
    if not names <= _MODIFIERS.keys():
        return None
    modifiers = sum(_MODIFIERS[modifier] for modifier in names)
    if known := _BY_LOWER_CASE.get(name.lower()):
        return Key(_CHARACTERS.get(known, known), modifiers)
    return Key(name.lower()[0], modifiers) if modifiers and len(name) == 1 else None


def shifted(character: str) -> str:
    """What its key types with Shift."""
    upper = _WITH_SHIFT.get(character, character.upper())
    return upper if len(upper) == 1 else character


def unshifted(character: str) -> str:
    """What its key types without Shift."""
    lower = _WITHOUT_SHIFT.get(character, character.lower()[0])
    return lower if shifted(lower) == character else character


def _character_code(character: str, modifiers: int) -> tuple[str, bool]:
    """What plain xterm sends, and whether that tells of every modifier."""
    sent, is_exact = character, True
    if modifiers & SHIFT:
        sent = "\x1b[Z" if character == "\t" else shifted(character)
        is_exact = sent != character or character in _WITHOUT_SHIFT
    if modifiers & CTRL:
        plain, has_control_code = sent, len(sent) == 1 and "@" <= sent < "~"
        sent = chr(ord(sent) & 0x1F) if has_control_code else _WITH_CTRL.get(sent, sent)
        is_exact &= sent != plain and not (modifiers & SHIFT and character.isalpha())
    return "\x1b" * bool(modifiers & ALT) + sent, is_exact
