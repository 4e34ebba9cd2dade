"""Getting a tree into the lab: other readings of a text, files, and copying by hand."""

import re

import pytest
from playwright.sync_api import expect

from minimax_core import solve
from tests.support.pages import (
    TREE_LAB,
    Widget,
    axe_violations,
    follow,
    fragment,
    page_width,
    paste,
    visit,
)

DOUBTFUL = "[4, 8, 1, 6]"
AS_A_ROW = "Read as a row of leaves"
EXAM = "[[[[3, -12], [8, 2]], [[4, 6], [14, 5]]],\n [[[-2, 7], [1, 0]], [[9, 11], [-5, 10]]]]"
EXAM_LEAVES = re.findall(r"-?\d+", EXAM)


@pytest.fixture
def lab(warm_page, site):
    return follow(warm_page, site + TREE_LAB)


def current_leaf(lab):
    return lab.root.locator("[data-node][aria-current]")


def test_another_reading_is_one_click_and_belongs_to_its_text(page, site):
    lab = visit(page, site + TREE_LAB)
    reading = lab.root.get_by_role("group", name="How the text was read")
    expect(reading).to_have_text("")
    lab.fill(DOUBTFUL)
    lab.press("Hide the text", "Strategies")
    expect(reading.get_by_role("button", name=AS_A_ROW)).to_be_visible()
    assert axe_violations(lab.page) == []
    lab.press("Minimax", "Text", AS_A_ROW)
    lab.shows(4)
    expect(reading).to_contain_text("You chose to read this as a row of leaves")
    page.keyboard.press("Control+z")
    lab.shows(8)
    lab.press("Redo", "Detect the format")
    lab.shows(8)

    lab.press(AS_A_ROW)
    lab.set_leaf("Leaf L1", "7")
    lab.shows(7)
    page.reload()
    lab.shows(7)
    lab.fill("[[1, 2], [3, 4], 0]")
    lab.shows(3)
    expect(reading).to_have_text("")
    lab.press("Undo")
    lab.shows(7)
    lab.menu("Open")
    lab.press("Make tree")
    expect(reading).to_have_text("")


def test_a_doubt_is_seen_from_a_phones_text_box_and_goes_with_its_text(warm_phone, site):
    lab = follow(warm_phone, site + TREE_LAB)
    lab.fill(DOUBTFUL)
    expect(lab.button(AS_A_ROW)).to_be_in_viewport()
    lab.fill("[4, 8")
    expect(lab.root.get_by_text("The 4 numbers")).to_be_hidden()


def test_a_link_carries_its_format_to_an_embed_and_to_practice(page, site):
    link = fragment({"text": DOUBTFUL, "settings": {"format": "leaves"}})
    embed = visit(page, f"{site}{TREE_LAB}?embed{link}")
    embed.shows(4)
    embed.press("Detect the format")
    expect(embed.button(AS_A_ROW)).to_be_visible()

    lab = visit(page, site + TREE_LAB + link)
    lab.shows(4)
    lab.click("Practise this tree")
    expect(Widget(page, "minimax-practice").root.get_by_role("treeitem")).to_have_count(7)


def test_a_figure_is_copied_by_keyboard_before_python_has_loaded(page, site):
    held = []
    page.context.route("**/wasm.bin", lambda route: held.append(route))
    page.goto(site + TREE_LAB)
    lab = Widget(page)
    lab.button("New tree").click()
    page.keyboard.type("2, 2, 2, 2\n" + " ".join(EXAM_LEAVES[:8]) + "\n")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(current_leaf(lab)).to_have_accessible_name("Leaf L9, empty")
    assert lab.root.get_attribute("data-value") is None

    page.keyboard.type("\n".join(EXAM_LEAVES[8:]) + "\n")
    expect(lab.text).to_have_value(EXAM)
    lab.shows(solve(EXAM).value)
    expect(lab.button("Next step")).to_be_visible()


def test_an_unfinished_tree_is_an_ordinary_draft(page, site):
    lab = visit(page, site + TREE_LAB)
    keyboard = page.keyboard
    lab.fill("[77]")
    lab.press("Match my course", "Strategies", "New tree")
    keyboard.type("2, 0\n")
    expect(lab.root).to_contain_text("Give the number of children")
    keyboard.press("Backspace")
    keyboard.type("2\n5 6 ")
    expect(lab.text).to_have_value("[[5, 6], [?, ?]]")
    lab.ready()
    expect(lab.root.locator(".mm-notice")).to_have_count(0)
    assert axe_violations(lab.page) == []
    lab.menu("Share")
    expect(lab.root.get_by_text("To export, type the missing values")).to_be_visible()

    page.reload()
    expect(current_leaf(lab)).to_have_accessible_name("Leaf L3, empty")
    keyboard.type("7 8\n")
    lab.shows(7)
    lab.press("Undo")
    expect(current_leaf(lab)).to_be_visible()
    lab.menu("Open")
    lab.press("[77]")
    lab.shows(77)


