"""The code widget keeps what the reader has written, and runs it only when told to."""

import re

from playwright.sync_api import expect

from minimax_core.checker.exercises import EXERCISES
from minimax_core.checker.own_code import GAME_STARTER
from tests.support.hosting import ROOT, build_site, serve
from tests.support.pages import (
    CODE_LAB,
    Editor,
    axe_violations,
    drafted,
    fragment,
    holding,
    linked_content,
    without_python,
)
from tests.support.programs import RIGHT

WARNING = "This code came in a link"
NO_RESULT = "and the result appears here"
SOLUTION = next(program.source for program in RIGHT if program.exercise == "alphabeta")


def open_without_python(page, address):
    without_python(page).goto(address)
    return Editor(page)


def test_a_passed_solution_outlasts_typing_undo_and_starting_over(page, site):
    page.goto(site + CODE_LAB)
    lab = Editor(page)
    lab.exercise("Alpha-beta")
    lab.paste(SOLUTION)
    lab.button("Check").click()
    lab.shows("passed")
    lab.type("# and more")
    lab.shows("")
    expect(lab.root).to_contain_text("The code has changed since this run")
    expect(lab.button("See my search")).to_have_count(0)
    lab.code.press("Control+z")
    lab.shows("passed")
    lab.code.press("Control+z")
    lab.holds(EXERCISES["alphabeta"].starter)
    lab.type("# again")

    lab.exercise("Minimax")
    for number in range(21):
        lab.type(f"# try {number}")
        lab.button("Start over").dispatch_event("click")
    page.reload()
    lab.holds(EXERCISES["minimax"].starter)
    open_without_python(page.context.new_page(), site + CODE_LAB).holds(
        EXERCISES["minimax"].starter
    )
    lab.menu("Drafts")
    expect(lab.drafts.filter(has_text="Minimax: # try")).to_have_count(21)
    lab.drafts.filter(has_text="✓ Alpha-beta").click()
    lab.holds(SOLUTION)
    expect(lab.root).to_contain_text(NO_RESULT)


def test_a_linked_game_warns_until_it_is_run_or_replaced_and_keeps_its_place(page, site):
    content = {"task": "game", "source": GAME_STARTER, "engine": "none", "played": [0], "step": 2}
    page.goto(site + CODE_LAB + fragment(content | {"linked": False}))
    lab = Editor(page)
    expect(lab.root).to_contain_text(WARNING)
    lab.paste("pass")
    expect(lab.root).not_to_contain_text(WARNING)
    lab.code.press("Control+z")
    page.reload()
    expect(lab.root).to_contain_text(WARNING)
    expect(lab.ready().root).to_contain_text(NO_RESULT)

    lab.press("Run")
    expect(lab.root.locator(".mm-state")).to_have_text("5 left")
    expect(lab.root.get_by_role("slider", name="Step")).to_have_value("2")
    lab.press("Next step")
    assert linked_content(lab.share())["game"].items() >= {"position": "#1", "step": 3}.items()
    page.reload()
    expect(lab.root).to_contain_text(NO_RESULT)
    expect(lab.root).not_to_contain_text(WARNING)
    lab.press("Run")
    expect(lab.root.get_by_role("slider", name="Step")).to_have_value("3")


def test_a_game_drafted_before_the_lab_used_the_board_opens_whole(new_page, site):
    content = {
        "task": "game",
        "source": "from pile import STONES\n" + GAME_STARTER.replace("(6,", "(STONES,"),
        "name": "game.py",
        "files": {"pile.py": "STONES = 9"},
        "engine": "min",
        "played": [1, 0],
        "algorithm": "alphabeta",
        "prover": "max",
        "panels": ["why"],
        "step": None,
        "folds": {},
    }
    draft = {"minimax-lab:code:old": {"version": 1, "saved": 1, "content": content}}
    page = new_page(**holding(site, draft))
    page.goto(site + CODE_LAB)
    lab = Editor(page)
    lab.press("Run")
    expect(lab.root.locator(".mm-state")).to_have_text("6 left")
    moves = lab.root.get_by_role("list", name="Moves played").get_by_role("button")
    expect(moves).to_have_text(["Start", "1. Max 2", "2. Min 1"])
    expect(lab.results).to_contain_text("Why Max wins")
    expect(lab.root.get_by_role("combobox", name="Opponent")).to_have_value("You play Max")
    lab.press("Back to the search")
    expect(lab.button("Alpha-beta")).to_have_attribute("aria-pressed", "true")


