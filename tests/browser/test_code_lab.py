"""Failing, recovering and passing in each kind of exercise."""

import json
import re

import pytest
from playwright.sync_api import expect

from minimax_core.checker import examine
from minimax_core.checker.exercises import EXERCISES
from minimax_core.checker.own_code import GAME_STARTER
from minimax_core.jobs.dispatch import run_job
from tests.support import own_boards
from tests.support.cs50_program import CS50
from tests.support.pages import (
    CODE_LAB,
    PHONE,
    Editor,
    Widget,
    axe_violations,
    browser_core,
    fragment,
    hold,
)
from tests.support.programs import RIGHT
from tests.support.tree_searches import FLAT, PAIR, TABLES

OWL = """from collections import Counter
def heuristic(board):
    lines = [*board, *map("".join, zip(*board))]
    lines += [board[0][i] + board[1][1] + board[2][2 - i] for i in (0, 2)]
    return sum(("X" in line) - ("O" in line) for line in lines)
"""


def open_editor(page, address):
    page.goto(address)
    return Editor(page).ready()


def test_each_exercise_fails_and_then_passes(page, site):
    lab = open_editor(page, site + CODE_LAB)
    for name, exercise in EXERCISES.items():
        lab.choose("Exercise", exercise.title)
        lab.press("Check")
        lab.shows("failed")
        results = lab.run(next(program.source for program in RIGHT if program.exercise == name))
        expect(results).to_contain_text("Passed")


def test_a_mistake_is_drawn_and_stepped_and_the_draft_survives(page, site):
    lab = open_editor(page, site + CODE_LAB)
    expect(lab.code).to_have_text("Paste your program here")
    assert axe_violations(page) == []
    lab.press("Minimax")
    lab.holds(EXERCISES["minimax"].starter)
    source = (
        "def minimax(node, maximizing):\n    if not isinstance(node, list):\n        return node\n"
        "    return max(minimax(child, not maximizing) for child in node)\n"
    )
    results = lab.run(source)
    expect(results).to_contain_text("Smallest case")
    assert 3 <= results.get_by_role("treeitem").count() <= 4
    assert axe_violations(page) == []
    lab.press("See my search", "Next step")
    expect(lab.root.locator(".mm-running-line")).to_be_visible()
    expect(results.get_by_role("list", name="Call stack")).to_contain_text("minimax(")
    page.reload()
    expect(lab.code).to_contain_text("return max(minimax(")


def test_whole_files_of_each_shape_are_checked_down_to_the_line(page, site, tmp_path):
    lab = open_editor(page, site + CODE_LAB)
    results = lab.results
    file = tmp_path / "tictactoe.py"
    file.write_text(CS50.replace("O: -1", "O: 1"))
    lab.root.locator("input[type=file]").set_input_files(file)
    expect(lab.code).to_contain_text("initial_state")
    lab.ready().press("Check")
    expect(results).to_contain_text("read as CS50's tic-tac-toe")
    expect(lab.button("utility: wrong")).to_have_attribute("aria-pressed", "true")
    expect(lab.root.locator(".mm-wrong-line")).to_contain_text("O: 1")
    expect(results.get_by_text("O: -1")).to_be_hidden()
    results.get_by_text("Show the mended line").click()
    expect(results.get_by_text("O: -1")).to_be_visible()
    assert axe_violations(page) == []
    lab.press("winner: right", "See my search", "Next step")
    expect(results.get_by_role("list", name="Call stack")).to_contain_text("winner(")

    expect(lab.run(FLAT)).to_contain_text("Passed")
    call = lab.root.get_by_label("Called as")
    expect(call).to_have_value("minimax(0, 0, True, leaves, height)")
    call.fill("minimax(0, leaves)")
    page.keyboard.press("Enter")
    lab.shows("unjudged")
    expect(results).to_contain_text("missing")
    expect(results).to_contain_text("Next: give one example call")
    assert axe_violations(page) == []
    lab.root.get_by_label("Example call").fill("minimax(0, 0, True, leaves, height)")
    lab.press("Check this call")
    lab.shows("passed")
    lab.press("Infer the call")
    lab.shows("passed")
    lab.press("See my search", "Next step")
    expect(results.get_by_role("list", name="Call stack")).to_contain_text("minimax(")