def test_slips_are_mended_without_leaving_the_row(page, site):
    lab = visit(page, site + TREE_LAB)
    keyboard = page.keyboard
    lab.press("New tree")
    keyboard.type("3, 2\n1 2 3 ")
    expect(current_leaf(lab)).to_have_accessible_name("Leaf L4, empty")
    lab.click_node("Leaf L2")
    keyboard.type("9 4 ")
    expect(lab.text).to_have_value("[[1, 9], [3, 4], [?, ?]]")

    lab.click_node("Min D")
    lab.press("Add child")
    keyboard.type("0")
    expect(lab.text).to_have_value("[[1, 9], [3, 4], [0, ?, ?]]")
    page.reload()
    expect(current_leaf(lab)).to_have_accessible_name("Leaf L6, empty")
    keyboard.press("Backspace")
    keyboard.press("Backspace")
    expect(lab.text).to_have_value("[[1, 9], [3, 4], [?, ?, ?]]")

    lab.click_node("Leaf L7")
    keyboard.type("7 ")
    expect(lab.root).to_contain_text("Select an empty leaf")
    lab.click_node("Leaf L5")
    keyboard.type("5 6\n")
    expect(lab.text).to_have_value("[[1, 9], [3, 4], [5, 6, 7]]")
    expect(lab.button("Next step")).to_be_visible()


def test_stray_keys_stay_in_the_lab_and_new_tree_outlasts_an_open_edit(lab):
    keyboard = lab.page.keyboard
    lab.press("Negamax")
    keyboard.type(",")
    lab.click_node("Leaf L1")
    keyboard.type("7")
    lab.press("New tree")
    lab.shows(7)
    keyboard.type("2, 2\n")
    expect(lab.text).to_have_value("[[?, ?], [?, ?]]")


def test_on_a_phone_the_keypad_stays_put_and_the_leaf_stays_in_view(warm_phone, site):
    lab = follow(warm_phone, site + TREE_LAB)
    lab.button("New tree").tap()
    for name in [*["2", "Next level"] * 4, "Draw"]:
        lab.button(name).tap()
    expect(current_leaf(lab)).to_be_in_viewport()
    names = [*"0123456789", "Minus", "Next leaf"]
    boxes = {name: lab.button(name).bounding_box() for name in names}
    for key in " ".join(EXAM_LEAVES):
        box = boxes[{"-": "Minus", " ": "Next leaf"}.get(key, key)]
        lab.page.touchscreen.tap(box["x"] + 20, box["y"] + 20)
    expect(lab.text).to_have_value(EXAM)
    lab.shows(solve(EXAM).value)
    expect(current_leaf(lab)).to_be_in_viewport(ratio=0.9)
    assert lab.button("0").bounding_box() == pytest.approx(boxes["0"], abs=1)
    assert page_width(lab.page) <= 375
    lab.node("Leaf L15").tap()
    expect(current_leaf(lab)).to_have_accessible_name(re.compile("Leaf L15"))
    expect(lab.button("Next leaf")).to_be_in_viewport(ratio=0.9)
    lab.button("4").tap()
    expect(lab.text).to_have_value(EXAM.replace("-5", "4"))
    lab.button("Done").tap()
    expect(lab.button("Done")).to_have_count(0)
    expect(lab.summary).to_be_in_viewport()


def test_a_file_that_holds_no_tree_leaves_the_work_in_place(lab):
    lab.fill("[77]")
    shape = lab.root.get_by_label("Children at each level")
    for how, name, content, media_type in [
        ("drop", "scan.pdf", b"%PDF-1.7\n", "application/pdf"),
        ("paste", "image.png", b"", "image/png"),
    ]:
        lab.send_file(name, content, how, media_type)
        expect(lab.root).to_contain_text("cannot be shown here")
        expect(shape).to_be_focused()
        lab.page.keyboard.press("Escape")
        expect(shape).to_have_count(0)

    lab.send_file("notes.py", b"[[1, 2],\n [3, 4")
    expect(lab.root.locator(".mm-notice")).to_contain_text("notes.py was not opened. Line")
    expect(lab.text).to_have_value("[77]")
    lab.press("Edit its text")
    expect(lab.text).to_have_value("[[1, 2],\n [3, 4")

    # Some systems take .dot for a word processor's template.
    lab.send_file("tree.dot", b"[[1, 2], [3, 4]]", media_type="application/msword")
    lab.shows(3)


def test_a_text_pasted_outside_the_box_is_opened_as_a_file_is(lab):
    paste(lab.page, "[[7, 8], [1, 9]]")
    lab.shows(7)
    paste(lab.page, "[[7, 8")
    expect(lab.root).to_contain_text("The pasted text was not opened")
    expect(lab.text).to_have_value("[[7, 8], [1, 9]]")


def test_a_new_tree_takes_a_pasted_row_and_gives_way_to_a_pasted_tree(lab):
    lab.press("New tree")
    lab.page.keyboard.type("2, 2\n")
    expect(lab.text).to_have_value(re.compile(r"\?"))
    paste(lab.page, "[3, 4]")
    expect(lab.text).to_have_value(re.compile(r"\[3, 4\],\s*\[\?, \?\]"))
    for tree in ("[[7, 8, 9], [1], [2, 3]]", "MAX\n  7\n  MIN\n    1"):
        paste(lab.page, tree)
        expect(lab.text).to_have_value(tree)
        lab.shows(7)
        lab.press("Undo")
        lab.root.get_by_label("Leaves from left to right").focus()
