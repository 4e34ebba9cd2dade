"""Leaves as an exam names them: in lists, by their names in the picture."""

from collections.abc import Iterable, Sequence
from math import inf

from minimax_core.model.tree import Node, Tree
from minimax_core.views.narration.words import node_name


class LeafNames:
    """The nodes at which a search can stop: the leaves, and those at the depth limit."""

    def __init__(self, tree: Tree, depth_limit: float = inf) -> None:
        self.depth_limit = depth_limit
        self.ends = self.under([tree.root])

    def under(self, tops: Iterable[Node]) -> list[Node]:
        """The leaves below some siblings, from left to right."""
        limit = self.depth_limit
        return [
            node
            for top in sorted(tops, key=lambda top: top.index)
            for node in top.walk()
            if node.depth == limit or (node.depth < limit and not node.children)
        ]

    def listed(self, ends: Sequence[Node]) -> str:
        """Name some leaves in the order given, with a long run of numbers as "L4–L15"."""
        runs: list[list[Node]] = []
        for end in ends:
            number = end.tag[1:]
            if runs and number.isdecimal() and runs[-1][-1].label == f"L{int(number) - 1}":
                runs[-1].append(end)
            else:
                runs.append([end])
        parts = [
            f"{node_name(run[0])}–{node_name(run[-1])}"
            if len(run) > 9
            else ", ".join(map(node_name, run))
            for run in runs
        ]
        return ", ".join(parts) or "none"

    def all_but(self, read: Iterable[Node]) -> list[Node]:
        left_out = set(read)
        return [end for end in self.ends if end not in left_out]
