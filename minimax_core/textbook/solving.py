"""From what a caller gives to a solution: the tree, the settings in force, and the search."""

from collections.abc import Mapping, Sequence
from dataclasses import fields
from typing import Any, TypeAlias

from minimax_core.formats.detect import read_tree
from minimax_core.formats.python_lists import is_numeric
from minimax_core.model.errors import InputError, quote
from minimax_core.model.game import Game, Player
from minimax_core.model.settings import Settings
from minimax_core.model.tree import GraphTextError, Tree
from minimax_core.textbook.algorithms.alphabeta import ALPHABETA
from minimax_core.textbook.solution import Solution

Source: TypeAlias = str | bytes | Sequence[Any] | Mapping[Any, Any] | Tree


def given_settings(settings: Settings | None, keywords: Mapping[str, Any]) -> dict[str, Any]:
    """The settings that the caller has chosen, and not just left as they were."""
    if isinstance(let := keywords.get("let"), Mapping):
        keywords = {**keywords, "let": ",".join([f"{name}={let[name]}" for name in let])}
    if settings is None:
        return dict(keywords)
    if not isinstance(settings, Settings):
        raise InputError(
            f"{quote(repr(settings))} is not a Settings. Name each setting, as in "
            'algorithm="alphabeta".'
        )
    changed = [f.name for f in fields(Settings) if getattr(settings, f.name) != f.default]
    return {name: getattr(settings, name) for name in changed} | dict(keywords)


def read_for_search(
    source: Source, settings: Settings | None, keywords: Mapping[str, Any]
) -> tuple[Tree, Settings]:
    """The tree, and the settings in force once its text has had its say."""
    if isinstance(source, Game):
        raise InputError("solve is for a tree. For a game, use analyse or search.")
    given = given_settings(settings, keywords)
    chosen = Settings.of(given)
    if isinstance(source, Tree):
        tree = _tree_under(source, Settings.of({"root": source.first.value} | given))
    else:
        tree = read_tree(source, chosen.root, chosen.branching, chosen.format)
    given["root"] = tree.first.value
    note = "The text gives each player's payoff, so the mover's scores do not apply."
    if tree.fixed.get("scores", chosen.scores) != chosen.scores and note not in tree.notes:
        tree.notes.append(note)
    if (tree.defaults | given).get("deepen") and "algorithm" not in tree.defaults:
        given.setdefault("algorithm", ALPHABETA.name)  # sorting helps only a search that prunes
    if given.get("window") and "algorithm" not in tree.defaults:
        given.setdefault("algorithm", ALPHABETA.name)  # no other has a window
    return tree, Settings.of(tree.defaults | given | tree.fixed)


def solution_of(tree: Tree, settings: Settings) -> Solution:
    """Search a tree in the way that its leaves call for."""
    if tree.has_payoffs:
        # Imported late, so that a plain tree starts sooner in the browser.
        from minimax_core.textbook.payoff_search import PayoffSolution

        return PayoffSolution(tree, settings)
    return Solution(tree, settings)


def _tree_under(tree: Tree, chosen: Settings) -> Tree:
    """The tree itself, or another if these settings would have read its text otherwise."""
    first = Player(chosen.root)
    if tree.text and (first is not tree.first or chosen.branching or chosen.format):
        branching, format = chosen.branching or tree.branching, chosen.format or tree.asked
        return read_tree(tree.text, chosen.root, branching, format)
    if tree.loop:  # it is one of a question's readings
        raise GraphTextError(tree)
    _check_nodes(tree)
    return tree if first is tree.first else tree.with_first(first)


def _check_nodes(tree: Tree) -> None:
    """Refuse what a tree made by hand may hold, and no reader of texts lets through."""
    seen = set()
    for node in tree.root.walk():
        if node in seen:  # it has one player, which may be wrong in its other place
            raise InputError(
                f"The node {quote(node.title)} is in this tree twice. Make a Node for each place."
            )
        seen.add(node)
        if not isinstance(node.payoffs, tuple) or not all(map(is_numeric, node.payoffs)):
            raise InputError(f"The payoffs of {quote(node.title)} are not a tuple of numbers.")
        if node.value is not None and not is_numeric(node.value):
            raise InputError(
                f"The value of {quote(node.title)} is {quote(repr(node.value))}, not a number."
            )
