"""The name of the key behind each code that a terminal sends."""

from functools import cache
from itertools import chain, combinations
from string import ascii_uppercase, digits, punctuation

from .keyboard import KEY_NAMES, Key, find_key

# What tmux, the Linux console and rxvt send in place of xterm's codes.
OTHER_CODES = {
    **dict.fromkeys(["\x1b[1~", "\x1b[7~"], "Home"),
    **dict.fromkeys(["\x1b[4~", "\x1b[8~"], "End"),
    **{f"\x1b[1{number}~": f"F{number}" for number in (1, 2, 3, 4)},
}


def name_of(sent: str) -> str | None:
    """As a tape spells it. A key that types a character has none."""
    return _names().get(sent)


def distinct_code(key: Key) -> str:
    """A code that tells Ctrl+Enter from Enter: kitty's. A key that types a character keeps that."""
    if key.chord and not key.sent.isprintable():
        return f"\x1b[{ord(key.chord.character)};{key.chord.modifiers}u"
    return key.sent


@cache
def _names() -> dict[str, str]:
    """The plainest name for each code: Enter, though Ctrl+M sends the same."""
    names = dict(OTHER_CODES)
    for held in chain(*(combinations(["Ctrl", "Alt", "Shift"], count) for count in range(4))):
        letters = ascii_uppercase.lower() if held == ("Alt",) else ascii_uppercase  # as in vhs
        for each in (*letters, *KEY_NAMES, *punctuation, *digits):
            name = "+".join([*held, each])
            if (key := find_key(name)) and not key.sent.isprintable():
                for code in key.sent, key.in_cursor_mode or key.sent, distinct_code(key):
                    names.setdefault(code, name)
    return names
