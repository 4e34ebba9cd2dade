"""Practice as a student meets it: fail, get help, recover, and come back later."""

import json
import re

from playwright.sync_api import expect

from minimax_core.practice.spec import Spec, make_problem
from minimax_site.figures import render
from tests.support.pages import (
    FOLLOW_LINK,
    FULL_STORAGE,
    PHONE,
    PLAIN_PAGE,
    TREE_LAB,
    Widget,
    axe_violations,
    follow,
    fragment,
    page_width,
    visit,
    without_python,
)
from tests.support.practice import right_answer
from tests.support.trees import HOSTILE


def answer_to(kind):
    return right_answer({"kind": kind}, make_problem(Spec(kind)))


def blank(widget, key):
    return widget.root.locator(f'input[data-key="{key}"]')


def fill_in(widget, answer):
    for key, text in answer.items():
        if key == "move":
            moves = widget.root.get_by_role("group", name="Best move").get_by_role("button")
            moves.nth(int(text) - 1).click()
        else:
            blank(widget, key).fill(text)


def checked(widget, verdict, words=""):
    widget.press("Check")
    expect(widget.root).to_have_attribute("data-verdict", verdict)
    expect(widget.root.get_by_role("status")).to_contain_text(words)


def test_values_by_keyboard_survive_a_reload_and_a_second_tab(page, site):
    widget = visit(page, site + "practice/")
    answer = answer_to("values")
    widget.node("Max A").focus()
    page.keyboard.press("ArrowDown")
    for value in ("99", answer["value:2"], answer["value:3"], answer["value:"]):
        page.keyboard.type(value + "\n")
    expect(widget.root.get_by_role("group", name="Best move").locator(":focus")).to_be_visible()
    page.reload()
    expect(widget.ready().node("Min B")).to_have_accessible_name("Min B, 99")
    checked(widget, "wrong", "1 mistake. It is in the value of B.")
    expect(widget.node("Min B").locator(".cross")).to_be_visible()
    expect(widget.root.locator(".sign:visible")).to_have_count(1)
    widget.press("Hint", "Next hint", "Next hint")
    expect(widget.root.get_by_role("listitem").last).to_have_text(
        f"So B is worth {answer['value:1']}."
    )
    assert axe_violations(page) == []
    widget.press("Show me")
    expect(widget.say).to_contain_text(f"B is worth {answer['value:1']}")
    widget.press("My answer")

    other = Widget(without_python(page.context.new_page()))
    other.page.goto(site + "practice/")
    fill_in(other, {"move": answer["move"]})
    expect(
        widget.root.get_by_role("group", name="Best move").locator("[aria-pressed=true]")
    ).to_have_count(1)
    widget.click_node("Min B")
    page.keyboard.type(answer["value:1"] + "\n")
    checked(widget, "correct")
    expect(other.root).to_contain_text("1 solved at level 1, 0 at the first try")
    widget.press("Next problem")
    expect(widget.root.get_by_label("Problem number")).to_have_value("2")
    expect(widget.button("Check")).to_be_focused()
    expect(widget.node("Min B")).to_have_accessible_name("Min B, ?")


def test_strategies_and_open_lines_on_a_dark_phone_with_full_storage(new_page, site):
    page = new_page(**PHONE | {"viewport": {"width": 360, "height": 700}}, color_scheme="dark")
    page.add_init_script(FULL_STORAGE)
    widget = visit(page, site + "practice/")
    widget.press("Strategies")
    expect(widget.root.locator(".mm-notice")).to_contain_text("storage is blocked or full")
    answer = answer_to("strategies")
    fill_in(widget, answer | {"full:max": answer["reduced:max"]})
    checked(widget, "wrong", "Unreachable nodes are left out")
    assert axe_violations(page) == []
    assert page_width(page) == 360

    widget.press("Open lines")
    lines = answer_to("owl")
    fill_in(widget, lines | {"x:1": "8", "value:1": str(8 - int(lines["o:1"]))})
    checked(widget, "wrong", "1 mistake. It is in X's open lines on board B. Not counted: 1 later")
    fill_in(widget, lines)
    checked(widget, "correct")

    widget.press("Strategies")
    fill_in(widget, {"full:max": answer["full:max"]})
    checked(widget, "correct")


def test_a_table_of_won_and_lost_piles_on_a_phone(new_page, site):
    page = new_page(**PHONE)
    widget = visit(page, site + "practice/")
    widget.press("Won or lost")
    problem = make_problem(Spec("piles"))
    fill_in(widget, {key: "w" if text == "L" else "l" for key, text in problem.answers.items()})
    checked(widget, "wrong", "The table is for the player who has just moved")
    assert axe_violations(page) == []
    assert page_width(page) == 375
    widget.press("Show me", "Next step")
    expect(widget.root).to_contain_text("The pile of 1.")
    fill_in(widget, problem.answers | {"move": problem.best_moves[0]})
    checked(widget, "correct")


