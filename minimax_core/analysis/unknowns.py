"""What a search does for each value of an unknown leaf, and whatever the leaves are."""

from dataclasses import dataclass, replace

from minimax_core.analysis.sweep import domain, sweep
from minimax_core.model.errors import InputError, quote
from minimax_core.model.formula import Formula, read_let, write_let
from minimax_core.model.game import CHANCE, Player
from minimax_core.model.interval import Interval
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import Value
from minimax_core.textbook.solution import Solution, tree_to_search


@dataclass(frozen=True)
class UnknownCase:
    """An interval of an unknown's values over which a search goes the same way.

    Attributes:
        interval: It has `low`, `high`, `includes_low` and `includes_high`, and supports `in`.
        value: The root's value, which prints as `3x/4 + 3`; `value.at({"x": 4})` is a number.
        best_move: The first best move, or None where nobody chooses at the root.
        leaves_read: The leaves read and the estimates used, in order.
    """

    interval: Interval
    value: Formula
    best_move: Node | None
    leaves_read: tuple[Node, ...]


def varying(tree: Tree, settings: Settings) -> str:
    """The unknown that was asked for, else the first without a value, else the first."""
    if not tree.unknowns:
        raise InputError("This tree has no unknown. Write a leaf as x, or as 2x + 1.")
    if settings.vary is not None and settings.vary not in tree.unknowns:
        raise InputError(f"No leaf has the unknown {quote(settings.vary)}, so it cannot vary.")
    given = read_let(settings.let or "")
    return settings.vary or next((n for n in tree.unknowns if n not in given), tree.unknowns[0])


def with_every_value(tree: Tree, settings: Settings) -> Settings:
    """Settings that give a value to each of this tree's unknowns, and to no others.

    One without a value is held at 0, or as near to that as bounds allow.
    """
    if not tree.unknowns:
        return replace(settings, let=None, vary=None)
    given = read_let(settings.let or "")
    asked = replace(settings, vary=settings.vary if settings.vary in tree.unknowns else None)
    for name in [name for name in tree.unknowns if name not in given]:
        allowed = domain(tree, settings, name, given)
        given[name] = max(allowed.low, min(allowed.high, 0))
    let = write_let({name: given[name] for name in tree.unknowns})
    return replace(settings, let=let, vary=varying(tree, asked))


def cases_of(tree: Tree, settings: Settings) -> list[UnknownCase]:
    """The cases of the varying unknown, which cover the number line from left to right."""

    def observe(solution: Solution) -> tuple[Value, tuple[Node | None, tuple[Node, ...]]]:
        return solution.value, (solution.best_move, tuple(solution.leaves_read))

    pieces = sweep(tree_to_search(tree, settings), settings, varying(tree, settings), observe)
    return [UnknownCase(piece.interval, piece.value, *piece.facts) for piece in pieces]


def is_all_blank(tree: Tree) -> bool:
    return len(tree.blanks) == tree.leaf_count


def is_plain_search(settings: Settings) -> bool:
    return settings.depth is None and not (settings.deepen or settings.bounds or settings.window)


def always_read(tree: Tree, settings: Settings) -> list[Node]:
    """The leaves that alpha-beta reads whatever their finite values, in the order read.

    A node can be cut off once it has a value and the other player has a bound above it.
    """
    if tree.has_payoffs:
        raise InputError("With payoff tuples nothing is pruned, so every leaf is read.")
    if not is_plain_search(settings):
        raise InputError(
            "The leaves that are always read are found without a depth limit, deepening, bounds "
            "or a starting window."
        )
    tree = tree_to_search(tree, settings)
    # There a searched node returns a value within the window, which is never past its edge.
    needs_outside_value = (settings.cutoff, settings.fail) == ("strict", "hard")
    leaves = []
    pending: list[tuple[Node, frozenset[Player]]] = [(tree.root, frozenset())]
    while pending:
        node, bounded = pending.pop()
        if not node.children:
            leaves.append(node)
        sure = []
        for child in node.children[::-1] if settings.order == "right" else node.children:
            if node.player is CHANCE:
                sure.append((child, frozenset[Player]()))
                continue
            sure.append((child, bounded | {node.player} if sure else bounded))
            may_cut = not needs_outside_value or not child.children or child.player is CHANCE
            if may_cut and node.player.opponent in bounded:
                break
        pending += reversed(sure)
    return leaves
