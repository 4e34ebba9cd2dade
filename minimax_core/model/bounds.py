"""Bounds on what a leaf can be worth to Max, and the window that a search starts with."""

import re
from math import inf

from minimax_core.model.errors import InputError, quote
from minimax_core.model.tree import Node
from minimax_core.model.tree_game import TreeGame
from minimax_core.model.values import Value, require_value, show_value, write_value


def _read_ends(given: object, name: str, wanted: str) -> tuple[Value, Value]:
    """Read a pair of numbers, or a text such as "-2,2", "[-2, 2]" or "-2 to 2".

    An end may be open: infinite, left out, or None. `wanted` words the error for any other text.
    """
    if isinstance(given, tuple | list):
        words = ["" if number is None else str(number) for number in given]
    else:
        bare = " ".join(str(given).strip("[]() \t").split())
        words = re.split(r" ?(?:[,;…]|\.\.+) ?| (?:to |and )?", bare)
    if len(words) != 2:
        raise InputError(f"{wanted}, as in -2,2 or -inf,10. {quote(str(given))} is not.")
    try:
        return require_value(words[0] or "-inf"), require_value(words[1] or "inf")
    except InputError as error:
        raise InputError(f"In the {name}, {error.message}") from None


def read_window(given: object) -> tuple[Value, Value]:
    """Read the α and β that a search starts with."""
    alpha, beta = _read_ends(given, "window", "The window is two numbers, α and then β")
    if alpha >= beta:
        raise InputError(
            f"The window is empty: α = {show_value(alpha)} is not below β = {show_value(beta)}, "
            "so no value lies between them. Give the lower number first."
        )
    return alpha, beta


def write_window(given: object) -> str:
    """Write a window in the one spelling that settings, links and files hold."""
    return ",".join(map(write_value, read_window(given)))


def window_within(window: str, least: Value, most: Value) -> tuple[Value, Value]:
    """The part of a window that lies within the bounds on the leaves."""
    alpha, beta = read_window(window)
    if alpha >= most or beta <= least:
        raise InputError(
            f"The window holds no score within the bounds {show_interval(least, most)}. "
            "Move it, or widen the bounds."
        )
    return max(alpha, least), min(beta, most)


def read_bounds(given: object) -> tuple[Value, Value]:
    """Read the least and the most that a leaf is worth."""
    least, most = _read_ends(given, "bounds", "The bounds are two numbers, the lower first")
    if abs(least) == abs(most) == inf:
        raise InputError("These bounds have no finite end. Give at least one.")
    if least > most:
        raise InputError(
            f"The lower bound comes first, and {show_value(least)} is above {show_value(most)}."
        )
    return least, most


def write_bounds(given: object) -> str:
    """Write bounds in the one spelling that settings, links and files hold."""
    return ",".join(map(write_value, read_bounds(given)))


def show_interval(low: Value, high: Value) -> str:
    return f"[{show_value(low)}, {show_value(high)}]"


def check_bounds(game: TreeGame, depth: float) -> None:
    """Raise an error for a score outside the bounds, since pruning takes them on trust."""
    least, most = game.bounds
    for node in game.tree.root.walk():
        if node.depth > depth:
            continue
        has_score = node.value is not None or node.formula
        is_scored = has_score and (node.depth == depth or not node.children)
        if is_scored and not least <= game.score(node) <= most:
            raise game.tree.error(node, _outside(game, node))
        # Only a tree made by hand has floats, whose rounding would turn bounds into values.
        if type(node.probability) is float or (is_scored and _is_rounded(node.value)):
            raise game.tree.error(node, "Bounds need exact numbers. Use Fraction, not float.")


def _is_rounded(value: Value | None) -> bool:
    return isinstance(value, float) and abs(value) != inf


def _outside(game: TreeGame, node: Node) -> str:
    subject = "The estimate of" if node.children else "The leaf"
    worth = show_value(game.score(node)) + (" for Max" if game.mover_scores else "")
    return (
        f"{subject} {quote(node.label)} is {worth}, outside the bounds "
        f"{show_interval(*game.bounds)}. Change it, or widen the bounds."
    )
