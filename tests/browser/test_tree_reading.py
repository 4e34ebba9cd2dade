"""Questions about a tree's text, the two ways out, and the marks on what was read."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import (
    TREE_LAB,
    axe_violations,
    drafted,
    follow,
    fragment,
    linked_content,
    page_width,
    paste,
)
from tests.support.samples import INPUTS, tree_cases

ASKED = "scores = [4, 8, 1, 6]"
AS_A_ROW = "Read as a row of leaves"
SIXTEEN = "Branching factor 4\nLeaves: 1 2 3 4 5 6 7 8 0 9 9 9 2 9 9 9"
LOOP = (INPUTS / "guesses/built-in-a-loop.py").read_text("utf-8")


@pytest.fixture
def lab(warm_page, site):
    return follow(warm_page, site + TREE_LAB)


def value_of(lab):
    return lab.ready().root.get_attribute("data-value")


def values_one_click_away(lab):
    offers = lab.root.get_by_role("button", name="Read as")
    for place in range(offers.count()):
        offers.nth(place).click()
        yield value_of(lab)
        lab.press("Undo")


def test_every_input_holds_pasted_and_dropped(lab):
    for name, right, must in tree_cases() + tree_cases("guesses"):
        file = INPUTS / name
        for is_dropped in (False, True):
            lab.fill("-77")
            lab.shows(-77)
            if is_dropped:
                lab.send_file(file.name, file.read_bytes())
            else:
                lab.fill(file.read_text("utf-8"))
            value = value_of(lab)
            if must == "run":
                assert value is None, file
                lab.press("Run it")
                lab.shows(right)
            elif must == "ask" or lab.button("Read as it stands").count():
                assert (value, must != "read") == (None, True), file
                expect(lab.summary).to_have_text("Is this what you mean?")
            elif must == "flag":
                expect(lab.root.get_by_role("button", name="Read as").first).to_be_visible()
            elif value != right:
                assert must == "read or flag" or (must != "read" and value is None), file
                assert right in values_one_click_away(lab), file


def test_a_question_shows_no_result_and_is_answered_with_one_key(lab):
    lab.fill("[4, 8, 1, 6]")
    lab.text.press("Control+Home")
    lab.page.keyboard.type("scores = ")
    expect(lab.root.locator(".mm-card svg")).to_have_count(2)
    assert value_of(lab) is None
    expect(lab.root.locator(".mm-error, mm-picture, .mm-listing, .mm-text-marks")).to_have_count(0)
    expect(lab.text).to_be_focused()
    assert axe_violations(lab.page) == []
    lab.button(AS_A_ROW).press("Enter")
    lab.shows(4)
    reading = lab.root.get_by_role("group", name="How the text was read")
    expect(reading).to_be_focused()
    expect(reading).to_contain_text("You chose to read this as a row of leaves.")
    content = linked_content(lab.share())
    assert (content["asks"], content["settings"]) == (True, {"format": "leaves"})


def test_a_question_is_in_view_on_a_phone(warm_phone, site):
    lab = follow(warm_phone, site + TREE_LAB)
    lab.fill(ASKED)
    expect(lab.button(AS_A_ROW)).to_be_in_viewport()
    assert page_width(lab.page) == 375


def test_a_pasted_text_shows_how_its_lines_begin(lab):
    lab.text.press("ControlOrMeta+a")
    paste(lab.page, "[[3, 5], [2, 9]]\nFigure 1: " + "a long caption " * 9)
    lab.shows(3)
    expect(lab.text).to_have_js_property("scrollLeft", 0)


def test_a_refused_text_gives_its_numbers_to_a_ragged_shape(lab):
    lab.fill("[[3, 12, 8], oops [2, 4")
    lab.press("Read as a row of all its numbers")
    shape = lab.root.get_by_label("Shape")
    for typed, says in [("two", "not a whole number"), ("2 / 3", "has 6 leaves")]:
        shape.fill(typed)
        shape.press("Enter")
        expect(lab.root).to_contain_text(says)
    shape.fill("2 / 3, 2")
    lab.press("Draw")
    lab.shows(3)
    shape.fill("5")
    shape.press("Enter")
    lab.shows(12)
    expect(shape).to_be_focused()


def test_a_ragged_new_tree_takes_over_from_a_question(lab):
    lab.fill(ASKED)
    lab.press("New tree")
    lab.page.keyboard.type("2 / 3 2\n3 12 8 2 4", delay=20)
    expect(lab.text).to_have_value("[[3, 12, 8], [2, 4]]")
    lab.shows(3)


def test_a_program_runs_only_on_request_and_stays_a_draft(warm_page, site):
    link = fragment({"text": LOOP, "settings": {}, "asks": True})
    lab = follow(warm_page, site + TREE_LAB + link)
    expect(lab.button("Run it")).to_be_visible()
    assert sum("minimax/worker" in worker.url for worker in warm_page.workers) == 1
    lab.press("Run it")
    lab.shows(5)
    expect(lab.root).to_contain_text("The program was run")
    assert drafted(warm_page, "tree", "text") == sorted([LOOP, lab.text.input_value()])

    lab.fill("def f():\n    return 1 / 0\nf()")
    lab.press("Run it")
    expect(lab.root.locator(".mm-program")).to_contain_text("Line 2")
    lab.fill("def f():\n    while True: pass\nf()")
    lab.button("Run it").click()
    lab.press("Stop")
    expect(lab.button("Run it")).to_be_enabled()


def test_marks_lie_on_their_text_and_a_node_lights_its_own(lab):
    lab.fill("# a 😀\n" * 12 + f"MAX\n  cafe\u0301😀{'x' * 70} -> 12\n  MIN\n    7\n    9")
    expect(lab.root.locator(".mm-read-leaf")).to_have_text(["12", "7", "9"])
    expect(lab.root.locator(".mm-passed-over")).to_have_count(12)
    lit = lab.root.locator(".mm-pointed-at")
    lab.root.locator("[data-node]").nth(2).hover()
    expect(lit).to_have_text(["MIN", "7", "9"])
    lab.page.mouse.move(0, 0)
    lab.text.evaluate("(area) => area.scrollTo(0, 0)")
    lab.root.locator("[data-node][tabindex]").press("ArrowDown")
    expect(lit).to_have_text(["12"])
    expect(lit).to_be_in_viewport()
    # A double click on the mark selects the word that the text area has there.
    box = lit.bounding_box()
    lab.page.mouse.dblclick(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    selected = "(area) => area.value.slice(area.selectionStart, area.selectionEnd)"
    assert lab.text.evaluate(selected) == "12"


@pytest.mark.parametrize(("text", "value"), [(ASKED, 8), ("1,5 2,5", "5/2"), (SIXTEEN, 9)])
def test_a_link_from_before_questions_opens_on_its_tree(warm_page, site, text, value):
    lab = follow(warm_page, site + TREE_LAB + fragment({"text": text, "settings": {}}))
    lab.shows(value)
    expect(lab.root).to_contain_text("It is read as")
    expect(lab.root).not_to_contain_text("You chose")
    lab.text.press("Control+End")
    lab.page.keyboard.type(" ")
    assert value_of(lab) == ("5" if text == SIXTEEN else None)


def test_practice_opens_a_stored_tree_and_asks_about_a_new_one(warm_page, site):
    content = {"kind": "values", "text": ASKED, "edition": 2}
    practice = follow(warm_page, f"{site}practice/{fragment(content)}")
    expect(practice.root.get_by_role("treeitem")).to_have_count(5)
    expect(practice.root.locator(".mm-aside")).to_contain_text("It is read as one move")
    practice.press("C", "Read as one move")
    expect(practice.root.locator(".mm-aside")).to_have_count(0)
    expect(practice.button("C")).to_have_attribute("aria-pressed", "true")
    warm_page.evaluate("(link) => { location.hash = link }", fragment(content | {"asks": True}))
    practice.press(AS_A_ROW)
    expect(practice.root.get_by_role("treeitem")).to_have_count(7)
