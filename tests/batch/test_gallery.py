from pathlib import Path

import pytest

from tictactoe_cli import ExportOptions, read_games, render_batch
from tictactoe_cli.batch.gallery import Gallery
from tictactoe_cli.game.game import Game
from tictactoe_cli.game.simulation import played_games

LOG = Path(__file__).parents[2] / "examples" / "agents.jsonl"


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    folder = tmp_path_factory.mktemp("gallery")
    render_batch(read_games(LOG, on_illegal="skip"), folder, size=(20, 9), annotate=True)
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
    assert fetched == [address]
    page.locator(".card").nth(1).click()
    page.wait_for_function("document.querySelector('dialog img').naturalWidth == 220")
    assert "O B1\nthrows away a draw; better was B2" in page.inner_text("#moves")
    page.keyboard.press("ArrowRight")
    assert "agents-0003" in page.get_attribute("dialog img", "src")
    page.keyboard.press("Escape")
    assert not page.is_visible("dialog")


def test_hostile_text_stays_text_and_a_board_plays_without_a_picture(page, tmp_path):
    text = '"><script>window.ran=1</script><img src=x onerror=window.ran=1>$cards'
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
    gallery = Gallery(["gif"], ["gif"], ExportOptions(), annotate=False)
    games = list(played_games("random", "random", 2500, 0, "X"))
    for number, game in enumerate(games):
        gallery.add(game, str(number))
    (tmp_path / "index.html").write_bytes(b"".join(gallery.page()))
    gallery.close()
    page.goto((tmp_path / "index.html").as_uri())
    page.locator("label", has_text="X wins").click()
    wins = sum(game.result == "X" for game in games)
    assert page.inner_text("#count") == f"{wins:,} of 2,500 games"
    drawn = page.evaluate(
        "[...document.querySelectorAll('.card svg')]"
        ".filter(board => board.checkVisibility({contentVisibilityAuto: true})).length"
    )
    assert 0 < drawn < 250