def test_a_check_that_is_cut_short_earns_no_tick_until_it_is_finished(fast_page, site):
    lab = open_editor(fast_page, site + CODE_LAB)
    # The checker's clock jumps an hour at the 100th board, as on a machine that was busy.
    busy = (
        "    from minimax_core.checker import parts\n"
        "    parts.boards, now = getattr(parts, 'boards', 0) + 1, parts.monotonic\n"
        "    if parts.boards == 100: parts.monotonic = lambda: now() + 3600\n"
        "    from minimax_core.checker.shapes.cs50.positions import best_move\n"
        "    return divmod(best_move(''.join(c or '.' for row in board for c in row)), 3)\n"
    )
    results = lab.run(CS50.replace("    moves = list(actions(board))\n", busy))
    lab.shows("no-fault-seen")
    expect(results).to_contain_text("No fault seen")
    assert axe_violations(fast_page) == []
    drafts = lab.root.locator("details", has_text="Drafts")
    drafts.locator("summary").click()
    expect(drafts).to_contain_text("initial_state, player")
    expect(drafts).not_to_contain_text("✓")
    drafts.locator("summary").click()
    hold(fast_page, "check.run")
    lab.button("Check on").click()
    expect(lab.summary).to_have_text("Checking…")
    expect(results).not_to_contain_text(re.compile("time ran out|No fault seen|cases done"))
    lab.root.get_by_role("button", name="Stop").click()  # which fails if there are two
    expect(lab.summary).to_contain_text("Stopped")
    expect(results).not_to_contain_text("time ran out")
    hold(fast_page, None)
    lab.ready().press("Check on")
    lab.shows("passed")
    expect(results).to_contain_text("all 4,520 unfinished boards")
    drafts.locator("summary").click()
    expect(drafts).to_contain_text("✓")


def test_runaway_code_ends_with_a_message_and_the_page_goes_on(page, site):
    page.clock.install()
    lab = open_editor(page, site + CODE_LAB)
    lab.exercise("Minimax")
    head = "def minimax(node, maximizing):\n"
    for body, message in [
        ("    return 1 // 0", "ZeroDivisionError"),
        ("    while True: pass", "endless loop"),
        ("    return max(minimax(node, m) for m in (1, 0))", "(?i)recursion|calls itself"),
        ("    while True: print('x' * 999)", "printed too much"),
        ("    return [bytearray(10**8) for _ in range(99)]", "(?i)memory"),
    ]:
        expect(lab.run(head + body)).to_contain_text(
            re.compile(message.removeprefix("(?i)"), re.IGNORECASE)
        )
        expect(lab.root.locator(".mm-wrong-line")).to_have_text(body)
        expect(lab.root).not_to_contain_text("minimax_core")

    lab.paste(head + "    return sum(range(10**13))")
    lab.ready().button("Check").click()
    expect(lab.root).to_have_attribute("data-solver", "busy")
    page.clock.fast_forward(20_000)
    expect(lab.root.locator(".mm-error")).to_contain_text("more than 15 seconds")
    expect(lab.code).to_contain_text("10**13")
    lab.ready().button("Check").click()
    lab.button("Undo").click()
    expect(lab.code).not_to_contain_text("10**13", timeout=5000)
    expect(lab.run(RIGHT[0].source)).to_contain_text("Passed")


def test_linked_code_waits_for_a_click_and_cannot_reach_other_widgets(page, site):
    source = (
        "import minimax_core.textbook.listing as l\nprint('it' + ' ran')\nl.MAX = None\n"
        + RIGHT[0].source
    )
    lab = open_editor(page, site + CODE_LAB + fragment({"task": "minimax", "source": source}))
    expect(lab.root).to_contain_text("This code came in a link")
    expect(lab.root).not_to_contain_text("it ran")
    lab.press("Check")
    expect(lab.root.locator(".mm-output")).to_contain_text("it ran")
    page.locator(".md-tabs").get_by_role("link", name="Tree lab").click()
    tree = Widget(page, "minimax-tree")
    tree.fill("[1, 8]")
    tree.shows(8)


def test_heuristics(fast_page, site):
    lab = open_editor(fast_page, site + CODE_LAB)
    lab.choose("Exercise", "A tic-tac-toe heuristic")
    expect(lab.run("def heuristic(board):\n    pass", "Run")).to_contain_text(
        "Line 1: heuristic must return a finite number"
    )
    results = lab.run(OWL, "Run")
    expect(results.locator("tbody tr").nth(1).locator("td")).to_have_text(
        ["314", "314", "Show one"]
    )
    lab.press("Search tree")
    expect(results).to_contain_text("Minimax to depth 2: estimate 1, best move 5")
    lab.cell("Cell 1,")
    expect(lab.node("board X...O....")).to_have_attribute("aria-level", "1")
    expect(results).to_contain_text("Your heuristic played 5")
    lab.button("Show one").first.click()
    expect(results).to_contain_text("Blunder 1 of 738")

    lab.choose("Exercise", "A Connect Four heuristic")
    lab.press("Run")
    lab.cell("Column 1, row 1")
    expect(results).to_contain_text("Your heuristic played 4")


