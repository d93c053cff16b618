"""The web page that plays an animation."""

import re
from dataclasses import replace
from functools import partial
from html.parser import HTMLParser
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import imageio.v3 as iio
import pytest
from decoders import difference, encoded
from playwright.sync_api import expect
from samples import REFERENCE, length_ms

from tictactoe_cli import Frame, export, show
from tictactoe_cli.errors import StaleError
from tictactoe_cli.picture.font_packages import jetbrains_mono

MARKUP = '</select></title><script>alert(1)</script>"<!-- picture --><!-- chapters -->$title&lt;'
MINUTE = 60_000


def film(*steps, size=(30, 4)):
    return [Frame.from_ansi(text, size, MINUTE, marker) for text, marker in steps]


FILM = film(("$ one", None), ("$ two", "second"), ("$ three", None), ("$ four", "last"), ("", None))


def parsed(frames, **options):
    """The page's tags, and its texts."""
    parser, tags, texts = HTMLParser(), [], []
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.handle_data = texts.append
    parser.feed(encoded(frames, "html", **options).decode())
    return tags, texts


def test_it_is_its_svg_and_at_most_20_kb_more():
    for frames in FILM[:1], film(("".join(map(chr, range(0x4E00, 0x4E3C))), "漢")) + FILM:
        svg, html = (encoded(frames, format, title='"' * 200) for format in ("svg", "html"))
        assert svg in html
        assert len(html) - len(svg) <= 20_000


def test_every_marker_is_a_chapter():
    frames = [replace(FILM[n % 2], marker=f"step {n}") for n in range(1000)]
    assert re.findall(rb">step (\d+)", encoded(frames, "html")) == [b"%d" % n for n in range(1000)]


def test_text_titles_and_markers_stay_text_and_nothing_is_fetched():
    def page(text):
        frames = film((text, text[:70]), ("a", None), size=(100, 1))
        return parsed(frames, title=text, description=text)

    (tags, texts), (plain_tags, _) = page(MARKUP), page("x" * len(MARKUP))
    assert [tag for tag, _ in tags] == [tag for tag, _ in plain_tags]
    assert (texts.count(MARKUP), texts.count(MARKUP[:70])) == (4, 1)
    named = [(name, value) for _, attributes in tags for name, value in attributes.items()]
    assert ("aria-label", MARKUP) in named
    assert [value for name, value in named if name in ("href", "src")] == ["data:,"]


def test_masks_cover_the_screen_the_title_and_the_chapters():
    frames = film(("key hunter2", "typed hunter2"), ("done", None))
    html = encoded(frames, "html", title="hunter2", mask={"hunter2": "***"})
    assert b"typed ***" in html
    assert b"hunter2" not in html


def test_another_process_verifies_it(ttt_process, tmp_path):
    export(FILM, tmp_path / "a.frames", tmp_path / "a.html", dark_theme="nord")
    result = ttt_process("render", "a.frames", "--dark-theme", "nord", "-o", "a.html", "--verify")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"rows": Frame.from_ansi("$ new", (30, 4)).rows}, "gain the text '.new'"),
        ({"duration_ms": 1000}, "it lasts 300 s, and would now last 241 s"),
        ({"marker": "first"}, "it differs from line"),
    ],
)
def test_verify_says_what_differs(tmp_path, change, words):
    export(FILM, path := tmp_path / "a.html")
    with pytest.raises(StaleError, match=words):
        export([replace(FILM[0], **change), *FILM[1:]], path, verify=True)


@pytest.fixture
def open_player(page, tmp_path):
    errors = []
    page.on("pageerror", lambda error: errors.append(error))

    def open(frames=FILM, page=page, **options):
        export(frames, tmp_path / "a.html", **options)
        page.goto((tmp_path / "a.html").as_uri())
        return page

    yield open
    assert not errors


def seek(page, ms):
    move = "(input, ms) => { input.value = ms; input.dispatchEvent(new Event('input')) }"
    page.locator("input").evaluate(move, ms)


def state(page):
    return page.get_attribute("#play", "aria-label"), page.text_content("pre")


@pytest.mark.firefox_too
@pytest.mark.parametrize("loop", [True, False])
def test_each_moment_looks_as_in_the_svg(open_player, browser, loop):
    frames = list(show(REFERENCE, size=(40, 20)))
    frames[30:30] = film(("\x1b[44m\x1b[2J", None), size=(40, 20))
    page, plain = open_player(frames, loop=loop), browser.new_page()
    page.keyboard.press("Space")
    page.add_style_tag(content="main { place-self: start; border-radius: 0 }")
    plain.set_content(f'<body style="margin:0">{encoded(frames, "svg", loop=loop).decode()}')
    plain.evaluate("window.all = document.getAnimations(); all.forEach(a => a.pause())")
    for number in (len(frames) - 1, 0, 31, 30, 90, 12, 70):
        seek(page, ms := length_ms(frames[:number]))
        plain.evaluate("ms => all.forEach(a => { a.currentTime = ms })", ms + 1)
        box = {"x": 0, "y": 0, "width": 420, "height": 420}
        ours, theirs = (iio.imread(each.screenshot(clip=box), mode="RGB") for each in (page, plain))
        assert (difference(ours, theirs) > 100).mean() < 0.001, number
    plain.close()


