"""What a reader sets on a board outlasts a reload, goes into a link, and is what is answered."""

import json

from playwright.sync_api import expect

from tests.support.pages import (
    BOARD_LAB,
    CLIPBOARD,
    Widget,
    drafted,
    fragment,
    hold,
    holding,
    paste,
    visit,
)

# All that the first release put in a draft. Its links add `folds` and `step`.
RELEASED = {
    "game": "tic-tac-toe",
    "position": "X........",
    "size": "",
    "misere": False,
    "heuristic": "",
    "depth": None,
    "engine": "min",
    "treeDepth": 2,
    "algorithm": "alphabeta",
    "symmetry": True,
}


def is_on(lab, name, on=True):
    expect(lab.button(name)).to_have_attribute("aria-pressed", str(on).lower())


def stop_the_engine(lab, start):
    hold(lab.page, "board.reply")
    start()
    expect(lab.root).to_contain_text("is thinking")
    lab.press("Stop")
    hold(lab.page, None)


def test_a_link_an_embed_and_a_reload_keep_the_view(page, site):
    lab = visit(page, site + BOARD_LAB)
    lab.type_position("....X....")
    lab.press("Values", "Open lines", "Tree", "First step", "Next step", "Next step")
    nodes = lab.root.get_by_role("treeitem")
    count = nodes.count()
    lab.click_node("Max")
    expect(nodes).not_to_have_count(count)
    count = nodes.count()

    def check(shown):
        expect(shown.locator(".mm-search-result")).to_contain_text("Step 2 of")
        expect(shown.locator(".open-line")).to_have_count(4)
        expect(shown.locator("mm-board .verdict")).to_have_count(0)
        expect(shown.get_by_role("treeitem")).to_have_count(count)

    check(lab.root)
    link = lab.share()
    embed = lab.root.get_by_role("textbox", name="Embed").input_value()
    lab.reload()
    check(lab.root)
    lab.press("Values", "Last step")
    page.goto(link)
    check(lab.root)
    page.goto(site + "assets/minimax/release.txt")  # where no script misses the body
    page.evaluate("(embed) => { document.body.innerHTML = embed }", embed)
    check(page.frame_locator("iframe").locator(".mm-widget"))


def test_the_engine_waits_in_a_typed_position_and_after_stop(page, site):
    lab = visit(page, site + BOARD_LAB)
    lab.choose("Opponent", "You play X")
    lab.type_position("X........")
    is_on(lab, "Move")
    link = lab.share()
    lab.type_position("")
    page.goto(link)
    expect(lab.button("Let O move")).to_be_visible()
    expect(lab.ready().position).to_have_value("X........")
    lab.press("Let O move")
    expect(lab.position).to_have_value("X...O....")

    stop_the_engine(lab, lab.root.get_by_role("button", name="Cell 2,").click)
    expect(lab.root).to_contain_text("The engine waits")
    lab.cell("Cell 3,")
    expect(lab.position).to_have_value("XXO.O....")
    lab.cell("Cell 9,")
    expect(lab.summary).to_contain_text("O has won")


def test_a_reload_keeps_nims_piles_and_an_unread_texts_game(page, site):
    lab = visit(page, site + BOARD_LAB)
    lab.choose("Game", "Nim")
    lab.type_position("2,6")
    lab.cell("Pile 2, stone 3")
    lab.reload()
    page.get_by_role("link", name="Bring your own board").click()
    expect(lab.position).to_have_count(0)
    page.go_back()
    expect(lab.position).to_have_value("2,2 P2")
    lab.press("New game")
    expect(lab.position).to_have_value("2,6")

    lab.press("Values")
    lab.choose("Game", "Connect Four")
    lab.type_position("44538")
    lab.reload()
    expect(lab.summary).to_have_text("Not read")
    expect(lab.root.locator("mm-board [data-cell]")).to_have_count(42)
    lab.root.evaluate("(widget) => { widget.notice = 'The file is empty.' }")
    expect(lab.root.locator(".mm-error, .mm-notice")).to_have_count(2)
    lab.press("New game")
    expect(lab.summary).to_have_text("X to move")
    expect(lab.root.locator(".mm-error, .mm-notice")).to_have_count(0)