def test_typing_in_linked_code_outlasts_a_reload_that_still_has_the_link(page, site):
    link = site + CODE_LAB + fragment({"task": "minimax", "source": "x = 1"})
    lab = open_without_python(page, link)
    lab.holds("x = 1")
    lab.type(" # mine")
    expect(page).to_have_url(site + CODE_LAB)
    # As the browser has it for a moment after the first change.
    page.evaluate("(link) => history.replaceState(null, '', link)", link)
    page.reload()
    lab.holds("x = 1 # mine")
    expect(page).to_have_url(site + CODE_LAB)

    page.goto("about:blank")
    page.goto(link)
    lab.holds("x = 1")
    page.reload()
    lab.holds("x = 1")
    expect(page).to_have_url(link)


def test_a_fence_keeps_its_code_on_a_reload_and_a_later_visit(page, tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/index.md").write_text("```minimax-code\nx = 1\n```\n" * 2)
    revised = "```minimax-code exercise=negamax\n```\n```minimax-code\ny = 1\n```\n"
    (tmp_path / "docs/revised.md").write_text(revised)
    guide = (ROOT / "docs/teaching/course-site.md").read_text("utf-8")
    config = re.search(r"```yaml\n(.*?)```", guide, re.DOTALL)[1]
    (tmp_path / "mkdocs.yml").write_text(config)
    build_site(tmp_path / "site", tmp_path / "mkdocs.yml")
    with serve(tmp_path / "site") as site:
        fence = open_without_python(page, site)
        fence.paste("x = 2")
        page.reload()
        fence.holds("x = 2")
        later = open_without_python(page.context.new_page(), site)
        later.holds("x = 2")
        later.button("Start over").click()
        expect(later.code).to_have_text("x = 1")
        later.menu("Drafts")
        later.button("Minimax: x = 2").click()
        later.holds("x = 2")
        later.type("3")
        Editor(later.page, 1).holds("x = 1")

        # The author adds a figure above the fence, and edits its starter.
        edition = page.context.new_page()
        html = (tmp_path / "site/revised/index.html").read_text("utf-8").replace('"..', '".')
        edition.route(site, lambda route: route.fulfill(body=html, content_type="text/html"))
        open_without_python(edition, site)
        Editor(edition, 1).holds("x = 23")


def test_drafts_are_named_deleted_and_brought_back_by_keyboard(page, site):
    lab = open_without_python(page, site + CODE_LAB)
    lab.exercise("Minimax")
    lab.paste("first = 1")
    lab.paste("second = 2")

    def keys(*names):
        for name in names:
            page.keyboard.press(name)

    lab.root.locator("summary", has_text="Drafts").press("Enter")
    expect(lab.drafts).to_have_text(["Minimax: second = 2", "Minimax: first = 1"])
    keys("Tab", "Tab", "Enter", "n", "o", "Escape")
    expect(lab.button("Minimax: second = 2")).to_be_focused()
    keys("Tab", "Enter", "o", "k", "Enter")
    expect(lab.button("ok")).to_be_focused()
    assert axe_violations(page) == []
    keys("Tab", "Tab", "Enter")
    expect(lab.button("Bring back")).to_be_focused()
    assert drafted(page, "code", "source") == ["first = 1"]
    keys("Enter")
    expect(lab.button("ok")).to_be_focused()
    lab.button("Delete this draft").last.click()
    page.reload()
    lab.menu("Drafts")
    expect(lab.drafts).to_have_text(["ok"])
    page.evaluate("localStorage.clear()")  # as another tab might
    lab.button("ok").click()
    expect(lab.root.locator(".mm-notice")).to_contain_text("deleted in another tab")


def test_linked_code_warns_in_each_tab_and_draft_and_never_runs(page, site):
    lab = open_without_python(page, site + CODE_LAB)

    def shows(editor, source, warnings):
        editor.holds(source)
        expect(editor.root.get_by_text(WARNING)).to_have_count(warnings)
        expect(editor.root).to_contain_text(NO_RESULT)

    link = site + CODE_LAB + fragment({"task": "minimax", "source": "linked = 2"})
    lab.paste("pasted = 1")
    page.goto(link)
    shows(lab, "linked = 2", warnings=1)
    lab.code.press("Control+z")
    shows(lab, "pasted = 1", warnings=0)

    other = open_without_python(page.context.new_page(), link)
    shows(other, "linked = 2", warnings=1)
    other.type(" # typed")
    other.holds("linked = 2 # typed")
    other.page.reload()
    shows(other, "linked = 2 # typed", warnings=1)
    page.reload()
    shows(lab, "pasted = 1", warnings=0)
    lab.menu("Drafts")
    lab.drafts.filter(has_text="linked").click()
    shows(lab, "linked = 2 # typed", warnings=1)
    assert drafted(page, "code", "source") == ["linked = 2 # typed", "pasted = 1"]
