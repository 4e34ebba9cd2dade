"""Editing, importing, sharing and exporting in the tree lab."""

import itertools
import json

import pytest
from playwright.sync_api import expect

from minimax_core import draw, solve
from minimax_core.analysis.generate import random_tree
from minimax_core.formats.detect import read_tree
from minimax_core.formats.nested import write_nested
from minimax_core.formats.notations import FORMAT_TITLES
from minimax_site.figures.examples import EXAMPLES
from tests.support.pages import TREE_LAB, Widget, axe_violations, follow, page_width, visit
from tests.support.trees import HOSTILE, TWO_PLY
from tests.support.writers import (
    FOREIGN_WRITERS,
    as_adjacency,
    as_berkeley,
    as_cmput355,
    as_objects,
)


@pytest.fixture
def lab(warm_page, site):
    return follow(warm_page, site + TREE_LAB)


def test_editing_by_mouse_with_undo(lab):
    lab.fill("[[3, 12], 2]")
    lab.click_node("Min B")
    lab.press("Add child")
    expect(lab.text).to_have_value("[[3, 12, 0], 2]")
    lab.click_node("Leaf L3")
    lab.press("Move left", "Move left")
    expect(lab.text).to_have_value("[[0, 3, 12], 2]")
    lab.press("Delete")
    lab.shows(3)
    lab.click_node("Min B")
    lab.press("▲ Max")
    lab.shows(12)
    lab.root.get_by_role("textbox", name="Move").fill("again")
    lab.page.keyboard.press("Enter")
    expect(lab.text).to_have_value("*\n  again -> MAX\n    3\n    12\n  2\n")
    lab.press("Undo", "Undo")
    expect(lab.text).to_have_value("[[3, 12], 2]")
    lab.press("Redo")
    lab.shows(12)


def test_editing_and_walking_by_keyboard_alone(lab):
    lab.fill("[1, 2]")
    lab.node("Max root").focus()
    for key in (
        "ArrowDown",
        "ArrowRight",
        "a",
        "a",
        "ArrowDown",
        "9",
        "Enter",
        "ArrowRight",
        "5",
        "Enter",
    ):
        lab.page.keyboard.press(key)
        lab.ready()
    expect(lab.text).to_have_value("[1, [9, 5]]")
    focused = lab.root.locator(":focus")
    expect(focused).to_have_accessible_name("Leaf L3, 5, on the best line")
    expect(focused).to_have_attribute("aria-level", "3")
    expect(focused).to_have_attribute("aria-posinset", "2")
    for key, text in [
        ("Shift+ArrowLeft", "[1, [5, 9]]"),
        ("Delete", "[1, [9]]"),
        ("Control+z", "[1, [5, 9]]"),
    ]:
        lab.page.keyboard.press(key)
        expect(lab.text).to_have_value(text)
        lab.ready()


def test_estimates_can_be_given_one_by_one_and_the_root_switches_the_whole_tree(lab):
    lab.choose("Depth limit", "Depth 1")
    for number, name in zip("123", "BCD", strict=True):
        lab.click_node(f"Min {name}")
        lab.root.get_by_role("textbox", name="Estimate to type").fill(number)
        lab.page.keyboard.press("Enter")
        lab.ready()
    expect(lab.summary).to_contain_text("best move D")
    lab.choose("Depth limit", "Full depth")
    lab.click_node("Max A")
    lab.press("▼ Min")
    lab.shows(6)


def test_editing_by_touch_on_a_phone(warm_phone, site):
    lab = follow(warm_phone, site + TREE_LAB)
    lab.node("Leaf L1").tap()
    lab.button("Delete").tap()
    lab.shows(8)
    assert page_width(lab.page) <= 375


def test_conventions_order_and_what_if(lab):
    lab.fill("[[5,6],[5,1],[4,9]]")
    lab.press("Alpha-beta", "Match my course", "Move order")
    expect(lab.root).to_contain_text("With “α > β”, 5 leaves are read, not 4.")
    expect(lab.node("Min C")).to_contain_text("≤ 5")
    lab.click_node("Leaf L6")
    lab.press("Why pruned?")
    expect(lab.say).to_contain_text("Max already has 5 at A")
    expect(lab.root.locator("[data-node].cause")).to_have_attribute("data-node", "0")
    lab.press("α > β")
    expect(lab.summary).to_contain_text("5 of 6 leaves")
    lab.click_node("Leaf L1")
    expect(lab.root).to_contain_text("Move B stays best while this is at least 4.")
    lab.press("Worst moves first")
    expect(lab.root.locator("[data-order=now]")).to_have_text("6")
    lab.press("Best moves first")
    expect(lab.root.locator("[data-order=now]")).to_have_text("4")


def test_examples_and_random_trees_leave_the_readers_draft_in_place(lab):
    lab.fill("[77]")
    for example in EXAMPLES:
        lab.menu("Open")
        lab.press(example["title"])
        lab.shows(solve(example["text"], **example["settings"]).value)
    lab.menu("Open")
    lab.press("Next seed")
    expect(lab.text).to_have_value(write_nested(random_tree(3, 2, seed=2)))
    expect(lab.root.locator("[data-draft]")).to_have_count(1)
    lab.press("[77]")
    lab.shows(77)


