"""Explicit trees: their nodes, and who moves at each."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import product
from math import isclose
from string import ascii_uppercase
from typing import Any

from minimax_core.model.diagram import Diagram
from minimax_core.model.display import Drawable
from minimax_core.model.errors import (
    MAX_DEPTH,
    MAX_NODES,
    MAX_PLAYERS,
    TOO_DEEP,
    TOO_MANY_NODES,
    TOO_MANY_PLAYERS,
    Ambiguity,
    InputError,
    LimitError,
    error_at,
    quote,
)
from minimax_core.model.formula import Formula, is_surely_formula
from minimax_core.model.game import CHANCE, MAX, MIN, Player
from minimax_core.model.values import Payoffs, Value, show_value, simplest, write_value

NO_UNKNOWN_PAYOFFS = "A tree with payoff tuples cannot have an unknown. Try a number in its place."


@dataclass(slots=True, eq=False, repr=False)
class Node:
    """A state of an explicit tree, and the move that leads to it.

    Attributes:
        value: A leaf's score, or an inner node's estimate.
        children: The nodes that its moves lead to, from left to right.
        name: What the text calls the node, if anything.
        move: The label of the move that leads here, if any.
        payoffs: In place of `value`, a payoff for each player.
        seat: In a tree with payoffs, the place in each tuple of the player who moves here.
    """

    value: Value | None = None
    children: list["Node"] = field(default_factory=list)
    name: str = ""
    move: str = ""
    stated_player: Player | None = None  # None where turns simply alternate
    stated_probability: Value | None = None  # None takes an equal share of what is left
    comments: tuple[str, str] = ("", "")  # the lines above the node's own, and the end of its own
    offset: int = -1  # where the text has this node
    value_span: tuple[int, int] | None = None  # where the text has its value
    state: Any = None  # in the tree of a game, the state that this node stands for
    unfinished: bool = False  # the game goes on below, and the tree does not
    is_blank: bool = False  # a leaf written as ?, whose value is still to be typed
    formula: Formula | None = None  # a leaf's score in place of `value`, if it has an unknown
    payoffs: Payoffs = ()
    stated_seat: int | None = None  # None where the players simply take turns
    same_as: "Node | None" = None  # in a graph with a loop, the node that this move leads to
    # The rest is filled in by `Tree`.
    player: Player = MAX  # with payoffs, Max has seat 0 and Min every other
    seat: int = 0
    probability: Value = 1
    parent: "Node | None" = None
    index: int = 0
    depth: int = 0
    size: int = 1
    _path: str = field(default="", init=False)
    _tag: str | None = field(default=None, init=False)
    # At a root: the names in its tree that mean no node.
    _unknowns: Sequence[str] = field(default=(), init=False)
    _players: Sequence[str] = field(default=(), init=False)

    @property
    def path(self) -> str:
        """Child numbers from the root, such as "2.1". The root's path is empty."""
        if not self._path:
            numbers = []
            node = self
            while node.parent is not None:
                numbers.append(str(node.index + 1))
                node = node.parent
            self._path = ".".join(reversed(numbers))
        return self._path

    @property
    def tag(self) -> str:
        """A short name, such as B or L4, unless the node's own label tells it from all others."""
        if self._tag is None:
            _tag_nodes(self)
        return self._tag or ""

    @property
    def label(self) -> str:
        """What pictures and sentences call the node."""
        if self.name and self.tag:
            return f"{self.name} ({self.tag})"
        return self.name or self.tag or self.move or "root"

    @property
    def is_bare_move(self) -> bool:
        """Whether one of the root's moves leads here, and has no label."""
        return self.depth == 1 and not self.move

    @property
    def title(self) -> str:
        """What JSON calls the node: its name, or else its path."""
        return self.name or self.path or "root"

    @property
    def written(self) -> str:
        """Its value, payoffs or formula as a text has it; empty if it has none."""
        if self.payoffs:
            return write_value(self.payoffs)
        if self.value is None:
            return str(self.formula or "")
        return write_value(self.value)

    def __str__(self) -> str:
        """The label of the move that leads here; unlabelled moves are numbered."""
        return self.move or str(self.index + 1)

    def __repr__(self) -> str:
        return f"<Node {self.title}>"

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, in preorder."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            if node.children:
                pending.extend(reversed(node.children))


