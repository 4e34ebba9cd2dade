"""The jobs on the textbook search of a board's position: its picture, outline and files."""

from functools import lru_cache
from typing import Any, Literal

from minimax_core.analysis.board_tree import TreeChoice, unroll_board
from minimax_core.analysis.unroll import drop_inner_estimates, unfinished_leaves
from minimax_core.formats.outline import write_outline
from minimax_core.games.board import BoardGame
from minimax_core.jobs.board_position import Board
from minimax_core.jobs.protocol import Text
from minimax_core.model.game import MAX
from minimax_core.model.tree import Tree
from minimax_core.results.values import value_view
from minimax_core.results.view import ValueView
from minimax_core.textbook.solution import Solution
from minimax_core.views.board.trees import add_positions, tree_notes
from minimax_core.views.narration.search_animation import SearchAnimation
from minimax_core.views.narration.words import rests_on_estimates
from minimax_core.views.tree.latex import draw_latex
from minimax_core.views.tree.scene import Folds, Scene
from minimax_core.views.tree.svg import draw_svg

_SMALL_TREE = 20


class BoardTreeView(ValueView):
    """The search of a position's tree, and whether its result rests on any estimate."""

    isEstimate: bool


def position_tree(board: Board, choice: TreeChoice) -> Tree:
    return unroll_board(board.rules, board.state, choice, board.estimate)


@lru_cache(maxsize=1)
def _solution(board: Board, choice: TreeChoice) -> Solution:
    tree = position_tree(board, choice)
    if not unfinished_leaves(tree):
        drop_inner_estimates(tree)
    return choice.search(tree)


def tree(board: Board, choice: TreeChoice, folds: Folds) -> BoardTreeView:
    return board_tree_view(board.rules, _solution(board, choice), choice, folds)


def board_tree_view(
    rules: BoardGame[Any], solution: Solution, choice: TreeChoice, folds: Folds
) -> BoardTreeView:
    shown = value_view(solution, folds, _SMALL_TREE)
    add_positions(shown, rules, solution.tree)
    shown["notes"] += tree_notes(rules, solution.tree, choice)
    return {**shown, "isEstimate": rests_on_estimates(solution)}


def outline(board: Board, choice: TreeChoice) -> Text:
    return {"text": write_outline(position_tree(board, choice), first=MAX)}


def export(
    board: Board, choice: TreeChoice, folds: Folds, step: int, kind: Literal["svg", "tex"]
) -> Text:
    """The picture at the step on show, with its boards, as SVG or LaTeX."""
    solution = _solution(board, choice)
    animation = SearchAnimation(solution, Scene(solution.tree, folds, _SMALL_TREE))
    draw = draw_svg if kind == "svg" else draw_latex
    if step == 0:
        return {"text": draw(animation.as_problem(), 0)}
    return {"text": draw(animation, min(step, len(animation.steps) - 1))}
