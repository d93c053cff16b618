import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from conftest import BROWSERS
from playwright.sync_api import expect

from tictactoe_cli import ExportOptions, read_games, render_batch
from tictactoe_cli.animations.options import ShowOptions
from tictactoe_cli.batch.gallery import Gallery
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.simulation import played_games
from tictactoe_cli.picture.theme import THEMES

pytestmark = pytest.mark.firefox_too

LOG = Path(__file__).parents[2] / "examples" / "agents.jsonl"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    render_batch(read_games(LOG, on_illegal="skip"), folder, size=(20, 9), annotate=True)
    return (folder / "index.html").as_uri()


def cards_only(games, folder, annotate=False, **exporting):
    """The address of a gallery whose games were never rendered."""
    gallery = Gallery(["cast"], ShowOptions(annotate=annotate), ExportOptions(**exporting))
    for number, game in enumerate(games, 1):
        gallery.add(replace(game, index=number), str(number))
    (folder / "index.html").write_bytes(b"".join(gallery.page()))
    return (folder / "index.html").as_uri()


def shown(page):
    numbers = page.locator(".card:visible small").all_inner_texts()
    return [int(number.strip("# ")) for number in numbers]


def test_a_card_has_the_board_the_players_and_the_result(page, address):
    page.goto(address)
    card = page.locator(".card").nth(3)
    assert card.inner_text().splitlines() == [
        *("Unfinished", "#4", "random", "agent-100", "O ran out of time")
    ]
    board = card.locator("svg").bounding_box()
    cells = []
    for path in card.locator("path").all():
        box = path.bounding_box()
        column = int(3 * (box["x"] + box["width"] / 2 - board["x"]) / board["width"])
        row = int(3 * (box["y"] + box["height"] / 2 - board["y"]) / board["height"])
        cells.append((path.get_attribute("class"), "ABC"[column] + "123"[row]))
    assert cells == [("X", "B2"), ("O", "B1"), ("X", "C1")]


def test_filters_combine_and_survive_a_reload(page, address):
    page.goto(address)
    page.locator("label", has_text="Draws").click()
    assert shown(page) == [6, 8]
    page.select_option("[name=player]", "agent-100")
    assert page.is_visible("#nothing")
    page.locator("label", has_text="Lost").click()
    page.reload()
    assert shown(page) == [1, 2]
    assert page.inner_text("#count") == "2 of 8 games"


def test_a_chosen_player_is_blamed_only_for_its_own_blunders(page, address):
    page.goto(address)
    page.select_option("[name=blunders]", "none")
    assert shown(page) == [6, 8]
    page.select_option("[name=player]", "agent-900")
    assert shown(page) == [5, 6, 7, 8]


def test_a_click_fetches_and_plays_a_game(page, address):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(address)
    assert set(fetched) <= {address}  # Firefox does not report a page from the disk
    assert page.locator("img").count() == 0
    page.locator(".card").nth(1).click()
    page.wait_for_function("document.querySelector('dialog img').naturalWidth == 220")
    assert "O B1\nthrows away a draw; better was B2" in page.inner_text("#moves")
    page.keyboard.press("ArrowRight")
    assert "agents-0003" in page.get_attribute("dialog img", "src")
    page.keyboard.press("Escape")
    assert not page.is_visible("dialog")


def test_hostile_text_stays_text_and_a_board_plays_without_a_picture(page, tmp_path):
    text = '"><script>window.ran=1</script><img src=x onerror=window.ran=1>$title'
    game = Game(("B2", "A1"), x_name=text, o_name="o" * 10_000, reason=text, id=text, source="<b>")
    render_batch([game], tmp_path, "cast", size=(20, 9), title=text)
    page.goto((tmp_path / "index.html").as_uri())
    page.select_option("[name=player]", text)
    page.click(".card")
    assert page.evaluate("[window.ran, document.images.length]") == [None, 0]
    assert page.title() == page.inner_text("dialog .player.X") == page.inner_text("#id") == text
    assert page.locator("#screen path").count() == 2
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_of_2500_cards_only_those_near_the_screen_are_drawn(page, tmp_path):
    games = list(played_games("random", "random", 2500, 0, "X"))
    page.goto(cards_only(games, tmp_path))
    page.locator("label", has_text="X wins").click()
    wins = sum(game.result == "X" for game in games)
    assert page.inner_text("#count") == f"{wins:,} of 2,500 games"
    drawn = page.evaluate(
        "[...document.querySelectorAll('.card svg')]"
        ".filter(board => board.checkVisibility({contentVisibilityAuto: true})).length"
    )
    assert 0 < drawn < 250


def test_an_address_that_asks_for_what_is_not_here_says_so(page, tmp_path):
    address = cards_only([Game(x_name="Ada"), Game(x_name="Bo")], tmp_path)
    page.goto(f"{address}#player=Cy")
    assert (shown(page), page.inner_text("[name=player] :checked")) == ([], "Cy (0)")
    page.goto(f"{address}#player=ADA&blunders=any")
    expect(page.locator("#ignored")).to_contain_text("blunders=any")
    assert shown(page) == [1]


def test_one_player_has_one_name_and_two_can_be_told_apart(page, tmp_path):
    names = ["Zoë", "ZOE\u0308", *(f"{'a' * 90}{n}" for n in "12")]
    names += [f"{'b' * 50}{n}{'b' * 50}" for n in "12"]
    page.goto(cards_only([Game(x_name=name) for name in names], tmp_path))
    options = page.locator("[name=player] option").all_inner_texts()
    assert (len(set(options)), options[-1]) == (1 + 5, "Zoë (2)")
    labels = page.locator(".player.X")
    assert labels.nth(3).inner_text().endswith("a2")
    assert labels.nth(3).evaluate("name => name.scrollWidth == name.clientWidth")


