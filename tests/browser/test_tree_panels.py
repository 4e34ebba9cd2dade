"""What the tree lab adds for bounds, unknowns, payoffs, strategies and matrix games."""

import json
from codecs import BOM_UTF8

import pytest
from playwright.sync_api import expect

from minimax_site.figures.examples import EXAMPLES
from tests.support.pages import CLIPBOARD, TREE_LAB, axe_violations, follow, visit
from tests.support.trees import HOSTILE, RUNNING

TEXTS = {example["title"]: example["text"] for example in EXAMPLES}


@pytest.fixture
def lab(warm_page, site):
    return follow(warm_page, site + TREE_LAB)


def test_bounds_a_random_opponent_and_deepening(page, site):
    lab = visit(page, site + TREE_LAB)
    bounds, rules = lab.root.get_by_label("Leaf bounds"), lab.root.get_by_role("list", name="Rules")

    lab.fill(TEXTS["Pruning under chance"].partition("\n")[2])
    expect(bounds).to_have_count(0)
    lab.press("Alpha-beta")
    bounds.fill("0, 2")
    bounds.press("Enter")
    expect(lab.root).to_contain_text("outside the bounds")
    bounds.fill("-2, 2")
    bounds.press("Enter")
    expect(lab.summary).to_contain_text("5 of 8 leaves read")
    lab.press("Turn off: Leaves in [−2, 2]")
    expect(lab.summary).to_contain_text("8 of 8 leaves read")

    lab.fill("[[4,10],[10,10],[3,7]]")
    lab.press("Match my course")
    bounds.fill(", 10")
    bounds.press("Enter")
    expect(lab.summary).to_contain_text("4 of 6 leaves read")
    lab.press("Turn off: Leaves in [−∞, 10]", "Match my course")

    lab.fill(TEXTS["A random opponent"])
    lab.shows(3)
    lab.click_node("Min B")
    lab.press("Let Min play at random")
    lab.shows(8)
    expect(lab.text).to_have_value(TEXTS["A random opponent"])
    lab.press("Turn off: Min plays at random", "Minimax")
    lab.shows(3)

    lab.fill(TEXTS["Iterative deepening"])
    lab.choose("Depth limit", "Deepening")
    page.reload()
    expect(lab.ready().summary).to_contain_text("7 evaluations in 2 passes")
    expect(rules).to_have_text("Iterative deepening")
    lab.press("Depth 1")
    expect(lab.say).to_contain_text("depth 1 finds 8")
    lab.choose("Depth limit", "Full depth")
    expect(rules).to_have_count(0)


def test_the_exam_answer_and_unknown_leaves(new_page, site):
    page = new_page(**CLIPBOARD)
    lab = visit(page, site + TREE_LAB)
    lab.fill("[[[2,3],[5,9]],[[0,1],[7,5]]]")
    lab.press("Alpha-beta", "Exam answer")
    answer = lab.root.get_by_role("group", name="Exam answer")
    expect(answer.get_by_role("row", name="β-cut E (Max)")).to_contain_text("L4")
    answer.get_by_role("button", name="Plain text").click()
    assert "Leaves read, in order: L1, L2, L3, L5, L6" in page.evaluate(
        "navigator.clipboard.readText()"
    )

    lab.fill("[[[?,?],[?,?]],[[?,?],[?,?]]]")
    expect(lab.root.get_by_role("treeitem", name="always read")).to_have_count(5)

    lab.fill("[2,[x,1]]")
    lab.click_node("Leaf L3")
    expect(lab.root.locator(".mm-what-if")).to_have_text("Pruned when x ≤ 2.")
    lab.root.get_by_role("slider", name="Value of x").press("End")
    expect(lab.summary).to_contain_text("3 of 3 leaves read")
    page.reload()
    expect(lab.ready().summary).to_contain_text("Value 2 at x = 7")
    lab.press("x ≤ 2")
    expect(lab.summary).to_contain_text("2 of 3 leaves read")
    expect(answer).to_contain_text("α-cut")
    assert not axe_violations(page)


def test_tuples_are_solved_stepped_and_edited(lab):
    lab.fill("[(2,2),[(0,0),(3,1)]]")
    lab.shows("(3, 1)")
    expect(lab.button("Move order")).to_have_count(0)
    stressed = lab.root.locator(".mm-svg .own")
    expect(stressed).to_have_text(["3", "2", "3", "0", "1"])
    lab.root.get_by_role("slider").fill("0")
    expect(stressed).to_have_text(["", "2", "", "0", "1"])

    lab.press("Alpha-beta")
    remarks = lab.root.locator(".mm-payoffs")
    expect(remarks).to_contain_text("Alpha-beta does not apply")
    lab.set_leaf("Leaf L2", "(0, 1)")
    lab.shows("(2, 2)")
    expect(remarks).to_contain_text("A tie changes the outcome")
    assert axe_violations(lab.page) == []

    lab.click_node("Player 2 at")
    lab.press("▲ P1")
    lab.shows("(3, 1)")
    expect(lab.node("Player 1 at C")).to_be_visible()