def test_typing_over_a_whole_position_leaves_its_draft(page, site):
    lab = visit(page, site + BOARD_LAB)
    lab.cell("Cell 1,")
    expect(lab.position).to_have_value("X........")
    lab.position.select_text()
    page.keyboard.type("XO..X....")
    expect(lab.position).to_have_value("XO..X....")
    assert drafted(page, "board", "position") == ["X........", "XO..X...."]


def test_the_first_releases_drafts_and_links_open_whole(new_page, site):
    draft = {"version": 1, "saved": 1, "content": RELEASED | {"game": "nim", "position": "2,2"}}
    page = new_page(**holding(site, {"minimax-lab:board:a": draft}))
    lab = visit(page, site + BOARD_LAB)
    lab.shows(-1)
    page.goto(site + BOARD_LAB + fragment(RELEASED | {"folds": {"1": -1}, "step": 3}))
    expect(lab.root.locator(".mm-search-result")).to_contain_text("Step 3 of")
    lab.shows(0)
    expect(lab.ready().position).to_have_value("X........")
    expect(lab.node("Max")).to_have_attribute("aria-expanded", "false")
    for name in ("Alpha-beta", "Fold symmetric moves", "Values"):
        is_on(lab, name)

    rules = {"version": 1, "rules": {"scores": "mover", "root": "min"}}
    page.evaluate("(rules) => localStorage.setItem('minimax-lab:course', rules)", json.dumps(rules))
    lab.reload()
    lab.button("Open in tree lab").click()
    page.wait_for_url("**/labs/tree/#v1=*")
    tree = Widget(page, "minimax-tree").ready()
    is_on(tree, "Alpha-beta")
    expect(tree.root.get_by_role("list", name="Rules")).to_have_count(0)


def test_search_on_leaves_the_other_figures_free(page, site):
    other = visit(page, site + "lessons/faster-search/", "minimax-board")
    four = Widget(page, "minimax-board", 1)
    four.button("Search deeper").click()
    expect(four.root).to_contain_text("best move so far")
    other.cell("Cell 5,")
    expect(other.summary).to_contain_text("O to move")
    _shared, own = (worker for worker in page.workers if "/minimax/" in worker.url)
    with own.expect_event("close"):
        four.button("Stop").click()
    expect(four.ready().root).to_contain_text("Stopped. Depth")


def test_an_old_result_is_not_shown_as_current(page, site):
    lab = visit(page, site + BOARD_LAB)
    lab.press("Tree")
    hold(page, "board.view")
    lab.position.fill("XO..X....")
    expect(lab.root.locator("mm-board.mm-stale, mm-picture.mm-stale")).to_have_count(2)
    assert lab.root.get_attribute("data-value") is None
    lab.press("Stop")
    hold(page, None)
    lab.press("Go on")
    lab.shows(1)
    expect(lab.root.locator(".mm-stale")).to_have_count(0)


def test_a_paste_a_link_and_a_stopped_engine_are_undone_and_lose_no_draft(new_page, site):
    page = new_page(**CLIPBOARD)
    lab = visit(page, site + BOARD_LAB)

    def settles_on(position, value):
        expect(lab.position).to_have_value(position)
        lab.ready().shows(value)
        expect(lab.root.locator(".mm-stale, .mm-error, .mm-notice")).to_have_count(0)

    lab.cell("Cell 5,")
    lab.position.select_text()
    paste(page, "XO..X....")
    settles_on("XO..X....", 1)
    page.goto(site + BOARD_LAB + fragment(RELEASED | {"position": ".X.......", "engine": "none"}))
    settles_on(".X.......", 0)
    lab.press("Undo")
    settles_on("XO..X....", 1)

    opponent = lab.root.get_by_role("combobox", name="Opponent")
    stop_the_engine(lab, lambda: opponent.select_option(label="You play X"))
    lab.press("Undo")
    settles_on("XO..X....", 1)
    lab.menu("Open")
    lab.button("Tic-tac-toe: ....X....").click()
    settles_on("....X....", 0)
    assert drafted(page, "board", "position") == ["....X....", "XO..X...."]