def test_positions_show_their_marks_and_whose_move_it_is(page, tmp_path):
    puzzle = Game(start="X.O.X....", captions=((0, "Block <it>"),))
    solved = replace(puzzle, moves=("C3", "A2"), captions=((2, "Two ways"),))
    page.goto(cards_only([puzzle, solved], tmp_path, annotate=True))
    card = page.locator(".card").first
    assert card.inner_text().splitlines() == ["O to move", "#1", "Block <it>"]
    card.click()
    assert page.locator("#screen path").count() == 3
    assert page.evaluate("document.getAnimations().length") == 0
    page.click("#next")
    assert page.locator("#moves b").all_inner_texts() == ["O", "X"]
    assert page.inner_text("#moves li:last-child q") == "Two ways"


def test_a_storyboard_is_shown_as_it_is(tmp_path):
    render_batch(["B2 A1"], tmp_path, "cast,svg", storyboard=True)
    assert 'data-played="svg"' in (tmp_path / "index.html").read_text("utf-8")
    assert "@keyframes" not in next(tmp_path.glob("*.svg")).read_text("utf-8")


@pytest.mark.exhaustive
def test_the_keyboard_keeps_its_place_in_sight(page, tmp_path):
    page.goto(cards_only(played_games("random", "random", 60, 0, "X"), tmp_path))
    page.locator(".card").nth(40).press("Enter")
    for key in ("ArrowRight", "ArrowRight", "Escape"):
        page.keyboard.press(key)
    assert page.inner_text(":focus small").strip() == "#43"
    page.evaluate("scrollBy(0, document.activeElement.getBoundingClientRect().top - 150)")
    header = page.locator("header").bounding_box()["height"]
    for _ in range(8):
        page.keyboard.press("Shift+Tab")
        assert page.locator(":focus").bounding_box()["y"] >= header


def test_a_double_click_opens_a_game_and_leaves_it_open(page, address):
    page.goto(address)
    page.locator(".card").first.dblclick(position={"x": 5, "y": 50})
    assert page.is_visible("dialog")
    page.mouse.click(5, 5)
    assert not page.is_visible("dialog")


def luminance(colour):
    levels = [int(level) / 255 for level in re.findall(r"\d+", colour)]
    linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in levels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def test_all_text_has_a_contrast_of_four_and_a_half(page, tmp_path):
    colours = """() => {
        const paper = (node) => getComputedStyle(node).backgroundColor.startsWith("rgba")
            ? paper(node.parentElement) : getComputedStyle(node).backgroundColor;
        return [...document.querySelectorAll("body :not(script, svg, svg *)")]
            .filter((node) => node.textContent.trim())
            .map((node) => `${getComputedStyle(node).color}/${paper(node)}`);
    }"""
    games = list(read_games(LOG, on_illegal="skip"))
    for name, theme in THEMES.items():
        page.goto(f"{cards_only(games, tmp_path, annotate=True, theme=theme)}?{name}#game=2")
        pairs = set(page.evaluate(colours))
        assert len(pairs) > 5
        for pair in pairs:
            darker, lighter = sorted(map(luminance, pair.split("/")))
            assert (lighter + 0.05) / (darker + 0.05) >= 4.5, (name, pair)


@pytest.mark.parametrize("turned", [False, True])
def test_closing_a_linked_game_shows_its_card(page, tmp_path, turned):
    games = played_games("random", "random", 400, 0, "X")
    address = cards_only((replace(game, reason="long " * 20) for game in games), tmp_path)
    page.set_viewport_size({"width": 390, "height": 720})
    page.goto(f"{address}#game=250")
    if turned:
        page.set_viewport_size({"width": 720, "height": 390})
    page.click("#close")
    page.wait_for_function("history.state !== 'game'")
    page.wait_for_timeout(500)  # the browser may yet restore the old place
    assert page.inner_text(":focus small").strip() == "#250"
    expect(page.locator(":focus")).to_be_in_viewport(ratio=0.95)


def test_a_link_opens_its_game_even_if_its_filter_hides_it(page, tmp_path):
    address = cards_only([Game(x_name="Ada"), Game(x_name="Bo")], tmp_path)
    page.goto(f"{address}#player=Ada&game=2")
    expect(page.locator("#facts small")).to_have_text("#2")
    page.click("#close")
    expect(page.locator("#ignored")).to_contain_text("would hide its game, so all games are shown")
    assert shown(page) == [1, 2]


def test_on_a_narrow_screen_a_filter_is_not_cut_short(page, tmp_path):
    page.set_viewport_size({"width": 320, "height": 568})
    page.goto(cards_only([Game(x_name="Ada")], tmp_path, annotate=True) + "#blunders=draw")
    is_whole = """select => {
      const width = select.offsetWidth;
      select.style.cssText = "flex: none; max-width: none";
      return width >= select.offsetWidth;
    }"""
    assert page.eval_on_selector("[name=blunders]", is_whole)
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


def test_the_address_keeps_up_with_a_held_key(browser, tmp_path):
    if browser.browser_type.name != "chromium":
        pytest.skip("the limit is Chromium's")
    path = next(filter(None, map(shutil.which, BROWSERS["chromium"])))
    # Playwright turns off the limit of 200 changes in 10 s, which users have.
    with browser.browser_type.launch(
        executable_path=path, ignore_default_args=["--disable-ipc-flooding-protection"]
    ) as limited:
        page = limited.new_page()
        page.goto(cards_only([Game()] * 260, tmp_path) + "#game=1")
        hold = "for (let n = 0; n < 250; n++) document.querySelector('#next').click()"
        page.evaluate(hold)
        expect(page).to_have_url(re.compile("#game=251$"), timeout=8000)
