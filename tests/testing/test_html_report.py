"""The HTML report, as Chromium shows it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tictactoe_cli import Frame
from tictactoe_cli.framefile.writer import FrameFile
from tictactoe_cli.testing.golden_file import Failure, check_golden, difference
from tictactoe_cli.testing.html_report import case_of, write_report


def film(*texts, marker=None):
    return FrameFile.of(Frame.from_ansi(text, (60, 2), 1000, marker) for text in texts)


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
    page.on("request", lambda request: ".html" in request.url or trouble.append(request))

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
    missing = check_golden([Frame.from_ansi("new")], tmp_path / "new.frames", "ask")
    page = opened(missing, Failure("bad.frames", "bad.frames:3: cut short"))
    assert (screen(page, "expected"), screen(page, "actual")) == ("", "new")
    page.click("nav >> text=bad.frames")
    assert page.text_content("#message") == "bad.frames:3: cut short"
    assert page.is_hidden("#player")


def test_a_run_without_failures_says_so(opened):
    assert opened().text_content("#verdict") == "No golden failed."


def test_the_inspector_follows_the_frames(opened):
    page = opened(COUNTING)
    page.hover("#difference .retyped")
    page.keyboard.press("ArrowRight")
    assert page.text_content("#inspector") == "Row 1, column 2: plain “h”"


def test_space_presses_the_button_that_has_the_focus(opened):
    page = opened(COUNTING)
    page.press("#next", "Space")
    assert (screen(page, "actual"), page.text_content("#play span")) == ("extra", "Play")


def test_a_strike_is_drawn_and_named(opened):
    page = opened(difference(film("\x1b[4mgone"), film("\x1b[4;9mgone"), "strike"))
    lines = "span => getComputedStyle(span).textDecorationLine"
    assert page.eval_on_selector("#actual .screen span", lines) == "underline line-through"
    assert "expected underline, actual underline strike" in page.text_content("#message")


def test_each_colour_of_the_timeline_is_in_a_legend_and_a_marker_is_whole(opened):
    old = [Frame.from_ansi("a", (9, 1), 50, "long " * 30 + "one"), Frame.from_ansi("b", (9, 1))]
    new = [replace(old[0], marker="long " * 30 + "two"), replace(old[1], duration_ms=70)]
    page = opened(difference(FrameFile.of(old), FrameFile.of(new), "marked"))
    assert page.locator("#track-legend span").all_inner_texts() == ["marker", "timing"]
    fills = "spans => spans.map(span => getComputedStyle(span).backgroundColor)"
    keys = "spans => spans.map(span => getComputedStyle(span, '::before').color)"
    track = page.eval_on_selector_all("#track span", fills)
    assert page.eval_on_selector_all("#track-legend span", keys) == track
    facts = page.locator("#difference .facts")
    assert facts.inner_text().endswith("long two”")
    assert facts.evaluate("facts => facts.scrollWidth == facts.clientWidth")


def test_a_reload_keeps_the_open_golden(opened):
    page = opened(COUNTING, difference(film("a"), film("b"), "the second & last"))
    page.click("nav >> text=second")
    page.reload()
    assert screen(page, "actual") == "b"


@pytest.mark.parametrize(
    ("width", "height"), [(390, 720), pytest.param(667, 375, marks=pytest.mark.exhaustive)]
)
def test_the_change_and_the_controls_of_a_tall_golden_are_in_view(browser, tmp_path, width, height):
    old, new = (FrameFile.of([Frame.from_ansi("\n" * 90 + char, (30, 150))]) for char in "ab")
    write_report([case_of(difference(old, new, "tall"))], tmp_path / "report.html")
    viewport = {"width": width, "height": height}
    with browser.new_page(viewport=viewport, is_mobile=True, has_touch=True) as page:
        page.goto((tmp_path / "report.html").as_uri())
        cell = page.locator("#difference .retyped").bounding_box()
        page.touchscreen.tap(cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2)
        expect(page.locator("#inspector")).to_contain_text("Row 91, column 1: expected plain “a”")
        for control in page.locator("#inspector, #scrubber, .controls button").all():
            expect(control).to_be_in_viewport(ratio=1)
        for button in page.locator(".controls button").all():
            assert min(button.bounding_box()["width"], button.bounding_box()["height"]) >= 44
