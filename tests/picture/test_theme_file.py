"""One theme, as each terminal writes it."""

import json
import plistlib
from dataclasses import replace

import pytest

from tictactoe_cli.errors import ExportError
from tictactoe_cli.frames.style import ANSI_NAMES
from tictactoe_cli.picture.theme import THEMES, Theme, to_hex
from tictactoe_cli.picture.theme_file import theme_from
from tictactoe_cli.picture.theme_lookup import find_theme

THEME = Theme((238, 221, 204), (1, 2, 3), tuple((10 * n, 250 - n, 7 * n) for n in range(16)))
FG, BG, *PALETTE = map(to_hex, (THEME.foreground, THEME.background, *THEME.palette))
NAMED = {
    name.replace(f"_{name[7:8]}", name[7:8].upper()): colour
    for name, colour in zip(ANSI_NAMES, PALETTE, strict=True)
}
VHS = {"name": "Mine", "foreground": FG, "background": BG, "cursor": "#090909", **NAMED}
WINDOWS = json.dumps({**VHS, "selectionBackground": "#444444"}).replace("cursor", "cursorColor")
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
        "[colors.cursor]\ncursor = '#090909'\ntext = 'CellBackground'\n"
    ),
    "kitty.conf": (
        f"# color1 #000000\nforeground\t{FG}\nbackground   {BG}\nselection_background none\n"
        f"background_opacity 0.9\n{lines('color{} {}')}color16 #123456\n"
        "  cursor rgb:09/09/09\ncursor_text_color background\nurl_color #0000ff\n"
    ),
    "ghostty": (
        f"{lines('palette = {}={}')}background = {BG[1:]}\nforeground = {FG}\n"
        "cursor-color = #090909\nfont-family = Some Mono\n"
    ),
    "mine.itermcolors": plistlib.dumps({**ITERM, "Use Tab Color": False}).decode(),
    "commented.json": (
        f'{{"help": "https://example.org/*,]", // where\n "schemes": [/* one\n */ {WINDOWS},\n],}}'
    ),
    "tilix.json": json.dumps(
        {"foreground-color": FG, "background-color": BG, "badge-color": FG, "palette": PALETTE}
    ),
    "wezterm": (
        f"[colors]\nforeground = '{FG}'\nbackground = '{BG}'\ncursor_bg = '#090909'\n"
        f"ansi = {PALETTE[:8]}\nbrights = {PALETTE[8:]}\n[colors.tab_bar]\nbackground = 'red'\n"
    ),
    ".Xresources": (
        f"! *.color1: #000000\n#define paper {BG}\nURxvt*foreground:\t{FG}\n*background : paper\n"
        f"{lines('*.color{}: {}')}XTerm.vt100.cursorColor: #090909\nXmessage*background: red\n"
    ),
    "colors.properties": f"foreground: {FG}\nbackground={BG}\n{lines('color{}: {}')}",
    "foot.ini": (
        f"font=mono:size=9\n[colors-dark]\nforeground={FG[1:]}\nbackground={BG[1:]} # deep\n"
        f"cursor=none\n{lines('regular{}={}', PALETTE[:8], range(8)).replace('#', '')}"
        f"{lines('bright{}={}', PALETTE[8:], range(8)).replace('#', '')}"
        "[colors-light]\nbackground=ffffff\n"
    ),
    "mine.colorscheme": lines(
        "[{}]\nColor={}",
        [",".join(map(str, rgb)) for rgb in (THEME.foreground, THEME.background, *THEME.palette)],
        ["Foreground", "Background", *(f"Color{n % 8}{'Intense' * (n > 7)}" for n in range(16))],
    )
    + "[Color1Faint]\nColor=0,0,0\n",
}


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
@pytest.mark.parametrize("name", FILES)
def test_a_terminals_file_gives_its_theme(tmp_path, name, encoding, newline):
    (path := tmp_path / name).write_text(FILES[name], encoding, newline=newline)
    has_cursor = name not in ("tilix.json", "colors.properties", "foot.ini", "mine.colorscheme")
    assert find_theme(str(path)) == replace(THEME, cursor=(9, 9, 9) if has_cursor else None)