def test_a_tree_from_the_lab_is_traced_under_its_conventions(warm_page, site):
    text = f"root\n  {json.dumps(HOSTILE)}\n    5\n    6\n  tie\n    5\n    1\n"
    link = fragment({"text": text, "settings": {"algorithm": "alphabeta", "cutoff": "strict"}})
    follow(warm_page, site + TREE_LAB + link).click("Practise this tree")
    warm_page.wait_for_url(re.compile("/practice/#"))
    widget = Widget(warm_page).ready()
    expect(widget.root).to_contain_text("cut off when α > β")
    widget.click_node("Leaf L4")
    fill_in(widget, {"value:": "5", "move": "1"})
    checked(widget, "wrong", "Cutting when α = β")
    widget.press("Match my course", "α ≥ β")
    checked(widget, "correct")
    widget.press("Enter α and β too")
    windows = {"alpha:1": "-inf", "beta:1": "∞", "value:1": "5", "beta:2": "inf", "value:2": "5"}
    fill_in(widget, windows | {"alpha:2": "-inf"})
    checked(widget, "wrong", "α at tie")
    assert axe_violations(warm_page) == []
    assert widget.root.locator("img").count() == 0
    fill_in(widget, {"alpha:2": "5"})
    checked(widget, "correct")

    shared = widget.share()
    widget.press("Right to left", "New problem")
    expect(widget.root).to_contain_text("Search right to left")
    warm_page.goto(shared)
    expect(widget.root).to_contain_text("Search left to right")
    expect(widget.node("Min tie")).to_be_visible()
    warm_page.goto(site + "practice/" + fragment({"kind": "values", "text": "CHANCE\n  1\n  2"}))
    expect(widget.root.locator(".mm-notice")).to_contain_text("has chance nodes")
    widget.press("New problem")
    expect(widget.root).to_contain_text("Search right to left")


def test_a_locked_embed_offers_no_way_to_the_answer(page, site):
    widget = visit(page, site + "practice/" + fragment({"kind": "alphabeta", "edition": 2}))
    widget.share()
    code = widget.root.get_by_role("textbox", name="Embed")
    open_code = code.input_value()
    widget.root.get_by_role("checkbox", name="Lock the embed").check()
    expect(code).not_to_have_value(re.compile(f"^({re.escape(open_code)})?$"))
    address = re.search('src="(.*?)"', code.input_value())[1]

    locked = visit(page, address)
    fill_in(locked, {"value:": "99"})
    locked.press("Hint")
    expect(locked.root.locator(".mm-hints li")).to_have_count(1)
    expect(locked.button("Hint")).to_be_disabled()
    controls = locked.root.locator("button:visible, summary:visible, select, input, a")
    offered = ["", "B", "C", "D", "Check", "Hint", "Clear"]
    expect(controls).to_have_text(offered)
    answer = answer_to("alphabeta")
    for path in [key[4:] for key in answer if key.startswith("cut:")]:
        locked.click_node(f"Leaf {make_problem(Spec('alphabeta')).tree.find(path).label}")
    fill_in(locked, {key: answer[key] for key in ("value:", "move")})
    checked(locked, "correct")
    expect(controls).to_have_text(offered)

    page.goto(site + PLAIN_PAGE)
    page.goto(address.replace("?embed", ""), wait_until="commit")
    page.wait_for_url(address)
    expect(controls).to_have_text(offered)
    expect(visit(page, site + "practice/").button("New problem")).to_be_visible()


def test_a_locked_fence_has_no_solution_and_no_way_to_the_practice_page(page, site):
    [figure] = render("minimax-practice kind=values locked", "", "labs/")
    address = site + "lessons/max-and-min/"
    lesson = page.request.get(address).text()
    html = re.sub(
        "<figure[^>]*><minimax-practice.*?</figure>", lambda _: figure, lesson, flags=re.S
    )
    page.route(address, lambda route: route.fulfill(body=html, content_type="text/html"))
    without_python(page).goto(address)
    buttons = Widget(page, "minimax-practice").root.get_by_role("button")
    expect(buttons).to_have_text(["B", "C", "D", "Check", "Hint", "Clear"])


def practised(page, kind):
    Widget(page, "minimax-tree").ready().click("Practise this tree")
    page.wait_for_url(re.compile("/practice/#"))
    widget = Widget(page, "minimax-practice").ready()
    expect(widget.root).to_have_attribute("data-kind", kind)
    return widget


def write_from(widget, first, texts):
    widget.click_node(first)
    for text in texts:
        expect(widget.root.get_by_label("Node value")).to_be_focused()
        widget.page.keyboard.type(f"{text}\n")


def test_each_special_tree_is_practised_as_its_own_kind(warm_page, site):
    def lab(text):
        return site + TREE_LAB + fragment({"text": text, "settings": {}})

    follow(warm_page, lab("[7,[2x+1,9]]"))
    widget = practised(warm_page, "unknown")
    widget.choose("D is pruned", "when x <")
    widget.choose("C is a best move", "when x ≥")
    fill_in(widget, {"number-pruned:2.2": "3", "number-best:2": "3"})
    checked(widget, "wrong", "Not cutting when α = β")
    assert axe_violations(warm_page) == []
    widget.press("Match my course", "α > β")
    checked(widget, "correct")

    warm_page.evaluate(FOLLOW_LINK, lab("[[(1,2),(4,3)],(2,6)]"))
    widget = practised(warm_page, "tuples")
    write_from(widget, "Player 2 at B", ["4 3", "4,3"])
    expect(widget.node("Player 1 at A")).to_contain_text("(4, 3)")
    fill_in(widget, {"move": "1"})
    checked(widget, "correct")

    warm_page.evaluate(FOLLOW_LINK, lab("MAX\n  CHANCE\n    1\n    4\n  2"))
    widget = practised(warm_page, "chance")
    write_from(widget, "Chance B", ["5/2", "2.5"])
    fill_in(widget, {"move": "1"})
    checked(widget, "correct")
    widget.press("Back up values")  # which this tree does not suit
    expect(widget.root.get_by_label("Problem number")).to_have_value("1")
