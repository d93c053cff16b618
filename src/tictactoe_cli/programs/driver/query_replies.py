"""What the terminal answers when a program asks about it. It claims to be a plain xterm."""

import re

from ...frames.emulator.palette import BACKGROUND, CURSOR, FOREGROUND, Palette
from ...frames.emulator.screen import CELL_PIXELS, Screen
from ...frames.style import INDEXED_COLOURS
from ...frames.style_codes import basic_codes, underline_codes
from ...picture.theme import Rgb, Theme, to_hex

_MODE_STATES = {None: 0, True: 1, False: 2}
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
        return _colours(question, theme, screen.palette)
    answer = _FIXED.get(question) or _about_screen(question, screen)
    return answer and "\x1b" + answer


def _about_screen(question: str, screen: Screen) -> str:
    if question in ("[6n", "[?6n"):
        return f"{question[:-2]}{screen.row + 1};{screen.column + 1}R"
    if question == "P$qm":  # DECRQSS, by which Neovim finds out that we have curly underlines
        style = screen.pen.style
        straight = style._replace(underline=style.underline and not style.underline_style)
        codes = [*basic_codes(straight), *underline_codes(style), *["8"] * screen.pen.hidden]
        return f"P1$r{';'.join(codes)}m\x1b\\"
    if question == "[?u":
        return f"[?{screen.kitty_keys}u"
    if question == "[?4m":  # XTQMODKEYS
        return f"[>4;{screen.modify_other_keys}m"
    if question == "[18t":
        return f"[8;{screen.height};{screen.columns}t"
    if question == "[14t":
        return f"[4;{screen.height * CELL_PIXELS[1]};{screen.columns * CELL_PIXELS[0]}t"
    if asked := re.fullmatch(r"\[(\??)([0-9]{1,5})\$p", question):  # DECRQM
        private, mode = asked[1], int(asked[2])
        state = screen.private_mode(mode) if private else screen.mode(mode)
        return f"[{private}{mode};{_MODE_STATES[state]}$y"
    return ""


def _colours(question: str, theme: Theme, palette: Palette) -> str:
    end = "\x07" if question.endswith("\x07") else "\x1b\\"
    command, *parts = question[1:].removesuffix("\x07").split(";")
    asked: list[tuple[object, str, Rgb]] = []
    if command == "4":
        pairs = zip(parts[::2], parts[1::2], strict=False)
        numbers = [int(number) for number, part in pairs if part == "?" and number.isdecimal()]
        names = {number: INDEXED_COLOURS[number] for number in numbers if number < 256}
        asked = [(f"4;{number}", name, theme.rgb(name)) for number, name in names.items()]
    elif command in ("10", "11", "12"):
        colours = [
            (10, FOREGROUND, theme.foreground),
            (11, BACKGROUND, theme.background),
            (12, CURSOR, theme.cursor or theme.foreground),
        ][int(command) - 10 :]
        asked = [colour for colour, part in zip(colours, parts, strict=False) if part == "?"]
    return "".join(
        f"\x1b]{key};{_x11_name(palette.changed.get(name) or to_hex(rgb))}{end}"
        for key, name, rgb in asked
    )


def _x11_name(colour: str) -> str:
    return "rgb:" + "/".join(colour[at : at + 2] * 2 for at in (1, 3, 5))
