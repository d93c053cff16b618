"""Inline pictures: sixel, kitty's and iTerm2's, as half blocks."""

import base64
import io
import json
import random
import re
import shutil
import subprocess
import warnings
import zlib

import pytest
from PIL import Image

from tictactoe_cli import Frame, Terminal, export, read_recording
from tictactoe_cli.framefile.writer import FrameFile
from tictactoe_cli.frames.emulator import parser
from tictactoe_cli.frames.emulator.pictures import decoding, iterm, kitty, sixel
from tictactoe_cli.frames.emulator.pictures.placeholders import MARKS
from tictactoe_cli.frames.emulator.pictures.sixel import decode_sixel

pytestmark = pytest.mark.filterwarnings("error")

COLOURS = {"r": "#ff0000", "g": "#00ff00", "b": "#0000ff", "w": "#ffffff"}
LETTERS = {colour: letter for letter, colour in COLOURS.items()}
HOLDER = "\U0010eeee"


def image_of(drawing, scale=10):
    """Each letter is a square that fills half a cell. A dot is transparent."""
    lines = drawing.split()
    image = Image.new("RGBA", (len(lines[0]), len(lines)))
    for y, line in enumerate(lines):
        for x, letter in enumerate(line):
            image.paste(COLOURS.get(letter, "#00000000"), (x, y, x + 1, y + 1))
    return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)


def encoded(image, format="PNG"):
    image.save(file := io.BytesIO(), format)
    return base64.b64encode(file.getvalue()).decode()


def as_kitty(image, keys="", chunk=4096):
    data = encoded(image)
    chunks = [data[at : at + chunk] for at in range(0, len(data), chunk)]
    first = f"\x1b_Ga=T,f=100,{keys}{',' * bool(keys)}m=1\x1b\\"
    return first + "".join(f"\x1b_Gm=1;{chunk}\x1b\\" for chunk in chunks) + "\x1b_Gm=0\x1b\\"


def as_iterm(image, fields="", format="PNG"):
    return f"\x1b]1337;File=inline=1;{fields}:{encoded(image, format)}\a"


def as_iterm_in_parts(image):
    parts = "".join(f"\x1b]1337;FilePart={p}\a" for p in re.findall(".{1,50}", encoded(image)))
    return f"\x1b]1337;MultipartFile=inline=1\a{parts}\x1b]1337;FileEnd\a"


