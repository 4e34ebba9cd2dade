"""The jobs of a board widget: moves, setting up, and the position's tree."""

import re

import pytest

from minimax_core import Budget, InputError
from minimax_core.analysis.board_tree import TreeChoice
from minimax_core.jobs import board as board_jobs
from minimax_core.jobs import board_tree
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.board_tree import position_tree


@pytest.mark.parametrize("depth", [1, 2])
def test_a_shallow_search_opens_hex_in_the_centre(depth):
    assert board_jobs.reply(Board("hex", size="5x5"), Budget(depth))["say"].startswith(
        "X played c3"
    )


def test_in_the_tree_a_win_outranks_every_estimate_and_a_slower_win():
    moves = position_tree(Board("tic-tac-toe", "XX.OO...."), TreeChoice(1)).root.children
    assert max(moves, key=lambda node: node.value).move == "3"
    shown = board_tree.tree(
        Board("tic-tac-toe", "XO..X..O."), TreeChoice(3, False, "alphabeta"), {}
    )
    assert shown["summary"][1] == "best move 9"


@pytest.mark.parametrize(("depth", "is_estimate"), [(1, True), (5, False)])
def test_a_tree_says_whether_its_result_is_an_estimate(depth, is_estimate):
    shown = board_tree.tree(Board("tic-tac-toe", "XOX.O...."), TreeChoice(depth), {})
    assert shown["isEstimate"] is is_estimate


def test_an_estimating_tree_does_not_say_what_the_game_is_worth():
    shown = board_tree.tree(Board("tic-tac-toe"), TreeChoice(2, symmetry=True), {})
    say = "At this depth the estimate is 1 for Max, and Max's best choice is move 5."
    assert shown["steps"][-1]["say"] == say


def evaluated(board, depth=None):
    return board_jobs.evaluate(board, False, Budget(depth), report=lambda _: None)


@pytest.mark.parametrize(
    ("position", "written", "unmarked"),
    [
        ("", [], "Every move draws."),
        ("X........", ["draws"], "Every other move loses in 6."),
        ("XOXOXO...", ["wins", "in 1", "wins", "in 3", "wins", "in 1"], None),
    ],
)
def test_a_verdict_that_most_moves_share_is_said_once(position, written, unmarked):
    view = evaluated(Board("tic-tac-toe", position))
    assert re.findall(r'class="verdict"[^>]*>([^<]+)', view["svg"]) == written
    assert view.get("unmarked") == unmarked
    assert view["summary"][2] == "proved"


@pytest.mark.parametrize(
    ("position", "depth", "standing"),
    [("X........", None, "best good"), ("XO..X....", None, "best"), ("X...O...X", 2, "best")],
    ids=["a draw", "the slowest loss", "an estimate that loses"],
)
def test_only_a_move_that_is_certain_not_to_lose_is_good(position, depth, standing):
    view = evaluated(Board("tic-tac-toe", position), depth)
    assert set(re.findall(r'data-cell="\d" class="([^"]+)', view["svg"])) == {standing}
    assert {move["isSafe"] for move in view["moves"] if move["best"]} == {"good" in standing}


def test_a_good_average_is_not_safe():
    view = evaluated(Board("tic-tac-toe", "XO..X....", random="max"))
    assert [move["isSafe"] for move in view["moves"] if move["best"]] == [False]


def test_a_game_with_no_estimate_has_no_line_until_it_is_solved():
    view = evaluated(Board("mnk"), 2)
    assert view["unmarked"] == "No move is solved yet."
    assert board_jobs.line(Board("mnk"), view["findings"], Budget(2)) == []


@pytest.mark.parametrize(
    ("board", "depth", "length", "is_won"),
    [
        (Board("tic-tac-toe"), None, 9, False),
        (Board("tic-tac-toe", "XO......."), None, 5, True),
        (Board("connect-four"), 3, 3, False),
        (Board("tic-tac-toe", random="min"), None, 1, False),
    ],
)
def test_the_best_line_goes_as_far_as_the_search_saw(board, depth, length, is_won):
    line = board_jobs.line(board, evaluated(board, depth)["findings"], Budget(depth))
    assert (len(line), line[-1]["isWon"]) == (length, is_won)
    assert board_jobs.follow(board, [move["position"] for move in line]) == line


