"""Cuts a terminal's output into text and controls. It knows their syntax, and not their meaning.

Changes of style stay within the text, so that a whole coloured line is one piece.
"""

import re
from collections.abc import Iterator

# A sequence that is longer means nothing, and no more of it is kept.
LONGEST_SEQUENCE = 1024

_CANCEL = "\x18"
_EIGHT_BIT = re.compile("[\x80-\x9f]")
_CONTROL = re.compile(
    r"""
    ( [\x00-\x1f\x7f]
      (?: (?<!\x1b)                            # one character, such as a line feed
        | (?! \[ [0-9;:]{0,256}+ m )           # an escape, but for a change of style:
          (?: \[ [ -?]*+ [@-~]?                #   a control sequence
            | \] [^\x07\x18\x1a\x1b]*+ \x07?   #   a command, such as a title or a link
            | [PX^_] [^\x18\x1a\x1b]*+         #   another string, such as a picture
            | [ -/]*+ [0-~]?                   #   any other
          )
      )
    )
    """,
    re.VERBOSE,
)
_UNFINISHED = re.compile(r"\x1b(?:\[[ -?]*|\][^\x07]*|[PX^_].*|[ -/]*)", re.DOTALL)

# These act at once even in the middle of a sequence, which then goes on.
_ACTS = r"\x00-\x17\x19\x1c-\x1f\x7f"
_INTERRUPTED = re.compile(
    rf"\x1b(?=(?:\[[ -?]*+|[ -/]*+)[{_ACTS}])[{_ACTS}]*+(?:\[[ -?{_ACTS}]*+|[ -/{_ACTS}]*+)"
)


class Parser:
    def __init__(self) -> None:
        self._unfinished = ""

    def feed(self, output: str) -> Iterator[tuple[str, str]]:
        """Pairs of a text and the control after it. Either may be empty."""
        if not output.isascii():
            output = _EIGHT_BIT.sub(lambda code: "\x1b" + chr(ord(code[0]) - 0x40), output)
        pieces = _CONTROL.split(_INTERRUPTED.sub(_in_order, self._unfinished + output))
        self._unfinished = ""
        if len(pieces) > 1 and not pieces[-1] and _UNFINISHED.fullmatch(pieces[-2]):
            self._unfinished = pieces[-2][: LONGEST_SEQUENCE + 1]
            del pieces[-2:]
        return zip(pieces[::2], [*pieces[1::2], ""], strict=True)


def _in_order(interrupted: re.Match[str]) -> str:
    """The controls first and then the sequence. What its escape would have ended, CAN ends."""
    controls = re.findall(f"[{_ACTS}]", interrupted[0])
    return "".join([_CANCEL, *controls, re.sub(f"[{_ACTS}]", "", interrupted[0])])
