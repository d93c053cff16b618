"""The HTML report, as Chromium and Firefox show it."""

from dataclasses import replace

import pytest
from playwright.sync_api import expect

from tictactoe_cli import Frame, export
from tictactoe_cli.errors import CaptureError, StaleError
from tictactoe_cli.framefile.writer import FrameFile
from tictactoe_cli.testing.golden_file import Failure, check_golden, difference
from tictactoe_cli.testing.html_report import case_of, case_of_error, write_report

pytestmark = pytest.mark.firefox_too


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
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message))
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
def test_the_change_and_the_controls_of_a_tall_golden_are_in_view(
    new_phone, tmp_path, width, height
):
    old, new = (FrameFile.of([Frame.from_ansi("\n" * 90 + char, (30, 150))]) for char in "ab")
    write_report([case_of(difference(old, new, "tall"))], tmp_path / "report.html")
    with new_phone(width, height) as page:
        page.goto((tmp_path / "report.html").as_uri())
        cell = page.locator("#difference .retyped").bounding_box()
        page.touchscreen.tap(cell["x"] + cell["width"] / 2, cell["y"] + cell["height"] / 2)
        expect(page.locator("#inspector")).to_contain_text("Row 91, column 1: expected plain “a”")
        for control in page.locator("#inspector, #scrubber, .controls button").all():
            expect(control).to_be_in_viewport(ratio=1)
        for button in page.locator(".controls button").all():
            assert min(button.bounding_box()["width"], button.bounding_box()["height"]) >= 44


def terminal(*outputs):
    """A golden of 80x24, with a cursor after the text of each frame."""
    return FrameFile.of(Frame.from_ansi(f"{text}\x1b[7m ", (80, 24), 1000) for text in outputs)


def test_a_cursor_that_moved_is_called_a_cursor(opened):
    page = opened(difference(terminal("$ ls"), terminal("$ cd  "), "typed"))
    assert page.text_content("#difference .facts") == "text changed · cursor moved"
    assert page.locator("#difference .cursor").count() == 2
    assert page.locator("#difference .restyled").count() == 0


def font_size(page):
    return page.eval_on_selector(".screen", "s => parseFloat(getComputedStyle(s).fontSize)")


def test_a_full_screen_is_legible_scrolled_to_its_change_and_can_be_enlarged(opened):
    page = opened(difference(terminal("." * 76 + "a"), terminal("." * 76 + "b"), "wide"))
    assert (fitting := font_size(page)) >= 12
    page.keyboard.press("+")
    page.click("#larger")
    assert font_size(page) == pytest.approx(fitting * 1.25**2, abs=0.1)
    expect(page.locator("#actual .outlines span")).to_be_in_viewport(ratio=0.9)

    def spread():
        places = page.eval_on_selector_all(".stage", "all => all.map(stage => stage.scrollLeft)")
        return max(places) - min(places)

    assert any(page.wait_for_timeout(50) or spread() <= 1 for _ in range(200))


def test_blank_parts_of_the_screen_take_no_room(opened):
    page = opened(difference(terminal("$ ls"), terminal("$ cd"), "short"))
    assert (font_size(page), page.locator("#actual .screen div").count()) == (20, 2)


def test_the_inspector_starts_on_the_change_and_a_click_pins_it(opened):
    page = opened(COUNTING)
    inspector = page.locator("#inspector")
    expect(inspector).to_contain_text("Row 1, column 2: expected plain “w”")
    page.click("#actual .screen", position={"x": 3, "y": 3})
    page.hover("#difference .retyped")
    page.click("#forward")
    expect(inspector).to_have_text("Row 1, column 1: plain “t”")
    page.keyboard.press("Shift+ArrowRight")
    expect(inspector).to_have_text("Row 1, column 2: plain “h”")
    page.keyboard.press("Escape")
    expect(inspector).to_have_text("No cell differs.")


def test_the_inspector_describes_no_frame_that_is_not_there(opened):
    page = opened(COUNTING)
    page.keyboard.press("n")
    assert page.text_content("#inspector").endswith("expected has no such frame, actual plain “e”")


def test_the_timeline_shows_every_kind_of_change_in_a_frame(opened):
    old, new = Frame.from_ansi("a", (9, 1), 50), Frame.from_ansi("b", (9, 1), 70)
    page = opened(difference(FrameFile.of([old]), FrameFile.of([new]), "both"))
    text, timing = (page.locator(f"#track .{kind}").bounding_box() for kind in ("text", "timing"))
    assert text["width"] == timing["width"] > 500
    assert 0 < text["height"] <= timing["y"] - text["y"]


def test_space_plays_the_golden_that_was_just_chosen(opened):
    page = opened(COUNTING, difference(film(*"abc" * 99), film(*"xbc" * 99), "long"))
    page.click("nav >> text=long")
    page.keyboard.press("Space")
    expect(page.locator("#play span")).to_have_text("Pause")


