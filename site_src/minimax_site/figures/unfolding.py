"""The `minimax-unfolding` fence: a game of tic-tac-toe near its end, as a tree that unfolds."""

from html import escape

from minimax_core.analysis.board_tree import TreeChoice
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.board_tree import position_tree
from minimax_core.model.errors import InputError
from minimax_core.views.unfolding import Unfolding
from minimax_site.figures.fence import Fence

_MOST_MOVES = 3


def unfolding_figure(fence: Fence) -> str:
    board = Board("tic-tac-toe", fence.body.strip())
    choice = TreeChoice(_MOST_MOVES, symmetry=False, algorithm="minimax", win="1", sooner=False)
    tree = position_tree(board, choice)
    if not tree.illustrate or not 1 <= len(tree.root.children) <= _MOST_MOVES:
        raise InputError(f"Give an unfinished game with at most {_MOST_MOVES} empty cells.")
    story = Unfolding(choice.search(tree), board.rules.sides, tree.illustrate)
    says = story.sentences()
    static = f'<p class="mm-say mm-say-static">{escape(says[0])}</p>'
    return fence.element({"says": says}, f'{static}<div class="mm-canvas">{story.svg()}</div>')
