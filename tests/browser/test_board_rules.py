"""The shelf's games in the board lab, chance, and rules that the reader has changed."""

import re

from playwright.sync_api import expect

from minimax_core.checker.own_code import GAME_STARTER
from minimax_core.games.registry import GAMES
from tests.support.pages import (
    BOARD_LAB,
    PHONE,
    Widget,
    axe_violations,
    drafted,
    fragment,
    page_width,
    visit,
)

WARNING = "This code came in a link"
NOT_RUN = "These rules have not run yet"
# Notes the kind of worker and the job of each request that holds a reader's rules.
WATCH_RULES = """
window.ran = [];
window.Worker = class extends Worker {
  constructor(address, options) { super(address, options); this.kind = options.name; }
  postMessage(request) {
    if (JSON.parse(request.json).board?.source) ran.push([this.kind, request.job]);
    super.postMessage(request);
  }
};"""


def link(game, **state):
    usual = {"position": "", "size": "", "heuristic": "", "depth": None, "treeDepth": 1}
    return fragment({"game": game, **usual, **state})


def listed(lab):
    return lab.root.get_by_role("group", name="Moves").get_by_role("button")


def add_code(lab, text):
    lab.root.get_by_role("textbox", name="Python code").press("Control+End")
    lab.page.keyboard.insert_text(text)


def test_a_move_of_two_selections_by_touch_keyboard_and_list(new_page, site):
    lab = visit(new_page(**PHONE), site + BOARD_LAB + link("hexapawn"))
    lab.shows(-1)
    cells, targets = lab.root.locator("[data-cell]"), lab.root.locator("[data-target]")
    cells.nth(7).tap()
    expect(cells.nth(7)).to_have_attribute("aria-pressed", "true")
    expect(targets).to_have_attribute("data-cell", "4")
    expect(lab.root).to_contain_text("Now select where it goes: b1-b2.")
    lab.page.keyboard.press("Escape")
    expect(targets).to_have_count(0)
    for key in ("Enter", "Enter", "Enter", "ArrowUp", "Enter"):
        lab.page.keyboard.press(key)
    expect(lab.position).to_have_value("b1-b2")
    lab.ready()
    cells.nth(0).tap()
    cells.nth(4).tap()
    expect(lab.position).to_have_value("b1-b2; a3-b2")
    lab.ready().press("Values", "Change the rules")
    listed(lab).filter(has_text="c1-c2").tap()
    expect(lab.position).to_have_value("b1-b2; a3-b2; c1-c2")
    expect(lab.ready().root.get_by_role("textbox", name="Python code")).to_be_visible()
    assert axe_violations(lab.page) == []
    assert page_width(lab.page) <= 375


def test_chance_a_random_opponent_and_counting(page, site):
    lab = visit(page, site + BOARD_LAB + link("die-race", position="roll"))
    expect(listed(lab)).to_have_text([re.compile(rf"{n} \(1/6\)") for n in range(1, 7)])
    expect(lab.summary).to_contain_text("proved")
    expect(lab.button("Why?")).to_have_count(0)
    throws = set()
    while len(throws) < 2:
        lab.press("Roll")
        expect(lab.root).to_contain_text("Chance gave")
        throws.add(lab.position.input_value())
        lab.press("Undo")
    lab.choose("Opponent", "You play X")
    expect(lab.summary).to_contain_text("X to move")

    lab.choose("Game", "Splitting heaps")
    expect(lab.root.locator(".mm-state")).to_have_text("8")
    lab.press("Count")
    expect(lab.root.get_by_role("group", name="Count")).to_contain_text("Grundy number")

    lab.choose("Game", "Tic-tac-toe")
    expect(lab.root.get_by_role("group", name="Count")).to_contain_text("5,478 positions")
    lab.press("Count")
    lab.choose("Engine strength", "Random")
    expect(lab.summary).to_contain_text("191/192")
    lab.cell("Cell 1,")
    expect(lab.root).to_contain_text(re.compile(r"O played \d at random"))
    lab.choose("Opponent", "You play both sides")
    expect(lab.summary).not_to_contain_text("at random")


