"""Trees to practise on, a reader's own or random ones, and how values are backed up in them."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from string import ascii_uppercase
from typing import TypeVar

from minimax_core.analysis.generate import Dice
from minimax_core.model.errors import InputError
from minimax_core.model.game import CHANCE, MAX, MIN, Player
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.tree_game import TreeGame
from minimax_core.model.values import Value, show_value, simplest
from minimax_core.textbook.flawed import weighted_sum
from minimax_core.textbook.solution import Solution, refuse_blanks

MOST_NODES = 121  # that can be worked by hand
Worth = TypeVar("Worth")


def leaves_of(node: Node) -> list[Node]:
    return [below for below in node.walk() if not below.children]


def back_up_tree(
    root: Node, worth_of: Callable[[Node, list[Worth]], Worth], order: str = "left"
) -> dict[Node, Worth]:
    """Give each node a worth from its children's, in the order in which a search finishes them."""
    nodes, pending = [], [root]
    while pending:
        node = pending.pop()
        nodes.append(node)
        pending.extend(reversed(node.children) if order == "right" else node.children)
    worths: dict[Node, Worth] = {}
    for node in reversed(nodes):
        worths[node] = worth_of(node, [worths[child] for child in node.children])
    return worths


def back_up(node: Node, below: list[Value]) -> Value:
    """A node's expectimax value, from its children's. A leaf has the number written on it."""
    if not below:
        return node.value or 0
    if node.player is CHANCE:
        return simplest(weighted_sum([child.probability for child in node.children], below))
    return max(below) if node.player is MAX else min(below)


def only_best_move(root: Node) -> Node | None:
    """The root's best move, or None if several tie."""
    values = back_up_tree(root, back_up)
    best = [move for move in root.children if values[move] == values[root]]
    return best[0] if len(best) == 1 else None


def tempting_moves(root: Node, gains: Mapping[Node, Value]) -> list[Node]:
    """The root's moves that lead towards its player's best leaf, by their gain at each leaf."""
    most = max(gains.values())
    return [move for move in root.children if most in [gains[leaf] for leaf in leaves_of(move)]]


@dataclass(frozen=True)
class Recipe:
    """A description of the random trees for one level of a kind of problem."""

    widths: tuple[tuple[int, ...], ...]  # for each ply, numbers of moves to draw; 0 makes a leaf
    leaves: range  # how many
    values: range

    def teaches(self, tree: Tree) -> bool:
        """Whether to keep a tree. Here it needs one best move, and its best leaf under another."""
        best = only_best_move(tree.root)
        scores = {leaf: leaf.value or 0 for leaf in leaves_of(tree.root)}
        return best is not None and best not in tempting_moves(tree.root, scores)

    def find(self, dice: Dice, best_at: float | None = None) -> Tree:
        """Draw trees until one teaches. A subclass may steer its best move towards `best_at`."""
        tree = self.draw(dice)
        while not self.teaches(tree):
            tree = self.draw(dice)
        return tree

    def draw(self, dice: Dice) -> Tree:
        """Draw a tree of the recipe's size, whether or not it teaches."""
        while True:
            root = Node()
            level = [root]
            for widths in self.widths:
                for node in level:
                    node.children = [Node() for _ in range(dice.pick(widths))]
                level = [child for node in level for child in node.children]
            next_value = self.value_source(dice)
            for leaf in leaves_of(root):
                leaf.value = next_value()
            tree = Tree(root)
            if tree.leaf_count in self.leaves and tree.height == len(self.widths):
                return tree

    def value_source(self, dice: Dice) -> Callable[[], int]:
        """The function that gives each leaf of one tree its value."""
        return lambda: dice.pick(self.values)

    def label(self, tree: Tree) -> None:
        name_nodes(tree)


@dataclass(frozen=True)
class ProblemRequest:
    """What a kind of problem is given to make one from."""

    dice: Dice
    level: int
    own_tree: Tree | None  # the reader's, cut at the depth limit, in place of a random one
    settings: Settings  # the course's, with what the reader's tree itself asks for
    windows: bool
    best_at: float | None  # where the best move should be: from 0 at the left, to under 1

    def solve(
        self, recipes: Mapping[int, Recipe], algorithm: str, heeds_order: bool = False
    ) -> Solution:
        """A search of the reader's tree, or else of a random one for this level."""
        settings = replace(self.settings, algorithm=algorithm, form=Settings.form)
        if self.own_tree is not None:
            return Solution(self.own_tree, settings)
        settings = replace(settings, order=settings.order if heeds_order else "left")
        best_at = self.best_at
        if best_at is not None and settings.order == "right":
            best_at = 1 - best_at
        recipe = recipes[self.level]
        return Solution(_for_course(recipe.find(self.dice, best_at), recipe, settings), settings)


def _for_course(tree: Tree, recipe: Recipe, settings: Settings) -> Tree:
    """Mirror and re-score a tree, so that it teaches the same under the course's conventions."""
    for node in tree.root.walk():
        if settings.order == "right":
            node.children.reverse()
        if settings.root == "min" and node.value is not None:
            node.value = recipe.values[0] + recipe.values[-1] - node.value
    tree = Tree(tree.root, Player(settings.root))
    for node in tree.root.walk():
        if settings.scores == "mover" and node.player is MIN and node.value is not None:
            node.value = -node.value
    recipe.label(tree)
    return tree


def cut_at_limit(tree: Tree, settings: Settings) -> Tree:
    """A reader's tree, down to the depth limit. Its nodes are changed in place."""
    game = TreeGame(tree)
    for node in tree.root.walk():
        if node.depth == settings.depth:
            if not (node.payoffs or node.formula):
                game.estimate(node)  # refuses a node that has none
            node.children = []
        elif node.children:
            node.value, node.payoffs = None, ()
    return Tree(tree.root, tree.first, players=tree.players)


def shuffle_leaves(tree: Tree, dice: Dice) -> None:
    leaves = leaves_of(tree.root)
    scores = dice.shuffled([(leaf.value, leaf.payoffs, leaf.formula) for leaf in leaves])
    for leaf, score in zip(leaves, scores, strict=True):
        leaf.value, leaf.payoffs, leaf.formula = score


def check_workable(tree: Tree) -> None:
    """Refuse a tree that cannot be worked by hand."""
    refuse_blanks(tree)
    if tree.root.size > MOST_NODES:
        raise InputError(
            f"This tree has {tree.root.size:,} nodes, too many to work by hand. "
            f"Practice takes up to {MOST_NODES}."
        )
    if not tree.root.children:
        raise InputError("This tree has no moves, so there is nothing to practise.")
    if any("≈" in show_value(node.payoffs or node.value or 0) for node in tree.root.walk()):
        raise InputError("A leaf has too many digits to be drawn exactly. Use shorter numbers.")


def name_nodes(tree: Tree, leaves_too: bool = False, also: Container[Node] = ()) -> None:
    """Letter the unnamed nodes level by level, so that a sentence can point at one."""
    nodes = sorted(tree.root.walk(), key=lambda node: node.depth)
    taken = {label for node in nodes for label in (node.name, node.move, *tree.unknowns)}
    letters = chain(ascii_uppercase, (f"{c}{lap}" for lap in count(2) for c in ascii_uppercase))
    for node in nodes:
        if not node.name and (node.children or leaves_too or node.is_bare_move or node in also):
            node.name = next(name for name in letters if name not in taken)
