"""What only a real layout can show: that things are in view, large enough and not covered."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import CODE_LAB, PHONE, TREE_LAB, Widget, follow, fragment, visit

SIXTEEN = "[[[[3,17],[2,12]],[[15,-4],[25,0]]],[[[2,5],[3,-11]],[[2,14],[10,7]]]]"
TALL = "[[[[[1,2],3],4],5],6]"
SCALE = "(svg) => svg.getScreenCTM().a"
IS_UNCOVERED = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  return [left + 3, right - 3].every((x) =>
    part.contains(document.elementFromPoint(x, (top + bottom) / 2)));
}"""
SMALL_CONTROLS = """(widget) => [...widget.querySelectorAll(
    "button:not(.mm-link), summary, select, input:not([type=range])")]
  .filter((control) => control.checkVisibility())
  .filter((control) => control.offsetHeight < 40 ||
    (control.matches("input, select") && parseFloat(getComputedStyle(control).fontSize) < 16))
  .map((control) => control.ariaLabel ?? control.textContent)"""


def tree_lab(page, site, text, algorithm="alphabeta", open_page=follow):
    link = fragment({"text": text, "settings": {"algorithm": algorithm}})
    lab = open_page(page, site + TREE_LAB + link)
    expect(lab.text).to_have_value(text)
    return lab.ready()


@pytest.mark.parametrize("options", [{}, PHONE], ids=["laptop", "phone"])
def test_a_button_that_opens_a_lab_lands_on_it(new_page, site, options):
    page = new_page(**options)
    page.goto(site + "lessons/minimax-search/")
    for label, tag in [
        ("More practice", "minimax-practice"),
        ("Open in lab", "minimax-tree"),
        ("Practise this tree", "minimax-practice"),
    ]:
        Widget(page).reach("button", label)
        button = page.get_by_role("button", name=label).last
        button.evaluate("(button) => button.scrollIntoView()")
        page.evaluate("scrollBy(0, -60)")  # from under the header
        assert page.evaluate("scrollY") > 100
        button.click()
        lab = Widget(page, f"{tag}[data-lab]").ready()
        assert lab.root.bounding_box()["y"] > 48
        expect(lab.root.locator("mm-picture").first).to_be_in_viewport()
        if label == "More practice":
            page.go_back()


def test_the_result_of_check_on_a_phone(warm_phone, site):
    link = fragment({"kind": "alphabeta", "text": "[[5,6],[5,1],[4,9]]"})
    widget = follow(warm_phone, site + "practice/" + link)
    expect(widget.root).to_contain_text("Your own tree")
    widget.click_node("Leaf L4")
    widget.click_node("Leaf L6")
    widget.root.get_by_label("Value of the root").fill("5")
    widget.press("C")
    for label, reply in [("Check", ".mm-grade"), ("Check", ".mm-grade"), ("Hint", ".mm-hints li")]:
        widget.button(label).evaluate("(button) => button.scrollIntoView({ block: 'end' })")
        widget.press(label)
        expect(widget.root.locator(reply)).to_be_in_viewport(ratio=1)

    chosen = widget.button("C").bounding_box()
    sign = widget.root.get_by_role("img", name="wrong", exact=True).bounding_box()
    assert chosen["x"] < sign["x"] < chosen["x"] + chosen["width"]
    assert widget.root.locator(".mm-smallest svg").evaluate(SCALE) >= 0.85
    assert widget.root.evaluate(SMALL_CONTROLS) == []


def test_the_code_lab_s_check_and_its_result_on_a_phone(new_page, site):
    lab = visit(new_page(**PHONE), site + CODE_LAB)
    lab.press("Minimax")
    lab.press("Check")
    expect(lab.root.locator(".mm-verdict")).to_be_in_viewport(ratio=1)
    lab.press("Full screen")
    expect(lab.button("Check")).to_be_in_viewport(ratio=1)


def test_the_lit_cell_and_its_headings_stay_in_view_on_a_phone(warm_phone, site):
    widget = follow(warm_phone, site + "lessons/normal-form/", "minimax-tree", 1)
    widget.press("Minimax strategies")
    box = widget.root.locator(".mm-table-box")
    expect(box.locator(".mm-outcome")).to_have_text("4★")
    box.evaluate("(box) => box.scrollIntoView({ block: 'end' })")
    expect(box.locator(".mm-outcome")).to_be_in_viewport(ratio=0.9)
    parts = box.locator(".mm-outcome, [aria-pressed=true]").all()
    assert [part.evaluate(IS_UNCOVERED) for part in parts] == [True] * 3
    assert widget.root.evaluate(SMALL_CONTROLS) == []


def test_sixteen_leaves_fit_a_laptop_and_a_named_node_shows_its_name(warm_page, site):
    lab = tree_lab(warm_page, site, SIXTEEN)
    assert lab.root.locator(".mm-scroll").evaluate("(box) => box.scrollWidth <= box.clientWidth")
    assert lab.root.locator(".mm-svg").evaluate(SCALE) >= 0.85
    tags = lab.root.locator(":is(.now, .option) .name")
    expect(tags).to_have_count(0)
    lab.root.get_by_role("slider", name="Step").fill("19")
    expect(lab.say).to_have_text("Max keeps 3, as move I is worth at most 2.")
    expect(tags).to_have_text(["D", "I"])


def test_the_zoom_buttons_cover_no_part_of_the_picture(warm_phone, site):
    lab = tree_lab(warm_phone, site, SIXTEEN)
    expect(lab.root.get_by_text("Drag the tree to see the rest")).to_be_visible()
    box = lab.root.locator(".mm-scroll").bounding_box()
    assert lab.button("Zoom in").bounding_box()["y"] >= box["y"] + box["height"] - 1
    expect(lab.node("Max A")).to_be_in_viewport()
    assert lab.root.evaluate(SMALL_CONTROLS) == []


@pytest.mark.parametrize(("width", "height"), [(375, 620), (740, 360)])
def test_full_screen_never_shrinks_the_picture(new_page, site, width, height):
    page = new_page(**PHONE | {"viewport": {"width": width, "height": height}})
    lab = tree_lab(page, site, TALL, algorithm="minimax", open_page=visit)
    picture, box = lab.root.locator(".mm-svg"), lab.root.locator(".mm-scroll")
    scale, room = picture.evaluate(SCALE), box.bounding_box()["height"]
    lab.press("Full screen")
    expect(lab.button("Leave full screen")).to_be_visible()
    assert picture.evaluate(SCALE) >= scale
    assert box.bounding_box()["height"] >= room