def as_sixel(image):
    pixels, bands = image.load(), []
    colours = sorted(colour for _, colour in image.getcolors() if colour[3])
    for top in range(0, image.height, 6):
        ys, lines = range(top, min(top + 6, image.height)), []
        for number, colour in enumerate(colours):
            bits = [
                sum((pixels[x, y] == colour) << y - top for y in ys) for x in range(image.width)
            ]
            line = "".join(chr(63 + column) for column in bits)
            lines.append(f"#{number}" + re.sub(r"(.)\1{3,}", lambda m: f"!{len(m[0])}{m[1]}", line))
        bands.append("$".join(lines))
    palette = "".join(
        "#{};2;{};{};{}".format(number, *(level * 100 // 255 for level in colour[:3]))
        for number, colour in enumerate(colours)
    )
    return f'\x1bP0;1q"1;1;{image.width};{image.height}{palette}{"-".join(bands)}\x1b\\'


PROTOCOLS = [as_sixel, as_kitty, as_iterm, as_iterm_in_parts]
FLAG = image_of("rg bw gr wb")
RED = image_of("rr rr")


def frame_of(*writes, size=(5, 3)):
    terminal = Terminal(size)
    for output in writes:
        terminal.write(output)
    return terminal.frame()


def drawing_of(frame):
    """Two lines for a row. Other text stands in both, as it is."""

    def halves(char, style):
        fg, bg = (LETTERS.get(colour, "?") if colour else "." for colour in style[:2])
        return {"▀": fg + bg, "▄": bg + fg, " ": bg + bg}.get(char, char * 2)

    rows = ([halves(*cell) for cell in row] for row in frame.rows)
    return " ".join("".join(line) for row in rows for line in zip(*row, strict=True))


def shown(*writes, size=(5, 3)):
    return drawing_of(frame_of(*writes, size=size))


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_picture_takes_its_place_between_the_text(protocol):
    output = f"A{protocol(FLAG)}\r\nB"
    assert shown(output) == "Arg.. Abw.. .gr.. .wb.. B.... B...."
    assert Frame.from_ansi(output, (5, 3)) == frame_of(output)


@pytest.mark.parametrize(("protocol", "x"), [(as_sixel, 1), (as_kitty, 3), (as_iterm, 3)])
def test_where_the_cursor_ends(protocol, x):
    assert frame_of(f" {protocol(FLAG)}X").text.split("\n")[1].index("X") == x


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_the_screen_scrolls_to_make_room(protocol):
    assert shown(f"A\r\nB\r\n{protocol(FLAG)}") == "B.... B.... rg... bw... gr... wb..."


@pytest.mark.parametrize("picture", [as_kitty(FLAG, "C=1"), as_iterm(FLAG, "doNotMoveCursor=1")])
def test_a_picture_that_leaves_the_cursor_is_cut_off(picture):
    assert shown(f"A\r\n{picture}X", size=(3, 2)) == "A.. A.. Xg. Xw."


@pytest.mark.parametrize(
    ("picture", "drawing"),
    [
        (as_kitty(RED, "c=4,r=1"), "rrrr. rrrr. ..... ....."),
        (as_kitty(RED, "c=3"), "rrr.. rrr.. rrr.. ....."),
        (as_kitty(RED, "r=2"), "rrrr. rrrr. rrrr. rrrr."),
        (as_kitty(FLAG, "x=10,y=10,h=20"), "w.... r.... ..... ....."),
        (as_kitty(image_of("rgbwrgb rgbwrgb"), "C=1"), "rgbwr rgbwr ..... ....."),
        (as_iterm(RED, "width=4;height=1"), "rr... rr... ..... ....."),
        (as_iterm(RED, "width=4;height=1;preserveAspectRatio=0"), "rrrr. rrrr. ..... ....."),
        (as_iterm(RED, "width=30px;height=auto"), "rrr.. rrr.. rrr.. ....."),
        (as_iterm(RED, "height=100%"), "rrrr. rrrr. rrrr. rrrr."),
        (as_iterm(image_of("rrggbbwwrr rrggbbwwrr")), "rgbwr ..... ..... ....."),
        (as_iterm(RED, format="TIFF"), "rr... rr... ..... ....."),
        (as_iterm(Image.new("I;16", (10, 10), 100)), "?.... ..... ..... ....."),
        (as_iterm(RED, "inline=0"), "..... ..... ..... ....."),
    ],
    ids=range(13),
)
def test_sizes(picture, drawing):
    assert shown(picture, size=(5, 2)) == drawing


@pytest.mark.parametrize(("kind", "mode"), [("24", "RGB"), ("32", "RGBA")])
@pytest.mark.parametrize(("compression", "pack"), [("", bytes), (",o=z", zlib.compress)])
def test_kittys_raw_pixels(kind, mode, compression, pack):
    data = base64.b64encode(pack(FLAG.convert(mode).tobytes())).decode().rstrip("=")
    sent = f"\x1b_Gi=7,f={kind},s=20,v=40{compression};{data}\x1b\\"
    assert frame_of(sent) == frame_of("")
    assert frame_of(sent, "\x1b_Ga=p,i=7\x1b\\") == frame_of(as_kitty(FLAG))


@pytest.mark.parametrize("protocol", [as_sixel, as_kitty])
def test_what_is_beneath_shows_where_a_picture_is_transparent(protocol):
    picture = protocol(image_of("r.. .r."))
    assert shown(f"\x1b[48;2;0;0;255mABC\r{picture}", size=(4, 1)) == "rbC. brC."


def test_thin_lines_on_a_transparent_ground_do_not_vanish():
    image = Image.new("RGBA", (20, 20))
    image.paste("#ff0000", (0, 3, 20, 4))
    assert shown(as_kitty(image), size=(3, 1)) == "rr. ..."


@pytest.mark.parametrize(
    ("keys", "is_gone"),
    [
        *[(keys, True) for keys in ("d=A", "d=i,i=5", "d=I,i=5,p=2", "d=r,x=4,y=6", "d=z,z=3")],
        *[(keys, True) for keys in ("d=p,x=2,y=1", "d=x,x=1", "d=y,y=1", "d=q,x=1,y=1,z=3")],
        *[(keys, False) for keys in ("d=i,i=6", "d=i,i=5,p=3", "d=c", "d=y,y=2", "d=z,z=-3")],
    ],
)
def test_deleting_kittys_picture_uncovers_the_text_even_after_scrolling(keys, is_gone):
    output = "\nABC\r" + as_kitty(RED, "i=5,p=2,z=3") + f"\x1b[S\x1b_Ga=d,{keys}\x1b\\"
    assert shown(output, size=(3, 3)).startswith("ABC ABC" if is_gone else "rrC rrC")


def test_kittys_placement_moves_when_it_is_placed_again():
    output = as_kitty(RED, "i=1,p=1") + "\x1b_Ga=p,i=1,p=1\x1b\\"
    assert shown(output, size=(5, 1)) == "..rr. ..rr."


def test_kittys_picture_can_lie_behind_the_text():
    assert shown("A\r", as_kitty(RED, "z=-1"), size=(3, 1)) == "Ar. Ar."


@pytest.mark.parametrize(
    ("key", "colour", "rows"),
    [
        (42, "5;42", ["00 01", "10 11"]),
        (0x010203, "2;1;2;3", ["0 ", "1 "]),
        (42 + (2 << 24), "5;42", ["002 ", "102 1"]),
    ],
)
def test_placeholders_show_the_picture(key, colour, rows):
    text = "\r\n".join(
        "".join(HOLDER + "".join(MARKS[int(n)] for n in cell) for cell in row.split(" "))
        for row in rows
    )
    output = as_kitty(FLAG, f"U=1,i={key},c=2,r=2") + f"\x1b[38;{colour}m{text}"
    assert shown(output, size=(3, 2)) == shown(*output, size=(3, 2)) == "rg. bw. gr. wb."
    assert drawing_of(Frame.from_ansi(output, (3, 2))) == "rg. bw. gr. wb."
    assert shown(output, f"\x1b_Ga=d,d=i,i={key}\x1b\\", size=(3, 2)) == "... ... ... ..."


def test_a_placeholder_without_a_picture_is_blank():
    with pytest.warns(UserWarning, match="not in the output"):
        assert frame_of(f"\x1b[31m{HOLDER}{MARKS[0]}\x1b[mX") == frame_of(" X")


def test_every_mark_numbers_a_column():
    line = ("rgb" * 99)[: len(MARKS)]
    holders = "".join(HOLDER + MARKS[0] + mark for mark in reversed(MARKS))
    output = as_kitty(image_of(f"{line} {line}", 1), "U=1,i=1,c=297,r=1") + "\x1b[31m" + holders
    assert shown(output, size=(297, 1)).split()[0] == line[::-1]


def test_the_frames_of_a_cast_and_of_saved_output_tell_of_a_picture(tmp_path):
    lines = [{"version": 2, "width": 5, "height": 3}, [0, "o", "A"], [1, "o", as_kitty(RED)]]
    (tmp_path / "a.cast").write_text("\n".join(map(json.dumps, lines)))
    (tmp_path / "a.ansi").write_text(as_sixel(RED))
    assert [frame.has_picture for frame in read_recording(tmp_path / "a.cast")] == [False, True]
    assert next(read_recording(tmp_path / "a.ansi")).has_picture


@pytest.mark.parametrize("names", [["a.txt"], ["a.svg", "a.cast"]])
def test_the_summary_says_that_a_picture_is_coarse(names, tmp_path):
    paths = [tmp_path / name for name in names]
    for file in export([frame_of(as_kitty(RED))] * 2, *paths):
        assert file.notes == ("inline pictures are coarse: two pixels to a cell",)
    assert not export([frame_of("▀")], *paths)[0].notes


def test_a_picture_passes_through_tmux():
    wrapped = "\x1bPtmux;" + as_iterm(FLAG).replace("\x1b", "\x1b\x1b") + "\x1b\\"
    assert frame_of(wrapped) == frame_of(as_iterm(FLAG))


@pytest.mark.parametrize(
    ("picture", "cause", "rows"),
    [
        ("\x1b_Ga=T,f=100,c=2,r=3;AAAA\x1b\\", "none of PNG", 3),
        ("\x1b_Ga=T,s=20,v=40;AAAA\x1b\\", "broken", 2),
        ("\x1b_Ga=T,s=20,v=40,o=z;é\x1b\\", "broken", 2),
        ("\x1b_Ga=T,s=9000,v=9000,c=1,r=2\x1b\\", "25 million pixels", 2),
        ("\x1b_Ga=p,i=9,r=2\x1b\\", "not in the output", 2),
        (as_kitty(RED, "c=1,r=999999999"), "1,000 columns or rows", 5),
        (as_iterm(FLAG, format="BMP")[:-61] + "\a", "broken", 2),
        (as_iterm(RED.convert("RGB"), "height=2", "EPS"), "none of PNG", 2),
        ('\x1bPq"1;1;20;40#1~~%~\x1b\\', "broken", 2),
        ("\x1bPq!999999999999~\x1b\\", "10,000 on a side", 1),
        ("\x1bPq" + "-" * 2000 + "~\x1b\\", "10,000 on a side", 5),
    ],
    ids=range(11),
)
def test_a_picture_that_cannot_be_drawn_leaves_room_and_one_warning(picture, cause, rows):
    with pytest.warns(UserWarning, match=f"left blank, because .*{cause}") as caught:
        frame = frame_of(picture, "\x1b[2J\x1b[H", picture, "\rX", size=(4, 5))
    assert frame == frame_of("\n" * (rows - 1) + "X", size=(4, 5))
    assert len(caught) == 1


@pytest.mark.parametrize("medium", "fts")
def test_a_file_that_a_picture_names_is_not_touched(medium, tmp_path):
    RED.save(path := tmp_path / "tty-graphics-protocol.png")
    name = base64.b64encode(bytes(path)).decode()
    with pytest.warns(UserWarning, match="named a file"):
        assert frame_of(f"\x1b_Ga=T,f=100,t={medium};{name}\x1b\\") == frame_of("")
    assert path.exists()


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_data_past_the_limit_is_dropped(protocol, monkeypatch):
    for module in (parser, decoding, iterm, kitty, sixel):
        monkeypatch.setattr(module, "MAX_PICTURE_LENGTH", 2000)
    output = protocol(image_of(random_drawing(random.Random(1), 150, 150), 1))
    with pytest.warns(UserWarning, match="takes more than 50 MB"):
        assert frame_of(*re.findall("(?s).{1,700}", output), "\x1b[HX") == frame_of("X")


@pytest.mark.parametrize(
    ("data", "pixel"),
    [
        ("#1;1;120;50;100@", (255, 0, 0, 255)),
        ("#1;1;0;50;100@", (0, 0, 255, 255)),
        ("#2@", (204, 33, 33, 255)),
        ("#9;2;0;50;200\r\n@$#9;2;0;0;0?", (0, 128, 255, 255)),
    ],
)
def test_sixels_colours(data, pixel):
    assert decode_sixel(data).tobytes() == bytes(pixel)


def random_drawing(rng, width, height):
    return " ".join("".join(rng.choices("rgbw.", k=width)) for _ in range(height))


def cut_at_random(rng, output):
    cuts = sorted(rng.choices(range(len(output) + 1), k=rng.choice([0, 3, 40])))
    return [output[start:end] for start, end in zip([0, *cuts], [*cuts, None], strict=True)]


@pytest.mark.parametrize("seed", range(15))
def test_any_sixel_picture_is_decoded_pixel_for_pixel(seed):
    rng = random.Random(seed)
    image = image_of(random_drawing(rng, rng.randint(1, 9), rng.randint(1, 9)), rng.randint(1, 5))
    assert decode_sixel(as_sixel(image).partition("q")[2][:-2]).tobytes() == image.tobytes()


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("seed", range(5))
def test_any_picture_arrives_however_its_output_is_cut(protocol, seed):
    rng = random.Random(seed)
    drawing = random_drawing(rng, 14, 6)
    output = protocol(image_of(drawing))
    if seed % 2:
        output = output.replace("\a", "\x9c").replace("\x1b\\", "\x9c").replace("\x1bP", "\x90")
    frame = frame_of(*cut_at_random(rng, output), size=(15, 3))
    assert drawing_of(frame).split() == [line + "." for line in drawing.split()]


def damaged_output(rng):
    """Pictures between other controls, with random changes to their text and to their files."""
    image = image_of(random_drawing(rng, rng.randint(1, 4), rng.randint(1, 4)), rng.choice([1, 9]))
    format = rng.choice(["PNG", "GIF", "WEBP", "BMP", "JPEG", "TIFF"])
    file = bytearray(base64.b64decode(encoded(image.convert("RGB"), format)))
    file[rng.randrange(len(file))] = rng.randrange(256)
    numbers = [0, 1, 1, 2, 3, 40, 1001, -1, 4294967295]
    keys = ",".join(f"{key}={rng.choice(numbers)}" for key in rng.sample("iIpcrxywhzCUsvP", 4))
    pieces = [
        *(protocol(image) for protocol in PROTOCOLS),
        as_kitty(image, keys),
        as_kitty(image, "U=1,i=1"),
        as_iterm(image, f"width={rng.choice(numbers)};height={rng.choice(numbers)}%"),
        f"\x1b]1337;File=inline=1:{base64.b64encode(file).decode()}\a",
        f"\x1b_Ga={rng.choice('pdT')},d={rng.choice('aincpqrxyz')},{keys}\x1b\\",
        "\x1b[31m" + "".join(rng.choices([HOLDER, HOLDER, *MARKS[:3], "\ufe0f", "\u200d"], k=6)),
        *("漢字", "text", "\r\n", "\x1b[?69h\x1b[2;4s", "\x1b[2;3r", "\x1b[9;9H", "\x1b[?1049h"),
        *("\x1b[H", "\x1b[S", "\x1b[P", "\x1b[@", "\x1b[?6h", "\x1b[4h", "\x1bc"),
    ]
    text = list("".join(rng.choices(pieces, k=8)))
    for _ in range(rng.randrange(6)):
        at = rng.randrange(len(text) + 1)
        text[at : at + rng.choice([0, 1, 1, 9])] = rng.choices('0199;,=:!#"$-~?é²\x18\x1b\a', k=2)
    return "".join(text)


def check_damaged_output(seed):
    rng = random.Random(seed)
    output, size = damaged_output(rng), (rng.randint(1, 7), rng.randint(1, 4))
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "an inline picture is left blank")
        whole, from_ansi = frame_of(output, size=size), Frame.from_ansi(output, size)
        assert frame_of(*cut_at_random(rng, output), size=size) == whole
    assert list(FrameFile.of([whole, from_ansi]).frames()) == [whole, from_ansi]  # checks each cell


def test_damaged_output_gives_a_valid_frame_however_it_is_cut():
    for seed in range(100):
        check_damaged_output(seed)


@pytest.mark.exhaustive
@pytest.mark.skipif(not shutil.which("sixel2png"), reason="libsixel is not installed")
@pytest.mark.parametrize("options", [[], ["-p", "16"], ["-t", "hls"], ["-E", "size"]])
def test_sixel_beside_libsixel(options, tmp_path):
    gradients = [Image.linear_gradient("L"), Image.radial_gradient("L"), Image.new("L", (256, 256))]
    Image.merge("RGB", gradients).resize((203, 97)).save(tmp_path / "in.png")
    subprocess.run(["img2sixel", *options, "-o", "six", "in.png"], cwd=tmp_path, check=True)
    subprocess.run(["sixel2png", "-i", "six", "-o", "out.png"], cwd=tmp_path, check=True)
    ours = decode_sixel((tmp_path / "six").read_text().partition("q")[2].removesuffix("\x1b\\"))
    theirs = Image.open(tmp_path / "out.png").convert("RGB")
    assert ours.size == theirs.size
    pairs = zip(ours.convert("RGB").tobytes(), theirs.tobytes(), strict=True)
    assert max(abs(our - their) for our, their in pairs) <= 3  # libsixel rounds to percent
