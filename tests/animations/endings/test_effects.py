"""What the drawn endings have in common, and what each of them shows.

A place is a complex number, in columns and half rows. On the usual screen the middle of the
board is at 41.5 + 29j, and its cells are 18 apart across and 16 apart down.
"""

from cmath import phase
from functools import cache
from itertools import groupby, pairwise
from statistics import fmean

import pytest
from PIL import Image, ImageChops
from rich.color import Color, ColorSystem
from samples import DOUBLE_LINE, DRAW, O_WINS, REFERENCE, between, inked, length_ms

from tictactoe_cli import export, show
from tictactoe_cli.animations.endings.registry import rematch_endings
from tictactoe_cli.game.game import Game
from tictactoe_cli.picture.theme import THEMES
from tictactoe_cli.scene.layout import BoardLayout

DRAWN = [name for name in rematch_endings() if name != "fall"]
EACH = pytest.mark.parametrize("name", DRAWN)
LAYOUT = BoardLayout.for_screen(80, 30)
WON_POSITION = Game(start="XXXOO....")


@cache
def whole(name, game=REFERENCE, **keywords):
    return list(show(game, ending=name, **keywords))


def ticks(name, game=REFERENCE, **keywords):
    """The ending, with a frame for each twentieth of a second."""
    frames = between(whole(name, game, **keywords), name, "banner")
    return [frame for frame in frames for _ in range(frame.duration_ms // 10)][::5]


def middle(cell):
    x, y = LAYOUT.cell_origin(cell)
    return complex(x + 8.5, 2 * y + 7)


def places(frame, keep=lambda cell: True):
    return [complex(x + 0.5, 2 * y + 1) for (x, y), cell in inked(frame).items() if keep(cell)]


def centre(places):
    return sum(places) / len(places)


def is_dots(cell):
    return "⠀" < cell.char <= "⣿"


def is_solid(cell):
    return cell.char in "▀▄█"


def rgb(cell):
    return THEMES["dark"].colours(cell.style._replace(dim=False))[0]


def is_warm(cell):
    red, green, blue = rgb(cell)
    return cell.style.fg != "red" and red > 170 and blue < 100 and green < red


def named(colour):
    return lambda cell: cell.style.fg == colour


def assert_keeps_the_terms(name, game, **keywords):
    frames = whole(name, game, **keywords)
    start = [frame.marker for frame in frames].index(name)
    ending = between(frames, name, "banner")
    assert ending[0].rows == frames[start - 1].rows
    assert 2000 <= length_ms(ending) <= 5000
    assert all(frame.duration_ms % 10 == 0 for frame in ending), "a GIF cannot keep its time"
    assert not inked(ending[-1])
    assert len(inked(ending[-2])) <= 200, "it is cut off"
    assert len(ending) > 2


@EACH
@pytest.mark.parametrize(
    ("game", "keywords"),
    [
        (REFERENCE, {}),
        (DRAW, {"size": (20, 10), "calm": True}),
        (DOUBLE_LINE, {"size": (28, 15), "ascii": True}),
        (WON_POSITION, {"size": (16, 9)}),
        (O_WINS, {"size": (22, 4), "x_name": "漢字", "lang": "uk"}),
        (REFERENCE, {"size": (1, 1)}),
        (DRAW, {"size": (1, 1)}),
    ],
    ids=["usual", "draw", "double line", "no moves", "no board", "1x1", "1x1 draw"],
)
def test_it_goes_from_the_picture_before_to_a_blank_in_2_to_5_seconds(name, game, keywords):
    assert_keeps_the_terms(name, game, **keywords)


@EACH
@pytest.mark.exhaustive
def test_it_does_so_for_each_kind_of_game_on_screens_of_any_shape(name):
    sizes = [(80, 24), (120, 40), (160, 70), (2, 40), (100, 1), (3, 2), (41, 17), (16, 9)]
    for seed, size in enumerate(sizes):
        game = (DRAW, DOUBLE_LINE, O_WINS, WON_POSITION, "A1 B1 A2 B2 A3")[seed % 5]
        assert_keeps_the_terms(name, game, size=size, seed=seed, ascii=seed % 3 == 2)


@EACH
def test_it_varies_with_the_seed_and_with_nothing_else(name):
    first, again, other = (list(show(REFERENCE, seed, (16, 9), ending=name)) for seed in (1, 1, 2))
    assert first == again != other


@EACH
def test_in_ascii_it_has_signs_of_its_own_and_no_backgrounds(name):
    frames = ticks(name, DOUBLE_LINE, size=(28, 15), ascii=True)
    cells = {cell for frame in frames for cell in inked(frame).values()}
    assert all(char.isascii() and char != "?" and not style.bg for char, style in cells)
    assert {cell.char for cell in cells} >= set(".'")


def luminance(colour):
    linear = [((value / 255 + 0.055) / 1.055) ** 2.4 for value in colour]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("name", [name for name in DRAWN if name != "tumble"])
def test_its_own_colours_show_on_dark_and_light_paper_and_in_16_colours(name):
    styles = {cell.style for frame in ticks(name) for row in frame.rows for cell in row}
    colours = {colour for style in styles for colour in style[:2] if colour and colour[0] == "#"}
    assert len(colours) >= 10
    for colour in colours:
        # Not black, white or bright white, each of which is the paper of some terminal.
        assert Color.parse(colour).downgrade(ColorSystem.STANDARD).number not in (0, 7, 15), colour
        for theme in (THEMES["dark"], THEMES["light"]):
            darker, lighter = sorted(map(luminance, (theme.rgb(colour), theme.background)))
            assert (lighter + 0.05) / (darker + 0.05) > 1.2, colour


def most_flashes_in_a_second(frames, theme):
    """After WCAG 2: a flash is a rise and a fall of a tenth in luminance, each at one time over
    a quarter of a field that is a third of the screen each way."""

    @cache
    def halves(cell):
        ink, paper = map(luminance, THEMES[theme].colours(cell.style))
        inked = {" ": (0, 0), "▀": (1, 0), "▄": (0, 1), "█": (1, 1)}.get(cell.char, (0.2, 0.2))
        return [round(250 * (paper + (ink - paper) * part)) for part in inked]

    def picture(frame):
        pixels = [halves(cell)[half] for row in frame.rows for half in (0, 1) for cell in row]
        return Image.frombytes("L", (frame.size[0], 2 * frame.size[1]), bytes(pixels))

    def fields(before, after):
        risen = ImageChops.subtract(after, before).point([0] * 25 + [255] * 231)
        sixths = risen.resize((6, 6), Image.Resampling.BOX)
        boxes = ((x, y, x + 2, y + 2) for x in range(5) for y in range(5))
        return [fmean(sixths.crop(box).tobytes()) / 255 for box in boxes]

    steps = [
        zip(fields(a, b), fields(b, a), strict=True) for a, b in pairwise(map(picture, frames))
    ]
    most = 0
    for field in zip(*steps, strict=True):
        ways = [(tick, up > down) for tick, (up, down) in enumerate(field) if max(up, down) > 0.25]
        turns = [next(run)[0] for _, run in groupby(ways, key=lambda way: way[1])]
        most = max([most, *(sum(0 <= later - tick < 20 for later in turns) for tick in turns)])
    return most / 2


@EACH
@pytest.mark.parametrize("theme", [pytest.param("dark", marks=pytest.mark.exhaustive), "light"])
def test_it_flashes_at_most_three_times_a_second(name, theme):
    assert most_flashes_in_a_second(ticks(name), theme) <= 3


def test_blinking_shards_would_count_as_flashing():
    board, blank = ticks("shatter")[26], ticks("shatter")[-1]
    assert most_flashes_in_a_second([board, board, blank, blank] * 6, "dark") == 5


@EACH
@pytest.mark.exhaustive
def test_the_reference_gif_stays_small(name, tmp_path):
    """`tumble` has about twice as many frames as the others."""
    export(whole(name), path := tmp_path / "reference.gif")
    assert path.stat().st_size < (1_000_000 if name == "tumble" else 700_000)


def test_shatter_cracks_from_the_winning_line_and_then_flies_apart():
    frames = ticks("shatter")
    line = middle(7).imag
    reach = [max(abs(p.imag - line) for p in places(frames[n], is_dots)) for n in (6, 10, 20)]
    assert reach[0] < 15 < reach[1] < 35 < reach[2]
    assert ["║" in frames[n].text for n in (22, 25)] == [True, False]

    early, late, falling = (places(frames[n], is_solid) for n in (25, 40, 60))
    assert fmean(abs(p.real - 41) for p in late) > 1.3 * fmean(abs(p.real - 41) for p in early)
    assert centre(falling).imag > centre(late).imag + 8


def test_fireworks_lift_the_winners_and_their_sparks_droop_and_cool():
    frames = ticks("fireworks")
    heights = [centre(places(frames[n], named("green"))).imag for n in (0, 12, 22)]
    assert heights[0] > heights[1] + 4 > heights[2] + 10
    assert not places(frames[16], named("blue"))

    fresh, spent = (frames[n] for n in (54, 78))
    assert centre(places(spent, is_warm)).imag > centre(places(fresh, is_warm)).imag + 5
    greens = [fmean(rgb(c)[1] for c in inked(f).values() if is_warm(c)) for f in (fresh, spent)]
    assert greens[0] > greens[1] + 40


@pytest.mark.parametrize(
    ("game", "is_hollow"),
    [(REFERENCE, False), pytest.param(O_WINS, True, marks=pytest.mark.exhaustive)],
)
def test_the_last_firework_is_the_winners_mark(game, is_hollow):
    figure = places(ticks("fireworks", game)[64], lambda cell: is_solid(cell) and not is_warm(cell))
    offsets = [place - centre(figure) for place in figure]
    assert (min(map(abs, offsets)) > 10) == is_hollow
    assert all(abs(abs(each.real) - abs(each.imag)) < 4 for each in offsets) != is_hollow


@pytest.mark.parametrize(
    ("game", "last"),
    [(REFERENCE, 7), pytest.param("B1 B2 C1 C3 A1", 0, marks=pytest.mark.exhaustive)],
)
def test_burn_spreads_from_the_last_move_and_leaves_embers_and_ash(game, last):
    frames = ticks("burn", game)
    assert abs(centre(places(frames[5], is_warm)) - middle(last)) < 4
    unburnt = [len(places(frames[n], lambda cell: cell.style.dim)) for n in (0, 15, 25)]
    assert unburnt[0] > unburnt[1] > unburnt[2]

    x, y = LAYOUT.cell_origin(last)
    heart = [frame.rows[y + 3][x + 8] for frame in frames]
    assert heart[0].style.fg == "green"
    assert is_warm(heart[6])
    assert any(is_solid(cell) and max(rgb(cell)) - min(rgb(cell)) < 50 for cell in heart)
    ash = list(inked(frames[72]).values())
    assert sum(is_dots(cell) and max(rgb(cell)) < 140 for cell in ash) > 0.6 * len(ash) > 10


def test_burn_starts_at_the_last_move_and_not_in_the_middle_of_the_line():
    frames = ticks("burn", "B1 B2 C1 C3 A1", size=(16, 9))
    assert abs(centre(places(frames[3], is_warm)) - (5.5 + 5j)) < 2


def test_sand_piles_on_each_floor_in_turn_and_keeps_to_its_column():
    def is_red(cell):
        red, green, _ = rgb(cell)
        return red > 1.7 * green and cell.style.fg not in ("#b07028", None)

    frames = ticks("sand")
    for tick, cell in ((24, 0), (43, 3), (66, 6)):
        heap = places(frames[tick], lambda cell: is_red(cell) and is_solid(cell))
        assert len(heap) > 10
        assert -2 < centre(heap).imag - middle(cell).imag < 7
        assert all(abs(place.real - middle(cell).real) < 9 for place in heap)
    stream = places(frames[32], lambda cell: is_red(cell) and is_dots(cell))
    assert any(abs(place - (middle(3) - 4j)) < 3 for place in stream)


def test_vortex_turns_ever_faster_and_ends_in_the_middle_of_the_winning_line():
    frames = ticks("vortex")
    offsets = [centre(places(frames[n], named("red"))) - middle(7) for n in (0, 10, 20, 30)]
    turns = [abs(phase(later / earlier)) for earlier, later in pairwise(offsets)]
    assert 0 < 1.4 * turns[0] < turns[1] < turns[2] / 1.4
    assert sorted(offsets, key=abs, reverse=True)[1:] == offsets[1:]
    assert all(abs(place - middle(7)) < 6 for place in places(frames[61]))


def test_vortex_ends_where_two_winning_lines_meet():
    frames = ticks("vortex", "B1 B2 C1 C2 A2 B3 A3 C3 A1", size=(28, 15))
    x, y = BoardLayout.for_screen(28, 15).cell_origin(0)
    assert abs(centre(places(frames[61])) - complex(x + 3.5, 2 * y + 3)) < 1.5
