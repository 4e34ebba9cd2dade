"""A tree figure: from an edit to a picture, stepping, and before Python has come."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.journeys import paste_edit_and_step
from tests.support.pages import TREE_LAB, Widget, follow, visit

LESSON = "lessons/max-and-min/"


@pytest.mark.parametrize("path", [TREE_LAB, LESSON], ids=["lab", "lesson"])
def test_paste_edit_and_step(page, site, path):
    tree = visit(page, site + path, "minimax-tree")
    if not tree.text.count():
        tree.press("Text")
    paste_edit_and_step(tree)


def test_an_error_shows_at_its_line_and_the_last_good_picture_stays(page, site):
    tree = visit(page, site + TREE_LAB)
    tree.fill("[[1, 12],\n [3, 4]]")
    for key in ("Control+End", "ArrowLeft", "ArrowLeft", "Shift+ArrowLeft"):
        tree.text.press(key)
    page.keyboard.insert_text("oops")
    expect(tree.root.locator(".mm-error")).to_contain_text(
        "Line 2, column 6: “oops” is not a number"
    )
    band, box = tree.root.locator(".mm-bad-line").bounding_box(), tree.text.bounding_box()
    assert 22 <= band["y"] - box["y"] < 44
    expect(tree.node("Leaf L2, 12")).to_be_visible()
    expect(tree.root.locator("mm-stepper")).to_have_class("mm-stale")
    tree.shows(3)

    tree.set_leaf("Leaf L2", "1")
    expect(tree.root.locator(".mm-notice")).to_contain_text("Mend the text first")
    expect(tree.text).to_have_value("[[1, 12],\n [3, oops]]")
    page.reload()
    expect(tree.summary).to_have_text("Not solved")
    expect(tree.root.locator(":is(.mm-svg, .mm-say, .mm-listing):visible")).to_have_count(0)
    tree.fill("[[1, 2],\n [5, 6]]")
    tree.shows(5)
    expect(tree.root.locator(".mm-error")).to_have_count(0)


def test_a_figure_steps_before_python_arrives_and_keeps_edits_made_meanwhile(page, site):
    held = []
    page.context.route("**/wasm.bin", lambda route: held.append(route))
    page.goto(site + LESSON)
    tree = Widget(page, "minimax-tree")
    expect(tree.root).to_have_attribute("data-solver", "loading")
    expect(page.get_by_text("Loading Python")).to_have_count(0)
    for _ in range(6):
        tree.button("Next step").click()
    expect(tree.say).to_have_text("Min takes 2, the smaller of 2 and 10.")

    tree.set_leaf("Leaf C", "9")
    tree.set_leaf("Leaf D", "8")
    expect(tree.summary).to_contain_text("your change is kept")
    expect(page.get_by_text("Loading Python")).to_have_count(1)
    height = tree.root.bounding_box()["height"]
    held[0].continue_()
    tree.shows(8)
    assert tree.ready().root.bounding_box()["height"] == height
    tree.press("Reset")
    tree.shows(4)
    expect(tree.summary).to_contain_text("Step 0 of")


def test_stepping_by_keyboard_and_playing(warm_page, site):
    tree = follow(warm_page, site + TREE_LAB)
    tree.button("Next step").focus()
    for key in ("Home", "ArrowRight", "PageDown", "ArrowRight", "ArrowLeft"):
        warm_page.keyboard.press(key)
    expect(tree.summary).to_contain_text("Step 2 of")
    tree.root.get_by_role("slider").fill("10")
    expect(tree.summary).to_contain_text("Step 10 of")
    tree.press("Play")
    expect(tree.summary).to_contain_text("Step 12 of")
    tree.press("Pause")
    expect(tree.button("Play")).to_be_visible()


def test_a_lesson_is_whole_without_javascript(new_page, site):
    page = new_page(java_script_enabled=False)
    page.goto(site + LESSON)
    tree = Widget(page, "minimax-tree")
    expect(tree.root.get_by_role("img", name=re.compile("worth 4"))).to_be_visible()
    expect(tree.summary).to_contain_text("best move B")


def test_a_figure_opens_in_the_lab_at_its_step(warm_page, site):
    figure = follow(warm_page, site + LESSON, "minimax-tree")
    figure.press("Next step", "Next step")
    figure.button("Open in lab").click()
    warm_page.wait_for_url("**/labs/tree/#v1=*")
    lab = Widget(warm_page)
    lab.shows(4)
    expect(lab.summary).to_contain_text("Step 2 of")
