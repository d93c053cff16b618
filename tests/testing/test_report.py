"""The HTML report, as Chromium shows it."""

import pytest

from tictactoe_cli import Frame
from tictactoe_cli.framefile.writer import record
from tictactoe_cli.testing.golden import Failure, check_golden, difference
from tictactoe_cli.testing.report import case_of, write_report


def film(*texts, marker=None):
    return record(Frame.from_ansi(text, (60, 2), 1000, marker) for text in texts)


COUNTING = difference(
    film("one", "two", "three", "\x1b[31mfour", "five"),
    film("one", "too", "three", "extra", "\x1b[34mfour", "five"),
    "counting.frames",
)


@pytest.fixture
def opened(page, tmp_path):
    """Opens a report of some failures. It may fetch nothing, and its script may not fail."""
    trouble = []
    page.on("pageerror", trouble.append)
    page.on("console", trouble.append)
    page.on("request", lambda request: request.url.endswith(".html") or trouble.append(request))

    def open_report(*failures):
        write_report(list(map(case_of, failures)), tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield open_report
    assert trouble == []


def screen(page, pane):
    return page.text_content(f"#{pane} .screen").strip()


def test_it_opens_on_the_first_difference_with_three_panes_side_by_side(opened):
    page = opened(COUNTING)
    assert (screen(page, "expected"), screen(page, "actual")) == ("two", "too")
    marked = page.locator("#difference .retyped")
    assert marked.all_text_contents() == ["o"]
    left, middle, right = (figure.bounding_box() for figure in page.locator("figure").all())
    assert left["y"] == middle["y"] == right["y"]
    assert left["x"] < middle["x"] < right["x"]
    marked.hover()
    assert (
        page.text_content("#inspector") == "Row 1, column 2: expected plain “w”, actual plain “o”"
    )


def test_keys_and_the_scrubber_move_through_the_frames(opened):
    page = opened(COUNTING)
    seen = []
    for key in ("n", "n", "n", "p", "ArrowLeft", "Home", "ArrowRight", "End"):
        page.keyboard.press(key)
        seen.append(screen(page, "actual"))
    assert seen == ["extra", "four", "four", "extra", "three", "one", "too", "five"]

    page.fill("#scrubber", "3")
    assert page.text_content("#difference .facts") == "frame inserted"
    page.click("#next")
    colour = "span => getComputedStyle(span).color"
    assert page.eval_on_selector("#expected .screen span", colour) == "rgb(255, 92, 116)"
    assert page.eval_on_selector("#actual .screen span", colour) == "rgb(82, 168, 255)"


def test_it_plays_in_time_and_pauses(page, opened):
    page.clock.install(time=0)
    opened(COUNTING)
    page.clock.pause_at(3600)
    page.click("#play")
    page.clock.run_for(1500)
    assert screen(page, "actual") == "three"
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert screen(page, "actual") == "three"
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert (screen(page, "actual"), page.text_content("#play span")) == ("five", "Play")


def test_text_stays_text(opened):
    markup = "</script><img src=x onerror=alert(1)><!-- $style &amp;"
    page = opened(difference(film(markup, marker=markup), film("日本", marker=markup), markup))
    assert (screen(page, "expected"), screen(page, "actual")) == (markup, "日本")
    assert markup in page.text_content("#actual .facts")
    assert page.text_content("#message").startswith(markup)
    assert page.locator("img").count() == 0


def test_missing_and_damaged_goldens_have_their_place(opened, tmp_path):
    missing = check_golden(film("new"), tmp_path / "new.frames", "ask")
    page = opened(missing, Failure("bad.frames", "bad.frames:3: cut short"))
    assert (screen(page, "expected"), screen(page, "actual")) == ("", "new")
    page.click("nav >> text=bad.frames")
    assert page.text_content("#message") == "bad.frames:3: cut short"
    assert page.is_hidden("#player")


def test_a_run_without_failures_says_so(opened):
    assert opened().text_content("#verdict") == "No golden failed."
