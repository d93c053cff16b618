"""Each key is sent as kitty's own encoder has it, and as a real xterm sends it."""

import json
import shutil
import subprocess
import sys
from itertools import product
from string import ascii_lowercase, digits

import pytest

from tictactoe_cli.frames.emulator.emulator import Emulator
from tictactoe_cli.frames.emulator.screen import Screen
from tictactoe_cli.frames.key_encoding import code_of
from tictactoe_cli.frames.keyboard import KEY_NAMES, Key, find_key

pytestmark = pytest.mark.exhaustive

SIGNS = dict(zip("`-=[]\\;',./" + digits, '~_+{}|:"<>?)!@#$%^&*(', strict=True))
WITH_SHIFT = {**SIGNS, **{letter: letter.upper() for letter in ascii_lowercase}}
KEYS = [*WITH_SHIFT, *(name for name in KEY_NAMES if name != "Esc")]
HELD = [
    [name for name in names if name] for names in product(["", "shift"], ["", "alt"], ["", "ctrl"])
]


def ours(asked, held, name):
    screen = Screen(9, 2)
    Emulator(screen).write(asked)
    try:
        return code_of(find_key("+".join([*held, name])) or Key(name), screen).decode()
    except ValueError:
        return None


IN_KITTY = """
import json, sys
from kitty import fast_data_types as kitty
codes = []
for flags, held, name, upper in json.load(sys.stdin):
    name = " " if name == "Space" else name
    constant = "GLFW_FKEY_" + name.replace("Page", "Page_").upper()
    key = dict(
        key=ord(name) if len(name) == 1 else getattr(kitty, constant),
        shifted_key=ord(upper or "\\0"),
        mods=sum(getattr(kitty, "GLFW_MOD_" + m.upper().replace("CTRL", "CONTROL")) for m in held),
        key_encoding_flags=flags,
    )
    text = (held and upper or name) if len(name) == 1 and held in ([], ["shift"]) else None
    press = kitty.encode_key_for_tty(**key, text=text)
    codes.append(press + kitty.encode_key_for_tty(**key, action=kitty.GLFW_RELEASE))
print(json.dumps(codes))
"""


def kittys(cases):
    command = ["kitty", "+runpy", f"exec({IN_KITTY!r}, {{}})"]
    done = subprocess.run(command, input=json.dumps(cases), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.skipif(not shutil.which("kitty"), reason="kitty is not installed")
def test_kittys_protocol():
    # Older kittys have another F3, and release Enter, Tab and Backspace under any flags.
    cases = [
        (flags, held, name, WITH_SHIFT.get(name))
        for flags, held, name in product(range(32), HELD, KEYS)
        if flags & 1 and name != "F3"
        if held or flags & 8 or not flags & 2 or name not in ("Enter", "Tab", "Backspace")
    ]
    for (flags, held, name, _), code in zip(cases, kittys(cases), strict=True):
        assert ours(f"\x1b[>{flags}u", held, name) == code, (flags, held, name)


IN_XTERM = """
import json, os, select, subprocess, sys, tty
tty.setraw(0)
asked, keys, target = json.loads(sys.argv[1])
os.write(1, asked.encode() + b"\\x1b[5n")
os.read(0, 99)
presses = [word for key in keys for word in (key, "F12")]
window = ["mousemove", "--window", os.environ["WINDOWID"], "9", "9"]
subprocess.Popen(["xdotool", *window, "key", "--delay", "1", *presses])
got = b""
while got.count(b"\\x1b[24~") < len(keys) and select.select([0], [], [], 5)[0]:
    got += os.read(0, 9999)
with open(target, "w") as file:
    json.dump(got.decode().split("\\x1b[24~")[:-1], file)
"""
X_NAMES = {"Enter": "Return", "Space": "space", "Backspace": "BackSpace"}


def xterms(asked, cases, target):
    keys = [
        "+".join([*held, hex(ord(name)) if len(name) == 1 else X_NAMES.get(name, name)])
        for held, name in cases
    ]
    xterm = ["xterm", "-xrm", "*metaSendsEscape: true", "-xrm", "*backarrowKey: false"]
    xterm += ["-xrm", "*omitTranslation: fullscreen,scroll-lock,shift-fonts"]
    inside = [sys.executable, "-c", IN_XTERM, json.dumps([asked, keys, str(target)])]
    subprocess.run(["xvfb-run", "-a", *xterm, "-e", *inside], check=True, timeout=120)
    return json.loads(target.read_text())


@pytest.mark.skipif(
    not all(map(shutil.which, ["xterm", "xvfb-run", "xdotool"])),
    reason="needs xterm, xvfb-run and xdotool",
)
@pytest.mark.parametrize("level", [1, 2])
def test_modify_other_keys(level, tmp_path):
    # Left out is where xterm drops a modifier from the code, and we do not.
    cases = [
        (held, name)
        for held, name in product(HELD, [*WITH_SHIFT, *X_NAMES, "Tab", "Escape"])
        if level == 2 or len(held) < 2 or not ("alt" in held or name == "Tab")
    ]
    asked = f"\x1b[>4;{level}m"
    for (held, name), code in zip(cases, xterms(asked, cases, tmp_path / "codes"), strict=True):
        if (our := ours(asked, held, name)) is None:  # refused, as it would be another key
            assert not code.startswith("\x1b[27;"), (held, name)
        else:
            assert our == code, (held, name)