def test_foot_gives_the_cursors_text_first(tmp_path):
    (path := tmp_path / "foot.ini").write_text(FILES["foot.ini"].replace("none", "010101 0a0b0c"))
    assert find_theme(path).cursor_colours() == ((1, 1, 1), (10, 11, 12))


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
        (
            "gogh.yml",
            f"foreground: '{FG}'\nbackground: '{BG}'\n{lines('c_{}: {!r}')}",
            "unknown keys",
        ),
        (
            "a.json",
            json.dumps({"foreground": FG, "background": BG, "all": PALETTE}),
            "unknown keys",
        ),
        ("settings.json", '{"schemes": []}', "no theme in it.*Konsole"),
        ("kitty.conf", "foreground #fff\nbackground #000\ncolor1 $RED\n", r"color1 is '\$RED'"),
        ("a.json", "", "no colours"),
        ("a.json", "7", "no theme in it"),
        ("a.json", '{/* one\ntwo */\n"red" "#ff0000"}', "line 3"),
        ("a.itermcolors", "<plist><dict>", "no element found"),
        ("a.itermcolors", "<plist><true/></plist>", "no colours"),
        ("a.itermcolors", plistlib.dumps({"Ansi 1 Color": 3}).decode(), "lacks its red"),
    ],
)
def test_a_file_without_a_theme_names_the_cause(tmp_path, name, text, cause):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(ExportError, match=cause):
        find_theme(path)


BASE = f"foreground: '{FG}'\nbackground: '{BG}'\n"


@pytest.mark.parametrize("first", [0, 1])
@pytest.mark.parametrize("key", ["color_{:02}", "color{:02}", "Colour_{}"])
def test_colours_may_be_numbered_from_0_or_from_1(tmp_path, key, first):
    keys = [key.format(first + number) for number in range(16)]
    (tmp_path / "a.yml").write_text(BASE + lines("{}: {!r}", keys=keys))
    scheme = {"foreground": FG, "background": BG, **dict(zip(keys, PALETTE, strict=True))}
    (tmp_path / "a.json").write_text(json.dumps(scheme))
    assert find_theme(tmp_path / "a.yml") == find_theme(tmp_path / "a.json") == THEME


@pytest.mark.parametrize(
    ("name", "text", "key"),
    [
        ("a.yml", BASE + lines("color_{:02}: {!r}", PALETTE[1:], range(1, 16)), "color_01"),
        ("a.conf", f"{BASE}color1 #aa0000\nbright1 #ff0000\n", "bright1"),
        ("a.conf", f"{BASE}red #aa0000\nlight_red ff0000\n", "light_red"),
        ("a.toml", f"{BASE.replace(':', '=')}red='#a00'\n[light]\nred='#f00'\n", "light.red"),
    ],
)
def test_a_theme_never_takes_only_some_of_the_ansi_colours(tmp_path, name, text, key):
    (path := tmp_path / name).write_text(text)
    with pytest.raises(ExportError, match=f"unknown keys, such as '{key}'"):
        find_theme(path)


def test_a_few_colours_among_other_settings_are_a_theme(tmp_path):
    text = "color1 orange\ncolor16 #123456\nmark1_background #111111\nurl_color #0000ff\n"
    (path := tmp_path / "kitty.conf").write_text(BASE + text)
    assert find_theme(path).rgb("red") == (255, 165, 0)


@pytest.mark.parametrize(
    "line", ["color2 Green", "*color7: grey", "palette = 1=maroon", "*color4: blue2", "cursor tan3"]
)
def test_a_name_that_x11_means_otherwise_is_refused(tmp_path, line):
    (path := tmp_path / "colours").write_text(f"{BASE}{line}\n")
    with pytest.raises(ExportError, match=r"X11's colour of that name\. Write it as"):
        find_theme(path)
