"""The search of a tree with payoff tuples, by backward induction."""

from dataclasses import replace
from typing import Any

from minimax_core.model.game import CHANCE, Game
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Payoffs, Value
from minimax_core.textbook.algorithms.backward_induction import PayoffGame, maxn
from minimax_core.textbook.algorithms.minimax import MINIMAX
from minimax_core.textbook.listing import Listing, listing_of
from minimax_core.textbook.search import Visit, check_average
from minimax_core.textbook.solution import Solution


class PayoffVisit(Visit[Node]):
    """One call of backward induction. Its `value` holds a payoff for each player."""

    __slots__ = ()
    value: Any
    low: Any
    high: Any

    @property
    def best(self) -> list[int]:
        """The places of the moves that pay the mover most. The search takes the first."""
        if self.player is CHANCE:
            return []
        seat = self.state.seat
        options: list[Any] = [child.value for child in self.children]
        return [place for place, option in enumerate(options) if option[seat] == self.value[seat]]


def payoff_listing(tree: Tree) -> Listing:
    return listing_of((maxn,), tree.has_chance)


class PayoffSolution(Solution):
    """The result of backward induction. Of moves that pay the mover alike, it takes the first.

    No other algorithm suits such a tree, so `settings` are those of a search that prunes nothing,
    and `asked` those that the caller chose.
    """

    _visit_type = PayoffVisit

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.asked = settings
        plain = replace(
            settings, algorithm=MINIMAX.name, scores="p1", bounds=None, opponent="min", deepen=False
        )
        super().__init__(tree.with_notes(_notes_on_unused(settings)), replace(plain, window=None))

    @property
    def payoffs(self) -> Payoffs:
        """The same as `value`."""
        return self.payoffs_at(self.tree.root)

    def payoffs_at(self, node: Node) -> Payoffs:
        visit: Any = self.root if node is self.tree.root else self.visit_of[node]
        payoffs: Payoffs = visit.value
        return payoffs

    def gain(self, node: Node, value: Any) -> Value:
        worth: Value = value[node.seat]
        return worth

    def _game_of(self, tree: Tree, settings: Settings) -> PayoffGame:
        return PayoffGame(tree, right_to_left=settings.order == "right")

    def _listing(self, has_chance: bool) -> Listing:
        return payoff_listing(self.tree)

    def _enclose(self, game: Game[Node, Node], visit: Any) -> None:
        visit.low = visit.high = visit.value
        if visit.player is CHANCE:
            for average in visit.value:
                check_average(game, visit, average)


def _notes_on_unused(settings: Settings) -> list[str]:
    unused = []
    if settings.bounds:
        unused.append("the bounds")
    if settings.window:
        unused.append("the starting window")
    if settings.opponent == "random":
        unused.append("the random opponent")
    if settings.deepen:
        unused.append("iterative deepening")
    return [f"Left unused with payoff tuples: {' and '.join(unused)}."] if unused else []
