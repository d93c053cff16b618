"""What each control means, under its name in the specification."""

import re
from collections.abc import Callable
from functools import lru_cache

from ..text import printable
from .printing import repeat
from .screen import Screen

Action = Callable[[Screen], None]

_DEC_LINES = "".join(map(chr, range(ord("`")))) + "◆▒␉␌␍␊°±␤␋┘┐┌└┼⎺⎻─⎼⎽├┤┴┬│≤≥π≠£·"
_BRITISH = "".join(map(chr, range(ord("#")))) + "£"
_CHARSETS = {"0": _DEC_LINES, "A": _BRITISH}

_FIXED: dict[str, Action] = {
    "\b": lambda screen: screen.move_by(-1, 0),  # BS
    "\t": lambda screen: screen.tab(),  # HT
    "\n": lambda screen: screen.line_feed(),  # LF
    "\v": lambda screen: screen.line_feed(),  # VT
    "\f": lambda screen: screen.line_feed(),  # FF
    "\r": lambda screen: screen.to_line_start(),  # CR
    "\x0e": lambda screen: screen.invoke(1),  # SO
    "\x0f": lambda screen: screen.invoke(0),  # SI
    "\x1b7": lambda screen: screen.save_cursor(),  # DECSC
    "\x1b8": lambda screen: screen.restore_cursor(),  # DECRC
    "\x1bD": lambda screen: screen.index(),  # IND
    "\x1bE": lambda screen: screen.next_line(),  # NEL
    "\x1bH": lambda screen: screen.set_tab_stop(),  # HTS
    "\x1bM": lambda screen: screen.index(-1),  # RI
    "\x1bc": lambda screen: screen.reset(),  # RIS
    "\x1bn": lambda screen: screen.invoke(2),  # LS2
    "\x1bo": lambda screen: screen.invoke(3),  # LS3
    "\x1b#8": lambda screen: screen.fill_for_alignment(),  # DECALN
    "\x1b[u": lambda screen: screen.restore_cursor(),  # SCORC
    "\x1b[!p": lambda screen: screen.soft_reset(),  # DECSTR
}
# These take a count or a place, which is 1 where it is 0 or left out.
_COUNTED: dict[str, Callable[[Screen, int], None]] = {
    "@": lambda screen, n: screen.insert_cells(n),  # ICH
    "A": lambda screen, n: screen.move_by(0, -n),  # CUU
    "B": lambda screen, n: screen.move_by(0, n),  # CUD
    "C": lambda screen, n: screen.move_by(n, 0),  # CUF
    "D": lambda screen, n: screen.move_by(-n, 0),  # CUB
    "E": lambda screen, n: screen.to_line_start(n),  # CNL
    "F": lambda screen, n: screen.to_line_start(-n),  # CPL
    "G": lambda screen, n: screen.to_column(n - 1),  # CHA
    "I": lambda screen, n: screen.tab(n),  # CHT
    "L": lambda screen, n: screen.delete_lines(-n),  # IL
    "M": lambda screen, n: screen.delete_lines(n),  # DL
    "P": lambda screen, n: screen.delete_cells(n),  # DCH
    "S": lambda screen, n: screen.scroll(n),  # SU
    "T": lambda screen, n: screen.scroll(-n),  # SD
    "X": lambda screen, n: screen.erase_cells(n),  # ECH
    "Z": lambda screen, n: screen.tab(-n),  # CBT
    "`": lambda screen, n: screen.to_column(n - 1),  # HPA
    "a": lambda screen, n: screen.move_by(n, 0),  # HPR
    "b": repeat,  # REP
    "d": lambda screen, n: screen.to_row(n - 1),  # VPA
    "e": lambda screen, n: screen.to_row(screen.row + n),  # VPR
    "<u": lambda screen, n: screen.kitty_stack.pop(n),
}
# These take a selector, which is 0 where it is left out.
_SELECTIVE: dict[str, Callable[[Screen, int], None]] = {
    "J": lambda screen, part: screen.erase_in_display(part),  # ED
    "K": Screen.erase_in_line,  # EL
    "?J": Screen.erase_in_display,  # DECSED
    "?K": Screen.erase_in_line,  # DECSEL
    "g": Screen.clear_tab_stops,  # TBC
    ">u": lambda screen, flags: screen.kitty_stack.push(flags),
}
_MODES: dict[str, Callable[[Screen, int, bool], None]] = {
    "": Screen.set_mode,  # SM, RM
    "?": lambda screen, mode, on: screen.set_private_mode(mode, on),  # DECSET, DECRST
}


@lru_cache(maxsize=8192)
def action_of(control: str) -> Action | None:
    """None for a control that changes nothing on the screen."""
    if control in _FIXED:
        return _FIXED[control]
    if sequence := re.fullmatch(r"\x1b\[([<=>?]?)([0-9;]*)([@-~])", control):
        private, parameters, final = sequence.groups()
        return _control_sequence(private, [int(n or 0) for n in parameters.split(";")], final)
    if shape := re.fullmatch(r"\x1b\[([0-9]*) q", control):  # DECSCUSR
        return lambda screen: screen.set_cursor_shape(int(shape[1] or 0))
    if control.startswith(("\x1b]0;", "\x1b]2;")):
        title = printable(control[4:])
        return lambda screen: screen.set_title(title)
    if colours := re.fullmatch(r"\x1b\](1?1[012]|104|4)(?:;([^\x07]*))?\x07?", control):
        return lambda screen: screen.change_colours(colours[1], (colours[2] or "").split(";"))
    if designation := re.fullmatch(r"\x1b([()*+])(.)", control):  # SCS
        slot, charset = "()*+".index(designation[1]), _CHARSETS.get(designation[2])
        return lambda screen: screen.designate(slot, charset)
    return None


def _control_sequence(private: str, numbers: list[int], final: str) -> Action | None:
    name = private + final
    first, second, *_ = *numbers, 0
    if counted := _COUNTED.get(name):
        return lambda screen: counted(screen, first or 1)
    if selective := _SELECTIVE.get(name):
        return lambda screen: selective(screen, first)
    if name in ("H", "f"):  # CUP, HVP
        x, y = (second or 1) - 1, (first or 1) - 1
        return lambda screen: screen.move_to(x, y)
    if name == "r":  # DECSTBM
        return lambda screen: screen.set_margins((first or 1) - 1, (second or screen.height) - 1)
    if name == "s":  # SCOSC, DECSLRM
        return lambda screen: screen.save_cursor_or_set_side_margins(first, second)
    if name == "t" and first in (22, 23) and second in (0, 2):  # XTWINOPS
        return Screen.save_title if first == 22 else Screen.restore_title
    if name == "=u":
        return lambda screen: screen.kitty_stack.set(first, second or 1)
    if name in (">m", ">n") and (first == 4 or (name, numbers) == (">m", [0])):  # XTMODKEYS
        return lambda screen: screen.set_modify_other_keys(second if name == ">m" else 0)
    if final in "hl" and private in _MODES:

        def set_modes(screen: Screen) -> None:
            for mode in numbers:
                _MODES[private](screen, mode, final == "h")

        return set_modes
    return None
