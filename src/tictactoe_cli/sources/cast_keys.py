"""The keys in a cast's input events, which also hold what the terminal sent by itself."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ..errors import OptionError
from ..errors.messages import option_name
from ..frames.frame import MAX_SIZE, Frame, Size
from ..frames.keyboard import find_key
from ..timeline.events import KeyPress
from ..timeline.footer import Footer
from ..timeline.shown_keys import UNKNOWN_TEXT, distinct_code, is_named

# A reply in a string, a mouse report of X10, an escape sequence, or a key with or without Alt.
_UNIT = re.compile(
    r"(?s)\x1b[]P_][^\a\x1b]+(?:\a|\x1b\\|$)|\x1b\[M...|\x1b\[[0-?]*[ -/]*[@-~]|\x1bO[A-Z]"
    r"|\r\n|\x1b?[^\x1b]|\x1b"
)
_CLICK = re.compile(r"\x1b\[(?:<[012];\d+;\d+M|M[ !\"]..)")
_CURSOR_REPORT = re.compile(r"\x1b\[\d+;\d+R")  # which looks like F3 with a modifier
# Kitty's protocol and xterm's modifyOtherKeys. A key's release ends in `:3`, and is left out.
_NUMBERED_KEY = re.compile(
    r"\x1b\[(?P<code>\d{1,3})(?::\d*)*(?:;(?P<held>\d{1,3})(?::[12])?(?:;[\d:]+)?)?u"
    r"|\x1b\[27;(?P<xterm_held>\d{1,3});(?P<xterm_code>\d{1,3})~"
)
_NAMES = {9: "Tab", 13: "Enter", 27: "Escape", 32: "Space", 127: "Backspace"}
_MODIFIERS = {1: "Shift", 2: "Alt", 4: "Ctrl"}


def with_keys(
    frames: Iterable[Frame], typed: Sequence[tuple[int, str]], size: Size
) -> Iterator[Frame]:
    """`frames` above their keys. `typed` fills with input events, and their times, as they pass."""
    footer = Footer((), size[0], show_keys=True)
    if size[1] + footer.height > MAX_SIZE[1]:
        cause = f"{option_name('show_keys', True)} adds {footer.height} rows"
        raise OptionError(f"{cause}, and a frame may have {MAX_SIZE[1]}", option="show_keys")
    events: list[tuple[int, KeyPress]] = []

    def frames_then_events() -> Iterator[Frame]:
        yield from frames
        events.extend((ms, press) for ms, data in typed for press in _presses(data))

    return footer.beneath(frames_then_events(), events)


def _presses(data: str) -> Iterator[KeyPress]:
    """The keys and clicks in one input event. Replies to the program's queries are left out."""
    for unit in _UNIT.findall(data):
        sent = _plain(unit)
        if sent.isprintable():
            yield KeyPress(sent, UNKNOWN_TEXT)
        elif _CLICK.fullmatch(sent):
            yield KeyPress(None)
        elif is_named(sent) and not _CURSOR_REPORT.fullmatch(sent):
            yield KeyPress(sent)


def _plain(sent: str) -> str:
    """One code for each key, whichever modes the program had asked for."""
    if sent in ("\r\n", "\n"):  # a recorder that types for the user ends its lines so
        return "\r"
    if numbered := _NUMBERED_KEY.fullmatch(sent):
        code = int(numbered["code"] or numbered["xterm_code"])
        bits = int(numbered["held"] or numbered["xterm_held"] or 1) - 1
        held = [name for bit, name in _MODIFIERS.items() if bits & bit]
        key = find_key("+".join([*held, _NAMES.get(code, chr(code))]))
        return distinct_code(key) if key else chr(code)
    return re.sub(r"^\x1bO(?=[A-DFH])", "\x1b[", sent)
