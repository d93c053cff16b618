"""What the terminal answers when a program asks about it. It claims to be a plain xterm."""

import re

from ..frames.emulator.screen import (
    AUTOWRAP,
    CURSOR_KEYS,
    CURSOR_SHOWN,
    ORIGIN,
    SYNCHRONISED,
    Screen,
)
from ..frames.style import INDEXED_COLOURS
from ..picture.theme import Rgb, Theme

CELL_PIXELS = 10, 20
_FIXED = {
    **dict.fromkeys(["[c", "[0c", "Z"], "[?62;22c"),  # a VT220 with colour
    **dict.fromkeys(["[>c", "[>0c"], "[>1;10;0c"),
    "[5n": "[0n",
    "[16t": f"[6;{CELL_PIXELS[1]};{CELL_PIXELS[0]}t",
}


def answer_to(control: str, screen: Screen, theme: Theme) -> str:
    """Nothing, if `control` is no question that we know."""
    question = control.removeprefix("\x1b")
    if question.startswith("]"):
        return _colours(question, theme)
    answer = _FIXED.get(question) or _about_screen(question, screen)
    return answer and "\x1b" + answer


def _about_screen(question: str, screen: Screen) -> str:
    if question in ("[6n", "[?6n"):
        return f"{question[:-2]}{screen.row + 1};{min(screen.x + 1, screen.columns)}R"
    if question == "[18t":
        return f"[8;{screen.height};{screen.columns}t"
    if question == "[14t":
        return f"[4;{screen.height * CELL_PIXELS[1]};{screen.columns * CELL_PIXELS[0]}t"
    if asked := re.fullmatch(r"\[\?([0-9]{1,5})\$p", question):
        mode = int(asked[1])
        known = mode in (CURSOR_KEYS, ORIGIN, AUTOWRAP, CURSOR_SHOWN, SYNCHRONISED)
        is_set = screen.held is not None if mode == SYNCHRONISED else mode in screen.modes
        return f"[?{mode};{0 if not known else 1 if is_set else 2}$y"
    return ""


def _colours(question: str, theme: Theme) -> str:
    end = "\x07" if question.endswith("\x07") else "\x1b\\"
    command, *parts = question[1:].removesuffix("\x07").split(";")
    asked: list[tuple[object, Rgb]] = []
    if command == "4":
        asked = [
            (f"4;{number}", theme.rgb(INDEXED_COLOURS[int(number)]))
            for number, part in zip(parts[::2], parts[1::2], strict=False)
            if part == "?" and number.isdecimal() and int(number) < len(INDEXED_COLOURS)
        ]
    elif command in ("10", "11", "12"):  # the text, the background and the cursor
        colours = {10: theme.foreground, 11: theme.background, 12: theme.foreground}
        numbers = range(int(command), 13)
        asked = [(n, colours[n]) for n, part in zip(numbers, parts, strict=False) if part == "?"]
    return "".join(
        f"\x1b]{name};rgb:{'/'.join(f'{level * 257:04x}' for level in rgb)}{end}"
        for name, rgb in asked
    )
