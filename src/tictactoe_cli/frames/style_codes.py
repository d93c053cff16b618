"""A style as the parameters of SGR, the control that sets a terminal's style."""

from .style import COLOUR_NUMBERS, SWITCHES, UNDERLINE_STYLES, Style

_SWITCH_CODES = dict(zip(SWITCHES, [*"123479", "53"], strict=True))


def basic_codes(style: Style) -> list[str]:
    """A reset, and then all of `style` but the style and the colour of its underline."""
    codes = ["0", *(code for name, code in _SWITCH_CODES.items() if getattr(style, name))]
    for colour, base in ((style.fg, 30), (style.bg, 40)):
        if colour is None:
            continue
        number = COLOUR_NUMBERS.get(colour)
        if number is None:
            codes.append("{};2;{};{};{}".format(base + 8, *bytes.fromhex(colour[1:])))
        elif number < 16:
            codes.append(str(base + number % 8 + 60 * (number // 8)))
        else:
            codes.append(f"{base + 8};5;{number}")
    return codes


def underline_codes(style: Style) -> list[str]:
    codes = []
    if style.underline_style:
        codes.append(f"4:{UNDERLINE_STYLES.index(style.underline_style) + 2}")
    if (colour := style.underline_colour) in COLOUR_NUMBERS:
        codes.append(f"58:5:{COLOUR_NUMBERS[colour]}")
    elif colour:
        codes.append("58:2::{}:{}:{}".format(*bytes.fromhex(colour[1:])))
    return codes
