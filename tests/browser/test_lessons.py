"""Every figure of every lesson responds, and every lesson is whole without JavaScript."""

import re

from playwright.sync_api import expect

from tests.support.hosting import ROOT
from tests.support.pages import FOLLOW_LINK, Widget, follow, visit

SOURCES = {path.stem: path.read_text("utf-8") for path in (ROOT / "docs/lessons").glob("*.md")}
LESSONS = sorted(
    name for name, source in SOURCES.items() if "```minimax-" in source and name != "index"
)
FIGURES = "minimax-tree, minimax-board, minimax-cost"


def change(figure):
    root = figure.root
    if root.locator(".mm-slider").count():
        root.get_by_role("slider", name="Depth d").fill("6")
    elif root.get_by_role("table", name="Nash equilibria").count():
        root.get_by_role("textbox").fill("(2, 1) (0, 0)\n(0, 0) (1, 2)")
    elif not root.locator("mm-picture, mm-board").count():  # a matrix game
        root.get_by_role("slider").press("End")
    elif root.locator(".mm-graph").count():
        root.get_by_role("slider", name="Step").fill("2")
    elif root.locator("mm-board").count():
        root.locator("[data-cell]", has_text="empty").or_(
            root.locator("[data-cell]:has(.stone)")
        ).last.click()
    elif root.locator(".mm-desk").count():
        moves = root.locator("[aria-level='3']:not(.chosen) .shape")
        moves.last.click(force=True)
    elif root.locator(".mm-tree-side").count():
        root.locator("[aria-level='2'] .shape").first.click(force=True)
    else:
        figure.node("Leaf").click()
        field = root.get_by_label("Leaf value")
        field.fill(re.sub(r"[-−]?[\d./]+", "-1.5", field.input_value(), count=1))
        field.press("Enter")


def test_every_figure_responds(fast_page, site):
    visit(fast_page, site)
    for name in LESSONS:
        fast_page.evaluate(FOLLOW_LINK, f"{site}lessons/{name}/")
        fences = re.findall("```minimax-(tree|board|cost)", SOURCES[name])
        change_every_figure(fast_page, len(fences))


def change_every_figure(page, count):
    expect(page.locator(FIGURES)).to_have_count(count)
    for number in range(count):
        figure = Widget(page, FIGURES, number).ready()
        before = figure.root.text_content()
        change(figure)
        expect(figure.root).not_to_have_text(before)
        assert figure.ready().root.text_content() != before
        expect(figure.root.locator(".mm-error, .mm-notice")).to_have_count(0)
        expect(figure.button("Open in lab")).to_be_visible()


def test_lessons_are_whole_without_javascript_and_on_paper(new_page, site):
    page = new_page(java_script_enabled=False)
    for name in LESSONS:
        page.emulate_media(media="screen")
        page.goto(f"{site}lessons/{name}/")
        answers = page.locator(".mm-why > p:first-of-type").all()
        assert len(answers) == SOURCES[name].count("```minimax-question")
        assert not any(answer.is_visible() for answer in answers)
        page.emulate_media(media="print")
        assert all(answer.is_visible() for answer in answers)
        assert page.locator(".mm-widget").count() == SOURCES[name].count("```minimax-")
        figures = page.locator(FIGURES).all()
        assert all(figure.locator("svg, table").first.is_visible() for figure in figures)
        assert "$" not in page.locator("article").inner_text()


def test_tree_and_table_light_each_other(warm_page, site):
    figure = follow(warm_page, site + "lessons/normal-form/", FIGURES)
    outcome = figure.root.locator(".mm-outcome")
    expect(outcome).to_have_text("7")
    figure.root.locator("td[data-row='1'][data-column='1']").click()
    expect(figure.root).to_contain_text("lead to e, where Max scores 5")
    expect(figure.root.locator("[data-node].path .name")).to_have_text(["t", "w", "n", "e"])
    for name in ("Leaf h", "Leaf m", "Max p"):
        figure.click_node(name)
    expect(outcome).to_have_text("3")

    figure.ready().button("Open in lab").click()
    warm_page.wait_for_url("**/labs/tree/#v1=*")
    expect(warm_page.locator("[data-lab] .mm-outcome")).to_have_text("3")
    warm_page.go_back()
    expect(warm_page.locator("h1")).to_contain_text("normal form")
    expect(figure.ready().root.locator(".mm-outcome")).to_have_text("3")


def test_the_cost_figure_keeps_its_size_and_gives_it_to_the_lab(page, site):
    cost = visit(page, site + "lessons/cost/", "minimax-cost")
    first = cost.root.get_attribute("data-value")
    cost.root.get_by_role("slider", name="Depth d").fill("2")
    page.reload()
    expect(cost.root.get_by_role("slider", name="Depth d")).to_have_value("2")
    assert cost.ready().root.get_attribute("data-value") not in ("", first)
    cost.button("Open in lab").click()
    page.wait_for_url("**/labs/tree/#v1=*")
    tree = Widget(page, "minimax-tree").ready()
    expect(tree.root.get_by_role("treeitem", level=3).first).to_be_visible()
    expect(tree.root.get_by_role("treeitem", level=4)).to_have_count(0)