def test_a_shelf_game_opens_with_its_rules_and_no_tree_of_zeros(page, site):
    page.set_viewport_size({"width": 1280, "height": 800})
    lab = visit(page, site + BOARD_LAB)
    lab.press("Why?")
    lab.choose("Game", "Hexapawn")
    expect(lab.root).to_contain_text("A pawn steps ahead")
    expect(lab.root.locator(".mm-tree-side")).to_have_count(0)
    expect(lab.root.get_by_role("combobox", name="strength")).to_contain_text("Perfect play")
    expect(lab.button("Count")).to_be_in_viewport()
    for _ in range(2):
        lab.press("Why?", "Graph")
        expect(lab.root.get_by_role("group", name="Graph")).to_be_visible()
    lab.press("Game")
    expect(lab.root.locator(".mm-tree-side")).to_have_count(0)
    lab.choose("Game", "Race with a die")
    listed(lab).filter(has_text="roll").press("Enter")
    expect(lab.button("Roll")).to_be_focused()
    lab.ready().button("Roll").press("Enter")
    expect(listed(lab).first).to_be_focused()


def test_a_run_of_engine_moves_is_one_sentence(page, site):
    state = {"size": "2x1", "position": "b3 b1 d3 d1 a2", "engine": "min", "waits": False}
    lab = visit(page, site + BOARD_LAB + link("dots-and-boxes", **state))
    expect(lab.root.locator(".mm-remark").first).to_contain_text("O played c2, then e2.")


def test_changed_rules_run_in_the_sandbox_and_are_never_lost(page, site):
    page.add_init_script(WATCH_RULES)
    lab = visit(page, site + BOARD_LAB + link("hexapawn", size="4x3"))
    lab.press("Change the rules")
    expect(lab.root.get_by_role("textbox", name="Python code")).to_contain_text("height = 4, 3")
    add_code(lab, "Hexapawn.width = 3\nHexapawn.score = lambda self, state: 1 / 0")
    expect(lab.summary).to_contain_text(NOT_RUN)
    assert page.evaluate("ran") == []
    lab.press("Run")
    line = GAMES["hexapawn"].source().count("\n") + 2
    expect(lab.root.locator(".mm-error")).to_contain_text(f"Line {line}: ZeroDivisionError")
    expect(lab.root.locator(".mm-wrong-line")).to_contain_text("1 / 0")
    add_code(lab, ".1 / 10")
    lab.press("Run")
    lab.shows(1)
    listed(lab).first.click()
    expect(lab.position).to_have_value("a1-a2")
    assert {kind for kind, _ in page.evaluate("ran")} == {"sandbox"}

    expect(lab.reload().summary).to_contain_text(NOT_RUN)
    lab.choose("Game", "Hexapawn")
    lab.shows(-1)
    assert any(source and source.endswith("/ 10") for source in drafted(page, "board", "source"))
    lab.menu("Open")
    expect(lab.root.locator(".mm-drafts")).to_contain_text("changed: Hexapawn.width = 3 · a1-a2")
    lab.menu("Open")
    lab.press("Undo")
    expect(lab.summary).to_contain_text(NOT_RUN)
    assert page.evaluate("ran") == []
    lab.press("Run")
    expect(lab.position).to_have_value("a1-a2")


def test_rules_from_a_link_an_embed_or_a_file_wait_to_be_run(new_page, site):
    page = new_page(**PHONE)
    page.add_init_script(WATCH_RULES)
    source = GAME_STARTER.replace("(6,", "(8,")
    state = {"source": source, "linked": False, "engine": "max", "waits": False}
    lab = visit(page, site + BOARD_LAB + "?embed" + link("own", **state, panels=["values"]))
    expect(lab.root.get_by_text(WARNING)).to_be_in_viewport()
    assert page.evaluate("ran") == []
    lab.press("Run")
    expect(lab.root.get_by_text("Max played")).to_be_in_viewport()
    expect(lab.root.locator(".mm-description")).to_contain_text("Take 1, 2 or 3 stones.")

    lab.send_file("ten.py", GAME_STARTER.replace("(6,", "(10,").encode())
    expect(lab.root.get_by_role("textbox", name="Python code")).to_contain_text("(10, MAX)")
    lab.choose("Game", "Chomp")
    lab.choose("Game", "A game of your own")
    expect(lab.root.locator(".mm-state")).to_have_text(re.compile("[46] left"))


def test_an_endless_loop_that_only_a_search_meets_is_stopped(page, site):
    page.clock.install()
    loop = "        while state[0] == 3 and move == 3: pass\n        return (state[0] - move,"
    source = GAME_STARTER.replace("        return (state[0] - move,", loop)
    page.goto(site + BOARD_LAB + link("own", source=source))
    lab = Widget(page).ready()
    lab.button("Run").click()
    expect(lab.button("Stop")).to_be_visible()
    page.clock.fast_forward(31_000)
    expect(lab.root.locator(".mm-error")).to_contain_text("Is there an endless loop?")
