from pathlib import Path

import pytest
from PIL import Image

from tictactoe_cli import Style, read_frames


def still(ttt, content, *flags):
    Path("a.ansi").write_bytes(content)
    result = ttt("render", "a.ansi", "--frames=a.frames", *flags)
    (frame,) = read_frames("a.frames")
    return frame, result


def test_the_picture_fits_the_text(ttt):
    frame, _ = still(ttt, "\x1b[42mtop\x1b[K\x1b[m\n10%\r100% ✓\n\n".encode())
    assert frame.text == "top   \n100% ✓"
    assert frame.rows[0][-1].style == Style(bg="green")


def test_with_a_size_it_wraps_and_scrolls_as_a_terminal_does(ttt):
    with pytest.warns(UserWarning, match="lacks 1 row that"):
        assert still(ttt, b"one\nabcdef\n", "--size=4x2")[0].text == "abcd\nef  "


def test_output_that_powershell_saved(ttt):
    assert still(ttt, "\x1b[1mХід\r\n".encode("utf-16"))[0].text == "Хід"


def test_lines_that_do_not_fit_are_told_of(ttt_process, tmp_path):
    (tmp_path / "a.ans").write_text("".join(f"{n}\n" for n in range(300)))
    result = ttt_process("render", "a.ans", "-o", "a.txt", text=True)
    assert "lacks 100 rows that scrolled off the top; --scrollback" in result.stderr
    assert (tmp_path / "a.txt").read_text().split() == [str(n) for n in range(100, 300)]


def test_coloured_output_may_come_through_a_pipe(ttt):
    assert ttt("render", "-", "-o", "a.txt", input="\x1b[31mB2\x1b[0m\n").exit_code == 0
    assert Path("a.txt").read_text() == "B2\n"


def sauce(width):
    return b"\x1a" + (b"SAUCE00a title".ljust(94) + b"\x01\x01" + bytes([width])).ljust(128, b"\0")


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("a.ans", b"\xdb" * 80 + b"\x1b[2C\xb0\x03\r\n\x1aunseen", ["█" * 80, "  ░♥"]),
        ("art", b"\x1b[1m\xc9\xcd\xbb\xc8\xcd\xbc" + sauce(3), ["╔═╗", "╚═╝"]),
        ("a.ans", b"gone\r\n\x1b[2J\xb1", ["▒"]),
        ("a.ans", "╔═╗╚═╝".encode() + sauce(3), ["╔═╗", "╚═╝"]),
        ("a.ans", "é".encode() * 90, ["é" * 90]),
        ("a.ansi", b"caf\xe9", ["caf\ufffd"]),
        ("a.ans", "╔══╗".encode() + b"\xe2", ["╔══╗\ufffd"]),
    ],
    ids=["no record", "its own width", "cleared", "UTF-8 art", "no art", "no .ans", "cut UTF-8"],
)
def test_dos_art_has_its_code_page_and_width(ttt, name, content, lines):
    Path(name).write_bytes(content)
    ttt("render", name, "-o", "a.txt")
    assert Path("a.txt").read_text("utf-8").splitlines() == lines


def test_dos_art_has_the_colours_of_a_vga_card(ttt):
    Path("a.ans").write_bytes(b"\x1b[33m\xdb\x1b[1m\xdb")
    ttt("render", "a.ans", "-o", "a.png")
    with Image.open("a.png") as image:
        colours = {colour for _, colour in image.convert("RGB").getcolors()}
    assert colours == {(0, 0, 0), (0xAA, 0x55, 0), (0xFF, 0xFF, 0x55)}


@pytest.mark.parametrize("damage", [b"\xe9", b"\xe2\x94", b"\xff"])
def test_damage_costs_only_its_own_characters(ttt, damage):
    for content in (b"%b\n%b", b"%b\n%b\n"):
        frame, _ = still(ttt, content % ("\x1b[1m│ naïve ✓".encode(), "└─".encode() + damage))
        assert frame.text.split() == ["│", "naïve", "✓", "└─\ufffd"]
