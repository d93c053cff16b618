"""Cuts a terminal's output into text and controls. It knows their syntax, and not their meaning.

Changes of style stay within the text, so that a whole coloured line is one piece.
"""

import re

# A sequence that is longer means nothing, and no more of it is kept.
MAX_SEQUENCE_LENGTH = 1024
MAX_PICTURE_LENGTH = 50_000_000
SGR = r"\x1b\[[0-9;:]{0,256}+m"
"""Select Graphic Rendition: a change of style."""

_KEPT = MAX_SEQUENCE_LENGTH + 1
_CANCEL = "\x18"
_EIGHT_BIT = re.compile("[\x80-\x9f]")
_LETTERS = r"[^\x00-\x1f\x7f-\x9f]*+"
_TEXT_AND_CONTROL = re.compile(
    rf"""
    ( {_LETTERS} (?: {SGR} {_LETTERS} )* )
    ( \x1b
      (?: \[ [ -?]*+ [@-~]?                # a control sequence
        | [\]_] [^\x07\x18\x1a\x1b]*+ \x07?  # a command, such as a title or a CI's time stamp
        | [PX^k] [^\x18\x1a\x1b]*+         # another string, such as a picture or tmux's title
        | [ -/]*+ [0-~]?                   # any other escape
      )
    | .?                                   # one character, such as a line feed, or the end
    )
    """,
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(r"\x1b(?:\[[ -?]*|[\]_][^\x07]*|[PX^k].*|[ -/]*)", re.DOTALL)

# These controls act at once even in the middle of a sequence, which then goes on.
_C0 = r"\x00-\x17\x19\x1c-\x1f\x7f"
_INTERRUPTED = re.compile(
    rf"\x1b(?=(?:\[[ -?]*+|[ -/]*+)[{_C0}])[{_C0}]*+(?:\[[ -?{_C0}]*+|[ -/{_C0}]*+)"
)

_PICTURE_STARTS = ("\x1b_G", "\x1b]1337;File", "\x1b]1337;MultipartFile=")


def is_picture(control: str) -> bool:
    """Whether it belongs to kitty's graphics protocol or to iTerm2's, or is a sixel picture."""
    if control.startswith("\x1bP"):
        return control[2:64].lstrip("0123456789;").startswith("q")
    return control.startswith(_PICTURE_STARTS)


class Parser:
    def __init__(self) -> None:
        self._unfinished = ""
        self._rest: list[str] = []
        """Of a picture, what is not in `_unfinished`. It is kept apart, to be scanned only once."""
        self._rest_length = 0

    @property
    def is_within_sequence(self) -> bool:
        return bool(self._unfinished)

    def feed(self, output: str) -> list[tuple[str, str]]:
        """Pairs of a text and the control after it. Only at the end is there no control."""
        output, self._unfinished = self._unfinished + output, ""
        pairs: list[tuple[str, str]] = _TEXT_AND_CONTROL.findall(output)
        controls = "".join([control for _, control in pairs])
        if _EIGHT_BIT.search(controls) or _INTERRUPTED.search(controls):
            output = _EIGHT_BIT.sub(lambda code: "\x1b" + chr(ord(code[0]) - 0x40), output)
            pairs = _TEXT_AND_CONTROL.findall(_INTERRUPTED.sub(_reordered, output))
        is_unfinished = len(pairs) > 1 and _UNFINISHED.fullmatch(pairs[-2][1])
        if self._rest and not (is_unfinished and len(pairs) == 2):
            pairs[0] = "", self._whole_picture(pairs[0][1])
        if is_unfinished:
            text, control = pairs[-2]
            self._unfinished, rest = control[:_KEPT], control[_KEPT:]
            if rest and self._rest_length <= MAX_PICTURE_LENGTH and is_picture(control):
                self._rest.append(rest)
                self._rest_length += len(rest)
            pairs[-2:] = [(text, "")]
        return pairs

    def _whole_picture(self, control: str) -> str:
        rest, self._rest, self._rest_length = self._rest, [], 0
        return "".join([control[:_KEPT], *rest, control[_KEPT:]])


def _reordered(interrupted: re.Match[str]) -> str:
    """The controls first and then the sequence. A CAN ends any string before them."""
    controls = re.findall(f"[{_C0}]", interrupted[0])
    return "".join([_CANCEL, *controls, re.sub(f"[{_C0}]", "", interrupted[0])])