class Tree(Drawable):
    """A game tree, in which every node knows its place and its player.

    `read_tree` makes one from a text, and `Tree(Node(children=[Node(3), Node(5)]))` by hand.

    Attributes:
        root: The top node.
        leaf_count: The number of leaves.
        height: The number of moves on the longest path.
        players: With payoff tuples, each player's name. Otherwise it is empty.
        format: The notation that the text was in.
        unknowns: The names of the unknowns on its leaves, such as x, from left to right.
        notes: What was assumed or left unused in reading the text.
    """

    def __init__(
        self, root: Node, first: Player = MAX, text: str = "", players: Sequence[str] = ()
    ) -> None:
        self.root = root
        self.first = first  # moves at the root, unless the root states its own player
        self.text = text  # what the nodes' offsets point into
        self.format = "outline"
        self.asked: str | None = None  # the `format` with which the text was read
        self.branching: int | None = None  # and the `branching`
        self.defaults: dict[str, Any] = {}  # the settings that the text asks for
        self.fixed: dict[str, Any] = {}  # those in which it leaves no choice
        self.notes: list[str] = []
        self.ambiguities: list[Ambiguity] = []  # where the text could be read otherwise
        self.passed_over: list[tuple[int, int]] = []  # the spans of the text that gave nothing
        self.blanks: list[Node] = []  # from left to right. With any, the tree is not searched
        self.unknowns: list[str] = []
        self.illustrate: Callable[[Node], Diagram] | None = None
        self.leaf_count = 0
        self.height = 0
        self.has_chance = False
        self.has_payoffs = False
        self.loop = ""  # in a graph with a loop, a sentence on where that is
        self.pair_sum: Value | None = None  # where pairs with one sum were read as single values
        try:
            self._link()
        except AttributeError:
            raise InputError("A Tree is made of Nodes. For nested lists, use read_tree.") from None
        self.players = _seat_players(self, players) if self.has_payoffs else ()
        root._unknowns, root._players = self.unknowns, self.players

    def __repr__(self) -> str:
        return f"<Tree nodes={self.root.size} leaves={self.leaf_count} height={self.height}>"

    def with_first(self, first: Player) -> "Tree":
        """A copy of the nodes alone, in which another player starts."""
        copies = {node: replace(node) for node in self.root.walk()}
        for twin in copies.values():
            twin.children = [copies[child] for child in twin.children]
        return Tree(copies[self.root], first, players=self.players)

    def with_notes(self, notes: Sequence[str]) -> "Tree":
        """This tree with further notes. They go in a copy, since it may be searched again."""
        new = [note for note in notes if note not in self.notes]
        if not new:
            return self
        noted = copy(self)
        noted.notes = self.notes + new
        return noted

    def pair_of(self, value: Value) -> Payoffs:
        """Both players' payoffs where Max scores this. Min gets the rest of the sum."""
        return value, simplest((self.pair_sum or 0) - value)

    def mover_name(self, node: Node) -> str:
        """What the player who moves at a node is called."""
        return self.players[node.seat] if self.players else node.player.title

    def error(self, node: Node, message: str) -> InputError:
        return error_at(self.text, node.offset, message)

    def find(self, path: str) -> Node | None:
        """The node with this `Node.path`."""
        node = self.root
        if not path:
            return node
        for number in path.split("."):
            if not number.isdecimal() or not 1 <= int(number) <= len(node.children):
                return None
            node = node.children[int(number) - 1]
        return node

    def _link(self) -> None:
        root = self.root
        root.parent, root.index, root.depth = None, 0, 0
        root.player = root.stated_player or self.first
        inner, formulas = [], []
        count = 1
        pending = [(root, self.first)]
        while pending:
            node, turn = pending.pop()
            node.size, node._path, node._tag = 1, "", None
            if not node.children:
                if node.payoffs:
                    self.has_payoffs = True
                elif node.value is None and node.is_blank and not node.same_as:
                    self.blanks.append(node)
                elif node.value is None and node.formula:
                    formulas.append(node.formula)
                elif node.value is None and not (node.unfinished or node.same_as):
                    raise self.error(node, _without_value(node))
                self.leaf_count += 1
                continue
            if node.formula:
                message = f"{quote(node.written)} is not a number, as an estimate must be."
                raise self.error(node, f"{message} For a move to a node, write move -> name.")
            inner.append(node)
            depth = node.depth + 1
            count += len(node.children)
            if depth > MAX_DEPTH or count > MAX_NODES:
                limit = TOO_DEEP if depth > MAX_DEPTH else TOO_MANY_NODES
                raise error_at(self.text, node.offset, limit, kind=LimitError)
            self.height = max(self.height, depth)
            if node.player is CHANCE:
                self.has_chance = True
                self._share_probability(node)
            else:
                turn = MIN if node.player is MAX else MAX
            for index, child in enumerate(node.children):
                child.parent, child.index, child.depth = node, index, depth
                child.player = child.stated_player or turn
                if child.stated_probability is not None and node.player is not CHANCE:
                    raise self.error(
                        child, "Only a child of a CHANCE node has a probability. Mark its parent."
                    )
                pending.append((child, turn))
        self.blanks.reverse()
        self.unknowns = list({name: None for f in reversed(formulas) for name, _ in f.terms})
        for node in reversed(inner):
            node.size += sum([child.size for child in node.children])

    def _share_probability(self, node: Node) -> None:
        stated = [c.stated_probability for c in node.children if c.stated_probability is not None]
        total = sum(stated)
        if isinstance(total, float) and isclose(total, 1):
            total = 1  # a program's 0.7, 0.2 and 0.1 fall just short
        unstated = len(node.children) - len(stated)
        if total > 1 or (total < 1 and not unstated):
            raise self.error(
                node,
                f"The probabilities under {quote(node.title)} add up to {show_value(total)}, "
                "not 1. Fractions such as 1/3 are exact.",
            )
        share = simplest(Fraction(1 - total) / (unstated or 1))
        for child in node.children:
            given = child.stated_probability
            child.probability = share if given is None else given