def test_goldens_of_one_name_have_labels_of_their_own(opened):
    paths = ["ui/golden/m/t.frames", "cli/golden/m/t.frames", "x/n/t.frames", "x/n/t.frames"]
    page = opened(*(difference(film("-"), film(str(n)), path) for n, path in enumerate(paths)))
    labels = [*paths[:2], "n/t.frames", "n/t.frames (2)"]
    assert page.locator("nav button").all_inner_texts() == labels
    page.locator("nav button").last.click()
    page.reload()
    assert screen(page, "actual") == "3"


def test_a_tap_beside_a_changed_cell_finds_it(new_phone, tmp_path):
    old, new = (terminal(f"a{'.' * 9}{char}{'.' * 60}\n\n") for char in "xy")
    write_report([case_of(difference(old, new, "wide"))], tmp_path / "report.html")
    with new_phone(390, 720) as page:
        page.goto((tmp_path / "report.html").as_uri())
        cell = page.locator("#difference .retyped").bounding_box()
        page.touchscreen.tap(cell["x"] - 8, cell["y"] + cell["height"] + 3)
        expect(page.locator("#pin-hint")).to_contain_text("Pinned")
        expect(page.locator("#inspector")).to_contain_text("Row 1, column 11")


def with_three_words(first, second, third):
    rows = ["." * 80] * 24
    rows[1], rows[11], rows[23] = first.ljust(80, "."), second.center(80, "."), third.rjust(80, ".")
    return FrameFile.of([Frame.from_ansi("\n".join(rows))])


THREE_CHANGES = difference(with_three_words(*"abc"), with_three_words(*"xyz"), "three")

# Whether nothing covers an element, and no pane or window edge cuts it off.
IS_SEEN = """element => {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const pane = element.closest("figure");
  const corners = [[left + 1, top + 1], [right - 1, bottom - 1]];
  return corners.every(([x, y]) => document.elementFromPoint(x, y)?.closest("figure") === pane);
}"""


def test_a_full_screen_is_whole_on_a_laptop_and_each_change_is_stepped_to(page, opened):
    page.set_viewport_size({"width": 1280, "height": 800})
    opened(THREE_CHANGES)
    overflows = "stages => stages.map(stage => stage.scrollWidth > stage.clientWidth)"
    assert page.eval_on_selector_all(".stage", overflows) == [False] * 3
    assert font_size(page) >= 12
    for number, row in enumerate([2, 12, 24], 1):
        assert page.text_content("#position") == f"difference 1 of 1, change {number} of 3"
        assert page.text_content("#inspector").startswith(f"Row {row},")
        assert page.eval_on_selector("#expected .current", IS_SEEN)
        assert page.eval_on_selector("#actual .current", IS_SEEN)
        assert page.get_attribute("#next", "aria-disabled") == str(number == 3).lower()
        page.keyboard.press("n")
    page.keyboard.press("p")
    assert page.text_content("#inspector").startswith("Row 12,")


@pytest.mark.parametrize("pane", ["expected", "actual"])
def test_on_a_phone_the_next_change_is_shown_in_the_pane_being_read(new_phone, tmp_path, pane):
    write_report([case_of(THREE_CHANGES)], tmp_path / "report.html")
    with new_phone(390, 600) as page:
        page.goto((tmp_path / "report.html").as_uri())
        page.eval_on_selector(f"#{pane}", "pane => pane.scrollIntoView()")
        for button in "next", "next", "previous", "previous":
            page.eval_on_selector(f"#{button}", "button => button.click()")
            assert page.eval_on_selector(f"#{pane} .current", IS_SEEN)


def test_after_a_reload_the_button_of_the_open_golden_is_in_sight(opened):
    names = [f"test_{'long_' * 12}{number}.frames" for number in range(15)]
    page = opened(*(difference(film("a"), film("b"), name) for name in names))
    page.locator("nav button").nth(12).click()
    page.reload()
    expect(page.locator("nav [aria-current=true]")).to_have_text(names[12])
    expect(page.locator("nav [aria-current=true]")).to_be_in_viewport(ratio=0.95)


def test_a_cursor_that_is_gone_or_new_did_not_move(opened):
    without = FrameFile.of([Frame.from_ansi("$ ", (80, 24), 1000)])
    page = opened(
        difference(terminal("$ "), without, "a"), difference(without, terminal("$ "), "b")
    )
    assert page.text_content("#difference .facts") == "cursor is gone"
    assert page.text_content("#inspector").endswith("(the cursor), actual plain “ ”")
    page.locator("nav button").last.click()
    assert page.text_content("#difference .facts") == "cursor appeared"


def test_characters_that_look_alike_are_told_apart(opened):
    page = opened(difference(film("1 kg"), film("1\xa0kg"), "space"))
    assert page.text_content("#inspector").endswith("plain “ ”, actual plain “\xa0” U+00A0")


