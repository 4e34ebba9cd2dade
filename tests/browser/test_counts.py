"""A tree of wins/visits in the tree lab."""

from playwright.sync_api import expect

from tests.support.pages import TREE_LAB, axe_violations, visit


def test_an_exam_s_round_from_a_paste_and_three_clicks(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill("A 6/10\nB 4/6\nC 1/4")
    lab.press("Read as wins/visits")
    expect(lab.summary).to_contain_text("Selects B")
    lab.press("Match my course")
    c = lab.root.get_by_label("c", exact=True)
    c.fill("1")
    c.press("Enter")
    for words in ("= 1.147", "= 1.373", "= 1.115", "4/7", "/21", "c > 2.624"):
        expect(lab.root.locator(".mm-round")).to_contain_text(words)
    assert axe_violations(page, "minimax-tree") == []
    lab.menu("Share")
    with page.expect_download() as saved:
        lab.press("SVG")
    assert "1.373" in saved.value.path().read_text("utf-8")

    c.fill("much")
    c.press("Enter")
    expect(lab.root.locator(".mm-error")).to_contain_text("c is a number")
    c.fill("3")
    c.press("Enter")
    expect(lab.summary).to_contain_text("Selects C")
    lab.choose("Bonus", "√(log₁₀ N / n)")
    expect(lab.summary).to_contain_text("Selects B")