@pytest.mark.firefox_too
@pytest.mark.filterwarnings("ignore:no font has")
@pytest.mark.parametrize(
    "looks",
    [{}, {"font_family": jetbrains_mono(False)}, {"dark_theme": "nord", "line_height": 1.3}],
)
def test_the_text_of_every_frame_is_copied(open_player, looks):
    texts = [
        "$ a  \x1b[31m<b>\x1b[1m&c\n\n  漢字 ✓ 🇺🇦 e\u0301 𓀀 end",
        "$ a  \x1b[31m<b>\x1b[1m&c and a long line\nx\n y\n  z",
        "x\x1b[8mhidden\n \x1b[0;32ma \x1b[0mb \x1b[32mc\n d",
        "the \x1b[33mlast one ★",
    ]
    frames = film(*((text, None) for text in texts))
    page = open_player(frames, window=True, title="title", **looks)
    page.keyboard.press("Space")
    for number, frame in enumerate(frames):
        seek(page, number * MINUTE)
        page.keyboard.press("Control+a")
        copied = page.evaluate("getSelection().toString()")
        assert copied.strip("\n") == "\n".join(frame.lines).strip("\n")


@pytest.mark.firefox_too
def test_a_drag_pauses_and_selects_what_is_under_it_and_a_click_plays_on(open_player):
    page = open_player(film(("\n漢字 ✓ pip install ttt", None), ("", None), size=(60, 4)))
    page.set_viewport_size({"width": 310, "height": 300})  # half of its size
    page.wait_for_function("document.querySelector('pre').style.transform.includes('(0.5,')")
    top = page.locator("#screen").bounding_box()["y"]
    page.mouse.move(5 + 5 * 7, top + 20)
    page.mouse.down()
    page.mouse.move(5 + 5 * 18, top + 20, steps=4)
    page.mouse.up()
    assert page.evaluate("getSelection().toString()") == "pip install"
    page.mouse.click(250, top + 40)  # ends the selection
    page.wait_for_timeout(600)
    assert state(page)[0] == "Play"
    page.mouse.click(200, top + 10)
    expect(page.get_by_label("Pause")).to_be_visible()


@pytest.mark.firefox_too
def test_the_keyboard_does_everything(open_player):
    page = open_player()
    assert state(page) == ("Pause", "")
    steps = "Space one,ArrowDown two,ArrowDown four,Comma three,ArrowUp two,ArrowLeft one"
    for step in f"{steps},ArrowRight two,Period three,Home one".split(","):
        key, word = step.split()
        page.keyboard.press(key)
        assert state(page) == ("Play", f"$ {word}"), step
    for key in ["Tab"] * 3 + ["ArrowDown"]:
        page.keyboard.press(key)
    assert page.inner_text("time") + page.inner_text("label span") == "1:00second"
    for key in ("Shift+Tab", "c", "Space"):
        page.keyboard.press(key)
    assert state(page) == ("Pause", "")


def test_the_button_copies(open_player):
    page = open_player()
    page.get_by_label("Copy the text").click()
    page.set_content("<textarea></textarea>")
    page.press("textarea", "Control+v")
    assert page.input_value("textarea") == "$ one"


@pytest.mark.firefox_too
def test_it_loops_or_stops_on_its_last_frame(open_player):
    page = open_player(FILM[:4], speed=1000, loop=False)
    expect(page.locator("pre")).to_have_text("$ four")
    page = open_player(FILM[:4])
    seek(page, 4 * MINUTE - 100)
    expect(page.locator("time")).to_have_text(re.compile("^0:.."))
    assert state(page) == ("Pause", "")


def test_with_reduced_motion_it_waits_on_the_still_and_then_plays_from_the_start(open_player, page):
    page.emulate_media(reduced_motion="reduce")
    assert state(open_player()) == ("Play", "$ four")
    page.get_by_label("Play", exact=True).click()
    expect(page.locator("time")).to_have_text(re.compile("^0:.[1-9]"))


def test_without_javascript_it_plays_and_has_no_controls(open_player, browser):
    page = open_player(FILM, browser.new_page(java_script_enabled=False))
    expect(page.locator("#screen text:visible")).to_contain_text("one")
    expect(page.locator("nav")).to_be_hidden()
    page.close()


@pytest.mark.parametrize("size", [(320, 568), (667, 320)])
def test_on_a_phone_all_is_in_view_and_a_tap_pauses(open_player, new_phone, size):
    frames = film(("$ one", "a long name " * 9), ("", None), size=(100, 30))
    page = open_player(frames, new_phone(*size))
    for part in page.locator("#screen svg, button, select, input").all():
        expect(part).to_be_in_viewport(ratio=0.99)
    assert len({each.bounding_box()["y"] for each in page.locator("button, select").all()}) == 1
    page.tap("#screen")
    assert state(page) == ("Play", "$ one")
    page.close()


@pytest.mark.firefox_too
def test_an_iframe_without_a_height_gets_the_one_that_fits(page, tmp_path):
    export(FILM, tmp_path / "a.html", font_size=32, padding=0)  # 600x160
    frames = ("width=300", "width=900", "width=300 height=150")
    (tmp_path / "index.html").write_text(
        "".join(f"<iframe src=a.html {n}></iframe>" for n in frames)
    )
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        server.shutdown()
    for frame, height in zip(page.locator("iframe").all(), (80 + 64, 160 + 64, 150), strict=True):
        expect(frame).to_have_js_property("clientHeight", height)
