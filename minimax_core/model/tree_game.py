"""An explicit tree as a game, so that every algorithm can search it."""

from collections.abc import Mapping, Sequence
from math import inf

from minimax_core.model.errors import quote
from minimax_core.model.game import MIN, Game, Player
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value


class TreeGame(Game[Node, Node]):
    """A tree as a game. A move is the child that it leads to."""

    def __init__(self, tree: Tree, right_to_left: bool = False, mover_scores: bool = False) -> None:
        self.tree = tree
        self.right_to_left = right_to_left
        self.mover_scores = mover_scores
        self.unknowns: Mapping[str, Value] = {}
        self.bounds: tuple[Value, Value] = (-inf, inf)  # on Max's score
        self.orders: Mapping[Node, Sequence[Node]] = {}  # where moves come in an order of their own

    def start(self) -> Node:
        return self.tree.root

    def player(self, state: Node) -> Player:
        return state.player

    def moves(self, state: Node) -> Sequence[Node]:
        if state.unfinished:  # only the depth limit stops here, so this move is never played
            return [state]
        if self.orders and state in self.orders:
            return self.orders[state]
        return state.children[::-1] if self.right_to_left else state.children

    def play(self, state: Node, move: Node) -> Node:
        return move.same_as or move

    def score(self, state: Node) -> Value:
        value = state.value
        if value is None and state.formula:
            value = state.formula.at(self.unknowns)
        if value is None:
            raise self.tree.error(
                state,
                f"The depth limit stops the search at {quote(state.label)}, which has no "
                "estimate. Give it one, or search deeper.",
            )
        return -value if self.mover_scores and state.player is MIN else value

    estimate = score

    def probability(self, state: Node, move: Node) -> Value:
        return move.probability
