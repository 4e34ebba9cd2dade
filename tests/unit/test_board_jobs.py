import pytest

from minimax_core.app import board_jobs
from minimax_core.app.boards import Board


@pytest.mark.parametrize("depth", [1, 2])
def test_a_shallow_search_opens_hex_in_the_centre(depth):
    assert board_jobs.reply(Board("hex", size="5x5"), {"depth": depth})["say"].startswith(
        "X played c3"
    )


def test_a_lost_side_still_blocks_one_threat():
    answer = board_jobs.reply(Board("tic-tac-toe", "X.O.O.X.X"), {"depth": 2})
    assert answer["position"] in ("X.OOO.X.X", "X.O.O.XOX")


def test_in_the_tree_a_win_outranks_every_estimate_and_a_slower_win():
    moves = Board("tic-tac-toe", "XX.OO....").tree(1, symmetry=False).root.children
    assert max(moves, key=lambda node: node.value).move == "3"
    shown = board_jobs.tree(Board("tic-tac-toe", "XO..X..O."), 3, False, "alphabeta", {})
    assert shown["summary"][1] == "best move 9"
