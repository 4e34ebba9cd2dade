"""A short journey that any working tree widget can make."""

from playwright.sync_api import expect

from tests.support.trees import TWO_PLY


def paste_edit_and_step(tree):
    tree.fill("[0]")
    tree.shows(0)
    tree.fill(TWO_PLY)
    tree.shows(3)
    tree.set_leaf("Leaf L1", "7")
    tree.shows(7)
    expect(tree.text).to_have_value("[[7,12,8],[2,4,6],[14,5,2]]")

    if not tree.root.locator(".mm-listing").count():
        tree.press("Code")
    tree.press("First step", *["Next step"] * 6)
    expect(tree.say).to_have_text("Min takes 7, the smaller of 7 and 12.")
    expect(tree.root.locator("[aria-current=step]")).to_have_text("best = min(best, value)")
    stack = tree.root.get_by_role("list", name="Call stack").get_by_role("listitem")
    expect(stack).to_have_text(["minimax(A)", "minimax(B) best = 7"])
    tree.press("Previous step")
    expect(tree.say).to_contain_text("a score of 12")
    tree.press("Last step")
    expect(tree.say).to_contain_text("worth 7 to Max")
