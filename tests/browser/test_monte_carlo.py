"""A board's Monte Carlo view, in the lab and in its lesson."""

import re

from playwright.sync_api import expect

from minimax_core.jobs.board_mcts import Uct, mcts
from minimax_core.jobs.board_position import Board
from tests.support.pages import BOARD_LAB, PHONE, Widget, axe_violations, visit, without_python


def test_a_link_shows_the_rounds_that_run_natively(page, site):
    lab = visit(page, site + BOARD_LAB)
    side = lab.root.get_by_role("group", name="Monte Carlo")
    lab.press("Monte Carlo", "1,000", "Other dice")
    side.get_by_label("Exploration c").fill("0.7")
    lab.press("Next round")
    expect(lab.say).to_have_text("Round 1,001 starts at the root.")
    lab.press("Next step")
    native = mcts(Board("tic-tac-toe"), Uct(1001, 0.7, 2), None)
    expect(lab.say).to_have_text(native["steps"][1]["say"])
    expect(side.locator("h2")).to_have_text("In round 1,001")
    expect(side.locator(".mm-curves")).to_have_count(0)
    lab.press("Code")
    expect(side.locator(".mm-listing [aria-current]")).to_contain_text("def select")
    assert axe_violations(page, "minimax-board") == []
    lab.reload()
    expect(lab.say).to_have_text(native["steps"][1]["say"])
    lab.press("Last step")
    expect(side.get_by_text("proved: draw")).to_have_count(9)
    lab.press("Tree")
    expect(side).to_have_count(0)


def test_a_long_run_shows_its_progress_and_can_be_stopped(page, site):
    lab = visit(page, site + BOARD_LAB)
    lab.choose("Game", "Othello")
    lab.press("Monte Carlo")
    lab.button("10,000").click()
    heading = lab.root.locator(".mm-mcts h2:not(.mm-stale)")
    expect(heading).to_contain_text(re.compile(r"After [2-9]\d\d rounds"), timeout=60_000)
    lab.button("100").click()
    expect(heading).to_contain_text("After 100 rounds", timeout=20_000)
    lab.button("10,000").click()
    expect(heading).to_contain_text(re.compile(r"After [2-9]\d\d rounds"), timeout=60_000)
    lab.button("Stop").click()
    expect(lab.button("10,000")).to_have_attribute("aria-pressed", "false")
    expect(heading).to_contain_text(re.compile(r"After (?!100 )[\d,]{3,} rounds"))
    lab.button("10").click()
    expect(heading).to_contain_text("After 10 rounds", timeout=60_000)


def test_the_most_visited_move_is_in_view_on_a_phone(new_page, site):
    lab = visit(new_page(**PHONE), site + BOARD_LAB)
    lab.type_position("O..O..XX.")
    lab.press("Monte Carlo", "1,000")
    expect(lab.root.locator(".mm-mcts h2")).to_contain_text("most visited: 9")
    expect(lab.root.locator(".mm-mcts [aria-level='2'] .shape").last).to_be_in_viewport(ratio=0.99)


def test_the_lesson_steps_without_python(page, site):
    without_python(page)
    page.goto(site + "lessons/monte-carlo/")
    board = Widget(page, "minimax-board")
    board.button("First step").click()
    expect(board.root.locator("[data-node].unborn")).to_have_count(1)
    board.button("Next step").click()
    expect(board.say).to_contain_text("Selection")
