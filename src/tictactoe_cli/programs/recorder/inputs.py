"""Cuts what a terminal sends into text, keys, pastes and its own reports, and names the keys."""

import codecs
import re
from enum import Enum, auto
from functools import cache
from string import ascii_lowercase, digits, punctuation
from typing import NamedTuple

from ...frames.keyboard import KEY_NAMES, find_key


class Kind(Enum):
    TEXT = auto()
    PASTE = auto()
    KEY = auto()
    """One that a tape has a name for. A click is one too."""
    UNNAMED = auto()
    DRAG = auto()
    """The end of a drag, whose start was taken for a click."""
    REPORT = auto()
    """No act of the person: an answer to a program's question, a change of focus, and the like."""


class Input(NamedTuple):
    sent: str
    kind: Kind
    value: str = ""
    """The text, the key's name, or else the sequence that a tape has to send."""

    @property
    def is_text(self) -> bool:
        return self.kind in (Kind.TEXT, Kind.PASTE)

    @property
    def is_enter(self) -> bool:
        return self.name in ENTER

    @property
    def is_answer(self) -> bool:
        """Whether the terminal sent it because the program has asked something."""
        return self.kind is Kind.REPORT and bool(_ANSWER.match(self.sent))

    @property
    def is_click(self) -> bool:
        return self.name.startswith("Click")

    @property
    def name(self) -> str:
        return self.value if self.kind is Kind.KEY else ""

    def code(self, in_cursor_mode: bool) -> bytes:
        """What the program gets. It was told of an xterm, and must take a key as from a tape."""
        sent = self.sent
        if sent in _OTHER_CODES and (key := find_key(self.name)):
            sent = (in_cursor_mode and key.in_cursor_mode) or key.sent
        return sent.encode(errors="surrogateescape")


ENTER = "Enter", "Ctrl+J"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
_STRING_START = r"\x1b(?:\][0-9]|P[0-9]?[>!$+]|_G)"
_PIECE = re.compile(
    rf"""
      (?P<text> [^\x00-\x1f\x7f]+ )
    | \x1b\[200~ (?P<paste> .*? ) \x1b\[201~
    | (?P<string> {_STRING_START} [^\x07\x1b]* (?:\x07|\x1b\\) )
    | (?P<unfinished> (?: \x1b\[200~.* | \x1b\[M.{{0,2}} | \x1b\[[ -?]*
                        | {_STRING_START}[^\x07\x1b]*\x1b? ) \Z )
    | \x1b\[M... | \x1b\[[ -?]*[@-~] | \x1bO[A-DFHP-S] | \x1bO[!-~]\Z
    | \x1b[^\x1b]\Z  # Alt with a key comes alone. Escape and a key may come at once.
    | .
    """,
    re.VERBOSE | re.DOTALL,
)
_ANSWER = re.compile(rf"{_STRING_START}|\x1b\[(?:[?>=].*|[0-9;]*(?:[Rnt]|\$y))")
_REPORT = re.compile(rf"{_ANSWER.pattern}|\x1b\[(?:[IO]|[0-9:;]*;[0-9]+:3[0-9;]*.)")
_MOUSE = re.compile(r"\x1b\[<([0-9]{1,4});([0-9]{1,5});([0-9]{1,5})([Mm])")
_KITTY_KEY = re.compile(
    r"\x1b\[(?P<code>[0-9]{1,6})(?::(?P<shifted>[0-9]{0,6}))?[0-9:]*"
    r"(?:;(?P<held>[0-9]{0,3})[0-9:]*)?(?:;(?P<text>[0-9]{1,6}))?u"
)
_XTERM_KEY = re.compile(r"\x1b\[27;(?P<held>[0-9]{1,3});(?P<code>[0-9]{1,6})~")
_KITTY_FUNCTION_KEYS = range(57344, 63744)
_KITTY_MODIFIER_KEYS = range(57441, 57455)
_MODIFIERS = {4: "Ctrl+", 2: "Alt+", 1: "Shift+"}
_LOCKS = 64 | 128
_MOTION = 32
_MAX_BURST = 256
"""More than this at once is a paste, whose letters are not looked at one by one."""
# What tmux, the Linux console and rxvt send in place of xterm's codes.
_OTHER_CODES = {
    **dict.fromkeys(["\x1b[1~", "\x1b[7~"], "Home"),
    **dict.fromkeys(["\x1b[4~", "\x1b[8~"], "End"),
    **{f"\x1b[1{number}~": f"F{number}" for number in (1, 2, 3, 4)},
}