class GraphTextError(InputError):
    """The error for a graph with a loop, where only a tree will do. It carries what was read."""

    def __init__(self, tree: Tree) -> None:
        super().__init__(
            f"{tree.loop} This needs a tree, so remove a move. Or solve the graph in "
            "the tree lab, with minimax tree, or with solve."
        )
        self.tree = tree


def _tag_nodes(root: Node) -> None:
    """Letter the inner nodes of a node's tree row by row, and number its leaves from the left."""
    while root.parent:
        root = root.parent
    nodes = list(root.walk())
    names = Counter([node.name for node in nodes])
    taken = names + Counter([node.move for node in nodes] + ["root", *root._unknowns])
    words = ("".join(word) for n in range(1, 6) for word in product(ascii_uppercase, repeat=n))
    # Practice letters the same nodes in the same order, so a letter means one node in both.
    lettered = [node for node in nodes if node.children or node.is_bare_move]
    lettered.sort(key=lambda node: (bool(node.name), node.depth))
    tags = dict(zip(lettered, (word for word in words if word not in taken), strict=False))
    tags |= {leaf: f"L{n}" for n, leaf in enumerate([n for n in nodes if not n.children], 1)}
    for node in nodes:
        uses = names[node.name] if node.name else taken[node.move]
        # In the tree of a game a move comes up many times, and the boards tell the nodes apart.
        is_told_apart = (node.name or node.move) and (uses == 1 or node.state is not None)
        node._tag = "" if is_told_apart else tags[node]
        while node._tag and (node._tag in taken or node._tag in root._players):
            node._tag += "′"
    if root.name or not any(child.children and child.tag for child in root.children):
        root._tag = ""


def _without_value(leaf: Node) -> str:
    hint = f" For an unknown, write = {leaf.name}." if is_surely_formula(leaf.name) else ""
    return f"{quote(leaf.title)} has neither a value nor children. Give it one or the other.{hint}"


def seat_label(seat: int) -> str:
    """What a text and a picture call a player, whose seat counts from 0."""
    return f"P{seat + 1}"


def has_names(tree: Tree) -> bool:
    """Whether the players are called anything but P1, P2 and so on."""
    return any(name != seat_label(seat) for seat, name in enumerate(tree.players))


def stated_seat(node: Node) -> int | None:
    """The seat that a text gives a node. Max and Min are the first two players."""
    if node.stated_seat is None and node.stated_player in (MAX, MIN):
        return int(node.stated_player is MIN)
    return node.stated_seat


def next_movers(node: Node) -> Iterator[Node]:
    """The nearest nodes below at which a player chooses: those whose turn follows from this one."""
    below = list(node.children)
    while below:
        child = below.pop()
        if child.player is CHANCE:
            below.extend(child.children)
        elif child.children:
            yield child


def _seat_players(tree: Tree, names: Sequence[str]) -> tuple[str, ...]:
    """Give each node its seat, and return the players' names. Chance uses up no turn."""
    count = _count_players(tree)
    pending = [(tree.root, int(tree.first is MIN))]
    while pending:
        node, turn = pending.pop()
        stated = stated_seat(node)
        node.seat = turn if stated is None else stated
        if not 0 <= node.seat < count:
            raise tree.error(
                node,
                f"There is no {seat_label(node.seat)}: the leaves hold payoffs for {count} "
                "players.",
            )
        if node.player is not CHANCE:
            node.player = MIN if node.seat else MAX
            turn = (node.seat + 1) % count
        pending.extend([(child, turn) for child in node.children])
    if len(set(names)) == len(names) == count and all(names):
        return tuple(names)
    return tuple([seat_label(seat) for seat in range(count)])


def _count_players(tree: Tree) -> int:
    """Count the players by the most usual length of a tuple, and refuse any other length."""
    by_length: dict[int, list[Node]] = {}
    for node in tree.root.walk():
        if node.payoffs:
            by_length.setdefault(len(node.payoffs), []).append(node)
    count = max(by_length, key=lambda length: len(by_length[length]))
    example = quote(show_value(by_length[count][0].payoffs))
    for node in tree.root.walk():
        if node.payoffs and len(node.payoffs) != count:
            raise tree.error(
                node,
                f"These tuples differ in length: {quote(show_value(node.payoffs))} has "
                f"{len(node.payoffs)} payoffs, and {example} has {count}. Give each player one.",
            )
        if node.formula:
            raise tree.error(node, NO_UNKNOWN_PAYOFFS)
        if node.value is not None:
            raise tree.error(
                node,
                f"{quote(show_value(node.value))} is one number among payoff tuples such as "
                f"{example}. Give it a payoff for each of the {count} players.",
            )
    if count > MAX_PLAYERS:
        raise tree.error(by_length[count][0], TOO_MANY_PLAYERS)
    if count < 2:
        raise tree.error(by_length[count][0], "A tuple holds payoffs for two players or more.")
    return count
