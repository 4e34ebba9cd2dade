"""The search of an explicit tree, under all that its settings ask for."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from itertools import chain
from math import inf
from typing import Any, Literal

from minimax_core.model.bounds import (
    check_bounds,
    read_bounds,
    read_window,
    show_interval,
    window_within,
)
from minimax_core.model.errors import InputError, quote
from minimax_core.model.formula import read_let
from minimax_core.model.game import CHANCE, MAX, MIN
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.tree_game import TreeGame
from minimax_core.model.values import Value, show_value, simplest
from minimax_core.textbook.search import Result, Visit

MOST_PASSES = 30
MOST_NODES_IN_PASSES = 1_000_000


class Solution(Result[Node, Node]):
    """The result of searching an explicit tree.

    With `deepen`, the counts and `visits` cover all the passes, and the rest is the last pass's.

    Attributes:
        tree: The tree that was searched. Against a random opponent, it has chance in place of Min.
        written_tree: The tree as it was given.
    """

    game: TreeGame

    def __init__(
        self,
        tree: Tree,
        settings: Settings,
        unknowns: Mapping[str, Value] | None = None,
        orders: Mapping[Node, Sequence[Node]] | None = None,
    ) -> None:
        refuse_blanks(tree)
        game = self._game_of(tree, settings)
        self.written_tree, self.tree = tree, game.tree
        self._passes: list[Solution] = []
        game.orders = orders or {}
        self.unknowns = game.unknowns = unknowns or read_let(settings.let or "")
        _require_values(self.tree, self.unknowns)
        if settings.bounds:
            game.bounds = read_bounds(settings.bounds)
            check_bounds(game, inf if settings.depth is None else settings.depth)
            if settings.method.bounded:
                self.window = self.bounds = game.bounds
        if settings.window and _window_obstacle(tree, settings):
            settings = replace(settings, window=None)
        if settings.window and settings.method.prunes:
            self.window = window_within(settings.window, *self.bounds)
        super().__init__(game, self.tree.root, settings, self.tree.has_chance)

    def _game_of(self, tree: Tree, settings: Settings) -> TreeGame:
        if tree.has_payoffs:
            raise InputError("This needs one number on each leaf, and these hold payoff tuples.")
        return TreeGame(
            tree_to_search(tree, settings),
            right_to_left=settings.order == "right",
            mover_scores=settings.scores == "mover",
        )

    def _search(self, start: Node) -> Visit[Node]:
        if not self.settings.deepen:
            return super()._search(start)
        self._passes = passes = _search_in_passes(self)
        self.game = passes[-1].game
        self.nodes_visited = sum([search.nodes_visited for search in passes])
        self.leaves_evaluated = sum([search.leaves_evaluated for search in passes])
        return passes[-1].root

    @property
    def passes(self) -> list["Solution"]:
        """With `deepen`, the search to each depth, over the same nodes. Else this search alone."""
        return self._passes or [self]

    @cached_property
    def unsorted_passes(self) -> list["Solution"]:
        """The same passes with the moves left in the order written."""
        return _search_in_passes(self, sorts=False) if self._passes else [self]

    @property
    def uses_bounds(self) -> bool:
        """Whether the search knew of bounds on the leaves. Under chance, that is Star1."""
        return self.bounds != (-inf, inf)

    @property
    def uses_window(self) -> bool:
        """Whether α and β started at a window that the root's value may lie outside."""
        return self.window != self.bounds

    @property
    def bound(self) -> Literal["lower", "upper"] | None:
        """Which kind of bound `value` is, or None if it is the root's true value."""
        if self.root.relation == "=":
            return None
        return "lower" if self.root.relation == "≥" else "upper"

    @property
    def fails(self) -> Literal["high", "low"] | None:
        """The side on which the search left its starting window, if it did."""
        (alpha, beta), (least, most), value = self.window, self.bounds, self.value
        if not self.uses_window:
            return None
        # Under the strict rule, a value on the window's edge is still inside it.
        if self.settings.cutoff == "strict" and not self.bound and alpha <= value <= beta:
            return None
        if value >= beta and beta < most:
            return "high"
        return "low" if value <= alpha and alpha > least else None

    @property
    def shown_value(self) -> str:
        """The root's value or bound, as in "3" or "≥ 3"."""
        shown = show_value(self.value)
        return f"{self.root.relation} {shown}" if self.bound else shown

    def gain(self, node: Node, value: Any) -> Value:
        """What a value is worth to the player who moves at a node. More is better."""
        worth: Value = node.player.sign * value
        return worth

    def visits(self) -> Iterator[Visit[Node]]:
        """Each visit, root first, in the order searched, pass after pass."""
        return chain.from_iterable([search.root.walk() for search in self.passes])

    @cached_property
    def visit_of(self) -> dict[Node, Visit[Node]]:
        """The visit of each node that the search, or its last pass, reached."""
        return {visit.state: visit for visit in self.root.walk()}

    @property
    def leaves_read(self) -> list[Node]:
        """The leaves read and the nodes whose estimates were used, in order."""
        return [visit.state for visit in self.visits() if not visit.children]


def refuse_blanks(tree: Tree) -> None:
    if tree.blanks:
        raise tree.error(tree.blanks[0], "This leaf is still “?”. Give every leaf a value.")


