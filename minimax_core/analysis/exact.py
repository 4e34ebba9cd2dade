"""Every node's true value, for the analyses that need them all."""

from dataclasses import replace

from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node
from minimax_core.model.values import Value
from minimax_core.textbook.algorithms.minimax import MINIMAX
from minimax_core.textbook.solution import Solution


def unpruned(settings: Settings) -> Settings:
    """Settings for one pass over the whole tree, in the form that suits any order of turns."""
    return replace(settings, algorithm=MINIMAX.name, form="single", deepen=False)


def without_window(solution: Solution) -> Solution:
    """The same search from the full window, for what needs the root's value and not a bound."""
    if not solution.uses_window:
        return solution
    return Solution(solution.written_tree, replace(solution.settings, window=None))


def exact_values(solution: Solution) -> dict[Node, Value]:
    """Max's value of each node down to the depth limit, pruned or not."""
    if solution.settings.method.prunes or solution.settings.deepen:
        solution = Solution(solution.tree, unpruned(solution.settings))
    return {visit.state: visit.value for visit in solution.visits()}
