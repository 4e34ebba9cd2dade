"""The fewest and the most leaves that alpha-beta reads over all orders of children, exactly.

What a child does to its parent's α and β follows from its true value, whatever the order below
it. So the best order of a subtree depends only on the window that it is given.
"""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from minimax_core.analysis.exact import unpruned
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MAX
from minimax_core.model.tree import Node
from minimax_core.textbook.search import Visit
from minimax_core.textbook.solution import Solution

MOST_STEPS = 500_000
MOST_NODES = 20_000
MOST_LEVELS = 50  # each takes several calls, and the browser's stack is small

Window = tuple[float, float]  # as ranks among the tree's values, which compare fast
Turn = tuple[int, float]  # a child's place, and the mover's own bound when it is searched
Cost = Callable[[int, float], int]  # the leaves read in a turn


class _Plan(NamedTuple):
    """The children that a node searches, in order, and the leaves read below them."""

    leaves: int
    turns: tuple[Turn, ...]

    def then(self, turns: list[Turn], cost: Cost) -> "_Plan":
        leaves = self.leaves
        for place, bound in turns:
            leaves += cost(place, bound)
        return _Plan(leaves, self.turns + tuple(turns))


class OrderSearch:
    """A dynamic programme over nodes and windows, for the settings of an alpha-beta `solution`.

    Attributes:
        leaves: The `fewest` leaves that any order reads, or else the most.
    """

    def __init__(self, solution: Solution, fewest: bool) -> None:
        if solution.uses_bounds and solution.tree.has_chance:
            raise InputError(
                "The fewest and the most leaves are not found where bounds prune under chance."
            )
        if solution.tree.root.size > MOST_NODES or solution.tree.height > MOST_LEVELS:
            raise InputError(
                f"The fewest and the most leaves are found on at most {MOST_NODES:,} nodes and "
                f"{MOST_LEVELS} levels."
            )
        self._fewest, self._steps = fewest, 0
        self._is_strict = solution.settings.cutoff == "strict"
        self._clamps = self._is_strict and solution.settings.fail == "hard"
        self._root = Solution(solution.tree, unpruned(solution.settings)).root
        values = sorted({visit.value for visit in self._root.walk()} | {*solution.window})
        rank = {value: float(place) for place, value in enumerate(values)} | {-inf: -inf, inf: inf}
        self._rank = {visit: rank[visit.value] for visit in self._root.walk()}
        self._window = rank[solution.window[0]], rank[solution.window[1]]
        self._plans: dict[tuple[Visit[Node], Window], _Plan] = {}
        self.leaves = self._plan(self._root, self._window).leaves if self._root.children else 1

    def orders(self) -> dict[Node, list[Node]]:
        """The order of each searched node's children that reads `leaves`. Pruned ones come last."""
        orders = {}
        pending = [(self._root, self._window)]
        while pending:
            visit, window = pending.pop()
            if visit.children:
                turns = dict(self._plans[visit, window].turns)
                places = dict.fromkeys([*turns, *range(len(visit.children))])
                orders[visit.state] = [visit.children[place].state for place in places]
                for place, bound in turns.items():
                    pending.append((visit.children[place], _handed_down(visit, window, bound)))
        return orders

    def _plan(self, visit: Visit[Node], window: Window) -> _Plan:
        def cost(place: int, bound: float) -> int:
            self._steps += 1
            if self._steps > MOST_STEPS:
                raise InputError(
                    f"Finding the fewest and the most leaves takes over {MOST_STEPS:,} steps on "
                    "this tree, the limit. Use a smaller one, or a depth limit."
                )
            child = visit.children[place]
            if not child.children:
                return 1
            given = _handed_down(visit, window, bound)
            return (self._plans.get((child, given)) or self._plan(child, given)).leaves

        plan = self._plans[visit, window] = self._best_plan(visit, window, cost)
        return plan

    def _best_plan(self, visit: Visit[Node], window: Window, cost: Cost) -> _Plan:
        places, start = range(len(visit.children)), _Plan(0, ())
        if visit.player is CHANCE:
            return start.then([(place, -inf) for place in places], cost)
        # From here on, values are the mover's: its own bound starts at `low`, and only rises.
        low, high = window if visit.player is MAX else (-window[1], -window[0])
        gains, cutters = {}, []
        for place, child in enumerate(visit.children):
            gain = max(low, visit.player.sign * self._rank[child])
            if self._clamps and child.children and child.player is not CHANCE:
                gain = min(gain, high)
            if gain > high or (gain == high and not self._is_strict):
                cutters.append(place)
            else:
                gains[place] = gain
        if not any(child.children for child in visit.children):
            before = [] if self._fewest and cutters else list(gains)
            return start.then([(place, low) for place in before + cutters[:1]], cost)
        find = self._by_subsets if self._clamps else self._by_rises
        ends = find(low, gains, bool(cutters), cost)
        plans = [plan.then([(last, bound)], cost) for bound, plan in ends for last in cutters]
        return self._best(plans or [plan for _, plan in ends])

    def _best(self, plans: list[_Plan]) -> _Plan:
        return (min if self._fewest else max)(plans, key=lambda plan: plan.leaves)

    def _by_rises(
        self, low: float, gains: dict[int, float], can_cut: bool, cost: Cost
    ) -> list[tuple[float, _Plan]]:
        """Plans for the children that do not cut, each with the bound that it leaves.

        A narrower window never reads more. So only the children that raise the bound are to be
        chosen: any other goes as early as it can for the most leaves, and last for the fewest.
        """
        bounds = sorted({low, *gains.values()})

        def passed(above: float | None, bound: float, but: int | None) -> list[Turn]:
            """The turns of the children that a rise from `above` to `bound` has overtaken."""
            if self._fewest and can_cut:
                return []
            within = [p for p, gain in gains.items() if gain <= bound and p != but]
            at = bounds[-1] if self._fewest else bound
            return [(p, at) for p in within if above is None or gains[p] > above]

        plans = {low: _Plan(0, ()).then(passed(None, low, None), cost)}
        for riser in sorted([p for p in gains if gains[p] > low], key=gains.__getitem__):
            bound = gains[riser]
            options = [plans[bound]] if bound in plans else []
            for earlier in bounds[: bounds.index(bound)]:
                turns = [(riser, earlier), *passed(earlier, bound, riser)]
                options.append(plans[earlier].then(turns, cost))
            plans[bound] = self._best(options)
        # Turns in the order of their bounds. One that raises a bound is the last that has it.
        return [
            (bound, _Plan(plan.leaves, tuple(sorted(plan.turns, key=lambda turn: turn[1]))))
            for bound, plan in plans.items()
            if can_cut or bound == bounds[-1]
        ]

    def _by_subsets(
        self, low: float, gains: dict[int, float], can_cut: bool, cost: Cost
    ) -> list[tuple[float, _Plan]]:
        """The same for strict cut-offs with fail-hard, where a narrower window may read more."""
        layer = {frozenset[int](): (low, _Plan(0, ()))}
        ends = list(layer.values())
        for _ in gains:
            previous, layer = layer, {}
            for searched, (bound, plan) in previous.items():
                for place in gains.keys() - searched:
                    options = [plan.then([(place, bound)], cost)]
                    if known := layer.get(searched | {place}):
                        options.insert(0, known[1])
                    layer[searched | {place}] = max(bound, gains[place]), self._best(options)
            ends += layer.values()
        return ends if can_cut else list(layer.values())


def _handed_down(visit: Visit[Node], window: Window, bound: float) -> Window:
    """The window of a child that is searched when the mover's own bound is `bound`."""
    if visit.player is CHANCE:
        return -inf, inf
    return (bound, window[1]) if visit.player is MAX else (window[0], -bound)
