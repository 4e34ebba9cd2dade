"""The copied embed, in a page of another origin that has no script of its own."""

import pytest
from playwright.sync_api import expect

from tests.support.hosting import serve
from tests.support.pages import BOARD_LAB, TREE_LAB, Widget, fragment, visit

WIDTHS = (360, 620, 760, 1100)
BOARD = {"size": "", "heuristic": "", "depth": None, "treeDepth": 1}
FITS = "(page) => page.scrollHeight <= innerHeight && page.scrollWidth <= innerWidth"


@pytest.fixture
def embed(page, tmp_path):
    """Shows an embed's code in a course page, and returns the widget in it."""
    with serve(tmp_path) as course:

        def show(code, sandbox):
            code = code.replace("<iframe", f'<iframe sandbox="{sandbox}"')
            html = f'<!doctype html><link rel="icon" href="data:,"><body style="margin:0">{code}'
            (tmp_path / "index.html").write_text(html, "utf-8")
            page.goto(course)
            widget = Widget(page.frame_locator("iframe"))
            widget.page = page
            return widget.ready()

        yield show


def copy_embed(page, address):
    lab = visit(page, address)
    lab.share()
    return lab.root.get_by_role("textbox", name="Embed").input_value()


def shows_whole(widget, *parts):
    for width in WIDTHS:
        widget.page.set_viewport_size({"width": width, "height": 900})
        for part in parts:
            expect(part).to_be_in_viewport(ratio=0.99)
        assert widget.page.frame_locator("iframe").locator("html").evaluate(FITS), width


def test_a_tree_shows_alone_and_stores_nothing(page, site, embed):
    link = site + TREE_LAB + fragment({"text": "[[4, 9], [7, 8]]", "settings": {}})
    tree = embed(copy_embed(page, link), "allow-scripts allow-same-origin")
    stored = "() => JSON.stringify(localStorage)"
    before = tree.root.evaluate(stored)
    tree.shows(7)
    shows_whole(tree, tree.root.locator("mm-picture svg"), tree.say)
    tree.set_leaf("Leaf L1", "12")
    tree.shows(9)
    tree.press("Strategies")
    expect(tree.root).to_contain_text("A→B")
    frame = page.frame_locator("iframe")
    expect(frame.locator(".md-header, h1, .md-footer").locator("visible=true")).to_have_count(0)
    assert tree.root.evaluate(stored) == before


def test_a_board_fits_and_plays_where_storage_and_modules_are_refused(page, site, embed):
    lab = visit(page, site + BOARD_LAB)
    lab.choose("Game", "Connect Four")
    board = embed(copy_embed(page, page.url), "allow-scripts")
    assert board.root.evaluate("() => origin") == "null"
    shows_whole(board, board.root.locator("mm-board svg"), board.button("New game"))
    board.root.locator("[data-cell]").nth(3).click()
    expect(board.root.locator("[aria-label='Moves played']")).to_contain_text("X 4")
    page.set_viewport_size({"width": 360, "height": 900})
    board.press("Analysis", "Tree")
    expect(board.root.locator("mm-picture")).to_be_in_viewport(ratio=0.99)


def test_a_problem_keeps_its_check_button_in_view(page, site, embed):
    link = site + "practice/" + fragment({"kind": "values", "level": 3, "seed": 5})
    problem = embed(copy_embed(page, link), "allow-scripts")
    shows_whole(problem, problem.root.locator("mm-picture"), problem.button("Check"))
    problem.press("Check")
    expect(problem.root.locator(".mm-grade")).to_be_in_viewport()
    page.set_viewport_size({"width": 620, "height": 900})
    problem.press("Hint", "Show me")
    expect(problem.button("My answer")).to_be_in_viewport(ratio=0.99)
    cut_off = "(box) => box.scrollHeight - box.clientHeight"
    assert problem.root.locator(".mm-scroll").evaluate(cut_off) <= 1


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("labs/tree/", {"text": "[1, 2]", "settings": {}}),
        ("labs/board/", BOARD | {"game": "connect-four", "position": "44"}),
        ("labs/board/", BOARD | {"game": "tic-tac-toe", "position": "XO.X....."}),
        ("practice/", {"kind": "values", "level": 2, "seed": 5}),
    ],
)
def test_until_python_has_loaded_no_other_picture_stands_in(page, site, path, content):
    page.route("**/wasm.bin", lambda _: None)
    page.goto(f"{site}{path}?embed{fragment(content)}")
    expect(page.get_by_text("Loading Python").first).to_be_visible()
    expect(page.locator(".mm-svg").locator("visible=true")).to_have_count(0)
