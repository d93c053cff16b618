"""Cuts what a terminal sends into text, keys, pastes and its own reports, and names the keys."""

import codecs
import re
from enum import Enum, auto
from typing import NamedTuple

from .key_names import OTHER_CODES, name_of
from .keyboard import Key, find_key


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


class InputEvent(NamedTuple):
    sent: str
    kind: Kind
    value: str = ""
    """The text, the key's name, or else the sequence that a tape has to send."""
    key: Key | None = None
    """Also of a key such as Ctrl+Enter, for which a tape has no name."""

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
    def is_button_press(self) -> bool:
        """Of any of the mouse's three buttons. Only the left one makes a click."""
        return bool(_BUTTON_PRESS.fullmatch(self.sent))

    @property
    def name(self) -> str:
        return self.value if self.kind is Kind.KEY else ""

    def code(self, in_cursor_mode: bool) -> bytes:
        """What the program gets. It was told of an xterm, and must take a key as from a tape."""
        sent = self.sent
        if sent in OTHER_CODES and (key := self.key):
            sent = (in_cursor_mode and key.in_cursor_mode) or key.sent
        return sent.encode(errors="surrogateescape")


ENTER = "Enter", "Ctrl+J"
PASTE_START, PASTE_END = "\x1b[200~", "\x1b[201~"
_STRING_START = r"\x1b(?:\][0-9]|P[0-9]?[>!$+]|_G)"
_PIECES = rf"""
      (?P<text> [^\x00-\x1f\x7f]+ )
    | \x1b\[200~ (?P<paste> .*? ) \x1b\[201~
    | (?P<string> {_STRING_START} [^\x07\x1b]* (?:\x07|\x1b\\) )
    | (?P<unfinished> (?: \x1b\[200~.* | \x1b\[M.{{0,2}} | \x1b\[[ -?]*
                        | {_STRING_START}[^\x07\x1b]*\x1b? ) \Z )
    | \x1b\[M... | \x1b\[[ -?]*[@-~] | \x1bO[A-DFHP-S] | \x1bO[!-~]\Z | \x1b[^\x1b]%s | .
"""
_ANSWER = re.compile(rf"{_STRING_START}|\x1b\[(?:[?>=].*|[0-9;]*(?:[Rnt]|\$y))")
_REPORT = re.compile(rf"{_ANSWER.pattern}|\x1b\[(?:[IO]|[0-9:;]*;[0-9]+:3[0-9;]*.)")
_MOUSE = re.compile(r"\x1b\[<([0-9]{1,4});([0-9]{1,5});([0-9]{1,5})([Mm])")
_BUTTON_PRESS = re.compile(r'\x1b\[(?:<[012];[0-9;]+M|M[ !"]..)')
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


class InputDecoder:
    def __init__(self, *, alt_comes_alone: bool = True) -> None:
        """From a keyboard it does, so there ESC and a key within more input are two keys."""
        self._piece = re.compile(_PIECES % (r"\Z" * alt_comes_alone), re.VERBOSE | re.DOTALL)
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self.unfinished = ""
        """The start of a sequence whose end has not come yet."""
        self._click: tuple[int, int] | None = None

    def feed(self, data: bytes) -> list[InputEvent]:
        text, self.unfinished = self.unfinished + self._decoder.decode(data), ""
        inputs = []
        for piece in self._piece.finditer(text):
            if piece.lastgroup == "unfinished":
                self.unfinished = piece[0]
            elif piece.lastgroup == "text" and len(text) <= _MAX_BURST:
                inputs += [InputEvent(char, Kind.TEXT, char) for char in piece[0]]
            elif piece.lastgroup in ("text", "paste"):
                kind = Kind[piece.lastgroup.upper()]
                inputs.append(InputEvent(piece[0], kind, piece[piece.lastgroup]))
            elif piece.lastgroup or _REPORT.fullmatch(piece[0]):
                inputs.append(InputEvent(piece[0], Kind.REPORT))
            else:
                mouse = self._mouse(sent := piece[0])
                inputs.append(InputEvent(sent, *mouse) if mouse else InputEvent(sent, *_key(sent)))
        return inputs

    def flush(self) -> InputEvent:
        """Take what is unfinished as it is, when no more has come."""
        sent, self.unfinished = self.unfinished, ""
        if sent.startswith(PASTE_START):
            return InputEvent(sent, Kind.PASTE, sent.removeprefix(PASTE_START))
        return InputEvent(sent, *_key(sent))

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


def events_in(text: str, *, alt_comes_alone: bool = True) -> list[InputEvent]:
    """Those of input to which nothing more will come. A paste is taken as its keys."""
    decoder = InputDecoder(alt_comes_alone=alt_comes_alone)
    keys = text.replace(PASTE_START, "").replace(PASTE_END, "")
    events = decoder.feed(keys.encode(errors="surrogateescape"))
    return [*events, decoder.flush()] if decoder.unfinished else events


def _key(sent: str) -> tuple[Kind, str, Key | None]:
    if not (numbered := _KITTY_KEY.fullmatch(sent) or _XTERM_KEY.fullmatch(sent)):
        name = name_of(sent)
        return (Kind.KEY, name, find_key(name)) if name else (Kind.UNNAMED, sent, None)
    # The program has asked the terminal for kitty's or xterm's longer codes.
    parts = numbered.groupdict()
    code = int(parts.get("text") or parts.get("shifted") or parts["code"])
    held = int(parts["held"] or 1) - 1 & ~_LOCKS
    if code in _KITTY_MODIFIER_KEYS:
        return Kind.REPORT, "", None
    if code in _KITTY_FUNCTION_KEYS or held > sum(_MODIFIERS):
        return Kind.UNNAMED, sent, None
    chord = "".join(name for bit, name in _MODIFIERS.items() if held & bit)
    key = find_key(chord := chord + (name_of(char := chr(code)) or char))
    if held <= 1 and char.isprintable():
        return Kind.TEXT, key.sent if key else char, None
    if key and (name := name_of(key.sent)) and name.count("+") == chord.count("+"):
        return Kind.KEY, name, key
    return Kind.UNNAMED, sent, key
