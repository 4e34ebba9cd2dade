"""Setting up, analysing and playing each game."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.pages import BOARD_LAB, PHONE, Widget, axe_violations, page_width, visit


@pytest.fixture
def lab(page, site):
    return visit(page, site + BOARD_LAB)


@pytest.mark.parametrize(("width", "height"), [(1280, 800), (375, 740)])
def test_the_first_screen_is_whole_and_the_script_moves_nothing(new_page, site, width, height):
    options = (PHONE if width < 600 else {}) | {"viewport": {"width": width, "height": height}}
    places = []
    for has_script in (False, True):
        page = new_page(java_script_enabled=has_script, **options)
        page.goto(site + BOARD_LAB)
        lab = Widget(page).ready() if has_script else Widget(page)
        parts = lab.root.locator("svg.mm-board"), lab.summary.get_by_text("A draw")
        places.append([at for part in parts for at in part.bounding_box().values()][:6])
    assert places[0] == pytest.approx(places[1], abs=1)
    for part in (*parts, lab.root.get_by_role("combobox", name="Opponent")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_move_of_the_best_line_is_played_with_those_before_it(lab):
    line = lab.root.get_by_role("list", name="Best line").get_by_role("button")
    expect(line).to_have_count(9)
    lab.press("X 2")
    expect(lab.position).to_have_value("XX..O....")
    expect(line.first).to_have_text("O 3")
    lab.press("Undo", "Values")
    expect(lab.position).to_have_value("")
    expect(line).to_have_count(0)


def test_nim_starts_from_the_piles_beside_its_rules(lab):
    lab.choose("Game", "Nim")
    for name, text in (("Start", "21"), ("Take", "1-3")):
        lab.root.get_by_role("textbox", name=name).fill(text)
        lab.page.keyboard.press("Enter")
    expect(lab.summary).to_contain_text("P1 wins in 11")
    expect(lab.root.get_by_role("list", name="Best line")).to_contain_text("…")


def test_each_example_opens_in_the_lab(lab):
    sights = ["Cell 3", "Only an estimate", "Column 7", "Why P1 wins", "1,000 rounds", "A pawn"]
    for link, sight in zip(lab.page.locator(".mm-try a").all(), sights, strict=True):
        before = lab.root.text_content()
        link.click()
        expect(lab.root).not_to_have_text(before)
        expect(lab.ready().root).to_contain_text(sight)
        expect(lab.root.locator("mm-board")).to_be_in_viewport()
        expect(lab.root.locator(".mm-error, .mm-notice")).to_have_count(0)


def test_a_pass_and_a_whole_turn_are_told(lab):
    remark = lab.root.locator(".mm-remark").first
    lab.choose("Game", "Othello")
    lab.choose("Opponent", "You play Black")
    lab.type_position("OX../..../..../OX.. White to move")
    lab.press("Let White move")
    expect(lab.summary).to_contain_text("Black has no move, and must pass")
    expect(remark).to_contain_text("White played")
    lab.press("Pass")
    expect(lab.summary).to_contain_text("White has won")

    lab.choose("Game", "Kalah")
    lab.choose("Opponent", "You play North")
    lab.type_position("1 1 1 1 / 0 0 / 4 3 2 1 South to move")
    lab.press("Let South move")
    expect(remark).to_contain_text(re.compile(r"South played \d(, then \d){4,}\."))


def test_a_pile_of_21_is_played_by_touch(new_page, site):
    lab = visit(new_page(**PHONE), site + BOARD_LAB)
    lab.choose("Game", "Nim")
    lab.type_position("21")
    assert lab.root.locator("mm-board .mm-scroll").evaluate("b => b.scrollWidth <= b.clientWidth")
    stone = lab.root.get_by_role("button", name="Pile 1, stone 19")
    assert stone.bounding_box()["width"] >= 38
    stone.tap()
    expect(lab.position).to_have_value("18 P2")


def test_tic_tac_toe(lab):
    lab.shows(0)
    lab.press("Set up")
    for cell in (4, 4, 5, 5):
        lab.cell(f"Cell {cell},")
    expect(lab.root.locator(".mm-error").first).to_contain_text("O has two marks more than X")
    lab.cell("Cell 1,")
    lab.cell("Cell 2,")
    expect(lab.position).to_have_value("XX.OO....")
    expect(lab.button("Cell 3, empty, wins in 1, best")).to_be_visible()
    expect(lab.button("Cell 9, empty, loses in 2")).to_be_visible()
    expect(lab.summary).to_contain_text("proved")

    lab.press("Move")
    lab.choose("Opponent", "You play X")
    lab.cell("Cell 9,")
    expect(lab.summary).to_contain_text("O has won")
    lab.press("Undo")
    expect(lab.position).to_have_value("XX.OO....")
    lab.cell("Cell 3,")
    expect(lab.summary).to_contain_text("X has won")


def test_why_and_where_a_game_was_lost(lab):
    proof = lab.root.get_by_role("group", name="Proof")
    lab.press("Why?", "For O")
    expect(proof).to_contain_text("Why O need not lose")
    expect(proof.get_by_role("treeitem")).to_have_count(1 + 9)
    lab.click_node("Leaf 5")
    expect(proof.get_by_role("treeitem")).to_have_count(1 + 9 + 1 + 7)
    lab.page.reload()
    expect(proof.get_by_role("treeitem")).to_have_count(1 + 9 + 1 + 7)

    lab.ready().choose("Opponent", "You play O")
    for cell in (2, 7):
        lab.cell(f"Cell {cell},")
    expect(proof).to_contain_text("Why X wins")
    lab.cell("Cell 3,")
    expect(lab.summary).to_contain_text("X has won")
    expect(lab.root).to_contain_text("O lost the game at move 2. Playing 5 would have drawn.")
    lab.press("Try it again")
    expect(lab.position).to_have_value("X........")
    moves = lab.root.get_by_role("list", name="Moves played").get_by_role("button")
    expect(moves).to_have_count(8)
    lab.cell("Cell 5,")
    expect(moves).to_have_text(["Start", "1. X 1", "2. O 5", "3. X 2"])

    lab.press("Close", "Tree")
    lab.type_position("XOX.O....")
    lab.choose("Tree depth", "Depth 5")
    lab.menu("Scores")
    lab.press("±10")
    values = lab.root.locator(".mm-tree-side [aria-level='2'] .value")
    expect(values).to_have_text(["−10", "−10", "0"])
    lab.menu("Export")
    with lab.page.expect_download() as download:
        lab.press("PNG")
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_the_lectures_open_lines_and_tree(lab):
    tree = lab.root.locator(".mm-tree-side")
    expect(tree).to_have_count(0)
    lab.press("Tree")
    expect(tree.locator("h2")).to_contain_text("Only an estimate")
    expect(tree.locator(".mm-search-result")).to_contain_text("Estimate 1")
    expect(tree.get_by_role("treeitem")).to_have_count(1 + 3 + 12)
    lab.choose("Tree depth", "Depth 1")
    values = tree.locator("[aria-level='2'] .value")
    expect(values).to_have_text(["3", "2", "4"])
    lab.click_node("Leaf 5")
    expect(values).to_have_text(["−1", "−2", "1"])
    lab.ready().press("Alpha-beta", "First step", "Next step")
    expect(lab.say).to_contain_text("Max has 3 moves to try")
    lab.press("Go to selected board", "Open lines", "Compare")
    expect(lab.root.locator(".mm-sum")).to_have_text("h = 4 open for X − 0 open for O = 4")
    expect(lab.root.locator(".open-line")).to_have_count(4)
    expect(lab.root.get_by_role("group", name="Comparison")).to_contain_text("55,505")

    lab.press("Tree")
    value = tree.locator(".mm-search-result").inner_text().split()[1]
    lab.button("Open in tree lab").click()
    lab.page.wait_for_url("**/labs/tree/#v1=*")
    Widget(lab.page, "minimax-tree").shows(value.replace("−", "-"))


def test_a_double_click_is_one_move_and_in_setting_up_two_changes(lab):
    lab.press("Set up")
    lab.root.get_by_role("button", name="Cell 1,").dblclick()
    expect(lab.position).to_have_value("O........")
    lab.choose("Game", "Connect Four")
    lab.press("Move")
    lab.root.locator("[data-cell]").nth(3).dblclick()
    moves = lab.ready().root.get_by_role("list", name="Moves played").get_by_role("button")
    expect(moves).to_have_text(["Start", "1. X 4"])


def test_connect_four(lab):
    lab.choose("Game", "Connect Four")
    expect(lab.summary).to_contain_text("estimated at depth")
    lab.type_position("..../..../.O../XX..")
    expect(lab.root.get_by_role("combobox", name="Size")).to_have_value("4 × 4")
    lab.type_position("4444444")
    expect(lab.root.locator(".mm-error").first).to_contain_text("full")
    lab.type_position("4455")
    lab.choose("Opponent", "You play O")
    expect(lab.root.locator(".mm-remark").first).to_contain_text(re.compile("X played [36]"))
    lab.cell("Column 1, row 6")
    expect(lab.summary).to_contain_text("X has won")


def test_a_long_search_reports_and_stops(fast_page, site):
    lab = visit(fast_page, site + BOARD_LAB)
    lab.choose("Game", "Connect Four")
    lab.button("Search deeper").click()
    remark = lab.root.locator(".mm-remark").first
    expect(remark).to_contain_text(re.compile(r"Depth \d+, best move so far \d"))
    before = lab.summary.inner_text()
    expect(lab.summary).not_to_have_text(before, use_inner_text=True)
    lab.button("Stop").click()
    expect(remark).to_contain_text("Stopped. Depth")

    # What it proves is shown, outlasts a reload, and is played.
    lab.ready().choose("Opponent", "You play O")
    lab.type_position("1343715643326744")
    lab.button("Search deeper").click()
    expect(lab.summary).to_contain_text("X wins", timeout=90_000)
    lab.page.reload()
    expect(lab.summary).to_contain_text("X wins")
    lab.ready().button("Let X move").click()
    expect(remark).to_contain_text(re.compile(r"X played [45] \(proved"))
    expect(lab.summary).to_contain_text("X wins")


def test_nim(lab):
    lab.choose("Game", "Nim")
    lab.type_position("1,1")
    lab.shows(-1)
    lab.press("Last stone loses")
    lab.shows(1)
    lab.press("Last stone loses", "Set up")
    lab.cell("Pile 3, stone 2")
    expect(lab.position).to_have_value("1,1,2")
    lab.press("Move")
    lab.choose("Opponent", "You play P1")
    lab.press("2 from pile 3 wins in 3")
    lab.root.get_by_role("group", name="Moves").get_by_role("button").click()
    expect(lab.summary).to_contain_text("P1 has won")


def test_hex_by_keyboard(lab):
    lab.choose("Game", "Hex")
    winning = lab.root.get_by_role("button", name=re.compile("empty, wins"))
    assert [title[:2] for title in winning.all_text_contents()] == ["c1", "a2", "b2", "c2", "a3"]
    lab.type_position("b2 a1 b1 a2")
    lab.root.get_by_role("button", name="a1,").focus()
    for key in ("ArrowDown", "ArrowDown", "ArrowRight", "Enter"):
        lab.page.keyboard.press(key)
    expect(lab.summary).to_contain_text("X has won")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_a_phone_with_axe(new_page, site, scheme):
    lab = visit(new_page(color_scheme=scheme, **PHONE), site + BOARD_LAB)
    lab.root.get_by_role("button", name="Cell 5,").tap()
    expect(lab.position).to_have_value("....X....")
    assert axe_violations(lab.ready().page) == []
    lab.press("Open lines", "Compare")
    assert axe_violations(lab.page) == []
    assert page_width(lab.page) <= 375


def test_nim_with_amounts(lab):
    lab.choose("Game", "Nim")
    lab.type_position("11 take 1, 4 or 5, misère")
    lab.shows(-1)
    take = lab.root.get_by_label("Take")
    expect(take).to_have_value("1,4,5")
    take.fill("1-3")
    take.press("Enter")
    lab.shows(1)
    expect(lab.position).to_have_value("11")
    expect(lab.button("Last stone loses")).to_have_attribute("aria-pressed", "true")


def test_kalah_and_othello_to_their_ends_on_a_phone(new_page, site):
    lab = visit(new_page(**PHONE), site + BOARD_LAB)
    for game, size, ending in [
        ("Kalah", "3 pits, 2 seeds", "South"),
        ("Othello", "4 × 4", "White"),
    ]:
        lab.choose("Game", game)
        lab.choose("Size", size)
        lab.root.get_by_role("combobox", name="Opponent").select_option(index=1)
        while "has won" not in lab.ready().summary.inner_text():
            best = lab.root.get_by_role("button", name=re.compile(", best"))
            any_move = lab.root.get_by_role("button", name=re.compile(r"(wins|loses) by|^Pass$"))
            expect(any_move.first.or_(lab.summary.filter(has_text="has won")).first).to_be_visible()
            if any_move.count():
                (best if best.count() else any_move).first.tap()
        expect(lab.summary).to_contain_text(f"{ending} has won by")
        assert page_width(lab.page) <= 375