def test_a_playing_stepper_does_not_make_old_verdicts_count_for_new_code(page, site):
    lab = open_editor(page, site + CODE_LAB)
    lab.choose("Exercise", "A game of your own")
    expect(lab.run(GAME_STARTER, "Run")).to_contain_text("Max wins in 3")
    board = Widget(page, "minimax-board")
    board.press("First step", "Play")
    lab.type("TakeAway.start = lambda self: (8, MAX)")
    page.wait_for_timeout(2500)  # for a few steps
    expect(lab.results).to_contain_text("code has changed")
    expect(board.root).to_have_attribute("inert", "")


def test_a_game_of_ones_own(page, site):
    lab = open_editor(page, site + CODE_LAB)
    lab.choose("Exercise", "A game of your own")
    broken = GAME_STARTER.replace("return state[1]\n", "return print('asked')\n")
    expect(lab.run(broken, "Run")).to_contain_text("Line 9: player must return MAX, MIN or CHANCE")
    expect(lab.root.locator(".mm-output")).to_have_text("asked")
    results = lab.run(GAME_STARTER, "Run")
    board = Widget(page, "minimax-board")
    expect(results).to_contain_text("Max wins in 3")
    board.press("Alpha-beta")
    expect(results).to_contain_text("Value 1")
    board.press("Why?")
    expect(results).to_contain_text("Why Max wins")
    expect(results.get_by_role("treeitem")).to_have_count(8)
    board.press("1 loses in 4")
    expect(results).to_contain_text("Min played 1")
    board.press("3 loses in 2")
    expect(results).to_contain_text("Min has won")
    board.press("New game")
    expect(results).to_contain_text("Max wins in 3")

    endless = "class Endless(TakeAway):\n    def start(self): return (10**6, MAX)\n"
    endless += "    def play(self, s, n): return (s[0] * 3 + n, s[1].opponent)\n"
    expect(lab.run(GAME_STARTER + endless, "Run")).to_contain_text("This is Endless")
    board.button("Search deeper").click()
    expect(results).to_contain_text(re.compile(r"Depth \d+, best move"))
    board.press("Stop")
    board.button("Open in tree lab").click()
    expect(Widget(page, "minimax-tree").text).to_have_value(re.compile("1000000 left"))


@pytest.mark.parametrize("screen", [PHONE, {"viewport": {"width": 1280, "height": 800}}])
def test_a_board_of_one_s_own_is_judged_and_its_search_is_drawn_in_view(new_page, site, screen):
    lab = open_editor(new_page(**screen), site + CODE_LAB)
    results = lab.run(own_boards.FLAT.replace("search(board, False", "search(board, True"))
    lab.shows("failed")
    expect(results).to_contain_text(re.compile("Played.*numbered 1 to 9.*X is Max", re.DOTALL))
    for shown in (lab.summary, results.locator(".mm-case")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    lab.press("See my search")
    expect(lab.button("Next step")).to_be_in_viewport(ratio=0.99)
    lab.press("Next step")
    expect(results.get_by_role("list", name="Call stack")).to_be_visible()


def test_watched_programs_are_judged_as_they_are_natively(fast_page, site, monkeypatch):
    """Watching reads frames and copies objects, which differ between versions of Python."""

    def gist(reply):
        check = reply["result"]
        return check["shape"], [(part["standing"], part["line"]) for part in check["parts"]]

    # On a busy machine, the search for a line must not end with the clock.
    monkeypatch.setattr(examine, "_SECONDS_FOR_A_SLIP", 60)
    in_browser = browser_core(fast_page, site, "sandbox")
    patient = "from minimax_core.checker import examine\nexamine._SECONDS_FOR_A_SLIP = 60\n"
    in_browser("check.run", {"exercise": "minimax", "source": patient + RIGHT[0].source})
    for shape, line, source in [
        ("tic-tac-toe", 39, own_boards.FLAT.replace("(board, False", "(board, True")),  # argument
        ("tic-tac-toe", 25, own_boards.COUNTED.replace("score > best", "score >= best")),  # self
        ("Connect Four", 0, own_boards.CLICKED),  # a global, in pygame
        ("a search on a tree", 10, TABLES.replace("value < best", "value > best")),
        ("a search on a tree", 22, PAIR.replace("return min(", "return max(")),
    ]:
        arguments = {"exercise": "", "source": source, "seconds": 60}
        native = gist(json.loads(run_job("check.run", json.dumps(arguments))))
        assert (native[0], native[1][-1][1]) == (shape, line)
        assert gist(in_browser("check.run", arguments)) == native
