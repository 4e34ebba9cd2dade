"""A lesson's questions: answering each kind, being led on, and building a bot."""

import re

from playwright.sync_api import expect

from tests.support.bot_program import BOT
from tests.support.pages import FOLLOW_LINK, Editor, Widget, follow, visit


class Asked(Widget):
    def __init__(self, page, number):
        super().__init__(page, "minimax-question", number)
        self.why = page.locator(".mm-why").nth(number)
        expect(self.why).to_be_hidden()

    def is_wrong(self, words):
        expect(self.root.get_by_role("status")).to_contain_text(words)
        expect(self.root).not_to_have_attribute("data-verdict", "right")
        expect(self.why).to_be_hidden()

    def is_right(self):
        expect(self.root).to_have_attribute("data-verdict", "right")
        expect(self.why).to_be_visible()

    def type(self, number):
        self.root.get_by_label("Your answer").fill(number)
        self.page.keyboard.press("Enter")


def test_each_kind_of_question_on_a_phone(warm_phone, site):
    follow(warm_phone, site + "lessons/alpha-beta/")
    cards, change, number, node = (Asked(warm_phone, place) for place in range(4))

    for leaf in ("L1", "L2", "L3", "L4", "L7"):
        cards.click_node(f"Leaf {leaf}")
    cards.press("Play A")
    cards.is_wrong("move C might be better")
    cards.click_node("Leaf L8")
    expect(cards.node("Min C")).to_contain_text("≤ 2")
    cards.press("Play A")
    cards.is_right()

    change.set_leaf("can be edited", "1000")
    change.is_wrong("Max still plays A")
    change.press("It cannot be done")
    change.is_right()

    for typed, words in (("9", "all of them"), ("6", "in order"), ("five", "not a number")):
        number.type(typed)
        number.is_wrong(words)
    number.type("5.0")
    number.is_right()

    node.click_node("Leaf L5")
    node.is_wrong("That leaf is read")
    node.click_node("Leaf L3")
    node.is_right()

    tree = Widget(warm_phone, "minimax-tree")
    for _ in range(17):
        tree.button("Next step").click()
    expect(tree.say).to_contain_text("are pruned")
    expect(tree.root.get_by_role("img", name="α = 3 to β = 2 is closed")).to_be_visible()


def test_progress_leads_on_and_outlasts_the_tab(new_page, site):
    page = new_page(reduced_motion="no-preference")
    visit(page, site + "lessons/max-and-min/")
    change, choice = Asked(page, 0), Asked(page, 1)
    change.press("It cannot be done")
    change.is_wrong("It can.")
    change.set_leaf("can be edited", "8")
    change.is_right()
    choice.press("A")
    choice.is_wrong("best play gives 2")
    choice.press("B")
    choice.is_right()
    given_up = Asked(page, 2)
    given_up.press("Show me")
    expect(given_up.why).to_be_visible()

    tree = Widget(page, "minimax-tree")
    for _ in range(3):
        tree.button("Next step").click()
    tree.button("Next step").evaluate(
        "async (next) => { next.click(); await new Promise(requestAnimationFrame);"
        "for (const motion of document.getAnimations()) motion.pause(); }"
    )
    expect(tree.root.locator(".mm-backed-up")).to_have_text("2")

    page.evaluate(FOLLOW_LINK, site + "lessons/cost/")
    Asked(page, 1).type("65,641")
    expect(page.locator(".mm-why").last).to_be_visible()

    other = page.context.new_page()
    other.goto(site + "lessons/")
    lectures = other.locator(".mm-way").nth(1)
    expect(lectures.locator("li").first).to_have_attribute("data-progress", "2 of 4")
    expect(lectures.locator("[data-done]")).to_contain_text("What it costs")
    lectures.get_by_role("link", name="Go on: Max and Min").click()
    expect(other.locator(".mm-why:visible")).to_have_count(2)


def test_a_bot_is_built_and_played(page, site):
    page.goto(site + "lessons/build-a-bot/")
    editor = Editor(page).ready()
    results = editor.run(BOT.replace("            break", "            pass"))
    expect(editor.button("heuristic: right")).to_be_visible()
    expect(results).to_contain_text("does not cut off")
    expect(editor.run(BOT)).to_contain_text("all three functions are right")
    editor.cell("Column 1, row 1")
    expect(results).to_contain_text("Your bot played 4")
    stones = editor.root.get_by_role("button", name=re.compile(r"^Column \d, row \d, [XO]"))
    editor.root.get_by_role("button", name="Column 2, row 1").dblclick()
    editor.ready()
    expect(stones).to_have_count(4)
    editor.press("Take back")
    expect(stones).to_have_count(2)
    page.evaluate(FOLLOW_LINK, site + "lessons/")
    expect(page.locator("[data-done]")).to_have_text("Build a bot")
