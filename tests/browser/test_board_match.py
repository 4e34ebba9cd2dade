"""The Match panel, and Monte Carlo tree search as an opponent."""

import pytest
from playwright.sync_api import expect

from tests.support.commands import minimax_json
from tests.support.pages import BOARD_LAB, axe_violations, fragment, visit


@pytest.fixture
def lab(page, site):
    return visit(page, site + BOARD_LAB)


def test_monte_carlo_answers_a_move(lab):
    lab.choose("Opponent", "You play X")
    lab.choose("Engine strength", "MCTS, 100 playouts")
    lab.cell("Cell 5,")
    expect(lab.root).to_contain_text("(MCTS with 100 playouts)")


def test_a_match_is_the_command_lines_and_a_lost_game_is_replayed(lab):
    report = minimax_json("match", "tic-tac-toe", "mcts:10", "perfect", "--games", 20, "--seed", 7)
    panel = lab.root.get_by_role("group", name="Match")
    lab.press("Match")
    lab.choose("Player A", "MCTS, 10 playouts")
    lab.choose("Player B", "Perfect")
    panel.get_by_label("Seed").fill("7")
    lab.press("Play the match")
    counts = f"won 0, drew {report['draws']} and lost {report['losses']}."
    expect(panel).to_contain_text(counts)
    expect(lab.button("Play the match")).to_be_visible()
    lost = report["lost_games"][0]
    lab.press(f"Game {lost['number']}, as {lost['side']}")
    expect(lab.position).to_have_value(lost["position"])
    lab.press("Start")
    expect(lab.position).to_have_value(".........")
    expect(panel).to_contain_text(counts)
    assert not axe_violations(lab.page, ".mm-match")
    lab.choose("Length", "10 games")
    expect(panel).not_to_contain_text("Its score")
    lab.reload()
    expect(panel.get_by_label("Seed")).to_have_value("7")


def test_a_stopped_match_keeps_its_score(lab):
    panel = lab.root.get_by_role("group", name="Match")
    lab.press("Match")
    lab.choose("Player A", "MCTS, 1000 playouts")
    lab.choose("Length", "400 games")
    lab.button("Play the match").click()
    expect(panel).to_contain_text("Its score")
    lab.button("Stop the match").click()
    expect(panel).to_contain_text("Stopped in game")
    expect(panel).to_contain_text("Its score")
    lab.cell("Cell 5,")
    expect(lab.position).to_have_value("....X....")


def test_a_readers_program_plays_and_its_fault_has_a_line(lab):
    panel = lab.root.get_by_role("group", name="Match")
    lab.press("Match")
    lab.choose("Player A", "A program of your own")
    lab.choose("Player B", "Perfect")
    lab.button("Play the match").click()
    expect(panel).to_contain_text("Player A won 0,")
    expect(lab.button("Play the match")).to_be_visible()
    panel.locator(".cm-content").fill("def choose(game, state):\n    return 1 // 0")
    lab.button("Play the match").click()
    expect(panel.get_by_role("alert")).to_contain_text("Line 2: ZeroDivisionError")
    lab.reload()
    expect(panel).to_contain_text("return 1 // 0")
    panel.locator(".cm-content").fill("")
    expect(panel).not_to_contain_text("def choose")


def test_a_linked_program_keeps_its_warning_until_it_has_played(page, site):
    match = {"first": "random", "second": "random", "games": 2, "program": "x = 1"}
    board = {"game": "tic-tac-toe", "position": "", "size": "", "heuristic": ""}
    view = {"depth": None, "treeDepth": 1, "panels": ["board", "match"], "match": match}
    lab = visit(page, site + BOARD_LAB + fragment(board | view))
    lab.press("Play the match")
    expect(lab.root).to_contain_text("Its score")
    lab.choose("Player A", "A program of your own")
    expect(lab.root).to_contain_text("This code came in a link")