def test_kinds_of_underline_and_an_overline_are_drawn_and_named(opened):
    page = opened(difference(film("\x1b[4mtypo"), film("\x1b[4:3;58;5;1;53mtypo"), "curly"))
    drawn = """span => {
      const { textDecorationStyle, textDecorationColor, boxShadow } = getComputedStyle(span);
      return [textDecorationStyle, textDecorationColor, boxShadow.includes("inset")];
    }"""
    assert page.eval_on_selector("#actual .screen span", drawn) == [
        "wavy",
        "rgb(255, 92, 116)",
        True,
    ]
    assert page.eval_on_selector("#expected .screen span", drawn)[::2] == ["solid", False]
    for place in "#message", "#inspector":
        assert "actual curly underline overline underline_colour=red" in page.text_content(place)


def test_a_program_that_failed_is_played_alone_and_opens_on_its_last_screen(page, tmp_path):
    error = CaptureError("'Saved' did not appear")
    error.frames = [Frame.from_ansi("Name:", (9, 1)), Frame.from_ansi("Saving", (20, 2))]
    write_report([case_of_error("test_save", error)], tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    assert (page.text_content("#verdict"), screen(page, "actual")) == ("1 failed", "Saving")
    assert page.locator("figure:visible b:visible").all_inner_texts() == ["What the program showed"]
    page.keyboard.press("ArrowLeft")
    assert screen(page, "actual") == "Name:"


def test_what_was_waited_for_is_in_sight_and_frames_keep_their_numbers(page, tmp_path):
    error = CaptureError("'Saved' did not appear", "a screen")
    full = Frame.from_ansi("\n".join(["." * 80] * 24), duration_ms=20)
    error.frames = [*[full] * 3000, replace(full, duration_ms=3000)]
    write_report([case_of_error("test_save", error)], tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator("#headline")).to_have_text("test_save: 'Saved' did not appear")
    expect(page.locator("#headline")).to_be_in_viewport(ratio=1)
    assert page.text_content("#actual .facts") == "frame 3001 · at 60 s · the last screen"
    assert page.text_content("#position") == "frame 3001 of 3001"


@pytest.mark.parametrize("pane", ["difference", "actual"])
def test_on_a_phone_back_and_forward_show_the_change(new_phone, tmp_path, pane):
    old, new = (
        FrameFile((80, 24), [with_three_words(*w).stored[0] for w in words])
        for words in (["abc", "def"], ["xbc", "dez"])
    )
    write_report([case_of(difference(old, new, "corners"))], tmp_path / "report.html")
    with new_phone(390, 600) as page:
        page.goto((tmp_path / "report.html").as_uri())
        page.eval_on_selector(f"#{pane}", "pane => pane.scrollIntoView()")
        for button, row in ("forward", 24), ("back", 2):
            page.eval_on_selector(f"#{button}", "button => button.click()")
            assert page.text_content("#inspector").startswith(f"Row {row},")
            assert page.eval_on_selector(f"#{pane} .outlines span", IS_SEEN)


def test_one_new_line_is_one_new_line_and_the_word_and_the_origin_are_named(opened):
    lines = [f"step {n} ok" for n in range(8)]
    changed = [*lines[1:3], "a     warning", *lines[3:5], "step 5 no", *lines[6:]]
    old, new = (Frame.from_ansi("\n".join(each), (20, 8)) for each in (lines, changed))
    new = replace(new, origin="demo.tape, line 12", exit_status=-11)
    page = opened(difference(FrameFile.of([old]), FrameFile.of([new]), "log"))
    assert page.locator("#told li").all_inner_texts()[:2] == [
        'row 3 is new: "a warning"',
        'row 6: "ok" became "no"',
    ]
    assert page.locator("#difference :is(.new, .retyped, .gone)").all_inner_texts() == [
        "a",
        "warning",
        "no",
    ]
    assert page.text_content("#actual .facts") == "frame 1 · demo.tape, line 12 · signal 11"
    assert page.text_content("#position").endswith("change 1 of 2")
    assert page.text_content("#inspector").endswith("expected has no such row, actual plain “a”")


@pytest.mark.parametrize(("name", "pairs"), [("a.gif", 2), ("a.png", 1), ("a.svg", 1)])
def test_a_picture_is_shown_old_and_new(opened, page, tmp_path, name, pairs):
    path, report = tmp_path / name, tmp_path / "pictures.html"
    export(film("one", "ok").frames(), path)
    with pytest.raises(StaleError):
        export(film("one", "no").frames(), path, verify=True, report=report)
    page.goto(report.as_uri())
    sources = "all => all.map(img => [img.src, img.naturalWidth])"
    pictures = page.eval_on_selector_all("#media img", sources)
    assert len({source for source, width in pictures if width > 100}) == len(pictures) == 2 * pairs
