"""What a newcomer meets first: the home page, the tree lab, and what stands under a lab."""

import pytest
from playwright.sync_api import expect

from tests.support.hosting import ROOT
from tests.support.pages import (
    TREE_LAB,
    Widget,
    axe_violations,
    drafted,
    follow,
    fragment,
    paste,
    stored,
    visit,
)

LAPTOP = {"viewport": {"width": 1280, "height": 800}}
FOUR_PLIES = "[[[[3, 5], [6, 9]], [[1, 2], [0, -1]]], [[[3, 5], [6, 9]], [[1, 2], [0, 7]]]]"
PICTURE = (ROOT / "docs/assets/tree-lab.png").read_bytes()
SCROLL_TO_END = "scrollTo(0, document.body.scrollHeight)"
VALUES_ON_SHOW = """(scores) => scores
  .filter((score) => getComputedStyle(score).opacity === "1")
  .map((score) => score.textContent).join(" ")"""


@pytest.fixture
def lab(warm_page, site):
    return follow(warm_page, site + TREE_LAB)


@pytest.mark.parametrize("device", ["warm_page", "warm_phone"])
def test_home_unfolds_a_game_beside_the_three_ways_in(request, device, site):
    home = follow(request.getfixturevalue(device), site)
    for way in ("Learn it", "Paste a tree", "Check my code"):
        expect(home.page.get_by_role("link", name=way, exact=True)).to_be_in_viewport(ratio=1)
    scores = home.root.locator(".score")
    home.press("Unfold", "Next", "Next")
    assert scores.evaluate_all(VALUES_ON_SHOW) == ""
    home.press("Next")
    assert scores.evaluate_all(VALUES_ON_SHOW) == "0 1 1 1 1 0"
    home.press("Next", "Next", "Next")
    assert scores.evaluate_all(VALUES_ON_SHOW) == "0 0 1 1 0 1 1 1 1 1 1 1 0 0 0 1"
    expect(home.button("Again")).to_be_in_viewport()


def test_the_tree_lab_has_few_controls_and_a_deep_trees_sentence_in_view(new_page, site):
    lab = visit(new_page(**LAPTOP), site + TREE_LAB)
    assert lab.root.locator(":is(button, summary, input, select, textarea):visible").count() <= 16
    lab.fill(FOUR_PLIES)
    lab.press("Alpha-beta", "Previous step", "Previous step")
    assert lab.page.evaluate("scrollY") == 0
    expect(lab.say).to_be_in_viewport(ratio=1)


def test_a_phone_has_the_text_the_picture_and_the_steps_in_view(warm_phone, site):
    lab = follow(warm_phone, site + TREE_LAB)
    for part in (lab.text, lab.button("Alpha-beta"), lab.node("Leaf"), lab.button("Play")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_paste_replaces_the_example_and_can_leave_the_readers_own_tree(lab):
    lab.text.click()
    paste(lab.page, "[[1, 2], [7, 8]]")
    lab.shows(7)
    lab.text.press("End")
    paste(lab.page, "[[5, 6], [3, 4]]")
    lab.page.keyboard.press("Space")
    lab.page.keyboard.press("Backspace")
    lab.press("Open only what I pasted")
    lab.shows(5)
    lab.menu("Open")
    expect(lab.root.locator(".mm-drafts .mm-item")).to_have_count(2)
    assert drafted(lab.page, "tree", "text") == ["[[1, 2], [7, 8]]", "[[5, 6], [3, 4]]"]


def test_a_long_line_wraps_with_its_slip_in_view(warm_phone, site):
    lab = follow(warm_phone, site + TREE_LAB)
    lab.fill(FOUR_PLIES.replace("0, 7", "0, 7.7.7"))
    expect(lab.root.locator(".mm-slip")).to_have_text("7")
    expect(lab.root.locator(".mm-slip")).to_be_in_viewport(ratio=1)


def test_the_keypad_gives_a_ragged_shape(warm_phone, site):
    lab = follow(warm_phone, site + TREE_LAB)
    for key in ("New tree", "2", "Next level", "3", "Next node", "2", "Draw"):
        lab.button(key).tap()
    expect(lab.ready().root.get_by_role("treeitem", name="Leaf")).to_have_count(5)


def test_a_paste_into_a_linked_tree_goes_in_at_the_cursor(warm_page, site):
    lab = follow(warm_page, site + TREE_LAB + fragment({"text": "[[1, 2]]", "settings": {}}))
    lab.shows(1)
    lab.text.press("End")
    lab.text.press("ArrowLeft")
    paste(lab.page, ", [5, 6]")
    lab.shows(5)


def test_a_paste_and_its_refusal_are_seen_from_the_foot_of_the_page(lab):
    lab.page.evaluate(SCROLL_TO_END)
    paste(lab.page, "[[1, 2], [7, 8]]")
    lab.shows(7)
    expect(lab.summary).to_be_in_viewport(ratio=1)
    lab.page.evaluate(SCROLL_TO_END)
    paste(lab.page, "[[1, 2")
    expect(lab.root.locator(".mm-refusal")).to_be_in_viewport(ratio=1)


def test_a_picture_stays_beside_the_tree_that_is_copied_from_it(lab):
    picture = lab.root.get_by_role("img", name="The tree to copy")
    lab.send_file("tree.png", PICTURE, "paste", "image/png")
    lab.page.keyboard.type("2 / 3 2\n4 5 6 1 9\n")
    lab.shows(4)
    expect(picture).to_be_in_viewport(ratio=1)
    assert axe_violations(lab.page) == []
    assert len(str(stored(lab.page, ""))) < 2000
    lab.fill("[[1, 2], [7, 8]]")
    expect(picture).to_have_count(0)


def test_each_example_under_the_tree_lab_opens_in_it(lab):
    for link in lab.page.locator(".mm-try a").all():
        before = lab.text.input_value()
        link.click()
        expect(lab.text).not_to_have_value(before)
        expect(lab.ready().summary).to_be_in_viewport()
        expect(lab.root.locator(".mm-error, .mm-asking")).to_have_count(0)


def test_an_old_anchor_leads_to_its_section_of_the_manual(page, site):
    page.goto(site + TREE_LAB + "#read-the-picture")
    expect(page.get_by_role("heading", name="Read the picture")).to_be_in_viewport()
    assert not Widget(page).root.count()
