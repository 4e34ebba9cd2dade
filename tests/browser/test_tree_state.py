"""The tree lab loses no work, forgets nothing that was set, and shows no rule by stealth."""

import json
import re

import pytest
from playwright.sync_api import expect

from minimax_core import draw, solve
from minimax_core.formats.detect import read_tree
from tests.support.pages import (
    FULL_STORAGE,
    HOLD_JOB,
    PLAIN_PAGE,
    TREE_LAB,
    Widget,
    drafted,
    follow,
    fragment,
    hold,
    visit,
    without_python,
)
from tests.support.trees import RUNNING
from tests.support.writers import as_berkeley

DEEP = "[[[3,5],[6,9]],[[1,2],[0,-1]]]"
BERKELEY = (
    'alg: "AlphaBetaAgent"\nstart_state: "a"\nsuccessors: """\na l b\na r c\n"""\n'
    'evaluation: """\nb 1\nc 2\n"""'
)


BLOCKED_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
  const get = () => { throw new DOMException("", "SecurityError"); };
  Object.defineProperty(window, name, { get });
}"""


@pytest.fixture
def lab(warm_page, site):
    return follow(warm_page, site + TREE_LAB)


def open_draft(lab, text):
    lab.menu("Open")
    lab.root.locator(".mm-drafts").get_by_role("button", name=text, exact=True).first.click()
    lab.ready()


def test_undoing_out_of_a_draft_leaves_it_whole(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill("[[1,2],[3,4]]")
    lab.fill("[7, 8]")
    open_draft(lab, "[[1,2],[3,4]]")
    lab.press("Undo")
    lab.reload()
    lab.shows(8)
    assert drafted(page, "tree", "text") == ["[7, 8]", "[[1,2],[3,4]]"]


def test_sorting_the_moves_leaves_the_draft_as_it_was_typed(lab):
    homework = "[[5, 6], [4, 7]]  # week 3"
    lab.fill(homework)
    lab.press("Move order", "Worst moves first")
    expect(lab.text).not_to_have_value(homework)
    lab.set_leaf("Leaf L1", "9")
    expect(lab.text).to_have_value(re.compile("9"))
    assert homework in drafted(lab.page, "tree", "text")


def test_undo_with_a_leaf_s_box_open_takes_back_one_change(lab):
    lab.fill("[1, 2]")
    lab.set_leaf("Leaf L1", "5")
    lab.shows(5)
    lab.node("Leaf L2").click()
    lab.root.get_by_label("Leaf value").fill("9")
    lab.press("Undo")
    expect(lab.text).to_have_value("[5, 2]")
    lab.press("Redo")
    lab.shows(9)


def test_a_failed_save_stays_in_view_until_one_succeeds(page, site):
    lab = visit(page, site + TREE_LAB)
    warning = lab.root.get_by_text("is not keeping a draft")
    page.evaluate("""() => { for (let size = 2 ** 22, n = 0; size >= 1; n++) {
      try { localStorage.setItem(`filler ${n}`, "x".repeat(size)); } catch { size /= 2; } } }""")
    for text in ("[1, 2]", "[3, 4]"):
        lab.fill(text)
        expect(warning).to_be_visible()
    lab.reload()
    lab.shows(4)
    expect(warning).to_be_visible()
    page.evaluate("localStorage.clear()")
    lab.fill("[5, 6]")
    expect(warning).to_have_count(0)


def test_strategies_outlast_a_reload_and_back(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.press("Strategies", "Minimax strategies")
    outcome = lab.summary.inner_text()
    assert "3" in outcome
    lab.reload()
    expect(lab.summary).to_have_text(outcome)
    page.goto(site + PLAIN_PAGE)
    page.go_back()
    expect(lab.ready().summary).to_have_text(outcome)


def test_a_document_s_rules_are_in_view_and_end_with_it(warm_page, site):
    link = fragment({"text": "[[5,6],[5,1],-8]", "settings": {"scores": "mover"}})
    lab = follow(warm_page, site + TREE_LAB + link)
    lab.shows(8)
    expect(lab.rules).to_have_text(["Leaves score for the mover"])
    lab.fill(DEEP)
    lab.shows(5)
    expect(lab.rules).to_have_count(0)

    lab.fill("MAX\n  MIN = 4\n    1\n  2")
    lab.choose("Depth limit", "Depth 1")
    expect(lab.rules).to_have_text(["Depth limit 1"])
    lab.fill(DEEP)
    lab.node("Max").press("p")
    expect(lab.rules).to_have_text(["MIN at the root"])
    lab.fill("[[1, 2], [3, 4]]")
    lab.shows(3)
    expect(lab.rules).to_have_count(0)


def test_a_link_opened_over_the_lab_can_be_undone(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill("[[1, 2], [3, 4]]")
    requested = []
    page.on("request", lambda request: requested.append(request.url.partition("#")[0]))
    page.goto(site + TREE_LAB + fragment({"text": "[7, 8]", "settings": {}}))
    lab.shows(8)
    lab.press("Undo")
    lab.shows(3)
    assert site + TREE_LAB not in requested


def test_the_course_outlasts_files_and_examples_and_stays_out_of_links(lab, site, new_page):
    lab.press("Match my course", "Right to left")
    lab.fill(BERKELEY)
    expect(lab.rules).to_have_text(["Cut off when α > β", "Right to left"])
    lab.menu("Open")
    lab.press("The tempting 10")
    lab.fill(DEEP)
    expect(lab.rules).to_have_text(["Right to left"])
    expect(lab.button("Minimax")).to_have_attribute("aria-pressed", "true")

    expect(visit(new_page(), lab.share()).rules).to_have_text(["Right to left"])
    lab.page.goto(site + TREE_LAB + fragment({"text": "[1, 2]", "settings": {}}))
    lab.shows(2)
    expect(lab.rules).to_have_count(0)
    note = lab.root.get_by_text("Set by the link. Your course has “Right to left”.")
    lab.press("Match my course")
    expect(note).to_be_visible()

    lab.fill(DEEP)
    lab.press("Left to right", "Undo")
    expect(lab.rules).to_have_text(["Right to left"])
    expect(lab.text).to_have_value(DEEP)
    expect(note).to_have_count(0)


def test_a_link_follows_the_step_and_a_fold_keeps_it(lab, new_page):
    lab.press("First step")
    link = lab.share()
    for _ in range(3):
        lab.page.keyboard.press("PageDown")
    field = lab.root.get_by_role("textbox", name="Link", exact=True)
    expect(field).not_to_have_value(link)
    said = lab.ready().say.inner_text()
    expect(visit(new_page(), field.input_value()).say).to_have_text(said)
    lab.page.keyboard.press("Escape")
    lab.click_node("Min D")
    lab.press("Fold")
    expect(lab.root.get_by_role("treeitem")).to_have_count(10)
    expect(lab.say).to_have_text(said)


def test_each_estimate_is_drawn_as_it_is_typed(lab):
    lab.fill("[[1, 2], [3, 4]]")
    lab.choose("Depth limit", "Depth 1")
    for number, estimate in enumerate(("77", "66")):
        expect(lab.summary).to_contain_text(f"{number} of 2 estimates typed")
        expect(lab.root.locator(".mm-error")).to_have_count(0)
        lab.root.get_by_role("treeitem", level=2).nth(number).locator(".shape").click(force=True)
        lab.root.get_by_label("Estimate", exact=True).fill(estimate)
        lab.page.keyboard.press("Enter")
        expect(lab.root.locator("mm-picture")).to_contain_text(f"h {estimate}")
    lab.shows(77)


def test_practising_a_tree_goes_by_the_course_that_practice_set(page, site):
    practice = visit(page, site + "practice/" + fragment({"kind": "alphabeta"}))
    practice.press("Match my course", "α > β")
    lab = visit(page, site + TREE_LAB)
    lab.fill("[[5,6],[5,1],[4,9]]")
    lab.press("Alpha-beta")
    expect(lab.rules).to_have_text(["Cut off when α > β"])
    expect(lab.summary).to_contain_text("5 of 6 leaves")
    lab.press("Strategies")
    expect(lab.rules).to_have_count(0)
    lab.press("Alpha-beta")
    lab.click("Practise this tree")
    expect(page.locator("minimax-practice .mm-task")).to_contain_text("α > β")


def test_a_lesson_s_figure_outlasts_a_reload(page, site):
    figure = visit(page, site + "lessons/max-and-min/", "minimax-tree")
    figure.set_leaf("Leaf", "77")
    expect(figure.node("77")).to_be_visible()
    figure.reload()
    expect(figure.node("77")).to_be_visible()
    figure.press("Reset")
    expect(figure.root.get_by_role("treeitem", name="77")).to_have_count(0)


def test_a_root_that_the_text_names_is_not_called_min(lab):
    lab.press("Match my course", "▼ MIN")
    expect(lab.rules).to_have_text(["MIN at the root"])
    lab.fill("MAX\n  1\n  2")
    lab.shows(2)
    expect(lab.rules).to_have_count(0)
    lab.click("Practise this tree")
    practice = Widget(lab.page, "minimax-practice").ready()
    expect(practice.root.get_by_role("treeitem")).to_have_count(3)
    expect(practice.rules).to_have_count(0)


def test_the_last_picture_cannot_edit_a_tree_that_is_not_drawn_yet(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill("[[1, 2], [3, 4]]")
    page.add_init_script(f"({HOLD_JOB})('tree.view')")
    page.reload()
    expect(lab.text).to_have_value("[[1, 2], [3, 4]]")
    lab.node("Leaf").click()
    expect(lab.root.get_by_label("Leaf value")).to_have_count(0)
    expect(lab.button("Delete")).to_have_count(0)


def test_an_old_table_is_dimmed_and_a_stopped_one_can_be_asked_for_again(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.press("Strategies")
    hold(page, "strategies.view")
    lab.text.fill("[[71, 72], [73, 74]]")
    expect(lab.root.locator(".mm-table-box.mm-stale")).to_be_visible()
    lab.shows(73)
    hold(page, None)
    lab.press("Stop", "Try again")
    expect(lab.root.locator(".mm-table-box:not(.mm-stale)")).to_contain_text("74")

    hold(page, "tree.conventions")
    lab.button("Match my course").click()
    expect(lab.button("Stop")).to_be_visible()
    hold(page, None)
    lab.press("Stop", "Try again")
    expect(lab.root.locator(".mm-course")).to_contain_text("With “▼ MIN”")


def test_practising_takes_along_a_leaf_that_is_still_being_typed(lab):
    lab.fill("[[1, 2], [3, 4]]")
    lab.node("Leaf").click()
    lab.root.get_by_label("Leaf value").fill("77")
    lab.click("Practise this tree")
    expect(lab.page.locator("minimax-practice mm-picture")).to_contain_text("77")


def test_a_link_or_an_export_made_before_the_picture_keeps_the_text_s_rules(page, site, new_page):
    lab = visit(page, site + TREE_LAB)
    hold(page, "tree.view")
    text = 'alg: "AlphaBetaAgent"\n' + as_berkeley(read_tree("[[5,6],[5,1],[4,9]]"))
    lab.text.fill(text)
    expect(visit(new_page(), lab.share()).rules).to_have_text(["Cut off when α > β"])
    hold(page, None)
    lab.press("Stop")
    lab.menu("Share")
    with page.expect_download() as download:
        lab.press("DOT")
    strict = solve(text, algorithm="alphabeta", cutoff="strict")
    assert download.value.path().read_text("utf-8") == draw(strict, "dot")


def test_a_second_tab_opens_the_newest_draft_and_neither_loses_work(page, site):
    first = visit(page, site + TREE_LAB)
    first.fill("[1, 2]")
    second = visit(page.context.new_page(), site + TREE_LAB)
    second.shows(2)
    for tab, value in ((second, 7), (first, 8)):
        tab.page.bring_to_front()
        tab.set_leaf("Leaf L1", str(value))
        tab.shows(value)
    assert drafted(page, "tree", "text") == ["[7, 2]", "[8, 2]"]

    page.goto(first.share())
    page.keyboard.press("Escape")
    expect(first.text).to_have_value("[8, 2]")
    first.press("Previous step")
    said = first.say.inner_text()
    expect(first.reload().say).to_have_text(said)
    expect(first.text).to_have_value("[8, 2]")


def test_version_1_links_and_drafts_open(page, site):
    content = {"text": "[4, 9]", "settings": {"root": "min"}}
    visit(page, site + TREE_LAB + fragment(content | {"step": 1, "folds": {}})).shows(4)
    draft = json.dumps({"version": 1, "saved": 1, "content": content | {"text": "[5, 9]"}})
    page.evaluate("(draft) => localStorage.setItem('minimax-lab:tree:a', draft)", draft)
    visit(page.context.new_page(), site + TREE_LAB).shows(5)


def test_a_bad_link_is_explained_and_leaves_the_draft_alone(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill("[77]")
    without_python(page)
    good = fragment({"text": RUNNING, "settings": {}})
    for bad, cause in [
        (good[:-9], "damaged"),
        (good[:30] + "AAAA" + good[34:], "damaged"),
        (fragment({"text": 5}), "damaged"),
        (fragment({"text": " " * 20_000_000, "settings": {}}), "5 MB"),
        (fragment({}, version=2), "newer release"),
    ]:
        page.goto("about:blank")
        page.goto(site + TREE_LAB + bad)
        expect(lab.root.locator(".mm-notice")).to_contain_text(cause)
        expect(lab.text).to_have_value("[77]")


def test_the_course_s_form_of_the_code_runs_and_travels_in_a_link(lab, new_page):
    lab.press("Match my course")
    lab.choose("Form of the code", "Max-value and min-value (AIMA)")
    listing = lab.root.get_by_role("group", name="Python source")
    lab.fill("[[1, 2], [3, 4]]")
    lab.press("First step", "Next step", "Next step")
    expect(listing.locator("[aria-current]")).to_contain_text("def min_value")
    other = visit(new_page(), lab.share())
    expect(other.root.locator(".mm-listing [aria-current]")).to_contain_text("def min_value")


@pytest.mark.parametrize("fault", [BLOCKED_STORAGE, FULL_STORAGE], ids=["blocked", "full"])
def test_without_storage_the_lab_works_and_says_so(page, site, fault):
    page.add_init_script(fault)
    lab = visit(page, site + TREE_LAB)
    lab.fill("[41, 42]")
    lab.shows(42)
    expect(lab.root.locator(".mm-notice")).to_contain_text("not keeping a draft")
    assert "#v1=" in lab.share()
    practice = visit(page, site + "practice/")
    practice.press("Check")
    expect(practice.root.get_by_role("treeitem").first).to_be_visible()
