"""An open game of the gallery, on phones and in time."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from tictactoe_cli import render_batch
from tictactoe_cli.game.game import Game

pytestmark = pytest.mark.firefox_too

GAMES = [
    Game(("A1", "B1", "C1", "A2", "B2", "C2", "B3", "A3"), x_name="x" * 80, reason="slow " * 40),
    Game(("B2",)),
    Game(("A1", "B1", "C1", "A2", "B2", "C2", "B3", "A3"), o_name="o" * 80, reason="late " * 40),
]
PHONES = [(390, 720), (667, 375)]
MORE_PHONES = [(390, 844), (320, 568), (844, 390)]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    render_batch(GAMES * 6, folder, annotate=True, loop=False, speed=4)
    return (folder / "index.html").as_uri()


@pytest.fixture(
    params=[*PHONES, *(pytest.param(size, marks=pytest.mark.exhaustive) for size in MORE_PHONES)],
    ids=str,
)
def phone(request, new_phone):
    page = new_phone(*request.param)
    yield page
    page.close()


def test_on_a_phone_the_board_and_the_buttons_are_in_view_and_stay_put(phone, address):
    phone.goto(address)
    assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]
    phone.locator(".card").nth(9).tap()
    expect(phone.locator("#screen img")).to_be_in_viewport(ratio=1)
    assert phone.locator("#screen img").bounding_box()["width"] > 300
    boxes = [button.bounding_box() for button in phone.locator("button").all()]
    for button, box in zip(phone.locator("button").all(), boxes, strict=True):
        expect(button).to_be_in_viewport(ratio=1)
        assert min(box["width"], box["height"]) >= 44

    spot = phone.locator("#next").bounding_box()
    for _ in range(6):
        phone.touchscreen.tap(spot["x"] + 5, spot["y"] + 5)
    expect(phone.locator("#facts small")).to_have_text("#16")
    assert [button.bounding_box() for button in phone.locator("button").all()] == boxes


@pytest.mark.exhaustive
def test_a_game_scrolls_by_itself_and_the_next_one_opens_at_the_top(page, address):
    page.set_viewport_size({"width": 667, "height": 375})
    page.goto(address)
    page.locator(".card").first.click()
    behind = page.evaluate("scrollY")
    for part in ("aside", "aside", "#screen"):
        page.hover(part)
        page.mouse.wheel(0, 2000)
    page.wait_for_function("document.querySelector('aside').scrollTop > 0")
    assert page.evaluate("scrollY") == behind
    page.click("#close")
    page.locator(".card").nth(2).click()
    assert page.evaluate("document.querySelector('aside').scrollTop") == 0


def test_back_closes_a_game_and_closing_leaves_nothing_in_the_history(page, address):
    dialog = page.locator("dialog")
    page.goto(address)
    entries = page.evaluate("history.length")
    page.locator(".card").first.click()
    page.click("#next")
    page.reload()
    expect(page.locator("#facts small")).to_have_text("#2")
    # In Firefox, playwright's own go_back waits for a page to load, and here none does.
    page.evaluate("history.back()")
    expect(dialog).to_be_hidden()
    assert page.evaluate("location.href") == address
    page.evaluate("history.forward()")
    expect(dialog).to_be_visible()
    page.click("#close")
    page.wait_for_function("history.state === null && !location.hash")
    assert page.evaluate("history.length") == entries + 1


def has_marks(page):
    """Whether the picture has red or blue in it at this moment."""
    picture = Image.open(io.BytesIO(page.locator("#screen").screenshot())).convert("RGB")
    return any(r > 200 > 2 * g or b > 240 > 2 * r for _, (r, g, b) in picture.getcolors(1 << 16))


@pytest.mark.exhaustive
@pytest.mark.parametrize("format", ["gif", "svg"])
def test_a_game_plays_from_its_start_each_time(page, tmp_path, format):
    # The empty board lasts for seconds, so even a busy machine sees it.
    render_batch(["B2"], tmp_path, format, size=(40, 20), loop=False, speed=0.2)
    page.goto((tmp_path / "index.html").as_uri())
    page.click(".card")
    for again in (["#close", ".card"], ["#restart"]):
        assert any(page.wait_for_timeout(100) or has_marks(page) for _ in range(300))
        for control in again:
            page.click(control)
        page.wait_for_function("document.querySelector('#screen img').naturalWidth")
        assert not has_marks(page)


@pytest.mark.exhaustive
def test_arrows_belong_to_a_video_that_has_the_focus(page, tmp_path):
    render_batch(["B2", "A1"], tmp_path, "mp4", size=(20, 9), font_size=5, loop=False, hold=0.1)
    page.goto((tmp_path / "index.html").as_uri())
    page.locator(".card").first.click()
    page.locator("video").press("ArrowRight")
    assert page.inner_text("#facts small").strip() == "#1"
    assert not page.evaluate("document.querySelector('video').loop")


def test_a_double_tap_on_close_opens_no_other_game(phone, address):
    phone.goto(address)
    phone.locator(".card").nth(9).click()
    box = phone.locator("#close").bounding_box()
    spot = [box["x"] + 8, box["y"] + box["height"] / 2]
    # A busy machine cannot tap twice in time, so the page is sent both clicks at once.
    hit = phone.evaluate(
        """([clientX, clientY]) => [1, 2].map(() => {
            const target = document.elementFromPoint(clientX, clientY);
            const options = { clientX, clientY, detail: 1, bubbles: true, cancelable: true };
            target.dispatchEvent(new MouseEvent("click", options));
            return target.closest("#close, .card")?.tagName;
        })""",
        spot,
    )
    assert hit == ["BUTTON", "A"]
    assert not phone.is_visible("dialog")


def test_a_capital_r_restarts_too(page, address):
    page.goto(address)
    page.locator(".card").first.click()
    before = page.get_attribute("#screen img", "src")
    page.keyboard.press("Shift+R")
    assert page.get_attribute("#screen img", "src") != before


def test_a_picture_that_is_gone_is_named_and_the_board_plays(page, tmp_path):
    render_batch(["B2 A1"], tmp_path, "gif", size=(20, 9))
    (picture := next(tmp_path.glob("*.gif"))).unlink()
    page.goto((tmp_path / "index.html").as_uri())
    page.click(".card")
    expect(page.locator("#screen p")).to_contain_text(f"{picture.name} cannot be loaded")
    assert page.locator("#screen path").count() == 2


def test_a_download_from_the_disk_leaves_the_page_open(browser, page, address):
    page.goto(address)
    page.locator(".card").first.click()
    before, opened = page.url, []
    page.on("download", lambda download: opened.append(download))
    page.context.on("page", lambda tab: opened.append(tab))
    page.click("#files a")
    if browser.browser_type.name == "firefox":
        page.wait_for_timeout(2000)  # it saves the file, and tells playwright nothing
    else:
        assert any(page.wait_for_timeout(100) or opened for _ in range(300))
    assert (page.url, page.is_visible("dialog")) == (before, True)