class InputDecoder:
    def __init__(self) -> None:
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self.unfinished = ""
        """The start of a sequence whose end has not come yet."""
        self._click: tuple[int, int] | None = None

    def feed(self, data: bytes) -> list[Input]:
        text, self.unfinished = self.unfinished + self._decoder.decode(data), ""
        inputs = []
        for piece in _PIECE.finditer(text):
            if piece.lastgroup == "unfinished":
                self.unfinished = piece[0]
            elif piece.lastgroup == "text" and len(text) <= _MAX_BURST:
                inputs += [Input(char, Kind.TEXT, char) for char in piece[0]]
            elif piece.lastgroup in ("text", "paste"):
                kind = Kind[piece.lastgroup.upper()]
                inputs.append(Input(piece[0], kind, piece[piece.lastgroup]))
            elif piece.lastgroup or _REPORT.fullmatch(piece[0]):
                inputs.append(Input(piece[0], Kind.REPORT))
            else:
                inputs.append(Input(piece[0], *(self._mouse(piece[0]) or _key(piece[0]))))
        return inputs

    def flush(self) -> Input:
        """Take what is unfinished as it is, when no more has come."""
        sent, self.unfinished = self.unfinished, ""
        if sent.startswith(PASTE_START):
            return Input(sent, Kind.PASTE, sent.removeprefix(PASTE_START))
        return Input(sent, *_key(sent))

    def _mouse(self, sent: str) -> tuple[Kind, str] | None:
        if report := _MOUSE.fullmatch(sent):
            button, x, y = map(int, report.groups()[:3])
            is_release = report[4] == "m"
        elif sent.startswith("\x1b[M"):  # the oldest protocol, in which a byte is a number
            button, x, y = (ord(char) % 256 - 32 for char in sent[3:])
            is_release = button == 3
        else:
            return None
        if button & _MOTION:
            return Kind.REPORT, ""
        start, self._click = self._click, None
        if is_release and start == (x, y):
            return Kind.REPORT, ""
        if is_release and start:
            return Kind.DRAG, "\x1b[<0;{};{}M\x1b[<32;{x};{y}M\x1b[<0;{x};{y}m".format(
                *start, x=x, y=y
            )
        if button == 0 and not is_release:
            self._click = x, y
            return Kind.KEY, f"Click {x - 1} {y - 1}"
        return Kind.UNNAMED, sent


def keys_of(paste: Input) -> list[Input]:
    """As a terminal sends it that has not been asked to mark a paste."""
    decoder = InputDecoder()
    keys = decoder.feed(paste.value.replace(PASTE_START, "").encode(errors="surrogateescape"))
    return [*keys, decoder.flush()] if decoder.unfinished else keys


def name_of(sent: str) -> str | None:
    """The name in a tape of the key that sends this."""
    return _names().get(sent)


def _key(sent: str) -> tuple[Kind, str]:
    if name := name_of(sent):
        return Kind.KEY, name
    if not (key := _KITTY_KEY.fullmatch(sent) or _XTERM_KEY.fullmatch(sent)):
        return Kind.UNNAMED, sent
    # The program has asked the terminal for kitty's or xterm's longer codes.
    parts = key.groupdict()
    code = int(parts.get("text") or parts.get("shifted") or parts["code"])
    held = int(parts["held"] or 1) - 1 & ~_LOCKS
    if code in _KITTY_MODIFIER_KEYS:
        return Kind.REPORT, ""
    if code in _KITTY_FUNCTION_KEYS or held > sum(_MODIFIERS):
        return Kind.UNNAMED, sent
    if held <= 1 and (char := chr(code)).isprintable():
        return Kind.TEXT, char.upper() if held else char
    chord = "".join(name for bit, name in _MODIFIERS.items() if held & bit)
    chord += name_of(chr(code)) or chr(code)
    plain = find_key(chord)
    if plain and (name := name_of(plain.sent)) and name.count("+") == chord.count("+"):
        return Kind.KEY, name
    return Kind.UNNAMED, sent


@cache
def _names() -> dict[str, str]:
    """The plainest name for each code."""
    held = ["", "Ctrl+", "Alt+", "Shift+", "Ctrl+Alt+", "Ctrl+Shift+", "Alt+Shift+"]
    chords = [
        *KEY_NAMES,
        *(f"Ctrl+{char}" for char in ascii_lowercase.upper() + "\\]^_"),
        *(modifiers + name for modifiers in (*held, "Ctrl+Alt+Shift+") for name in KEY_NAMES),
        *(f"Alt+{char}" for char in ascii_lowercase + digits + punctuation),
        *(f"{m}{char}" for m in ("Alt+Shift+", "Ctrl+Alt+") for char in ascii_lowercase.upper()),
    ]
    names = dict(_OTHER_CODES)
    for chord in chords:
        if (key := find_key(chord)) and not key.sent.isprintable():
            names.setdefault(key.sent, chord)
            names.setdefault(key.in_cursor_mode or key.sent, chord)
    return names
