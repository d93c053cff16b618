"""One theme, as each terminal writes it."""

import json
import plistlib

import pytest

from tictactoe_cli.errors import ExportError
from tictactoe_cli.frames.style import ANSI_NAMES
from tictactoe_cli.picture.theme import THEMES, Theme, find_theme, to_hex
from tictactoe_cli.picture.theme_file import theme_from

THEME = Theme((238, 221, 204), (1, 2, 3), tuple((10 * n, 250 - n, 7 * n) for n in range(16)))
FG, BG, *PALETTE = map(to_hex, (THEME.foreground, THEME.background, *THEME.palette))
NAMED = {
    name.replace(f"_{name[7:8]}", name[7:8].upper()): colour
    for name, colour in zip(ANSI_NAMES, PALETTE, strict=True)
}
VHS = {"name": "Mine", "foreground": FG, "background": BG, "cursor": "#ffffff", **NAMED}
WINDOWS = json.dumps({**VHS, "selectionBackground": "#444444"})
WINDOWS = WINDOWS.replace("magenta", "purple").replace("Magenta", "Purple")


def lines(template, colours=PALETTE, keys=range(16)):
    return "".join(template.format(*pair) + "\n" for pair in zip(keys, colours, strict=True))


def iterm(colours, space="sRGB"):
    parts = "Red Component", "Green Component", "Blue Component"
    return {
        f"{key} Color": {"Color Space": space, **dict(zip(parts, rgb, strict=True))}
        for key, rgb in colours.items()
    }


ITERM = iterm(
    {
        key: [part / 255 for part in rgb]
        for key, rgb in [
            ("Foreground", THEME.foreground),
            ("Background", THEME.background),
            ("Cursor", (9, 9, 9)),
            *((f"Ansi {n}", rgb) for n, rgb in enumerate(THEME.palette)),
        ]
    }
)
FILES = {
    "vhs.json": json.dumps({**VHS, "meta": {"isDark": True}}),
    "scheme.json": f"// Add this to your schemes\n{WINDOWS}",
    "settings.json": f'{{"profiles": {{}}, "schemes": [{WINDOWS}]}}',
    "alacritty.toml": (
        f"[font]\nsize = 11\n[colors.primary]\nforeground = '{FG}'\nbackground = '0x{BG[1:]}'\n"
        f"[colors.normal]\n{lines('{} = {!r}', PALETTE[:8], ANSI_NAMES[:8])}"
        f"[colors.bright]\n{lines('{} = {!r}', PALETTE[8:], ANSI_NAMES[:8])}"
        "[colors.dim]\nred = '#000000'\n[colors.selection]\nbackground = 'CellForeground'\n"
    ),
    "kitty.conf": (
        f"# color1 #000000\nforeground\t{FG}\nbackground   {BG}\nselection_background none\n"
        f"background_opacity 0.9\n{lines('color{} {}')}color16 #123456\n"
    ),
    "ghostty": (
        f"{lines('palette = {}={}')}background = {BG[1:]}\nforeground = {FG}\n"
        "cursor-color = #ffffff\nfont-family = Some Mono\n"
    ),
    "mine.itermcolors": plistlib.dumps(ITERM).decode(),
}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
@pytest.mark.parametrize("name", FILES)
def test_a_terminals_file_gives_its_theme(tmp_path, name, encoding, newline):
    (path := tmp_path / name).write_text(FILES[name], encoding, newline=newline)
    assert find_theme(str(path)) == THEME


def test_iterms_wide_colours_in_a_binary_file_are_converted(tmp_path):
    # Pure sRGB red, in Display P3.
    colours = iterm({"Foreground": (0.9175, 0.2003, 0.1386), "Background": (0.5, 0.5, 0.5)}, "P3")
    (path := tmp_path / "a.itermcolors").write_bytes(
        plistlib.dumps(colours, fmt=plistlib.FMT_BINARY)
    )
    theme = find_theme(path)
    assert theme.foreground == (255, 0, 0)
    assert theme.background == pytest.approx((128, 128, 128), abs=1)


def test_a_few_colours_are_completed_from_a_base():
    theme = theme_from({"background": "#123", "red": "#f00", "orange": "#f80"}, THEMES["vhs"])
    assert (theme.background, theme.rgb("red")) == ((0x11, 0x22, 0x33), (255, 0, 0))
    assert (theme.foreground, theme.rgb("blue")) == ((221, 221, 221), THEMES["vhs"].rgb("blue"))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("kitty.conf", "font_size 12\n", "no colours"),
        ("alacritty.yml", "colors:\n  primary:\n    background: '#000000'\n", "no colours"),
        ("kitty.conf", "foreground #ffffff\nbackground #12345\n", "background is '#12345'"),
        ("themes.json", json.dumps([VHS, VHS]), "exactly one theme"),
        ("a.json", "7", "exactly one theme"),
        ("a.itermcolors", "<plist><dict>", "no element found"),
        ("a.itermcolors", "<plist><true/></plist>", "no colours"),
        ("a.itermcolors", plistlib.dumps({"Ansi 1 Color": 3}).decode(), "lacks its red"),
    ],
)
def test_a_file_without_a_theme_names_the_cause(tmp_path, name, text, cause):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(ExportError, match=cause):
        find_theme(path)