def test_strategies_are_listed_exported_and_played(lab):
    lab.fill(RUNNING)
    lab.press("Strategies", "Full", "Minimax strategies")
    expect(lab.root).to_contain_text("48 full and 8 reduced")
    expect(lab.root.locator("tbody tr")).to_have_count(48)
    expect(lab.root.locator(".mm-outcome")).to_have_text("4★")
    with lab.page.expect_download() as download:
        lab.press("CSV")
    assert len(download.value.path().read_text("utf-8-sig").splitlines()) == 50

    lab.press("Play as Min")
    lab.click_node("Max n")
    expect(lab.summary).to_have_text("The game ends at 5")
    lab.ready().press("Stop playing")

    lab.fill(f"{json.dumps(HOSTILE)}\n  {json.dumps(HOSTILE)} -> 1\n  2")
    expect(lab.root.locator("tbody th").first).to_contain_text("<img src=x")
    expect(lab.root.locator("img")).to_have_count(0)

    lab.fill(" ".join("1" * 256))
    lab.ready().press("Full")
    expect(lab.root).to_contain_text("The whole table has about 3.8 × 10²⁵ rows")
    for side in ("Rows", "Columns"):
        lab.root.get_by_label(f"{side} by number").fill("1-3")
        lab.page.keyboard.press("Enter")
    expect(lab.root.locator("td[data-row]")).to_have_count(9)


def test_from_a_paste_to_mixed_strategies_and_equilibria(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill("3 2\n0 4")
    lab.press("Read as a matrix game")
    lab.press("Undo")
    lab.shows(2)
    lab.press("Redo")
    lab.shows("12/5")
    lab.menu("Share")
    with page.expect_download() as saved:
        lab.root.get_by_role("button", name="CSV").click()
    assert saved.value.path().read_bytes().count(BOM_UTF8) == 1
    plot, caption = lab.root.get_by_role("slider"), lab.root.locator(".mm-envelope p")
    plot.press("ArrowLeft")
    expect(caption).to_have_text(
        "With p = 0.79, Min's best reply is column 1, and Max averages 2.37."
    )
    plot.drag_to(plot, target_position={"x": 2, "y": 99})
    expect(caption).to_contain_text("With p = 0,")
    page.reload()
    expect(caption).to_contain_text("With p = 0,")
    lab.ready()

    lab.fill("[[7, 1], [3, 5]]")
    lab.press("Strategies", "Solve as a matrix game")
    lab.shows(4)
    expect(caption).to_contain_text("With p = 1/4,")

    lab.fill("A\n  Up -> (2, 2)\n  Down -> B\n    Left -> (0, 0)\n    Right -> (3, 1)")
    expect(lab.root.locator("td[data-row]")).to_have_text(["2, 2 NE", "2, 2", "0, 0", "3, 1 SPE"])
    lab.root.locator("td[data-row='1'][data-column='0']").click()
    expect(lab.root).to_contain_text("could get 2")

    lab.fill("[(2, 2), [(3, 1), (1, 3)]]")
    lab.press("Both payoffs")
    expect(lab.root.locator("td[data-row]")).to_have_text(["2, 2", "2, 2 SPE", "3, 1", "1, 3"])


def test_a_starting_window_and_the_extreme_orders(lab):
    lab.fill("[[[3,-2],[0,4]],[[-3,-5],[2,1]]]")
    lab.press("Match my course")
    window = lab.root.get_by_label("Starting window")
    window.fill("1, -1")
    window.press("Enter")
    expect(lab.root).to_contain_text("The window is empty")
    window.fill("-1, 1")
    window.press("Enter")
    expect(lab.summary).to_contain_text("Value ≥ 3fails high3 of 8 leaves read")
    lab.press("Turn off: Window (−1, 1)", "Match my course")
    lab.shows(3)

    lab.fill("[[6,7],[[1,2,0,1],5]]")
    lab.press("Move order")
    expect(lab.root.locator("[data-order=fewest]")).to_have_text("3")
    lab.press("Fewest leaves")
    expect(lab.summary).to_contain_text("3 of 7 leaves read")
    lab.press("Most leaves")
    expect(lab.summary).to_contain_text("7 of 7 leaves read")
