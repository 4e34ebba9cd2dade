"""A graph with a loop in the tree lab, a board's graph, and their lesson."""

from playwright.sync_api import expect

from tests.support.pages import BOARD_LAB, TREE_LAB, Widget, axe_violations, visit, without_python

AIMA = "A: B C\nB: A 1\nC: D -1\nD: C 1"


def test_a_typed_graph_is_solved_stepped_and_exported(page, site):
    lab = visit(page, site + TREE_LAB)
    lab.fill(AIMA)
    lab.shows(0)
    expect(lab.summary).to_contain_text("best move to B")
    expect(lab.button("Exam answer")).to_have_count(0)
    assert axe_violations(page, "minimax-tree") == []
    lab.press("Previous step")
    expect(lab.say).to_have_text("At C, Min can force −1 with the move to −1.")
    expect(lab.root.locator(".done .pick")).to_have_count(2)
    lab.menu("Share")
    with page.expect_download() as saved:
        lab.press("SVG")
    assert "No label reached A and B" in saved.value.path().read_text("utf-8")

    lab.fill("A: B -2\nB: 1 3")
    lab.shows(1)
    lab.choose("Depth limit", "Depth 2")
    lab.text.press("Control+End")
    page.keyboard.type(" A")
    expect(lab.root.locator(".mm-error")).to_contain_text("cannot have a depth limit")
    lab.choose("Depth limit", "Full depth")
    lab.shows(0)


def test_a_board_shows_its_graph_once_that_is_small(page, site):
    lab = visit(page, site + BOARD_LAB)
    graph = lab.root.get_by_role("group", name="Graph")
    lab.press("Graph")
    expect(graph).to_contain_text("up to 150 positions")
    lab.position.fill("XOXOO.X..")
    lab.position.press("Enter")
    graph.locator("[data-node='1'] .shape").click()
    lab.press("Go to selected board")
    expect(lab.position).to_have_value("XOXOOXX..")
    lab.press("Tree")
    expect(graph).to_have_count(0)


def test_the_token_graph_shows_whole_on_a_laptop(page, site):
    page.set_viewport_size({"width": 1280, "height": 800})
    without_python(page)
    page.goto(site + "lessons/loops/")
    box = Widget(page, "minimax-board").root.locator(".mm-scroll")
    expect(box.locator(".mm-graph")).to_be_visible()
    assert box.evaluate("box => box.scrollHeight - box.clientHeight") <= 1


def test_the_lesson_steps_without_python(page, site):
    without_python(page)
    page.goto(site + "lessons/loops/")
    board = Widget(page, "minimax-board")
    board.button("First step").click()
    expect(board.root.locator("[data-node].done")).to_have_count(0)
    board.button("Next step").click()
    board.button("Next step").click()
    expect(board.say).to_have_text("Here, X can force 1 with the move 4.")
