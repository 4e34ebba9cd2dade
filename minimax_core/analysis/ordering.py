"""Move order, and what it does to the work of alpha-beta."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, TypedDict

from minimax_core.analysis.exact import exact_values, unpruned
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.textbook.algorithms.alphabeta import ALPHABETA
from minimax_core.textbook.solution import Solution

if TYPE_CHECKING:
    from minimax_core.analysis.extreme_orders import OrderSearch


def reordered(solution: Solution, best_first: bool) -> Tree:
    """A copy of the tree in which the search meets each player's best (or worst) move first."""
    refuse_payoffs(solution.tree)
    values = exact_values(solution)
    orders = {}
    for node in values:
        children = list(solution.game.moves(node))
        if children and children[0] in values and node.player is not CHANCE:
            children.sort(key=values.__getitem__, reverse=best_first == (node.player.sign > 0))
            orders[node] = children
    return in_order(solution, orders)


def in_named_order(solution: Solution, name: str) -> Tree:
    """A copy of the tree in the order called "best", "worst", "fewest" or "most"."""
    if name not in ("fewest", "most"):
        return reordered(solution, best_first=name == "best")
    return extreme_order(solution, fewest=name == "fewest")[1]


def extreme_order(solution: Solution, fewest: bool) -> tuple[int, Tree]:
    """The fewest (or most) leaves that alpha-beta reads in any order, and the tree so ordered."""
    refuse_payoffs(solution.tree)
    pruning = Solution(solution.written_tree, _pruning(solution.settings))
    search = _order_search(pruning, fewest)
    return search.leaves, in_order(pruning, search.orders())


def _order_search(pruning: Solution, fewest: bool) -> "OrderSearch":
    from minimax_core.analysis.extreme_orders import OrderSearch  # which a page does not start with

    return OrderSearch(pruning, fewest)


def _pruning(settings: Settings) -> Settings:
    return replace(settings, algorithm=ALPHABETA.name, deepen=False)


def in_order(solution: Solution, orders: Mapping[Node, Sequence[Node]]) -> Tree:
    """A copy of the tree in which the search meets these nodes' children in these orders."""
    backwards = solution.settings.order == "right"
    # The copy may become the reader's text, in which a random opponent is still Min.
    pairs = zip(solution.tree.root.walk(), solution.written_tree.root.walk(), strict=True)
    copies = {node: replace(written) for node, written in pairs}
    for node, copy in copies.items():
        children = orders.get(node) or solution.game.moves(node)
        copy.children = [copies[child] for child in (children[::-1] if backwards else children)]
    tree = Tree(copies[solution.tree.root], solution.tree.first, solution.tree.text)
    tree.format, tree.pair_sum = solution.tree.format, solution.tree.pair_sum
    return tree


def refuse_payoffs(tree: Tree) -> None:
    if tree.has_payoffs:
        raise InputError("With payoff tuples nothing is pruned, so move order saves no work.")


class LeavesByOrder(TypedDict):
    """The leaves that alpha-beta reads in the best, the present and the worst order, and all.

    `fewest` and `most` are over all orders. Where they cannot be found, `refusal` says why.
    """

    best: int
    now: int
    worst: int
    all: int
    fewest: int | None
    most: int | None
    refusal: str


def leaves_by_order(solution: Solution) -> LeavesByOrder:
    refuse_payoffs(solution.tree)
    pruning = _pruning(solution.settings)
    full = Solution(solution.written_tree, unpruned(pruning))
    now = Solution(solution.tree, pruning)
    try:
        most = _order_search(now, fewest=False).leaves
        fewest = _order_search(now, fewest=True).leaves
        refusal = ""
    except InputError as error:
        fewest, most, refusal = None, None, error.message
    return {
        "fewest": fewest,
        "most": most,
        "refusal": refusal,
        "best": Solution(reordered(full, best_first=True), pruning).leaves_evaluated,
        "now": now.leaves_evaluated,
        "worst": Solution(reordered(full, best_first=False), pruning).leaves_evaluated,
        "all": full.leaves_evaluated,
    }