def test_a_pass_is_told_plainly():
    board = Board("othello", "OX../..../..../.... Black to move")
    assert evaluated(board)["summary"][0] == "Black has no move, and must pass"
    assert board_jobs.reply(board, Budget(1))["say"] == "Black had no move, and passed."


def test_play_goes_on_from_a_board_that_o_began():
    answer = board_jobs.reply(Board("tic-tac-toe", "O| |O\n |X| \n | | "), Budget(2))
    assert answer["position"] == "OXO.X.... O to move"


def test_setting_up_never_turns_the_board_over():
    position = board_jobs.select(Board("connect-four", size="4x4"), 0, setup=True)["position"]
    shown = board_jobs.view(Board("connect-four", position), lines=False, setup=True)
    assert (position, shown["summary"]) == ("X.../..../..../....", ["Impossible"])
    assert shown["remedies"][0]["changes"] == {"position": "..../..../..../X..."}


@pytest.mark.parametrize(("size", "shown"), [("5x4", "5x4"), ("", "7x6"), ("3x3", "7x6")])
def test_an_unread_text_is_shown_over_its_own_games_board(size, shown):
    view = board_jobs.view(Board("connect-four", "44538", size), lines=False, setup=False)
    assert (view["size"], view["summary"], view["unread"]) == (shown, ["Not read"], True)
    assert view["problem"]
    assert "turn" not in view


@pytest.mark.parametrize("position", ["XXX......", "no board"])
def test_no_move_is_made_in_a_text_that_is_no_position(position):
    assert board_jobs.select(Board("tic-tac-toe", position), 8, setup=False)["position"] == position


def test_a_move_says_whose_it_was_and_keeps_the_rule_of_the_text():
    played = board_jobs.select(Board("nim", "1,1 misère"), 0, setup=False)
    assert (played["position"], played["misere"], played["mover"]) == ("0,1 P2", True, "max")
    played = board_jobs.select(Board("nim", "5 take 1, 4 or 5"), 1, setup=False)
    assert (played["position"], played["take"]) == ("1 P2", "1,4,5")


def move_values(board, choice):
    solution = choice.search(position_tree(board, choice))
    return {visit.state.move: visit.value for visit in solution.root.children}


def test_a_tree_with_the_utilities_that_an_exam_gives():
    board = Board("tic-tac-toe", "XOX.O....")
    values = move_values(board, TreeChoice(5, win="±10", sooner=False))
    assert values == {"4": -10, "6": -10, "7": -10, "8": 0, "9": -10}
    assert move_values(board, TreeChoice(5, win="10"))["4"] == -8
    assert move_values(board, TreeChoice(5, win="1"))["4"] * 10 == -8
    notes = board_tree.tree(board, TreeChoice(2, win="1", sooner=False), {})["notes"]
    assert "may pass up a win" in notes[0]


@pytest.mark.parametrize("win", ["0", "-3", "inf", "ten"])
def test_a_win_must_count_a_positive_number(win):
    with pytest.raises(InputError, match="number"):
        position_tree(Board("tic-tac-toe"), TreeChoice(1, win=win))


def test_the_textbooks_own_evaluation():
    board = Board("tic-tac-toe", heuristic="twos-and-ones")
    assert move_values(board, TreeChoice(2, symmetry=True)) == {"1": -1, "2": -2, "5": 1}
    assert board.estimate(board.rules.read("XX..O....")) == 3 + 1 - 2


def test_a_tree_is_exported_with_its_boards():
    board, choice = Board("tic-tac-toe", "XOX.O...."), TreeChoice(1)
    assert board_tree.export(board, choice, {}, -1, "svg")["text"].count('class="cell') == 6 * 9
    assert board_tree.export(board, choice, {}, 0, "tex")["text"].count("mm leaf") == 1 + 5


def test_before_its_first_step_an_exported_tree_does_not_show_what_is_pruned():
    choice = TreeChoice(3, algorithm="alphabeta", win="100000")
    board = Board("tic-tac-toe", "XO..X..O.")
    svg = board_tree.export(board, choice, {}, 0, "svg")["text"]
    assert len(set(re.findall(r'class="shape max" d="(.*?)"', svg))) == 1