def _require_values(tree: Tree, values: Mapping[str, Value]) -> None:
    for name in tree.unknowns:
        if name not in values:
            leaf = next(n for n in tree.root.walk() if n.formula and name in dict(n.formula.terms))
            raise tree.error(leaf, f"The unknown {name} has no value. Give it one: let {name}=3.")


def estimated_nodes(tree: Tree, settings: Settings) -> list[Node]:
    """The inner nodes at which the search, or one of its passes, stops."""
    last = inf if settings.depth is None else settings.depth
    first = min(1, last) if settings.deepen else last
    return [node for node in tree.root.walk() if node.children and first <= node.depth <= last]


def _window_obstacle(tree: Tree, settings: Settings) -> str:
    """Why even alpha-beta cannot start from a window here, or nothing."""
    if settings.deepen:
        return "each pass of iterative deepening needs a value"
    return "the cases of an unknown need values" if tree.unknowns else ""


def tree_to_search(tree: Tree, settings: Settings) -> Tree:
    """The tree with a random opponent's chance nodes, and notes on settings that play no part."""
    played = _as_played(tree, settings)
    notes = []
    if (stated := tree.defaults.get("bounds")) and stated != settings.bounds:
        notes.append(f"Left unused: the text's bounds, {show_interval(*read_bounds(stated))}.")
    if settings.bounds and not settings.method.bounded:
        notes.append("Only alpha-beta uses the bounds, so nothing is pruned here.")
    if (stated := tree.defaults.get("window")) and stated != settings.window:
        notes.append(f"Left unused: the text's window, {show_interval(*read_window(stated))}.")
    if settings.window and not settings.method.prunes:
        notes.append("Only alpha-beta has a starting window, so this search leaves it unused.")
    elif settings.window and (obstacle := _window_obstacle(tree, settings)):
        notes.append(f"Left unused: the starting window, as {obstacle}.")
    if settings.opponent == "random" and played is tree:
        notes.append("Min never moves in this tree, so a random opponent changes nothing.")
    return played.with_notes(notes)


def _search_in_passes(whole: Solution, sorts: bool = True) -> list[Solution]:
    """A search to each depth in turn. Each tries first the moves that the last one found best."""
    tree, settings = whole.tree, whole.settings
    last = tree.height if settings.depth is None else min(settings.depth, tree.height)
    _check_size_of_passes(tree, last)
    for node in estimated_nodes(tree, settings):
        if node.value is None:
            raise tree.error(
                node,
                f"Iterative deepening scores {quote(node.label)} at depth {node.depth}, and it "
                "has no estimate. Give one to each inner node below the root.",
            )
    passes: list[Solution] = []
    orders: dict[Node, Sequence[Node]] = {}
    for depth in range(min(1, last), last + 1):
        if passes and sorts:
            orders = orders | _sorted_moves(passes[-1])
        # A random opponent's chance nodes are in the tree by now.
        one_pass = replace(settings, deepen=False, depth=depth, opponent="min")
        passes.append(Solution(tree, one_pass, whole.unknowns, orders))
    return passes


def _check_size_of_passes(tree: Tree, last: int) -> None:
    if last > MOST_PASSES:
        excess = f"makes at most {MOST_PASSES} passes, and this tree needs {last}"
    elif sum([max(0, last + 1 - node.depth) for node in tree.root.walk()]) > MOST_NODES_IN_PASSES:
        excess = f"covers at most {MOST_NODES_IN_PASSES:,} nodes in all its passes"
    else:
        return
    raise InputError(f"Iterative deepening {excess}. Set a lower depth limit.")


def _sorted_moves(search: Solution) -> dict[Node, Sequence[Node]]:
    """The new order of each node whose order changes. Ties stay, and pruned moves come last."""
    orders: dict[Node, Sequence[Node]] = {}
    for visit in search.visits():
        if visit.children and visit.player is not CHANCE:
            tried = list(search.game.moves(visit.state))
            ranked = sorted(visit.children, key=lambda c: c.value, reverse=visit.player is MAX)
            order = [child.state for child in ranked] + tried[len(ranked) :]
            if order != tried:
                orders[visit.state] = order
    return orders


def _as_played(tree: Tree, settings: Settings) -> Tree:
    """The tree itself or, against a random opponent, a copy with chance in place of Min."""
    if settings.opponent != "random":
        return tree
    of_min = {node for node in tree.root.walk() if node.player is MIN and node.children}
    if not of_min:
        return tree
    copies = {node: replace(node) for node in tree.root.walk()}
    for node, twin in copies.items():
        twin.children = [copies[child] for child in node.children]
        if node in of_min:
            twin.player = twin.stated_player = CHANCE
            if settings.scores == "mover" and twin.value is not None:
                twin.value = -twin.value  # a chance node's estimate is Max's
        for child in twin.children:
            child.parent = twin
            if twin.player is CHANCE:  # chance takes no turn, so counting levels would now mislead
                child.stated_player = child.player
            if node.player is MIN:
                child.probability = simplest(Fraction(1, len(node.children)))
    played = copy(tree)
    played.root, played.has_chance = copies[tree.root], True
    played.blanks = [copies[blank] for blank in tree.blanks]
    return played
