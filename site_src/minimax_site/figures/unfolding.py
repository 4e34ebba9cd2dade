"""The `minimax-unfolding` fence: a small game near its end, as a tree that unfolds."""

from html import escape

from minimax_core.analysis.board_tree import TreeChoice
from minimax_core.games.registry import GAMES
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.board_tree import position_tree
from minimax_core.model.errors import InputError
from minimax_core.views.unfolding import Unfolding
from minimax_site.figures.fence import Fence

_MOST_MOVES = 3


def unfolding_figure(fence: Fence) -> str:
    board = Board(fence.choice("game", list(GAMES)), fence.body.strip())
    choice = TreeChoice(_MOST_MOVES, symmetry=False, algorithm="minimax", win="1", sooner=False)
    tree = position_tree(board, choice)
    is_whole = tree.root.children and not any(node.unfinished for node in tree.root.walk())
    if not is_whole or not tree.illustrate or tree.illustrate(tree.root).layout.size != (3, 3):
        raise InputError(f"Give a game on a 3×3 board that ends in 1 to {_MOST_MOVES} moves.")
    story = Unfolding(choice.search(tree), board.rules.sides, tree.illustrate)
    says = story.sentences()
    static = f'<p class="mm-say mm-say-static">{escape(says[0])}</p>'
    return fence.element({"says": says}, f'{static}<div class="mm-canvas">{story.svg()}</div>')
