"""The results of trees that cannot be searched yet, as a leaf or an estimate is missing."""

from collections.abc import Sequence
from math import inf
from typing import Any

from minimax_core.analysis.unknowns import always_read, is_all_blank, is_plain_search
from minimax_core.model.errors import InputError
from minimax_core.model.formula import read_let
from minimax_core.model.settings import Settings
from minimax_core.model.tree import Node, Tree
from minimax_core.model.values import write_value
from minimax_core.results.blank_rows import resumed_row
from minimax_core.results.kinds import kind_of
from minimax_core.results.report import Report, notes_of
from minimax_core.results.view import BlankView, UnknownsView, UnsearchedView, problem_of
from minimax_core.textbook.solution import estimated_nodes, tree_to_search
from minimax_core.views.answer.leaves import LeafNames
from minimax_core.views.narration.words import count_of
from minimax_core.views.tree.animation import Animation, Mark, Step
from minimax_core.views.tree.scene import Folds, Scene


class BlankReport(Report):
    """A tree with blank leaves. If all are, it tells which of them alpha-beta must read."""

    def __init__(self, tree: Tree, settings: Settings) -> None:
        self.written_tree, self.settings = tree, settings
        self.tree = tree_to_search(tree, settings)

    def view(self, folds: Folds) -> BlankView:
        tree = self.written_tree
        animation = Animation(Scene(self.tree, folds))
        for item in animation.scene.items:
            if item.is_leaf:
                animation.restate(item, "empty" if item.node.is_blank else "done")
        if self.settings.method.prunes and is_all_blank(tree) and is_plain_search(self.settings):
            say = progress = self._mark_always_read(animation)
        else:
            say = "The search starts once every leaf has a value."
            leaves = count_of(tree.leaf_count, "leaf", "leaves")
            progress = f"{tree.leaf_count - len(tree.blanks):,} of {leaves} typed"
        animation.add(Step(say, []))
        row, row_leaves = resumed_row(tree)
        return {
            **kind_of(tree).drawn_view(animation, self.settings, ["No value yet", progress], tree),
            "kind": "blanks",
            "firstBlank": tree.blanks[0].path,
            "row": row,
            "rowLeaves": row_leaves,
        }

    def text(self) -> str:
        say = _say_always_read(LeafNames(self.tree), always_read(self.tree, self.settings))
        return "\n".join([say, *notes_of(self.tree)])

    def json(self) -> dict[str, Any]:
        read = always_read(self.tree, self.settings)
        return {
            "value": None,
            "best_move": None,
            "leaves_evaluated": len(read),
            "principal_variation": None,
            "visited": None,
            "best_moves": None,
            "always_read": [leaf.title for leaf in read],
            "format": self.tree.format,
            "notes": notes_of(self.tree),
            "settings": vars(self.settings),
        }

    def _mark_always_read(self, animation: Animation) -> str:
        """Pick out the leaves that alpha-beta must read, and return a sentence on them."""
        read, leaves = always_read(self.tree, self.settings), LeafNames(self.tree)
        sure = set(read)
        for leaf in leaves.ends:
            if item := animation.scene.item_of.get(leaf):
                animation.mark(item, Mark("empty sure" if leaf in sure else "empty", "?"))
        return _say_always_read(leaves, read)


def _say_always_read(leaves: LeafNames, read: Sequence[Node]) -> str:
    sentence = f"Alpha-beta reads {leaves.listed(read)} whatever the values are"
    others = leaves.all_but(read)
    if not others:
        return f"{sentence}, so nothing can be pruned."
    return f"{sentence}. Some values would prune {leaves.listed(others)}."


def unsearched_view(
    tree: Tree, settings: Settings, folds: Folds, error: InputError
) -> UnsearchedView:
    """The view of a tree whose search fails, as it does until the depth limit has its estimates."""
    limit = inf if settings.depth is None else settings.depth
    animation = Animation(Scene(tree_to_search(tree, settings), folds), limit)
    stops = estimated_nodes(animation.scene.tree, settings)
    missing = [node for node in stops if node.value is None and not node.payoffs]
    for node in missing:
        if item := animation.scene.item_of.get(node):
            animation.mark(item, Mark("empty", "?"))
    if missing:
        where = "marked “?”" if settings.deepen else "at the depth limit"
        say = f"The search starts once every node {where} has an estimate."
        typed = f"{len(stops) - len(missing):,} of {count_of(len(stops), 'estimate')} typed"
        summary = ["No value yet", typed]
    else:
        say, summary = "This tree cannot be searched as it stands.", ["No value"]
    animation.add(Step(say, []))
    unknowns: UnknownsView | None = None
    given = read_let(settings.let or "")
    values = {name: write_value(given[name]) for name in tree.unknowns if name in given}
    if values and settings.bounds and not missing:  # one of them may be what breaks the bounds
        advice = "The cases are listed once the tree can be searched."
        unknowns = {"values": values, "varying": next(iter(values)), "problem": advice}
    return {
        **kind_of(tree).drawn_view(animation, settings, summary, tree),
        "kind": "unsearched",
        "problem": problem_of(error),
        "unknowns": unknowns,
    }