def test_a_pasted_format_is_named_and_can_be_edited(lab):
    tree = read_tree(TWO_PLY)
    texts = {
        "leaves": "3 12 8 2 4 6 14 5 2",
        "adjacency": as_adjacency(tree),
        "cmput355": as_cmput355(tree),
        "objects": as_objects(tree),
        "berkeley": as_berkeley(tree),
        "efg": draw(solve(TWO_PLY), "efg"),
        "outline": draw(solve(TWO_PLY), "tree"),
        "nested": TWO_PLY,
        "payoffs": "[[(3, 0), (12, -9)], [(2, 1)]]",
        "dot": FOREIGN_WRITERS["dot"](tree),
    }
    for name, text in texts.items():
        lab.fill(text)
        expect(lab.root).to_contain_text(f"Read as {FORMAT_TITLES[name]}.")
        lab.set_leaf("Leaf", "7")
        lab.shows(7)
    lab.fill("1 2 3 4 5")
    lab.root.get_by_label("Shape").fill("5")
    lab.page.keyboard.press("Enter")
    lab.shows(5)


def test_a_dropped_file_brings_its_own_settings(lab):
    lab.press("Negamax")
    text = 'alg: "AlphaBetaAgent"\n' + as_berkeley(read_tree("[[5,6],[5,1],[4,9]]"))
    lab.send_file("q3.test", text.replace("\n", "\r\n").encode("utf-16"))
    expect(lab.summary).to_contain_text("5 of 6 leaves")
    lab.click_node("Min n1")
    lab.press("Move right")
    expect(lab.root).to_contain_text("Read as outline")
    expect(lab.button("Alpha-beta")).to_have_attribute("aria-pressed", "true")


def test_exports_are_the_cores_own(lab):
    lab.press("Alpha-beta", "First step", "Next step")
    solution = solve(TWO_PLY, algorithm="alphabeta")

    def export(moment, label):
        lab.menu("Share")
        lab.press(moment)
        with lab.page.expect_download() as download:
            lab.press(label)
        return download.value.path().read_bytes()

    kinds = {
        "SVG": "svg",
        "LaTeX (forest)": "tex",
        "DOT": "dot",
        "Plain text": "txt",
        "Gambit (.efg)": "efg",
    }
    moments = itertools.cycle([("Problem", 0), ("This step", 1), ("Solution", -1)])
    for (label, kind), (moment, step) in zip(kinds.items(), moments, strict=False):
        assert export(moment, label).decode() == draw(solution, kind, step)
    assert export("Solution", "PNG").startswith(b"\x89PNG")


def test_huge_and_deep_trees(lab):
    huge = write_nested(random_tree(5, 10, seed=1))
    lab.fill(huge)
    lab.shows(solve(huge).value)
    expect(lab.root.get_by_role("treeitem")).to_have_count(11)
    lab.click_node("Min F, 11,110 nodes folded")
    expect(lab.root.get_by_role("treeitem")).to_have_count(21)

    lab.fill("MAX\n" + " 1\n" * 5000 + " 17")
    lab.shows(17)
    expect(lab.text).to_have_value("")
    lab.press("Show all 5,002 lines")
    assert lab.text.input_value().endswith(" 1\n 17")

    lab.fill(str(list(range(500))))
    lab.click_node("468 more moves")
    expect(lab.node("Leaf L33,")).to_be_attached()

    for algorithm in ("Negamax", "Alpha-beta"):
        lab.fill("[" * 200 + "6" + "]" * 200)
        lab.press(algorithm)
        lab.shows(6)
    lab.set_leaf("Leaf", "8")
    lab.shows(8)
    lab.fill("[" * 201 + "6" + "]" * 201)
    expect(lab.root.locator(".mm-error")).to_contain_text("more than 200 moves deep")


OVERLAPS = """(widget) => {
  const boxes = [...widget.querySelectorAll(".mm-svg text")].filter((text) => text.textContent)
    .map((text) => [text.textContent, text.getBoundingClientRect()]);
  const slack = 0.2 * boxes[0][1].height;
  return boxes.flatMap(([one, a], place) => boxes.slice(0, place).filter(([, b]) =>
    a.left < b.right && b.left < a.right && a.top + slack < b.bottom - slack
      && b.top + slack < a.bottom - slack).map(([other]) => [one, other]));
}"""


def test_labels_stay_text_and_never_overlap(lab):
    label = json.dumps(HOSTILE)
    lab.fill(
        f"{label} = -123.5\n WWWWWWW -> 将棋の木 = 1/3\n  a long move -> name = 1000000\n  "
        f"{label} -> -inf\n"
        " x -> CHANCE\n  heads (1/3) -> mmmmmm MIN\n   1\n   2\n  tails -> 123/457\n 5"
    )
    for algorithm in ("Alpha-beta", "Negamax"):
        lab.press(algorithm)
        assert lab.root.evaluate(OVERLAPS) == []
    expect(lab.node("Max <img src=x")).to_be_visible()
    expect(lab.root.locator("img")).to_have_count(0)


def test_full_screen(lab):
    lab.press("Full screen")
    assert lab.root.bounding_box()["width"] == lab.page.evaluate("innerWidth")
    box = lab.root.locator(".mm-scroll").bounding_box()
    root, leaf = (lab.node(name).bounding_box() for name in ("Max A", "Leaf L9"))
    assert box["y"] <= root["y"] < leaf["y"] + leaf["height"] <= box["y"] + box["height"]
    assert leaf["height"] > 45
    assert lab.root.evaluate("(lab) => lab.scrollHeight <= lab.clientHeight")
    lab.press("Leave full screen")
    lab.page.wait_for_function("!document.fullscreenElement")
    assert lab.root.bounding_box()["x"] > 0


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_with_every_panel_open(new_page, site, scheme):
    page = new_page(color_scheme=scheme)
    lab = visit(page, site + TREE_LAB)
    lab.press("Alpha-beta", "Match my course", "Move order", "Previous step")
    lab.click_node("Min C")
    lab.fill("[1, oops]")
    lab.menu("Share")
    assert axe_violations(page) == []
    expect(Widget(page).say).to_have_attribute("aria-live", "polite")
